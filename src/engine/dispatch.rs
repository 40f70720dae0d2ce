//! Picks the fastest kernel for a heuristic and a processor.

use std::{ops::RangeInclusive, sync::Arc};

use super::Engine;
use crate::{
    Result,
    heuristic::{Additive, Axes, ByAxes, MAX_PARTITIONS, Opened, Plain, Sum},
    kernel::{
        Kernel,
        axes::{AxesHalf, AxesKernel},
        custom::CustomKernel,
        displacement::DisplacementKernel,
        half::Half,
        plain::PlainKernel,
        projections::ProjectionKernel,
        tables::TableKernel,
        vector,
        vector::VectorKernel,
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

/// The heuristic must have been opened for the problem's target, or this panics.
pub(crate) fn new(heuristic: &Opened, problem: &Problem, simd: Simd) -> Result<Box<dyn Engine>> {
    Ok(match (heuristic, problem.standard()) {
        (Opened::Plain(plain), Some(position)) => with_plain(*plain, position),
        (Opened::Plain(_), None) => Box::new(DisplacementKernel::new(problem)),
        (Opened::Additive(tables), Some(position)) => with_tables(tables, position, simd)?,
        (Opened::ByAxes(own), Some(position)) => with_axes(own, None, position, simd)?,
        (Opened::Custom(own), Some(position)) => Box::new(CustomKernel::new(own, position)),
        (Opened::Additive(_) | Opened::ByAxes(_) | Opened::Custom(_), None) => {
            panic!("it holds only for single moves to one board")
        }
        (Opened::Projected(own), _) => match (&own.distances(problem)?, problem.size().cells()) {
            (distances, ..=16) => Box::new(ProjectionKernel::<16>::new(own, problem, distances)),
            (distances, _) => {
                Box::new(ProjectionKernel::<MAX_SET_CELLS>::new(own, problem, distances))
            }
        },
    })
}

pub(super) fn with_plain(heuristic: Plain, position: &Position) -> Box<dyn Engine> {
    Box::new(PlainKernel::new(Some(heuristic), position))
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
    let sums = &sums(heuristic, position)?;
    if let Some(kernel) = vector::<1>(heuristic, half, position, sums, simd) {
        return Ok(Box::new(kernel));
    }
    if let Some(kernel) = vector::<2>(heuristic, half, position, sums, simd) {
        return Ok(Box::new(kernel));
    }
    Ok(match (position.size.cells(), sums.len() + usize::from(half.is_some())) {
        (..=32, ..=8) => Box::new(TableKernel::<32, 8>::new(heuristic, half, position, sums)),
        (_, ..=8) => Box::new(TableKernel::<64, 8>::new(heuristic, half, position, sums)),
        _ => Box::new(TableKernel::<64, MAX_PARTITIONS>::new(heuristic, half, position, sums)),
    })
}

/// Likewise.
pub(crate) fn with_axes(
    ByAxes { axes, additive }: &ByAxes,
    half: Option<AxesHalf>,
    position: &Position,
    simd: Simd,
) -> Result<Box<dyn Engine>> {
    fn around(
        inner: impl Kernel + 'static,
        axes: &Arc<Axes>,
        half: Option<AxesHalf>,
    ) -> Box<dyn Engine> {
        Box::new(AxesKernel::new(inner, axes, half))
    }
    let Some(tables) = additive else {
        return Ok(around(PlainKernel::new(None, position), axes, half));
    };
    let sums = &sums(tables, position)?;
    Ok(if let Some(inner) = vector::<1>(tables, None, position, sums, simd) {
        around(inner, axes, half)
    } else if let Some(inner) = vector::<2>(tables, None, position, sums, simd) {
        around(inner, axes, half)
    } else {
        around(TableKernel::<64, MAX_PARTITIONS>::new(tables, None, position, sums), axes, half)
    })
}

fn sums(heuristic: &Additive, position: &Position) -> Result<Vec<Sum>> {
    assert_eq!(
        (heuristic.scheme.size, heuristic.scheme.blank_home),
        (position.size, position.blank_home()),
        "the tables are for another size or another goal"
    );
    heuristic.sums(position)
}

fn vector<const BANKS: usize>(
    heuristic: &Arc<Additive>,
    half: Option<&Half>,
    position: &Position,
    sums: &[Sum],
    simd: Simd,
) -> Option<VectorKernel<BANKS>> {
    let may = simd == Simd::IfAvailable && VECTOR_CELLS.contains(&position.size.cells());
    may.then(|| VectorKernel::new(heuristic, half, position, sums))?
}
