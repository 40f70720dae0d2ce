//! What a move on a large board is worth: a term for the tile's way home, and the learned windows.
//!
//! Far tiles count most, so all of them arrive at about the same time. The windows keep tiles from
//! getting in each other's way.

use super::board::{Cell, Plane, STRIDE, WalledBoard, Way, index, lines};
use crate::beam::learned::Windows;

/// A tile's term for each axis is `SQUARE * steps² + STEP * steps`, less `LAST_STEP` unless it has none
/// to go. They were found by trial on random boards, like the other numbers of this beam.
pub(super) const SQUARE: i32 = 100;
pub(super) const STEP: i32 = 300;
const LAST_STEP: i32 = 130;
/// The weight of an ordinary tile's term. A window's weight is in the same parts.
pub(super) const UNIT: i32 = 16;

/// By one part of a [`Way`].
static TERMS: [i32; STRIDE] = {
    let (mut terms, mut part) = ([0; STRIDE], 0);
    while part < STRIDE {
        let steps = part.abs_diff(Way::NONE) as i32;
        terms[part] = (SQUARE * steps + STEP) * steps - LAST_STEP * steps.signum();
        part += 1;
    }
    terms
};

/// How fast a tile's term grows with one part of its way.
pub(super) fn slope(part: usize) -> i32 {
    (TERMS[(part + 1).min(STRIDE - 1)] - TERMS[part - 1]) / 2
}

#[derive(Clone)]
pub(super) struct CoarseGuess<'a> {
    pub windows: &'a Windows,
    /// Of the windows of the board, and of its inverse.
    pub window_weights: [i32; 2],
    /// By the row of a tile's home, and by its column. The larger one counts.
    pub tile_weights: [[u8; STRIDE]; 2],
    /// What each turn of the blank adds.
    pub turn: i32,
}

impl<'a> CoarseGuess<'a> {
    /// Of the tiles' terms alone.
    pub fn new(windows: &'a Windows) -> Self {
        Self { windows, window_weights: [0; 2], tile_weights: [[UNIT as u8; _]; 2], turn: 0 }
    }

    /// What the guess gains when the tile on `from` slides. The blank moves by `ROWS` and `COLS`.
    #[inline(always)]
    pub fn change<const ROWS: i8, const COLS: i8>(&self, board: &WalledBoard, from: Cell) -> i32 {
        let (to, home, [by_cell, by_home]) = (board.blank, board.home(from), board.codes());
        let (was, is, axis) = (Way::new(from, home), Way::new(to, home), usize::from(ROWS == 0));
        let ([row, col], codes) = (lines(home), [was.code(), is.code()]);
        let weight = self.tile_weights[0][row].max(self.tile_weights[1][col]);
        let mut change = i32::from(weight) * (TERMS[is.0[axis]] - TERMS[was.0[axis]]);
        let around = corner(by_cell, if ROWS + COLS < 0 { from } else { to });
        change += self.window_weights[0] * self.windows.slid::<ROWS, COLS>(around, STRIDE, codes);
        if self.window_weights[1] != 0 {
            let at_home = self.windows.recoded(corner(by_home, home), STRIDE, codes);
            change += self.window_weights[1] * at_home;
        }
        change
    }
}

/// The codes from the one above and left of a cell on.
#[inline(always)]
fn corner(plane: &Plane, cell: Cell) -> &[u8] {
    &plane[index(cell.wrapping_sub(STRIDE as Cell + 1))..]
}
