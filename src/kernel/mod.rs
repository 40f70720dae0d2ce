//! Kernels turn a batch of nodes into their children. Each kind of heuristic has one, and every
//! search runs on any of them.

pub(crate) mod automaton;
pub(crate) mod axes;
pub(crate) mod custom;
pub(crate) mod displacement;
pub(crate) mod half;
mod moves;
pub(crate) mod node;
pub(crate) mod paths;
pub(crate) mod plain;
pub(crate) mod projections;
mod simd;
pub(crate) mod tables;
#[cfg(test)]
mod tests;
pub(crate) mod vector;
mod weight;

use std::hash::Hash;

pub(crate) use automaton::{Automaton, Ties};
pub(crate) use node::Counts;
pub(crate) use weight::Weight;

use crate::puzzle::{Metric, Position, Size};
use automaton::State;
use node::{Node, Rules};

/// Nodes expanded at a time: enough for the first prefetch to arrive before it is needed.
pub(crate) const BATCH: usize = 96;

pub(crate) trait Kernel: Send + Sync {
    type Body: Clone + Send + Sync;
    /// The part of a body that tells boards apart, exactly.
    type Board: Clone + Eq + Hash + Send + Sync;
    type Scratch: Default + Send;

    /// Whether it sets its nodes' bias, which a beam otherwise works out for single moves.
    const SETS_BIAS: bool = false;

    /// Whether its values are lower bounds, and the same each time.
    const IS_TRUSTED: bool = true;

    fn size(&self) -> Size;

    fn metric(&self) -> Metric {
        Metric::Single
    }

    /// How many values a node's score adds up.
    fn terms(&self) -> u32;

    fn root(&self) -> &Node<Self::Body>;

    fn board(body: &Self::Body) -> &Self::Board;

    /// The home of the tile on a cell.
    fn home_at(body: &Self::Body, cell: usize) -> usize;

    /// Appends the children that the rules admit, keeping the order last first.
    fn expand(
        &self,
        parents: &[Node<Self::Body>],
        rules: &Rules<'_>,
        scratch: &mut Self::Scratch,
        children: &mut Vec<Node<Self::Body>>,
    ) -> Counts;

    /// Whether a search ends here. Only a goal board has a heuristic of zero.
    #[inline(always)]
    fn is_goal(&self, node: &Node<Self::Body>) -> bool {
        node.head.h == 0
    }

    /// The board at the root. The kernel must count single moves.
    fn position(&self) -> Position {
        assert_eq!(self.metric(), Metric::Single, "a position counts single moves");
        let (size, Node { head, body }) = (self.size(), self.root());
        let homes = (0..size.cells()).map(|cell| Self::home_at(body, cell) as u16).collect();
        Position { size, homes, blank: head.blank.into() }
    }

    fn node_bytes(&self) -> usize {
        size_of::<Node<Self::Body>>()
    }

    fn start(&self, rules: &Rules<'_>) -> Node<Self::Body> {
        let mut root = self.root().clone();
        root.head.automaton = match self.metric() {
            Metric::Single => rules.start,
            Metric::Multi => State::FREE,
        };
        root
    }
}
