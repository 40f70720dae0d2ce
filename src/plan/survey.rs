//! Many partitions judged on one sampled tree: which of its nodes would each prune?

use std::collections::HashMap;

use multiversion::multiversion;
use rayon::prelude::*;

use crate::{
    Result,
    heuristic::{Partition, View},
    puzzle::{CellSet, MAX_SET_CELLS, Position},
    search::sample::Tree,
    system::{Stop, memory::prefetch},
    table::rises,
};

const LANES: usize = 32;

/// Values are kept modulo 256. A partition's sum is never far from what there is to spare, so the
/// sign of their difference survives that.
type Column = Vec<[u8; LANES]>;

/// How many nodes of the whole tree each sampled one stands for. Zero once it is pruned.
#[derive(Clone)]
pub(crate) struct Weights(Vec<[f32; LANES]>);

impl Weights {
    pub fn total(&self) -> f64 {
        self.0.as_flattened().iter().map(|&weight| f64::from(weight)).sum()
    }
}

pub(crate) struct Survey {
    /// Each group's distance at every node.
    columns: HashMap<CellSet, Column>,
    /// The bound less the depth.
    spare: Column,
    pub weights: Weights,
}

impl Survey {
    /// `None` if stopped. Only partitions that put every tile in one of these groups can be judged.
    pub fn new<'a>(
        position: &Position,
        tree: &Tree,
        bound: u32,
        views: impl ParallelIterator<Item = &'a View>,
        stop: &Stop,
    ) -> Result<Option<Self>> {
        let (nodes, mut spare) = (Nodes::new(position, tree), vec![bound as u8]);
        let column = |view: &View| Ok((view.homes, in_lanes(&nodes.distances(view)?)));
        let columns = views.map(|view| (!stop.is_due()).then(|| column(view)));
        let columns = columns.collect::<Option<Result<_>>>().transpose()?;
        tree.nodes.iter().for_each(|node| spare.push(spare[node.parent as usize].wrapping_sub(1)));
        let weights: Vec<_> =
            [1.0].into_iter().chain(tree.nodes.iter().map(|n| n.weight)).collect();
        let (spare, weights) = (in_lanes(&spare), Weights(in_lanes(&weights)));
        Ok(columns.map(|columns| Self { columns, spare, weights }))
    }

    pub fn pruned_weight(&self, partition: &Partition, weights: &Weights) -> f32 {
        pruned_weight(&self.columns_of(partition), &self.spare, &weights.0)
    }

    pub fn prune(&self, partition: &Partition, weights: &mut Weights) {
        let columns = self.columns_of(partition);
        for (at, (spare, weights)) in self.spare.iter().zip(&mut weights.0).enumerate() {
            for (weight, over) in weights.iter_mut().zip(overshoot(&columns, at, spare)) {
                *weight = if over > 0 { 0.0 } else { *weight };
            }
        }
    }

    /// A partition's value at every node.
    pub fn sums(&self, groups: impl IntoIterator<Item = CellSet>) -> Vec<u8> {
        let mut sums = vec![0u8; self.spare.len() * LANES];
        for group in groups {
            let distances = self.columns[&group].as_flattened();
            sums.iter_mut().zip(distances).for_each(|(sum, more)| *sum = sum.wrapping_add(*more));
        }
        sums
    }

    fn columns_of(&self, partition: &Partition) -> Vec<&Column> {
        partition.groups().iter().map(|group| &self.columns[group]).collect()
    }
}

fn in_lanes<T: Copy + Default>(values: &[T]) -> Vec<[T; LANES]> {
    let mut lanes = vec![[T::default(); LANES]; values.len().div_ceil(LANES)];
    lanes.as_flattened_mut()[..values.len()].copy_from_slice(values);
    lanes
}

/// By how much the groups' distances exceed what there is to spare.
#[inline(always)]
fn overshoot(columns: &[&Column], at: usize, spare: &[u8; LANES]) -> [i8; LANES] {
    let mut over = spare.map(|spare| (spare as i8).wrapping_neg());
    for column in columns {
        over.iter_mut()
            .zip(column[at])
            .for_each(|(over, more)| *over = over.wrapping_add(more as i8));
    }
    over
}

#[multiversion(targets("x86_64+avx2"))]
fn pruned_weight(columns: &[&Column], spare: &[[u8; LANES]], weights: &[[f32; LANES]]) -> f32 {
    // Separate sums keep the order of additions, and so the result, the same on every processor.
    let mut sums = [0.0; LANES];
    for (at, (spare, weights)) in spare.iter().zip(weights).enumerate() {
        let over = overshoot(columns, at, spare);
        for lane in 0..LANES {
            let mask = u32::from(over[lane] > 0).wrapping_neg();
            sums[lane] += f32::from_bits(weights[lane].to_bits() & mask);
        }
    }
    sums.iter().sum()
}

/// The boards of a sampled tree. Node 0 is the root.
struct Nodes<'a> {
    position: &'a Position,
    root_places: Vec<u16>,
    parents: Vec<u32>,
    /// The tile that moved last.
    tiles: Vec<u8>,
    /// The nodes in which each tile moved last.
    by_tile: Vec<Vec<u32>>,
    /// The cell of each tile, by home, the blank included.
    places: Vec<[u8; MAX_SET_CELLS]>,
}

impl<'a> Nodes<'a> {
    fn new(position: &'a Position, tree: &Tree) -> Self {
        let (root_places, blank_home) = (position.places(), position.blank_home());
        let root = std::array::from_fn(|home| root_places.get(home).map_or(u8::MAX, |&c| c as u8));
        let mut nodes = Self {
            position,
            parents: vec![0],
            tiles: vec![blank_home as u8],
            by_tile: vec![Vec::new(); root_places.len()],
            places: vec![root],
            root_places,
        };
        for node in &tree.nodes {
            let mut places = nodes.places[node.parent as usize];
            let target = position.size.step(places[blank_home].into(), node.direction);
            let tile =
                places.iter().position(|&cell| Some(cell.into()) == target).expect("on the board");
            places.swap(tile, blank_home);
            nodes.by_tile[tile].push(nodes.parents.len() as u32);
            nodes.parents.push(node.parent);
            nodes.tiles.push(tile as u8);
            nodes.places.push(places);
        }
        nodes
    }

    /// One group's distance at every node.
    fn distances(&self, view: &View) -> Result<Vec<u8>> {
        let mut column = vec![0; self.parents.len()];
        read_bits(self, view, &mut column);
        column[0] = view.distance(&self.root_places, self.position.blank)? as u8;
        for node in 1..column.len() {
            let before = column[self.parents[node] as usize];
            let moved = (view.homes >> self.tiles[node]) as u8 & 1;
            let rise = 2 * (moved & u8::from(rises(before, column[node])));
            column[node] = before.wrapping_add(rise).wrapping_sub(moved);
        }
        Ok(column)
    }
}

/// Reads the table at the nodes where one of the group's tiles moved.
#[multiversion(targets("x86_64+bmi1+bmi2+popcnt"))]
fn read_bits(nodes: &Nodes<'_>, view: &View, column: &mut [u8]) {
    const AHEAD: usize = 64;
    let blank_home = nodes.position.blank_home();
    let moved = view.tiles[..view.len].iter().map(|&tile| &nodes.by_tile[usize::from(tile)]);
    let mut entries = [0; AHEAD];
    for batch in moved.flat_map(|moved| moved.chunks(AHEAD)) {
        for (entry, &node) in entries.iter_mut().zip(batch) {
            let place = |home: usize| nodes.places[node as usize][home % MAX_SET_CELLS].into();
            *entry = view.entry(place, place(blank_home));
            prefetch(view.table.bits().as_ptr().wrapping_add(*entry / 8));
        }
        for (&entry, &node) in entries.iter().zip(batch) {
            column[node as usize] = view.table.bit(entry);
        }
    }
}
