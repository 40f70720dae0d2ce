//! The planner's choices: the tables of many compact groups, and the partitions that they make up.

use std::{
    collections::{BTreeSet, HashMap},
    ops::RangeInclusive,
};

use super::{Partition, Scheme, generate::group_spread};
use crate::{
    puzzle::{CellSet, Grid, Size, Symmetry, cells_of, set_of},
    table::{Layout, Needs, TableKey},
};

/// Smaller boards are proved sooner than they are planned, and larger ones seldom at all.
const CELLS: RangeInclusive<usize> = 17..=25;
/// These decide the largest groups: six tiles from 22 cells on, and seven below that.
const MAX_TILES: usize = 7;
const MAX_PLACEMENTS: u64 = 600_000_000;
const MIN_TILES: usize = 3;
const CORNER_HEAD_START: isize = 3;
/// The bytes of a whole library, and of the part of it that is among a size's default tables.
pub(crate) const WHOLE: u64 = 3_500_000_000;
pub(crate) const CORE: u64 = 500_000_000;

pub(crate) fn serves(size: Size) -> bool {
    CELLS.contains(&size.cells()) && !size.is_line()
}

/// The default tables of 5x5 are tuned, and need none.
pub(crate) fn has_core(size: Size) -> bool {
    serves(size) && !is_5x5(size)
}

pub(crate) fn is_5x5(size: Size) -> bool {
    (size.rows(), size.cols()) == (5, 5)
}

/// In tiles.
pub(crate) fn largest_group(size: Size) -> usize {
    let fits = |&tiles: &usize| Layout::placements(size, tiles) <= MAX_PLACEMENTS;
    (MIN_TILES..=MAX_TILES).rfind(fits).unwrap_or(MIN_TILES)
}

/// As few as can be.
fn groups_in_partition(size: Size) -> usize {
    (size.cells() - 1).div_ceil(largest_group(size))
}

/// All partitions into connected groups around one blank cell, the most compact first.
pub(crate) fn scheme(size: Size, blank_home: usize) -> Scheme {
    let largest = largest_group(size);
    let smallest = size.cells() - 1 - (groups_in_partition(size) - 1) * largest;
    covers(size, blank_home, connected(size, smallest.max(MIN_TILES)..=largest))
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

/// The tables of a library of up to so many bytes, the most useful first: each blank cell's most
/// compact partition, then each one's second, and so on. The corner starts earlier, since most goals
/// have the blank there.
pub(crate) fn keys(size: Size, most_bytes: u64) -> Vec<TableKey> {
    let schemes: Vec<_> = blank_cells(size).map(|blank| scheme(size, blank)).collect();
    let mut turns = Vec::new();
    for scheme in &schemes {
        let head_start = if scheme.blank_home == 0 { CORNER_HEAD_START } else { 0 };
        let partitions = scheme.partitions.iter().enumerate();
        turns.extend(partitions.map(|(nth, one)| (nth as isize - head_start, scheme, one)));
    }
    turns.sort_by_key(|&(turn, ..)| turn);
    let (mut known, mut sizes) = (HashMap::new(), HashMap::new());
    let (mut keys, mut seen, mut bytes) = (Vec::new(), BTreeSet::new(), 0);
    for (_, scheme, partition) in turns {
        let key =
            |&group| *known.entry((scheme.blank_home, group)).or_insert_with(|| scheme.key(group));
        let fresh: BTreeSet<_> =
            partition.groups().iter().map(key).filter(|k| !seen.contains(k)).collect();
        let of = |&key: &TableKey| {
            *sizes.entry(key.tiles()).or_insert_with(|| Needs::to_build(key).to_build)
        };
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

/// What `library-7` adds to the library of 5x5.
pub(crate) struct Sevens {
    /// The most useful first.
    pub large: Vec<TableKey>,
    /// The tables of three to five tiles that complete their partitions.
    pub small: BTreeSet<TableKey>,
}

pub(crate) fn sevens() -> Sevens {
    let size = Size::new(5, 5).expect("a size");
    let key = |grid: &str| {
        let marks = grid.replace('/', "");
        let homes = set_of(marks.match_indices('A').map(|(cell, _)| cell));
        TableKey::serving(size, homes, marks.find('_').expect("a blank")).0
    };
    let grids = include_str!("library-7.txt").lines().filter(|line| !line.starts_with('#'));
    let (shapes, mut small) = (connected(size, MIN_TILES..=5), BTreeSet::new());
    for blank in blank_cells(size) {
        let beside = shapes.iter().filter(|&&shape| shape >> blank & 1 == 0);
        small.extend(beside.map(|&shape| TableKey::serving(size, shape, blank).0));
    }
    Sevens { large: grids.map(key).collect(), small }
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

/// Every partition into as few as can be of these shapes, the most compact first.
fn covers(size: Size, blank_home: usize, shapes: BTreeSet<CellSet>) -> Scheme {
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
