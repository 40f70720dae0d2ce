use super::Counts;
use crate::system::Instant;

/// The search under one bound: an IDA* iteration, or the same stage of a best-first search.
#[derive(Clone, Copy, Debug, PartialEq)]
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
