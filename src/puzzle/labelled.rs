//! Tiles that show letters, or numbers that other tiles show too.

use std::{fmt, str::FromStr, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Board, BoardError, Numbering, Size, sort_by_rank};

/// What a tile shows. It is serialized as a number or a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Label {
    /// A number.
    Number(i32),
    /// A letter, or another character that is not ASCII.
    Letter(char),
}

impl Label {
    /// Marks the blank, where no number does.
    pub const BLANK: Self = Self::Letter('_');

    /// It rises as the labels do.
    pub(super) fn rank(self) -> u64 {
        match self {
            Self::Number(number) => number.abs_diff(i32::MIN).into(),
            Self::Letter(letter) => 1 << 32 | u64::from(letter),
        }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Letter(letter) => letter.fmt(f),
        }
    }
}

/// Reads a number up to 65,535, or a letter.
impl FromStr for Label {
    type Err = BoardError;

    fn from_str(word: &str) -> Result<Self, BoardError> {
        // Symbols such as coloured squares count, but not what stands for bytes that are no text.
        let is_letter = |&c: &char| {
            c.is_ascii_alphabetic()
                || matches!(c, '\u{a1}'..'\u{fffd}' | '\u{10000}'..) && !c.is_whitespace()
        };
        let letter = word.parse().ok().filter(is_letter).map(Self::Letter);
        let number = word.parse::<u16>().ok().map(|number| Self::Number(number.into()));
        number.or(letter).ok_or_else(|| BoardError::NotALabel(word.to_owned()))
    }
}

/// A goal as its tiles' labels. Tiles with one label look alike, and may end on each other's cells.
///
/// ```
/// use tilebase::{Goal, Options, Puzzle, Solver};
///
/// let mut notation = tilebase::Notation::default();
/// notation.goal = Some("A A A/B B B/C C _".parse::<Goal>()?);
/// let board = notation.parse_board("A A A/B B B/_ C C")?;
/// let puzzle = Puzzle::new(board, notation.goal.unwrap())?;
/// assert_eq!(Solver::new(Options::new())?.solve(&puzzle)?.length(), Some(2));
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LabelledGoal {
    /// The tiles are numbered row by row.
    board: Board,
    /// For each tile, from the blank on.
    labels: Arc<[Label]>,
}

impl LabelledGoal {
    /// From the label on each cell, row by row. Exactly one is `None`, for the blank.
    pub fn new(size: Size, cells: &[Option<Label>]) -> Result<Self, BoardError> {
        let mut labels = vec![Label::BLANK];
        let mut number = |label: Label| {
            labels.push(label);
            (labels.len() - 1) as u16
        };
        let tiles = Vec::from_iter(cells.iter().map(|cell| cell.map_or(0, &mut number)));
        if let blanks @ (0 | 2..) = cells.len() + 1 - labels.len() {
            return Err(BoardError::Blanks(blanks));
        }
        // Boards of numbers stay boards of numbers.
        if labels[1..].iter().all(|label| matches!(label, Label::Number(1..))) {
            labels[0] = Label::Number(0);
        }
        Ok(Self { board: Board::new(size, tiles)?, labels: labels.into() })
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn numbering(&self) -> Numbering {
        Numbering::of_labels(self.labels.clone())
    }

    /// Whether numbers alone would say the same: none is repeated, and there is no letter.
    pub(crate) fn is_numbered(&self) -> bool {
        !self.numbering().has_letters() && self.numbering().repeats() == 0
    }

    /// The board of this goal's tiles that shows the same as `board` does in its own `numbering`.
    pub(crate) fn matching(
        &self,
        board: &Board,
        numbering: &Numbering,
    ) -> Result<Board, BoardError> {
        let size = self.board.size();
        if board.size() != size {
            return Err(BoardError::GoalSize { goal: size, board: board.size() });
        }
        let sorted = |board: &Board, numbering: &Numbering| {
            let cells = board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0);
            let mut cells =
                Vec::from_iter(cells.map(|(cell, &tile)| (numbering.label(tile), cell)));
            sort_by_rank(&mut cells, |(label, _)| label.rank());
            cells
        };
        let (own, wanted) = (sorted(board, numbering), sorted(&self.board, &self.numbering()));
        let mut tiles = vec![0; size.cells()];
        for (&(label, cell), &(other, home)) in own.iter().zip(&wanted) {
            if label != other {
                let count =
                    |all: &[(Label, usize)], label| all.iter().filter(|own| own.0 == label).count();
                // One that the goal lacks is the likeliest slip.
                let stray = own
                    .iter()
                    .find(|own| wanted.binary_search_by_key(&own.0, |own| own.0).is_err());
                let label = stray.map_or(label.min(other), |own| own.0);
                return Err(BoardError::OtherTiles {
                    label,
                    board: count(&own, label),
                    goal: count(&wanted, label),
                });
            }
            tiles[cell] = self.board.tiles()[home];
        }
        Ok(Board::from_permutation(size, tiles))
    }
}
