//! The kernel of a caller's heuristic, which is given all the children of a batch at once.

use std::sync::Arc;

use super::{
    Kernel,
    node::{Counts, Head, Node, PARTS, Rules},
    plain::{Homes, PlainKernel},
};
use crate::{
    heuristic::Custom,
    puzzle::{Position, Size},
};

pub(crate) struct CustomKernel {
    boards: PlainKernel,
    heuristic: Arc<Custom>,
    root: Node<Homes>,
}

impl CustomKernel {
    pub fn new(heuristic: &Arc<Custom>, position: &Position) -> Self {
        let boards = PlainKernel::new(None, position);
        let (mut root, values) =
            (boards.root().clone(), heuristic.values([&position.homes[..]].into_iter()));
        set(&mut root, values.map_or(0.0, |values| values[0]));
        Self { boards, heuristic: heuristic.clone(), root }
    }
}

/// Its score keeps the fraction of a move.
fn set(Node { head, body }: &mut Node<Homes>, value: f64) {
    let value = Custom::for_search(value, body.as_slice());
    (head.h, head.score) = (value.ceil() as u32, (value * PARTS as f64).round() as u32);
}

impl Kernel for CustomKernel {
    type Body = Homes;
    type Board = Homes;
    type Scratch = Vec<Node<Homes>>;

    const IS_TRUSTED: bool = false;

    fn size(&self) -> Size {
        self.boards.size()
    }

    fn terms(&self) -> u32 {
        PARTS as u32
    }

    fn root(&self) -> &Node<Homes> {
        &self.root
    }

    fn board(body: &Homes) -> &Homes {
        body
    }

    fn home_at(body: &Homes, cell: usize) -> usize {
        PlainKernel::home_at(body, cell)
    }

    /// Once the heuristic has failed there are no children, which ends any search.
    fn expand(
        &self,
        parents: &[Node<Homes>],
        rules: &Rules<'_>,
        all: &mut Vec<Node<Homes>>,
        children: &mut Vec<Node<Homes>>,
    ) -> Counts {
        let counts = self.boards.expand(parents, rules, &mut (), all);
        let values = self.heuristic.values(all.iter().map(|child| child.body.as_slice()));
        for (mut child, value) in all.drain(..).zip(values.unwrap_or_default()) {
            set(&mut child, value);
            let Head { depth, h, .. } = child.head;
            children.extend(rules.holds(depth, h).then_some(child));
        }
        counts
    }

    fn node_bytes(&self) -> usize {
        self.boards.node_bytes()
    }
}
