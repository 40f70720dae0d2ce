//! The top of the tree, and the work units below it.

use std::ops::Range;

use crate::{
    puzzle::Move,
    search::{
        Counts,
        kernel::{BATCH, Kernel},
        node::{Node, Rules, Trail},
        paths::Paths,
        sample::promise,
    },
};

/// Smaller iterations are over before a second thread could help.
const SPLIT_FROM: f64 = 30_000.0;
/// A unit ends in a tail of batches that are not full, so it should not be much smaller.
const NODES_PER_UNIT: f64 = 10_000.0;
const MAX_UNITS: usize = 1 << 14;
const ROOTS_PER_UNIT: usize = 4;
const MAX_FRONTIER_BYTES: usize = 16 << 20;

pub(super) struct Top<B> {
    pub frontier: Vec<Node<B>>,
    /// Ranges of the frontier, the most promising first.
    pub units: Vec<Range<usize>>,
    pub counts: Counts,
    paths: Paths,
}

impl<B: Clone> Top<B> {
    pub fn new<K: Kernel<Body = B>>(kernel: &K, rules: &Rules<'_>, expected: f64) -> Self {
        let root = (kernel.root().head.h <= rules.bound).then(|| kernel.start(rules));
        let (units, counts, paths) = Default::default();
        let mut top = Self { frontier: Vec::from_iter(root), units, counts, paths };
        let mut units = 1;
        if expected >= SPLIT_FROM {
            units =
                ((expected / NODES_PER_UNIT) as usize).min(expected.sqrt() as usize).min(MAX_UNITS);
            let width =
                (ROOTS_PER_UNIT * units).max(64).min(MAX_FRONTIER_BYTES / kernel.node_bytes());
            top.descend(kernel, rules, width);
        }
        top.paths.remember(&mut top.frontier);
        top.cut(kernel.terms(), rules.bound, units);
        top
    }

    /// Goes down until a layer is `width` wide or holds the goal, but not far into a thin tree.
    fn descend<K: Kernel<Body = B>>(&mut self, kernel: &K, rules: &Rules<'_>, width: usize) {
        let mut scratch = K::Scratch::default();
        while (1..width).contains(&self.frontier.len())
            && self.counts.expanded < 8 * width as u64
            && self.frontier.iter().all(|node| node.head.h > 0)
        {
            if self.frontier[0].head.depth.is_multiple_of(Trail::CAPACITY) {
                self.paths.remember(&mut self.frontier);
            }
            for batch in std::mem::take(&mut self.frontier).chunks(BATCH) {
                self.counts += kernel.expand(batch, rules, &mut scratch, &mut self.frontier);
            }
        }
    }

    /// Cuts the frontier into about `count` runs with subtrees of equal expected size.
    fn cut(&mut self, terms: u32, bound: u32, count: usize) {
        let weights: Vec<_> =
            self.frontier.iter().map(|n| promise(&n.head, terms, bound)).collect();
        let share = weights.iter().sum::<f64>() / count as f64;
        let (mut start, mut weight) = (0, 0.0);
        for (index, own) in weights.iter().enumerate() {
            weight += own;
            if weight >= share || index + 1 == weights.len() {
                self.units.push(start..index + 1);
                (start, weight) = (index + 1, 0.0);
            }
        }
        let best_score = |unit: &Range<usize>| {
            self.frontier[unit.clone()].iter().map(|node| node.head.score).min()
        };
        self.units.sort_by_cached_key(best_score);
    }

    pub fn path_to(&self, frontier_index: usize) -> Vec<Move> {
        self.paths.to(Trail::from(frontier_index))
    }
}
