//! Building tables ahead of time, and their distances as numbers.

use std::path::PathBuf;

use bytesize::ByteSize;

use super::Call;
use crate::{
    Error, Goal, Heuristic, Pattern, Puzzle, Result, Size, TableSet,
    error::check_standard,
    heuristic::{AxisKind, Colourings, Description, homes_of_group, library, preset},
    table::{Keys, TableKey, TableKind, check_size, distances},
};

impl Call<'_> {
    /// Makes sure that the table folder holds a set of tables, and returns their files. In the multi-tile
    /// metric, and where tiles look alike or only some matter, the set has to be that of `auto` or of colourings.
    pub fn build(&mut self, size: Size, goal: &Goal, set: &TableSet) -> Result<Vec<PathBuf>> {
        self.request.check_for("a build", &["metric", "only", "colours"])?;
        check_size(size)?;
        let puzzle = self.request.apply(Puzzle::solved(size, goal)?)?;
        let named = if let TableSet::Heuristic(own) = set { own } else { &Heuristic::default() };
        let keys = keys(&named.searched(&puzzle), set)?;
        self.solver.install(|| keys.provide(self.solver.store()))
    }

    /// The fewest moves of a pattern's tiles for each of its entries, by [rank](Pattern::rank), or 255 where
    /// they cannot reach their goal. It needs a little over a byte of memory for each, and is refused at once
    /// if that is too much.
    pub fn distances(&mut self, pattern: &Pattern) -> Result<Vec<u8>> {
        self.request.check_for("a table's distances", &[])?;
        let key = TableKey {
            size: pattern.size(),
            homes: pattern.homes,
            blank: pattern.goal.blank() as u8,
        };
        let (needed, available) =
            (pattern.entries() as u64 + key.footprint().build_memory, self.solver.store().memory);
        if needed > available {
            let [needed, available] =
                [needed, available].map(|bytes| ByteSize(bytes).display().si());
            return Err(Error::usage(format!(
                "the table's distances need {needed} of memory, and only {available} is available"
            )));
        }
        let found = self.solver.install(|| distances(key, &pattern.layout, &self.monitor().stop()));
        found
            .map_err(|cause| Error::usage(format!("the table cannot be made: {cause}")))?
            .ok_or(Error::Interrupted)
    }
}

fn keys(puzzle: &Puzzle, set: &TableSet) -> Result<Keys> {
    let (goal, size, mut keys) = (puzzle.target(), puzzle.board().size(), Keys::default());
    match set {
        TableSet::Heuristic(named) if !named.is_auto() => {
            let described = named.describe(puzzle)?;
            keys = described.keys(puzzle.goal_set());
            // A search from the goal takes the blank to any cell, and so to any line of either axis.
            if let Description::ByAxes(kind @ AxisKind::Escapes, _) = described {
                let diagonal = (0..size.rows().max(size.cols()))
                    .map(|nth| nth % size.rows() * size.cols() + nth % size.cols());
                keys.walking.extend(diagonal.flat_map(|blank| kind.keys(size, blank)));
            }
            return Ok(keys);
        }
        TableSet::Heuristic(_) if !puzzle.is_standard() => {
            keys.projections.extend(Colourings::defaults(puzzle).iter().flat_map(Colourings::keys));
            return Ok(keys);
        }
        _ => check_standard(puzzle, "additive tables")?,
    }
    let defaults = preset::defaults(goal);
    match set {
        TableSet::Group(tiles) => {
            let key = TableKey::serving(size, homes_of_group(goal, tiles)?, goal.blank()).0;
            return Ok(Keys { additive: [key].into(), ..keys });
        }
        TableSet::Library(Some(own)) if ![size, size.transposed()].contains(&own.size) => {
            return Err(Error::usage(format!("{} is for {} boards", own.name, own.size)));
        }
        TableSet::Library(_) if !library::serves(size) => {
            return Err(Error::usage("a library is for boards of 17 to 25 cells"));
        }
        TableSet::Library(more) => {
            keys.additive.extend(
                library::standard(size).iter().chain(more.iter().flat_map(|own| &own.keys)),
            );
        }
        TableSet::Heuristic(_) => {
            keys.additive.extend(
                defaults.last().into_iter().flat_map(library::halves).chain(library::core(size)),
            );
        }
    }
    keys.additive.extend(defaults.iter().flat_map(|scheme| scheme.keys()));
    Ok(keys)
}
