//! The searches behind one interface, so that callers need not know which kernel runs.

use super::{
    Counts,
    beam::Finder,
    classic::{self, Limits, Run},
    ida::{self, Assignment, Cut, Iteration, Outcome, Sink},
    kernel::Kernel,
    sample::{self, Sampling, Tree},
};
use crate::puzzle::Position;

/// One position under one heuristic.
pub(crate) trait Engine: Finder {
    fn root_value(&self) -> u32;

    fn node_bytes(&self) -> usize;

    /// Hands `sink` every solution within the bound that pruning leaves, until it has enough.
    fn iterate(&self, iteration: &Iteration<'_>, sink: &Sink<'_>) -> Outcome;

    /// The units of an iteration, and the work in the top above them.
    fn cut(&self, iteration: &Iteration<'_>) -> (Cut, Counts);

    /// Like `iterate`, for some units. `None` if their cut was made for another tree.
    fn iterate_some(
        &self,
        iteration: &Iteration<'_>,
        assignment: Assignment<'_>,
        sink: &Sink<'_>,
    ) -> Option<Outcome>;

    fn sample(&self, sampling: &Sampling<'_>) -> Tree;

    /// `position` must be the engine's own.
    fn astar(&self, position: &Position, limits: &Limits<'_>) -> Run;
}

impl<K: Kernel> Engine for K {
    fn root_value(&self) -> u32 {
        self.root().head.h
    }

    fn node_bytes(&self) -> usize {
        Kernel::node_bytes(self)
    }

    fn iterate(&self, iteration: &Iteration<'_>, sink: &Sink<'_>) -> Outcome {
        ida::iterate(self, iteration, sink)
    }

    fn cut(&self, iteration: &Iteration<'_>) -> (Cut, Counts) {
        ida::cut(self, iteration)
    }

    fn iterate_some(
        &self,
        iteration: &Iteration<'_>,
        assignment: Assignment<'_>,
        sink: &Sink<'_>,
    ) -> Option<Outcome> {
        ida::iterate_some(self, iteration, assignment, sink)
    }

    fn sample(&self, sampling: &Sampling<'_>) -> Tree {
        sample::sample(self, sampling)
    }

    fn astar(&self, position: &Position, limits: &Limits<'_>) -> Run {
        classic::astar(self, position, limits)
    }
}
