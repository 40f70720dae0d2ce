//! The board, as tables by cell.

use super::MAX_CELLS;
use crate::{kernel::simd::Vector, puzzle::Size};

pub(super) struct Geometry {
    /// For each cell of the blank and each tile, the moves that would take the tile away from home.
    pub away: [[u8; MAX_CELLS]; MAX_CELLS],
    /// For each cell of the blank, its moves, and where each of the four takes it.
    pub on_board: [u8; MAX_CELLS],
    pub targets: [[u8; 8]; MAX_CELLS],
    blank_home: u8,
}

impl Geometry {
    pub fn new(size: Size, blank_home: u8) -> Self {
        let places: [u8; MAX_CELLS] = std::array::from_fn(|cell| place(size, cell));
        let (rows, cols) = (places.map(|place| place / 16), places.map(|place| place % 16));
        // The tile goes the other way than the blank: it is away from home if the blank is towards it.
        let away = std::array::from_fn(|blank| {
            std::array::from_fn(|home| {
                u8::from(rows[home] < rows[blank])
                    | u8::from(cols[home] < cols[blank]) << 1
                    | u8::from(cols[home] > cols[blank]) << 2
                    | u8::from(rows[home] > rows[blank]) << 3
            })
        });
        let (mut on_board, mut targets) = ([0; _], [[0; _]; _]);
        for blank in 0..size.cells() {
            for (direction, target) in size.neighbours(blank) {
                on_board[blank] |= 1 << direction as u8;
                targets[blank][direction as usize] = target as u8;
            }
        }
        Self { away, on_board, targets, blank_home }
    }

    #[inline(always)]
    pub fn blank_home(&self) -> usize {
        usize::from(self.blank_home) % MAX_CELLS
    }
}

/// `16 * row + column`.
pub(super) fn place(size: Size, cell: usize) -> u8 {
    let (row, col) = size.row_col(cell);
    (16 * row + col) as u8
}

/// Takes the tiles that the four moves would slide, and a set of moves for each tile. Gives all ones
/// for each move that is in the set of its own tile.
#[inline(always)]
pub(super) fn is_among<V: Vector>(homes: V, moves: &[u8; MAX_CELLS]) -> V {
    let directions = V::load(&[1, 2, 4, 8, 0, 0, 0, 0]);
    V::look_up(moves, homes).and(directions).equals(directions)
}
