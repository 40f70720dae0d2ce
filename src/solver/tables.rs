//! Building tables ahead of time.

use std::{collections::BTreeSet, path::PathBuf};

use super::Solver;
use crate::{
    Error, Goal, Heuristic, Puzzle, Result, Size,
    heuristic::{Colourings, Fitted, Kind, library, preset},
    puzzle::{Board, set_of},
    table::{FileKey, MAX_GROUP, TableKey, check_size},
};

/// Which tables to build.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum TableSet {
    /// Those of a heuristic. For `auto`, the default set of the size.
    Heuristic(Heuristic),
    /// The default set, and the tables that the planner chooses from, for 17 to 25 cells.
    Library,
    /// The one table of these tiles.
    Group(Vec<u16>),
    /// The library of 5x5, and the seven-tile tables that the planner can add to it.
    Library7,
}

impl Solver {
    /// Makes sure that the table folder holds a set of tables, and returns their files.
    pub fn build(&mut self, size: Size, goal: &Goal, set: &TableSet) -> Result<Vec<PathBuf>> {
        check_size(size)?;
        let solved = Puzzle::new(goal.board(size)?, goal.clone())?;
        self.build_for(&solved, set)
    }

    /// The same for the size, goal, metric and chosen tiles of a puzzle. In the multi-tile metric, and
    /// where only some tiles matter, the set has to be that of `auto` or of colourings.
    pub fn build_for(&mut self, puzzle: &Puzzle, set: &TableSet) -> Result<Vec<PathBuf>> {
        check_size(puzzle.board().size())?;
        let projections = match set {
            TableSet::Heuristic(heuristic) => match heuristic.named_for(puzzle)? {
                Some(Fitted::Projections(named)) => Some(vec![named]),
                None if !puzzle.is_standard() => Some(Colourings::ladder(puzzle)),
                _ => None,
            },
            _ => puzzle.check_standard("additive tables").map(|()| None)?,
        };
        let keys: BTreeSet<FileKey> = match projections {
            Some(sets) => sets.iter().flat_map(Colourings::keys).map(Into::into).collect(),
            None => additive_keys(puzzle.target(), set)?.into_iter().map(Into::into).collect(),
        };
        self.install(|| self.store().provide(&keys))?;
        Ok(keys.into_iter().map(|key| self.store().source.file(key)).collect())
    }
}

fn additive_keys(goal: &Board, set: &TableSet) -> Result<BTreeSet<TableKey>> {
    let size = goal.size();
    let default = || preset::ladder(goal).into_iter().flat_map(|scheme| scheme.keys());
    let with_library = |bytes| default().chain(library::keys(size, bytes));
    Ok(match set {
        TableSet::Heuristic(Heuristic(Kind::Auto)) if library::has_core(size) => {
            with_library(library::CORE).collect()
        }
        TableSet::Heuristic(Heuristic(Kind::Auto)) => default()
            .chain(preset::ladder(goal).last().into_iter().flat_map(library::halves))
            .collect(),
        TableSet::Heuristic(Heuristic(Kind::Plain(_))) => BTreeSet::new(),
        TableSet::Heuristic(Heuristic(Kind::Partitions(file))) => file.scheme(goal)?.keys(),
        TableSet::Library if library::serves(size) => with_library(library::WHOLE).collect(),
        TableSet::Library => {
            return Err(Error::usage("a library is for boards of 17 to 25 cells"));
        }
        TableSet::Library7 if library::is_5x5(size) => {
            let sevens = library::sevens();
            with_library(library::WHOLE).chain(sevens.large).chain(sevens.small).collect()
        }
        TableSet::Library7 => {
            return Err(Error::usage("library-7 is for 5x5 boards"));
        }
        TableSet::Group(tiles) => BTreeSet::from([group_key(goal, tiles)?]),
    })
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
