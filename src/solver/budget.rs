//! One time budget, shared among many puzzles.

use std::{collections::BinaryHeap, time::Instant};

use super::{Solution, Solver, attempt::Attempt, cost};
use crate::{Puzzle, Result};

impl Solver {
    pub(super) fn share_time(
        &mut self,
        puzzles: &[&Puzzle],
        deadline: Instant,
    ) -> Result<Vec<Solution>> {
        self.shop.store.deadline = Some(deadline);
        let solutions = self.solve_by(puzzles, deadline);
        self.shop.store.deadline = None;
        solutions
    }

    fn solve_by(&mut self, puzzles: &[&Puzzle], deadline: Instant) -> Result<Vec<Solution>> {
        let mut attempts = Vec::new();
        for alike in puzzles.chunk_by(|a, b| a.target() == b.target()) {
            // Windows that double give the first puzzles a say in the tables for the rest.
            let mut done = 0;
            while done < alike.len() {
                let window = &alike[done..alike.len().min(2 * done + 2)];
                done += window.len();
                let mut started = self.start_all(window, alike.len() - done, Some(deadline))?;
                started
                    .iter_mut()
                    .flatten()
                    .for_each(|attempt| attempt.secure(self.shop.options.algorithm));
                attempts.extend(started);
            }
        }
        let Self { pool, shop, .. } = self;
        pool.install(|| {
            // A puzzle's next step costs about as much as all its steps so far, and may save
            // some share of its gap. So the best step has the most gap for the least time.
            let merit = |index: usize, attempt: &Attempt| {
                let gap = f64::from(attempt.gap().min(1 << 20));
                ((gap / (attempt.clock.seconds() + 1e-3)).to_bits(), std::cmp::Reverse(index))
            };
            let open = attempts
                .iter()
                .enumerate()
                .filter_map(|(index, attempt)| Some((index, attempt.as_ref()?)));
            let open = open.filter(|(_, attempt)| attempt.gap() > 0);
            let mut open: BinaryHeap<_> =
                open.map(|(index, attempt)| merit(index, attempt)).collect();
            while let Some((_, std::cmp::Reverse(index))) = open.pop() {
                let attempt = attempts[index].as_mut().expect("only attempts are open");
                let seconds_left = deadline.saturating_duration_since(Instant::now()).as_secs_f64();
                // No step may take so long that the other puzzles lose their turn.
                attempt.step_limit =
                    cost::of_seconds(seconds_left, shop.threads) / (1.0 + open.len() as f64 / 3.0);
                let mut steps = 0;
                attempt.run(shop, open.len(), |_, step| {
                    steps += u32::from(step.cost() > 0.0);
                    steps <= 1
                })?;
                if steps > 1 {
                    open.push(merit(index, attempt));
                }
            }
            Ok::<(), crate::Error>(())
        })?;
        let mut unattempted =
            attempts.iter().zip(puzzles).filter(|(a, p)| a.is_none() && p.is_solvable()).count();
        let finish = |(puzzle, attempt): (&&Puzzle, Option<Attempt>)| match attempt {
            Some(attempt) => Ok(attempt.finish(self.shop.options.algorithm)),
            None => {
                let now = Instant::now();
                let share = deadline.saturating_duration_since(now) / unattempted.max(1) as u32;
                unattempted -= usize::from(puzzle.is_solvable());
                self.complete(puzzle, None, unattempted, Some(now + share), None)
            }
        };
        puzzles.iter().zip(attempts).map(finish).collect()
    }
}
