//! Heuristic values, with no search.

use rayon::prelude::*;

use super::Solver;
use crate::{
    Board, BoardError, Evaluator, Goal, Puzzle, Result, Size,
    heuristic::{Fitted, Plain, preset},
};

impl Solver {
    /// Opens this solver's heuristic for one size and goal, and builds the tables that are missing.
    /// `auto` stands for the default tables of the size, or linear conflict where it has none.
    pub fn evaluator(&mut self, size: Size, goal: &Goal) -> Result<Evaluator> {
        self.evaluator_for(&goal.board(size)?)
    }

    /// An evaluator on the small tables that `auto` starts with, which take only a moment to build.
    pub fn small_evaluator(&self, size: Size, goal: &Goal) -> Result<Evaluator> {
        let goal = goal.board(size)?;
        let smallest = preset::ladder(&goal).into_iter().next();
        let heuristic = smallest.map_or(Fitted::Plain(Plain::Manhattan), Fitted::Tables);
        self.install(|| Evaluator::open(goal, heuristic, self.store()))
    }

    /// The [`evaluator`](Self::evaluator)'s value for each puzzle, worked out on all threads.
    pub fn evaluate(&mut self, puzzles: &[Puzzle]) -> Result<Vec<u32>> {
        puzzles.iter().try_for_each(|puzzle| puzzle.check_standard("an evaluator"))?;
        let mut values = Vec::with_capacity(puzzles.len());
        for alike in puzzles.chunk_by(|a, b| a.target() == b.target()) {
            let tiles: Vec<_> = alike.iter().flat_map(|one| one.board().tiles()).copied().collect();
            values.extend(self.evaluate_tiles(alike[0].target(), &tiles)?);
        }
        Ok(values)
    }

    /// The same for boards in one flat array: the tiles of each, row by row, with 0 for the blank.
    pub fn evaluate_tiles(&mut self, goal: &Board, tiles: &[u16]) -> Result<Vec<u32>> {
        /// The boards between two looks at the switch.
        const CHUNK: usize = 256;
        let (size, cells) = (goal.size(), goal.size().cells());
        if !tiles.len().is_multiple_of(cells) {
            return Err(BoardError::WrongCount { size, found: tiles.len() % cells }.into());
        }
        let (evaluator, mut values) = (self.evaluator_for(goal)?, vec![0; tiles.len() / cells]);
        let chunks = tiles.par_chunks(CHUNK * cells).zip(values.par_chunks_mut(CHUNK));
        self.install(|| {
            chunks.try_for_each(|(tiles, values)| {
                self.monitor().check()?;
                evaluator.values(tiles, values)
            })
        })?;
        Ok(values)
    }

    pub(super) fn evaluator_for(&mut self, goal: &Board) -> Result<Evaluator> {
        let evaluator = match self.evaluator.take().filter(|held| held.goal() == goal) {
            Some(held) => held,
            None => {
                let heuristic = self.options.heuristic.fitted(goal)?;
                self.install(|| Evaluator::open(goal.clone(), heuristic, self.store()))?
            }
        };
        Ok(self.evaluator.insert(evaluator).clone())
    }
}
