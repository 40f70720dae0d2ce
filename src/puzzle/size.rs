use std::{fmt, str::FromStr};

use super::{BoardError, Move};

/// The rows and columns of a board. Cells are numbered row by row from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size {
    rows: u8,
    cols: u8,
}

impl Size {
    /// The most rows, and the most columns, that a board can have.
    pub(crate) const MAX_SIDE: usize = 64;

    /// Fails unless the board has at least two cells and is at most 64x64.
    pub fn new(rows: usize, cols: usize) -> Result<Self, BoardError> {
        if rows.max(cols) > Self::MAX_SIDE || rows * cols < 2 {
            return Err(BoardError::SizeOutOfRange { rows, cols });
        }
        Ok(Self { rows: rows as u8, cols: cols as u8 })
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The number of columns.
    pub fn cols(self) -> usize {
        self.cols.into()
    }

    /// The number of cells, the blank's included.
    pub fn cells(self) -> usize {
        self.rows() * self.cols()
    }

    /// One row or one column, where tiles cannot pass each other.
    pub(crate) fn is_line(self) -> bool {
        self.rows == 1 || self.cols == 1
    }

    pub(crate) fn is_square(self) -> bool {
        self.rows == self.cols
    }

    /// Every size that has so many cells, by rows.
    pub(crate) fn with_cells(cells: usize) -> impl Iterator<Item = Self> {
        let rows = (1..=Self::MAX_SIDE).filter(move |&rows| cells.is_multiple_of(rows));
        rows.filter_map(move |rows| Self::new(rows, cells / rows).ok())
    }

    pub(crate) fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows }
    }

    pub(crate) fn row_col(self, cell: usize) -> (usize, usize) {
        (cell / self.cols(), cell % self.cols())
    }

    /// The Manhattan distance between two cells.
    pub(crate) fn distance(self, a: usize, b: usize) -> usize {
        let ((row_a, col_a), (row_b, col_b)) = (self.row_col(a), self.row_col(b));
        row_a.abs_diff(row_b) + col_a.abs_diff(col_b)
    }

    /// The cell next to `cell`, unless that is off the board.
    pub(crate) fn step(self, cell: usize, direction: Move) -> Option<usize> {
        let (row, col) = self.row_col(cell);
        match direction {
            Move::Up => (row > 0).then(|| cell - self.cols()),
            Move::Left => (col > 0).then(|| cell - 1),
            Move::Right => (col + 1 < self.cols()).then(|| cell + 1),
            Move::Down => (row + 1 < self.rows()).then(|| cell + self.cols()),
        }
    }

    /// What a step adds to a cell's number.
    pub(crate) fn stride(self, direction: Move) -> isize {
        [-(self.cols() as isize), -1, 1, self.cols() as isize][direction as usize]
    }

    /// Makes moves on what the cells hold. Returns the blank's new cell, or else the index of the move that
    /// leaves the board.
    pub(super) fn play(
        self,
        cells: &mut [u16],
        mut blank: usize,
        moves: &[Move],
    ) -> Result<usize, usize> {
        // A large board's solution has half a million moves, so there is no division or jump in this.
        let ((mut row, mut col), held) = (self.row_col(blank), cells[blank]);
        for (index, &direction) in moves.iter().enumerate() {
            row = row.wrapping_add_signed([-1, 0, 0, 1][direction as usize]);
            col = col.wrapping_add_signed([0, -1, 1, 0][direction as usize]);
            if row >= self.rows() || col >= self.cols() {
                return Err(index);
            }
            let from = row * self.cols() + col;
            cells[std::mem::replace(&mut blank, from)] = cells[from];
        }
        cells[blank] = held;
        Ok(blank)
    }

    pub(crate) fn neighbours(self, cell: usize) -> impl Iterator<Item = (Move, usize)> {
        Move::ALL.into_iter().filter_map(move |m| Some((m, self.step(cell, m)?)))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

/// Reads `3x4` as three rows of four.
impl FromStr for Size {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let sides = text.split_once(['x', 'X', '×', '*']);
        let sides = sides.and_then(|(r, c)| Some((r.trim().parse().ok()?, c.trim().parse().ok()?)));
        let (rows, cols) = sides.ok_or_else(|| BoardError::NotASize(text.to_owned()))?;
        Self::new(rows, cols)
    }
}
