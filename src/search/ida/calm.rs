//! Learns, from a sample of a tree, which moves seldom raise which groups.

use rustc_hash::FxHashMap;

use crate::{
    kernel::{
        Kernel, Lookups,
        narrowing::Narrowing,
        node::{Node, Rules},
        slots::Slots,
    },
    puzzle::cells_of,
    search::sample::{Sampling, sample_layers},
};

/// A smaller tree does not repay the sample.
const LEARNED_FROM: f64 = 2e6;
/// The sample is this many times the square root of the tree's nodes wide, up to a limit.
const WIDTH_PER_ROOT: f64 = 0.1;
const MAX_WIDTH: usize = 4000;
/// A group is *calm* under a move that was seen so often, and raised it in less than this share.
const MIN_SEEN: u32 = 16;
const CALM_SHARE: f64 = 0.08;

/// Of one move of one tile from one cell.
struct Tally {
    seen: u32,
    weight: f64,
    /// By slot.
    raising: [f64; Slots::BITS as usize],
}

/// For a tree of about `expected` nodes. `None` if it is too small to learn from.
pub(super) fn learn<K: Kernel>(
    kernel: &K,
    rules: &Rules<'_>,
    expected: f64,
) -> Option<Box<Narrowing>> {
    if expected < LEARNED_FROM
        || kernel.terms() == 1
        || kernel.size().cells() > Narrowing::MAX_CELLS
    {
        return None;
    }
    let (automaton, bound, size) = (rules.automaton, rules.bound, kernel.size());
    let width = ((WIDTH_PER_ROOT * expected.sqrt()) as usize).min(MAX_WIDTH);
    let sampling = Sampling {
        automaton,
        bound,
        width,
        seed: 0,
        lookups: Lookups::All,
        stop: &Default::default(),
    };
    let unbounded = Rules::new(size, automaton, u32::MAX);
    let (mut tallies, mut children, mut scratch) =
        (FxHashMap::<_, Tally>::default(), Vec::new(), Default::default());
    sample_layers(kernel, &sampling, |layer, weights| {
        kernel.expand(layer, &unbounded, &mut scratch, &mut children);
        for Node { head, body } in &children {
            let (parent, weight) =
                (&layer[head.trail.origin as usize], weights[head.trail.origin as usize]);
            let (from, to) = (usize::from(head.blank), usize::from(parent.head.blank));
            let tile = K::home_at(body, to);
            if size.distance(to, tile) < size.distance(from, tile) {
                let tally = tallies.entry((tile, from, head.trail.last())).or_insert(Tally {
                    seen: 0,
                    weight: 0.0,
                    raising: [0.0; _],
                });
                (tally.seen, tally.weight) = (tally.seen + 1, tally.weight + weight);
                cells_of(kernel.raised(&parent.body, body))
                    .for_each(|nth| tally.raising[nth] += weight);
            }
        }
        children.clear();
    });
    let mut narrowing = Box::new(Narrowing::NONE_CALM);
    for ((tile, from, direction), tally) in
        tallies.into_iter().filter(|(_, tally)| tally.seen >= MIN_SEEN)
    {
        let calm =
            (0..tally.raising.len()).filter(|&nth| tally.raising[nth] < CALM_SHARE * tally.weight);
        narrowing.set_calm(tile, from, direction, calm.map(|nth| 1 << nth).sum::<Slots>());
    }
    Some(narrowing)
}
