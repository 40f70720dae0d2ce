//! One puzzle's entry in a checkpoint or a job.

use serde::{Deserialize, Serialize};

use crate::{
    Move, Puzzle, SavedFault,
    kernel::Counts,
    proof::{Bounds, SavedBounds},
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
    /// The letters of each.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    first_moves: Option<Vec<String>>,
}

impl Standing {
    pub fn new(bounds: &Bounds, counts: Counts, stored: Option<u64>, seconds: f64) -> Self {
        let Counts { expanded, generated, .. } = counts;
        Self { bounds: bounds.saved(), expanded, generated, stored, seconds, first_moves: None }
    }

    pub fn with_first_moves(self, moves: Option<&[Vec<Move>]>) -> Self {
        let letters = |moves: &[Vec<_>]| moves.iter().map(|steps| Move::letters(steps)).collect();
        Self { first_moves: moves.map(letters), ..self }
    }

    pub fn first_moves(&self) -> Option<Vec<Vec<Move>>> {
        self.first_moves.as_ref()?.iter().map(|letters| Move::parse_all(letters).ok()).collect()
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
