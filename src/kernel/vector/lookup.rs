//! Reads the bits of many entries, a block at a time.
//!
//! A lookup is cut into stages, and the stages of different blocks take turns. So the waits for
//! memory pass while other blocks are computed.

use super::{
    NO_SLOT, SLOTS,
    numbering::{BLOCK, Cells, Entries, Frames, Numbering, Numbers, numbering},
};
use crate::{
    heuristic::MAX_PARTITIONS,
    kernel::{BATCH, simd::Vector, slots::Slot},
    puzzle::Size,
    system::memory::prefetch,
    table::MapBlocks,
};

/// By slot, the addresses of each table and of its layout.
pub(super) struct Tables {
    bits: [*const u8; SLOTS + 1],
    row_bytes: [usize; SLOTS + 1],
    maps: [*const MapBlocks; SLOTS + 1],
    patterns: [*const u8; SLOTS + 1],
    frames: Frames,
    numbering: Numbering,
}

// SAFETY: tables and layouts are never written to.
unsafe impl Send for Tables {}
// SAFETY: as above.
unsafe impl Sync for Tables {}

impl Tables {
    /// The slots' tables must outlive it. Where there is none, it has a table of no tiles.
    pub fn new<V: Vector>(size: Size, slots: &[Slot<'_>]) -> Self {
        let views = slots.iter().enumerate().filter_map(|(index, slot)| Some((index, slot.view?)));
        let largest = views.clone().map(|(_, view)| view.len).max().unwrap_or(0);
        let mut tables = Self {
            bits: [&0; _],
            row_bytes: [0; _],
            maps: [&MapBlocks { first: 0, pattern: 0 }; _],
            patterns: [&0; _],
            frames: Frames::default(),
            numbering: numbering::<V>(size.cells(), largest),
        };
        for (slot, view) in views {
            let layout = view.table.layout();
            (tables.bits[slot], tables.row_bytes[slot]) =
                (view.table.bits().as_ptr(), layout.row_bits / 8);
            (tables.maps[slot], tables.patterns[slot]) =
                (layout.maps.as_ptr(), layout.patterns.as_ptr());
            tables.frames.set(slot, size, &view.cells, view.len);
        }
        tables
    }
}

/// The most lookups that one move can take.
pub(super) const MOST: usize = MAX_PARTITIONS;

/// Where a move's lookups go. Anything may be written past the last of them.
pub(super) struct Room<'a> {
    pub places: &'a mut [Cells; MOST],
    pub froms: &'a mut [u8; MOST],
    pub tos: &'a mut [u8; MOST],
    pub slots: &'a mut [u8; MOST],
}

/// Moves that each take up to `WIDTH` lookups.
pub(super) trait Queries {
    const WIDTH: usize;

    /// Writes the lookups of the `nth` move, and returns how many there are.
    fn ask(&mut self, nth: usize, room: Room<'_>) -> usize;

    /// Takes a byte for each of them, all ones if its bit is zero. Returns what `ask` returned.
    fn answer(&mut self, nth: usize, zeros: &[u8; MOST]) -> usize;
}

/// A block of lookups as they were asked. The last move's may run over its end.
#[repr(C, align(64))]
struct Asked {
    places: [Cells; BLOCK + MOST],
    slots: [u8; BLOCK + MOST],
    froms: [u8; BLOCK + MOST],
    tos: [u8; BLOCK + MOST],
}

/// Where the bits of a block are.
#[repr(C, align(64))]
struct Located {
    addresses: [*const u8; BLOCK],
    /// The low three bits: which bit of the byte at its address an entry is.
    shifts: [u8; BLOCK],
    /// How many runs of lookups the block holds, and the moves that had been asked by its end.
    runs: usize,
    moves: usize,
}

/// The scalar stages are unrolled for this many lookups.
const RUN: usize = 8;
/// A block is located so many ticks after it was asked, and read so many ticks after.
const LOCATE_LAG: usize = 2;
const READ_LAG: usize = 4;

/// The most moves that the pipeline takes at a time.
pub(super) const MOVES: usize = (4 * BATCH).next_power_of_two();

/// Its rings are as short as can be, since the lookups push all else out of the first cache.
pub(super) struct Pipeline {
    asked: [Asked; 2],
    numbers: [Numbers; LOCATE_LAG],
    located: [Located; READ_LAG + 1],
    /// For each lookup, the table's byte, and then what `answer` takes.
    bytes: [[u8; BLOCK]; MOVES * MOST / BLOCK + 1],
}

// SAFETY: its pointers are only used within the `run` that stored them.
unsafe impl Send for Pipeline {}

impl Default for Pipeline {
    fn default() -> Self {
        // SAFETY: it holds only integers and raw pointers.
        unsafe { std::mem::zeroed() }
    }
}

impl Pipeline {
    /// Asks and answers so many moves, in order. Returns the lookups, and the queries back.
    ///
    /// # Safety
    ///
    /// Each lookup must have a slot whose table is alive, a different place on the board for each of
    /// that table's tiles, and one for the blank.
    #[inline(always)]
    pub unsafe fn run<V: Vector, Q: Queries>(
        &mut self,
        tables: &Tables,
        count: usize,
        mut queries: Q,
    ) -> (usize, Q) {
        let ring = self.located.len();
        assert!(count <= MOVES);
        let (mut asked, mut left_over, mut blocks) = (0, 0, 0);
        let (mut answered, mut answerable, mut lookups, mut tick) = (0, 0, 0, 0);
        while answered < count {
            if asked < count || left_over > 0 {
                (asked, left_over) = self.fill(tick, count, &mut queries, asked, left_over);
                blocks += 1;
            }
            let behind = |lag: usize| Some(tick.wrapping_sub(lag)).filter(|&block| block < blocks);
            if let Some(nth) = behind(READ_LAG) {
                // SAFETY: this block has been located.
                unsafe { self.located[nth % ring].read(&mut self.bytes[nth]) };
            }
            if let Some(nth) = behind(LOCATE_LAG) {
                // SAFETY: the numbers are this block's, and its lookups are valid by our contract.
                unsafe { self.located[nth % ring].locate(tables, &self.numbers[nth % LOCATE_LAG]) };
            }
            if let Some(nth) = behind(READ_LAG) {
                self.located[nth % ring].pick_bits::<V>(&mut self.bytes[nth]);
            }
            if let Some(nth) = behind(0) {
                let numbers = &mut self.numbers[nth % LOCATE_LAG];
                (tables.numbering)(self.asked[nth % 2].entries(), &tables.frames, numbers);
                in_runs(self.located[nth % ring].runs, |nth| {
                    prefetch(tables.maps[slot(numbers, nth)].wrapping_add(numbers.rank(nth)));
                });
            }
            // A move may end in the block after its own, so it waits for that one too.
            for nth in answered..answerable {
                // SAFETY: there are bytes for the most lookups of every move.
                let zeros = unsafe { &*self.bytes.as_ptr().byte_add(lookups).cast() };
                lookups += queries.answer(nth, zeros);
            }
            answered = answerable;
            answerable = behind(READ_LAG).map_or(answered, |nth| self.located[nth % ring].moves);
            tick += 1;
        }
        (lookups, queries)
    }

    /// Fills a block, starting with the lookups that ran over the end of the one before. Returns
    /// the moves asked by then, and the lookups that run over this one.
    #[inline(always)]
    fn fill<Q: Queries>(
        &mut self,
        nth: usize,
        count: usize,
        queries: &mut Q,
        mut asked: usize,
        mut filled: usize,
    ) -> (usize, usize) {
        let [even, odd] = &mut self.asked;
        let (block, before) = if nth.is_multiple_of(2) { (even, odd) } else { (odd, even) };
        block.places[..Q::WIDTH].copy_from_slice(&before.places[BLOCK..][..Q::WIDTH]);
        block.froms[..Q::WIDTH].copy_from_slice(&before.froms[BLOCK..][..Q::WIDTH]);
        block.tos[..Q::WIDTH].copy_from_slice(&before.tos[BLOCK..][..Q::WIDTH]);
        block.slots[..Q::WIDTH].copy_from_slice(&before.slots[BLOCK..][..Q::WIDTH]);
        while filled < BLOCK && asked < count {
            filled += queries.ask(asked, block.room(filled));
            asked += 1;
        }
        if filled < BLOCK {
            let Room { froms, slots, .. } = block.room(filled);
            froms[..RUN].fill(0);
            slots[..RUN].fill(NO_SLOT);
        }
        let located = &mut self.located[nth % self.located.len()];
        (located.runs, located.moves) = (filled.min(BLOCK).div_ceil(RUN), asked);
        (asked, filled.saturating_sub(BLOCK))
    }
}

impl Asked {
    #[inline(always)]
    fn entries(&self) -> Entries<'_> {
        Entries {
            places: self.places.first_chunk().expect("it is longer"),
            froms: self.froms.first_chunk().expect("it is longer"),
            tos: self.tos.first_chunk().expect("it is longer"),
            slots: self.slots.first_chunk().expect("it is longer"),
        }
    }

    #[inline(always)]
    fn room(&mut self, filled: usize) -> Room<'_> {
        Room {
            places: self.places[filled..].first_chunk_mut().expect("it is padded"),
            froms: self.froms[filled..].first_chunk_mut().expect("it is padded"),
            tos: self.tos[filled..].first_chunk_mut().expect("it is padded"),
            slots: self.slots[filled..].first_chunk_mut().expect("it is padded"),
        }
    }
}

#[inline(always)]
fn slot(numbers: &Numbers, nth: usize) -> usize {
    // SAFETY: by the contract of `Pipeline::run`.
    unsafe { std::hint::assert_unchecked(numbers.slots[nth] <= NO_SLOT) };
    numbers.slots[nth].into()
}

#[inline(always)]
fn in_runs(runs: usize, mut work: impl FnMut(usize)) {
    for run in 0..runs.min(BLOCK / RUN) {
        for nth in 0..RUN {
            work(run * RUN + nth);
        }
    }
}

impl Located {
    /// Finds each entry as [`Layout::entry`](crate::table::Layout::entry) does, and prefetches it.
    /// Gathers are slower than single loads on many processors, so this stage is scalar.
    #[inline(always)]
    unsafe fn locate(&mut self, tables: &Tables, numbers: &Numbers) {
        in_runs(
            self.runs,
            #[inline(always)]
            |nth| {
                // SAFETY: a valid entry's rank is that of a map, whose pattern has a region for each
                // cell, and its order is that of a row of its table.
                let (row, block) = unsafe {
                    let slot = slot(numbers, nth);
                    let map = &*tables.maps[slot].add(numbers.rank(nth));
                    let pattern = tables.patterns[slot].add(map.pattern as usize);
                    let region = *pattern.add(numbers.blanks[nth].into());
                    let row = tables.bits[slot].add(numbers.order(nth) * tables.row_bytes[slot]);
                    (row, map.first + u32::from(region))
                };
                self.shifts[nth] = block as u8;
                self.addresses[nth] = row.wrapping_add(block as usize / 8);
            },
        );
        // In a loop of their own, more of them are under way at once.
        in_runs(self.runs, |nth| prefetch(self.addresses[nth]));
    }

    #[inline(always)]
    unsafe fn read(&self, bytes: &mut [u8; BLOCK]) {
        // SAFETY: `locate` left the address of a byte of a table.
        in_runs(self.runs, |nth| bytes[nth] = unsafe { *self.addresses[nth] });
    }

    #[inline(always)]
    fn pick_bits<V: Vector>(&self, bytes: &mut [u8; BLOCK]) {
        let powers = V::load(&[1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0]);
        let bits = powers.shuffle(V::load(&self.shifts).and(V::splat(7)));
        V::load(bytes).and(bits).equals(V::splat(0)).store(bytes);
    }
}
