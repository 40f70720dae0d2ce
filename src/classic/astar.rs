//! A*: always expand the board with the least moves made plus moves estimated. If the heuristic never
//! overestimates and has no weight, the first solution is a shortest one.

use std::collections::BTreeMap;

use super::{Budget, visited::Visited};
use crate::{
    kernel::{
        Automaton, Kernel, Weight,
        node::{Head, Node, Rules, Trail},
    },
    search::Run,
};

/// A batch has one board for so many that have been expanded, so an easy board wastes few.
const EXPANDED_PER_WIDTH: usize = 16;

#[derive(Clone, Copy)]
pub(crate) struct AStar {
    pub weight: Weight,
    /// The most boards to expand at a time.
    pub batch: usize,
}

pub(crate) fn astar<K: Kernel>(
    kernel: &K,
    AStar { weight, batch }: AStar,
    budget: &Budget<'_>,
) -> Run {
    let start = &kernel.position();
    let automaton = Automaton::no_reversals(start.size);
    let rules = Rules::new(start.size, &automaton, i32::MAX as u32);
    let mut visited = Visited::new(start, budget);
    // By estimated length, and among equals the nearest to the goal first.
    let key = |head: &Head| {
        let h = match K::IS_TRUSTED {
            true => Weight::MOVE * u64::from(head.h),
            false => Weight::MOVE * u64::from(head.score) / u64::from(kernel.terms()),
        };
        (weight.of(head.depth) + h, h)
    };
    // A node's trail starts at its own number in `visited`.
    let root = kernel.start(&rules);
    let mut open = BTreeMap::from([(key(&root.head), vec![root])]);
    let (mut parents, mut children) = (Vec::<Node<K::Body>>::new(), Vec::new());
    let (mut open_nodes, mut expanded, mut lower_bound, mut scratch) =
        (1, 0, 0, K::Scratch::default());
    while !open.is_empty() {
        let width = batch.min(1 + expanded / EXPANDED_PER_WIDTH);
        while let Some(mut best) = open.first_entry().filter(|_| parents.len() < width) {
            let least = best.key().0;
            // The children of this batch may lead to a shorter way to the goal.
            let Some(node) =
                best.get_mut().pop_if(|node| parents.is_empty() || !kernel.is_goal(node))
            else {
                if !best.get().is_empty() {
                    break;
                }
                best.remove();
                continue;
            };
            if K::IS_TRUSTED && parents.is_empty() {
                lower_bound = lower_bound.max(least.div_ceil(Weight::MOVE) as u32);
            }
            open_nodes -= 1;
            let board = node.head.trail.origin;
            if node.head.depth > visited.link(board).depth {
                continue;
            }
            if kernel.is_goal(&node) {
                return visited.finish(Some(board), lower_bound);
            }
            // Lists that have shrunk keep their memory, hence the margin.
            if !visited.may_expand((open_nodes + 4 * parents.len()) * kernel.node_bytes() * 3 / 2) {
                return visited.finish(None, lower_bound);
            }
            parents.push(node);
        }
        kernel.expand(&parents, &rules, &mut scratch, &mut children);
        expanded += parents.len();
        parents.clear();
        for mut child in children.drain(..) {
            let (parent, direction) = (child.head.trail.origin, child.head.trail.last());
            let (id, is_new) = visited.step(parent, direction).expect("the move is on the board");
            if is_new || visited.shorten(id, parent, direction) {
                // Its parent may just have been given a shorter path by another of the batch.
                (child.head.trail, child.head.depth) =
                    (Trail::from(id as usize), visited.link(id).depth);
                open.entry(key(&child.head)).or_default().push(child);
                open_nodes += 1;
            }
        }
    }
    visited.finish(None, lower_bound)
}
