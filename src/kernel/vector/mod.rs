//! The vector kernel, for additive heuristics on boards of up to 32 cells.
//!
//! It gives exactly the children that its plain twin, `TableKernel`, gives. Each partition has a
//! *lane*, and each different group a *slot*. The partition behind a half of a two-way search has
//! the lane after the heuristic's.
#![allow(unsafe_code)]

mod expand;
mod lanes;
mod lookup;
mod numbering;
mod setup;
mod steps;

use expand::Scratch;

use super::{
    Kernel,
    node::{Counts, Node, Rules},
};
use crate::{heuristic::MAX_PARTITIONS, puzzle::Size};

pub(crate) const MAX_CELLS: usize = 32;
/// The slots that one vector holds.
const BANK: usize = 32;

/// A board under a heuristic of up to `32 * BANKS` different groups.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(crate) struct Body<const BANKS: usize> {
    /// The tile on each cell, named by its home.
    tiles: [u8; MAX_CELLS],
    /// `16 * row + column` of each tile, and of the blank.
    places: [u8; MAX_CELLS],
    /// By slot. Bits 6 and 7: the low bits of the group's distance plus one, so that bit 7 is what
    /// the table stores after a rise. Bits 0 to 5: half its excess over Manhattan distance,
    /// or zero for a group behind.
    groups: [[u8; BANK]; BANKS],
    /// By lane: half of what the partition's sum lacks to the heuristic, which is the largest sum.
    lags: [u8; MAX_PARTITIONS],
}

impl<const BANKS: usize> Body<BANKS> {
    const ZERO: Self = Self { tiles: [0; _], places: [0; _], groups: [[0; _]; _], lags: [0; _] };
}

/// What depends on the instruction set and the lookups a move. The searches are compiled once for
/// all of those.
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
