//! The candidates for tuning: compact partitions into the largest groups that a budget allows.

use std::collections::{BTreeSet, HashMap};

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::{Partition, Scheme, generate::spread, library};
use crate::{
    Error, Result,
    puzzle::{CellSet, Grid, Size, Symmetry, cells_of},
    table::{MAX_GROUP, TableKey, table_bytes},
};

/// Candidates have groups of up to `k` tiles, for the two largest `k` that fit. These limits hold
/// for each of the two.
const MAX_BYTES: u64 = 3_500_000_000;
const MAX_TABLES: usize = 150;
const TRIES: usize = 5000;

pub(crate) struct Pool {
    pub scheme: Scheme,
    pub budget: u64,
    /// The bytes of a table, by its number of tiles.
    table_bytes: [u64; MAX_GROUP + 1],
    keys: HashMap<CellSet, TableKey>,
}

impl Pool {
    /// Each candidate's tables fit in `budget`, and those of one largest group in `room`.
    pub fn new(size: Size, blank_home: usize, budget: u64, room: u64) -> Result<Self> {
        let largest = MAX_GROUP.min(size.cells() - 1);
        let bytes =
            std::array::from_fn(
                |k| if (1..=largest).contains(&k) { table_bytes(size, k) } else { 0 },
            );
        let scheme = Scheme::new(size, blank_home, []);
        let mut pool = Self { scheme, budget, table_bytes: bytes, keys: HashMap::new() };
        let room = room.min(MAX_BYTES);
        let fitting = (2..=largest).rev().filter(|&tiles| bytes[tiles] <= budget.min(room));
        let mut classes =
            fitting.map(|tiles| pool.class(tiles, room)).filter(|class| !class.is_empty());
        // The planner can work only from tables of the library, so a preset is chosen among those.
        let is_library = |class: &[Partition]| {
            let sizes = class[0].groups().iter().map(|group| group.count_ones() as usize);
            sizes.max().is_some_and(|tiles| is_of_listed_library(size, tiles))
        };
        let mut partitions = classes.next().unwrap_or_default();
        if !partitions.is_empty() && !is_library(&partitions) {
            partitions.extend(classes.next().unwrap_or_default());
        }
        if partitions.is_empty() {
            return Err(Error::usage(format!("no tables for {size} fit in {budget} bytes")));
        }
        Ok(Self { scheme: Scheme::new(size, blank_home, partitions), ..pool })
    }

    /// The tables of some candidates.
    pub fn bytes(&self, partitions: &[Partition]) -> u64 {
        self.bytes_of(&self.keys_of(partitions))
    }

    /// Each candidate once, with up to `most - 1` of its mirror images.
    pub fn twins(&self, most: usize) -> Vec<Vec<Partition>> {
        let mut seen = BTreeSet::new();
        let mut twins = Vec::new();
        for partition in &self.scheme.partitions {
            let mut images = self.images(partition);
            images.retain(|image| seen.insert(image.clone()));
            twins.extend(images.chunks(most).map(Vec::from));
        }
        twins
    }

    /// The partition itself, then its mirror images.
    fn images(&self, partition: &Partition) -> Vec<Partition> {
        let Scheme { size, blank_home, .. } = self.scheme;
        let mirrors = Symmetry::between(size, size).filter(|s| s.cell(blank_home) == blank_home);
        mirrors.map(|symmetry| partition.turned(symmetry)).collect()
    }

    fn keys_of(&self, partitions: &[Partition]) -> BTreeSet<TableKey> {
        partitions.iter().flat_map(Partition::groups).map(|group| self.keys[group]).collect()
    }

    fn bytes_of(&self, keys: &BTreeSet<TableKey>) -> u64 {
        keys.iter().map(|key| self.table_bytes[key.tiles()]).sum()
    }

    /// The most compact partitions whose largest group has so many tiles, while there is room.
    fn class(&mut self, tiles: usize, room: u64) -> Vec<Partition> {
        let Scheme { size, blank_home, .. } = self.scheme;
        let mut all = if is_of_listed_library(size, tiles) {
            library::scheme(size, blank_home).partitions
        } else {
            let rng = &mut ChaCha8Rng::seed_from_u64(0);
            let grown = (0..TRIES).filter_map(|_| grown(size, blank_home, tiles, rng));
            let images = grown.flat_map(|partition| self.images(&partition));
            Scheme::new(size, blank_home, images).partitions
        };
        // The spread of a compact group of n tiles grows as n to the power of 2.5.
        all.sort_by_cached_key(|partition| {
            let sizes = partition.groups().iter().map(|group| f64::from(group.count_ones()));
            (spread(size, partition) as f64 / sizes.map(|n| n * n * n.sqrt()).sum::<f64>())
                .to_bits()
        });
        let mut held = BTreeSet::new();
        all.retain(|partition| {
            for &group in partition.groups() {
                self.keys.entry(group).or_insert_with(|| self.scheme.key(group));
            }
            let own = self.keys_of(std::slice::from_ref(partition));
            let with_it = &held | &own;
            let fits = self.bytes_of(&own) <= self.budget
                && self.bytes_of(&with_it) <= room
                && with_it.len() <= MAX_TABLES;
            if fits {
                held = with_it;
            }
            fits
        });
        all
    }
}

fn is_of_listed_library(size: Size, tiles: usize) -> bool {
    library::is_listed(size) && tiles == library::largest_group(size)
}

/// A random partition into connected groups, unless one gets walled in or has a lone tile.
fn grown(size: Size, blank_home: usize, largest: usize, rng: &mut ChaCha8Rng) -> Option<Partition> {
    let grid = Grid::new(size);
    let mut open = grid.all & !(1 << blank_home);
    let mut groups = Vec::new();
    for tiles in group_sizes(size.cells() - 1, largest, rng) {
        let mut group: CellSet = 0;
        for _ in 0..tiles {
            // Cells near the group come first, and those that would otherwise be cut off.
            let reluctance = |cell: usize| {
                let distances = cells_of(group).map(|other| size.distance(cell, other));
                let exits = (grid.around(1 << cell) & open).count_ones();
                (distances.sum::<usize>() + 2 * exits as usize + rng.random_range(0..6), cell)
            };
            let choices = if group == 0 { open } else { grid.around(group) & open };
            let (_, cell) = cells_of(choices).map(reluctance).min()?;
            (group, open) = (group | 1 << cell, open ^ 1 << cell);
        }
        groups.push(group);
    }
    groups.iter().all(|group| group.count_ones() > 1).then(|| Partition::new(groups))
}

/// As few groups as can be, at least one of them of the largest size.
fn group_sizes(tiles: usize, largest: usize, rng: &mut ChaCha8Rng) -> Vec<usize> {
    let mut sizes = vec![largest; tiles.div_ceil(largest)];
    let shrinking = rng.random_range(1..sizes.len().max(2));
    for _ in tiles..largest * sizes.len() {
        sizes[rng.random_range(0..shrinking)] -= 1;
    }
    sizes.shuffle(rng);
    sizes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_5x5_sixes_are_not_mixed_with_smaller_groups() {
        let largest_groups = |budget| {
            let pool = Pool::new(Size::new(5, 5).unwrap(), 0, budget, MAX_BYTES).unwrap();
            let largest = |one: &Partition| one.groups().iter().map(|g| g.count_ones()).max();
            pool.scheme.partitions.iter().filter_map(largest).collect::<BTreeSet<_>>()
        };
        assert_eq!(largest_groups(200_000_000), [6].into());
        assert_eq!(largest_groups(10_000_000), [4, 5].into());
    }
}
