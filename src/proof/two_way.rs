//! Two searches, one from each end, that between them meet every solution within a bound.
//!
//! One partition measures the way to the goal, and one the way to the start. A move *wastes* one
//! for raising the partition ahead of it, and one for lowering the one behind. The *progress* of a
//! path is its length less its waste. Let `P` be the mean of the two partitions' values at the ends.
//!
//! 1. Progress depends only on the board reached. At any board, that from the start and that from
//!    the goal add up to `P`. So a solution of `L` moves wastes `L - P`, seen from either end.
//! 2. A move adds at most one to the progress. So for any `p` up to `P`, a solution passes a board
//!    with progress `p` from the start and `P - p` from the goal.
//! 3. If the part before that board wastes more than `w`, the part after it wastes less than
//!    `L - P - w`.
//!
//! So the forward half allows a waste of `w` until its progress is `p`. The backward half allows
//! `bound - P - w - 1` until its progress is `P - p`. From there on only the bound limits them.
//! This is the bound of BAE* (Sadhukhan, 2013), used with nothing stored.
//!
//! The automaton starts afresh where the limit ends. Among the shortest solutions that a half
//! allows, take one that gets there soonest. The first shortest path to that board wastes no more,
//! and neither it nor the first shortest path from there on is forbidden.

use std::sync::Arc;

use super::{Cover, Direction, Search};
use crate::{
    Result,
    engine::Simd,
    heuristic::Additive,
    kernel::half::{Half, WasteLimit},
    puzzle::Position,
};

pub(crate) struct TwoWay {
    /// By [`Direction`]. Neither proves anything alone, so they are only lent to an iteration.
    halves: [Search; 2],
    pub(super) bound: u32,
    /// The forward half's.
    pub(super) limit: WasteLimit,
}

impl TwoWay {
    /// `tables` are by [`Direction`], and each must [suit](crate::heuristic::Scheme::suits_half) a
    /// half. Their first partitions measure the waste. Any forward `limit` makes a true proof.
    pub fn new(
        position: &Position,
        tables: [Arc<Additive>; 2],
        bound: u32,
        limit: WasteLimit,
        simd: Simd,
    ) -> Result<Self> {
        assert!(tables.iter().all(|own| own.scheme.suits_half()), "waste cannot be measured");
        let starts = Direction::BOTH.map(|direction| direction.start(position));
        let value = |end: usize| tables[end].sums(&starts[end]).map(|sums| sums[0].total);
        let progress = (value(0)? + value(1)?) / 2;
        let forward = WasteLimit { progress: limit.progress.min(progress as u16), ..limit };
        let waste = bound.saturating_sub(progress + u32::from(forward.waste) + 1);
        let backward = WasteLimit {
            // The largest means no limit.
            waste: waste.try_into().unwrap_or(u16::MAX),
            progress: progress as u16 - forward.progress,
        };
        let half = |end: usize, limit| {
            let half = Half::new(&starts[end], &tables[1 - end].views[0], limit);
            Search::half(position, Direction::BOTH[end], &tables[end], &half, simd)
        };
        Ok(Self { halves: [half(0, forward)?, half(1, backward)?], bound, limit: forward })
    }
}

impl Cover for TwoWay {
    fn searches(&self) -> &[Search] {
        &self.halves
    }

    fn two_way(&self) -> Option<&TwoWay> {
        Some(self)
    }
}
