//! Picks the fastest kernel for a heuristic and a processor.

use std::sync::Arc;

use super::{
    Engine,
    kernel::{plain::PlainKernel, tables::TableKernel, vector::VectorKernel},
};
use crate::{
    Result,
    heuristic::{Additive, MAX_PARTITIONS, Plain},
    puzzle::Position,
};

/// Smaller boards take too few nodes to repay the vector kernel's set-up.
const VECTOR_FROM_CELLS: usize = 12;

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
    let scheme = &heuristic.scheme;
    assert_eq!(
        (scheme.size, scheme.blank_home),
        (position.size, position.blank_home()),
        "the tables are for another size or another goal"
    );
    let (heuristic, sums) = (heuristic.clone(), heuristic.sums(position)?);
    if simd == Simd::IfAvailable && position.size.cells() >= VECTOR_FROM_CELLS {
        if let Some(kernel) = VectorKernel::<1>::new(&heuristic, position, &sums) {
            return Ok(Box::new(kernel));
        }
        if let Some(kernel) = VectorKernel::<4>::new(&heuristic, position, &sums) {
            return Ok(Box::new(kernel));
        }
    }
    Ok(match (position.size.cells(), sums.len()) {
        (..=32, ..=8) => Box::new(TableKernel::<32, 8>::new(heuristic, position, &sums)),
        (_, ..=8) => Box::new(TableKernel::<64, 8>::new(heuristic, position, &sums)),
        _ => Box::new(TableKernel::<64, MAX_PARTITIONS>::new(heuristic, position, &sums)),
    })
}
