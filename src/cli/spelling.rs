//! How moves are written, in what is read and in what is printed.

use clap::ValueEnum;
use tilebase::{Board, Move};

use crate::cli::failure::{Failure, Outcome};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Mover {
    /// L, R, U or D: where the blank goes
    Blank,
    /// L, R, U or D: where the tile goes
    Tile,
    /// The number of the tile that slides
    Numbers,
}

impl Mover {
    /// Turns the blank's directions into this mover's, and back.
    pub fn translate(self, moves: &[Move]) -> Vec<Move> {
        moves.iter().map(|&m| if self == Self::Tile { m.opposite() } else { m }).collect()
    }
}

#[derive(Clone, Copy, clap::Args)]
pub struct Spelling {
    /// How moves are written
    #[arg(long = "moves", value_name = "MOVES", value_enum, default_value = "blank")]
    pub mover: Mover,
    /// Print runs of equal moves with counts, as in R3D2L
    #[arg(long)]
    counts: bool,
}

impl Spelling {
    pub fn checked(self) -> Outcome<Self> {
        if self.counts && self.mover == Mover::Numbers {
            return Err(Failure::usage("--counts cannot be used with --moves numbers"));
        }
        Ok(self)
    }

    /// The blank's steps from a board on, as text. Numbers are always `spaced`.
    pub fn write(self, board: &Board, steps: &[Move], spaced: bool) -> String {
        let own = self.mover.translate(steps);
        let words: Vec<_> = match self.mover {
            Mover::Numbers => board.tiles_moved(steps).iter().map(u16::to_string).collect(),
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
            return tiles.map(|tile| tile.to_string()).collect::<Vec<_>>().join(" ");
        }
        let mut own: Vec<_> = moves.iter().map(|steps| self.mover.translate(steps)).collect();
        own.sort();
        own.iter().map(|steps| Move::with_counts(steps)).collect()
    }
}
