//! One puzzle's entry in a checkpoint or a job.

use serde::{Deserialize, Serialize};

use crate::{
    Puzzle, SavedFault,
    proof::{Bounds, SavedBounds},
    search::Counts,
};

/// What is known about one puzzle, and what that has cost.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Standing {
    #[serde(flatten)]
    pub bounds: SavedBounds,
    expanded: u64,
    generated: u64,
    pub stored: Option<u64>,
    pub seconds: f64,
}

impl Standing {
    pub fn new(bounds: &Bounds, counts: Counts, stored: Option<u64>, seconds: f64) -> Self {
        let Counts { expanded, generated, .. } = counts;
        Self { bounds: bounds.saved(), expanded, generated, stored, seconds }
    }

    pub fn counts(&self) -> Counts {
        Counts { expanded: self.expanded, generated: self.generated, lookups: 0 }
    }

    pub fn add_counts(&mut self, counts: Counts) {
        self.expanded += counts.expanded;
        self.generated += counts.generated;
    }

    /// `puzzle` must be solvable. It is an error if the bounds cannot be its own.
    pub fn bounds(&self, puzzle: &Puzzle) -> Result<Bounds, SavedFault> {
        self.bounds.restore(puzzle).ok_or(SavedFault::Foreign)
    }
}
