//! What every search tree is made of, whatever the heuristic.
//!
//! Lists of nodes are kept **last first**: the node that comes first in the move order U, L, R, D
//! is at the end, where a stack pops it.

use std::{iter::Sum, ops::AddAssign};

use super::{
    Weight,
    automaton::{Automaton, State},
};
use crate::puzzle::{Metric, Move, Size};

/// A node's bias, and a beam's guesses and weights, are in this many parts of a move.
pub(crate) const PARTS: i64 = 32;

/// The work that a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pub expanded: u64,
    pub generated: u64,
    pub lookups: u64,
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.expanded += other.expanded;
        self.generated += other.generated;
        self.lookups += other.lookups;
    }
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |mut total, more| {
            total += more;
            total
        })
    }
}

/// The first moves that led from a remembered ancestor to a node. Whole paths would double the
/// size of a node, and only one of them is ever wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Trail {
    /// The ancestor's index, in a list that the search keeps.
    pub origin: u32,
    /// A one bit, then two bits a move, the latest lowest. Under [`Self::SLIDES`], each move has six
    /// more bits above its two, for the number of its steps.
    moves: u32,
}

impl Trail {
    const STEP_BITS: u32 = 2;
    const SLIDE_BITS: u32 = 8;
    const SLIDES: u32 = 1 << 31;

    /// The moves that it can hold.
    pub const fn capacity(metric: Metric) -> u32 {
        30 / if matches!(metric, Metric::Single) { Self::STEP_BITS } else { Self::SLIDE_BITS }
    }

    pub fn from(origin: usize) -> Self {
        Self { origin: origin as u32, moves: 1 }
    }

    /// Starts afresh from the ancestor with this index, and returns what it was.
    pub fn restart(&mut self, origin: usize) -> Self {
        std::mem::replace(self, Self::from(origin))
    }

    /// For single moves.
    #[inline(always)]
    pub fn is_full(self) -> bool {
        self.moves >> (Self::STEP_BITS * Self::capacity(Metric::Single)) != 0
    }

    #[inline(always)]
    pub fn then(self, direction: Move) -> Self {
        Self {
            moves: if self.is_full() { self.moves } else { self.moves << 2 | direction as u32 },
            ..self
        }
    }

    /// For a move of the multi-tile metric. A trail holds moves of one metric.
    #[inline(always)]
    pub fn then_slide(self, direction: Move, steps: u8) -> Self {
        let before = self.moves & !Self::SLIDES;
        let is_full = before >> (Self::SLIDE_BITS * Self::capacity(Metric::Multi)) != 0;
        let after =
            Self::SLIDES | before << Self::SLIDE_BITS | u32::from(steps) << 2 | direction as u32;
        Self { moves: if is_full { self.moves } else { after }, ..self }
    }

    /// The latest move, if there is one and the trail was not full by then.
    #[inline(always)]
    pub fn last(self) -> Move {
        Move::ALL[self.moves as usize % 4]
    }

    /// What it was after each of its moves.
    pub fn stages(self) -> impl DoubleEndedIterator<Item = Self> {
        let (flag, moves) = (self.moves & Self::SLIDES, self.moves & !Self::SLIDES);
        let bits = if flag == 0 { Self::STEP_BITS } else { Self::SLIDE_BITS };
        let later = (0..moves.ilog2() / bits).rev();
        later.map(move |later| Self { moves: flag | moves >> (bits * later), ..self })
    }

    /// The blank's steps.
    pub fn moves(self) -> impl DoubleEndedIterator<Item = Move> {
        self.stages().flat_map(|stage| {
            let steps = if stage.moves & Self::SLIDES == 0 { 1 } else { stage.moves >> 2 & 63 };
            std::iter::repeat_n(stage.last(), steps as usize)
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Head {
    pub trail: Trail,
    pub automaton: State,
    pub depth: u32,
    /// A lower bound on the moves still needed, and zero only at the goal.
    pub h: u32,
    /// All partitions' values added up: a better guess at the distance than their maximum.
    pub score: u32,
    pub blank: u16,
    /// What its paths may still waste, in a [half](super::half) of a two-way search.
    pub waste_left: u16,
    /// Inherited by children, for the beam to keep its own part of the guess in.
    pub bias: i32,
}

impl Head {
    /// The `waste_left` of a node that only the bound limits.
    pub const UNLIMITED: u16 = u16::MAX;

    pub fn root(blank: usize, h: u32, score: u32) -> Self {
        let (trail, automaton) = (Trail::from(0), State::DEAD);
        let (blank, waste_left) = (blank as u16, Self::UNLIMITED);
        Self { trail, automaton, depth: 0, h, score, blank, waste_left, bias: 0 }
    }

    /// After a move that leads to this state and this cell of the blank.
    #[inline(always)]
    pub fn child(
        &self,
        direction: Move,
        automaton: State,
        blank: usize,
        h: u32,
        score: u32,
    ) -> Self {
        Self {
            trail: self.trail.then(direction),
            automaton,
            depth: self.depth + 1,
            h,
            score,
            blank: blank as u16,
            waste_left: self.waste_left,
            bias: self.bias,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Node<B> {
    pub head: Head,
    /// The board, and whatever its heuristic needs to be updated move by move.
    pub body: B,
}

/// Which children a node has: those that the board's edges, the automaton and the bound allow.
pub(crate) struct Rules<'a> {
    pub automaton: &'a Automaton,
    /// No child is kept whose depth plus heuristic is above this.
    pub bound: u32,
    /// What the depth is divided by for that.
    pub weight: Weight,
    /// The root's state.
    pub start: State,
    on_board: Vec<u8>,
    offsets: [i32; 4],
}

impl<'a> Rules<'a> {
    pub fn new(size: Size, automaton: &'a Automaton, bound: u32) -> Self {
        assert_eq!(automaton.size, size, "the automaton is for another size");
        let on_board = |cell| size.neighbours(cell).map(|(m, _)| 1 << m as u8).sum::<u8>();
        let on_board = (0..size.cells()).map(on_board).collect();
        Self {
            automaton,
            bound,
            weight: Weight::ONE,
            start: automaton.start,
            on_board,
            offsets: Move::ALL.map(|own| size.stride(own) as i32),
        }
    }

    /// The root makes none of the moves with a bit in `moves`.
    pub fn leaving_out(self, moves: u8) -> Self {
        Self { start: self.start.only(!moves), ..self }
    }

    /// A bit for each move that a node may make, by [`Move`] number.
    #[inline(always)]
    pub fn allowed(&self, head: &Head) -> u8 {
        head.automaton.allowed() & self.on_board[head.blank as usize]
    }

    /// A node's moves, last first.
    #[inline(always)]
    pub fn moves(&self, head: &Head) -> impl Iterator<Item = Move> + use<> {
        let mut allowed = self.allowed(head);
        std::iter::from_fn(move || {
            let number = allowed.checked_ilog2()?;
            allowed ^= 1 << number;
            Some(Move::ALL[number as usize % 4])
        })
    }

    /// Where a move takes the blank.
    #[inline(always)]
    pub fn target(&self, head: &Head, direction: Move) -> usize {
        u32::from(head.blank).wrapping_add_signed(self.offsets[direction as usize]) as usize
    }

    /// Whether a child of `parent` with this heuristic is within the bound.
    #[inline(always)]
    pub fn admits(&self, parent: &Head, h: u32) -> bool {
        self.holds(parent.depth + 1, h)
    }

    /// Whether a node at this depth is.
    #[inline(always)]
    pub fn holds(&self, depth: u32, h: u32) -> bool {
        self.weight.of(depth) + Weight::MOVE * u64::from(h) <= Weight::MOVE * u64::from(self.bound)
    }

    pub fn weighted(self, weight: Weight) -> Self {
        Self { weight, ..self }
    }

    #[inline(always)]
    pub fn child(&self, parent: &Head, direction: Move, h: u32, score: u32) -> Head {
        let blank = self.target(parent, direction);
        parent.child(direction, self.automaton.next(parent.automaton, direction), blank, h, score)
    }
}
