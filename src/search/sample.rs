//! Estimates the size of an IDA* iteration from a weighted sample of its tree.
//!
//! After Knuth (1975) and Chen (1992): go down layer by layer and keep only so many nodes of each,
//! every one weighted by the number of nodes it stands for. The weights add up to an unbiased
//! estimate of the tree.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{
    kernel::{
        Automaton, BATCH, Kernel,
        node::{Head, Rules},
    },
    puzzle::Move,
    system::Stop,
};

const OUT_OF_REACH: f64 = 1e30;

pub(crate) struct Sampling<'a> {
    pub automaton: &'a Automaton,
    pub bound: u32,
    /// A bit for each first move that the iteration leaves out.
    pub left_out: u8,
    /// Nodes kept of each layer.
    pub width: usize,
    pub seed: u64,
    pub stop: &'a Stop,
}

/// The nodes that were kept, parents before children, without the root.
#[derive(Default)]
pub(crate) struct Tree {
    pub nodes: Vec<Sampled>,
    /// The estimated number of nodes within the bound. Infinite if sampling was given up.
    pub size: f64,
}

#[derive(Clone, Copy)]
pub(crate) struct Sampled {
    /// 0 for the root, `i + 1` for `nodes[i]`.
    pub parent: u32,
    pub direction: Move,
    pub weight: f32,
}

/// About how large a node's subtree is, in no particular unit: it grows by a fixed factor for
/// each move that the node has to spare, and the partitions' mean judges that best.
pub(super) fn promise(head: &Head, terms: u32, bound: u32) -> f64 {
    const GROWTH: f64 = 0.8;
    let spare = f64::from(bound - head.depth) - f64::from(head.score) / f64::from(terms);
    (GROWTH * spare).min(300.0).exp()
}

pub(crate) fn sample<K: Kernel>(kernel: &K, sampling: &Sampling<'_>) -> Tree {
    let rules = Rules::new(kernel.size(), sampling.automaton, sampling.bound)
        .leaving_out(sampling.left_out);
    let mut tree = Tree::default();
    if kernel.root().head.h > rules.bound {
        return tree;
    }
    tree.size = 1.0;
    let mut rng = ChaCha8Rng::seed_from_u64(sampling.seed);
    let (mut layer, mut weights) = (vec![kernel.start(&rules)], vec![1.0]);
    let (mut children, mut scratch) = (Vec::new(), K::Scratch::default());
    while !layer.is_empty() {
        if sampling.stop.is_due() || tree.size > OUT_OF_REACH {
            return Tree { size: f64::INFINITY, ..tree };
        }
        children.clear();
        for batch in layer.chunks(BATCH) {
            kernel.expand(batch, &rules, &mut scratch, &mut children);
        }
        let inherited = |head: &Head| weights[head.trail.origin as usize];
        tree.size += children.iter().map(|child| inherited(&child.head)).sum::<f64>();

        let keys =
            (0..).zip(&children).map(|(index, child)| (child.head.h, child.head.score, index));
        let mut keys: Vec<(_, _, usize)> = keys.collect();
        keys.sort_unstable();
        let order = Vec::from_iter(keys.into_iter().map(|(.., index)| index));
        let heads = || order.iter().map(|&index| &children[index].head);
        let stakes =
            heads().map(|head| inherited(head) * promise(head, kernel.terms(), rules.bound));
        let chances = chances(stakes.collect(), sampling.width);

        // One random offset and even spacing give every stratum its share of the sample.
        let mut credit: f64 = rng.random();
        let first_parent = tree.nodes.len() + 1 - layer.len();
        let mut kept_weights = Vec::new();
        layer.clear();
        for (&index, chance) in order.iter().zip(chances) {
            credit += chance;
            if credit >= 1.0 {
                credit -= 1.0;
                let mut node = children[index].clone();
                let weight = inherited(&node.head) / chance;
                let trail = node.head.trail.restart(layer.len());
                tree.nodes.push(Sampled {
                    parent: first_parent as u32 + trail.origin,
                    direction: trail.last(),
                    weight: weight as f32,
                });
                layer.push(node);
                kept_weights.push(weight);
            }
        }
        weights = kept_weights;
    }
    tree
}

/// Probabilities in proportion to `stakes`, capped at one, that add up to about `count`.
fn chances(mut stakes: Vec<f64>, count: usize) -> Vec<f64> {
    let mut certain_from = f64::INFINITY;
    for _ in 0..3 {
        let certain = stakes.iter().filter(|&&stake| stake >= certain_from).count();
        let rest: f64 = stakes.iter().filter(|&&stake| stake < certain_from).sum();
        certain_from = rest / count.saturating_sub(certain).max(1) as f64;
    }
    let keeps_all = stakes.len() <= count;
    stakes.iter_mut().for_each(|s| *s = if keeps_all { 1.0 } else { (*s / certain_from).min(1.0) });
    stakes
}
