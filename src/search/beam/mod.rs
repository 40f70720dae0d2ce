//! Beam search: breadth first, keeping only the most promising nodes of each layer. It proves
//! nothing, but finds short solutions far sooner than IDA* does.
//!
//! One beam ranks boards by a kernel's heuristic, and one by a learned guess that needs no tables.

pub(crate) mod learned;
mod on_kernel;
mod rank;

use std::time::Instant;

use super::{Automaton, Counts};
use crate::{puzzle::Move, system::Stop};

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
pub(crate) type Found = (Option<Vec<Move>>, Counts);

/// Something that can run beams from one position.
pub(crate) trait Finder: Send + Sync {
    fn beam(&self, beam: &Beam<'_>) -> Found;

    /// The memory that a beam takes for each unit of its width.
    fn bytes_per_width(&self) -> usize;

    /// The widest beam that fits in `memory`.
    fn widest(&self, memory: u64) -> usize {
        (memory / self.bytes_per_width() as u64).clamp(1, 1 << 29) as usize
    }
}

impl Beam<'_> {
    /// The widest that the layers left can be if the beam is to end when it is due, rather than
    /// be cut off with nothing to show.
    fn affordable_width(&self, started: Instant, expanded: u64, layers_left: u32) -> usize {
        const ENOUGH_TO_TIME: u64 = 10_000;
        let Some(due) = self.due.filter(|_| expanded >= ENOUGH_TO_TIME) else { return self.width };
        let rate = expanded as f64 / started.elapsed().as_secs_f64();
        let seconds = due.saturating_duration_since(Instant::now()).as_secs_f64();
        let width = (rate * seconds / f64::from(layers_left + 1)) as usize;
        width.clamp(self.width.div_ceil(100), self.width)
    }
}
