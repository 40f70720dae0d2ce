use std::fmt;

use super::{Board, BoardError, LabelledGoal, Move, Numbering, Size};

/// The arrangement to reach.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// `1 2 3 … 0`: the blank comes last.
    #[default]
    Last,
    /// `0 1 2 …`: the blank comes first, as in most research papers.
    First,
    /// A clockwise spiral from the top left, with the blank at its end.
    Snail,
    /// Any board.
    Board(Board),
    /// One whose tiles have letters, or repeat their numbers. A board for it is numbered as
    /// [`board`](Self::board) is, and [`Notation`](crate::Notation) reads one from its labels.
    Labelled(LabelledGoal),
}

impl Goal {
    pub(crate) const NAMED: [Self; 3] = [Self::Last, Self::First, Self::Snail];

    /// This goal on a board of the given size.
    pub fn board(&self, size: Size) -> Result<Board, BoardError> {
        let cells = size.cells() as u16;
        let tiles = match self {
            Self::Last => (1..cells).chain([0]).collect(),
            Self::First => (0..cells).collect(),
            Self::Snail => spiral(size),
            _ if let Some(goal) = self.size().filter(|&own| own != size) => {
                return Err(BoardError::GoalSize { goal, board: size });
            }
            Self::Board(board) => return Ok(board.clone()),
            Self::Labelled(goal) => return Ok(goal.board().clone()),
        };
        Ok(Board::from_permutation(size, tiles))
    }

    /// Its size, unless it is a name that serves for all.
    pub fn size(&self) -> Option<Size> {
        match self {
            Self::Board(board) => Some(board.size()),
            Self::Labelled(goal) => Some(goal.board().size()),
            _ => None,
        }
    }

    /// Whether it is [`Labelled`](Self::Labelled).
    pub fn is_labelled(&self) -> bool {
        matches!(self, Self::Labelled(_))
    }

    /// What the tiles of its boards show.
    pub fn numbering(&self) -> Numbering {
        if let Self::Labelled(goal) = self { goal.numbering() } else { Numbering::default() }
    }
}

fn spiral(size: Size) -> Vec<u16> {
    const CLOCKWISE: [Move; 4] = [Move::Right, Move::Down, Move::Left, Move::Up];
    let mut tiles = vec![0; size.cells()];
    let (mut cell, mut heading) = (0, 0);
    for tile in 1..size.cells() as u16 {
        tiles[cell] = tile;
        (heading, cell) = (heading..heading + 4)
            .filter_map(|turn| Some((turn, size.step(cell, CLOCKWISE[turn % 4])?)))
            .find(|&(_, next)| tiles[next] == 0)
            .expect("a spiral visits every cell");
    }
    tiles
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Last => f.write_str("last"),
            Self::First => f.write_str("first"),
            Self::Snail => f.write_str("snail"),
            Self::Board(board) => write!(f, "{board}"),
            Self::Labelled(goal) => write!(f, "{}", goal.numbering().board(goal.board())),
        }
    }
}
