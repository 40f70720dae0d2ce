//! The driver that keeps a checkpoint up to date, and carries on from one.

use std::{ops::ControlFlow, path::Path, time::Duration};

use super::{Attempt, Solution, Solver, attempt::Allowance, queue::Queue, reopened::Reopened};
use crate::{
    Error, Puzzle, Result,
    persist::{Checkpoint, Identity, InHand, Standing},
    proof::{Iteration, Ledger, SavedIteration, Verdict},
    resources::Resources,
    schedule::{History, Step, tuning::SAVED_FROM},
    search::ida::Limits,
    system::{Instant, Periodic},
};

/// Between two saves of the bounds, and of a ledger.
const SAVE_BOUNDS_EVERY: Duration = Duration::from_millis(300);
pub(super) const SAVE_LEDGER_EVERY: Duration = Duration::from_secs(1);

impl Solver {
    /// Like [`solve_all`](Self::solve_all), but saves its progress in `folder`. After any
    /// interruption, the same call emits the finished results again and carries on from there.
    ///
    /// `puzzles` is called twice and must give the same puzzles each time: a folder that holds
    /// work on other puzzles or options is refused before anything is done. Threads, memory and the
    /// table folder may differ. A total time cannot be used.
    pub fn solve_all_saving<T, E, I>(
        &mut self,
        folder: impl AsRef<Path>,
        mut puzzles: impl FnMut() -> I,
        mut emit: impl FnMut(T, Solution) -> Result<(), E>,
    ) -> Result<(), E>
    where
        I: Iterator<Item = Result<T>> + Send + 'static,
        T: AsRef<Puzzle> + Send + 'static,
        E: From<Error>,
    {
        if self.options.total_time.is_some() {
            return Err(Error::usage("a total time cannot be used with a checkpoint").into());
        }
        let identity = Identity::new(puzzles(), self.options.identity())?;
        let (mut checkpoint, mut puzzles) =
            (Checkpoint::open(folder.as_ref(), &identity)?, puzzles());
        let journal = &checkpoint.journal;
        for (standing, item) in journal.standings().zip(&mut puzzles) {
            let item = item?;
            let solution = Solution::restored(item.as_ref(), &standing?, &journal.path)?;
            emit(item, solution)?;
            self.monitor().check()?;
        }
        checkpoint.journal.drop_torn_line()?;
        let mut saver = Saver { checkpoint, resumed: None, saved_at: Instant::now() };
        let solved = self.solve_queue(Queue::on_thread(puzzles), Some(&mut saver), emit);
        let synced = saver.checkpoint.journal.sync();
        solved.and(synced.map_err(E::from))
    }
}

pub(super) struct Saver {
    checkpoint: Checkpoint,
    /// The iteration that an earlier process left unfinished, until it is taken up.
    resumed: Option<(SavedIteration, Ledger)>,
    saved_at: Instant,
}

impl Saver {
    /// Notes that the board in hand is finished.
    pub fn record(&mut self, standing: Standing) -> Result<()> {
        self.resumed = None;
        self.checkpoint.journal.add(standing)
    }

    /// Puts the attempt on the board in hand where an earlier process had got to, if one had.
    pub fn restore(&mut self, puzzle: &Puzzle, attempt: &mut Attempt) -> Result<()> {
        if let Some(InHand { standing, effort, iteration }) = self.checkpoint.take_in_hand() {
            let bounds = standing.bounds(puzzle);
            attempt.bounds =
                bounds.map_err(|fault| Error::saved(&self.checkpoint.current_path, fault))?;
            (attempt.counts, attempt.history) = (standing.counts(), History::restored(&effort));
            attempt.clock.set(standing.seconds);
            self.resumed = iteration;
        }
        Ok(())
    }

    /// Does what [`Attempt::run`] does, and saves as it goes.
    pub fn run(&mut self, attempt: &mut Attempt, resources: &mut Resources) -> Result<()> {
        if let Some((saved, ledger)) = self.resumed.take() {
            let path = self.checkpoint.current_path.clone();
            let reopened =
                match Reopened::new(&saved, &path, &attempt.bounds, saved.bound(), resources) {
                    Err(Error::Interrupted) => return Ok(()),
                    reopened => reopened?,
                };
            attempt.clock.resume();
            let iteration = reopened.resume(ledger)?;
            if !self.iterate(attempt, &iteration, &saved, f64::INFINITY, resources)? {
                return Ok(());
            }
        }
        while let Some(step) = attempt.next_step(resources)? {
            match step {
                Step::Iterate(step) if step.cost >= SAVED_FROM => {
                    let cover = attempt.cover(&step, resources)?;
                    let iteration =
                        attempt.start_iteration(&*cover, resources.automaton(), &step, resources);
                    let saved = SavedIteration::new(&iteration, resources.supply().automaton);
                    self.save(attempt, Some((saved.clone(), Ledger::default())))?;
                    if !self.iterate(attempt, &iteration, &saved, step.allowance, resources)? {
                        return Ok(());
                    }
                }
                _ => {
                    if self.saved_at.elapsed() >= SAVE_BOUNDS_EVERY {
                        self.save(attempt, None)?;
                    }
                    attempt.take(step, resources)?;
                }
            }
        }
        if attempt.bounds.have_met() { Ok(()) } else { self.save(attempt, None) }
    }

    /// Says whether the iteration came to an end, and was not stopped.
    fn iterate(
        &mut self,
        attempt: &mut Attempt,
        iteration: &Iteration<'_>,
        saved: &SavedIteration,
        allowance: f64,
        resources: &Resources,
    ) -> Result<bool> {
        let (mut counts, saves) = (iteration.ledger().counts(), Periodic::new(SAVE_LEDGER_EVERY));
        let allowance = Allowance { cost: allowance, threads: resources.threads };
        let save =
            || self.checkpoint.save(in_hand(attempt, Some((saved.clone(), iteration.ledger()))));
        let ran = attempt.with_limits(iteration, allowance, resources, |limits| {
            let progress = |expanded| {
                saves.run(|| save().map(ControlFlow::Continue))?;
                (limits.progress)(expanded)
            };
            iteration.run(iteration.all_units(), &Limits { progress: &progress, ..*limits })
        });
        // A failure has emptied the ledger, and the one on disk must go too.
        let (verdict, more) = ran.or_else(|error| save().and(Err(error)))?;
        saves.finish()?;
        let is_stopped = matches!(verdict, Verdict::Unfinished) && attempt.clock.stop().is_due();
        if is_stopped {
            save()?;
        }
        counts += more;
        attempt.conclude(iteration, verdict, counts, allowance);
        if !is_stopped {
            self.save(attempt, None)?;
        }
        Ok(!is_stopped)
    }

    fn save(
        &mut self,
        attempt: &Attempt,
        iteration: Option<(SavedIteration, Ledger)>,
    ) -> Result<()> {
        // The board in hand is named by the number of boards in the journal.
        self.checkpoint.journal.sync()?;
        self.checkpoint.save(in_hand(attempt, iteration))?;
        self.saved_at = Instant::now();
        Ok(())
    }
}

fn in_hand(attempt: &Attempt, iteration: Option<(SavedIteration, Ledger)>) -> InHand {
    InHand { standing: attempt.standing(), effort: attempt.history.saved(), iteration }
}
