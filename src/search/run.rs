//! What a search that runs in one go has found.

use serde::{Deserialize, Serialize};

use crate::{
    kernel::Counts,
    puzzle::{Move, Position},
    system::Instant,
};

/// The search under one bound: an IDA* iteration, or the same stage of a best-first search.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TracedIteration {
    /// It looked for solutions of up to so many moves.
    pub bound: u32,
    /// Nodes whose children were generated.
    pub expanded: u64,
    /// Children generated, pruned or not.
    pub generated: u64,
    /// The time that it took.
    pub seconds: f64,
    /// Whether it ran to its end with no solution. Otherwise it found one or was stopped.
    pub exhausted: bool,
}

impl TracedIteration {
    /// For one that has just ended.
    pub(crate) fn new(bound: u32, counts: Counts, started: Instant, exhausted: bool) -> Self {
        let (Counts { expanded, generated, .. }, seconds) =
            (counts, started.elapsed().as_secs_f64());
        Self { bound, expanded, generated, seconds, exhausted }
    }
}

pub(crate) struct Run {
    /// The board that was searched, which all the rest is about.
    pub start: Position,
    pub moves: Option<Vec<Move>>,
    /// What this search itself has proved, of the solutions that do not start with `left_out`.
    pub lower_bound: u32,
    pub left_out: Option<Move>,
    pub counts: Counts,
    pub stored: u64,
    pub iterations: Vec<TracedIteration>,
}

impl Run {
    /// Of a search that has found and proved nothing.
    pub fn new(start: Position) -> Self {
        let (moves, lower_bound, left_out, counts, stored, iterations) = Default::default();
        Self { start, moves, lower_bound, left_out, counts, stored, iterations }
    }

    pub fn note_iteration(
        &mut self,
        bound: u32,
        counts: Counts,
        started: Instant,
        exhausted: bool,
    ) {
        self.counts += counts;
        self.iterations.push(TracedIteration::new(bound, counts, started, exhausted));
    }
}
