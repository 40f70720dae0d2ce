//! The drivers that stop short of the proof: to predict it, or to answer at a fixed price.

use super::{Attempt, Call, Solution, attempt::Scope, queue::Queue};
use crate::{
    Puzzle, Result,
    error::check_standard,
    persist::Standing,
    resources::GoalHandle,
    schedule::{
        IterateStep,
        tuning::{ESTIMATE_EFFORT, SMALL_WORK},
    },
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
    /// If one is, the proof takes about a seventh as many for every two moves saved.
    pub nodes: f64,
    /// The time those nodes take here, with these options.
    pub seconds: f64,
}

impl Call<'_> {
    /// Predicts the cost of a proof. `None` if the puzzle is unsolvable.
    ///
    /// Besides table builds, it looks for a short solution for a few seconds, or up to the time
    /// limit if there is one, and then samples the proof for a moment.
    pub fn estimate(&mut self, puzzle: &Puzzle) -> Result<Option<Estimate>> {
        self.request.check_for("an estimate", &["heuristic", "time-limit"])?;
        check_standard(puzzle, "an estimate")?;
        let Some(mut attempt) = self.start(puzzle, None) else { return Ok(None) };
        let estimate = self.turn(puzzle, &mut attempt, |attempt, goal| {
            let is_proof = |step: &IterateStep| !step.is_incidental && step.cost > 3.0 * SMALL_WORK;
            attempt.stop_short(is_proof, ESTIMATE_EFFORT, goal)?;
            measure(attempt, goal)
        });
        self.monitor().check().and(estimate)
    }

    /// Spends up to `effort` nodes on each solvable puzzle, and then lets go of the tables.
    pub(crate) fn solve_with_effort(
        &mut self,
        puzzles: &[Puzzle],
        effort: f64,
    ) -> Result<Vec<Solution>> {
        let mut solutions = Vec::new();
        let start = |call: &Self, puzzle: &mut &Puzzle| call.start(puzzle, None);
        let solved = self.in_windows(
            &mut Queue::new(puzzles.iter()),
            false,
            |_| true,
            start,
            |call, puzzle, attempt| {
                let mut attempt = attempt.expect("only solvable puzzles are studied");
                call.turn(puzzle, &mut attempt, |attempt, goal| {
                    attempt.stop_short(|_| false, effort, goal)
                })?;
                attempt.secure();
                solutions.push(attempt.solution(puzzle));
                Ok(())
            },
        );
        self.solver.resources.release();
        solved.map(|()| solutions)
    }
}

fn measure(attempt: &mut Attempt, goal: &GoalHandle<'_>) -> Result<Estimate> {
    let proof = attempt.forecast_proof(goal)?;
    let lower_bound = attempt.bounds().lower();
    let Some((bound, forecast)) = proof else {
        let Standing { expanded, seconds, .. } = attempt.standing(false);
        return Ok(Estimate {
            lower_bound,
            upper_bound: lower_bound,
            nodes: expanded as f64,
            seconds,
        });
    };
    let (upper_bound, (route, nodes)) = (bound + attempt.bounds().stride(), forecast.cheapest());
    if nodes.is_infinite() {
        return Ok(Estimate { lower_bound, upper_bound, nodes, seconds: f64::INFINITY });
    }
    let step = IterateStep {
        bound,
        route,
        cost: nodes.min(TRIAL_TREE),
        allowance: TRIAL_COST,
        is_incidental: false,
    };
    let trial = attempt.iterate(&step, Scope::All, goal.machine.threads, goal, &mut ())?;
    let seconds = nodes * trial.seconds / trial.expanded.max(1) as f64;
    Ok(Estimate { lower_bound, upper_bound, nodes, seconds })
}
