use super::moves::{read_tiles, renumbered};
use crate::{Board, Error, Move, Numbering, Result};

/// Moves that stand for a board: the one that they make of the goal, or the one that they solve.
///
/// ```
/// use tilebase::{Goal, Move, Scramble};
///
/// let goal = Goal::Last.board("2x2".parse()?)?;
/// assert_eq!(Scramble::from(Move::parse_all("LU")?).apply(&goal)?.to_string(), "0 2/1 3");
/// assert_eq!(Scramble::of_tiles("1 3")?.undo(&goal)?.to_string(), "0 2/1 3");
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scramble(Written);

#[derive(Clone, Debug)]
enum Written {
    Steps(Vec<Move>),
    Tiles(Vec<u16>),
}

impl From<Vec<Move>> for Scramble {
    fn from(steps: Vec<Move>) -> Self {
        Self(Written::Steps(steps))
    }
}

impl Scramble {
    /// Reads the numbers of the tiles that slide, with spaces or commas between them.
    pub fn of_tiles(text: &str) -> Result<Self> {
        Ok(Self(Written::Tiles(read_tiles(text).map_err(Error::usage)?)))
    }

    /// The same moves, if any numbers of tiles are in this numbering.
    #[must_use]
    pub fn renumbered(mut self, numbering: Numbering) -> Self {
        if let Written::Tiles(tiles) = &mut self.0 {
            *tiles = renumbered(tiles, numbering);
        }
        self
    }

    /// The blank's steps from a board on. Fails at a move that cannot be made.
    pub fn steps(&self, board: &Board) -> Result<Vec<Move>> {
        self.played(board, false)
    }

    /// The board that these moves make of another.
    pub fn apply(&self, board: &Board) -> Result<Board> {
        Ok(board.after(&self.played(board, false)?).expect("they have been played"))
    }

    /// The board that these moves turn into another.
    pub fn undo(&self, board: &Board) -> Result<Board> {
        Ok(board.after(&self.played(board, true)?).expect("they have been played"))
    }

    fn played(&self, board: &Board, is_undone: bool) -> Result<Vec<Move>> {
        let (steps, count, fault) = match &self.0 {
            Written::Steps(own) => {
                let steps = Move::oriented(own, is_undone);
                (board.after(&steps).map(|_| steps), own.len(), "leaves the board")
            }
            Written::Tiles(own) => {
                let tiles =
                    if is_undone { own.iter().rev().copied().collect() } else { own.clone() };
                (board.moves_of_tiles(&tiles), own.len(), "is of no tile next to the blank")
            }
        };
        steps.map_err(|nth| {
            Error::usage(match is_undone {
                true => format!("undone from the goal, move {} {fault}", count - nth),
                false => format!("move {} {fault}", nth + 1),
            })
        })
    }
}
