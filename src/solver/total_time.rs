//! One time budget, shared among many puzzles.
//!
//! Every puzzle first gets the cheapest answer there is. Then the open ones take turns, in rounds: a
//! short round that proves the easy ones, and then rounds that share out all that is left.

use std::{cell::Cell, time::Duration};

use rayon::prelude::*;

use super::{Algorithm, Attempt, Solution, Solver, Status, queue::Queue};
use crate::{
    Error, Puzzle, Result,
    heuristic::Plain,
    reduce::EXACT_CELLS,
    schedule::tuning::{FIRST_TURNS, MIN_TURN, PROOF_WORTH_MOVES},
    system::Instant,
};

/// Later rounds could only pick up crumbs.
const MAX_ROUNDS: usize = 4;
/// What a board takes while it is held, besides its tiles and moves.
const BYTES_PER_BOARD: usize = 600;
const BYTES_PER_CELL: usize = 8;

/// A puzzle and its answer so far.
struct Slot<'a> {
    puzzle: &'a Puzzle,
    solution: Solution,
    /// Between two turns.
    attempt: Option<Box<Attempt>>,
}

impl AsRef<Puzzle> for Slot<'_> {
    fn as_ref(&self) -> &Puzzle {
        self.puzzle
    }
}

impl Slot<'_> {
    fn is_open(&self) -> bool {
        matches!(self.solution.status, Status::Solved | Status::Unfinished)
    }

    /// Its claim on the time. Twice the time saves about a fixed share of a gap, so the sum of the
    /// lengths is least when each board's time is in proportion to its gap.
    fn weight(&self) -> f64 {
        let gap = self.solution.length().zip(self.solution.lower_bound);
        f64::from(PROOF_WORTH_MOVES + gap.map_or(0, |(length, lower)| length as u32 - lower))
    }
}

impl Solver {
    pub(super) fn share_time<T: AsRef<Puzzle>>(
        &mut self,
        items: Vec<T>,
        deadline: Instant,
    ) -> Result<Vec<(T, Solution)>> {
        if self.options.first_moves {
            return Err(Error::usage("--first-moves cannot be used with --total-time"));
        }
        let puzzles: Vec<_> = items.iter().map(AsRef::as_ref).collect();
        let first_answers = puzzles.into_par_iter().map(|puzzle| {
            // With their table, the smallest boards are proved sooner than they are reduced.
            let is_secured = puzzle.board().size().cells() > EXACT_CELLS;
            Slot { puzzle, solution: self.first_answer(puzzle, is_secured), attempt: None }
        });
        let mut slots: Vec<_> = self.install(|| first_answers.collect());
        let bytes = |slot: &Slot<'_>| {
            let moves = 2 * slot.solution.moves.as_ref().map_or(0, Vec::len);
            (BYTES_PER_BOARD + BYTES_PER_CELL * slot.puzzle.board().size().cells() + moves) as u64
        };
        self.resources.set_input_bytes(slots.iter().map(bytes).sum());
        let shared = self.take_rounds(&mut slots, deadline);
        self.resources.set_input_bytes(0);
        shared.or_else(|error| if let Error::Interrupted = error { Ok(()) } else { Err(error) })?;
        let last_answers =
            slots.into_par_iter().map(|Slot { puzzle, solution, .. }| match solution.status {
                Status::Unfinished if self.options.algorithm == Algorithm::Auto => {
                    self.first_answer(puzzle, true)
                }
                _ => solution,
            });
        let solutions: Vec<_> = self.install(|| last_answers.collect());
        Ok(items.into_iter().zip(solutions).collect())
    }

    /// Under `auto` it has a solution if it `is_secured`.
    fn first_answer(&self, puzzle: &Puzzle, is_secured: bool) -> Solution {
        let Some(mut attempt) = self.start(puzzle, None) else {
            return Solution::unsolvable(puzzle);
        };
        attempt.bounds.raise_to_plain(Plain::Manhattan);
        match is_secured {
            true => attempt.solution(puzzle),
            false => Solution::new(puzzle, &attempt.bounds, attempt.counts, 0.0),
        }
    }

    fn take_rounds(&mut self, slots: &mut [Slot<'_>], deadline: Instant) -> Result<()> {
        // The other algorithms cannot take up where they stopped, so they get one turn each.
        let can_resume = self.options.algorithm.is_scheduled();
        for round in 0..if can_resume { MAX_ROUNDS } else { 1 } {
            let mut open: Vec<_> = slots.iter_mut().filter(|slot| slot.is_open()).collect();
            // Boards of one size share their tables, and the small ones are the likeliest to end early.
            open.sort_by_key(|slot| {
                (slot.puzzle.board().size().cells(), slot.puzzle.board().size())
            });
            let is_short = round == 0 && can_resume && open.len() > 1;
            self.take_round(open, if is_short { FIRST_TURNS } else { 1.0 }, deadline)?;
        }
        Ok(())
    }

    /// Gives out `share` of the time that is left, and more where turns would be too short. What a
    /// board leaves of its turn goes to those after it.
    fn take_round(
        &mut self,
        open: Vec<&mut Slot<'_>>,
        share: f64,
        deadline: Instant,
    ) -> Result<()> {
        let weight_left = Cell::new(open.iter().map(|slot| slot.weight()).sum::<f64>());
        let left = || deadline.saturating_duration_since(Instant::now());
        let start = |solver: &Self, slot: &mut &mut Slot<'_>| {
            let mut attempt = match slot.attempt.take() {
                Some(attempt) => *attempt,
                None => solver.restart(slot, deadline)?,
            };
            let turn = left().mul_f64(share * (slot.weight() / weight_left.get()).min(1.0));
            attempt.clock.start_turn(turn.max(MIN_TURN));
            attempt.history.note_more_time();
            Some(attempt)
        };
        // Some of the other algorithms answer even with no time at all.
        let is_scheduled = self.options.algorithm.is_scheduled();
        let is_in_time = || !is_scheduled || left() > Duration::ZERO;
        let in_time = open.into_iter().take_while(|_| is_in_time());
        self.in_windows(Queue::new(in_time), start, |solver, slot, attempt| {
            let Some(mut attempt) = attempt else { return Ok(()) };
            weight_left.set((weight_left.get() - slot.weight()).max(1.0));
            if is_in_time() {
                solver.take_turn(slot.puzzle, &mut attempt, None)?;
            }
            slot.solution = attempt.solution(slot.puzzle);
            slot.attempt = slot.is_open().then(|| Box::new(attempt));
            Ok(())
        })
    }

    /// A fresh attempt that has the slot's first answer. Attempts are too large to keep for all.
    fn restart(&self, slot: &Slot<'_>, deadline: Instant) -> Option<Attempt> {
        let mut attempt = self.start(slot.puzzle, Some(deadline))?;
        slot.solution.moves.iter().for_each(|moves| attempt.bounds.offer(moves.clone()));
        attempt.bounds.raise_to_plain(Plain::Manhattan);
        attempt.clock.set(slot.solution.seconds);
        Some(attempt)
    }
}
