//! Libraries of the most compact groups, for any size.

use std::{
    collections::{BTreeSet, HashMap},
    ops::RangeInclusive,
};

use super::{
    covers::{covers, groups_in_partition},
    is_listed, serves,
};
use crate::{
    heuristic::Scheme,
    puzzle::{CellSet, Grid, Size, Symmetry, cells_of, sort_by_rank},
    table::{Layout, TableKey, TableKind},
};

/// These decide the largest groups: six tiles from 22 cells on, and seven below that.
const MAX_TILES: usize = 7;
const MAX_PLACEMENTS: u64 = 600_000_000;
const MIN_TILES: usize = 3;
const CORNER_HEAD_START: isize = 3;
const WHOLE_BYTES: u64 = 3_500_000_000;
const CORE_BYTES: u64 = 500_000_000;

pub(super) fn whole(size: Size) -> Vec<TableKey> {
    keys(size, WHOLE_BYTES)
}

/// The part of its library that is among a size's default tables, if those are not tuned.
pub(crate) fn core(size: Size) -> Vec<TableKey> {
    if serves(size) && !is_listed(size) { keys(size, CORE_BYTES) } else { Vec::new() }
}

/// In tiles.
pub(crate) fn largest_group(size: Size) -> usize {
    let fits = |&tiles: &usize| Layout::placements(size, tiles) <= MAX_PLACEMENTS;
    (MIN_TILES..=MAX_TILES).rfind(fits).unwrap_or(MIN_TILES)
}

/// All partitions into connected groups around one blank cell, the most compact first.
pub(crate) fn scheme(size: Size, blank_home: usize) -> Scheme {
    let largest = largest_group(size);
    let smallest = size.cells() - 1 - (groups_in_partition(size) - 1) * largest;
    covers(size, blank_home, connected(size, smallest.max(MIN_TILES)..=largest))
}

/// The tables of a library of up to so many bytes, the most useful first: each blank cell's most
/// compact partition, then each one's second, and so on. The corner starts earlier, since most goals
/// have the blank there.
fn keys(size: Size, most_bytes: u64) -> Vec<TableKey> {
    let schemes: Vec<_> = blank_cells(size).map(|blank| scheme(size, blank)).collect();
    let mut turns = Vec::new();
    for scheme in &schemes {
        let head_start = if scheme.blank_home == 0 { CORNER_HEAD_START } else { 0 };
        let partitions = scheme.partitions.iter().enumerate();
        turns.extend(partitions.map(|(nth, one)| (nth as isize - head_start, scheme, one)));
    }
    sort_by_rank(&mut turns, |&(turn, ..)| (turn + CORNER_HEAD_START) as u64);
    let (mut known, mut sizes) = (HashMap::new(), HashMap::new());
    let (mut keys, mut seen, mut bytes) = (Vec::new(), BTreeSet::new(), 0);
    for (_, scheme, partition) in turns {
        let key =
            |&group| *known.entry((scheme.blank_home, group)).or_insert_with(|| scheme.key(group));
        let fresh: BTreeSet<_> =
            partition.groups().iter().map(key).filter(|k| !seen.contains(k)).collect();
        let of =
            |&key: &TableKey| *sizes.entry(key.tiles()).or_insert_with(|| key.footprint().file);
        let more: u64 = fresh.iter().map(of).sum();
        if bytes + more <= most_bytes {
            bytes += more;
            keys.extend(&fresh);
            seen.extend(fresh);
        }
    }
    keys
}

/// If the scheme cuts 4x4 in halves, the tables that do so for every cell of the blank. They let a
/// board be searched from either end.
pub(crate) fn halves(scheme: &Scheme) -> BTreeSet<TableKey> {
    let size = scheme.size;
    if (size.rows(), size.cols()) != (4, 4) {
        return BTreeSet::new();
    }
    let key = |blank: usize, half: CellSet| TableKey::serving(size, half & !(1 << blank), blank).0;
    let keys = (0..size.cells()).flat_map(|blank| [0x00ff, 0xff00].map(|half| key(blank, half)));
    Some(keys.collect()).filter(|keys| scheme.keys().is_subset(keys)).unwrap_or_default()
}

/// Every cell is a mirror image of one of these.
fn blank_cells(size: Size) -> impl Iterator<Item = usize> {
    let is_lowest =
        move |&cell: &usize| Symmetry::between(size, size).all(|s| s.cell(cell) >= cell);
    (0..size.cells()).filter(is_lowest)
}

/// The tables of every connected group of so many tiles, wherever the blank is.
pub(super) fn all_connected(size: Size, tiles: usize) -> BTreeSet<TableKey> {
    let shapes = &connected(size, tiles..=tiles);
    let beside = |blank: usize| {
        let free = shapes.iter().filter(move |&&shape| shape >> blank & 1 == 0);
        free.map(move |&shape| TableKey::serving(size, shape, blank).0)
    };
    blank_cells(size).flat_map(beside).collect()
}

/// Every connected set of so many cells.
fn connected(size: Size, cells: RangeInclusive<usize>) -> BTreeSet<CellSet> {
    let (grid, mut all) = (Grid::new(size), BTreeSet::new());
    let mut shapes: Vec<CellSet> = cells_of(grid.all).map(|cell| 1 << cell).collect();
    for count in 2..=*cells.end() {
        let grown = |&shape| cells_of(grid.around(shape) & !shape).map(move |c| shape | 1 << c);
        shapes = shapes.iter().flat_map(grown).collect();
        shapes.sort_unstable();
        shapes.dedup();
        all.extend(shapes.iter().filter(|_| cells.contains(&count)));
    }
    all
}
