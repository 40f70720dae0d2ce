//! The searches behind one interface, so that callers need not know which kernel runs.

use super::{
    Automaton,
    beam::Finder,
    classic::{self, Limits, Run},
    ida::{Granularity, KernelUnits, Units},
    kernel::Kernel,
    node::Rules,
    sample::{self, Sampling, Tree},
};
use crate::puzzle::Position;

/// One position under one heuristic.
pub(crate) trait Engine: Finder {
    fn root_value(&self) -> u32;

    fn node_bytes(&self) -> usize;

    /// Starts the IDA* iteration at `bound`, which is expected to have so many nodes.
    fn units<'a>(
        &'a self,
        automaton: &'a Automaton,
        bound: u32,
        expected: f64,
        granularity: Granularity,
    ) -> Box<dyn Units + 'a>;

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

    fn units<'a>(
        &'a self,
        automaton: &'a Automaton,
        bound: u32,
        expected: f64,
        granularity: Granularity,
    ) -> Box<dyn Units + 'a> {
        let rules = Rules::new(self.size(), automaton, bound);
        Box::new(KernelUnits::new(self, rules, expected, granularity))
    }

    fn sample(&self, sampling: &Sampling<'_>) -> Tree {
        sample::sample(self, sampling)
    }

    fn astar(&self, position: &Position, limits: &Limits<'_>) -> Run {
        classic::astar(self, position, limits)
    }
}
