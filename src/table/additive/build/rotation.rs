//! What a vertical move does to a whole block of orders.
//!
//! A block is a run of 24-bit *words*, three bytes each. The relative order of tiles 0 to 3 picks
//! the bit, and the slots of the other tiles pick the word. So a move sends each word to one
//! word, through one of a few bit permutations.

use crate::table::additive::layout::{FACTORIAL, Layout, MAX_GROUP};

pub(super) const WORD_BITS: usize = 24;
pub(super) const WORD_BYTES: usize = 3;

/// The ways in which one tile can change its place among four, and staying put, rounded up.
const SHUFFLES: usize = 16;

#[derive(Clone, Copy)]
struct WordMove {
    /// The first byte of the source word.
    source: u16,
    shuffle: u16,
}

pub(super) struct Rotations {
    words: usize,
    /// `[rotation][target word]`, flattened.
    moves: Vec<WordMove>,
    /// `[shuffle][byte of the word][its value]`: the bits after the shuffle.
    spread: Box<[[[u32; 256]; WORD_BYTES]; SHUFFLES]>,
}

impl Rotations {
    /// Names the move of a tile from one slot to another. Zero keeps the order.
    pub fn id(from: usize, to: usize) -> u8 {
        if from == to { 0 } else { (from * MAX_GROUP + to) as u8 }
    }

    pub fn new(tiles: usize) -> Self {
        let words = super::block_bytes(tiles) / WORD_BYTES;
        let mut moves = vec![WordMove { source: 0, shuffle: 0 }; MAX_GROUP * MAX_GROUP * words];
        let mut shuffles: Vec<Vec<usize>> = Vec::new();
        let slot_pairs = (0..tiles).flat_map(|from| (0..tiles).map(move |to| (from, to)));
        for (from, to) in slot_pairs.filter(|(from, to)| from != to) {
            for word in 0..words {
                let orders = (word * WORD_BITS..FACTORIAL[tiles]).take(WORD_BITS);
                let rotate = |order| Layout::rotated(order, tiles, from as u8, to as u8);
                let bits: Vec<_> = orders.map(|order| rotate(order) % WORD_BITS).collect();
                let known = shuffles.iter().position(|known| *known == bits);
                let shuffle = known.unwrap_or(shuffles.len()) as u16;
                shuffles.extend(known.is_none().then_some(bits));
                let target = rotate(word * WORD_BITS) / WORD_BITS;
                moves[usize::from(Self::id(from, to)) * words + target] =
                    WordMove { source: (word * WORD_BYTES) as u16, shuffle };
            }
        }
        let mut spread = Box::new([[[0; 256]; WORD_BYTES]; SHUFFLES]);
        for (shuffle, bits) in shuffles.iter().enumerate() {
            for (bit, target) in bits.iter().enumerate() {
                for value in (0..256).filter(|value| value >> (bit % 8) & 1 == 1) {
                    spread[shuffle][bit / 8][value] |= 1 << target;
                }
            }
        }
        Self { words, moves, spread }
    }

    /// How many bytes `apply` wants from the start of a block: enough that masking an offset
    /// replaces the bounds check.
    pub const fn span(words: usize) -> usize {
        (words * WORD_BYTES).next_power_of_two() + WORD_BYTES
    }

    /// Adds to `reached` the orders that a rotation makes of those in `block`.
    #[inline(always)]
    pub fn apply<const WORDS: usize>(&self, id: u8, block: &[u8], reached: &mut [u32; WORDS]) {
        debug_assert_eq!(WORDS, self.words);
        let block = &block[..Self::span(WORDS)];
        let moves = &self.moves[usize::from(id) * WORDS..][..WORDS];
        for (word, step) in reached.iter_mut().zip(moves) {
            let at = usize::from(step.source) % (WORDS * WORD_BYTES).next_power_of_two();
            let [low, middle, high] = &self.spread[usize::from(step.shuffle) % SHUFFLES];
            *word |= low[usize::from(block[at])]
                | middle[usize::from(block[at + 1])]
                | high[usize::from(block[at + 2])];
        }
    }
}
