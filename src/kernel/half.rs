//! One half of a two-way search. [`TwoWay`](crate::proof::TwoWay) has the argument.
//!
//! Its first partition measures the way *ahead*, to the goal, and one more measures the way
//! *behind*, to the start. A move *wastes* one if it raises the first, and one if it lowers the
//! second. A path's *progress* is its length less its waste.

use serde::{Deserialize, Serialize};

use super::{Automaton, node::Head};
use crate::{
    heuristic::View,
    puzzle::{Move, Position},
};

/// What a half needs beyond its heuristic.
#[derive(Clone)]
pub(crate) struct Half {
    /// A partition of all tiles, turned [towards the start](View::towards_start).
    pub behind: Vec<View>,
    /// The cell in which each tile starts, by home.
    pub starts: Vec<u16>,
    pub limit: WasteLimit,
}

impl Half {
    /// `behind` is a partition for the search from the other end.
    pub fn new(start: &Position, behind: &[View], limit: WasteLimit) -> Self {
        let behind = behind.iter().map(|view| view.towards_start(start)).collect();
        Self { behind, starts: start.places(), limit }
    }
}

/// A path may waste so much until it has made so much progress.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct WasteLimit {
    pub waste: u16,
    pub progress: u16,
}

impl WasteLimit {
    pub(super) fn at_root(self) -> u16 {
        if self.progress == 0 { Head::UNLIMITED } else { self.waste }
    }

    /// Charges a new child with the waste of its move, which must be within what it has left.
    #[inline(always)]
    pub(super) fn charge(
        self,
        child: &mut Head,
        direction: Move,
        waste: u32,
        automaton: &Automaton,
    ) {
        if child.waste_left == Head::UNLIMITED {
            return;
        }
        child.waste_left -= waste as u16;
        let wasted = self.waste - child.waste_left;
        if child.depth >= u32::from(self.progress) + u32::from(wasted) {
            child.waste_left = Head::UNLIMITED;
            // Else it could forbid this path for a twin that wastes too much, and the other half
            // could do the same.
            child.automaton = automaton.start.without(direction.opposite());
        }
    }
}
