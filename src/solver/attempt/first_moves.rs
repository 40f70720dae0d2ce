//! Which moves start a shortest solution. After any move, a board at distance `d` needs `d - 1` moves
//! or more, so one search under that bound judges the move.

use super::Attempt;
use crate::{Move, Result, schedule::Aim};

pub(super) struct FirstMoves {
    /// The steps of each move. The first so many have been judged, and only the right ones kept.
    moves: Vec<Vec<Move>>,
    judged: usize,
    /// The work on the board after the next move, if that was cut short.
    in_hand: Option<Box<Attempt>>,
}

impl Attempt {
    pub fn want_first_moves(&mut self) {
        let problem = self.bounds.problem();
        let moves = problem.target().metric.moves_from(problem.size(), problem.blank()).collect();
        self.first_moves = Some(FirstMoves { moves, judged: 0, in_hand: None });
    }

    /// If they were wanted, and all moves have been judged.
    pub(super) fn first_moves(&self) -> Option<&[Vec<Move>]> {
        let FirstMoves { moves, judged, .. } = self.first_moves.as_ref()?;
        (*judged == moves.len()).then_some(moves)
    }

    /// Whether all that was asked for is known.
    pub fn is_finished(&self) -> bool {
        self.is_decided() && self.first_moves.is_some() == self.first_moves().is_some()
    }

    /// Once the board is proved, has `work` done on the board after each move, on this board's clock.
    /// It ends at the first that is left undecided.
    pub(super) fn judge_first_moves(
        &mut self,
        mut work: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let Some(own) = self.first_moves.as_mut().filter(|_| self.bounds.have_met()) else {
            return Ok(());
        };
        let distance = self.bounds.lower();
        while let Some(steps) = own.moves.get(own.judged) {
            let mut next = own.in_hand.take().unwrap_or_else(|| {
                let mut next =
                    Self::new(self.bounds.after(steps), Aim::Improve, self.clock.clone());
                (next.ceiling, next.waiting) =
                    (Some(distance + self.bounds.stride() - 1), self.waiting);
                Box::new(next)
            });
            if !next.is_decided() {
                work(&mut next)?;
                next.clock.pause();
                self.clock.set(next.clock.seconds());
                self.work.counts += std::mem::take(&mut next.work.counts);
            }
            if !next.is_decided() {
                own.in_hand = Some(next);
                break;
            }
            match next.bounds.upper().is_some_and(|rest| rest < distance) {
                true => own.judged += 1,
                false => _ = own.moves.remove(own.judged),
            }
        }
        Ok(())
    }
}
