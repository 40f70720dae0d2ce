//! One time budget, shared among many puzzles.
//!
//! The open puzzles take turns, in rounds: a short round that proves the easy ones, and then rounds that
//! share out all that is left. Enough time is kept back to solve row by row those that get no turn.

use std::{cell::Cell, collections::HashMap, sync::OnceLock, time::Duration};

use rayon::prelude::*;

use super::{
    Answered, Attempt, Call, Solution, Status,
    batch::{Emit, Item},
    queue::{Queue, READ_AHEAD},
};
use crate::{
    Algorithm, Entry, Error, Puzzle, Result, Size,
    puzzle::sort_by_rank,
    reduce::EXACT_CELLS,
    schedule::tuning::{FIRST_TURNS, MIN_TURN, PROOF_WORTH_MOVES},
    system::Instant,
};

/// Later rounds could only pick up crumbs.
const MAX_ROUNDS: usize = 4;
/// What a board takes while it is held, besides its tiles and moves.
const BYTES_PER_BOARD: usize = 600;
const BYTES_PER_CELL: usize = 8;
/// So many boards of each size are solved row by row at the start, to time that.
const TIMED_BOARDS: usize = 32;
/// After cancellation, boards that have had no turn are solved row by row for only this long.
const AFTER_CANCEL: Duration = Duration::from_secs(1);

/// A board of the input, and its answer so far.
struct Slot {
    entry: Result<Entry>,
    solution: Option<Solution>,
    /// Between two turns.
    attempt: Option<Box<Attempt>>,
}

impl Item for &mut Slot {
    fn puzzle(&self) -> Option<&Puzzle> {
        self.entry.puzzle()
    }
}

impl Slot {
    fn size(&self) -> Option<Size> {
        Some(self.entry.puzzle()?.board().size())
    }

    fn has(&self, status: Status) -> bool {
        self.solution.as_ref().is_some_and(|own| own.status == status)
    }

    fn is_open(&self) -> bool {
        self.has(Status::Solved) || self.has(Status::Unfinished)
    }

    /// Its length so far and its lower bound. A solution row by row is about three times the bound.
    fn bounds(&self) -> (usize, usize) {
        let lower = self.solution.as_ref().and_then(|own| own.lower_bound).unwrap_or(0) as usize;
        (self.solution.as_ref().and_then(Solution::length).unwrap_or(3 * lower), lower)
    }

    /// Its claim on the time. Twice the time saves about a fixed share of a gap, so the sum of the
    /// lengths is least when each board's time is in proportion to its gap.
    fn weight(&self) -> f64 {
        let (length, lower) = self.bounds();
        f64::from(PROOF_WORTH_MOVES) + (length - lower) as f64
    }

    fn bytes(&self) -> u64 {
        (BYTES_PER_BOARD
            + BYTES_PER_CELL * self.size().map_or(0, Size::cells)
            + 2 * self.bounds().0) as u64
    }
}

/// The time to solve row by row the boards that have no solution yet.
struct Reserve {
    each: HashMap<Option<Size>, f64>,
    seconds: Cell<f64>,
}

impl Reserve {
    fn of(&self, slot: &Slot) -> f64 {
        self.each.get(&slot.size()).copied().filter(|_| slot.has(Status::Unfinished)).unwrap_or(0.0)
    }
}

impl Call<'_> {
    pub(super) fn share_time<E: From<Error>>(
        &mut self,
        queue: &mut Queue<'_, Result<Entry>>,
        deadline: Instant,
        emit: &mut Emit<'_, E>,
    ) -> Result<(), E> {
        let is_instant = self.is_instant();
        self.solve_in_order(queue, is_instant, emit)?;
        while self.monitor().check().is_ok() && queue.fill(queue.waiting.len() + READ_AHEAD, true) {
        }
        let slot = |entry: Result<Entry>| {
            let solution = entry.puzzle().map(|puzzle| self.first_bounds(puzzle));
            Slot { entry, solution, attempt: None }
        };
        let entries = std::mem::take(&mut queue.waiting);
        let mut slots: Vec<_> = self.solver.install(|| entries.into_par_iter().map(slot).collect());
        self.solver.resources.set_input_bytes(slots.iter().map(Slot::bytes).sum());
        let shared = self.take_rounds(&mut slots, deadline);
        self.solver.resources.set_input_bytes(0);
        shared.or_else(|error| if let Error::Interrupted = error { Ok(()) } else { Err(error) })?;

        let (mut slots, cancelled) = (slots.into_iter(), OnceLock::new());
        let has_time = || {
            self.monitor().check().is_ok()
                || cancelled.get_or_init(Instant::now).elapsed() < AFTER_CANCEL
        };
        while slots.len() > 0 {
            let mut some: Vec<_> = slots.by_ref().take(READ_AHEAD).collect();
            self.secure(some.iter_mut().collect(), has_time);
            for Slot { entry, solution, .. } in some {
                emit(entry.map(|entry| Answered::new(entry, solution.expect("it has a puzzle"))))?;
            }
        }
        Ok(self.monitor().check()?)
    }

    /// Whether a puzzle is proved sooner than it is solved row by row, so that a limit cannot help it.
    fn is_instant(&self) -> impl Fn(&Puzzle) -> bool + Copy + use<> {
        let is_free = self.request.algorithm == Algorithm::Auto && self.request.heuristic.is_auto();
        move |puzzle| is_free && puzzle.board().size().cells() <= EXACT_CELLS
    }

    /// What is known with no search.
    fn first_bounds(&self, puzzle: &Puzzle) -> Solution {
        let Some(mut attempt) = self.start(puzzle, None) else {
            return Solution::new(puzzle, None);
        };
        attempt.start_at(0.0);
        attempt.solution(puzzle)
    }

    /// Gives a solution to those that lack one, under `auto`.
    fn secure(&self, mut slots: Vec<&mut Slot>, has_time: impl Fn() -> bool + Sync) {
        slots.retain(|slot| {
            slot.has(Status::Unfinished) && self.request.algorithm == Algorithm::Auto
        });
        let secure = |slot: &mut Slot| {
            let Some(mut attempt) = self.attempt_of(slot) else { return };
            attempt.secure();
            slot.solution = slot.entry.puzzle().map(|own| attempt.solution(own));
        };
        self.solver.install(|| slots.into_par_iter().filter(|_| has_time()).for_each(secure));
    }

    /// `slots` are sorted by size.
    fn reserve(&self, slots: &mut [&mut Slot]) -> Reserve {
        let (mut each, is_instant) = (HashMap::new(), self.is_instant());
        let sizes = slots.chunk_by_mut(|a, b| a.size() == b.size());
        for alike in sizes.filter(|alike| !alike[0].entry.puzzle().is_some_and(is_instant)) {
            let timed = TIMED_BOARDS.min(alike.len());
            self.secure(alike[..timed].iter_mut().map(|slot| &mut **slot).collect(), || {
                self.monitor().check().is_ok()
            });
            let seconds: f64 =
                alike[..timed].iter().flat_map(|slot| &slot.solution).map(|own| own.seconds).sum();
            each.insert(
                alike[0].size(),
                seconds / (timed * self.solver.resources.machine.cores) as f64,
            );
        }
        let reserve = Reserve { each, seconds: Cell::new(0.0) };
        reserve.seconds.set(slots.iter().map(|slot| reserve.of(slot)).sum());
        reserve
    }

    fn take_rounds(&mut self, slots: &mut [Slot], deadline: Instant) -> Result<()> {
        let mut open: Vec<_> = slots.iter_mut().filter(|slot| slot.is_open()).collect();
        // Boards of one size share their tables, and the small ones are the likeliest to end early.
        let rank = |size: Size| (size.cells() * Size::MAX_SIDE + size.rows()) as u64;
        sort_by_rank(&mut open, |slot| slot.size().map_or(0, rank));
        let reserve = self.reserve(&mut open);
        // The other algorithms cannot take up where they stopped, so they get one turn each.
        let can_resume = self.request.algorithm.is_scheduled();
        for round in 0..if can_resume { MAX_ROUNDS } else { 1 } {
            self.monitor().check()?;
            open.retain(|slot| slot.is_open());
            let is_short = round == 0 && can_resume && open.len() > 1;
            self.take_round(
                &mut open,
                if is_short { FIRST_TURNS } else { 1.0 },
                deadline,
                &reserve,
            )?;
        }
        Ok(())
    }

    /// Gives out `share` of the time that is left, and more where turns would be too short. What a
    /// board leaves of its turn goes to those after it.
    fn take_round(
        &mut self,
        open: &mut [&mut Slot],
        share: f64,
        deadline: Instant,
        reserve: &Reserve,
    ) -> Result<()> {
        let weight_left = Cell::new(open.iter().map(|slot| slot.weight()).sum::<f64>());
        let left = || {
            let kept = Duration::from_secs_f64(reserve.seconds.get().max(0.0));
            deadline.saturating_duration_since(Instant::now()).saturating_sub(kept)
        };
        let is_instant = self.is_instant();
        let start = |call: &Self, slot: &mut &mut Slot| {
            let mut attempt = call.attempt_of(slot)?;
            if !slot.entry.puzzle().is_some_and(is_instant) {
                let turn = left().mul_f64(share * (slot.weight() / weight_left.get()).min(1.0));
                attempt.start_turn(turn.max(MIN_TURN), Instant::now() + left());
            }
            Some(attempt)
        };
        // Some of the other algorithms answer even with no time at all.
        let is_scheduled = self.request.algorithm.is_scheduled();
        let is_in_time =
            |puzzle: &Puzzle| !is_scheduled || is_instant(puzzle) || left() > Duration::ZERO;
        let mut queue = Queue::new(open.iter_mut().map(|slot| &mut **slot));
        self.in_windows(&mut queue, false, is_in_time, start, |call, slot, attempt| {
            let (Some(mut attempt), Some(puzzle)) = (attempt, slot.entry.puzzle()) else {
                return Ok(());
            };
            weight_left.set((weight_left.get() - slot.weight()).max(1.0));
            if is_in_time(puzzle) {
                call.work_on(puzzle, &mut attempt, &mut ())?;
            }
            let kept = reserve.of(slot);
            slot.solution = Some(attempt.solution(puzzle));
            reserve.seconds.set(reserve.seconds.get() - kept + reserve.of(slot));
            slot.attempt = slot.is_open().then(|| Box::new(attempt));
            Ok(())
        })
    }

    /// The slot's own, or a fresh one with its answer so far. Attempts are too large to keep for all.
    fn attempt_of(&self, slot: &mut Slot) -> Option<Attempt> {
        if let Some(attempt) = slot.attempt.take() {
            return Some(*attempt);
        }
        let (mut attempt, solution) =
            (self.start(slot.entry.puzzle()?, None)?, slot.solution.as_ref()?);
        solution.moves.iter().for_each(|moves| attempt.offer(moves.clone()));
        attempt.start_at(solution.seconds);
        Some(attempt)
    }
}
