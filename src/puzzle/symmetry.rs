use super::{CellSet, Move, Size, cells_of, set_of};

/// One of the eight ways to turn or flip a board: flip the rows, flip the columns, then transpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    size: Size,
    flips_rows: bool,
    flips_cols: bool,
    transposes: bool,
}

impl Symmetry {
    /// Every symmetry that lays a board of size `from` on one of size `to`, the identity first.
    pub fn between(from: Size, to: Size) -> impl Iterator<Item = Self> {
        (0..8)
            .map(move |bits| Self {
                size: from,
                flips_rows: bits & 1 != 0,
                flips_cols: bits & 2 != 0,
                transposes: bits & 4 != 0,
            })
            .filter(move |symmetry| {
                to == if symmetry.transposes { from.transposed() } else { from }
            })
    }

    /// Whether rows become columns.
    pub fn transposes(self) -> bool {
        self.transposes
    }

    /// Whether reading line by line meets the cells in the same order after it, or in the opposite one.
    pub fn flips_both_or_neither(self) -> bool {
        self.flips_rows == self.flips_cols
    }

    /// Whether doing it twice changes nothing. Only a quarter turn is not so.
    pub fn is_own_inverse(self) -> bool {
        !self.transposes || self.flips_both_or_neither()
    }

    pub fn direction(self, direction: Move) -> Move {
        let is_flipped = if direction.is_vertical() { self.flips_rows } else { self.flips_cols };
        let flipped = if is_flipped { direction.opposite() } else { direction };
        Move::ALL[flipped as usize ^ usize::from(self.transposes)]
    }

    pub fn cell(self, cell: usize) -> usize {
        let (rows, cols) = (self.size.rows(), self.size.cols());
        let (row, col) = self.size.row_col(cell);
        let row = if self.flips_rows { rows - 1 - row } else { row };
        let col = if self.flips_cols { cols - 1 - col } else { col };
        if self.transposes { col * rows + row } else { row * cols + col }
    }

    pub fn cells(self, set: CellSet) -> CellSet {
        set_of(cells_of(set).map(|cell| self.cell(cell)))
    }
}
