//! The searches. None of them knows about files, limits across boards, or what to run when.

mod automaton;
pub(crate) mod beam;
pub(crate) mod classic;
mod dispatch;
mod engine;
pub(crate) mod ida;
mod kernel;
mod node;
mod paths;
pub(crate) mod planner;
pub(crate) mod reduce;
pub(crate) mod sample;
pub(crate) mod survey;

pub(crate) use automaton::{Automaton, Ties};
pub(crate) use dispatch::{Simd, with_plain, with_tables};
pub(crate) use engine::Engine;
pub(crate) use node::Counts;

#[cfg(test)]
mod tests;
