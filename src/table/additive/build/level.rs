//! The inner loop: each block pulls the orders that its neighbours have reached.

use multiversion::multiversion;

use super::{
    graph::{Chunk, Targets},
    rotation::{Rotations, WORD_BYTES},
};
use crate::{puzzle::cells_of, system::memory::prefetch};

const CACHE_LINE: usize = 64;

/// Blocks are read in whole vectors of this many bytes, past their own end if need be.
pub(super) const VECTOR: usize = 32;

/// What all threads read during one level: the colour that the level before wrote.
pub(super) struct Level<'a> {
    pub rotations: &'a Rotations,
    pub block_bytes: usize,
    pub source: &'a [u8],
    pub source_changed: &'a [bool],
    /// Bit 1 of this level's distance.
    pub sets_bit: bool,
}

/// What one thread writes. `out` holds both colours, and the rest only the level's.
pub(super) struct Writable<'a> {
    pub seen: &'a mut [u8],
    pub changed: &'a mut [bool],
    pub unseen: &'a mut [u16],
    pub out: &'a mut [u8],
}

impl Writable<'_> {
    pub fn split_off(&mut self, chunk: &Chunk, colour: usize, block_bytes: usize) -> Self {
        fn front<'a, T>(rest: &mut &'a mut [T], count: usize) -> &'a mut [T] {
            rest.split_off_mut(..count).expect("the chunks add up to the table")
        }
        let blocks = chunk.colours[colour].blocks.len();
        Self {
            seen: front(&mut self.seen, blocks * block_bytes),
            changed: front(&mut self.changed, blocks),
            unseen: front(&mut self.unseen, blocks),
            out: front(&mut self.out, chunk.blocks * block_bytes),
        }
    }
}

impl Level<'_> {
    /// Returns the number of entries reached for the first time.
    pub fn pull(&self, targets: &Targets, part: Writable<'_>) -> u64 {
        // Sizes known at compile time let the loops over a block be unrolled and vectorised.
        match self.block_bytes / WORD_BYTES {
            1 => pull::<1, 32>(self, targets, part),
            5 => pull::<5, 32>(self, targets, part),
            30 => pull::<30, 96>(self, targets, part),
            210 => pull::<210, 640>(self, targets, part),
            _ => pull::<1680, 5056>(self, targets, part),
        }
    }
}

/// `PADDED` is the bytes of a block rounded up to whole vectors, with at least one to spare.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn pull<const WORDS: usize, const PADDED: usize>(
    level: &Level<'_>,
    targets: &Targets,
    part: Writable<'_>,
) -> u64 {
    let bytes = WORDS * WORD_BYTES;
    let (mut next_edge, mut found) = (0, 0);
    for (index, target) in targets.blocks.iter().enumerate() {
        let edges = next_edge..next_edge + usize::from(target.straight + target.rotating);
        next_edge = edges.end;
        part.changed[index] = false;
        if part.unseen[index] == 0 {
            continue;
        }
        let (sources, rotations) = (&targets.sources[edges.clone()], &targets.rotations[edges]);
        let has_changed = |&source: &u32| u64::from(level.source_changed[source as usize]);
        let fresh = sources.iter().rev().fold(0, |set, source| set << 1 | has_changed(source));
        if fresh == 0 {
            continue;
        }
        let source = |edge: usize| &level.source[sources[edge] as usize * bytes..];
        let straight = !(!0 << target.straight);

        for block in cells_of(fresh).map(source) {
            (0..PADDED)
                .step_by(CACHE_LINE)
                .for_each(|at| prefetch(block.as_ptr().wrapping_add(at)));
        }

        let mut reached = [0; PADDED];
        if fresh & !straight != 0 {
            let mut words = [0; WORDS];
            for edge in cells_of(fresh & !straight) {
                level.rotations.apply(rotations[edge], source(edge), &mut words);
            }
            for (index, word) in words.iter().enumerate() {
                reached[index * WORD_BYTES..][..4].copy_from_slice(&word.to_le_bytes());
            }
        }
        for edge in cells_of(fresh & straight) {
            reached.iter_mut().zip(&source(edge)[..PADDED]).for_each(|(byte, bits)| *byte |= bits);
        }

        let seen = &mut part.seen[index * bytes..][..bytes];
        for (new, seen) in reached.iter_mut().zip(seen) {
            (*new, *seen) = (*new & !*seen, *new | *seen);
        }
        reached[bytes..].fill(0);
        let words = reached.as_chunks().0.iter();
        let count: u32 = words.map(|&word| u64::from_ne_bytes(word).count_ones()).sum();
        if level.sets_bit && count > 0 {
            let out = &mut part.out[usize::from(target.index_in_chunk) * bytes..][..bytes];
            out.iter_mut().zip(&reached).for_each(|(byte, new)| *byte |= new);
        }
        part.unseen[index] -= count as u16;
        part.changed[index] = count > 0;
        found += u64::from(count);
    }
    found
}
