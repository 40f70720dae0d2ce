//! Which nodes a beam prefers: those with the least guessed distance to the goal.
//!
//! The guess is the mean of the partitions plus a *bias*, for costs that no table sees. It may
//! overestimate, so nothing but the beam's order depends on it.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::{
    kernel::{
        Kernel,
        node::{Node, PARTS, Rules},
    },
    puzzle::Size,
};

/// Orders nodes by their guess, then at random: the low bits are a hash of the board. Equal ranks
/// are taken for equal boards, and at worst a collision makes a solution longer.
pub(super) type Rank = u64;
pub(super) const HASH_BITS: u32 = 38;

/// Found by trial on random boards.
struct BiasWeights {
    /// For each tile's squared distance: far tiles are best moved while all else is still loose.
    squared: i32,
    /// For its distance. It is negative, so that conflicts count for more than plain steps.
    linear: i32,
    /// For the part of its way that is a straight line, where the blank has to go round it.
    straight: i32,
    /// For each edge between a finished cell and an unfinished one. Without it, a beam finishes
    /// tiles all over a large board, and is left with scattered ones that it cannot get to.
    border: i32,
}

const SMALL: BiasWeights = BiasWeights { squared: 2, linear: -13, straight: 5, border: 0 };
const LARGE: BiasWeights = BiasWeights { squared: 3, linear: -19, straight: 5, border: 6 };

pub(super) struct Ranker {
    size: Size,
    weights: BiasWeights,
    coordinates: Vec<(i32, i32)>,
    blank_home: usize,
    /// Shifted left by 16 bits.
    parts_per_score: i64,
}

impl Ranker {
    pub fn new<K: Kernel>(kernel: &K) -> Self {
        let (size, root) = (kernel.size(), kernel.root());
        let coordinates = (0..size.cells()).map(|cell| size.row_col(cell));
        Self {
            size,
            weights: if size.cells() <= 25 { SMALL } else { LARGE },
            coordinates: coordinates.map(|(row, col)| (row as i32, col as i32)).collect(),
            blank_home: K::home_at(&root.body, root.head.blank as usize),
            parts_per_score: (PARTS << 16) / i64::from(kernel.terms()),
        }
    }

    fn tile_bias(&self, cell: usize, home: usize) -> i32 {
        let ((row, col), (home_row, home_col)) = (self.coordinates[cell], self.coordinates[home]);
        let (rows, cols) = ((row - home_row).abs(), (col - home_col).abs());
        let BiasWeights { squared, linear, straight, .. } = self.weights;
        (squared * (rows + cols) + linear) * (rows + cols) + straight * (rows - cols).abs()
    }

    fn is_finished<K: Kernel>(&self, body: &K::Body, cell: usize) -> bool {
        K::home_at(body, cell) == cell && cell != self.blank_home
    }

    /// A cell's unfinished neighbours, and its finished ones.
    fn neighbours<K: Kernel>(&self, body: &K::Body, cell: usize) -> [i32; 2] {
        let ((row, col), cols) = (self.coordinates[cell], self.size.cols());
        let sides = [
            (row > 0, cell.wrapping_sub(cols)),
            (col > 0, cell.wrapping_sub(1)),
            (col + 1 < cols as i32, cell + 1),
            (row + 1 < self.size.rows() as i32, cell + cols),
        ];
        let mut counts = [0; 2];
        for (_, other) in sides.into_iter().filter(|&(is_on_board, _)| is_on_board) {
            counts[usize::from(self.is_finished::<K>(body, other))] += 1;
        }
        counts
    }

    pub fn root<K: Kernel>(&self, kernel: &K, rules: &Rules<'_>) -> Node<K::Body> {
        let mut root = kernel.start(rules);
        if K::SETS_BIAS {
            return root;
        }
        for cell in (0..self.size.cells()).filter(|&cell| cell != root.head.blank as usize) {
            root.head.bias += self.tile_bias(cell, K::home_at(&root.body, cell));
            if self.is_finished::<K>(&root.body, cell) {
                root.head.bias += self.weights.border * self.neighbours::<K>(&root.body, cell)[0];
            }
        }
        root
    }

    #[inline]
    fn update_bias<K: Kernel>(&self, rules: &Rules<'_>, Node { head, body }: &mut Node<K::Body>) {
        let (from, to) = (head.blank as usize, rules.target(head, head.trail.last().opposite()));
        let home = K::home_at(body, to);
        head.bias += self.tile_bias(to, home) - self.tile_bias(from, home);
        if self.weights.border != 0 && (home == from || home == to) {
            let [unfinished, finished] = self.neighbours::<K>(body, home);
            head.bias += self.weights.border
                * if home == to { unfinished - finished } else { finished - unfinished };
        }
    }

    /// Brings a new child's bias up to date, and ranks it. Only the goal's guess is zero.
    #[inline]
    pub fn rank<K: Kernel>(&self, rules: &Rules<'_>, child: &mut Node<K::Body>) -> Rank {
        if !K::SETS_BIAS {
            self.update_bias::<K>(rules, child);
        }
        let Node { head, body } = child;
        let guess = ((i64::from(head.score) * self.parts_per_score) >> 16) + i64::from(head.bias);
        let guess =
            if head.h == 0 { 0 } else { guess.clamp(1, (1 << (64 - HASH_BITS)) - 1) as u64 };
        guess << HASH_BITS | FxBuildHasher.hash_one(K::board(body)) >> (64 - HASH_BITS)
    }
}
