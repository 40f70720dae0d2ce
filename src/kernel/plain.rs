//! The kernel of the heuristics without tables, for boards of any size.

use smallvec::SmallVec;

use super::{
    Kernel,
    node::{Counts, Head, Node, Rules},
};
use crate::{
    heuristic::{Plain, PlainRules},
    puzzle::{Position, Size},
};

/// The home of the tile on each cell.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Homes(SmallVec<[u16; 28]>);

impl Homes {
    pub fn as_slice(&self) -> &[u16] {
        &self.0
    }
}

impl Clone for Homes {
    #[inline]
    fn clone(&self) -> Self {
        // Unlike the derived clone, this is one block copy.
        Self(SmallVec::from_slice(&self.0))
    }
}

pub(crate) struct PlainKernel {
    size: Size,
    /// With none, it only keeps the board for a kernel around it.
    heuristic: Option<PlainRules>,
    root: Node<Homes>,
}

impl PlainKernel {
    pub fn new(heuristic: Option<Plain>, position: &Position) -> Self {
        let (h, body) =
            (heuristic.map_or(0, |own| own.value(position)), Homes(position.homes[..].into()));
        let root = Node { head: Head::root(position.blank, h, h), body };
        let size = position.size;
        Self { size, heuristic: heuristic.map(|own| own.rules(size, position.blank_home())), root }
    }
}

impl Kernel for PlainKernel {
    type Body = Homes;
    type Board = Homes;
    type Scratch = ();

    fn size(&self) -> Size {
        self.size
    }

    fn terms(&self) -> u32 {
        self.heuristic.is_some().into()
    }

    fn root(&self) -> &Node<Homes> {
        &self.root
    }

    fn board(body: &Homes) -> &Homes {
        body
    }

    fn home_at(body: &Self::Body, cell: usize) -> usize {
        body.0[cell].into()
    }

    fn expand(
        &self,
        parents: &[Node<Homes>],
        rules: &Rules<'_>,
        (): &mut (),
        children: &mut Vec<Node<Homes>>,
    ) -> Counts {
        let mut generated = 0;
        for Node { head, body } in parents {
            for direction in rules.moves(head) {
                generated += 1;
                let (from, to) = (rules.target(head, direction), head.blank as usize);
                let h = self
                    .heuristic
                    .as_ref()
                    .map_or(0, |own| own.after_move(head.h, &body.0, from, to));
                if rules.admits(head, h) {
                    let mut body = body.clone();
                    body.0.swap(from, to);
                    children.push(Node { head: rules.child(head, direction, h, h), body });
                }
            }
        }
        Counts { expanded: parents.len() as u64, generated, lookups: 0 }
    }

    fn node_bytes(&self) -> usize {
        let on_heap = if self.root.body.0.spilled() { 16 + 2 * self.size.cells() } else { 0 };
        size_of::<Node<Homes>>() + on_heap
    }
}
