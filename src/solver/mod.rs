//! The public face of the solver, and the drivers behind it.
//!
//! A [`Call`] gives each puzzle an [`Attempt`], whose one loop takes the steps that `schedule` chooses.
//! Drivers differ in where they stop that loop, and in what they save on the way.

mod attempt;
mod batch;
mod bench;
mod call;
mod census;
mod checkpointing;
mod clock;
mod drawing;
mod estimate;
mod evaluate;
mod job;
mod options;
mod queue;
mod record;
mod review;
mod solution;
mod tables;
mod total_time;

use std::path::PathBuf;

use attempt::Attempt;
pub use batch::{Answered, ShortestSolutions};
pub use bench::Bench;
pub use call::Call;
pub use census::Census;
use clock::Clock;
pub use estimate::Estimate;
pub use job::{Job, Merged, Share};
pub use options::Options;
pub use record::{MistakeRecord, Record, ReviewRecord};
pub use review::{Mistake, Review};
pub use solution::{Solution, Status};

use crate::{
    Cancel, Entry, Error, Evaluator, Goal, Puzzle, Request, Result, Size, TableFolder, TableSet,
    engine::Simd,
    resources::{Machine, Resources},
    system::{Monitor, Threads, memory_limit},
    table::Store,
};

/// More threads than this for each core only get in each other's way.
const MAX_THREADS_PER_CORE: usize = 4;

/// Solves puzzles. Keep one for many puzzles: it holds on to its tables and threads.
///
/// [`call`](Self::call) does all that it can do. Its other methods are short for a call with the
/// heuristic and the time limit of its [`Options`].
pub struct Solver {
    pool: Threads,
    pub(crate) resources: Resources,
    request: Request,
    cancel: Cancel,
    disk: Option<u64>,
    /// The last heuristic that was evaluated, which keeps its tables open.
    evaluated: Option<evaluate::Evaluated>,
}

impl Solver {
    /// Checks the options and starts the threads. No table is touched yet.
    pub fn new(options: Options) -> Result<Self> {
        options.check()?;
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = options.threads.unwrap_or(cores).min(MAX_THREADS_PER_CORE * cores);
        let (pool, disk) = (Threads::start(threads)?, options.disk_or_environment()?);
        let source =
            options.source.map_or_else(|| TableFolder::from_environment().map(Into::into), Ok)?;
        let memory =
            options.memory.map_or_else(memory_limit::safe_share, memory_limit::within_ulimit);
        let (cancel, request) = (options.monitor.cancel.clone(), options.request);
        let resources = Resources::new(Machine {
            store: Store::new(source, memory, !options.no_build, options.monitor),
            simd: if options.portable { Simd::Never } else { Simd::IfAvailable },
            threads,
            cores: threads.min(cores),
            may_use_library: true,
            in_use: None,
        });
        Ok(Self { pool, resources, request, cancel, disk, evaluated: None })
    }

    fn own_call(&mut self) -> Result<Call<'_>> {
        self.call(&self.request.clone())
    }

    /// See [`Call::solve`].
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Solution> {
        self.own_call()?.solve(puzzle)
    }

    /// See [`Call::solve_all`]. The stream has [`Puzzle`]s or [`Entry`]s, and ends at its first error.
    pub fn solve_all<T: Into<Entry> + From<Entry>, E: From<Error>>(
        &mut self,
        puzzles: impl IntoIterator<Item = Result<T>> + Send + 'static,
        mut emit: impl FnMut(T, Solution) -> Result<(), E>,
    ) -> Result<(), E> {
        self.own_call()?.solve_all(puzzles, |answered| {
            let Answered { entry, solution, .. } = answered?;
            emit(entry.into(), solution)
        })
    }

    /// See [`Call::evaluator`].
    pub fn evaluator(&mut self, size: Size, goal: &Goal) -> Result<Evaluator> {
        self.call(&Request::new().heuristic(self.request.heuristic.clone()))?.evaluator(size, goal)
    }

    /// See [`Call::build`].
    pub fn build(&mut self, size: Size, goal: &Goal, set: &TableSet) -> Result<Vec<PathBuf>> {
        self.call(&Request::new())?.build(size, goal, set)
    }

    /// Hands the solver to `work` on one of its own threads, and returns at once. Calls made there need not
    /// wait for another thread, which is half the time of a very easy board. If `work` panics, the process aborts.
    ///
    /// ```
    /// use tilebase::{Goal, Options, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::new("1 2 3/4 5 6/0 7 8".parse()?, Goal::Last)?;
    /// let (sender, solutions) = std::sync::mpsc::channel();
    /// Solver::new(Options::new())?.spawn(move |mut solver| _ = sender.send(solver.solve(&puzzle)));
    /// assert_eq!(solutions.recv().unwrap()?.length(), Some(2));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn spawn(self, work: impl FnOnce(Self) + Send + 'static) {
        self.pool.clone().spawn(|| work(self));
    }

    /// Runs `work` with this solver's threads as rayon's.
    pub(crate) fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.pool.install(work)
    }

    pub(crate) fn store(&self) -> &Store {
        &self.resources.machine.store
    }

    pub(crate) fn monitor(&self) -> &Monitor {
        &self.store().monitor
    }
}
