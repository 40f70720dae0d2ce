//! What to run for a puzzle, given the limits and what has been done before.

mod attempt;
mod batch;
mod bench;
mod briefly;
mod budget;
mod clock;
mod cost;
mod estimate;
mod evaluate;
mod named;
mod options;
mod saved;
mod shelf;
mod solution;
mod tables;
mod workshop;

use std::{
    ops::ControlFlow,
    sync::Mutex,
    time::{Duration, Instant},
};

pub use bench::Bench;
pub use estimate::Estimate;
pub use options::{Algorithm, Options};
pub use saved::{Job, Merged, Share};
pub use solution::{Solution, Status};
pub use tables::TableSet;

use attempt::Attempt;
use saved::Checkpoint;
use workshop::Workshop;

use crate::{
    Error, Evaluator, Move, Puzzle, Result, TableFolder,
    search::Simd,
    system::{Monitor, memory},
    table::Store,
};

const MAX_THREADS: usize = 4096;

/// The time for a board that does not fit in 5x5, if no limit is given and its proof would take
/// more than [`REACH`] nodes.
const DEFAULT_LIMIT: Duration = Duration::from_secs(1);
const REACH: f64 = 5e9;

/// Solves puzzles. Keep one for many puzzles: it holds on to its tables and threads.
pub struct Solver {
    pool: rayon::ThreadPool,
    shop: Workshop,
    /// The last one that was asked for, which keeps its tables open.
    evaluator: Option<Evaluator>,
}

impl Solver {
    /// Checks the options and starts the threads. No table is touched yet.
    pub fn new(options: Options) -> Result<Self> {
        let refuse = |cause: &str| Err(Error::Usage(cause.to_owned()));
        if options.threads.is_some_and(|threads| !(1..=MAX_THREADS).contains(&threads)) {
            return refuse("the number of threads must be from 1 to 4096");
        }
        if options.weight.is_some_and(|weight| !(0.0..=1e9).contains(&weight)) {
            return refuse("the weight must be from 0 to 1e9");
        }
        if options.weight.is_some() && options.algorithm != Algorithm::Weighted {
            return refuse("--weight needs --algorithm weighted");
        }
        if options.width.is_some() && options.algorithm != Algorithm::Beam {
            return refuse("--width needs --algorithm beam");
        }
        if options.width == Some(0) {
            return refuse("the width must be at least 1");
        }
        if options.memory.is_some_and(|bytes| bytes < 1_000_000) {
            return refuse("the memory limit is below 1 MB; give a unit, as in 512MB");
        }
        let threads = options
            .threads
            .unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool =
            pool.map_err(|cause| Error::Usage(format!("cannot start {threads} threads: {cause}")))?;
        let folder = options.folder.clone().map_or_else(TableFolder::from_environment, Ok)?;
        let memory = options.memory.unwrap_or_else(memory::safe_share);
        let store = Store::new(folder, memory, !options.no_build, options.monitor.clone());
        Ok(Self { pool, shop: Workshop::new(options, store, threads), evaluator: None })
    }

    /// Solves one puzzle. If the solver is cancelled, the result is what was known by then.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Solution> {
        if let Some(deadline) = self.hard_deadline() {
            return Ok(self.share_time(&[puzzle], deadline)?.remove(0));
        }
        let attempt = self.start_all(&[puzzle], 0, None)?.remove(0);
        self.complete(puzzle, attempt, 0, None, None)
    }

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
        let Some(moves) = proved.moves.as_ref().filter(is_proof) else {
            return Err(Error::Usage(
                "listing all shortest solutions needs a proved one".to_owned(),
            ));
        };
        let each = Mutex::new((each, ControlFlow::Continue(())));
        let sink = |moves: &[Move]| {
            assert!(puzzle.is_solved_by(moves), "a search returned moves that miss the goal");
            let (each, flow) = &mut *each.lock().expect("not poisoned");
            *flow = if flow.is_continue() { each(moves) } else { *flow };
            *flow
        };
        let mut clock = self.shop.clock(self.hard_deadline());
        clock.limit =
            clock.limit.map(|limit| limit.saturating_sub(Duration::from_secs_f64(proved.seconds)));
        let mut attempt = Attempt::new(puzzle, clock);
        (attempt.lower, attempt.best) = (moves.len() as u32, Some(moves.clone()));
        let Self { pool, shop, .. } = self;
        let listed = pool.install(|| {
            shop.turn_to(puzzle.target(), &mut attempt.clock)?;
            attempt.enumerate(shop, &sink)
        });
        if matches!(listed, Err(Error::Interrupted)) { Ok(false) } else { listed }
    }

    /// Runs `work` with this solver's threads as rayon's.
    pub(crate) fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.pool.install(work)
    }

    pub(crate) fn store(&self) -> &Store {
        &self.shop.store
    }

    pub(crate) fn monitor(&self) -> &Monitor {
        &self.shop.options.monitor
    }

    pub(crate) fn simd(&self) -> Simd {
        self.shop.options.simd()
    }

    /// A little short of the total time, which leaves room to write the results.
    fn hard_deadline(&self) -> Option<Instant> {
        Instant::now().checked_add(self.shop.options.total_time?.mul_f64(0.98))
    }

    /// Takes a puzzle from where `start_all` left it to its end.
    fn complete(
        &mut self,
        puzzle: &Puzzle,
        attempt: Option<Attempt>,
        waiting: usize,
        deadline: Option<Instant>,
        checkpoint: Option<&mut Checkpoint>,
    ) -> Result<Solution> {
        let Self { pool, shop, .. } = self;
        let Some(mut attempt) = attempt else {
            if !puzzle.is_solvable() {
                return Ok(Solution::unsolvable());
            }
            return pool.install(|| named::solve(shop, puzzle, shop.clock(deadline), waiting));
        };
        if attempt.gap() > 0 {
            pool.install(|| persist(&mut attempt, shop, waiting, checkpoint))?;
        }
        Ok(attempt.finish(shop.options.algorithm))
    }
}

/// Runs an attempt to its limit, or to the default limit where a proof is out of reach.
fn persist(
    attempt: &mut Attempt,
    shop: &mut Workshop,
    waiting: usize,
    mut checkpoint: Option<&mut Checkpoint>,
) -> Result<()> {
    checkpoint.as_mut().map_or(Ok(()), |checkpoint| checkpoint.restore(attempt))?;
    let mut run = |attempt: &mut Attempt, shop: &mut Workshop| match &mut checkpoint {
        Some(checkpoint) => checkpoint.run(attempt, shop, waiting),
        None => attempt.run(shop, waiting, |_, _| true),
    };
    let size = attempt.puzzle().board().size();
    let is_doubtful = size.rows().max(size.cols()) > 5 && !attempt.is_within_reach;
    if is_doubtful && attempt.clock.limit.is_none() && shop.options.algorithm == Algorithm::Auto {
        attempt.clock.limit = Some(DEFAULT_LIMIT);
        run(attempt, shop)?;
        attempt.clock.limit = None;
        let is_open = attempt.gap() > 0 && !attempt.clock.stop().is_due();
        if is_open {
            attempt.prepare_to_judge(shop)?;
        }
        if is_open && attempt.proof_cost(shop) > REACH {
            shop.options.monitor.warn(&format!(
                "a proof for this {size} board is out of reach, so it got the default limit of \
                 {DEFAULT_LIMIT:?}; a longer --time-limit finds shorter solutions"
            ));
            return Ok(());
        }
        attempt.is_within_reach = !attempt.clock.stop().is_due();
    }
    run(attempt, shop)
}
