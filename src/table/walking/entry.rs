//! One entry: a little-endian number of as few bytes as hold it.
//!
//! ```text
//! bits 0 to 7     the walking distance
//! then, with escapes, a field for each row:
//!   first_bits    half of what one escape from that row adds to the distance
//!   columns - 2   a bit for each further escape, set if that adds two more
//! ```
//!
//! No further escape adds more than two, since the moves could undo one and repeat it.

use super::{ByRow, of_row};
use crate::puzzle::Size;

/// After the last entry, so that every entry can be read as eight bytes.
pub(super) const PADDING: usize = 7;
const DISTANCE_BITS: usize = 8;

pub(super) struct EntryLayout {
    pub bytes: usize,
    /// The rows that have a field.
    rows: usize,
    first_bits: usize,
    field_bits: usize,
    /// By a row's escapes, and then its field: the moves that they add.
    surcharges: Vec<u8>,
}

impl EntryLayout {
    pub fn new(size: Size, has_escapes: bool) -> Self {
        // The blank can set out from the goal for any row, and come back. Its own row takes four moves.
        let first_bits = (size.rows() - 1).max(2).ilog2() as usize + 1;
        let (rows, field_bits) =
            (if has_escapes { size.rows() } else { 0 }, first_bits + size.cols() - 2);
        let surcharge = |index: usize| {
            let first = index % (1 << first_bits);
            let further =
                |escapes: usize| ((index >> first_bits) % (1 << escapes)).count_ones() as usize;
            (index >> field_bits)
                .checked_sub(1)
                .map_or(0, |escapes| 2 * (first + further(escapes)) as u8)
        };
        let surcharges = (0..size.cols() << field_bits).map(surcharge).collect();
        let bytes = (DISTANCE_BITS + rows * field_bits).div_ceil(8);
        Self { bytes, rows, first_bits, field_bits, surcharges }
    }

    #[inline(always)]
    pub fn distance(&self, entry: u64, escapes: ByRow) -> u32 {
        let (mut fields, mut most) = (entry >> DISTANCE_BITS, 0);
        for row in 0..self.rows {
            let field = fields as usize & ((1 << self.field_bits) - 1);
            most = most
                .max(self.surcharges[(of_row(escapes, row) as usize) << self.field_bits | field]);
            fields >>= self.field_bits;
        }
        u32::from(entry as u8) + u32::from(most)
    }

    /// An entry, once it is known that so many moves can include so many `escapes` from each row. It must
    /// be told each time those rise, and be zero at first.
    pub fn noted(&self, entry: u64, moves: u8, escapes: impl Iterator<Item = usize>) -> u64 {
        let (is_new, unknown) = (entry == 0, (1 << self.first_bits) - 1);
        let distance = if is_new { moves } else { entry as u8 };
        escapes.take(self.rows).enumerate().fold(distance.into(), |noted, (row, escapes)| {
            let shift = DISTANCE_BITS + row * self.field_bits;
            let mut field = if is_new { unknown } else { entry >> shift };
            if escapes > 0 {
                let first = (field & unknown).min(u64::from(moves - distance) / 2);
                field = field & !unknown | first | 1 << (self.first_bits + escapes - 1);
            }
            noted | (field & ((1 << self.field_bits) - 1)) << shift
        })
    }
}

/// How many entries of so many bytes have each walking distance.
pub(super) fn histogram(entries: &[u8], bytes: usize) -> Vec<u64> {
    let mut counts = vec![0; 256];
    entries.iter().step_by(bytes).for_each(|&distance| counts[usize::from(distance)] += 1);
    while counts.pop_if(|count| *count == 0).is_some() {}
    counts
}
