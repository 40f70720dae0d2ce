//! The partitions that some groups make up.

use std::collections::{BTreeSet, HashMap};

use super::largest_group;
use crate::{
    heuristic::{Partition, Scheme, generate::group_spread},
    puzzle::{CellSet, Grid, Size, Symmetry, cells_of},
    table::TableKey,
};

/// As few as can be.
pub(super) fn groups_in_partition(size: Size) -> usize {
    (size.cells() - 1).div_ceil(largest_group(size))
}

/// All partitions that these tables make up around one blank cell, the most compact first.
pub(crate) fn served_by<'a>(
    size: Size,
    blank_home: usize,
    keys: impl IntoIterator<Item = &'a TableKey>,
) -> Scheme {
    let images = |&key: &TableKey| {
        let images = Symmetry::between(key.size, size).map(move |turn| turn.cells(key.homes));
        images.filter(move |&homes| {
            homes >> blank_home & 1 == 0 && TableKey::serving(size, homes, blank_home).0 == key
        })
    };
    covers(size, blank_home, keys.into_iter().flat_map(images).collect())
}

/// Every partition into as few as can be of these shapes, the most compact first.
pub(super) fn covers(size: Size, blank_home: usize, shapes: BTreeSet<CellSet>) -> Scheme {
    let groups = groups_in_partition(size);
    let spreads: HashMap<_, _> = shapes.iter().map(|&s| (s, group_spread(size, s))).collect();
    let largest = shapes.iter().map(|shape| shape.count_ones()).max().unwrap_or(0);
    let mut by_lowest_cell = vec![Vec::new(); size.cells()];
    shapes.into_iter().for_each(|s| by_lowest_cell[s.trailing_zeros() as usize].push(s));
    let mut cover = Cover { by_lowest_cell, largest, groups, chosen: Vec::new(), all: Vec::new() };
    cover.fill(Grid::new(size).all & !(1 << blank_home));
    let mut partitions = cover.all;
    partitions.sort_by_cached_key(|one| {
        let spread: usize = one.groups().iter().map(|group| spreads[group]).sum();
        // The spread of a compact group of n tiles grows as n to the power of 2.5.
        let sizes = one.groups().iter().map(|group| f64::from(group.count_ones()));
        (spread as f64 / sizes.map(|n| n * n * n.sqrt()).sum::<f64>()).to_bits()
    });
    Scheme { size, blank_home, partitions }
}

struct Cover {
    by_lowest_cell: Vec<Vec<CellSet>>,
    largest: u32,
    groups: usize,
    chosen: Vec<CellSet>,
    all: Vec<Partition>,
}

impl Cover {
    fn fill(&mut self, open: CellSet) {
        let Some(lowest) = cells_of(open).next() else {
            return self.all.push(Partition::new(self.chosen.iter().copied()));
        };
        let left = (self.groups - self.chosen.len()) as u32;
        if open.count_ones() > left * self.largest {
            return;
        }
        let shapes = &self.by_lowest_cell[lowest];
        let tried = match left {
            1 => shapes.binary_search(&open).map_or(0..0, |index| index..index + 1),
            _ => 0..shapes.len(),
        };
        for index in tried {
            let shape = self.by_lowest_cell[lowest][index];
            if shape & !open == 0 {
                self.chosen.push(shape);
                self.fill(open & !shape);
                self.chosen.pop();
            }
        }
    }
}
