//! Chooses, for one position, the partitions that shrink its tree most.
//!
//! Each round drops a few of the chosen partitions, samples the tree of the rest, and refills the
//! set greedily with the partitions that prune most of that sample.

use std::{
    collections::{BinaryHeap, HashMap},
    sync::Arc,
};

use multiversion::multiversion;
use rayon::prelude::*;

use super::{
    Simd,
    sample::{Sampling, Tree},
    with_tables,
};
use crate::{
    Result,
    heuristic::{Additive, Partition, Scheme, View},
    puzzle::{CellSet, Position},
    system::memory::prefetch,
    table::{Store, rises},
};

/// The partitions that can be chosen around one blank cell, with their tables open.
pub(crate) struct Candidates {
    scheme: Scheme,
    views: HashMap<CellSet, View>,
}

impl Candidates {
    pub fn open(scheme: Scheme, store: &Store) -> Result<Self> {
        Ok(Self { views: View::open_all(&scheme, store)?, scheme })
    }

    fn heuristic(&self, chosen: &[usize]) -> Arc<Additive> {
        let partitions = chosen.iter().map(|&index| self.scheme.partitions[index].clone());
        let scheme = Scheme::new(self.scheme.size, self.scheme.blank_home, partitions);
        Arc::new(Additive::from_views(scheme, &self.views))
    }
}

#[derive(Clone)]
pub(crate) struct Planner {
    candidates: Arc<Candidates>,
    position: Position,
    /// Indices of candidates, the longest unquestioned first.
    chosen: Vec<usize>,
    simd: Simd,
}

impl Planner {
    pub fn new(candidates: Arc<Candidates>, position: Position, simd: Simd) -> Self {
        Self { candidates, position, chosen: vec![0], simd }
    }

    pub fn heuristic(&self) -> Arc<Additive> {
        self.candidates.heuristic(&self.chosen)
    }

    /// Keeps `keep` partitions and chooses others, up to `count` in all. If stopped, changes nothing.
    pub fn improve(&mut self, keep: usize, count: usize, sampling: &Sampling<'_>) -> Result<()> {
        let mut chosen = self.chosen[self.chosen.len().saturating_sub(keep)..].to_vec();
        let engine = with_tables(&self.candidates.heuristic(&chosen), &self.position, self.simd)?;
        let tree = engine.sample(sampling);
        if tree.size.is_infinite() {
            return Ok(());
        }
        let sample = Sample::new(&self.position, &tree, sampling.bound);
        let partitions = &self.candidates.scheme.partitions;
        let columns = self.candidates.views.par_iter().map(|(&group, view)| {
            (!sampling.stop.is_due()).then(|| Ok((group, sample.distances(view)?)))
        });
        let Some(columns) = columns.collect::<Option<Result<HashMap<_, _>>>>().transpose()? else {
            return Ok(());
        };
        let columns_of =
            |partition: &Partition| [0, 1, 2, 3].map(|g| &columns[&partition.groups()[g]][..]);

        // A partition's gain only falls as others are chosen, so stale gains are upper bounds.
        let mut weights = sample.weights.clone();
        let gain = |index: usize, weights: &[f32]| {
            (pruned_weight(columns_of(&partitions[index]), &sample.spare, weights).to_bits(), index)
        };
        let fresh = (0..partitions.len()).into_par_iter().filter(|index| !chosen.contains(index));
        let mut queue =
            BinaryHeap::from(fresh.map(|index| gain(index, &weights)).collect::<Vec<_>>());
        while chosen.len() < count
            && let Some((_, index)) = queue.pop()
        {
            let current = gain(index, &weights);
            if queue.peek().is_some_and(|rival| *rival > current) {
                queue.push(current);
                continue;
            }
            chosen.push(index);
            let [a, b, c, d] = columns_of(&partitions[index]);
            for (node, weight) in weights.iter_mut().enumerate() {
                if a[node] + b[node] + c[node] + d[node] > sample.spare[node] {
                    *weight = 0.0;
                }
            }
        }
        self.chosen = chosen;
        Ok(())
    }
}

/// A sampled tree in columns. Node 0 is the root.
struct Sample<'a> {
    position: &'a Position,
    root_places: Vec<u16>,
    parents: Vec<u32>,
    /// The tile that moved last.
    tiles: Vec<u8>,
    /// The nodes in which each tile moved last.
    by_tile: Vec<Vec<u32>>,
    /// The cell of each tile, by home, the blank included.
    places: Vec<[u8; 32]>,
    /// The bound less the depth.
    spare: Vec<u8>,
    weights: Vec<f32>,
}

impl<'a> Sample<'a> {
    fn new(position: &'a Position, tree: &Tree, bound: u32) -> Self {
        let (root_places, blank_home) = (position.places(), position.blank_home());
        let mut sample = Self {
            position,
            parents: vec![0],
            tiles: vec![blank_home as u8],
            by_tile: vec![Vec::new(); root_places.len()],
            places: vec![std::array::from_fn(|home| {
                root_places.get(home).map_or(u8::MAX, |&c| c as u8)
            })],
            spare: vec![bound.min(255) as u8],
            weights: vec![1.0],
            root_places,
        };
        for node in &tree.nodes {
            let mut places = sample.places[node.parent as usize];
            let target = position.size.step(places[blank_home].into(), node.direction);
            let tile =
                places.iter().position(|&cell| Some(cell.into()) == target).expect("on the board");
            places.swap(tile, blank_home);
            sample.by_tile[tile].push(sample.parents.len() as u32);
            sample.parents.push(node.parent);
            sample.tiles.push(tile as u8);
            sample.places.push(places);
            sample.spare.push(sample.spare[node.parent as usize].saturating_sub(1));
            sample.weights.push(node.weight);
        }
        sample
    }

    /// One group's distance at every node.
    fn distances(&self, view: &View) -> Result<Vec<u8>> {
        let mut column = vec![0; self.parents.len()];
        read_bits(self, view, &mut column);
        column[0] = view.distance(&self.root_places, self.position.blank)? as u8;
        for node in 1..column.len() {
            let before = column[self.parents[node] as usize];
            let moved = (view.homes >> self.tiles[node]) as u8 & 1;
            column[node] = before + 2 * (moved & u8::from(rises(before, column[node]))) - moved;
        }
        Ok(column)
    }
}

/// Reads the table at the nodes where one of the group's tiles moved.
#[multiversion(targets("x86_64+bmi1+bmi2+popcnt"))]
fn read_bits(sample: &Sample<'_>, view: &View, column: &mut [u8]) {
    const AHEAD: usize = 64;
    let blank_home = sample.position.blank_home();
    let nodes = view.tiles[..view.len].iter().map(|&tile| &sample.by_tile[usize::from(tile)]);
    let mut entries = [0; AHEAD];
    for batch in nodes.flat_map(|nodes| nodes.chunks(AHEAD)) {
        for (entry, &node) in entries.iter_mut().zip(batch) {
            let places = &sample.places[node as usize];
            *entry = view.entry(|home| places[home % 32].into(), places[blank_home % 32].into());
            prefetch(view.table.bits().as_ptr().wrapping_add(*entry / 8));
        }
        for (&entry, &node) in entries.iter().zip(batch) {
            column[node as usize] = view.table.bit(entry);
        }
    }
}

/// The weight of the nodes where four groups' distances add up to more than there is to spare.
#[multiversion(targets("x86_64+avx2"))]
fn pruned_weight(columns: [&[u8]; 4], spare: &[u8], weights: &[f32]) -> f32 {
    const LANES: usize = 32;
    let [a, b, c, d] = columns.map(|column| column.as_chunks::<LANES>().0);
    let (spare, weights) = (spare.as_chunks::<LANES>().0, weights.as_chunks::<LANES>().0);
    // Separate sums keep the order of additions, and so the result, the same on every processor.
    let mut sums = [0.0; LANES];
    for (at, (spare, weights)) in spare.iter().zip(weights).enumerate() {
        let (a, b, c, d) = (&a[at], &b[at], &c[at], &d[at]);
        for lane in 0..LANES {
            let is_pruned = a[lane] + b[lane] + c[lane] + d[lane] > spare[lane];
            sums[lane] +=
                f32::from_bits(weights[lane].to_bits() & u32::from(is_pruned).wrapping_neg());
        }
    }
    sums.iter().sum()
}
