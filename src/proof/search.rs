//! A position, searched in one direction under one heuristic.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::{
    Result,
    heuristic::Loaded,
    puzzle::{Move, Position, Size},
    search::{Engine, Simd, with_plain, with_tables},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    /// From the board to the goal.
    Forward,
    /// From the goal to the board.
    Backward,
}

impl Direction {
    pub const BOTH: [Self; 2] = [Self::Forward, Self::Backward];

    /// The position that a search in this direction starts from.
    pub fn start(self, position: &Position) -> Position {
        if self == Self::Backward { position.reversed() } else { position.clone() }
    }

    /// A path of such a search, as a solution of the puzzle.
    pub fn solution(self, path: &[Move]) -> Vec<Move> {
        Move::oriented(path, self == Self::Backward)
    }
}

pub(crate) struct Search {
    engine: Box<dyn Engine>,
    heuristic: Loaded,
    size: Size,
    direction: Direction,
    fingerprint: u64,
}

impl Search {
    /// The heuristic must be made for the goal of that direction, or this panics.
    pub fn new(
        position: &Position,
        direction: Direction,
        heuristic: Loaded,
        simd: Simd,
    ) -> Result<Self> {
        let start = direction.start(position);
        let engine = match &heuristic {
            Loaded::Plain(plain) => with_plain(*plain, &start),
            Loaded::Tables(tables) => with_tables(tables, &start, simd)?,
        };
        Ok(Self {
            engine,
            heuristic,
            size: position.size,
            direction,
            fingerprint: fingerprint(position),
        })
    }

    pub fn engine(&self) -> &dyn Engine {
        &*self.engine
    }

    pub fn heuristic(&self) -> &Loaded {
        &self.heuristic
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// Of the puzzle's position, whatever the direction.
    pub(super) fn fingerprint(&self) -> u64 {
        self.fingerprint
    }
}

pub(super) fn fingerprint(position: &Position) -> u64 {
    FxBuildHasher.hash_one(position)
}
