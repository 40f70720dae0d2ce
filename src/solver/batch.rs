//! Many puzzles: the easy ones one to a thread, the hard ones one after another on all threads.

use std::{
    collections::VecDeque,
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    time::{Duration, Instant},
};

use rayon::prelude::*;

use super::{Algorithm, Solution, Solver, attempt::Attempt, cost, saved::Checkpoint};
use crate::{Error, Puzzle, Result, search::Ties};

/// The most puzzles read ahead, so that memory does not grow with the input.
const READ_AHEAD: usize = 1024;
/// Results wait for their window to end, so windows are kept about this short.
const WINDOW_TIME: Duration = Duration::from_millis(100);

impl Solver {
    /// Solves a stream of puzzles and hands each result to `emit`, in order, as soon as it is
    /// known. That is faster than a loop over [`solve`](Self::solve): easy puzzles run side by
    /// side, and those that are waiting count towards the worth of better tables.
    ///
    /// An error in the stream is returned once the puzzles before it are answered. After
    /// cancellation, the puzzle in hand is emitted as far as it got, and the call fails with
    /// [`Error::Interrupted`].
    pub fn solve_all<T, E>(
        &mut self,
        puzzles: impl IntoIterator<Item = Result<T>> + Send + 'static,
        emit: impl FnMut(T, Solution) -> Result<(), E>,
    ) -> Result<(), E>
    where
        T: AsRef<Puzzle> + Send + 'static,
        E: From<Error>,
    {
        self.solve_stream(puzzles, None, emit)
    }

    pub(super) fn solve_stream<T, E>(
        &mut self,
        puzzles: impl IntoIterator<Item = Result<T>> + Send + 'static,
        mut checkpoint: Option<&mut Checkpoint>,
        mut emit: impl FnMut(T, Solution) -> Result<(), E>,
    ) -> Result<(), E>
    where
        T: AsRef<Puzzle> + Send + 'static,
        E: From<Error>,
    {
        let deadline = self.hard_deadline();
        let mut queue = Queue::new(puzzles);
        if let Some(deadline) = deadline {
            while queue.fill(usize::MAX, true, self)? {}
            let items: Vec<_> = queue.waiting.drain(..).collect();
            let puzzles: Vec<_> = items.iter().map(AsRef::as_ref).collect();
            let solutions = self.share_time(&puzzles, deadline)?;
            items
                .into_iter()
                .zip(solutions)
                .try_for_each(|(item, solution)| emit(item, solution))?;
            self.shop.options.monitor.check()?;
        }
        let mut window = 1;
        while queue.fill(READ_AHEAD, queue.waiting.is_empty(), self)? || !queue.waiting.is_empty() {
            let Some(first) = queue.waiting.front() else { continue };
            let goal = first.as_ref().target();
            let alike =
                queue.waiting.iter().take(window).take_while(|item| item.as_ref().target() == goal);
            let items: Vec<_> = queue.waiting.drain(..alike.count()).collect();
            let (count, start) = (items.len(), Instant::now());
            let puzzles: Vec<_> = items.iter().map(AsRef::as_ref).collect();
            let attempts = self.start_all(&puzzles, queue.waiting.len(), None)?;
            for (nth, (item, attempt)) in items.into_iter().zip(attempts).enumerate() {
                let solution = self.complete(
                    item.as_ref(),
                    attempt,
                    queue.waiting.len() + count - nth - 1,
                    None,
                    checkpoint.as_deref_mut(),
                )?;
                // A result that was cut short is shown, but is not the board's last word.
                if let Some(checkpoint) =
                    checkpoint.as_mut().filter(|_| self.monitor().check().is_ok())
                {
                    checkpoint.record(&solution)?;
                }
                emit(item, solution)?;
                self.shop.options.monitor.check()?;
            }
            window = if start.elapsed() < WINDOW_TIME {
                (2 * window).min(READ_AHEAD)
            } else {
                window.div_ceil(2)
            };
        }
        queue.error.map_or(Ok(()), |error| Err(error.into()))
    }

    /// Gives each of some puzzles with one goal a quick try, in parallel. `None` for those that
    /// need no attempt: the unsolvable ones, and all under the algorithms that run in one go.
    pub(super) fn start_all(
        &mut self,
        puzzles: &[&Puzzle],
        waiting: usize,
        deadline: Option<Instant>,
    ) -> Result<Vec<Option<Attempt>>> {
        let (shop, iterates) =
            (&self.shop, matches!(self.shop.options.algorithm, Algorithm::Auto | Algorithm::Ida));
        let start = |puzzle: &&Puzzle| {
            (iterates && puzzle.is_solvable()).then(|| Attempt::new(puzzle, shop.clock(deadline)))
        };
        let mut attempts: Vec<_> = puzzles.iter().map(start).collect();
        let mut started: Vec<_> = attempts.iter_mut().flatten().collect();
        let Self { pool, shop, .. } = self;
        let tried = pool.install(|| {
            let Some(first) = started.first() else { return Ok(()) };
            let mut clock = shop.clock(deadline);
            shop.turn_to(first.puzzle().target(), &mut clock)?;
            started
                .par_iter_mut()
                .with_max_len(1)
                .try_for_each(|attempt| attempt.try_quickly(shop))?;
            let spent: f64 = started.iter().map(|attempt| attempt.spent).sum();
            let each = spent / started.len() as f64;
            if each < cost::NEEDS_NO_TABLE {
                return Ok(());
            }
            shop.charge(spent);
            if waiting == 0 {
                return Ok(());
            }
            // A few boards say little about the many that are waiting.
            let counted = waiting.min(8 * started.len());
            let ahead = shop.shelf().spent + each * counted as f64;
            shop.improve_automaton(
                Ties::KeepFirst,
                ahead.min(cost::BATCH_AUTOMATON),
                &clock.stop(),
            );
            shop.prepare(each, counted, &mut clock)
        });
        match tried {
            // The attempts notice for themselves that their time is up.
            Ok(()) | Err(Error::Interrupted) => Ok(attempts),
            Err(error) => Err(error),
        }
    }
}

/// Puzzles read ahead by a thread of their own, since the next one may be a long time coming.
struct Queue<T> {
    source: Option<Receiver<Result<T>>>,
    waiting: VecDeque<T>,
    error: Option<Error>,
}

impl<T: Send + 'static> Queue<T> {
    fn new(puzzles: impl IntoIterator<Item = Result<T>> + Send + 'static) -> Self {
        let (sender, source) = mpsc::sync_channel(READ_AHEAD);
        std::thread::spawn(move || {
            puzzles.into_iter().try_for_each(|item| sender.send(item)).is_ok()
        });
        Self { source: Some(source), waiting: VecDeque::new(), error: None }
    }

    /// Takes what has arrived, up to `most` in all, and says whether more may come.
    fn fill(&mut self, most: usize, may_wait: bool, solver: &Solver) -> Result<bool> {
        solver.shop.options.monitor.check()?;
        let mut patience = Duration::from_millis(if may_wait { 50 } else { 0 });
        while let Some(source) = self.source.as_ref().filter(|_| self.waiting.len() < most) {
            match source.recv_timeout(std::mem::take(&mut patience)) {
                Ok(Ok(item)) => self.waiting.push_back(item),
                Ok(Err(error)) => (self.error, self.source) = (Some(error), None),
                Err(RecvTimeoutError::Disconnected) => self.source = None,
                Err(RecvTimeoutError::Timeout) => break,
            }
        }
        Ok(self.source.is_some())
    }
}
