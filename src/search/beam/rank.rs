//! Which nodes a beam prefers.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::search::{
    kernel::Kernel,
    node::{Node, Rules},
};

/// Orders nodes by their guessed distance, then at random: the low bits are a hash of the board.
/// Equal ranks are taken for equal boards, and at worst a collision makes a solution longer.
pub(super) type Rank = u64;
pub(super) const HASH_BITS: u32 = 38;

/// Guesses are in this many parts of a move.
const PARTS: i64 = 32;

/// What a tile adds to the guess besides the heuristic. Far tiles and tiles that have to travel in
/// a straight line cost more moves than any table shows. The weights were fitted on random 5x5
/// boards, where they are worth a beam about three times as wide.
fn bias(rows_away: i32, cols_away: i32) -> i32 {
    let distance = rows_away + cols_away;
    2 * distance * distance - 13 * distance + 5 * (rows_away - cols_away).abs()
}

pub(super) struct Ranker {
    coordinates: Vec<(i32, i32)>,
    parts_per_score: i64,
}

impl Ranker {
    pub fn new<K: Kernel>(kernel: &K) -> Self {
        let coordinates = (0..kernel.size().cells()).map(|cell| kernel.size().row_col(cell));
        Self {
            coordinates: coordinates.map(|(row, col)| (row as i32, col as i32)).collect(),
            parts_per_score: (PARTS << 16) / i64::from(kernel.terms()),
        }
    }

    fn bias(&self, cell: usize, home: usize) -> i32 {
        let ((row, col), (home_row, home_col)) = (self.coordinates[cell], self.coordinates[home]);
        bias((row - home_row).abs(), (col - home_col).abs())
    }

    pub fn root<K: Kernel>(&self, kernel: &K, rules: &Rules<'_>) -> Node<K::Body> {
        let mut root = kernel.start(rules);
        let cells = (0..self.coordinates.len()).filter(|&cell| cell != root.head.blank as usize);
        root.head.bias = cells.map(|cell| self.bias(cell, K::home_at(&root.body, cell))).sum();
        root
    }

    /// Brings a new child's bias up to date, and ranks it. Only the goal's guess is zero.
    #[inline]
    pub fn rank<K: Kernel>(
        &self,
        rules: &Rules<'_>,
        Node { head, body }: &mut Node<K::Body>,
    ) -> Rank {
        let (from, to) = (head.blank as usize, rules.target(head, head.trail.last().opposite()));
        let home = K::home_at(body, to);
        head.bias += self.bias(to, home) - self.bias(from, home);
        let guess = ((i64::from(head.score) * self.parts_per_score) >> 16) + i64::from(head.bias);
        let guess = guess.clamp(i64::from(head.h > 0), (1 << (64 - HASH_BITS)) - 1) as u64;
        guess << HASH_BITS | FxBuildHasher.hash_one(K::board(body)) >> (64 - HASH_BITS)
    }
}
