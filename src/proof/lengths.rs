//! Which lengths a solution can have, by the way moves are counted and by the goal.

use crate::puzzle::{Metric, Problem};

/// The numbers that leave `remainder` when divided by `stride`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lengths {
    pub stride: u32,
    remainder: u32,
}

impl Lengths {
    /// Each single move changes the blank's colour on a chessboard. So if it has one cell to end on, all
    /// solutions have the same parity.
    pub fn of(problem: &Problem) -> Self {
        let target = problem.target();
        let stride =
            if target.metric == Metric::Single && !target.has_free_tiles() { 2 } else { 1 };
        Self {
            stride,
            remainder: target.size.distance(problem.blank(), target.blank_home) as u32 % stride,
        }
    }

    pub fn contains(self, length: u32) -> bool {
        length % self.stride == self.remainder
    }

    /// The least one from `bound` on.
    pub fn at_least(self, bound: u32) -> u32 {
        bound + (self.remainder + self.stride - bound % self.stride) % self.stride
    }
}
