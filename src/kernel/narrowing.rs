//! Lookups that seldom prune, and so are left out.
//!
//! A group that is not looked up is taken to come a move nearer, unless that would put it below
//! Manhattan distance. So its value is never above its distance, and has the same parity. A later
//! lookup gives the distance modulo four, and with that the value still rises only where the distance
//! is at least as high. Any choice of lookups therefore leaves every solution in the tree.
//!
//! The groups that measure the waste of a [half](super::half) are never left out.

use super::{
    node::Head,
    slots::{Partitions, Slots},
};
use crate::puzzle::Move;

/// Whether a search narrows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lookups {
    /// It visits just the nodes that the heuristic admits.
    All,
    /// It visits some more, in less time.
    Narrowed,
}

impl Lookups {
    /// With nothing learned of the tree.
    pub fn narrowing(self) -> Option<&'static Narrowing> {
        (self == Self::Narrowed).then_some(&Narrowing::NONE_CALM)
    }
}

/// Which groups a narrowed search looks up: those of the [`contenders`], unless they are calm.
pub(crate) struct Narrowing {
    /// By tile, by the cell that it leaves, and by whether it goes vertically: the groups that its move
    /// towards home seldom raises.
    calm: [[[Slots; 2]; Self::MAX_CELLS]; Self::MAX_CELLS],
}

impl Narrowing {
    /// On larger boards no group is calm.
    pub const MAX_CELLS: usize = 32;
    pub const NONE_CALM: Self = Self { calm: [[[0; _]; _]; _] };

    pub fn set_calm(&mut self, tile: usize, from: usize, direction: Move, calm: Slots) {
        self.calm[tile][from][usize::from(direction.is_vertical())] = calm;
    }

    #[inline(always)]
    pub(super) fn calm(&self, tile: usize, from: usize, direction: Move) -> Slots {
        self.calm[tile % Self::MAX_CELLS][from % Self::MAX_CELLS]
            [usize::from(direction.is_vertical())]
    }
}

/// So many leading partitions need no help in a node that has no move to spare.
const ENOUGH_LEADERS: u32 = 2;

/// The partitions that could soon prune below a node. A partition's *lag* is half of what its sum lacks
/// to the largest, and `lagging` gives those whose lag is at most a number.
#[inline(always)]
pub(super) fn contenders(
    head: &Head,
    bound: u32,
    lagging: impl Fn(u8) -> Partitions,
) -> Partitions {
    let spare = (bound.wrapping_sub(head.depth + head.h) / 2).min(100);
    let is_settled = (spare == 0) & (lagging(0).count_ones() >= ENOUGH_LEADERS);
    lagging(spare as u8 + u8::from(!is_settled))
}
