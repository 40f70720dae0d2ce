use std::collections::BTreeSet;

use crate::{
    puzzle::{CellSet, Grid, Size, Symmetry},
    table::{MAX_GROUP, TableKey, check_size},
};

/// The most partitions that one search takes the maximum of, mirror images included.
pub(crate) const MAX_PARTITIONS: usize = 16;

/// Disjoint groups of tiles, each given by its tiles' homes. A tile in no group counts by its
/// Manhattan distance.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Partition(Vec<CellSet>);

impl Partition {
    pub fn new(groups: impl IntoIterator<Item = CellSet>) -> Self {
        // The table of a lone tile would only repeat its Manhattan distance.
        let mut groups: Vec<_> =
            groups.into_iter().filter(|group| group.count_ones() > 1).collect();
        groups.sort_unstable_by_key(|group| group.trailing_zeros());
        Self(groups)
    }

    pub fn groups(&self) -> &[CellSet] {
        &self.0
    }

    pub fn turned(&self, symmetry: Symmetry) -> Self {
        Self::new(self.0.iter().map(|&group| symmetry.cells(group)))
    }
}

/// Groups after their free cell has slid from `blank` to `target`, as the blank would.
pub(super) fn with_blank_moved(
    mut groups: Vec<CellSet>,
    size: Size,
    mut blank: usize,
    target: usize,
) -> Vec<CellSet> {
    while blank != target {
        let cells = size.neighbours(blank).map(|(_, cell)| cell);
        let next = cells.min_by_key(|&cell| size.distance(cell, target)).expect("two cells");
        for group in groups.iter_mut().filter(|group| **group >> next & 1 == 1) {
            *group ^= 1 << next | 1 << blank;
        }
        blank = next;
    }
    groups
}

/// Partitions of one goal's tiles. The heuristic is the largest of their sums.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Scheme {
    pub size: Size,
    pub blank_home: usize,
    pub partitions: Vec<Partition>,
}

impl Scheme {
    /// Drops repeated partitions.
    pub fn new(size: Size, blank_home: usize, all: impl IntoIterator<Item = Partition>) -> Self {
        let mut seen = BTreeSet::new();
        let partitions = all.into_iter().filter(|partition| seen.insert(partition.clone()));
        Self { size, blank_home, partitions: partitions.collect() }
    }

    /// From untrusted groups, if they are partitions of the tiles.
    pub fn checked(size: Size, blank_home: usize, all: &[Vec<CellSet>]) -> Option<Self> {
        check_size(size).ok()?;
        let tiles = Grid::new(size).all ^ 1 << blank_home;
        let take = |free: CellSet, &group: &CellSet| {
            (group & !free == 0 && group.count_ones() as usize <= MAX_GROUP).then_some(free ^ group)
        };
        let is_valid = (1..=MAX_PARTITIONS).contains(&all.len())
            && all.iter().all(|groups| groups.iter().try_fold(tiles, take).is_some());
        is_valid.then(|| Self::new(size, blank_home, all.iter().cloned().map(Partition::new)))
    }

    /// Each different group once.
    pub fn groups(&self) -> BTreeSet<CellSet> {
        self.partitions.iter().flat_map(Partition::groups).copied().collect()
    }

    /// Whether it can serve a half of a two-way search, which adds a partition and counts no loose
    /// tiles.
    pub fn suits_half(&self) -> bool {
        let tiles =
            |one: &Partition| one.groups().iter().map(|group| group.count_ones()).sum::<u32>();
        self.partitions.len() < MAX_PARTITIONS
            && self.partitions.iter().all(|one| tiles(one) as usize == self.size.cells() - 1)
    }

    /// In tiles.
    pub fn largest_group(&self) -> usize {
        self.groups().iter().map(|group| group.count_ones() as usize).max().unwrap_or(0)
    }

    /// Each partition as a grid of a partition file, with `/` between rows.
    pub fn grids(&self) -> Vec<String> {
        let grid = |partition: &Partition| {
            let mark = |cell: usize| {
                let mut lettered = partition.groups().iter().zip(('A'..='Z').chain('a'..='z'));
                let loose = if cell == self.blank_home { '_' } else { '.' };
                lettered
                    .find(|(group, _)| *group >> cell & 1 == 1)
                    .map_or(loose, |(_, letter)| letter)
            };
            let marks: Vec<_> = (0..self.size.cells()).map(mark).collect();
            marks.chunks(self.size.cols()).map(String::from_iter).collect::<Vec<_>>().join("/")
        };
        self.partitions.iter().map(grid).collect()
    }

    pub fn key(&self, group: CellSet) -> TableKey {
        TableKey::serving(self.size, group, self.blank_home).0
    }

    pub fn keys(&self) -> BTreeSet<TableKey> {
        self.groups().into_iter().map(|group| self.key(group)).collect()
    }
}
