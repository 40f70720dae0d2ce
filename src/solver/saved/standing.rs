use serde::{Deserialize, Serialize};

use crate::{Move, Puzzle, SavedFault, Solution, search::Counts};

/// What is known about one puzzle, and what that has cost.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Standing {
    pub lower_bound: u32,
    /// The best solution, as letters.
    moves: Option<String>,
    pub expanded: u64,
    pub generated: u64,
    stored: Option<u64>,
    pub seconds: f64,
}

pub(super) fn letters(moves: &[Move]) -> String {
    moves.iter().map(|direction| direction.letter()).collect()
}

/// The moves, if they solve the puzzle.
pub(super) fn replayed(letters: &str, puzzle: &Puzzle) -> Option<Vec<Move>> {
    let moves = letters.chars().map(Move::from_letter);
    moves.collect::<Option<Vec<_>>>().filter(|moves| puzzle.is_solved_by(moves))
}

impl Standing {
    pub fn new(lower_bound: u32, best: Option<&[Move]>, counts: Counts, seconds: f64) -> Self {
        let Counts { expanded, generated, .. } = counts;
        Self { lower_bound, moves: best.map(letters), expanded, generated, stored: None, seconds }
    }

    pub fn of(solution: &Solution) -> Self {
        let &Solution { expanded, generated, stored, seconds, .. } = solution;
        let lower_bound = solution.lower_bound.unwrap_or(0);
        let moves = solution.moves.as_deref().map(letters);
        Self { lower_bound, moves, expanded, generated, stored, seconds }
    }

    pub fn length(&self) -> Option<u32> {
        self.moves.as_ref().map(|letters| letters.len() as u32)
    }

    pub fn offer(&mut self, moves: &[Move]) {
        if self.length().is_none_or(|length| moves.len() < length as usize) {
            self.moves = Some(letters(moves));
        }
    }

    pub fn counts(&self) -> Counts {
        Counts { expanded: self.expanded, generated: self.generated, lookups: 0 }
    }

    /// The best solution. It is an error if that does not fit the puzzle and the lower bound.
    pub fn best(&self, puzzle: &Puzzle) -> Result<Option<Vec<Move>>, SavedFault> {
        let is_possible = |moves: &Vec<Move>| moves.len() >= self.lower_bound as usize;
        let best = |letters: &String| replayed(letters, puzzle).filter(is_possible);
        self.moves.as_ref().map(|letters| best(letters).ok_or(SavedFault::Foreign)).transpose()
    }

    pub fn solution(&self, puzzle: &Puzzle) -> Result<Solution, SavedFault> {
        if !puzzle.is_solvable() {
            return Ok(Solution::unsolvable());
        }
        let solution = Solution::new(
            puzzle,
            self.best(puzzle)?,
            self.lower_bound,
            self.counts(),
            self.seconds,
        );
        Ok(Solution { stored: self.stored, ..solution })
    }
}
