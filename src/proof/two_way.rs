//! Two searches, one from each end, that between them meet every solution within a bound.
//!
//! One heuristic measures the way to the goal, and one the way to the start. Each is a partition or the
//! axes, and changes by exactly one with every move. A move *wastes* one for raising the measure ahead of
//! it, and one for lowering the one behind. The *progress* of a path is its length less its waste. Let `P`
//! be the mean of the two measures' values at the ends.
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
//!
//! A symmetry may map the problem to its reverse. Then the measure behind can be the image of the one
//! ahead, and each backward half is the image of a forward one. So the proof is *folded*: one forward half
//! is searched, which allows all that either of two halves would.

use super::{Cover, Direction, Mirrors, Search};
use crate::{Result, engine::Simd, heuristic::Opened, kernel::half::WasteLimit, puzzle::Position};

/// The heuristics of a two-way search. Each must [suit](Opened::suits_half) a half.
pub(crate) enum Ends {
    /// By [`Direction`], with the forward half's limit. Any limit makes a true proof.
    Both([Opened; 2], WasteLimit),
    /// The forward one, for a position with a [reversing symmetry](Position::reversing_symmetry).
    Folded(Opened),
}

pub(crate) struct TwoWay {
    /// By [`Direction`]. One of two proves nothing alone, so they are only lent to an iteration.
    halves: Vec<Search>,
    pub(super) bound: u32,
    /// The forward half's.
    pub(super) limit: WasteLimit,
}

impl TwoWay {
    pub fn new(
        position: &Position,
        ends: Ends,
        bound: u32,
        mirrors: Mirrors,
        simd: Simd,
    ) -> Result<Self> {
        let (ends, limit) = match ends {
            Ends::Both(ends, limit) => (ends, Some(limit)),
            Ends::Folded(forward) => {
                let backward =
                    forward.turned(position.reversing_symmetry().expect("it is its own reverse"));
                ([forward, backward], None)
            }
        };
        let progress = Self::progress(position, ends.each_ref())?;
        // The largest means no limit.
        let waste = |moves: u32| moves.try_into().unwrap_or(u16::MAX);
        let middle = WasteLimit {
            waste: waste(bound.saturating_sub(progress) / 2),
            progress: progress as u16 / 2,
        };
        let forward = limit.map_or(middle, |own| WasteLimit {
            progress: own.progress.min(progress as u16),
            ..own
        });
        let backward = WasteLimit {
            waste: waste(bound.saturating_sub(progress + u32::from(forward.waste) + 1)),
            progress: progress as u16 - forward.progress,
        };
        let half = |(end, limit): (usize, WasteLimit)| {
            let half = Search::half(
                position,
                Direction::BOTH[end],
                [&ends[end], &ends[1 - end]],
                limit,
                simd,
            );
            half.map(|half| half.with(mirrors))
        };
        let limits = [forward].into_iter().chain(limit.and(Some(backward)));
        Ok(Self {
            halves: limits.enumerate().map(half).collect::<Result<_>>()?,
            bound,
            limit: forward,
        })
    }

    /// That of a whole solution. `ends` are by [`Direction`].
    pub fn progress(position: &Position, ends: [&Opened; 2]) -> Result<u32> {
        let value = |direction: Direction| {
            let (start, own) = (direction.start(position), ends[direction as usize]);
            assert!(own.suits_half(), "waste cannot be measured");
            match own.axes() {
                Some(axes) => Ok(axes.value(&start)),
                None => own.additive().expect("it suits").sums(&start).map(|sums| sums[0].total),
            }
        };
        let progress = (value(Direction::Forward)? + value(Direction::Backward)?) / 2;
        assert!(progress <= Self::MAX_BOUND, "the board is too large for a two-way search");
        Ok(progress)
    }

    /// Limits are kept in 16 bits.
    pub const MAX_BOUND: u32 = u16::MAX as u32;
}

impl Cover for TwoWay {
    fn searches(&self) -> &[Search] {
        &self.halves
    }

    fn two_way(&self) -> Option<&TwoWay> {
        Some(self)
    }
}
