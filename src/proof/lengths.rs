//! Which lengths a solution can have, by the way moves are counted and by the goal.

use crate::puzzle::{Position, Problem};

/// The numbers that leave `remainder` when divided by `stride`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lengths {
    pub stride: u32,
    remainder: u32,
}

impl Lengths {
    pub fn of(problem: &Problem) -> Self {
        problem.standard().map_or(Self { stride: 1, remainder: 0 }, Self::of_single_moves)
    }

    /// Single moves to one goal board. Each changes the blank's colour on a chessboard, so all
    /// solutions have the same parity.
    fn of_single_moves(position: &Position) -> Self {
        Self { stride: 2, remainder: position.length_parity() }
    }

    pub fn contains(self, length: u32) -> bool {
        length % self.stride == self.remainder
    }

    /// The least one from `bound` on.
    pub fn at_least(self, bound: u32) -> u32 {
        bound + (self.remainder + self.stride - bound % self.stride) % self.stride
    }
}
