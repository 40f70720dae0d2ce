//! A solver with a checked request, and the work on one board that all drivers share.

use std::sync::Arc;

use super::{Attempt, Clock, Solver, attempt::Observer};
use crate::{
    Algorithm, Cancel, Puzzle, Request, Result, Setting,
    error::message,
    proof::{Bounds, TablesInUse},
    resources::{GoalHandle, Resources},
    schedule::{Aim, tuning::TOTAL_TIME_FILL},
    system::{Instant, Monitor},
};

/// A [`Solver`] at work on one [`Request`]. Each method refuses the options that it has no use for.
///
/// ```
/// use std::time::Duration;
/// use tilebase::{Goal, Metric, Options, Puzzle, Request, Solver};
///
/// let puzzle = Puzzle::new("1 2 3/4 5 6/0 7 8".parse()?, Goal::Last)?;
/// let request = Request::new().metric(Metric::Multi).time_limit(Duration::from_secs(1));
/// let mut solver = Solver::new(Options::new())?;
/// assert_eq!(solver.call(&request)?.solve(&puzzle)?.length(), Some(1));
/// # Ok::<(), tilebase::Error>(())
/// ```
#[must_use]
pub struct Call<'a> {
    pub(super) solver: &'a mut Solver,
    pub(super) request: Request,
}

impl Solver {
    /// Checks a request, and gets ready to carry it out.
    pub fn call(&mut self, request: &Request) -> Result<Call<'_>> {
        request.check()?;
        let Request { algorithm, heuristic, all, first_moves, .. } = request;
        // Whatever the algorithm, the searches for those two are guided by it.
        if !(heuristic.is_auto() || algorithm.is_guided() || *all || *first_moves) {
            let algorithm = Setting::of("algorithm", algorithm);
            self.monitor().warn(message![algorithm, " ignores ", Setting::new("heuristic")]);
        }
        self.resources.start_call(self.disk, request.node_limit.is_some());
        // Those who ask for this count its nodes.
        if *algorithm == Algorithm::Ida && heuristic.is_plain_or_custom() {
            self.resources.forget(heuristic);
        }
        Ok(Call { solver: self, request: request.clone() })
    }
}

impl Drop for Call<'_> {
    fn drop(&mut self) {
        let machine = &mut self.solver.resources.machine;
        (machine.store.monitor.cancel, machine.in_use) = (self.solver.cancel.clone(), None);
        if self.request.heuristic.is_custom() {
            self.solver.resources.forget(&self.request.heuristic);
            self.solver.evaluated = None;
        }
    }
}

impl Call<'_> {
    /// Adds a switch that stops only this call.
    pub fn cancel(self, cancel: &Cancel) -> Self {
        self.solver.resources.machine.store.monitor.cancel = self.solver.cancel.or(cancel);
        self
    }

    pub(super) fn monitor(&self) -> &Monitor {
        self.solver.monitor()
    }

    /// From now on, the tables of every search are noted there.
    pub(super) fn watch_tables(&mut self) -> Arc<TablesInUse> {
        self.solver.resources.machine.in_use.insert(Arc::default()).clone()
    }

    /// When a total time that starts now is up.
    pub(super) fn total_deadline(&self) -> Option<Instant> {
        Instant::now().checked_add(self.request.total_time?.mul_f64(TOTAL_TIME_FILL))
    }

    pub(super) fn clock(&self, total_deadline: Option<Instant>) -> Clock {
        Clock::new(&self.monitor().cancel, self.request.time_limit, total_deadline)
            .with_node_limit(self.request.node_limit)
    }

    /// `None` if the puzzle is unsolvable.
    pub(super) fn start(
        &self,
        puzzle: &Puzzle,
        total_deadline: Option<Instant>,
    ) -> Option<Attempt> {
        let aim =
            if self.request.algorithm == Algorithm::Auto { Aim::Improve } else { Aim::Deepen };
        let problem = Some(puzzle.problem()).filter(|problem| problem.is_solvable())?;
        let mut attempt = Attempt::new(Bounds::new(problem), aim, self.clock(total_deadline));
        attempt.follow(&self.request);
        if let Some(known) = puzzle.known() {
            attempt.start_from(known);
        }
        if self.request.first_moves {
            attempt.want_first_moves();
        }
        Some(attempt)
    }

    /// Runs `work` with the solver's threads as rayon's.
    pub(super) fn with_resources<T: Send>(
        &mut self,
        work: impl FnOnce(&mut Resources, &Request) -> T + Send,
    ) -> T {
        let Solver { pool, resources, .. } = &mut *self.solver;
        pool.install(|| work(resources, &self.request))
    }

    /// Gives an attempt on any board with the puzzle's goal a turn of `work`, unless it is stopped before
    /// that goal's tables are open.
    pub(super) fn turn<T: Send>(
        &mut self,
        puzzle: &Puzzle,
        attempt: &mut Attempt,
        work: impl FnOnce(&mut Attempt, &mut GoalHandle<'_>) -> Result<T> + Send,
    ) -> Result<Option<T>> {
        let done = self.with_resources(|resources, request| {
            let goal = attempt.select(puzzle, &request.heuristic, resources)?;
            goal.map(|mut goal| work(attempt, &mut goal)).transpose()
        });
        self.end_turn(puzzle, attempt);
        done
    }

    fn end_turn(&mut self, puzzle: &Puzzle, attempt: &mut Attempt) {
        attempt.end_turn(puzzle, &self.request.heuristic, &mut self.solver.resources);
    }

    /// Works on a board by the request's algorithm, until it is done or its time is up.
    pub(super) fn work_on(
        &mut self,
        puzzle: &Puzzle,
        attempt: &mut Attempt,
        observer: &mut dyn Observer,
    ) -> Result<()> {
        let (algorithm, mut is_left) = (self.request.algorithm, true);
        if !algorithm.is_scheduled() && !attempt.is_decided() {
            // Its counts must not depend on which tables have seemed worth getting.
            let evaluator = (algorithm == Algorithm::Textbook).then(|| self.evaluator_for(puzzle));
            let evaluator = evaluator.transpose()?;
            self.with_resources(|resources, request| {
                attempt.run_classic(puzzle, request, evaluator, resources)
            })?;
            is_left = attempt.bounds().have_met();
        }
        if is_left && !attempt.is_finished() {
            return self
                .turn(puzzle, attempt, |attempt, goal| attempt.finish(goal, observer))
                .map(drop);
        }
        self.end_turn(puzzle, attempt);
        Ok(())
    }
}
