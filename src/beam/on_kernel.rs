//! A beam that ranks boards by a kernel's heuristic.

use rayon::prelude::*;

use super::{
    Beam, BeamResult, BeamSearch,
    rank::{HASH_BITS, Rank, Ranker},
    width::WidthControl,
};
use crate::{
    kernel::{
        BATCH, Counts, Kernel,
        node::{Node, Rules, Trail},
        paths::Paths,
    },
    system::Stop,
};

impl<K: Kernel> BeamSearch for K {
    fn beam(&self, beam: &Beam<'_>) -> BeamResult {
        search(self, beam)
    }

    fn bytes_per_width(&self) -> usize {
        // Two layers of children, their ranks, and a trail for every fifteenth layer.
        5 * self.node_bytes() + 200 + 2 * self.root().head.h as usize
    }
}

/// A layer is cut into this many slices whatever the number of threads, so results repeat.
const SLICES: usize = 16;

struct Slice<K: Kernel> {
    nodes: Vec<Node<K::Body>>,
    ranks: Vec<Rank>,
}

impl<K: Kernel> Default for Slice<K> {
    fn default() -> Self {
        Self { nodes: Vec::new(), ranks: Vec::new() }
    }
}

/// A slice and an index in it.
type Place = (u32, u32);

fn search<K: Kernel>(kernel: &K, beam: &Beam<'_>) -> BeamResult {
    let rules = Rules::new(kernel.size(), beam.automaton, beam.bound);
    let slices = || (0..SLICES).map(|_| Slice::<K>::default()).collect::<Vec<_>>();
    let (mut layer, mut next) = (slices(), slices());
    let ranker = Ranker::new(kernel);
    layer[0].nodes.push(ranker.root(kernel, &rules));
    if kernel.is_goal(kernel.root()) {
        return (Some(Vec::new()), Counts::default());
    }
    let (mut chosen, mut worst): (Vec<Place>, _) = (vec![(0, 0)], Rank::MAX);
    let (mut paths, mut counts, mut selector) =
        (Paths::default(), Counts::default(), Selector::default());
    let mut control = WidthControl::new(beam);
    for depth in 1.. {
        if chosen.is_empty() || beam.stop.is_due() {
            break;
        }
        let share = chosen.len().div_ceil(SLICES).max(2 * BATCH);
        let mut shares = chosen.chunks(share);
        let tasks: Vec<_> =
            next.iter_mut().map(|slice| (slice, shares.next().unwrap_or(&[]))).collect();
        let expand = |(slice, share)| {
            Expansion { kernel, rules: &rules, ranker: &ranker, layer: &layer, worst }
                .fill(slice, share, beam.stop)
        };
        let tasks =
            tasks.into_par_iter().with_min_len(if chosen.len() > 4 * BATCH { 1 } else { SLICES });
        counts += tasks.map(expand).sum();
        (beam.progress)(chosen.len() as u64);
        std::mem::swap(&mut layer, &mut next);

        for Slice { nodes, ranks } in &layer {
            if let Some(goal) = ranks.iter().position(|rank| rank >> HASH_BITS == 0) {
                return (Some(paths.to(nodes[goal].head.trail)), counts);
            }
        }
        let h = layer.iter().find_map(|slice| slice.nodes.first()).map_or(0, |node| node.head.h);
        let layers_left = beam.bound.saturating_sub(depth).min(h * 3 / 2 + 8);
        let width = control.next_width(chosen.len(), layers_left);
        worst = selector.choose(&layer, width, &mut chosen);
        if depth % Trail::capacity(kernel.metric()) == 0 {
            paths.remember(layer.iter_mut().flat_map(|slice| &mut slice.nodes));
        }
    }
    (None, counts)
}

/// The step from one layer to the next.
struct Expansion<'a, K: Kernel> {
    kernel: &'a K,
    rules: &'a Rules<'a>,
    ranker: &'a Ranker,
    layer: &'a [Slice<K>],
    /// Children that rank worse than this are not stored.
    worst: Rank,
}

impl<K: Kernel> Expansion<'_, K> {
    fn fill(&self, into: &mut Slice<K>, share: &[Place], stop: &Stop) -> Counts {
        into.nodes.clear();
        into.ranks.clear();
        let (mut parents, mut children, mut scratch) =
            (Vec::new(), Vec::new(), K::Scratch::default());
        let mut counts = Counts::default();
        for (nth, batch) in share.chunks(BATCH).enumerate() {
            if nth % 16 == 15 && stop.is_due() {
                break;
            }
            parents.clear();
            parents.extend(
                batch.iter().map(|&(s, i)| self.layer[s as usize].nodes[i as usize].clone()),
            );
            children.clear();
            counts += self.kernel.expand(&parents, self.rules, &mut scratch, &mut children);
            for child in &mut children {
                let rank = self.ranker.rank::<K>(self.rules, child);
                if rank <= self.worst {
                    into.ranks.push(rank);
                    into.nodes.push(child.clone());
                }
            }
        }
        counts
    }
}

#[derive(Default)]
struct Selector {
    ranks: Vec<Rank>,
    /// An open-addressed set of the ranks taken so far, with 0 for an empty slot.
    taken: Vec<Rank>,
}

impl Selector {
    /// Chooses the best `width` nodes, less duplicates. Returns the worst rank worth keeping in
    /// the next layer: scores fall as a full beam advances, so most children need not be stored.
    fn choose<K: Kernel>(
        &mut self,
        layer: &[Slice<K>],
        width: usize,
        chosen: &mut Vec<Place>,
    ) -> Rank {
        self.ranks.clear();
        layer.iter().for_each(|slice| self.ranks.extend(&slice.ranks));
        let count = self.ranks.len().min(width);
        let cut = if self.ranks.len() > width {
            *self.ranks.select_nth_unstable(width - 1).1
        } else {
            Rank::MAX
        };
        self.taken.clear();
        self.taken.resize((2 * count).next_power_of_two(), 0);
        let mask = self.taken.len() - 1;
        chosen.clear();
        for (slice, Slice { ranks, .. }) in layer.iter().enumerate() {
            for (index, &rank) in ranks.iter().enumerate().filter(|&(_, &rank)| rank <= cut) {
                let ahead = ranks.get(index + 16).unwrap_or(&0);
                crate::system::memory::prefetch(&self.taken[*ahead as usize & mask]);
                let mut slot = rank as usize & mask;
                while self.taken[slot] != 0 && self.taken[slot] != rank {
                    slot = (slot + 1) & mask;
                }
                if std::mem::replace(&mut self.taken[slot], rank) == 0 {
                    chosen.push((slice as u32, index as u32));
                }
            }
        }
        // A narrow beam could lose all its nodes that way.
        if width < 1000 { Rank::MAX } else { cut | ((1 << HASH_BITS) - 1) }
    }
}
