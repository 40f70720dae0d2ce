//! A heuristic, laid out for the kernel: by the tile that moves.

use std::{marker::PhantomData, ops::Range, sync::Arc};

use smallvec::SmallVec;

use super::{
    BANK, MAX_CELLS,
    lookup::{MOST, TableAddresses},
    numbering::{Cells, Numbering, numbering},
    setup::Slot,
};
use crate::{
    heuristic::{Additive, View},
    kernel::{
        half::{Half, WasteLimit},
        simd::{NOTHING, Vector},
    },
    puzzle::{Size, cells_of},
    table::MAX_GROUP,
};

/// For a heuristic in which no tile is in more than `WIDTH` different groups.
pub(super) struct Lanes<V, const WIDTH: usize, const BANKS: usize> {
    /// By home.
    pub tiles: [Tile<WIDTH, BANKS>; MAX_CELLS],
    /// For each tile, a bit for each of its slots in the heuristic.
    pub slots_of: [[u32; BANKS]; MAX_CELLS],
    /// For each slot, the bits of its first eight lanes, and of the others.
    pub lanes_of_slot: [[[u8; BANK]; 2]; BANKS],
    /// For each cell of the blank and each tile, the moves that would take the tile away from home.
    pub away: [[u8; MAX_CELLS]; MAX_CELLS],
    /// Likewise those that would take it towards its start, in a half of a two-way search.
    pub back: [[u8; MAX_CELLS]; MAX_CELLS],
    /// For each cell of the blank, its moves, and where each of the four takes it.
    pub on_board: [u8; MAX_CELLS],
    pub targets: [[u8; 8]; MAX_CELLS],
    /// For each cell, the table's cell under each symmetry.
    pub turned: [[u8; 8]; MAX_CELLS],
    pub numbering: Numbering,
    /// For each cell, `16 * row + column`.
    pub places: [u8; MAX_CELLS],
    /// A bit for each lane of the heuristic, and that of the lane behind, if there is one.
    pub in_use: u32,
    pub behind: u32,
    /// The bits of the two lanes that decide a move's waste, or none.
    measured: u32,
    pub limit: WasteLimit,
    /// By lane, what a rise leaves in a slot beyond a fall: two more of distance, and of excess.
    pub rise_over_fall: [u8; MOST],
    pub blank_home: u8,
    /// What the tiles point to, and what those point to.
    sources: Vec<TableAddresses>,
    _tables: (Arc<Additive>, Option<Half>),
    _vector: PhantomData<fn() -> V>,
}

/// One tile's groups. A group that several partitions share is there once.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Tile<const WIDTH: usize, const BANKS: usize> {
    /// The homes of each group's tiles, in the table's order. The blank's stands in for this
    /// tile's own, since it is about to move there.
    members: [Cells; WIDTH],
    /// The table's cell is `place * per_place + row * per_row + origin`, in pairs of bytes.
    per_place: [Cells; WIDTH],
    per_row: [Cells; WIDTH],
    origin: [Cells; WIDTH],
    /// For each slot of one of its groups, a lane that has it.
    pub updates: [[u8; BANK]; BANKS],
    /// For a move towards home, and for one away.
    pub changes: [Change; 2],
    pub sources: [*const TableAddresses; WIDTH],
    /// For each group, an index into `turned`.
    pub symmetries: [u8; MOST],
    /// These two are by lane.
    pub group_of_lane: [u8; MOST],
    pub slots: [u8; MOST],
    pub groups: usize,
}

// SAFETY: sources are never written to once they are pointed at.
unsafe impl<const WIDTH: usize, const BANKS: usize> Send for Tile<WIDTH, BANKS> {}
// SAFETY: as above.
unsafe impl<const WIDTH: usize, const BANKS: usize> Sync for Tile<WIDTH, BANKS> {}

/// By lane.
#[derive(Clone, Copy)]
pub(super) struct Change {
    /// All ones where the tile is loose and this move raises its Manhattan distance.
    pub loose_rises: [u8; MOST],
    /// What a fall adds to a slot: one less distance, and one less half excess if away from home.
    pub fall: [u8; MOST],
}

impl<const WIDTH: usize, const BANKS: usize> Tile<WIDTH, BANKS> {
    const IN_NO_GROUP: Self = Self {
        members: [[NOTHING; _]; _],
        per_place: [[0; _]; _],
        per_row: [[0; _]; _],
        origin: [[NOTHING; _]; _],
        updates: [[NOTHING; _]; _],
        changes: [
            Change { loose_rises: [0; _], fall: [0u8.wrapping_sub(64); _] },
            Change { loose_rises: [0; _], fall: [0u8.wrapping_sub(65); _] },
        ],
        sources: [std::ptr::null(); _],
        symmetries: [0; _],
        group_of_lane: [NOTHING; _],
        slots: [NOTHING; _],
        groups: 0,
    };

    /// The [`Cells`] of one, two or four of its groups, after it has moved to the blank's place.
    #[inline(always)]
    pub fn project<V: Vector>(&self, places: &[u8; MAX_CELLS], groups: Range<usize>) -> V {
        let places = V::look_up(places, V::load(self.members[groups.clone()].as_flattened()));
        let rows = places.shift_right_four16().and(V::splat(15));
        V::load(self.origin[groups.clone()].as_flattened())
            .add16(places.mul16(V::load(self.per_place[groups.clone()].as_flattened())))
            .add16(rows.mul16(V::load(self.per_row[groups].as_flattened())))
    }
}

impl<V: Vector, const WIDTH: usize, const BANKS: usize> Lanes<V, WIDTH, BANKS> {
    pub fn new(heuristic: &Arc<Additive>, half: Option<&Half>, slots: &[Slot<'_>]) -> Box<Self> {
        let behind = u32::from(half.is_some()) << heuristic.views.len();
        let (size, views) = (heuristic.scheme.size, slots.iter().filter_map(|slot| slot.view));
        let largest = views.clone().map(|view| view.len).max().unwrap_or(0);
        let mut lanes = Box::new(Self {
            tiles: [Tile::IN_NO_GROUP; _],
            slots_of: [[0; _]; _],
            lanes_of_slot: [[[0; _]; _]; _],
            away: away(size),
            back: [[0; _]; _],
            on_board: [0; _],
            targets: [[0; _]; _],
            turned: [[0; _]; _],
            numbering: numbering::<V>(size.cells(), largest),
            places: std::array::from_fn(|cell| place(size, cell)),
            in_use: (1 << heuristic.views.len()) - 1,
            behind,
            measured: behind | u32::from(half.is_some()),
            limit: half.map(|half| half.limit).unwrap_or_default(),
            rise_over_fall: std::array::from_fn(|lane| 2 << 6 | u8::from(1 << lane != behind)),
            blank_home: heuristic.scheme.blank_home as u8,
            sources: views.map(|view| TableAddresses::of(&view.table)).collect(),
            _tables: (heuristic.clone(), half.cloned()),
            _vector: PhantomData,
        });
        for blank in 0..size.cells() {
            for (direction, target) in size.neighbours(blank) {
                lanes.on_board[blank] |= 1 << direction as u8;
                lanes.targets[blank][direction as usize] = target as u8;
            }
        }
        for (home, &start) in half.iter().flat_map(|half| half.starts.iter().enumerate()) {
            for (back, away) in lanes.back.iter_mut().zip(&lanes.away) {
                back[home] = !away[usize::from(start)];
            }
        }
        let (mut symmetries, mut source) = (SmallVec::new(), 0);
        for (index, slot) in slots.iter().enumerate() {
            let (bank, in_bank) = (index / BANK, index % BANK);
            if let Some(view) = slot.view {
                let symmetry = lanes.symmetry(view, &mut symmetries);
                lanes.add_group(size, view, symmetry, source);
                source += 1;
            }
            for (bits, byte) in lanes.lanes_of_slot[bank].iter_mut().zip(slot.lanes.to_le_bytes()) {
                bits[in_bank] = byte;
            }
            for home in cells_of(slot.homes) {
                lanes.slots_of[home][bank] |= u32::from(!slot.is_behind) << in_bank;
                let tile = &mut lanes.tiles[home];
                for lane in cells_of(slot.lanes.into()) {
                    tile.slots[lane] = index as u8;
                    if slot.view.is_some() {
                        tile.group_of_lane[lane] = tile.groups as u8 - 1;
                        tile.updates[bank][in_bank] = lane as u8;
                    } else {
                        tile.changes[1].loose_rises[lane] = u8::MAX;
                    }
                    if slot.is_behind {
                        tile.changes[1].fall[lane] = tile.changes[0].fall[lane];
                    }
                }
            }
        }
        lanes
    }

    /// Of a move that raises these lanes.
    #[inline(always)]
    pub fn waste(&self, rises: u32) -> u32 {
        ((rises ^ self.behind) & self.measured).count_ones()
    }

    /// The index of a view's symmetry in `turned`, which gets it if it is not among the `known`.
    fn symmetry<'a>(&mut self, view: &'a View, known: &mut SmallVec<[&'a View; 8]>) -> u8 {
        let index = known.iter().position(|other| other.cells == view.cells);
        index.unwrap_or_else(|| {
            for (turned, cell) in self.turned.iter_mut().zip(view.cells) {
                turned[known.len()] = cell;
            }
            known.push(view);
            known.len() - 1
        }) as u8
    }

    fn add_group(&mut self, size: Size, view: &View, symmetry: u8, source: usize) {
        // A symmetry is linear in the row and the column.
        let step_to = |cell: usize| i16::from(view.cells[cell]) - i16::from(view.cells[0]);
        let (per_col, per_row) = (step_to(1), step_to(size.cols()));
        let repeated = |pair: i16| std::array::from_fn(|byte| pair.to_le_bytes()[byte % 2]);
        let padded =
            |bytes: Cells| std::array::from_fn(|n| if n < view.len { bytes[n] } else { NOTHING });
        let (members, origin) = (padded(view.tiles), padded([view.cells[0]; MAX_GROUP]));
        for (nth, &home) in view.tiles[..view.len].iter().enumerate() {
            let tile = &mut self.tiles[usize::from(home)];
            let group = tile.groups;
            (tile.members[group], tile.origin[group]) = (members, origin);
            tile.members[group][nth] = self.blank_home;
            tile.per_place[group] = repeated(per_col);
            tile.per_row[group] = repeated(per_row - 16 * per_col);
            (tile.sources[group], tile.symmetries[group]) = (&self.sources[source], symmetry);
            tile.groups += 1;
        }
    }
}

pub(super) fn place(size: Size, cell: usize) -> u8 {
    let (row, col) = size.row_col(cell);
    (16 * row + col) as u8
}

fn away(size: Size) -> [[u8; MAX_CELLS]; MAX_CELLS] {
    let rows: [u8; MAX_CELLS] = std::array::from_fn(|cell| size.row_col(cell).0 as u8);
    let cols: [u8; MAX_CELLS] = std::array::from_fn(|cell| size.row_col(cell).1 as u8);
    // The tile goes the other way than the blank: it is away from home if the blank is towards it.
    std::array::from_fn(|blank| {
        std::array::from_fn(|home| {
            u8::from(rows[home] < rows[blank])
                | u8::from(cols[home] < cols[blank]) << 1
                | u8::from(cols[home] > cols[blank]) << 2
                | u8::from(rows[home] > rows[blank]) << 3
        })
    })
}
