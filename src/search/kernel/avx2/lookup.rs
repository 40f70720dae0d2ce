//! Eight lookups at once in six-tile 5x5 tables.
//!
//! A lookup waits for memory twice, for its map's blocks and for its bit. So it is cut into stages,
//! and the stages of different lookups are interleaved: the waits pass while others compute.

use std::arch::x86_64::*;

use super::Lanes;
use crate::{
    system::memory::prefetch,
    table::{CompactLayout, Table},
};

pub(super) const TILES: usize = 6;
pub(super) const CELL_BITS: usize = 5;

/// The start of a table's bits.
#[derive(Clone, Copy)]
pub(super) struct Bits(*const u8);

// SAFETY: tables are never written to, and the kernel that holds the pointer keeps its table alive.
unsafe impl Send for Bits {}
// SAFETY: as above.
unsafe impl Sync for Bits {}

impl Bits {
    pub fn of(table: &Table) -> Self {
        Self(table.bits().as_ptr())
    }
}

/// Eight entries to look up.
pub(super) struct Query<'a> {
    /// Bits `5i .. 5i + 5`: the cell of the table's tile `i`.
    pub cells: __m256i,
    pub blank: __m256i,
    pub tables: &'a [Bits; 8],
}

/// A query between two stages.
#[derive(Clone, Copy, Default)]
struct Pending {
    map_low: Lanes,
    map_high: Lanes,
    blank: Lanes,
    entry: Lanes,
    /// Of the map's blocks at first, then of the entry's byte.
    address: [usize; 8],
    tables: usize,
}

/// How many queries each stage runs behind the first.
const RANK_LAG: usize = 2;
const BLOCK_LAG: usize = 6;
const READ_LAG: usize = 15;
const RING: usize = 16;

#[derive(Default)]
pub(super) struct Pipeline {
    ring: [Pending; RING],
}

impl Pipeline {
    /// Calls `answer(i, bits)` for each `query(i)` in order, with all ones where the bit is set.
    ///
    /// # Safety
    ///
    /// The processor must have AVX2. Each lane of each query must name six different cells and a
    /// blank cell, all below 25, and a live table with this layout.
    #[inline(always)]
    pub unsafe fn run<'a>(
        &mut self,
        layout: &CompactLayout,
        count: usize,
        query: impl Fn(usize) -> Query<'a>,
        mut answer: impl FnMut(usize, __m256i),
    ) {
        for tick in 0..count + READ_LAG {
            let behind = |lag: usize| Some(tick.wrapping_sub(lag)).filter(|&index| index < count);
            // SAFETY: each query passes through the stages in order, and is valid by our contract.
            unsafe {
                if let Some(index) = behind(0) {
                    self.ring[index % RING].number(&query(index), layout);
                }
                if let Some(index) = behind(BLOCK_LAG) {
                    self.ring[index % RING].find_entry(layout);
                }
                if let Some(index) = behind(READ_LAG) {
                    answer(index, self.ring[index % RING].read());
                }
                if let Some(index) = behind(RANK_LAG) {
                    self.ring[index % RING].rank(layout);
                }
            }
        }
    }
}

impl Pending {
    /// The map and the order, as [`Layout::locate`](crate::table::Layout::locate) has them.
    #[target_feature(enable = "avx2")]
    #[inline]
    fn number(&mut self, query: &Query<'_>, layout: &CompactLayout) {
        let field = |bits| _mm256_and_si256(bits, _mm256_set1_epi32(31));
        let cells = [
            field(query.cells),
            field(_mm256_srli_epi32::<5>(query.cells)),
            field(_mm256_srli_epi32::<10>(query.cells)),
            field(_mm256_srli_epi32::<15>(query.cells)),
            field(_mm256_srli_epi32::<20>(query.cells)),
            _mm256_srli_epi32::<25>(query.cells),
        ];
        let (mut map, mut order) = (_mm256_setzero_si256(), _mm256_setzero_si256());
        for (nth, weight) in [0, 1, 2, 6, 24, 120].into_iter().enumerate() {
            map = _mm256_or_si256(map, _mm256_sllv_epi32(_mm256_set1_epi32(1), cells[nth]));
            let mut below = _mm256_setzero_si256();
            for &other in &cells[..nth] {
                below = _mm256_add_epi32(below, _mm256_cmpgt_epi32(cells[nth], other));
            }
            // A true comparison is -1.
            order = _mm256_add_epi32(
                order,
                _mm256_madd_epi16(below, _mm256_set1_epi32(-weight & 0xffff)),
            );
        }
        const LOW_BITS: i32 = CompactLayout::LOW_BITS as i32;
        self.map_low = Lanes::of(_mm256_and_si256(map, _mm256_set1_epi32((1 << LOW_BITS) - 1)));
        self.map_high = Lanes::of(_mm256_srli_epi32::<LOW_BITS>(map));
        self.entry =
            Lanes::of(_mm256_mullo_epi32(order, _mm256_set1_epi32(layout.row_bits as i32)));
        self.blank = Lanes::of(query.blank);
        self.tables = query.tables.as_ptr() as usize;
    }

    /// Gathers are slower than single loads on AMD processors, so this stage and the next are
    /// scalar.
    #[inline(always)]
    unsafe fn rank(&mut self, layout: &CompactLayout) {
        let (low, high, maps) = (layout.low.as_ptr(), layout.high.as_ptr(), layout.maps.as_ptr());
        for lane in 0..8 {
            // SAFETY: the halves of a 25-bit map index these arrays, and six cells have a rank.
            let blocks = unsafe {
                let low = *low.add(self.map_low.index(lane));
                maps.add(usize::from(low) + *high.add(self.map_high.index(lane)) as usize)
            };
            prefetch(blocks);
            self.address[lane] = blocks as usize;
        }
    }

    #[inline(always)]
    unsafe fn find_entry(&mut self, layout: &CompactLayout) {
        let (patterns, tables) = (layout.patterns.as_ptr(), self.tables as *const Bits);
        for lane in 0..8 {
            // SAFETY: `rank` left the address of a map's blocks, which names one of the patterns;
            // the blank is below 25; and the query's tables outlive the run.
            let (entry, Bits(table)) = unsafe {
                let (first, pattern) = CompactLayout::unpack(*(self.address[lane] as *const u32));
                let region = *patterns.add(pattern).cast::<u8>().add(self.blank.index(lane));
                (self.entry.index(lane) + first + usize::from(region), *tables.add(lane))
            };
            self.entry.0[lane] = entry as i32;
            self.address[lane] = table as usize + entry / 32 * 4;
            prefetch(self.address[lane] as *const u32);
        }
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    unsafe fn read(&self) -> __m256i {
        // SAFETY: `find_entry` left the address of an aligned word inside a table.
        let [a, b, c, d, e, f, g, h] =
            self.address.map(|address| unsafe { *(address as *const i32) });
        let to_top = _mm256_andnot_si256(self.entry.get(), _mm256_set1_epi32(31));
        _mm256_srai_epi32::<31>(_mm256_sllv_epi32(
            _mm256_setr_epi32(a, b, c, d, e, f, g, h),
            to_top,
        ))
    }
}
