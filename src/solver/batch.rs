//! Many puzzles: the easy ones one to a thread, the hard ones one after another on all threads.

use std::{collections::VecDeque, ops::ControlFlow, sync::Mutex, time::Duration};

use rayon::prelude::*;

use super::{
    Attempt, Call, Solution, Status,
    attempt::{Scope, While},
    queue::{Queue, READ_AHEAD},
};
use crate::{
    Entry, Error, Move, Puzzle, Request, Result,
    kernel::Ties,
    resources::are_alike,
    schedule::{Step, cost::FIRST_AUTOMATON, tuning::OVERLAPPED_PER_THREAD},
    system::Instant,
};

/// Results wait for their window to end, so windows are kept about this short.
const WINDOW_TIME: Duration = Duration::from_millis(100);
/// So many of the boards after a window say what share of them has its goal.
const LOOK_AHEAD: usize = 32;

/// One board of a batch, and what was found out about it.
#[non_exhaustive]
pub struct Answered<'a> {
    /// With the request's metric and tiles.
    pub entry: Entry,
    /// Its `solutions` are not listed yet.
    pub solution: Solution,
    /// Under [`all`](field@Request::all).
    pub shortest: Option<ShortestSolutions<'a>>,
}

/// The shortest solutions of a board, which are searched for when they are asked for.
pub struct ShortestSolutions<'a>(Box<List<'a>>);

type List<'a> = dyn FnOnce(&mut Each<'_>) -> Result<bool> + 'a;

type Each<'a> = dyn FnMut(&[Move]) -> ControlFlow<()> + Send + 'a;

pub(super) type Emit<'a, E> = dyn FnMut(Result<Answered<'_>>) -> Result<(), E> + 'a;

impl ShortestSolutions<'_> {
    /// Calls `each` with every one, in no fixed order, until it breaks. Returns whether all were listed,
    /// in the time that the board has left. There are none unless the board is proved.
    pub fn for_each(self, mut each: impl FnMut(&[Move]) -> ControlFlow<()> + Send) -> Result<bool> {
        self.0(&mut each)
    }
}

impl Answered<'_> {
    pub(super) fn new(entry: Entry, solution: Solution) -> Self {
        Self { entry, solution, shortest: None }
    }

    /// With any shortest solutions listed in [`Solution::solutions`].
    pub fn into_parts(mut self) -> Result<(Entry, Solution)> {
        let mut all = Vec::new();
        let keep = |moves: &[Move]| {
            all.push(moves.to_vec());
            ControlFlow::Continue(())
        };
        let is_complete = self.shortest.map(|own| own.for_each(keep)).transpose()?;
        all.sort_by_cached_key(|moves| Move::letters(moves));
        self.solution.solutions = is_complete.map(|is_complete| (all, is_complete));
        Ok((self.entry, self.solution))
    }
}

/// What a queue can hold.
pub(super) trait Item {
    /// `None` for a fault in the input.
    fn puzzle(&self) -> Option<&Puzzle>;
}

impl Item for Result<Entry> {
    fn puzzle(&self) -> Option<&Puzzle> {
        self.as_ref().ok().map(|entry| &entry.puzzle)
    }
}

impl Item for &Puzzle {
    fn puzzle(&self) -> Option<&Puzzle> {
        Some(self)
    }
}

/// The entries as the request asks for them, up to the first fault unless it is to keep going.
fn requested(
    request: Request,
    entries: impl Iterator<Item = Result<impl Into<Entry>>>,
) -> impl Iterator<Item = Result<Entry>> {
    let mut entries = Some(entries);
    std::iter::from_fn(move || {
        let entry = entries.as_mut()?.next()?.map(Into::into).and_then(|mut entry: Entry| {
            entry.puzzle = request.apply(entry.puzzle)?;
            Ok(entry)
        });
        entries.take_if(|_| entry.is_err() && !request.keep_going);
        Some(entry)
    })
}

impl Call<'_> {
    /// Solves one puzzle. If the call is cancelled, the result is what was known by then.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Solution> {
        let mut solution = None;
        let solved = self.solve_batch([puzzle.clone()], |answered| {
            answered?.into_parts().map(|(_, own)| solution = Some(own))
        });
        match (solved, solution) {
            (Ok(()) | Err(Error::Interrupted), Some(solution)) => Ok(solution),
            (solved, _) => Err(solved.expect_err("every puzzle is answered")),
        }
    }

    /// Solves a stream of puzzles and hands each result to `emit`, in order, as soon as it is
    /// known. That is faster than a loop over [`solve`](Self::solve): easy puzzles run side by
    /// side, and those that are waiting count towards the worth of better tables.
    ///
    /// The stream is read on a thread of its own, so it may block. `emit` gets an error in its turn,
    /// and that ends the stream unless the request is to [keep going](field@Request::keep_going). After
    /// cancellation, the puzzle in hand is emitted as far as it got, and the call fails with [`Error::Interrupted`].
    pub fn solve_all<E: From<Error>>(
        &mut self,
        entries: impl IntoIterator<Item = Result<impl Into<Entry>>> + Send + 'static,
        mut emit: impl FnMut(Result<Answered<'_>>) -> Result<(), E>,
    ) -> Result<(), E> {
        let request = self.request.clone();
        self.solve_queue(Queue::on_thread(|| requested(request, entries.into_iter())), &mut emit)
    }

    /// Like [`solve_all`](Self::solve_all), for puzzles that are at hand. They are read on the caller's
    /// thread, some way ahead of the results.
    pub fn solve_batch<E: From<Error>>(
        &mut self,
        entries: impl IntoIterator<Item = impl Into<Entry>>,
        mut emit: impl FnMut(Result<Answered<'_>>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.solve_queue(
            Queue::new(requested(self.request.clone(), entries.into_iter().map(Ok))),
            &mut emit,
        )
    }

    fn solve_queue<E: From<Error>>(
        &mut self,
        mut queue: Queue<'_, Result<Entry>>,
        emit: &mut Emit<'_, E>,
    ) -> Result<(), E> {
        if let Some(folder) = self.request.checkpoint.clone() {
            return self.solve_saving(&folder, queue, emit);
        }
        match self.total_deadline() {
            Some(deadline) => self.share_time(&mut queue, deadline, emit)?,
            None => self.solve_in_order(&mut queue, |_| true, emit)?,
        }
        queue.finish();
        Ok(())
    }

    /// Takes each puzzle to its end, as long as it `takes` the next.
    pub(super) fn solve_in_order<E: From<Error>>(
        &mut self,
        queue: &mut Queue<'_, Result<Entry>>,
        takes: impl Fn(&Puzzle) -> bool,
        emit: &mut Emit<'_, E>,
    ) -> Result<(), E> {
        let start = |call: &Self, entry: &mut Result<Entry>| call.start(entry.puzzle()?, None);
        let may_overlap = !self.clock(self.total_deadline()).is_limited();
        self.in_windows(queue, may_overlap, takes, start, |call, entry, mut attempt| {
            let entry = match entry {
                Ok(entry) => entry,
                Err(fault) => return emit(Err(fault)),
            };
            let mut solution = Solution::new(&entry.puzzle, None);
            if let Some(attempt) = &mut attempt {
                call.work_on(&entry.puzzle, attempt, &mut ())?;
                attempt.secure();
                solution = attempt.solution(&entry.puzzle);
            }
            let shortest = call.request.all.then(|| {
                let (puzzle, is_unsolvable) =
                    (entry.puzzle.clone(), solution.status == Status::Unsolvable);
                ShortestSolutions(Box::new(move |each| {
                    match attempt.and_then(|own| own.for_listing()) {
                        Some(listing) => call.list(&puzzle, listing, each),
                        None => Ok(is_unsolvable),
                    }
                }))
            });
            emit(Ok(Answered { entry, solution, shortest }))
        })
    }

    /// Runs the iteration at the proved length, and keeps every solution.
    fn list(&mut self, puzzle: &Puzzle, mut attempt: Attempt, each: &mut Each<'_>) -> Result<bool> {
        let each = Mutex::new((each, ControlFlow::Continue(())));
        let sink = |moves: &[Move]| {
            assert!(puzzle.is_solved_by(moves), "a search returned moves that miss the goal");
            let (each, flow) = &mut *each.lock().expect("not poisoned");
            *flow = if flow.is_continue() { each(moves) } else { *flow };
            *flow
        };
        let listed = self.turn(puzzle, &mut attempt, |attempt, goal| {
            let mut until_iteration = While(|step: &Step| !matches!(step, Step::Iterate(_)));
            let Some(Step::Iterate(mut step)) = attempt.run(goal, &mut until_iteration)? else {
                return Ok(false);
            };
            let scope =
                Scope::Listing(&sink, goal.exact_automaton(Ties::KeepAll, FIRST_AUTOMATON)?);
            step.allowance = f64::INFINITY;
            Ok(attempt.iterate(&step, scope, goal.machine.threads, goal, &mut ())?.is_complete)
        });
        Ok(listed? == Some(true))
    }

    /// Takes puzzles from the queue a window at a time, as long as it `takes` the next. Each gets an
    /// attempt from `start`, unless it needs none. They take their small steps side by side, and then go
    /// to `finish` in order. Windows start small, which gives the first puzzles a say in the tables for
    /// the rest. If they `may_overlap`, a window of hard puzzles still has some for every thread.
    pub(super) fn in_windows<T: Item, E: From<Error>>(
        &mut self,
        queue: &mut Queue<'_, T>,
        may_overlap: bool,
        takes: impl Fn(&Puzzle) -> bool,
        mut start: impl FnMut(&Self, &mut T) -> Option<Attempt>,
        mut finish: impl FnMut(&mut Self, T, Option<Attempt>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut size, threads) = (1, self.solver.resources.machine.threads);
        // How far the input has been read, and so the size of a window, differs from run to run.
        let has_to_repeat = threads == 1 && self.request.node_limit.is_some();
        let (most, look_ahead) = if has_to_repeat { (1, 0) } else { (READ_AHEAD, LOOK_AHEAD) };
        let least = if may_overlap && threads > 1 { OVERLAPPED_PER_THREAD * threads } else { 1 };
        while queue.fill(READ_AHEAD, queue.waiting.is_empty()) || !queue.waiting.is_empty() {
            let Some(first) = queue.waiting.front().map(T::puzzle) else {
                self.monitor().check()?;
                continue;
            };
            if first.is_some_and(|first| !takes(first)) {
                break;
            }
            let is_alike = |item: &&T| {
                first
                    .zip(item.puzzle())
                    .is_some_and(|(a, b)| are_alike(&self.request.heuristic, a, b))
            };
            let count = queue.waiting.iter().take(size).take_while(is_alike).count().max(1);
            let next = queue.waiting.range(count..).take(look_ahead);
            let after = (queue.waiting.len() - count) * next.clone().filter(is_alike).count()
                / next.len().max(1);
            let (started, mut items) =
                (Instant::now(), VecDeque::from_iter(queue.waiting.drain(..count)));
            let mut attempts: VecDeque<_> =
                items.iter_mut().map(|item| start(self, item)).collect();
            for (nth, attempt) in attempts.iter_mut().rev().enumerate() {
                attempt.iter_mut().for_each(|attempt| attempt.expect(after + nth, 1));
            }
            let mut tried_with = None;
            while let Some(item) = items.pop_front() {
                // Many may have stopped at the same preparation, and can go on once it is made.
                if let Some(puzzle) =
                    item.puzzle().filter(|_| tried_with != Some(self.solver.resources.preparations))
                {
                    self.take_small_steps(puzzle, &mut attempts, may_overlap)?;
                    tried_with = Some(self.solver.resources.preparations);
                }
                finish(self, item, attempts.pop_front().flatten())?;
                self.monitor().check()?;
            }
            let is_quick = started.elapsed() < WINDOW_TIME;
            size = if is_quick { 2 * size } else { size.div_ceil(2).max(least) }.min(most);
        }
        Ok(())
    }

    /// `first` is one of the attempts' puzzles.
    fn take_small_steps(
        &mut self,
        first: &Puzzle,
        attempts: &mut VecDeque<Option<Attempt>>,
        may_overlap: bool,
    ) -> Result<()> {
        let mut open: Vec<_> =
            attempts.iter_mut().flatten().filter(|one| !one.is_finished()).collect();
        // A caller's function is best kept to one board at a time, so that its error is that board's.
        if open.len() < 2
            || !self.request.algorithm.is_scheduled()
            || self.request.heuristic.is_custom()
        {
            return Ok(());
        }
        self.with_resources(|resources, request| {
            let Some(goal) = open[0].select(first, &request.heuristic, resources)? else {
                return Ok(());
            };
            open.par_iter_mut()
                .with_max_len(1)
                .try_for_each(|one| one.take_small_steps(&goal, may_overlap))
        })
    }
}
