//! One board or goal, from a string or from its numbers.

use std::str::FromStr;

use super::{
    Fault, Notation, comments,
    form::Written,
    look_ahead::LookAhead,
    rows::{Row, Splitter},
};
use crate::{Board, BoardError, Error, Goal, Result, Size};

impl Board {
    /// Reads exactly one board, in any form that [`BoardReader`](super::BoardReader) knows. `size`
    /// is needed only where the text leaves it open.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self> {
        Ok(Notation { size, ..Notation::default() }.parse(text)?.board)
    }

    /// A board from its tiles, row by row. The blank is 0 or the number of cells. Without a `size`,
    /// the board has to be square.
    pub fn from_tiles(mut tiles: Vec<u16>, size: Option<Size>) -> Result<Self> {
        let size = size_of(&tiles, size)?;
        if !tiles.contains(&0) {
            let blank = tiles.iter_mut().filter(|tile| usize::from(**tile) == size.cells());
            blank.for_each(|tile| *tile = 0);
        }
        Ok(Self::new(size, tiles)?)
    }

    /// A board from the cell of each tile, the blank's first. Cells are counted row by row, from 0
    /// or from 1. Without a `size`, the board has to be square.
    pub fn from_positions(cells: Vec<u16>, size: Option<Size>) -> Result<Self> {
        let (size, first) = (size_of(&cells, size)?, u16::from(!cells.contains(&0)));
        let cause = match Self::new(size, cells.iter().map(|cell| cell - first).collect()) {
            Ok(inverse) => return Ok(Self::new(size, inverse.places())?),
            Err(BoardError::Doubled { tile, .. }) => format!("cell {} appears twice", tile + first),
            Err(BoardError::UnknownTile { tile, .. }) => {
                format!("a {size} board has no cell {}", tile + first)
            }
            Err(error) => return Err(error.into()),
        };
        Err(Error::usage(cause))
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, None)
    }
}

impl Goal {
    /// Reads `last`, `first`, `snail` or a board. `size` is needed only where a board leaves it
    /// open.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self> {
        Notation { size, ..Notation::default() }.goal(text)
    }

    /// The same, but a board is written as for [`Board::from_positions`].
    pub fn parse_positions(text: &str, size: Option<Size>) -> Result<Self> {
        Notation { size, positions: true, ..Notation::default() }.goal(text)
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, None)
    }
}

impl Notation {
    pub(super) fn board(self, numbers: Vec<u16>) -> Result<Board> {
        if self.positions {
            Board::from_positions(numbers, self.size)
        } else {
            Board::from_tiles(numbers, self.size)
        }
    }

    pub(super) fn goal(self, text: &str) -> Result<Goal> {
        let name = text.trim().to_lowercase();
        match name.trim_start_matches("blank").trim_start_matches(['-', '_', ' ']) {
            "last" => Ok(Goal::Last),
            "first" => Ok(Goal::First),
            "snail" | "spiral" => Ok(Goal::Snail),
            _ => match (Self { pairs: false, ..self }).parse(text) {
                Ok(written) => Ok(Goal::Board(written.board)),
                Err(error) => Err(Error::usage(format!(
                    "the goal is not last, first, snail or a valid board: {error}"
                ))),
            },
        }
    }

    pub(super) fn parse(self, text: &str) -> Result<Written> {
        self.read(text).map_err(|(_, cause)| Error::usage(cause))
    }

    fn read(self, text: &str) -> Result<Written, Fault> {
        let rows = &self.rows(text)?;
        let ahead = LookAhead { rows, is_whole: true, notation: self };
        let form = ahead.choose()?;
        let written = form.read(ahead.boards(&form), self)?;
        let is_all = ahead.boards(&form).len() <= form.rows();
        is_all.then_some(written).ok_or((0, "expected one board, and there is more".into()))
    }

    /// Whether the text is a board, or one slip away from a board too large for that to be chance.
    pub(super) fn resembles_board(self, text: &str) -> bool {
        let rows = &self.rows(text).unwrap_or_default();
        let best = LookAhead { rows, is_whole: true, notation: self }.best();
        best.is_some_and(|(_, fit)| fit.reaches_end && fit.right >= 6) || self.read(text).is_ok()
    }

    fn rows(self, text: &str) -> Result<Vec<Row>, Fault> {
        Splitter::rows(text.lines().map(comments::strip).enumerate(), self.pairs)
    }
}

fn size_of(numbers: &[u16], given: Option<Size>) -> Result<Size> {
    let square = || Size::with_cells(numbers.len()).find(|size| size.is_square());
    given.or_else(square).ok_or_else(|| Error::usage(open_size(numbers.len())))
}

/// Why a line of so many numbers, which is no square, is not a board as it stands.
pub(super) fn open_size(cells: usize) -> String {
    let mut sizes: Vec<_> = Size::with_cells(cells).collect();
    if sizes.iter().any(|size| !size.is_line()) {
        sizes.retain(|size| !size.is_line());
    }
    match sizes.iter().map(Size::to_string).collect::<Vec<_>>().join(" or ") {
        none if none.is_empty() => format!("no board of up to 64x64 has {cells} numbers"),
        sizes => format!("{cells} numbers in a line could be {sizes}; say which with --size"),
    }
}
