//! The planner's choices: every way to cut a 5x5 board into four connected groups of six.

use std::collections::BTreeSet;

use super::{Partition, Scheme, generate::spread};
use crate::{
    puzzle::{CellSet, Grid, Size, cells_of},
    table::TableKey,
};

pub(crate) const GROUP: usize = 6;

pub(crate) fn serves(size: Size) -> bool {
    (size.rows(), size.cols()) == (5, 5)
}

/// All partitions around one blank cell, the most compact first.
pub(crate) fn scheme(size: Size, blank_home: usize) -> Scheme {
    let grid = Grid::new(size);
    let open = grid.all & !(1 << blank_home);
    let mut shapes: BTreeSet<CellSet> = cells_of(open).map(|cell| 1 << cell).collect();
    for _ in 1..GROUP {
        let grown =
            |&shape| cells_of(grid.around(shape) & open & !shape).map(move |c| shape | 1 << c);
        shapes = shapes.iter().flat_map(grown).collect();
    }
    let mut by_lowest_cell = vec![Vec::new(); size.cells()];
    shapes.into_iter().for_each(|s| by_lowest_cell[s.trailing_zeros() as usize].push(s));
    let mut partitions = Vec::new();
    cover(open, &by_lowest_cell, &mut Vec::new(), &mut partitions);
    partitions.sort_by_cached_key(|p| spread(size, p));
    Scheme { size, blank_home, partitions }
}

fn cover(
    open: CellSet,
    shapes: &[Vec<CellSet>],
    chosen: &mut Vec<CellSet>,
    all: &mut Vec<Partition>,
) {
    let Some(lowest) = cells_of(open).next() else {
        return all.push(Partition::new(chosen.iter().copied()));
    };
    for &shape in shapes[lowest].iter().filter(|&&shape| shape & !open == 0) {
        chosen.push(shape);
        cover(open & !shape, shapes, chosen, all);
        chosen.pop();
    }
}

/// The tables of the whole library, for any blank cell, the most useful first: each blank cell's
/// most compact partition, then each one's second, and so on.
pub(crate) fn keys(size: Size) -> Vec<TableKey> {
    // Every cell is a mirror image of one of these.
    let schemes = [0, 1, 2, 6, 7, 12].map(|blank| scheme(size, blank));
    let longest = schemes.iter().map(|scheme| scheme.partitions.len()).max().unwrap_or(0);
    let (mut groups, mut seen, mut keys) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
    for (nth, scheme) in (0..longest).flat_map(|nth| schemes.iter().map(move |s| (nth, s))) {
        let partition = scheme.partitions.get(nth).map_or(&[][..], Partition::groups);
        let fresh = partition.iter().filter(|&&group| groups.insert((scheme.blank_home, group)));
        keys.extend(fresh.map(|&group| scheme.key(group)).filter(|&key| seen.insert(key)));
    }
    keys
}
