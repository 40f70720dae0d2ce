//! How moves are written, in what is read and in what is printed.

use std::{fmt, str::FromStr};

use super::{
    Scramble,
    scramble::Written,
    taps::{Slide, Tap, Tapped},
};
use crate::{Board, Error, Metric, Move, Numbering, Puzzle, Result};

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
    /// For each move in the metric, the tile that a player taps: the farthest one that slides.
    Clicks,
}

impl Mover {
    const ALL: [Self; 4] = [Self::Blank, Self::Tile, Self::Numbers, Self::Clicks];

    fn name(self) -> &'static str {
        ["blank", "tile", "numbers", "clicks"][self as usize]
    }

    /// Whether a move is written as a tile, and not as a direction.
    pub fn names_tiles(self) -> bool {
        matches!(self, Self::Numbers | Self::Clicks)
    }

    /// Turns the blank's directions into this mover's, and back.
    pub fn translate(self, moves: &[Move]) -> Vec<Move> {
        moves.iter().map(|&m| if self == Self::Tile { m.opposite() } else { m }).collect()
    }

    /// Reads moves that are written so.
    pub fn read(self, text: &str) -> Result<Scramble> {
        match self {
            Self::Numbers | Self::Clicks => Scramble::of_taps(text, self),
            _ => Ok(Scramble::new(Written::Directions(Move::parse_all(text)?), self)),
        }
    }

    /// The metric in which one tile is written for each move, where the puzzle has this one.
    fn unit(self, metric: Metric) -> Metric {
        if self == Self::Clicks { metric } else { Metric::Single }
    }

    /// A click slides a whole line in either metric, unless it names a tile that makes just one move.
    pub(super) fn tap(
        self,
        board: &mut Tapped<'_>,
        tap: Tap,
        metric: Metric,
    ) -> Result<Slide, Vec<Tap>> {
        match board.tap(tap, self.unit(metric)) {
            Err(all) if all.is_empty() && self == Self::Clicks => board.tap(tap, Metric::Multi),
            made => made,
        }
    }
}

/// Reads `blank`, `tile`, `numbers` or `clicks`.
impl FromStr for Mover {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let fault = || {
            Error::usage(format!("`{name}` is none of {}", Self::ALL.map(Self::name).join(", ")))
        };
        Self::ALL.into_iter().find(|own| own.name() == name).ok_or_else(fault)
    }
}

impl fmt::Display for Mover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A way to write moves. [`Request::spelling`](crate::Request::spelling) gives one.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Spelling {
    /// What a move names.
    pub mover: Mover,
    /// Whether runs of equal moves have counts, as in `R3D2L`.
    pub counts: bool,
    /// The numbers of the tiles.
    pub numbering: Numbering,
    /// What one click slides.
    pub metric: Metric,
}

impl Spelling {
    /// With this puzzle's numbers for the tiles, and its metric.
    #[must_use]
    pub fn of(&self, puzzle: &Puzzle) -> Self {
        Self { numbering: puzzle.numbering().clone(), metric: puzzle.metric(), ..*self }
    }

    /// The blank's steps from a board on, as text. Tiles are always `spaced`.
    pub fn write(&self, board: &Board, steps: &[Move], spaced: bool) -> String {
        let own = self.mover.translate(steps);
        let words: Vec<_> = match self.mover {
            Mover::Numbers | Mover::Clicks => {
                let (mut board, unit) =
                    (Tapped::new(board, &self.numbering), self.mover.unit(self.metric));
                unit.moves(steps)
                    .map_while(|steps| Some(board.name(steps, unit)?.to_string()))
                    .collect()
            }
            _ if self.counts => own.chunk_by(Move::eq).map(Move::with_counts).collect(),
            _ if spaced => own.iter().map(Move::to_string).collect(),
            _ => return Move::letters(&own),
        };
        words.join(if spaced || self.mover.names_tiles() { " " } else { "" })
    }

    /// Moves that could each be made from a board, such as `UU2R3`. Tiles are written as clicks.
    pub fn write_choices(&self, board: &Board, moves: &[Vec<Move>]) -> String {
        if self.mover.names_tiles() {
            let clicks = Self { mover: Mover::Clicks, ..self.clone() };
            return Vec::from_iter(moves.iter().map(|steps| clicks.write(board, steps, true)))
                .join(" ");
        }
        let mut own: Vec<_> = moves.iter().map(|steps| self.mover.translate(steps)).collect();
        own.sort_unstable();
        own.iter().map(|steps| Move::with_counts(steps)).collect()
    }
}
