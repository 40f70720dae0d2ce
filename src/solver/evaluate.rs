//! Heuristic values, with no search.

use rayon::prelude::*;

use super::Solver;
use crate::{Board, Evaluator, Goal, Puzzle, Result, Size};

impl Solver {
    /// Opens this solver's heuristic for one size and goal, and builds the tables that are missing.
    /// `auto` stands for the default tables of the size, or linear conflict where it has none.
    pub fn evaluator(&mut self, size: Size, goal: &Goal) -> Result<Evaluator> {
        self.evaluator_for(&goal.board(size)?)
    }

    /// The [`evaluator`](Self::evaluator)'s value for each puzzle, worked out on all threads.
    pub fn evaluate(&mut self, puzzles: &[Puzzle]) -> Result<Vec<u32>> {
        puzzles.iter().try_for_each(|puzzle| puzzle.check_standard("an evaluator"))?;
        let mut values = Vec::with_capacity(puzzles.len());
        for alike in puzzles.chunk_by(|a, b| a.target() == b.target()) {
            let evaluator = self.evaluator_for(alike[0].target())?;
            let value = |puzzle: &Puzzle| {
                self.monitor().check()?;
                evaluator.value(puzzle.board())
            };
            values
                .extend(self.install(|| alike.par_iter().map(value).collect::<Result<Vec<_>>>())?);
        }
        Ok(values)
    }

    fn evaluator_for(&mut self, goal: &Board) -> Result<Evaluator> {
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
