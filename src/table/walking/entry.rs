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

use crate::puzzle::Size;

/// After the last entry, so that every entry can be read as eight bytes.
pub(super) const PADDING: usize = 7;
const DISTANCE_BITS: usize = 8;

/// Fields are decoded so many bits at a time, or one at a time if that is more.
const DECODED_BITS: usize = 12;

/// How many escapes a board needs from each row, as the bits of an entry's fields that count for those.
pub(crate) type Escapes = u32;

pub(super) struct EntryLayout {
    pub bytes: usize,
    /// The rows that have a field.
    rows: usize,
    first_bits: usize,
    field_bits: usize,
    decoded_bits: usize,
    /// By the bits that count of a few fields: the most moves that one of those adds.
    surcharges: Vec<u8>,
}

impl EntryLayout {
    pub fn new(size: Size, has_escapes: bool) -> Self {
        let (first_bits, field_bits) = Self::bits(size);
        let rows = if has_escapes { size.rows() } else { 0 };
        let surcharge = |field: usize| {
            2 * (field % (1 << first_bits) + (field >> first_bits).count_ones() as usize) as u8
        };
        let fields = (DECODED_BITS / field_bits).max(1);
        let most = |bits: usize| {
            (0..fields).map(|nth| surcharge((bits >> (nth * field_bits)) % (1 << field_bits))).max()
        };
        let surcharges = (0..1 << (fields * field_bits)).filter_map(most).collect();
        let bytes = (DISTANCE_BITS + rows * field_bits).div_ceil(8);
        Self { bytes, rows, first_bits, field_bits, decoded_bits: fields * field_bits, surcharges }
    }

    /// Those for the first escape, and those of a whole field.
    fn bits(size: Size) -> (usize, usize) {
        // The blank can set out from the goal for any row, and come back. Its own row takes four moves.
        let first_bits = (size.rows() - 1).max(2).ilog2() as usize + 1;
        (first_bits, first_bits + size.cols() - 2)
    }

    /// Whether all fields of a size fit in [`Escapes`].
    pub fn serves(size: Size) -> bool {
        size.rows() * Self::bits(size).1 <= Escapes::BITS as usize
    }

    /// With another number for one row, which is none or fewer than the tiles that are at home in it.
    #[inline(always)]
    pub fn with_escapes(&self, escapes: Escapes, row: usize, count: u32) -> Escapes {
        let own = Escapes::from(count > 0) * ((1 << (self.first_bits as u32 + count - 1)) - 1);
        let shift = row * self.field_bits;
        escapes & !(((1 << self.field_bits) - 1) << shift) | own << shift
    }

    #[inline(always)]
    pub fn distance(&self, entry: u64, escapes: Escapes) -> u32 {
        let (counted, mask) =
            (entry >> DISTANCE_BITS & u64::from(escapes), self.surcharges.len() - 1);
        // Four steps suffice: a step takes one field of seven bits or more, or else over eight bits.
        let surcharge =
            |nth: usize| self.surcharges[(counted >> (nth * self.decoded_bits)) as usize & mask];
        u32::from(entry as u8)
            + u32::from(surcharge(0).max(surcharge(1)).max(surcharge(2)).max(surcharge(3)))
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
