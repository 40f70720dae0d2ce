//! A position, searched in one direction under one heuristic.

use std::{hash::BuildHasher, sync::Arc};

use rustc_hash::FxBuildHasher;

use super::TwoWay;
use crate::{
    Result,
    heuristic::{Additive, Loaded},
    puzzle::{Move, Position, Size},
    search::{Engine, Simd, half::Half, with_half, with_plain, with_tables},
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

/// Searches that between them meet every solution within a bound.
pub(crate) trait Cover: Send + Sync {
    fn searches(&self) -> &[Search];

    fn two_way(&self) -> Option<&TwoWay>;
}

impl Cover for Search {
    fn searches(&self) -> &[Search] {
        assert!(!self.is_half, "half a search proves nothing");
        std::slice::from_ref(self)
    }

    fn two_way(&self) -> Option<&TwoWay> {
        None
    }
}

pub(crate) struct Search {
    engine: Box<dyn Engine>,
    heuristic: Loaded,
    size: Size,
    direction: Direction,
    fingerprint: u64,
    is_half: bool,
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
        let (size, fingerprint) = (position.size, fingerprint(position));
        Ok(Self { engine, heuristic, size, direction, fingerprint, is_half: false })
    }

    pub(super) fn half(
        position: &Position,
        direction: Direction,
        tables: &Arc<Additive>,
        half: &Half,
        simd: Simd,
    ) -> Result<Self> {
        let engine = with_half(tables, Some(half), &direction.start(position), simd)?;
        let (size, fingerprint) = (position.size, fingerprint(position));
        let heuristic = Loaded::Tables(tables.clone());
        Ok(Self { engine, heuristic, size, direction, fingerprint, is_half: true })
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
