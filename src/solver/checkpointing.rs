//! The driver that keeps a checkpoint up to date, and carries on from one.

use std::{ops::ControlFlow, path::Path, sync::Arc};

use super::{
    Answered, Attempt, Call, Solution, Status,
    attempt::Observer,
    batch::Emit,
    queue::{Queue, READ_AHEAD},
};
use crate::{
    Algorithm, Entry, Error, Puzzle, Result,
    persist::{Checkpoint, Identifier, Progress, Spool, Standing},
    proof::{Confirmed, Iteration, SavedIteration, TablesInUse},
    schedule::{
        Step,
        tuning::{HASHING_SHARE, SAVE_EVERY},
    },
    system::Instant,
};

/// The default memory limit varies by about this share from run to run.
const SAME_MEMORY: f64 = 0.05;

/// The times at which work is confirmed, to be saved.
pub(super) struct Saves {
    in_use: Arc<TablesInUse>,
    threads: usize,
    last: Instant,
}

impl Saves {
    pub fn new(call: &mut Call<'_>) -> Self {
        let threads = call.solver.resources.machine.cores;
        Self { in_use: call.watch_tables(), threads, last: Instant::now() }
    }

    pub fn is_due(&self) -> bool {
        let to_repay_hashing =
            self.in_use.hashing_time().div_f64(HASHING_SHARE * self.threads as f64);
        self.last.elapsed() >= SAVE_EVERY.max(to_repay_hashing)
    }

    pub fn confirm<T>(&mut self, work: T) -> Result<Confirmed<T>> {
        self.in_use.confirm(work).inspect(|_| self.last = Instant::now())
    }
}

impl Call<'_> {
    /// Reads all of the queue first: a folder that holds other work is refused before anything is done.
    pub(super) fn solve_saving<E: From<Error>>(
        &mut self,
        folder: &Path,
        mut queue: Queue<'_, Result<Entry>>,
        emit: &mut Emit<'_, E>,
    ) -> Result<(), E> {
        let (mut identifier, mut spool) = (Identifier::new(&self.request), Spool::new()?);
        while queue.fill(READ_AHEAD, true) || !queue.waiting.is_empty() {
            self.monitor().check()?;
            for entry in queue.waiting.drain(..) {
                let entry = entry?;
                identifier.add(&entry.puzzle);
                spool.push(&entry)?;
            }
        }
        queue.finish();
        let (checkpoint, saves) = (Checkpoint::open(folder, &identifier)?, Saves::new(self));
        let (progress, index, is_at_iteration, iteration) = Default::default();
        let is_traced = self.request.trace;
        let mut saver =
            Saver { checkpoint, saves, progress, index, is_traced, is_at_iteration, iteration };
        let solved = self.resume_batch(spool.into_entries()?, &mut saver, emit);
        saver.save()?;
        solved
    }

    fn resume_batch<E: From<Error>>(
        &mut self,
        mut entries: impl Iterator<Item = Result<Entry>> + Send + 'static,
        saver: &mut Saver,
        emit: &mut Emit<'_, E>,
    ) -> Result<(), E> {
        for (standing, entry) in saver.checkpoint.journal.standings()?.zip(&mut entries) {
            let (standing, entry) = (standing?, entry?);
            let memory = standing.memory;
            let mut solution =
                Solution::restored(&entry.puzzle, standing, &saver.checkpoint.journal.path)?;
            match self.is_worth_repeating(&solution, memory) {
                true => {
                    solution = saver.solve(self, &entry.puzzle, self.start(&entry.puzzle, None))?
                }
                false => saver.index += 1,
            }
            emit(Ok(Answered::new(entry, solution)))?;
            self.monitor().check()?;
        }
        let start =
            |call: &Self, entry: &mut Result<Entry>| call.start(&entry.as_ref().ok()?.puzzle, None);
        self.in_windows(
            &mut Queue::on_thread(|| entries),
            false,
            |_| true,
            start,
            |call, entry, attempt| {
                let entry = entry?;
                let solution = saver.solve(call, &entry.puzzle, attempt)?;
                emit(Ok(Answered::new(entry, solution)))
            },
        )
    }

    /// Whether a saved result is a failure that more memory than it had may mend.
    fn is_worth_repeating(&self, saved: &Solution, memory: Option<u64>) -> bool {
        let (algorithm, now) = (self.request.algorithm, self.solver.store().memory);
        let has_failed = saved.status == Status::Unfinished
            || saved.status == Status::Solved && algorithm.proves();
        let had_time =
            self.request.time_limit.is_none_or(|limit| saved.seconds < limit.as_secs_f64());
        let has_more = memory.is_none_or(|then| now as f64 > (1.0 + SAME_MEMORY) * then as f64);
        algorithm != Algorithm::Auto && has_failed && had_time && has_more
    }
}

struct Saver {
    checkpoint: Checkpoint,
    saves: Saves,
    progress: Progress,
    /// Of the board in hand.
    index: usize,
    is_traced: bool,
    /// Whether the board's latest state, here or on the disk, is within an iteration.
    is_at_iteration: bool,
    /// The one under way, once it has been written down, with its start.
    iteration: Option<(Instant, SavedIteration)>,
}

impl Saver {
    /// The next board. `attempt` is `None` if it is unsolvable.
    fn solve(
        &mut self,
        call: &mut Call<'_>,
        puzzle: &Puzzle,
        attempt: Option<Attempt>,
    ) -> Result<Solution> {
        let (mut solution, mut standing) = (Solution::new(puzzle, None), Standing::default());
        let is_repeated = self.index < self.checkpoint.journal.boards;
        if let Some(mut attempt) = attempt {
            let saved = self
                .checkpoint
                .take_in_hand(self.index)
                .filter(|_| !is_repeated && !attempt.is_decided());
            self.is_at_iteration = saved.as_ref().is_some_and(|own| own.iteration.is_some());
            saved.map_or(Ok(()), |own| {
                attempt.restore(puzzle, own, &self.checkpoint.current_path)
            })?;
            match is_repeated {
                true => call.work_on(puzzle, &mut attempt, &mut ())?,
                false => call.work_on(puzzle, &mut attempt, self)?,
            }
            attempt.secure();
            (solution, standing) = (attempt.solution(puzzle), attempt.standing(self.is_traced));
            standing.memory =
                (solution.status != Status::Optimal).then(|| call.solver.store().memory);
            // A result that was cut short is shown, but is not the board's last word.
            if call.monitor().check().is_err() {
                if call.request.algorithm.is_scheduled() && !is_repeated && !self.is_at_iteration {
                    self.progress.in_hand = Some(attempt.in_hand(self.is_traced, None));
                }
                return Ok(solution);
            }
        }
        self.progress.finished.push((self.index, standing));
        (self.index, self.progress.in_hand, self.iteration) = (self.index + 1, None, None);
        // An empty journal could be taken for a file that is free to be replaced.
        if self.saves.is_due() || self.checkpoint.journal.boards == 0 {
            self.save()?;
        }
        Ok(solution)
    }

    fn save(&mut self) -> Result<()> {
        self.checkpoint.save(self.saves.confirm(std::mem::take(&mut self.progress))?)
    }
}

impl Observer for Saver {
    fn allows(&mut self, attempt: &Attempt, _: &Step) -> Result<bool> {
        (self.is_at_iteration, self.iteration) = (false, None);
        if self.saves.is_due() {
            self.progress.in_hand = Some(attempt.in_hand(self.is_traced, None));
            self.save()?;
        }
        Ok(true)
    }

    fn sees(
        &mut self,
        attempt: &Attempt,
        iteration: &Iteration<'_>,
        is_last: bool,
    ) -> Result<ControlFlow<()>> {
        let is_due = !is_last && self.saves.is_due();
        if is_last || is_due {
            // One step can run an iteration in each of several assignments.
            self.iteration.take_if(|(started, _)| *started != iteration.started);
            let new = || (iteration.started, SavedIteration::new(iteration));
            let saved = self.iteration.get_or_insert_with(new).1.clone();
            self.progress.in_hand =
                Some(attempt.in_hand(self.is_traced, Some((saved, iteration.ledger()))));
            self.is_at_iteration = is_last;
        }
        is_due.then(|| self.save()).transpose().map(|_| ControlFlow::Continue(()))
    }
}
