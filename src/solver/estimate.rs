//! The drivers that stop short of the proof: to predict it, or to answer at a fixed price.

use std::collections::BTreeSet;

use super::{Attempt, Solution, Solver, attempt::Allowance, queue::Queue};
use crate::{
    Error, Puzzle, Result,
    resources::Resources,
    schedule::{
        Aim, IterateStep, cost,
        tuning::{ESTIMATE_EFFORT, SMALL_WORK},
    },
    system::Instant,
    table::{Needs, TableKey},
};

/// The speed of this machine on a tree is measured on so many nodes of it, cut as if it had at most
/// so many.
const TRIAL_COST: f64 = 8.0 * SMALL_WORK;
const TRIAL_TREE: f64 = 1e9;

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
        puzzle.check_standard("an estimate")?;
        let Some(mut attempt) = self.start(puzzle, None) else { return Ok(None) };
        attempt.aim = Aim::Improve;
        let estimate = self.with_resources(|resources| {
            attempt.select(puzzle, resources)?.then_some(()).ok_or(Error::Interrupted)?;
            let effort = if attempt.clock.is_limited() { f64::INFINITY } else { ESTIMATE_EFFORT };
            let is_proof = |step: &IterateStep| !step.is_incidental && step.cost > 3.0 * SMALL_WORK;
            attempt.run_until(is_proof, effort, resources)?;
            attempt.clock.limit = None;
            measure(&mut attempt, resources)
        });
        attempt.end_turn(&mut self.resources);
        self.monitor().check().and(estimate).map(Some)
    }

    /// Spends up to `effort` nodes on each puzzle, and then lets go of the tables.
    pub(crate) fn solve_with_effort(
        &mut self,
        puzzles: &[Puzzle],
        effort: f64,
    ) -> Result<Vec<Solution>> {
        let mut solutions = Vec::new();
        let start = |solver: &Self, puzzle: &mut &Puzzle| solver.start(puzzle, None);
        let solved =
            self.in_windows(Queue::new(puzzles.iter()), start, |solver, puzzle, attempt| {
                let mut attempt = attempt.expect("only solvable puzzles are studied");
                if !attempt.bounds.have_met() {
                    solver.with_resources(|resources| {
                        resources.select(puzzle, None)?;
                        attempt.run_until(|_| false, effort, resources)
                    })?;
                }
                attempt.end_turn(&mut solver.resources);
                solutions.push(attempt.solution(puzzle));
                Ok(())
            });
        self.resources.release();
        solved.map(|()| solutions)
    }

    /// The seconds that building these tables afresh is likely to take.
    pub(crate) fn predict_build(&self, keys: &BTreeSet<TableKey>) -> f64 {
        let one = |&key: &TableKey| cost::building(&Needs::to_build(key), key.size);
        cost::to_seconds(keys.iter().map(one).sum(), self.resources.cores)
    }
}

fn measure(attempt: &mut Attempt, resources: &Resources) -> Result<Estimate> {
    let proof = attempt.forecast_proof(resources)?;
    let lower_bound = attempt.bounds.lower();
    let Some((bound, forecast)) = proof else {
        let (nodes, seconds) = (attempt.counts.expanded as f64, attempt.clock.seconds());
        return Ok(Estimate { lower_bound, upper_bound: lower_bound, nodes, seconds });
    };
    let (upper_bound, (route, nodes)) = (bound + attempt.bounds.stride(), forecast.cheapest());
    if nodes.is_infinite() {
        return Ok(Estimate { lower_bound, upper_bound, nodes, seconds: f64::INFINITY });
    }
    let (cost, allowance) =
        (nodes.min(TRIAL_TREE), Allowance { cost: TRIAL_COST, threads: resources.threads });
    let step = IterateStep { bound, route, cost, allowance: TRIAL_COST, is_incidental: false };
    let cover = attempt.cover(&step, resources)?;
    let iteration = attempt.start_iteration(&*cover, resources.automaton(), &step, resources);
    let started = Instant::now();
    let (_, counts) = attempt.with_limits(&iteration, allowance, resources, |limits| {
        iteration.run(iteration.all_units(), limits)
    })?;
    let seconds = nodes * started.elapsed().as_secs_f64() / counts.expanded.max(1) as f64;
    Ok(Estimate { lower_bound, upper_bound, nodes, seconds })
}
