//! The moves of a node in either metric, for the kernels that serve both.

use super::{
    automaton::State,
    node::{Head, Rules},
};
use crate::puzzle::{Metric, Move, Size};

pub(super) struct Moves {
    pub metric: Metric,
    /// By cell and [`Move`]: the most steps that one move can take.
    reach: Vec<[u8; 4]>,
    offsets: [isize; 4],
}

impl Moves {
    pub fn new(size: Size, metric: Metric) -> Self {
        let reach = |cell: usize| {
            let (row, col) = size.row_col(cell);
            let room = [row, col, size.cols() - 1 - col, size.rows() - 1 - row];
            room.map(|steps| steps.min(metric.reach()) as u8)
        };
        Self {
            metric,
            reach: (0..size.cells()).map(reach).collect(),
            offsets: Move::ALL.map(|own| size.stride(own)),
        }
    }

    /// The moves in one direction, shortest first. Each is given by its last step, from the cell
    /// that the blank leaves to the one that it enters.
    #[inline(always)]
    pub fn towards(&self, head: &Head, direction: Move) -> impl Iterator<Item = BlankStep> + use<> {
        let (blank, offset) = (usize::from(head.blank), self.offsets[direction as usize]);
        (0..self.reach[blank][direction as usize]).map(move |before| {
            let from = blank.wrapping_add_signed(isize::from(before) * offset);
            BlankStep { direction, count: before + 1, from, to: from.wrapping_add_signed(offset) }
        })
    }

    #[inline(always)]
    pub fn child(
        &self,
        parent: &Head,
        step: BlankStep,
        rules: &Rules<'_>,
        h: u32,
        score: u32,
    ) -> Head {
        match self.metric {
            Metric::Single => rules.child(parent, step.direction, h, score),
            Metric::Multi => after_slide(parent, step, h, score),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct BlankStep {
    pub direction: Move,
    /// Of the move's steps, with this one.
    count: u8,
    pub from: usize,
    pub to: usize,
}

/// It is given no automaton, whose strings hold only for single moves. Two moves along one line make
/// one or none, so the next move goes across.
#[inline(always)]
fn after_slide(
    parent: &Head,
    BlankStep { direction, count, to, .. }: BlankStep,
    h: u32,
    score: u32,
) -> Head {
    Head {
        trail: parent.trail.then_slide(direction, count),
        automaton: State::across(direction),
        depth: parent.depth + 1,
        h,
        score,
        blank: to as u16,
        ..*parent
    }
}
