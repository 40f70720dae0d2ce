use std::{ops::ControlFlow, time::Instant};

use super::{
    Solver,
    attempt::{Attempt, Step},
    cost,
};
use crate::{Puzzle, Result, search::Ties};

/// The work that goes into an estimate, in nodes: a few seconds.
const EFFORT: f64 = 5e7;

/// What proving a puzzle is likely to take.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// No solution is shorter than this.
    pub lower_bound: u32,
    /// The length of the best solution that was found on the way.
    pub upper_bound: u32,
    /// The nodes it takes to prove that none is shorter, or infinity if that is beyond all reach.
    /// If one is, the proof takes about an eighth as many for every two moves saved.
    pub nodes: f64,
    /// The time those nodes take here, with these options.
    pub seconds: f64,
}

impl Solver {
    /// Predicts the cost of a proof. `None` if the puzzle is unsolvable.
    ///
    /// Besides table builds, it looks for a short solution for a few seconds, or up to the time
    /// limit if there is one, and then samples the proof for a moment.
    pub fn estimate(&mut self, puzzle: &Puzzle) -> Result<Option<Estimate>> {
        if !puzzle.is_solvable() {
            return Ok(None);
        }
        let Self { pool, shop, .. } = self;
        pool.install(|| {
            let mut attempt = Attempt::new(puzzle, shop.clock(None));
            let (mut effort, is_timed) = (0.0, attempt.clock.limit.is_some());
            attempt.run(shop, 0, |attempt, step| {
                effort += step.cost();
                let is_proof = matches!(step, Step::Iterate { cost, .. }
                    if cost > 3.0 * cost::TRIFLE && !attempt.is_incidental(cost));
                (is_timed || effort <= EFFORT) && !is_proof
            })?;
            attempt.clock.limit = None;
            attempt.prepare_to_judge(shop)?;
            shop.options.monitor.check()?;
            let (upper_bound, lower_bound) = (attempt.ensure_solution(), attempt.lower);
            if upper_bound == lower_bound {
                let (nodes, seconds) = (attempt.counts.expanded as f64, attempt.clock.seconds());
                return Ok(Some(Estimate { lower_bound, upper_bound, nodes, seconds }));
            }
            let bound = upper_bound - 2;
            let cost = attempt.iteration_cost(shop, bound);
            shop.improve_automaton(Ties::KeepFirst, cost.min(10.0 * EFFORT), &attempt.clock.stop());
            let nodes = attempt.proof_size(shop, bound);
            // The speed of this machine on this tree is measured on a little of it.
            let (start, trial) = (Instant::now(), (bound, cost.min(1e9), 8.0 * cost::TRIFLE));
            let outcome = attempt
                .search(shop, Ties::KeepFirst, trial, shop.threads, &|_| ControlFlow::Continue(()));
            let seconds =
                nodes * start.elapsed().as_secs_f64() / outcome.counts.expanded.max(1) as f64;
            shop.options.monitor.report(crate::Event::SearchEnded);
            Ok(Some(Estimate { lower_bound, upper_bound, nodes, seconds }))
        })
    }
}
