//! A problem, searched in one direction under one heuristic.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::TwoWay;
use crate::{
    Result,
    engine::{self, Engine, Simd},
    heuristic::Opened,
    kernel::{
        Automaton, Ties, Weight,
        half::{Half, WasteLimit},
        node::Rules,
    },
    puzzle::{Move, Position, Problem, Size, Symmetry},
    search::sample::{Sampling, Tree},
    system::Stop,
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

    /// The same for any problem. Where tiles are free there is no backward search, and this panics.
    pub fn problem(self, problem: &Problem) -> Problem {
        match self {
            Self::Forward => problem.clone(),
            Self::Backward => problem.reversed().expect("no tile is free"),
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
    /// See [`mirrored_moves`].
    mirrored: u8,
    pub(super) weight: Weight,
}

/// Whether the searches of a symmetric problem leave out the first moves that mirror others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mirrors {
    LeftOut,
    Searched,
}

impl Search {
    /// The heuristic must be made for the goal of that direction, or this panics.
    pub fn new(
        problem: &Problem,
        direction: Direction,
        heuristic: Opened,
        simd: Simd,
    ) -> Result<Self> {
        let start = direction.problem(problem);
        let engine = engine::new(&heuristic, &start, simd)?;
        let (size, fingerprint) = (problem.size(), fingerprint(problem));
        let mirrored = start.standard().map_or(0, |own| mirrored_moves(own.symmetries()));
        Ok(Self {
            engine,
            heuristic,
            size,
            direction,
            fingerprint,
            is_half: false,
            mirrored,
            weight: Weight::ONE,
        })
    }

    /// `behind` is the heuristic of the other direction. If both have axes, those measure the waste, and
    /// otherwise their first partitions do.
    pub(super) fn half(
        position: &Position,
        direction: Direction,
        [heuristic, behind]: [&Opened; 2],
        limit: WasteLimit,
        simd: Simd,
    ) -> Result<Self> {
        let start = &direction.start(position);
        let (engine, mirrored) = match (heuristic, behind) {
            (Opened::ByAxes(ahead), Opened::ByAxes(behind)) => {
                let half = (behind.axes.towards_start(start), limit);
                // The image of a path must waste what the path does.
                let respected =
                    |own: &Symmetry| [ahead, behind].iter().all(|end| end.axes.kind.respects(*own));
                let mirrored = mirrored_moves(start.symmetries().filter(respected));
                (engine::with_axes(ahead, Some(half), start, simd)?, mirrored)
            }
            (Opened::Additive(ahead), Opened::Additive(behind)) => {
                let half = Half::new(start, &behind.views[0], limit);
                (engine::with_half(ahead, Some(&half), start, simd)?, 0)
            }
            _ => panic!("waste cannot be measured"),
        };
        let (size, fingerprint) = (position.size, fingerprint(&position.clone().into()));
        Ok(Self {
            engine,
            heuristic: heuristic.clone(),
            size,
            direction,
            fingerprint,
            is_half: true,
            mirrored,
            weight: Weight::ONE,
        })
    }

    /// Its iterations find solutions of up to this many times their bound. Its samples have no weight.
    pub fn weighted(self, weight: Weight) -> Self {
        Self { weight, ..self }
    }

    /// Whether its heuristic is a lower bound. If not, it proves nothing.
    pub fn is_trusted(&self) -> bool {
        self.heuristic.custom().is_none()
    }

    pub(super) fn with(self, mirrors: Mirrors) -> Self {
        Self { mirrored: if mirrors == Mirrors::LeftOut { self.mirrored } else { 0 }, ..self }
    }

    /// A bit for each first move that it leaves out. A list of all solutions needs them all.
    pub fn left_out(&self, ties: Ties) -> u8 {
        if ties == Ties::KeepFirst { self.mirrored } else { 0 }
    }

    pub(super) fn rules<'a>(&self, automaton: &'a Automaton, bound: u32) -> Rules<'a> {
        self.engine
            .rules(automaton, bound)
            .leaving_out(self.left_out(automaton.ties))
            .weighted(self.weight)
    }

    /// Of its tree at a bound, with so many nodes kept of each layer.
    pub fn sample(&self, automaton: &Automaton, bound: u32, width: usize, stop: &Stop) -> Tree {
        let left_out = self.left_out(automaton.ties);
        self.engine.sample(&Sampling { automaton, bound, left_out, width, seed: 0, stop })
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

/// A bit for each move that one of a position's symmetries maps to an earlier move.
///
/// The first shortest solution starts with none of these, or its image would come before it. That is also
/// the one that the automaton is sure to allow, so no later move could be kept instead.
fn mirrored_moves(symmetries: impl Iterator<Item = Symmetry>) -> u8 {
    let later = |own: Symmetry| Move::ALL.into_iter().filter(move |&one| own.direction(one) < one);
    symmetries.flat_map(later).fold(0, |moves, one| moves | 1 << one as u8)
}

pub(super) fn fingerprint(problem: &Problem) -> u64 {
    FxBuildHasher.hash_one(problem)
}
