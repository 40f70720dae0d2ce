//! The builder keeps a block's orders together, and the file keeps an order's blocks together.

use multiversion::multiversion;
use rayon::prelude::*;

use crate::table::Layout;

const TASKS: usize = 16;
const SQUARE: usize = 64;
/// Squares transposed side by side, which fills a cache line of each row of the output.
const ABREAST: usize = 8;

/// Copies the bits of `by_block` into all of `by_order`.
pub(super) fn transpose(layout: &Layout, by_block: &[u8], by_order: &mut [u8]) {
    let blocks_per_task = layout.row_bits.div_ceil(TASKS).next_multiple_of(SQUARE * ABREAST);
    let mut tasks: Vec<Vec<&mut [u8]>> = (0..TASKS).map(|_| Vec::new()).collect();
    for row in by_order.chunks_mut(layout.row_bits / 8) {
        tasks
            .iter_mut()
            .zip(row.chunks_mut(blocks_per_task / 8))
            .for_each(|(t, part)| t.push(part));
    }
    let block_bytes = super::block_bytes(layout.tiles);
    let sources = by_block.par_chunks(blocks_per_task * block_bytes);
    sources
        .zip(tasks)
        .for_each(|(blocks, mut rows)| transpose_part(blocks, block_bytes, &mut rows));
}

#[multiversion(targets("x86_64+avx2"))]
fn transpose_part(blocks: &[u8], block_bytes: usize, rows: &mut [&mut [u8]]) {
    for (nth, blocks) in blocks.chunks(SQUARE * ABREAST * block_bytes).enumerate() {
        for (word, rows) in rows.chunks_mut(SQUARE).enumerate() {
            let mut squares = [[0u64; ABREAST]; SQUARE];
            for (index, block) in blocks.chunks_exact(block_bytes).enumerate() {
                let bytes = &block[8 * word..];
                squares[index % SQUARE][index / SQUARE % ABREAST] = match bytes.first_chunk() {
                    Some(&bytes) => u64::from_le_bytes(bytes),
                    None => bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte)),
                };
            }
            transpose_squares(&mut squares);
            for (row, words) in rows.iter_mut().zip(squares) {
                let targets = row[nth * 8 * ABREAST..].as_chunks_mut().0;
                targets
                    .iter_mut()
                    .zip(words)
                    .for_each(|(target, bits)| *target = bits.to_le_bytes());
            }
        }
    }
}

/// Swaps the off-diagonal quarters of each square, then those of its quarters, and so on.
#[inline(always)]
fn transpose_squares(squares: &mut [[u64; ABREAST]; SQUARE]) {
    for half in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << half) + 1);
        for pair in squares.chunks_exact_mut(2 * half) {
            let (upper, lower) = pair.split_at_mut(half);
            for (upper, lower) in upper.as_flattened_mut().iter_mut().zip(lower.as_flattened_mut())
            {
                let differing = (*upper >> half ^ *lower) & low_halves;
                *upper ^= differing << half;
                *lower ^= differing;
            }
        }
    }
}
