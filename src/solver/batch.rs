//! Many puzzles: the easy ones one to a thread, the hard ones one after another on all threads.

use std::{collections::VecDeque, time::Duration};

use rayon::prelude::*;

use super::{
    Attempt, Solution, Solver,
    queue::{Queue, READ_AHEAD},
    saving::Saver,
};
use crate::{Error, Puzzle, Result, system::Instant};

/// Results wait for their window to end, so windows are kept about this short.
const WINDOW_TIME: Duration = Duration::from_millis(100);

impl Solver {
    /// Solves a stream of puzzles and hands each result to `emit`, in order, as soon as it is
    /// known. That is faster than a loop over [`solve`](Self::solve): easy puzzles run side by
    /// side, and those that are waiting count towards the worth of better tables.
    ///
    /// The stream is read on a thread of its own, so it may block. An error or a panic in it is
    /// passed on once the puzzles before it are answered. After cancellation, the puzzle in hand is
    /// emitted as far as it got, and the call fails with [`Error::Interrupted`].
    pub fn solve_all<T, E>(
        &mut self,
        puzzles: impl IntoIterator<Item = Result<T>> + Send + 'static,
        emit: impl FnMut(T, Solution) -> Result<(), E>,
    ) -> Result<(), E>
    where
        T: AsRef<Puzzle> + Send + 'static,
        E: From<Error>,
    {
        self.solve_queue(Queue::on_thread(puzzles), None, emit)
    }

    /// Like [`solve_all`](Self::solve_all), for puzzles that are at hand. They may be borrowed, and
    /// are read on the caller's thread, some way ahead of the results.
    ///
    /// ```
    /// use tilebase::{Error, Goal, Options, Puzzle, Solver};
    ///
    /// let puzzles = vec![Puzzle::new("1 2 3/4 5 6/0 7 8".parse()?, Goal::Last)?];
    /// Solver::new(Options::new())?.solve_batch(&puzzles, |puzzle, solution| {
    ///     println!("{}: {:?}", puzzle.board(), solution.length());
    ///     Ok::<(), Error>(())
    /// })?;
    /// # Ok::<(), Error>(())
    /// ```
    pub fn solve_batch<T, E>(
        &mut self,
        puzzles: impl IntoIterator<Item = T>,
        emit: impl FnMut(T, Solution) -> Result<(), E>,
    ) -> Result<(), E>
    where
        T: AsRef<Puzzle>,
        E: From<Error>,
    {
        self.solve_queue(Queue::new(puzzles.into_iter()), None, emit)
    }

    pub(super) fn solve_queue<T: AsRef<Puzzle>, E: From<Error>>(
        &mut self,
        mut queue: Queue<'_, T>,
        mut saver: Option<&mut Saver>,
        mut emit: impl FnMut(T, Solution) -> Result<(), E>,
    ) -> Result<(), E> {
        if let Some(deadline) = self.total_deadline() {
            while queue.fill(usize::MAX, true) {
                self.monitor().check()?;
            }
            let results = self.share_time(std::mem::take(&mut queue.waiting).into(), deadline)?;
            results.into_iter().try_for_each(|(item, solution)| emit(item, solution))?;
            self.monitor().check()?;
            return Ok(queue.finish()?);
        }
        let start = |solver: &Self, item: &mut T| solver.start(item.as_ref(), None);
        self.in_windows(queue, start, |solver, item, attempt| {
            let solution = solver.complete(item.as_ref(), attempt, saver.as_deref_mut())?;
            emit(item, solution)
        })
    }

    /// Takes puzzles from the queue a window at a time. Each gets an attempt from `start`, unless it
    /// needs none. They take their small steps side by side, and then go to `finish` in order.
    /// Windows start small, which gives the first puzzles a say in the tables for the rest.
    pub(super) fn in_windows<T: AsRef<Puzzle>, E: From<Error>>(
        &mut self,
        mut queue: Queue<'_, T>,
        mut start: impl FnMut(&Self, &mut T) -> Option<Attempt>,
        mut finish: impl FnMut(&mut Self, T, Option<Attempt>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut size = 1;
        while queue.fill(READ_AHEAD, queue.waiting.is_empty()) || !queue.waiting.is_empty() {
            self.monitor().check()?;
            let Some(first) = queue.waiting.front().map(AsRef::as_ref) else { continue };
            let is_alike = |item: &&T| self.resources.are_alike(item.as_ref(), first);
            let count = queue.waiting.iter().take(size).take_while(is_alike).count();
            let (started, after) = (Instant::now(), queue.waiting.len() - count);
            let mut items: VecDeque<_> = queue.waiting.drain(..count).collect();
            let mut attempts: VecDeque<_> =
                items.iter_mut().map(|item| start(self, item)).collect();
            for (nth, attempt) in attempts.iter_mut().rev().enumerate() {
                attempt.iter_mut().for_each(|attempt| attempt.waiting = after + nth);
            }
            let mut tried_with = None;
            while let Some(item) = items.pop_front() {
                // Many may have stopped at the same preparation, and can go on once it is made.
                if tried_with != Some(self.resources.preparations()) {
                    self.take_small_steps(item.as_ref(), &mut attempts)?;
                    tried_with = Some(self.resources.preparations());
                }
                finish(self, item, attempts.pop_front().flatten())?;
                self.monitor().check()?;
            }
            let is_quick = started.elapsed() < WINDOW_TIME;
            size = if is_quick { (2 * size).min(READ_AHEAD) } else { size.div_ceil(2) };
        }
        Ok(queue.finish()?)
    }

    /// `first` is one of the attempts' puzzles.
    fn take_small_steps(
        &mut self,
        first: &Puzzle,
        attempts: &mut VecDeque<Option<Attempt>>,
    ) -> Result<()> {
        if !self.options.algorithm.is_scheduled() {
            return Ok(());
        }
        let mut open: Vec<_> =
            attempts.iter_mut().flatten().filter(|one| !one.is_finished()).collect();
        self.with_resources(|resources| {
            if open.len() < 2 || !open[0].select(first, resources)? {
                return Ok(());
            }
            open.par_iter_mut().with_max_len(1).try_for_each(|one| one.take_small_steps(resources))
        })
    }
}
