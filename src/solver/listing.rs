//! The driver that lists every shortest solution.

use std::{ops::ControlFlow, sync::Mutex};

use super::{Attempt, Solution, Solver, Status, attempt::Allowance};
use crate::{
    Error, Move, Puzzle, Result,
    kernel::Ties,
    resources::Resources,
    schedule::{Aim, Step, cost::FIRST_AUTOMATON},
    search::ida::Sink,
};

impl Solver {
    /// Calls `each` with every shortest solution of a puzzle, in no fixed order, until it breaks.
    /// `proved` is that puzzle's [`Status::Optimal`] result. Returns whether all were listed: the
    /// time limit applies, less the time that `proved` took.
    pub fn all_shortest(
        &mut self,
        puzzle: &Puzzle,
        proved: &Solution,
        each: impl FnMut(&[Move]) -> ControlFlow<()> + Send,
    ) -> Result<bool> {
        let is_proof =
            |moves: &&Vec<Move>| proved.status == Status::Optimal && puzzle.is_solved_by(moves);
        let attempt = self.start(puzzle, self.total_deadline());
        let Some((moves, mut attempt)) = proved.moves.as_ref().filter(is_proof).zip(attempt) else {
            return Err(Error::usage("listing all shortest solutions needs a proved one"));
        };
        let each = Mutex::new((each, ControlFlow::Continue(())));
        let sink = |moves: &[Move]| {
            assert!(puzzle.is_solved_by(moves), "a search returned moves that miss the goal");
            let (each, flow) = &mut *each.lock().expect("not poisoned");
            *flow = if flow.is_continue() { each(moves) } else { *flow };
            *flow
        };
        attempt.aim = Aim::Enumerate;
        attempt.bounds.offer(moves.clone());
        attempt.clock.set(proved.seconds);
        let listed = self.with_resources(|resources| list(puzzle, &mut attempt, resources, &sink));
        attempt.end_turn(&mut self.resources);
        listed
    }
}

fn list(
    puzzle: &Puzzle,
    attempt: &mut Attempt,
    resources: &mut Resources,
    sink: &Sink<'_>,
) -> Result<bool> {
    if !attempt.select(puzzle, resources)? {
        return Ok(false);
    }
    // It is too short for a look at the switch.
    let automaton =
        resources.exact_automaton(puzzle.board().size(), Ties::KeepAll, FIRST_AUTOMATON)?;
    while let Some(step) = attempt.next_step(resources)? {
        if let Step::Iterate(step) = step {
            let cover = attempt.cover(&step, resources)?;
            let iteration = attempt.start_iteration(&*cover, &automaton, &step, resources);
            let allowance = Allowance { cost: f64::INFINITY, threads: resources.threads };
            let listed = attempt.with_limits(&iteration, allowance, resources, |limits| {
                iteration.list_solutions(limits, sink)
            });
            return Ok(listed?.is_complete);
        }
        attempt.take(step, resources)?;
    }
    Ok(false)
}
