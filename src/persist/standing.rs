//! One puzzle's entry in a checkpoint or a job.

use serde::{Deserialize, Serialize};

use crate::{
    Puzzle, SavedFault, TracedIteration,
    proof::{Bounds, SavedBounds},
};

/// What is known about one puzzle, and what that has cost.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Standing {
    #[serde(flatten)]
    pub bounds: SavedBounds,
    pub expanded: u64,
    pub generated: u64,
    pub stored: Option<u64>,
    pub seconds: f64,
    /// The letters of each.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first_moves: Option<Vec<String>>,
    /// Where they were asked for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub iterations: Vec<TracedIteration>,
    /// The memory limit, if the search may have ended for want of more.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub memory: Option<u64>,
}

impl Standing {
    /// `puzzle` must be solvable. It is an error if the bounds cannot be its own.
    pub fn bounds(&self, puzzle: &Puzzle) -> Result<Bounds, SavedFault> {
        self.bounds.restore(puzzle).ok_or(SavedFault::Foreign)
    }
}
