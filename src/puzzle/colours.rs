//! Which tiles look alike, as a user says it.

use std::{fmt, sync::Arc};

use super::{Board, BoardError, Size, lines::outermost_first};

/// A colour for each cell of the goal. Tiles whose goal cells have one colour may end on any of them. The
/// blank still has to end on its own.
///
/// Parse one from `rows`, `columns`, `fringes`, or a grid such as `A A A/B B B/C C _`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Colours {
    /// One for each row.
    Rows,
    /// One for each column.
    Columns,
    /// One for the outer row and column that are farthest from the blank, one for the next, and so on. In
    /// a tie, the top row and the left column come first.
    Fringes,
    /// Any.
    Grid(ColourGrid),
}

/// A mark for each cell: the name of its colour, `_` for the blank, or `.` for a tile that is like no other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColourGrid {
    size: Size,
    marks: Arc<[String]>,
}

impl ColourGrid {
    pub(crate) const BLANK: &str = "_";
    const APART: &str = ".";

    /// From the marks, row by row. A grid of one row serves any board with as many cells.
    pub fn new(size: Size, marks: Vec<String>) -> Result<Self, BoardError> {
        if marks.len() != size.cells() {
            return Err(BoardError::WrongCount { size, found: marks.len() });
        }
        Ok(Self { size, marks: marks.into() })
    }

    fn labels(&self, goal: &Board) -> Result<Vec<usize>, BoardError> {
        if self.size != goal.size()
            && (self.size.rows(), self.size.cols()) != (1, goal.size().cells())
        {
            return Err(BoardError::ColoursSize { colours: self.size, board: goal.size() });
        }
        let marks = self.marks.iter().enumerate();
        if !marks
            .clone()
            .filter(|(_, mark)| *mark == Self::BLANK)
            .map(|own| own.0)
            .eq([goal.blank()])
        {
            let (row, column) = goal.size().row_col(goal.blank());
            return Err(BoardError::ColoursBlank { row: row + 1, column: column + 1 });
        }
        let mut first = rustc_hash::FxHashMap::default();
        let label = |(cell, mark)| {
            if mark == Self::APART { cell } else { *first.entry(mark).or_insert(cell) }
        };
        Ok(marks.map(|(cell, mark)| (cell, mark.as_str())).map(label).collect())
    }
}

impl Colours {
    /// The size that a grid is drawn for. One row is taken for a square, if it can be.
    pub fn size(&self) -> Option<Size> {
        let Self::Grid(ColourGrid { size, .. }) = self else { return None };
        Size::with_cells(size.cells())
            .find(|own| own.is_square() && size.rows() == 1)
            .or(Some(*size))
    }

    /// A number for each cell of a goal, which is the same where the colour is. The blank's has no meaning.
    pub(super) fn labels(&self, goal: &Board) -> Result<Vec<usize>, BoardError> {
        let (size, (blank_row, blank_col)) = (goal.size(), goal.size().row_col(goal.blank()));
        let (rows, cols) =
            (outermost_first(blank_row, size.rows()), outermost_first(blank_col, size.cols()));
        let place =
            |lines: &[usize], line: usize| lines.iter().position(|&own| own == line).unwrap_or(0);
        let cells = (0..size.cells()).map(|cell| size.row_col(cell));
        Ok(match self {
            Self::Rows => cells.map(|(row, _)| row).collect(),
            Self::Columns => cells.map(|(_, col)| col).collect(),
            Self::Fringes => {
                cells.map(|(row, col)| place(&rows, row).min(place(&cols, col))).collect()
            }
            Self::Grid(grid) => grid.labels(goal)?,
        })
    }
}

/// The name, or the grid on one line.
impl fmt::Display for Colours {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rows => f.write_str("rows"),
            Self::Columns => f.write_str("columns"),
            Self::Fringes => f.write_str("fringes"),
            Self::Grid(ColourGrid { size, marks }) => f.write_str(
                &Vec::from_iter(marks.chunks(size.cols()).map(|row| row.join(" "))).join("/"),
            ),
        }
    }
}
