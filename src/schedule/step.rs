//! The things that can be done for a board.

use super::tuning::{MIN_SAMPLE_WIDTH, OVERLAPPED_WORK, SMALL_BEAM, SMALL_WORK};
use crate::{plan::split::Split, proof::Direction};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Step {
    /// Solve row by row, a little differently each time.
    Reduce {
        cost: f64,
    },
    Beam(BeamStep),
    /// Estimate the size of an iteration in each direction.
    Sample {
        bound: u32,
        width: usize,
    },
    /// Choose better partitions for an iteration.
    Plan {
        bound: u32,
        width: usize,
        cost: f64,
    },
    /// Add the heuristics by axis, if the board is deep and samples of this width say that they pay.
    TryAxes {
        width: usize,
    },
    /// Raise the lower bound with no iterations, keeping every node, until that has cost so much.
    BestFirst {
        allowance: f64,
    },
    Iterate(IterateStep),
    /// Get something that later boards will use too. If `is_shared`, no board's clock runs.
    Prepare {
        what: Preparation,
        is_shared: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Preparation {
    /// Find out which tables could be had, and at what cost.
    Prices,
    /// Load or build the tables of the upgrade with this index.
    Tables(usize),
    /// Load or build the walking distance tables for the goal, and for a board with this blank.
    Axes(usize),
    /// Build the automaton for strings of up to this length.
    Automaton(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct IterateStep {
    pub bound: u32,
    pub route: Route,
    pub cost: f64,
    /// It is given up when it has cost this much.
    pub allowance: f64,
    /// Whether it is so small a part of the work that it is run just to raise the bound.
    pub is_incidental: bool,
}

/// Which end an iteration starts from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Route {
    OneWay(Direction),
    TwoWay(Split),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BeamStep {
    pub direction: Direction,
    pub ranking: Ranking,
    /// Whether a beam on the guess first sorts the board coarsely and finishes its outer lines.
    pub has_opening: bool,
    /// The width that `cost` pays for, if the beam ranks by the heuristic.
    pub width: f64,
    pub cost: f64,
    /// If given, the beam takes exactly the time of `cost`, and sets its own width up to this one.
    pub timed_up_to: Option<f64>,
}

/// What a beam orders boards by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ranking {
    Heuristic,
    /// The learned guess, or the sparse one.
    Guess,
}

impl Step {
    /// About the nodes of the search that it runs.
    pub fn cost(self) -> f64 {
        match self {
            Self::Reduce { cost }
            | Self::Plan { cost, .. }
            | Self::Beam(BeamStep { cost, .. })
            | Self::Iterate(IterateStep { cost, .. }) => cost,
            Self::BestFirst { .. }
            | Self::Sample { .. }
            | Self::TryAxes { .. }
            | Self::Prepare { .. } => 0.0,
        }
    }

    /// Whether it keeps few threads busy, so that other boards had better take such steps meanwhile.
    pub fn is_overlapped(self) -> bool {
        match self {
            Self::Iterate(step) if !step.is_incidental => self.is_small(),
            Self::Prepare { .. } => false,
            _ => self.cost() <= OVERLAPPED_WORK,
        }
    }

    /// Whether it is best run on one thread, while other threads work on other boards.
    pub fn is_small(self) -> bool {
        match self {
            Self::Reduce { cost } | Self::Iterate(IterateStep { cost, .. }) => cost <= SMALL_WORK,
            Self::BestFirst { .. } => true,
            Self::Beam(beam) => beam.cost <= SMALL_BEAM,
            Self::Sample { width, .. } | Self::TryAxes { width } => width <= MIN_SAMPLE_WIDTH,
            Self::Plan { .. } | Self::Prepare { .. } => false,
        }
    }
}
