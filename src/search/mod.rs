//! The searches, each for one position. They are given their tables, automaton and limits, and
//! leave it to their callers what to run when and what a result proves.

mod automaton;
pub(crate) mod beam;
pub(crate) mod classic;
mod dispatch;
mod engine;
pub(crate) mod half;
pub(crate) mod ida;
mod kernel;
mod node;
mod paths;
pub(crate) mod planner;
pub(crate) mod reduce;
pub(crate) mod sample;
pub(crate) mod split;
pub(crate) mod survey;
mod trace;

pub(crate) use automaton::{Automaton, Ties};
pub(crate) use dispatch::{
    Simd, VECTOR_CELLS, with_half, with_plain, with_projections, with_tables, with_ways,
};
pub(crate) use engine::Engine;
pub(crate) use node::Counts;
pub use trace::TracedIteration;

#[cfg(test)]
mod tests;
