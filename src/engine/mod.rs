//! The searches behind one interface, so that callers need not know which kernel runs.

mod dispatch;
#[cfg(test)]
mod tests;

pub(crate) use dispatch::{Simd, VECTOR_CELLS, new, with_axes, with_half, with_tables};

use crate::{
    beam::BeamSearch,
    classic,
    classic::{AStar, Budget},
    kernel::{Automaton, Kernel, node::Rules},
    search::{
        BestFirst, Run, best_first,
        ida::{Granularity, KernelUnits, Units},
        sample,
        sample::{Sampling, Tree},
    },
};

/// One position under one heuristic.
pub(crate) trait Engine: BeamSearch {
    fn root_value(&self) -> u32;

    /// The mean of the partitions' values there. A tree tends to be smaller where that is higher.
    fn root_mean(&self) -> f64;

    fn node_bytes(&self) -> usize;

    /// For an iteration at `bound` that leaves out no move.
    fn rules<'a>(&self, automaton: &'a Automaton, bound: u32) -> Rules<'a>;

    /// Starts an IDA* iteration, which is expected to have so many nodes.
    fn units<'a>(
        &'a self,
        rules: Rules<'a>,
        expected: f64,
        granularity: Granularity,
    ) -> Box<dyn Units + 'a>;

    fn sample(&self, sampling: &Sampling<'_>) -> Tree;

    fn best_first(&self, budget: &BestFirst<'_>) -> Run;

    fn astar(&self, settings: AStar, budget: &Budget<'_>) -> Run;
}

impl<K: Kernel> Engine for K {
    fn root_value(&self) -> u32 {
        self.root().head.h
    }

    fn root_mean(&self) -> f64 {
        f64::from(self.root().head.score) / f64::from(self.terms())
    }

    fn node_bytes(&self) -> usize {
        Kernel::node_bytes(self)
    }

    fn rules<'a>(&self, automaton: &'a Automaton, bound: u32) -> Rules<'a> {
        Rules::new(self.size(), automaton, bound)
    }

    fn units<'a>(
        &'a self,
        rules: Rules<'a>,
        expected: f64,
        granularity: Granularity,
    ) -> Box<dyn Units + 'a> {
        Box::new(KernelUnits::new(self, rules, expected, granularity))
    }

    fn sample(&self, sampling: &Sampling<'_>) -> Tree {
        sample::sample(self, sampling)
    }

    fn best_first(&self, budget: &BestFirst<'_>) -> Run {
        best_first(self, budget)
    }

    fn astar(&self, settings: AStar, budget: &Budget<'_>) -> Run {
        classic::astar(self, settings, budget)
    }
}
