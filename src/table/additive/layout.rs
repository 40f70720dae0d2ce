//! How the entries of a table are numbered.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, Weak},
};

use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::puzzle::{CellSet, Grid, MAX_SET_CELLS, Size, cells_of, set_of};

/// The most tiles in one group.
pub(crate) const MAX_GROUP: usize = 8;

pub(super) const FACTORIAL: [usize; MAX_GROUP + 1] = [1, 1, 2, 6, 24, 120, 720, 5040, 40320];

/// `BINOMIAL[n][k]` is n choose k.
static BINOMIAL: [[u64; MAX_GROUP + 1]; MAX_SET_CELLS + 1] = {
    let mut table = [[0; MAX_GROUP + 1]; MAX_SET_CELLS + 1];
    let mut n = 0;
    while n <= MAX_SET_CELLS {
        table[n][0] = 1;
        let mut k = 1;
        while n > 0 && k <= MAX_GROUP {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    table
};

/// The numbering shared by all tables of `tiles` tiles on one board size.
///
/// ```text
/// entry = order * row_bits + block
/// block = first block of the map + region of the blank
/// order = sum over tiles i of i! * (tiles below i that stand on a lower cell)
/// ```
///
/// A *map* is the set of occupied cells; maps are ranked by their value as a [`CellSet`]. The
/// free cells of a map fall into connected *regions*. The largest is region 0 (the lowest of
/// equals), and the others, its *pockets*, follow in the order of their lowest cells.
///
/// Most moves keep the order, and those of the lowest tiles change the rank only a little. So a
/// search finds many of its entries on cache lines that it has just used.
pub(crate) struct Layout {
    pub size: Size,
    pub grid: Grid,
    pub tiles: usize,
    pub blocks: usize,
    /// `blocks`, rounded up to whole 64-bit words.
    pub row_bits: usize,
    /// By rank.
    pub maps: Vec<MapBlocks>,
    /// Patterns of a byte for each cell: its region. Few occur, so maps share them and they stay in
    /// cache.
    pub patterns: Vec<u8>,
    /// By cell, then by home.
    homeward: Vec<CellSet>,
}

#[derive(Clone, Copy)]
pub(crate) struct MapBlocks {
    pub first: u32,
    /// Where its pattern starts.
    pub pattern: u32,
}

pub(super) type Regions = SmallVec<[CellSet; 8]>;

impl Layout {
    /// The one that is in use for this size and number of tiles, or else a new one.
    pub fn shared(size: Size, tiles: usize) -> Arc<Self> {
        static IN_USE: Mutex<BTreeMap<(Size, usize), Weak<Layout>>> = Mutex::new(BTreeMap::new());
        let in_use = || IN_USE.lock().expect("not poisoned");
        let known = in_use().get(&(size, tiles)).and_then(Weak::upgrade);
        known.unwrap_or_else(|| {
            let layout = Arc::new(Self::new(size, tiles));
            in_use().insert((size, tiles), Arc::downgrade(&layout));
            layout
        })
    }

    pub fn new(size: Size, tiles: usize) -> Self {
        let homeward = |cell: usize| {
            let next: SmallVec<[_; 4]> = size.neighbours(cell).map(|(_, next)| next).collect();
            (0..size.cells()).map(move |home| {
                let distance = size.distance(cell, home);
                set_of(next.iter().copied().filter(|&next| size.distance(next, home) < distance))
            })
        };
        let mut layout = Self {
            size,
            grid: Grid::new(size),
            tiles,
            blocks: 0,
            row_bits: 0,
            maps: Vec::with_capacity(Self::map_count(size, tiles) as usize),
            patterns: vec![0; size.cells()],
            homeward: (0..size.cells()).flat_map(homeward).collect(),
        };
        let mut known = FxHashMap::default();
        for map in layout.all_maps() {
            let regions = layout.regions(map);
            let mut pattern = 0;
            if regions.len() > 1 {
                pattern = *known.entry(Regions::from(&regions[1..])).or_insert_with(|| {
                    let region_of = |cell| regions.iter().position(|set| set >> cell & 1 == 1);
                    let start = layout.patterns.len() as u32;
                    let cells = 0..size.cells();
                    layout.patterns.extend(cells.map(|cell| region_of(cell).unwrap_or(0) as u8));
                    start
                });
            }
            layout.maps.push(MapBlocks { first: layout.blocks as u32, pattern });
            layout.blocks += regions.len();
        }
        layout.row_bits = layout.blocks.next_multiple_of(64);
        layout
    }

    /// The ways to place the tiles. There are a few more entries, for the blank's regions.
    pub fn placements(size: Size, tiles: usize) -> u64 {
        Self::map_count(size, tiles) * FACTORIAL[tiles] as u64
    }

    pub fn map_count(size: Size, tiles: usize) -> u64 {
        BINOMIAL[size.cells()][tiles]
    }

    /// Within a few percent of `blocks`, without visiting every map.
    pub fn estimate_blocks(size: Size, tiles: usize) -> u64 {
        const SAMPLES: u64 = 1000;
        let (grid, mut rng) = (Grid::new(size), ChaCha8Rng::seed_from_u64(0));
        let mut cells: Vec<_> = (0..size.cells()).collect();
        let regions = (0..SAMPLES).map(|_| {
            let map = set_of(cells.partial_shuffle(&mut rng, tiles).0.iter().copied());
            grid.regions(grid.all & !map).count() as u64
        });
        Self::map_count(size, tiles) * regions.sum::<u64>() / SAMPLES
    }

    /// The entries of a block.
    pub fn orders(&self) -> usize {
        FACTORIAL[self.tiles]
    }

    /// The inverse of [`block`](Self::block).
    pub fn map_and_region(&self, block: usize) -> (CellSet, CellSet) {
        let rank = self.maps.partition_point(|map| map.first as usize <= block) - 1;
        let (mut map, mut rest) = (0, rank as u64);
        for nth in (1..=self.tiles).rev() {
            let cell = BINOMIAL.partition_point(|ways| ways[nth] <= rest) - 1;
            (map, rest) = (map | 1 << cell, rest - BINOMIAL[cell][nth]);
        }
        (map, self.regions(map)[block - self.maps[rank].first as usize])
    }

    pub fn data_bytes(&self) -> usize {
        self.row_bits / 8 * FACTORIAL[self.tiles]
    }

    /// The neighbours of a cell that are nearer to `home`.
    #[inline(always)]
    pub fn homeward(&self, cell: usize, home: usize) -> CellSet {
        self.homeward[cell * self.size.cells() + home]
    }

    /// Every map, by rank.
    pub fn all_maps(&self) -> impl Iterator<Item = CellSet> + use<> {
        Self::maps_from((1 << self.tiles) - 1).take(Self::map_count(self.size, self.tiles) as usize)
    }

    /// `map` and the maps after it: each the next number with as many bits set.
    pub fn maps_from(map: CellSet) -> impl Iterator<Item = CellSet> {
        std::iter::successors(Some(map), |&map| {
            let carried = map.checked_add(map & map.wrapping_neg())?;
            Some(carried | (map ^ carried) >> 2 >> map.trailing_zeros())
        })
    }

    pub(super) fn regions(&self, map: CellSet) -> Regions {
        let mut regions: Regions = self.grid.regions(self.grid.all & !map).collect();
        let largest = (0..regions.len()).rev().max_by_key(|&index| regions[index].count_ones());
        regions[..=largest.expect("the blank needs a cell")].rotate_right(1);
        regions
    }

    /// What a tile adds to the rank of its map, when so many tiles stand on lower cells.
    pub const fn rank_term(cell: usize, below: usize) -> usize {
        BINOMIAL[cell][below + 1] as usize
    }

    /// What `cells` add to the rank of a map that has `before` cells below all of them.
    #[inline]
    pub fn rank_of(cells: CellSet, before: usize) -> usize {
        cells_of(cells).zip(before + 1..).map(|(cell, nth)| BINOMIAL[cell][nth] as usize).sum()
    }

    #[inline(always)]
    pub fn block(&self, rank: usize, blank: usize) -> usize {
        let blocks = self.maps[rank];
        let region = self.patterns[blocks.pattern as usize + blank];
        blocks.first as usize + usize::from(region)
    }

    /// The rank of the map and the order, when tile `i` stands on `cells[i]`.
    #[inline(always)]
    pub fn locate(cells: &[u8]) -> (usize, usize) {
        let below = |set: CellSet, cell: u8| (set & !(!0 << (cell % 64))).count_ones() as usize;
        let (mut map, mut order, mut rank) = (0, 0, 0);
        for (&cell, weight) in cells.iter().zip(FACTORIAL) {
            order += below(map, cell) * weight;
            map |= 1 << (cell % 64);
        }
        for &cell in cells {
            rank += BINOMIAL[usize::from(cell % 64)][below(map, cell) % MAX_GROUP + 1];
        }
        (rank as usize, order)
    }

    /// The entry where tile `i` stands on `cells[i]`.
    #[inline(always)]
    pub fn entry(&self, cells: &[u8], blank: usize) -> usize {
        let (rank, order) = Self::locate(cells);
        order * self.row_bits + self.block(rank, blank)
    }

    /// The inverse of the order: how many tiles stand on lower cells than each tile.
    pub fn slots(order: usize, tiles: usize) -> SmallVec<[u8; MAX_GROUP]> {
        let mut slots = SmallVec::<[u8; MAX_GROUP]>::new();
        for (tile, weight) in FACTORIAL.iter().enumerate().take(tiles) {
            let slot = (order / weight % (tile + 1)) as u8;
            slots.iter_mut().filter(|other| **other >= slot).for_each(|other| *other += 1);
            slots.push(slot);
        }
        slots
    }

    /// The order after the tile in slot `from` passes its neighbours and lands in slot `to`.
    pub fn rotated(order: usize, tiles: usize, from: u8, to: u8) -> usize {
        let mut slots = Self::slots(order, tiles);
        for slot in &mut slots {
            *slot = match *slot {
                moved if moved == from => to,
                passed if from < passed && passed <= to => passed - 1,
                passed if to <= passed && passed < from => passed + 1,
                other => other,
            };
        }
        Self::locate(&slots).1
    }

    /// The parity of row plus column, summed over a map. Every move of a tile flips it.
    pub fn colour(&self, map: CellSet) -> usize {
        cells_of(map).map(|cell| self.size.distance(0, cell)).sum::<usize>() % 2
    }
}
