//! The searches behind one interface, so that callers need not know which kernel runs.

use std::sync::Arc;

use super::{
    Counts,
    beam::Finder,
    classic::{self, Limits, Run},
    ida::{self, Assignment, Cut, Iteration, Outcome, Sink},
    kernel::{Kernel, plain::PlainKernel, tables::TableKernel},
    sample::{self, Sampling, Tree},
};
use crate::{
    Result,
    heuristic::{Additive, MAX_PARTITIONS, Plain},
    puzzle::Position,
};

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

/// Whether the vector kernel may be used where the processor and the heuristic allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Simd {
    IfAvailable,
    Never,
}

pub(crate) fn with_plain(heuristic: Plain, position: &Position) -> Box<dyn Engine> {
    Box::new(PlainKernel::new(heuristic, position))
}

pub(crate) fn with_tables(
    heuristic: &Arc<Additive>,
    position: &Position,
    simd: Simd,
) -> Result<Box<dyn Engine>> {
    let (heuristic, sums) = (heuristic.clone(), heuristic.sums(position)?);
    if simd == Simd::IfAvailable {
        #[cfg(target_arch = "x86_64")]
        if let Some(kernel) = super::kernel::avx2::Avx2Kernel::new(&heuristic, position, &sums) {
            return Ok(Box::new(kernel));
        }
    }
    Ok(match (position.size.cells(), sums.len()) {
        (..=32, ..=8) => Box::new(TableKernel::<32, 8>::new(heuristic, position, &sums)),
        (_, ..=8) => Box::new(TableKernel::<64, 8>::new(heuristic, position, &sums)),
        _ => Box::new(TableKernel::<64, MAX_PARTITIONS>::new(heuristic, position, &sums)),
    })
}
