//! Answers at a fixed price, for studies: short solutions, and the time of a build.

use std::collections::BTreeSet;

use super::{Algorithm, Solution, Solver, cost};
use crate::{
    Event, Puzzle, Result,
    table::{Needs, TableKey},
};

const MAX_WINDOW: usize = 1024;

impl Solver {
    /// Spends up to `effort` nodes on each puzzle. All must be solvable.
    pub(crate) fn solve_briefly(
        &mut self,
        puzzles: &[Puzzle],
        effort: f64,
    ) -> Result<Vec<Solution>> {
        let mut solutions = Vec::new();
        while let Some(first) = puzzles.get(solutions.len()) {
            // Windows that double give the first puzzles a say in the tables for the rest.
            let window =
                puzzles[solutions.len()..].iter().take(MAX_WINDOW.min(solutions.len() + 1));
            let window: Vec<_> =
                window.take_while(|next| next.target() == first.target()).collect();
            let after = puzzles.len() - solutions.len() - window.len();
            for mut attempt in self.start_all(&window, after, None)?.into_iter().flatten() {
                let Self { pool, shop, .. } = self;
                let (waiting, mut spent) = (puzzles.len() - solutions.len() - 1, 0.0);
                if attempt.gap() > 0 {
                    pool.install(|| {
                        attempt.run(shop, waiting, |_, step| {
                            spent += step.cost();
                            spent <= effort
                        })
                    })?;
                }
                self.monitor().check()?;
                solutions.push(attempt.finish(Algorithm::Auto));
            }
        }
        self.monitor().report(Event::SearchEnded);
        Ok(solutions)
    }

    /// The seconds that building these tables afresh is likely to take.
    pub(crate) fn predict_build(&self, keys: &BTreeSet<TableKey>) -> f64 {
        let one = |&key: &TableKey| cost::building(&Needs::to_build(key), key.size);
        cost::to_seconds(keys.iter().map(one).sum(), self.shop.threads)
    }
}
