//! The ranks and orders of 32 entries at once, as [`Layout::locate`] has them.
//!
//! The entries are transposed first, so that a vector holds one tile of each. All that follows is
//! then the same for every byte: compare the tiles for the order, sort them, and add up a binomial
//! of each for the rank.

use crate::{
    kernel::simd::{Vector, enabled},
    table::{Layout, MAX_GROUP},
};

/// Entries numbered at a time.
pub(super) const BLOCK: usize = 32;

/// Byte `i`: the cell of a table's tile `i`, or `NOTHING` past its last tile. That is below every
/// cell as a signed byte, so it adds nothing to the order, and it sorts last as an unsigned one.
pub(super) type Cells = [u8; MAX_GROUP];

#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Numbers {
    ranks: [[u8; 16]; BLOCK / 4],
    orders: [[u8; 16]; BLOCK / 8],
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

pub(super) type Numbering = fn(&[Cells; BLOCK], &mut Numbers);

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
    entries: &[Cells; BLOCK],
    numbers: &mut Numbers,
) {
    enabled!(V, {
        let tiles = transposed::<V>(entries);
        store(&orders::<V, TILES>(&tiles), &mut numbers.orders);
        store(&ranks::<V, CELLS, TILES>(tiles), &mut numbers.ranks);
    })
}

/// Repeats a block for each of some constants, where a loop might not be unrolled.
macro_rules! unrolled {
    ($name:pat in [$($value:expr),*] $body:block) => {$({
        let $name = $value;
        $body
    })*};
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
    use rand::{RngExt, SeedableRng, seq::SliceRandom};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::kernel::simd::{NOTHING, Task, on_this_processor};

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
        for (cells, largest) in (9..=32).flat_map(|cells| (1..=8).map(move |k| (cells, k))) {
            let Some(number) = on_this_processor(Choice(cells, largest)) else { return };
            let mut all: Vec<_> = (0..cells as u8).collect();
            for _ in 0..20 {
                let mut entries = [[NOTHING; MAX_GROUP]; BLOCK];
                for entry in &mut entries {
                    let tiles = rng.random_range(0..=2 * largest).min(largest);
                    entry[..tiles].copy_from_slice(all.partial_shuffle(&mut rng, tiles).0);
                }
                let mut numbers = Numbers { ranks: [[0; _]; _], orders: [[0; _]; _] };
                number(&entries, &mut numbers);
                for (nth, entry) in entries.iter().enumerate() {
                    let entry: Vec<_> = entry.iter().copied().filter(|&c| c != NOTHING).collect();
                    assert_eq!((numbers.rank(nth), numbers.order(nth)), Layout::locate(&entry));
                }
            }
        }
    }
}
