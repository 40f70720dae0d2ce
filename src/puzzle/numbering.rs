use std::fmt;

use super::Board;

/// The numbers that someone has for the blank and the tiles. A [`Board`] has 0, and 1 and up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numbering {
    blank: i32,
    /// The lowest number of a tile, unless the blank has it.
    first: i32,
}

impl Default for Numbering {
    fn default() -> Self {
        Self { blank: 0, first: 1 }
    }
}

impl Numbering {
    /// The tiles are the other numbers, in rising order from 0 or from 1.
    pub fn new(blank: i32, counts_from_zero: bool) -> Self {
        Self { blank, first: (blank == 0 || !counts_from_zero).into() }
    }

    /// The number for one of a board's tiles, or for 0, its blank.
    pub fn number(self, tile: u16) -> i32 {
        let number = i32::from(tile) - 1 + self.first;
        if tile == 0 { self.blank } else { number + self.skipped(number) }
    }

    /// The board's tile for one of these numbers.
    pub fn tile(self, number: i32) -> Option<u16> {
        let below = u16::try_from(number.saturating_sub(self.first + self.skipped(number)));
        if number == self.blank { Some(0) } else { below.ok()?.checked_add(1) }
    }

    /// 1 if the tiles up to this number have left out the blank's.
    fn skipped(self, number: i32) -> i32 {
        (self.first..=number).contains(&self.blank).into()
    }

    /// The numbers of some tiles.
    pub fn numbers(self, tiles: &[u16]) -> Vec<i32> {
        tiles.iter().map(|&tile| self.number(tile)).collect()
    }

    /// A board in these numbers: one line, or with `{:#}` an aligned grid.
    pub fn board(self, board: &Board) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let digits = |tile| self.number(tile).to_string().len();
            let width = || digits(0).max(digits(board.tiles().len() as u16 - 1));
            let (width, row_break) = if f.alternate() { (width(), "\n") } else { (0, "/") };
            for (cell, &tile) in board.tiles().iter().enumerate() {
                let separator = match cell {
                    0 => "",
                    _ if cell % board.size().cols() == 0 => row_break,
                    _ => " ",
                };
                write!(f, "{separator}{:width$}", self.number(tile))?;
            }
            Ok(())
        })
    }
}
