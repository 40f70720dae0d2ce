//! A heuristic, laid out for the kernel: by slot, and by the tile that moves.

use std::{marker::PhantomData, sync::Arc};

use super::{
    BANK, LANES_PER_BANK, MAX_CELLS, NO_SLOT, SLOTS, geometry::Geometry, lookup::Tables,
    numbering::Cells,
};
use crate::{
    heuristic::Additive,
    kernel::{
        half::{Half, WasteLimit},
        simd::{NOTHING, Vector},
        slots::{Partitions, Slot, Slots, measuring},
    },
    puzzle::cells_of,
};

/// The groups of a tile that one vector holds.
pub(super) const FEW: usize = 4;

pub(super) struct Lanes<V, const BANKS: usize> {
    /// By home.
    pub tiles: [Tile<BANKS>; MAX_CELLS],
    pub slots_of: [Slots; MAX_CELLS],
    /// By slot, the homes of the group's tiles, in its table's order.
    pub members: [Cells; SLOTS + 1],
    pub tables: Tables,
    pub geometry: Geometry,
    /// For each cell of the blank and each tile, the moves that would take the tile towards its
    /// start, in a half of a two-way search.
    pub back: [[u8; MAX_CELLS]; MAX_CELLS],
    /// For each eight lanes and each set of those, the slots that are in any of them.
    slots_of_lanes: [[[Slots; 256]; LANES_PER_BANK / 8]; BANKS],
    /// By slot, what a rise adds beyond a fall: two more of distance, and of excess.
    pub rise_over_fall: [[u8; BANK]; BANKS],
    pub in_use: Partitions,
    pub with_table: Slots,
    /// In a half, the slots that measure waste, and those of them that are behind.
    pub measuring: Slots,
    pub behind: Slots,
    pub limit: WasteLimit,
    /// Whether no tile has more than that, in a search that is not a half.
    pub has_few_groups: bool,
    /// What `tables` points to.
    _views: (Arc<Additive>, Option<Half>),
    _vector: PhantomData<fn() -> V>,
}

/// What a move of one tile changes.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Tile<const BANKS: usize> {
    /// What a fall adds to each slot, for a move towards home and for one away: one less distance, and
    /// one less half excess if away.
    pub falls: [[[u8; BANK]; BANKS]; 2],
    /// By lane, where its slot is in a set of slots: the byte, and the bit in that.
    pub slot_bytes: [[u8; LANES_PER_BANK]; BANKS],
    pub slot_bits: [[u8; LANES_PER_BANK]; BANKS],
    /// The members and slots of its groups, if it has few, and their number.
    pub members: [Cells; FEW],
    pub slots: [u8; FEW],
    pub groups: usize,
}

impl<V: Vector, const BANKS: usize> Lanes<V, BANKS> {
    pub fn new(heuristic: &Arc<Additive>, half: Option<&Half>, slots: &[Slot<'_>]) -> Box<Self> {
        let (size, count) = (heuristic.scheme.size, heuristic.views.len());
        let (falls, slot_bytes, slot_bits) = ([[[0; _]; _]; _], [[NOTHING; _]; _], [[1; _]; _]);
        let mut lanes = Box::new(Self {
            tiles: [Tile {
                falls,
                slot_bytes,
                slot_bits,
                members: [[0; _]; _],
                slots: [NO_SLOT; _],
                groups: 0,
            }; _],
            slots_of: [0; _],
            members: [[0; _]; _],
            tables: Tables::new::<V>(size, slots),
            geometry: Geometry::new(size, heuristic.scheme.blank_home as u8),
            back: [[0; _]; _],
            slots_of_lanes: [[[0; _]; _]; _],
            rise_over_fall: [[0; _]; _],
            in_use: Partitions::MAX >> (Partitions::BITS - count as u32),
            with_table: 0,
            measuring: measuring(slots),
            behind: 0,
            limit: half.map(|half| half.limit).unwrap_or_default(),
            has_few_groups: half.is_none(),
            _views: (heuristic.clone(), half.cloned()),
            _vector: PhantomData,
        });
        slots.iter().enumerate().for_each(|(index, slot)| lanes.add_slot(index, slot));
        for (first, sets) in (0..count).step_by(8).zip(lanes.slots_of_lanes.as_flattened_mut()) {
            for set in 1..1usize << (count - first).min(8) {
                let lowest = 1 << set.trailing_zeros();
                sets[set] = sets[lowest] | sets[set ^ lowest];
            }
        }
        for (home, &start) in half.iter().flat_map(|half| half.starts.iter().enumerate()) {
            for (back, away) in lanes.back.iter_mut().zip(&lanes.geometry.away) {
                back[home] = !away[usize::from(start)];
            }
        }
        lanes
    }

    fn add_slot(&mut self, index: usize, slot: &Slot<'_>) {
        for lane in cells_of(slot.partitions.into()) {
            self.slots_of_lanes.as_flattened_mut()[lane / 8][1 << (lane % 8)] |= 1 << index;
            for home in cells_of(slot.homes) {
                self.tiles[home].slot_bytes.as_flattened_mut()[lane] = index as u8 / 8;
                self.tiles[home].slot_bits.as_flattened_mut()[lane] = 1 << (index % 8);
            }
        }
        cells_of(slot.homes).for_each(|home| self.slots_of[home] |= 1 << index);
        let Some(view) = slot.view else { return };
        let excess = u8::from(slot.partitions != 0);
        self.members[index] = view.tiles;
        self.with_table |= 1 << index;
        self.behind |= Slots::from(slot.partitions == 0) << index;
        self.rise_over_fall.as_flattened_mut()[index] = 2 << 6 | excess;
        for home in cells_of(slot.homes) {
            let tile = &mut self.tiles[home];
            (tile.members[tile.groups % FEW], tile.slots[tile.groups % FEW]) =
                (view.tiles, index as u8);
            tile.groups += 1;
            self.has_few_groups &= tile.groups <= FEW;
            for (falls, excess) in tile.falls.iter_mut().zip([0, excess]) {
                falls.as_flattened_mut()[index] = (1 << 6 | excess).wrapping_neg();
            }
        }
    }

    /// The slots that are in any of these lanes.
    #[inline(always)]
    pub fn slots_in(&self, lanes: Partitions) -> Slots {
        let mut slots = 0;
        for (nth, sets) in self.slots_of_lanes.as_flattened().iter().enumerate() {
            slots |= sets[(lanes >> (8 * nth)) as usize % 256];
        }
        slots
    }
}
