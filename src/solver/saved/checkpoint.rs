//! A batch that can be killed at any moment and taken up again.

use std::{
    fs::File,
    ops::ControlFlow,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};

use super::{
    identity::Identity,
    journal::Journal,
    plan::{Errand, Ledger, Plan},
    sealed,
    standing::Standing,
};
use crate::{
    Error, Event, Puzzle, Result, SavedFault, Solution, Solver,
    solver::{
        attempt::{Attempt, Effort, Step},
        workshop::Workshop,
    },
};

/// A shorter iteration is run whole, or run again. This is a fifth of a second.
const SAVED_FROM: f64 = 3e6;
const SAVE_EVERY: Duration = Duration::from_millis(300);

/// The board in hand.
#[derive(Serialize, Deserialize)]
struct Current {
    run: u64,
    index: usize,
    standing: Standing,
    effort: Effort,
    /// The iteration under way, if it is a long one.
    iteration: Option<(Plan, Ledger)>,
}

pub(in crate::solver) struct Checkpoint {
    _lock: File,
    journal: Journal,
    run: u64,
    current_path: PathBuf,
    /// As it was found, until its board comes up.
    resumed: Option<Current>,
    saved: Instant,
}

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
        if self.shop.options.total_time.is_some() {
            return Err(
                Error::Usage("a total time cannot be used with a checkpoint".to_owned()).into()
            );
        }
        let identity = Identity::new(puzzles(), &self.shop.options)?;
        let (mut checkpoint, mut puzzles) =
            (Checkpoint::open(folder.as_ref(), &identity)?, puzzles());
        let journal = &checkpoint.journal;
        for (standing, item) in journal.standings().zip(&mut puzzles) {
            let item = item?;
            let solution = standing?.solution(item.as_ref());
            emit(item, solution.map_err(|fault| Error::saved(&journal.path, fault))?)?;
            self.monitor().check()?;
        }
        checkpoint.journal.drop_torn_line()?;
        let solved = self.solve_stream(puzzles, Some(&mut checkpoint), emit);
        let synced = checkpoint.journal.sync();
        solved.and(synced.map_err(E::from))
    }
}

impl Checkpoint {
    fn open(folder: &Path, identity: &Identity) -> Result<Self> {
        let (lock, path) = (sealed::lock(folder)?, folder.join("tilebase.checkpoint"));
        if sealed::read::<Identity>(&path)?.is_none() {
            sealed::write(&path, identity)?;
        }
        let (saved, run) = sealed::read(&path)?.ok_or(Error::saved(&path, SavedFault::Missing))?;
        identity.must_equal(&saved, folder)?;
        let current_path = folder.join("tilebase.current");
        let resumed = sealed::read::<Current>(&current_path)?.map(|(current, _)| current);
        if resumed.as_ref().is_some_and(|current| current.run != run) {
            return Err(Error::saved(&current_path, SavedFault::Foreign));
        }
        let journal = Journal::open(folder.join("tilebase.finished"), run)?;
        Ok(Self { _lock: lock, journal, run, current_path, resumed, saved: Instant::now() })
    }

    /// Notes that the board in hand is finished.
    pub fn record(&mut self, solution: &Solution) -> Result<()> {
        self.journal.add(Standing::of(solution))
    }

    /// Gives a fresh attempt on the board in hand all that an earlier process had found.
    pub fn restore(&mut self, attempt: &mut Attempt) -> Result<()> {
        if let Some(saved) =
            self.resumed.as_ref().filter(|saved| saved.index == self.journal.boards)
        {
            let Current { standing, effort, .. } = saved;
            let best = standing.best(attempt.puzzle());
            let best = best.map_err(|fault| Error::saved(&self.current_path, fault))?;
            attempt.restore(
                standing.lower_bound,
                best,
                standing.counts(),
                standing.seconds,
                effort,
            );
        }
        Ok(())
    }

    /// Does what [`Attempt::run`] does, and saves as it goes.
    pub fn run(
        &mut self,
        attempt: &mut Attempt,
        shop: &mut Workshop,
        waiting: usize,
    ) -> Result<()> {
        let resumed = self.resumed.take_if(|saved| saved.index == self.journal.boards);
        let mut iteration = resumed.and_then(|saved| saved.iteration);
        loop {
            if let Some((plan, ledger)) = iteration.take().filter(|_| attempt.gap() > 0)
                && !self.iterate(attempt, shop, plan, ledger)?
            {
                return Ok(());
            }
            let (mut long_bound, mut saved) = (None, Ok(()));
            attempt.run(shop, waiting, |attempt, step| {
                if self.saved.elapsed() >= SAVE_EVERY {
                    saved = self.save(attempt, None);
                }
                if let Step::Iterate { bound, cost: SAVED_FROM.. } = step {
                    long_bound = Some(bound);
                }
                long_bound.is_none() && saved.is_ok()
            })?;
            saved?;
            let Some(bound) = long_bound else {
                return if attempt.gap() > 0 { self.save(attempt, None) } else { Ok(()) };
            };
            attempt.clock.resume();
            let planned = Plan::new(attempt, shop, bound);
            attempt.clock.pause();
            let (plan, top) = match planned {
                Err(Error::Interrupted) => return self.save(attempt, None),
                planned => planned?,
            };
            attempt.counts += top;
            self.save(attempt, Some((plan.clone(), Ledger::default())))?;
            iteration = Some((plan, Ledger::default()));
        }
    }

    /// Says whether the iteration came to an end.
    fn iterate(
        &mut self,
        attempt: &mut Attempt,
        shop: &mut Workshop,
        plan: Plan,
        mut ledger: Ledger,
    ) -> Result<bool> {
        attempt.clock.resume();
        let monitor = shop.options.monitor.clone();
        let errand = Errand {
            units: (0..plan.units()).collect(),
            source: &self.current_path,
            stop: &attempt.clock.stop(),
            save: &|ledger| {
                let current = self.current(attempt, Some((plan.clone(), ledger)));
                sealed::write(&self.current_path, &current).map(ControlFlow::Continue)
            },
            report: &|expanded, left| attempt.report(&monitor, Some((plan.bound, left)), expanded),
        };
        let found = plan.search(shop, attempt.puzzle(), &mut ledger, &errand);
        let (is_stopped, counts) = (errand.stop.is_due(), ledger.counts());
        attempt.clock.pause();
        monitor.report(Event::SearchEnded);
        let found = match found {
            Err(Error::Interrupted) => None,
            found => found?,
        };
        let (bound, is_complete) = (plan.bound, ledger.covers(0..plan.units()));
        let is_cut_short = is_stopped && found.is_none() && !is_complete;
        if is_cut_short {
            self.save(attempt, Some((plan, ledger)))?;
            attempt.counts += counts;
        } else {
            attempt.take_iteration(bound, counts, found, is_complete);
            self.save(attempt, None)?;
        }
        Ok(!is_cut_short)
    }

    fn current(&self, attempt: &Attempt, iteration: Option<(Plan, Ledger)>) -> Current {
        let Attempt { lower, best, counts, clock, .. } = attempt;
        let standing = Standing::new(*lower, best.as_deref(), *counts, clock.seconds());
        Current {
            run: self.run,
            index: self.journal.boards,
            standing,
            effort: attempt.effort(),
            iteration,
        }
    }

    fn save(&mut self, attempt: &Attempt, iteration: Option<(Plan, Ledger)>) -> Result<()> {
        self.journal.sync()?;
        sealed::write(&self.current_path, &self.current(attempt, iteration))?;
        self.saved = Instant::now();
        Ok(())
    }
}
