//! Beam search: breadth first, keeping only the most promising nodes of each layer. It proves
//! nothing, but finds short solutions far sooner than IDA* does.
//!
//! One beam ranks boards by a kernel's heuristic, and one by a guess that needs no tables. A third
//! makes a very large board small enough for the second.

mod coarse;
mod learned;
mod on_guess;
mod on_kernel;
mod opening;
mod rank;
mod sparse;
#[cfg(test)]
mod tests;
mod width;

#[cfg(feature = "train")]
pub use learned::training::train_guess;
pub(crate) use on_guess::GuessBeam;

use crate::{
    kernel::{Automaton, Counts},
    puzzle::Move,
    system::{Instant, Stop},
};

pub(crate) struct Beam<'a> {
    pub automaton: &'a Automaton,
    /// Only solutions up to this length are wanted.
    pub bound: u32,
    pub width: usize,
    /// When to be done by. Layers are narrowed as far as that takes.
    pub due: Option<Instant>,
    pub stop: &'a Stop,
    /// Told after each layer how many nodes it had.
    pub progress: &'a (dyn Fn(u64) + Sync),
}

/// A solution, unless the beam died out or was stopped, and the work done.
pub(crate) type BeamResult = (Option<Vec<Move>>, Counts);

/// Something that can run beams from one position.
pub(crate) trait BeamSearch: Send + Sync {
    fn beam(&self, beam: &Beam<'_>) -> BeamResult;

    /// The memory that a beam takes for each unit of its width.
    fn bytes_per_width(&self) -> usize;

    /// The widest beam that fits in `memory`.
    fn widest(&self, memory: u64) -> usize {
        (memory / self.bytes_per_width() as u64).clamp(1, 1 << 29) as usize
    }
}
