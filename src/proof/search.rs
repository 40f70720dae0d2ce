//! A problem, searched in one direction under one heuristic.

use std::{hash::BuildHasher, sync::Arc};

use rustc_hash::FxBuildHasher;

use super::TwoWay;
use crate::{
    Result,
    engine::{self, Engine, Simd, with_half},
    heuristic::{Additive, Opened},
    kernel::half::Half,
    puzzle::{Move, Position, Problem, Size},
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

    /// The same for any problem. With many goal boards there is no backward search, and this panics.
    pub fn problem(self, problem: &Problem) -> Problem {
        match self {
            Self::Forward => problem.clone(),
            Self::Backward => problem.reversed().expect("there is one goal board"),
        }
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
    heuristic: Opened,
    size: Size,
    direction: Direction,
    fingerprint: u64,
    is_half: bool,
}

impl Search {
    /// The heuristic must be made for the goal of that direction, or this panics.
    pub fn new(
        problem: &Problem,
        direction: Direction,
        heuristic: Opened,
        simd: Simd,
    ) -> Result<Self> {
        let engine = engine::new(&heuristic, &direction.problem(problem), simd)?;
        let (size, fingerprint) = (problem.size(), fingerprint(problem));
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
        let (size, fingerprint) = (position.size, fingerprint(&position.clone().into()));
        let heuristic = Opened::Additive(tables.clone());
        Ok(Self { engine, heuristic, size, direction, fingerprint, is_half: true })
    }

    pub fn engine(&self) -> &dyn Engine {
        &*self.engine
    }

    pub fn heuristic(&self) -> &Opened {
        &self.heuristic
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// Of the puzzle's problem, whatever the direction.
    pub(super) fn fingerprint(&self) -> u64 {
        self.fingerprint
    }
}

pub(super) fn fingerprint(problem: &Problem) -> u64 {
    FxBuildHasher.hash_one(problem)
}
