use std::{fmt, str::FromStr};

use super::{BoardError, Move, Size};

/// What counts as one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Metric {
    /// One tile slides by one cell.
    #[default]
    Single,
    /// Any number of tiles in the blank's row or column slide by one cell together.
    Multi,
}

impl Metric {
    /// Groups the blank's steps into the moves of this metric.
    ///
    /// ```
    /// use tilebase::{Metric, Move::{Down, Right}};
    ///
    /// let moves: Vec<_> = Metric::Multi.moves(&[Right, Right, Down]).collect();
    /// assert_eq!(moves, [&[Right, Right][..], &[Down]]);
    /// ```
    pub fn moves(self, steps: &[Move]) -> impl Iterator<Item = &[Move]> {
        steps.chunk_by(move |a, b| self == Self::Multi && a == b)
    }

    /// How many moves the blank's steps make in this metric.
    pub fn length(self, steps: &[Move]) -> usize {
        if self == Self::Single { steps.len() } else { self.moves(steps).count() }
    }

    /// The steps of each move that a blank can make: in the order U, L, R, D, and the shorter first.
    pub(crate) fn moves_from(self, size: Size, blank: usize) -> impl Iterator<Item = Vec<Move>> {
        Move::ALL.into_iter().flat_map(move |direction| {
            let cells = std::iter::successors(Some(blank), move |&cell| size.step(cell, direction));
            (1..cells.count()).take(self.reach()).map(move |steps| vec![direction; steps])
        })
    }

    /// The most steps in one move.
    pub(crate) fn reach(self) -> usize {
        if self == Self::Single { 1 } else { usize::MAX }
    }
}

/// `single` or `multi`.
impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Single => "single",
            Self::Multi => "multi",
        })
    }
}

/// Also reads `stm` and `mtm`.
impl FromStr for Metric {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        match text.trim().to_lowercase().as_str() {
            "single" | "stm" => Ok(Self::Single),
            "multi" | "mtm" => Ok(Self::Multi),
            _ => Err(BoardError::NotAMetric(text.to_owned())),
        }
    }
}
