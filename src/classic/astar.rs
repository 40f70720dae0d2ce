//! A*: always expand the board with the least moves made plus moves estimated. The heuristic never
//! overestimates, so the first solution is a shortest one.

use std::collections::BTreeMap;

use super::{Budget, visited::Visited};
use crate::{
    kernel::{
        Automaton, Kernel,
        node::{Rules, Trail},
    },
    search::Run,
};

pub(crate) fn astar<K: Kernel>(kernel: &K, budget: &Budget<'_>) -> Run {
    let start = &kernel.position();
    let automaton = Automaton::no_reversals(start.size);
    let rules = Rules::new(start.size, &automaton, i32::MAX as u32);
    let mut visited = Visited::new(start, budget);
    let root = kernel.start(&rules);
    // By estimated length, and among equals the nearest to the goal first. A node's trail starts
    // at its own number in `visited`.
    let mut open = BTreeMap::from([((root.head.h, root.head.h), vec![root])]);
    let (mut children, mut scratch) = (Vec::new(), K::Scratch::default());
    let (mut open_nodes, mut lower_bound) = (1, 0);
    while let Some(mut best) = open.first_entry() {
        lower_bound = best.key().0;
        let Some(node) = best.get_mut().pop() else {
            best.remove();
            continue;
        };
        open_nodes -= 1;
        let board = node.head.trail.origin;
        if node.head.depth > visited.link(board).depth {
            continue;
        }
        if kernel.is_goal(&node) {
            return visited.finish(Some(board), lower_bound);
        }
        // Lists that have shrunk keep their memory, hence the margin.
        if !visited.may_expand(open_nodes * kernel.node_bytes() * 3 / 2) {
            break;
        }
        kernel.expand(&[node], &rules, &mut scratch, &mut children);
        for mut child in children.drain(..) {
            let direction = child.head.trail.last();
            let (id, is_new) = visited.step(board, direction).expect("the move is on the board");
            if is_new || visited.shorten(id, board, direction) {
                child.head.trail = Trail::from(id as usize);
                open.entry((child.head.depth + child.head.h, child.head.h))
                    .or_default()
                    .push(child);
                open_nodes += 1;
            }
        }
    }
    visited.finish(None, lower_bound)
}
