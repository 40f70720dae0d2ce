//! The top of a tree, searched until its frontier is wide enough to share out.

use std::ops::Range;

use crate::{
    kernel::{
        BATCH, Counts, Kernel,
        node::{Node, Rules, Trail},
        paths::Paths,
    },
    puzzle::Move,
};

/// A top stops growing once it has expanded so many nodes for each of its width.
const EXPANDED_PER_WIDTH: usize = 8;

/// By a top of this width, with its last round.
pub(super) fn most_expanded(width: usize) -> usize {
    (EXPANDED_PER_WIDTH + 1) * width
}

pub(super) struct Top<B> {
    /// Every kernel gives the same nodes, in the same order. Each trail starts at its own index.
    pub frontier: Vec<Node<B>>,
    pub counts: Counts,
    paths: Paths,
}

impl<B: Clone> Top<B> {
    /// Below the kernel's root.
    pub fn new<K: Kernel<Body = B>>(kernel: &K, rules: &Rules<'_>, width: usize) -> Self {
        let root = (kernel.root().head.h <= rules.bound).then(|| kernel.start(rules));
        Self::below(kernel, rules, Vec::from_iter(root), width)
    }

    /// Grows the frontier until it is `width` wide or holds the goal, but not far in a thin tree.
    ///
    /// Each move to spare makes a subtree several times larger. So it always expands the nodes
    /// with the most, as A* would, and the subtrees that are left are of a similar size.
    pub fn below<K: Kernel<Body = B>>(
        kernel: &K,
        rules: &Rules<'_>,
        mut frontier: Vec<Node<B>>,
        width: usize,
    ) -> Self {
        let f = |node: &Node<B>| node.head.depth + node.head.h;
        let (mut counts, mut paths, mut scratch) = (Counts::default(), Paths::default(), None);
        let (mut active, mut least_f, mut rounds) = (Vec::new(), 0, 0u32);
        let mut has_goal = frontier.iter().any(|node| kernel.is_goal(node));
        while (1..width).contains(&(frontier.len() + active.len()))
            && counts.expanded < (EXPANDED_PER_WIDTH * width) as u64
            && !has_goal
        {
            if active.is_empty() {
                least_f = frontier.iter().map(f).min().expect("not empty");
                active.extend(frontier.extract_if(.., |node| f(node) == least_f));
            }
            if rounds.is_multiple_of(Trail::capacity(kernel.metric())) {
                paths.remember(frontier.iter_mut().chain(&mut active));
            }
            rounds += 1;
            for batch in std::mem::take(&mut active).chunks(BATCH) {
                counts += kernel.expand(batch, rules, scratch.get_or_insert_default(), &mut active);
            }
            has_goal = active.iter().any(|node| kernel.is_goal(node));
            frontier.extend(active.extract_if(.., |node| f(node) > least_f));
        }
        frontier.append(&mut active);
        paths.remember(&mut frontier);
        Self { frontier, counts, paths }
    }

    /// The origin of the node that this one descends from, and the moves from there.
    pub fn trace(&self, frontier_index: usize) -> (usize, Vec<Move>) {
        self.paths.trace(Trail::from(frontier_index))
    }

    /// Of the frontier's nodes, by the ways to them.
    pub fn fingerprint(&self) -> u64 {
        let text = |(origin, path): (usize, Vec<Move>)| format!("{origin}{}", Move::letters(&path));
        let paths: String = (0..self.frontier.len()).map(|root| text(self.trace(root))).collect();
        xxhash_rust::xxh3::xxh3_64(paths.as_bytes())
    }

    /// Lower for the runs of the frontier that are likelier to hold a solution.
    pub fn best_score(&self, run: Range<usize>) -> Option<u32> {
        self.frontier[run].iter().map(|node| node.head.score).min()
    }
}
