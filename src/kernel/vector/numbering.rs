//! The ranks and orders of 32 entries at once, as [`Layout::locate`] has them.
//!
//! The entries are transposed first, so that a vector holds one tile of each. All that follows is
//! then the same for every byte: turn it into its table's frame, compare the tiles for the order, sort them, and add up a binomial
//! of each for the rank.

use super::{BANK, SLOTS};
use crate::{
    kernel::simd::{Vector, enabled},
    puzzle::Size,
    table::{Layout, MAX_GROUP},
};

/// Repeats a block for each of some constants, where a loop might not be unrolled.
macro_rules! unrolled {
    ($name:pat in [$($value:expr),*] $body:block) => {$({
        let $name = $value;
        $body
    })*};
}

/// Entries numbered at a time.
pub(super) const BLOCK: usize = 32;

/// A byte for each tile of a table.
pub(super) type Cells = [u8; MAX_GROUP];

/// For each entry: the [places](super::geometry::place) of its tiles before one of them moves, that one's
/// place before and after, and the slot.
#[derive(Clone, Copy)]
pub(super) struct Entries<'a> {
    pub places: &'a [Cells; BLOCK],
    pub froms: &'a [u8; BLOCK],
    pub tos: &'a [u8; BLOCK],
    pub slots: &'a [u8; BLOCK],
}

/// How the table of each slot sees the board. With the two digits of `(place ^ flip) - offset` as
/// indices, its cell is one of `rows` plus one of `cols`. A square board has a second set of those from
/// index 8 on, for the tables that see it transposed.
#[derive(Default)]
pub(super) struct Frames {
    flips: BySlot,
    offsets: BySlot,
    /// The number of its tiles.
    lens: BySlot,
    rows: [u8; 16],
    cols: [u8; 16],
}

type BySlot = [[u8; BANK]; SLOTS / BANK];

impl Frames {
    /// `cells` has the table's cell for each of the board's.
    pub fn set(&mut self, slot: usize, size: Size, cells: &[u8], len: usize) {
        let is_transposed = size.rows() == size.cols() && cells[0].abs_diff(cells[1]) != 1;
        let (first, mut flip, mut offset) = (8 * usize::from(is_transposed), 0, 0u8);
        let axes =
            [(&mut self.rows, size.rows(), size.cols(), 16), (&mut self.cols, size.cols(), 1, 1)];
        for (terms, count, next, digit) in axes {
            let terms = terms[first..][..count].iter_mut().zip(0..);
            terms.for_each(|(term, nth)| *term = nth * cells[0].abs_diff(cells[next]));
            let is_flipped = u8::from(cells[next] < cells[0]);
            flip |= is_flipped * 15 * digit;
            offset = offset
                .wrapping_add(is_flipped * (16 - count as u8) * digit)
                .wrapping_sub(first as u8 * digit);
        }
        self.flips.as_flattened_mut()[slot] = flip;
        self.offsets.as_flattened_mut()[slot] = offset;
        self.lens.as_flattened_mut()[slot] = len as u8;
    }
}

#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Numbers {
    ranks: [[u8; 16]; BLOCK / 4],
    orders: [[u8; 16]; BLOCK / 8],
    /// The table's cell of each entry's blank.
    pub blanks: [u8; BLOCK],
    pub slots: [u8; BLOCK],
}

impl Numbers {
    #[inline(always)]
    pub fn rank(&self, entry: usize) -> usize {
        u32::from_le_bytes(self.ranks.as_flattened().as_chunks().0[entry]) as usize
    }

    #[inline(always)]
    pub fn order(&self, entry: usize) -> usize {
        u16::from_le_bytes(self.orders.as_flattened().as_chunks().0[entry]).into()
    }
}

pub(super) type Numbering = fn(Entries<'_>, &Frames, &mut Numbers);

/// The cheapest numbering for groups of up to `tiles` tiles on `cells` cells.
pub(super) fn numbering<V: Vector>(cells: usize, tiles: usize) -> Numbering {
    match (cells, tiles) {
        (..=16, _) => number::<V, 16, 8>,
        (_, ..=6) => number::<V, 32, 6>,
        (_, 7) => number::<V, 32, 7>,
        _ => number::<V, 32, 8>,
    }
}

fn number<V: Vector, const CELLS: usize, const TILES: usize>(
    entries: Entries<'_>,
    frames: &Frames,
    numbers: &mut Numbers,
) {
    enabled!(V, {
        let slots = V::load(entries.slots);
        slots.store(&mut numbers.slots);
        let (flips, offsets) = (by_slot(&frames.flips, slots), by_slot(&frames.offsets, slots));
        let (mut tiles, lens) = (transposed::<V>(entries.places), by_slot(&frames.lens, slots));
        let (froms, tos) = (V::load(entries.froms), V::load(entries.tos));
        cells(froms, flips, offsets, frames).store(&mut numbers.blanks);
        // Past a table's last tile stands `NOTHING`. That is below every cell as a signed byte, so it
        // adds nothing to the order, and it sorts last as an unsigned one.
        unrolled!(nth in [0, 1, 2, 3, 4, 5, 6, 7] {
            let is_past = lens.signed_less(V::splat(nth as u8 + 1));
            let moved = tiles[nth].xor(tiles[nth].equals(froms).and(froms.xor(tos)));
            tiles[nth] = cells(moved, flips, offsets, frames).or(is_past);
        });
        store(&orders::<V, TILES>(&tiles), &mut numbers.orders);
        store(&ranks::<V, CELLS, TILES>(tiles), &mut numbers.ranks);
    })
}

#[inline(always)]
fn by_slot<V: Vector>([first, second]: &BySlot, slots: V) -> V {
    V::look_up(first, in_bank(slots, 0)).or(V::look_up(second, in_bank(slots, 1)))
}

/// Slots as indices into one bank. Those of other banks look up nothing.
#[inline(always)]
fn in_bank<V: Vector>(slots: V, bank: usize) -> V {
    let indices = slots.xor(V::splat((bank * BANK) as u8));
    indices.or(V::splat(31).signed_less(indices))
}

#[inline(always)]
fn cells<V: Vector>(places: V, flips: V, offsets: V, frames: &Frames) -> V {
    let (indices, digit) = (places.xor(flips).sub(offsets), V::splat(15));
    let rows = V::load(&frames.rows).shuffle(indices.shift_right_four16().and(digit));
    rows.add(V::load(&frames.cols).shuffle(indices.and(digit)))
}

/// The low halves hold entries 0 to 15, and the high halves the rest.
#[inline(always)]
fn transposed<V: Vector>(entries: &[Cells; BLOCK]) -> [V; MAX_GROUP] {
    let pairs = entries.as_flattened().as_chunks().0;
    let mut rows = [V::splat(0); MAX_GROUP];
    for (nth, row) in rows.iter_mut().enumerate() {
        *row = V::load_halves(&pairs[nth], &pairs[nth + MAX_GROUP]);
    }
    // Each round rotates the seven bits of a byte's index by one.
    for _ in 0..4 {
        let before = rows;
        for nth in 0..4 {
            [rows[2 * nth], rows[2 * nth + 1]] = before[nth].zip(before[nth + 4]);
        }
    }
    rows
}

#[inline(always)]
fn store<V: Vector>(vectors: &[V], halves: &mut [[u8; 16]]) {
    let (low, high) = halves.split_at_mut(vectors.len());
    for (nth, vector) in vectors.iter().enumerate() {
        vector.store_halves(&mut low[nth], &mut high[nth]);
    }
}

#[inline(always)]
fn orders<V: Vector, const TILES: usize>(tiles: &[V; MAX_GROUP]) -> [V; 2] {
    let zero = V::splat(0);
    // The order is parts[0] + 5! * parts[1] + 7! * parts[2], and each part fits in a byte.
    let mut parts = [zero; 3];
    unrolled!((tile, part, weight) in
        [(1, 0, 1), (2, 0, 2), (3, 0, 6), (4, 0, 24), (5, 1, 1), (6, 1, 6), (7, 2, 1)] {
        if tile < TILES {
            let mut below = zero;
            for other in &tiles[..tile] {
                below = below.sub(other.signed_less(tiles[tile]));
            }
            parts[part] = parts[part].add(below.mul16(V::splat16(weight)));
        }
    });
    let mut orders = [zero; 2];
    for (part, weight) in [(0, 1), (1, 120), (2, 5040)] {
        for (order, wide) in orders.iter_mut().zip(parts[part].zip(zero)) {
            *order = order.add16(wide.mul16(V::splat16(weight)));
        }
    }
    orders
}

/// What a tile adds to the rank, as `low + (high << 12)`. Each sum of those fits in 16 bits.
struct Term {
    /// For `low` and `high`, for each of their two bytes, by cell.
    bytes: [[[u8; 32]; 2]; 2],
    /// The same, whether any cell below 16, and any cell at all, has a byte that is not zero.
    is_used: [[[bool; 2]; 2]; 2],
}

/// By the number of tiles on lower cells.
const TERMS: [Term; MAX_GROUP] = {
    const EMPTY: Term = Term { bytes: [[[0; 32]; 2]; 2], is_used: [[[false; 2]; 2]; 2] };
    let mut terms = [EMPTY; MAX_GROUP];
    let mut index = 0;
    while index < MAX_GROUP * 32 * 4 {
        let (below, cell, part, byte) = (index / 128, index / 4 % 32, index / 2 % 2, index % 2);
        let value = Layout::rank_term(cell, below);
        // The first four terms add up to less than 36,000, and so do all terms of 16 cells.
        let parts = if below < 4 || cell < 16 { [value, 0] } else { [value % 4096, value / 4096] };
        let value = (parts[part] >> (8 * byte)) as u8;
        terms[below].bytes[part][byte][cell] = value;
        terms[below].is_used[part][byte][0] |= value != 0 && cell < 16;
        terms[below].is_used[part][byte][1] |= value != 0;
        index += 1;
    }
    terms
};

#[inline(always)]
fn ranks<V: Vector, const CELLS: usize, const TILES: usize>(mut tiles: [V; MAX_GROUP]) -> [V; 4] {
    // Batcher's sorting network. Without its last inputs, it sorts fewer.
    unrolled!((a, b) in [
        (0, 1), (2, 3), (4, 5), (6, 7), (0, 2), (1, 3), (4, 6), (5, 7), (1, 2), (5, 6),
        (0, 4), (1, 5), (2, 6), (3, 7), (2, 4), (3, 5), (1, 2), (3, 4), (5, 6)
    ] {
        if b < TILES {
            (tiles[a], tiles[b]) = (tiles[a].min(tiles[b]), tiles[a].max(tiles[b]));
        }
    });
    let zero = V::splat(0);
    let mut sums = [[zero; 2]; 2];
    unrolled!(below in [0, 1, 2, 3, 4, 5, 6, 7] {
        unrolled!(part in [0, 1] {
            let (term, mut bytes) = (&TERMS[below], [zero; 2]);
            unrolled!(byte in [0, 1] {
                if below < TILES && term.is_used[part][byte][CELLS / 32] {
                    let table = &term.bytes[part][byte];
                    bytes[byte] = match CELLS {
                        16 => V::load(&table[..16]).shuffle(tiles[below]),
                        _ => V::look_up(table, tiles[below]),
                    };
                }
            });
            let [first, last] = bytes[0].zip(bytes[1]);
            sums[part] = [sums[part][0].add16(first), sums[part][1].add16(last)];
        });
    });
    let mut ranks = [zero; 4];
    for nth in 0..2 {
        let (low, high) = (sums[0][nth], sums[1][nth]);
        let carry = low.shift_right_four16().shift_right_four16().shift_right_four16();
        let bottom = low.add16(high.mul16(V::splat16(4096)));
        [ranks[2 * nth], ranks[2 * nth + 1]] = bottom.zip16(high.add16(carry).shift_right_four16());
    }
    ranks
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use rand::{RngExt, SeedableRng, seq::SliceRandom};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::kernel::{
        simd::{Task, on_this_processor},
        vector::geometry::place,
    };

    struct Choice(usize, usize);

    impl Task for Choice {
        type Output = Numbering;

        fn run<V: Vector>(self) -> Numbering {
            numbering::<V>(self.0, self.1)
        }
    }

    /// This reaches the largest groups, whose tables no test could build.
    #[test]
    fn numbers_are_those_of_the_layout() {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let sizes = ["3x3", "3x4", "4x4", "3x6", "5x5", "6x5", "4x8", "2x16", "16x2"];
        for (size, largest) in sizes.into_iter().flat_map(|size| (1..=8).map(move |k| (size, k))) {
            let size: Size = size.parse().unwrap();
            let Some(number) = on_this_processor(Choice(size.cells(), largest)) else { return };
            let (identity, mut frames) = (Vec::from_iter(0..size.cells() as u8), Frames::default());
            // Slot `n` has a table of `n + 1` tiles.
            (0..largest).for_each(|slot| frames.set(slot, size, &identity, slot + 1));
            let mut all = identity.clone();
            for _ in 0..20 {
                let slots = from_fn(|_| rng.random_range(0..2 * largest).min(largest - 1) as u8);
                // The tiles, and then the cell that the first of them moves to.
                let cells: [[u8; 9]; BLOCK] =
                    from_fn(|_| all.partial_shuffle(&mut rng, 9).0.try_into().unwrap());
                let places = |tile: usize| cells.map(|own| place(size, own[tile].into()));
                let entries = Entries {
                    places: &from_fn(|nth| from_fn(|tile| places(tile)[nth])),
                    froms: &places(0),
                    tos: &places(8),
                    slots: &slots,
                };
                let mut numbers = Numbers {
                    ranks: [[0; _]; _],
                    orders: [[0; _]; _],
                    blanks: [0; _],
                    slots: [0; _],
                };
                number(entries, &frames, &mut numbers);
                for (nth, mut cells) in cells.into_iter().enumerate() {
                    cells.swap(0, 8);
                    let expected = (Layout::locate(&cells[..=slots[nth].into()]), cells[8]);
                    assert_eq!(
                        ((numbers.rank(nth), numbers.order(nth)), numbers.blanks[nth]),
                        expected
                    );
                }
            }
        }
    }
}
