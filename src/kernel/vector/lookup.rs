//! Reads the bits of many entries, a block at a time.
//!
//! A lookup is cut into stages, and the stages of different blocks take turns. So the waits for
//! memory pass while other blocks are computed.

use super::numbering::{BLOCK, Cells, Numbering, Numbers};
use crate::{
    heuristic::MAX_PARTITIONS,
    kernel::{
        BATCH,
        simd::{NOTHING, Vector},
    },
    system::memory::prefetch,
    table::{MapBlocks, Table},
};

/// The addresses of a table and of its layout.
#[derive(Clone, Copy)]
pub(super) struct TableAddresses {
    bits: *const u8,
    row_bytes: usize,
    maps: *const MapBlocks,
    patterns: *const u8,
}

// SAFETY: tables and layouts are never written to.
unsafe impl Send for TableAddresses {}
// SAFETY: as above.
unsafe impl Sync for TableAddresses {}

impl TableAddresses {
    /// A table of no tiles, which fills up the last run of lookups.
    const EMPTY: Self =
        Self { bits: &0, row_bytes: 0, maps: &MapBlocks { first: 0, pattern: 0 }, patterns: &0 };

    pub fn of(table: &Table) -> Self {
        let layout = table.layout();
        Self {
            bits: table.bits().as_ptr(),
            row_bytes: layout.row_bits / 8,
            maps: layout.maps.as_ptr(),
            patterns: layout.patterns.as_ptr(),
        }
    }
}

/// The most lookups that one move can take.
pub(super) const MOST: usize = MAX_PARTITIONS;

/// Where a move's lookups go. Anything may be written past the last of them.
pub(super) struct Room<'a> {
    pub cells: &'a mut [Cells; MOST],
    pub blanks: &'a mut [u8; MOST],
    pub sources: &'a mut [*const TableAddresses; MOST],
}

/// Moves that each take up to `WIDTH` lookups.
pub(super) trait Queries {
    type Move;
    const WIDTH: usize;

    /// Writes a move's lookups, and returns how many there are.
    fn ask(&self, step: &Self::Move, room: Room<'_>) -> usize;

    /// Takes a byte for each of them, all ones if its bit is zero. Returns what `ask` returned.
    fn answer(&mut self, step: &Self::Move, zeros: &[u8; MOST]) -> usize;
}

/// A block of lookups as they were asked. The last move's may run over its end.
#[repr(C, align(64))]
struct Asked {
    cells: [Cells; BLOCK + MOST],
    sources: [*const TableAddresses; BLOCK + MOST],
    blanks: [u8; BLOCK + MOST],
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
/// A block is located one tick after it was asked, and read this many ticks after.
const READ_LAG: usize = 3;

/// The most moves that the pipeline takes at a time.
pub(super) const MOVES: usize = 4 * BATCH;

/// Its rings are as short as can be, since the lookups push all else out of the first cache.
pub(super) struct Pipeline {
    asked: [Asked; 2],
    numbers: Numbers,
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
    /// Asks and answers each move, in order. Returns the lookups.
    ///
    /// # Safety
    ///
    /// Each lookup must have a live table that `numbering` suits, a different cell of that table's
    /// board for each of its tiles, and a cell for the blank.
    #[inline(always)]
    pub unsafe fn run<V: Vector, Q: Queries>(
        &mut self,
        numbering: Numbering,
        moves: &[Q::Move],
        queries: &mut Q,
    ) -> usize {
        let (count, ring) = (moves.len(), self.located.len());
        assert!(count <= MOVES);
        let (mut asked, mut left_over, mut blocks) = (0, 0, 0);
        let (mut answered, mut answerable, mut lookups, mut tick) = (0, 0, 0, 0);
        while answered < count {
            if asked < count || left_over > 0 {
                (asked, left_over) = self.fill(tick, moves, queries, asked, left_over);
                blocks += 1;
            }
            let behind = |lag: usize| Some(tick.wrapping_sub(lag)).filter(|&block| block < blocks);
            if let Some(nth) = behind(READ_LAG) {
                // SAFETY: this block has been located.
                unsafe { self.located[nth % ring].read(&mut self.bytes[nth]) };
            }
            if let Some(nth) = behind(1) {
                // SAFETY: the numbers are this block's, and its lookups are valid by our contract.
                unsafe { self.located[nth % ring].locate(&self.asked[nth % 2], &self.numbers) };
            }
            if let Some(nth) = behind(READ_LAG) {
                self.located[nth % ring].pick_bits::<V>(&mut self.bytes[nth]);
            }
            if let Some(nth) = behind(0) {
                let Asked { cells, sources, .. } = &self.asked[nth % 2];
                numbering(cells.first_chunk().expect("it is longer"), &mut self.numbers);
                in_runs(self.located[nth % ring].runs, |nth| {
                    // SAFETY: the lookup has a live source.
                    prefetch(unsafe { (*sources[nth]).maps }.wrapping_add(self.numbers.rank(nth)));
                });
            }
            // A move may end in the block after its own, so it waits for that one too.
            for step in &moves[answered..answerable] {
                // SAFETY: there are bytes for the most lookups of every move.
                let zeros = unsafe { &*self.bytes.as_ptr().byte_add(lookups).cast() };
                lookups += queries.answer(step, zeros);
            }
            answered = answerable;
            answerable = behind(READ_LAG).map_or(answered, |nth| self.located[nth % ring].moves);
            tick += 1;
        }
        lookups
    }

    /// Fills a block, starting with the lookups that ran over the end of the one before. Returns
    /// the moves asked by then, and the lookups that run over this one.
    #[inline(always)]
    fn fill<Q: Queries>(
        &mut self,
        nth: usize,
        moves: &[Q::Move],
        queries: &Q,
        mut asked: usize,
        mut filled: usize,
    ) -> (usize, usize) {
        let [even, odd] = &mut self.asked;
        let (block, before) = if nth.is_multiple_of(2) { (even, odd) } else { (odd, even) };
        block.cells[..Q::WIDTH].copy_from_slice(&before.cells[BLOCK..][..Q::WIDTH]);
        block.blanks[..Q::WIDTH].copy_from_slice(&before.blanks[BLOCK..][..Q::WIDTH]);
        block.sources[..Q::WIDTH].copy_from_slice(&before.sources[BLOCK..][..Q::WIDTH]);
        while filled < BLOCK && asked < moves.len() {
            filled += queries.ask(&moves[asked], block.room(filled));
            asked += 1;
        }
        if filled < BLOCK {
            let Room { cells, blanks, sources } = block.room(filled);
            cells[..RUN].fill([NOTHING; _]);
            blanks[..RUN].fill(0);
            sources[..RUN].fill(&TableAddresses::EMPTY);
        }
        let located = &mut self.located[nth % self.located.len()];
        (located.runs, located.moves) = (filled.min(BLOCK).div_ceil(RUN), asked);
        (asked, filled.saturating_sub(BLOCK))
    }
}

impl Asked {
    #[inline(always)]
    fn room(&mut self, filled: usize) -> Room<'_> {
        Room {
            cells: self.cells[filled..].first_chunk_mut().expect("it is padded"),
            blanks: self.blanks[filled..].first_chunk_mut().expect("it is padded"),
            sources: self.sources[filled..].first_chunk_mut().expect("it is padded"),
        }
    }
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
    unsafe fn locate(&mut self, asked: &Asked, numbers: &Numbers) {
        in_runs(
            self.runs,
            #[inline(always)]
            |nth| {
                // SAFETY: a valid entry's rank is that of a map, whose pattern has a region for each
                // cell, and its order is that of a row of its table.
                let (row, block) = unsafe {
                    let source = &*asked.sources[nth];
                    let map = &*source.maps.add(numbers.rank(nth));
                    let pattern = source.patterns.add(map.pattern as usize);
                    let region = *pattern.add(asked.blanks[nth].into());
                    let row = source.bits.add(numbers.order(nth) * source.row_bytes);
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
