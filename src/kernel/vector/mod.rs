//! The vector kernel, for additive heuristics on boards of up to 32 cells.
//!
//! It gives exactly the children that its plain twin, `TableKernel`, gives. Each partition has a
//! *lane*, and each different group a [slot](super::slots).
#![allow(unsafe_code)]

mod expand;
mod geometry;
mod lanes;
mod lookup;
mod numbering;
mod setup;
mod slides;

use expand::Scratch;

use super::{
    Kernel,
    node::{Counts, Node, Rules},
    slots::Slots,
};
use crate::puzzle::Size;

pub(crate) const MAX_CELLS: usize = 32;
/// The slots that one vector holds.
const BANK: usize = 32;
const SLOTS: usize = 2 * BANK;
/// Stands for a table of no tiles. Lists by slot have an entry for it.
const NO_SLOT: u8 = SLOTS as u8;
/// The lanes that there are for each bank.
const LANES_PER_BANK: usize = 16;

/// A board under a heuristic of up to `32 * BANKS` slots and `16 * BANKS` partitions.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(crate) struct Body<const BANKS: usize> {
    /// The tile on each cell, named by its home.
    tiles: [u8; MAX_CELLS],
    /// `16 * row + column` of each tile, and of the blank.
    places: [u8; MAX_CELLS],
    /// By slot. Bits 6 and 7: the low bits of the group's distance plus one, so that bit 7 is what
    /// the table stores after a rise. Bits 0 to 5: half its excess over Manhattan distance,
    /// or one for a group behind. Loose tiles have zero.
    groups: [[u8; BANK]; BANKS],
    /// By lane: half of what the partition's sum lacks to the heuristic, which is the largest sum.
    lags: [[u8; LANES_PER_BANK]; BANKS],
}

impl<const BANKS: usize> Body<BANKS> {
    const ZERO: Self =
        Self { tiles: [0; _], places: [0; _], groups: [[0; _]; _], lags: [[0; _]; _] };
}

/// What depends on the instruction set. The searches are compiled once for all of those.
trait Expand<const BANKS: usize>: Send + Sync {
    fn expand(
        &self,
        parents: &[Node<Body<BANKS>>],
        rules: &Rules<'_>,
        scratch: &mut Scratch,
        children: &mut Vec<Node<Body<BANKS>>>,
    ) -> Counts;
}

pub(crate) struct VectorKernel<const BANKS: usize> {
    size: Size,
    partitions: u32,
    measuring: Slots,
    lanes: Box<dyn Expand<BANKS>>,
    root: Node<Body<BANKS>>,
}

impl<const BANKS: usize> Kernel for VectorKernel<BANKS> {
    type Body = Body<BANKS>;
    type Board = [u8; MAX_CELLS];
    type Scratch = Scratch;

    fn size(&self) -> Size {
        self.size
    }

    fn terms(&self) -> u32 {
        self.partitions
    }

    fn root(&self) -> &Node<Self::Body> {
        &self.root
    }

    fn board(body: &Self::Body) -> &Self::Board {
        &body.tiles
    }

    fn home_at(body: &Self::Body, cell: usize) -> usize {
        body.tiles[cell].into()
    }

    fn raised(&self, parent: &Self::Body, child: &Self::Body) -> Slots {
        let states = parent.groups.as_flattened().iter().zip(child.groups.as_flattened()).rev();
        let has_risen = |before: u8, after: u8| (after >> 6).wrapping_sub(before >> 6) % 4 == 1;
        states.fold(0, |slots, (&a, &b)| slots << 1 | Slots::from(has_risen(a, b))) | self.measuring
    }

    fn expand(
        &self,
        parents: &[Node<Self::Body>],
        rules: &Rules<'_>,
        scratch: &mut Scratch,
        children: &mut Vec<Node<Self::Body>>,
    ) -> Counts {
        self.lanes.expand(parents, rules, scratch, children)
    }
}
