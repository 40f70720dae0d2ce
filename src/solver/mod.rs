//! The public face of the solver, and the drivers behind it.
//!
//! A driver asks an [`Attempt`] for the step that `schedule` has chosen, and has it taken. Drivers
//! differ in where they stop, and in what they save on the way.

mod attempt;
mod batch;
mod bench;
mod board;
mod census;
mod classic;
mod clock;
mod drawing;
mod estimate;
mod evaluate;
mod job;
mod limits;
mod listing;
mod options;
mod progress;
mod queue;
mod reopened;
mod review;
mod saving;
mod solution;
mod tables;
mod total_time;

pub use bench::Bench;
pub use census::Census;
pub use estimate::Estimate;
pub use job::{Job, Merged, Share};
pub use limits::{Limited, Limits};
pub use options::{Algorithm, Options};
pub use review::{Mistake, Review};
pub use solution::{Solution, Status};
pub use tables::TableSet;

use attempt::Attempt;
use clock::Clock;

use crate::{
    Evaluator, Puzzle, Result, TableFolder,
    engine::Simd,
    proof::Bounds,
    resources::Resources,
    schedule::{Aim, tuning::TOTAL_TIME_FILL},
    system::{Instant, Monitor, Threads, memory_limit},
    table::Store,
};

/// More threads than this for each core only get in each other's way.
const MAX_THREADS_PER_CORE: usize = 4;

/// Solves puzzles. Keep one for many puzzles: it holds on to its tables and threads.
pub struct Solver {
    pool: Threads,
    options: Options,
    resources: Resources,
    /// The last one that was asked for, which keeps its tables open.
    evaluator: Option<Evaluator>,
}

impl Solver {
    /// Checks the options and starts the threads. No table is touched yet.
    pub fn new(mut options: Options) -> Result<Self> {
        options.check()?;
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = options.threads.unwrap_or(cores).min(MAX_THREADS_PER_CORE * cores);
        let pool = Threads::start(threads)?;
        let folder = || TableFolder::from_environment().map(Into::into);
        let source = options.source.clone().map_or_else(folder, Ok)?;
        let memory =
            options.memory.map_or_else(memory_limit::safe_share, memory_limit::within_ulimit);
        let store =
            Store::new(source, memory, !options.no_build, std::mem::take(&mut options.monitor));
        let resources = Resources::new(
            store,
            options.heuristic.clone(),
            !options.no_library,
            options.simd(),
            (threads, threads.min(cores)),
        );
        Ok(Self { pool, options, resources, evaluator: None })
    }

    /// Solves one puzzle. If the solver is cancelled, the result is what was known by then.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Solution> {
        if let Some(deadline) = self.total_deadline() {
            return Ok(self.share_time(vec![puzzle], deadline)?.remove(0).1);
        }
        let attempt = self.start(puzzle, None);
        self.complete(puzzle, attempt, None)
    }

    /// `None` if the puzzle is unsolvable.
    fn start(&self, puzzle: &Puzzle, total_deadline: Option<Instant>) -> Option<Attempt> {
        let aim =
            if self.options.algorithm == Algorithm::Auto { Aim::Improve } else { Aim::Deepen };
        let clock = Clock::new(&self.monitor().cancel, self.options.time_limit, total_deadline);
        let problem = Some(puzzle.problem()).filter(|problem| problem.is_solvable())?;
        let mut attempt = Attempt::new(Bounds::new(problem), aim, clock);
        if let Some(known) = puzzle.known() {
            attempt.start_from(known);
        }
        if self.options.first_moves {
            attempt.want_first_moves();
        }
        Some(attempt)
    }

    fn total_deadline(&self) -> Option<Instant> {
        Instant::now().checked_add(self.options.total_time?.mul_f64(TOTAL_TIME_FILL))
    }

    /// Runs `work` with this solver's threads as rayon's.
    pub(crate) fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.pool.install(work)
    }

    /// The same, for work that changes the resources.
    fn with_resources<T: Send>(&mut self, work: impl FnOnce(&mut Resources) -> T + Send) -> T {
        self.pool.install(|| work(&mut self.resources))
    }

    pub(crate) fn store(&self) -> &Store {
        &self.resources.store
    }

    pub(crate) fn monitor(&self) -> &Monitor {
        self.resources.monitor()
    }

    pub(crate) fn simd(&self) -> Simd {
        self.resources.simd
    }
}
