//! How moves are written, in what is read and in what is printed.

use std::str::FromStr;

use super::Scramble;
use crate::{Board, Error, Move, Numbering, Puzzle, Result};

/// What a written move names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mover {
    /// L, R, U or D: where the blank goes.
    #[default]
    Blank,
    /// L, R, U or D: where the tile goes.
    Tile,
    /// The number of the tile that slides.
    Numbers,
}

impl Mover {
    /// Turns the blank's directions into this mover's, and back.
    pub fn translate(self, moves: &[Move]) -> Vec<Move> {
        moves.iter().map(|&m| if self == Self::Tile { m.opposite() } else { m }).collect()
    }

    /// Reads moves that are written so.
    pub fn read(self, text: &str) -> Result<Scramble> {
        match self {
            Self::Numbers => Scramble::of_tiles(text),
            _ => Ok(self.translate(&Move::parse_all(text)?).into()),
        }
    }
}

/// Reads `blank`, `tile` or `numbers`.
impl FromStr for Mover {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "blank" => Ok(Self::Blank),
            "tile" => Ok(Self::Tile),
            "numbers" => Ok(Self::Numbers),
            _ => Err(Error::usage(format!("`{name}` is none of blank, tile, numbers"))),
        }
    }
}

/// A way to write moves. [`Request::spelling`](crate::Request::spelling) gives one.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Spelling {
    /// What a move names.
    pub mover: Mover,
    /// Whether runs of equal moves have counts, as in `R3D2L`.
    pub counts: bool,
    /// The numbers of the tiles.
    pub numbering: Numbering,
}

impl Spelling {
    /// With the numbers that this puzzle has for its tiles.
    #[must_use]
    pub fn of(self, puzzle: &Puzzle) -> Self {
        Self { numbering: puzzle.numbering(), ..self }
    }

    fn tile(self, tile: u16) -> String {
        self.numbering.number(tile).to_string()
    }

    /// The blank's steps from a board on, as text. Numbers are always `spaced`.
    pub fn write(self, board: &Board, steps: &[Move], spaced: bool) -> String {
        let own = self.mover.translate(steps);
        let words: Vec<_> = match self.mover {
            Mover::Numbers => {
                board.tiles_moved(steps).into_iter().map(|tile| self.tile(tile)).collect()
            }
            _ if self.counts => own.chunk_by(Move::eq).map(Move::with_counts).collect(),
            _ if spaced => own.iter().map(Move::to_string).collect(),
            _ => return Move::letters(&own),
        };
        words.join(if spaced || self.mover == Mover::Numbers { " " } else { "" })
    }

    /// Moves that could each be made from a board, such as `UU2R3`. A number stands for all the tiles
    /// from the blank up to that one.
    pub fn write_choices(self, board: &Board, moves: &[Vec<Move>]) -> String {
        if self.mover == Mover::Numbers {
            let tiles = moves.iter().flat_map(|steps| board.tiles_moved(steps).pop());
            return tiles.map(|tile| self.tile(tile)).collect::<Vec<_>>().join(" ");
        }
        let mut own: Vec<_> = moves.iter().map(|steps| self.mover.translate(steps)).collect();
        own.sort_unstable();
        own.iter().map(|steps| Move::with_counts(steps)).collect()
    }
}
