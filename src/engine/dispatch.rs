//! Picks the fastest kernel for a heuristic and a processor.

use std::{ops::RangeInclusive, sync::Arc};

use super::Engine;
use crate::{
    Result,
    heuristic::{Additive, MAX_PARTITIONS, Plain, Projected},
    kernel::{
        half::Half, plain::PlainKernel, projections::ProjectionKernel, tables::TableKernel, vector,
        vector::VectorKernel, ways::WaysKernel,
    },
    puzzle::{MAX_SET_CELLS, Position, Problem},
};

/// Smaller boards take too few nodes to repay the vector kernel's set-up.
pub(crate) const VECTOR_CELLS: RangeInclusive<usize> = 12..=vector::MAX_CELLS;

/// Whether the vector kernel may be used where the processor and the heuristic allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Simd {
    IfAvailable,
    Never,
}

pub(crate) fn with_plain(heuristic: Plain, position: &Position) -> Box<dyn Engine> {
    Box::new(PlainKernel::new(heuristic, position))
}

/// Manhattan distance, in any metric and for any set of tiles.
pub(crate) fn with_ways(problem: &Problem) -> Box<dyn Engine> {
    Box::new(WaysKernel::new(problem))
}

pub(crate) fn with_projections(
    heuristic: &Arc<Projected>,
    problem: &Problem,
) -> Result<Box<dyn Engine>> {
    let distances = &heuristic.distances(problem)?;
    Ok(match problem.size().cells() {
        ..=16 => Box::new(ProjectionKernel::<16>::new(heuristic, problem, distances)),
        _ => Box::new(ProjectionKernel::<MAX_SET_CELLS>::new(heuristic, problem, distances)),
    })
}

pub(crate) fn with_tables(
    heuristic: &Arc<Additive>,
    position: &Position,
    simd: Simd,
) -> Result<Box<dyn Engine>> {
    with_half(heuristic, None, position, simd)
}

/// For one half of a two-way search, if that is given.
pub(crate) fn with_half(
    heuristic: &Arc<Additive>,
    half: Option<&Half>,
    position: &Position,
    simd: Simd,
) -> Result<Box<dyn Engine>> {
    let scheme = &heuristic.scheme;
    assert_eq!(
        (scheme.size, scheme.blank_home),
        (position.size, position.blank_home()),
        "the tables are for another size or another goal"
    );
    let sums = &heuristic.sums(position)?;
    if simd == Simd::IfAvailable && VECTOR_CELLS.contains(&position.size.cells()) {
        if let Some(kernel) = VectorKernel::<1>::new(heuristic, half, position, sums) {
            return Ok(Box::new(kernel));
        }
        if let Some(kernel) = VectorKernel::<2>::new(heuristic, half, position, sums) {
            return Ok(Box::new(kernel));
        }
    }
    Ok(match (position.size.cells(), sums.len() + usize::from(half.is_some())) {
        (..=32, ..=8) => Box::new(TableKernel::<32, 8>::new(heuristic, half, position, sums)),
        (_, ..=8) => Box::new(TableKernel::<64, 8>::new(heuristic, half, position, sums)),
        _ => Box::new(TableKernel::<64, MAX_PARTITIONS>::new(heuristic, half, position, sums)),
    })
}
