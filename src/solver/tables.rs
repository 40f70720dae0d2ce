//! Building tables ahead of time.

use std::path::PathBuf;

use super::Call;
use crate::{
    Error, Goal, Puzzle, Result, Size, TableSet,
    error::check_standard,
    heuristic::{AxisKind, Colourings, Description, library, preset},
    puzzle::{Board, set_of},
    table::{Keys, MAX_GROUP, TableKey, check_size},
};

impl Call<'_> {
    /// Makes sure that the table folder holds a set of tables, and returns their files. In the multi-tile
    /// metric, and where only some tiles matter, the set has to be that of `auto` or of colourings.
    pub fn build(&mut self, size: Size, goal: &Goal, set: &TableSet) -> Result<Vec<PathBuf>> {
        self.request.check_for("a build", &["metric", "only"])?;
        check_size(size)?;
        let keys = keys(&self.request.apply(Puzzle::new(goal.board(size)?, goal.clone())?)?, set)?;
        self.solver.install(|| keys.provide(self.solver.store()))
    }
}

fn keys(puzzle: &Puzzle, set: &TableSet) -> Result<Keys> {
    let (goal, size, mut keys) = (puzzle.target(), puzzle.board().size(), Keys::default());
    match set {
        TableSet::Heuristic(named) if !named.is_auto() => {
            let described = named.describe(puzzle)?;
            keys = described.keys(&puzzle.goal_set());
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
            return Ok(Keys { additive: [group_key(goal, tiles)?].into(), ..keys });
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

fn group_key(goal: &Board, tiles: &[u16]) -> Result<TableKey> {
    let (size, places) = (goal.size(), goal.places());
    let refuse = |cause: String| Err(Error::usage(cause));
    if !(1..=MAX_GROUP).contains(&tiles.len()) {
        return refuse(format!("a group has 1 to {MAX_GROUP} tiles, not {}", tiles.len()));
    }
    for (nth, tile) in tiles.iter().enumerate() {
        if !(1..size.cells()).contains(&usize::from(*tile)) {
            return refuse(format!("a {size} board has no tile {tile}"));
        }
        if tiles[..nth].contains(tile) {
            return refuse(format!("tile {tile} is listed twice"));
        }
    }
    let homes = set_of(tiles.iter().map(|&tile| places[usize::from(tile)].into()));
    Ok(TableKey::serving(size, homes, goal.blank()).0)
}
