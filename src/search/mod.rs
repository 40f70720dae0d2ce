//! The searches that proofs are made of, on any kernel. They are given their tables, automaton and
//! limits, and leave it to their callers what to run when.

mod best_first;
pub(crate) mod census;
pub(crate) mod ida;
mod run;
pub(crate) mod sample;

pub(crate) use best_first::{BestFirst, best_first};
pub(crate) use run::Run;
pub use run::TracedIteration;
