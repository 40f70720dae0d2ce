use std::{fmt, path::Path};

use crate::{
    Error, Result,
    kernel::Counts,
    persist::Standing,
    proof::Bounds,
    puzzle::{Metric, Move, Puzzle},
    search::TracedIteration,
};

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// The solution is proved to be a shortest one.
    Optimal,
    /// The solution is valid, but there may be a shorter one.
    Solved,
    /// The goal cannot be reached.
    Unsolvable,
    /// A limit was hit before any solution was found.
    Unfinished,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Optimal => "optimal",
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Unfinished => "unfinished",
        })
    }
}

/// What was found out about one puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// How the search ended.
    pub status: Status,
    /// The blank's steps, if a solution was found. They have been replayed to the goal.
    pub moves: Option<Vec<Move>>,
    /// No solution is shorter than this. `None` if there is no solution at all.
    pub lower_bound: Option<u32>,
    /// Nodes whose children were generated.
    pub expanded: u64,
    /// Children generated, pruned or not.
    pub generated: u64,
    /// The most boards that the algorithm kept at once. `None` for those that keep only a path.
    pub stored: Option<u64>,
    /// Time spent on this puzzle, as its time limit counts it.
    pub seconds: f64,
    /// The puzzle's metric, in which the length and the lower bound count.
    pub metric: Metric,
    /// The steps of every move that starts a shortest solution, in the order U, L, R, D. `None` unless
    /// they were [asked for](crate::Options::first_moves) and are proved.
    pub first_moves: Option<Vec<Vec<Move>>>,
    /// The iterations that were run, in order. A result from a checkpoint or a job has none.
    pub iterations: Vec<TracedIteration>,
}

impl Solution {
    /// The number of moves, if a solution was found.
    pub fn length(&self) -> Option<usize> {
        self.moves.as_ref().map(|steps| self.metric.length(steps))
    }

    pub(super) fn unsolvable(puzzle: &Puzzle) -> Self {
        let (moves, lower_bound, expanded, generated, stored, seconds) = Default::default();
        let (status, metric, first_moves, iterations) =
            (Status::Unsolvable, puzzle.metric(), None, Vec::new());
        Self {
            status,
            moves,
            lower_bound,
            expanded,
            generated,
            stored,
            seconds,
            metric,
            first_moves,
            iterations,
        }
    }

    /// The one place where a result is called optimal.
    pub(super) fn new(puzzle: &Puzzle, bounds: &Bounds, counts: Counts, seconds: f64) -> Self {
        let status = match bounds.best() {
            None => Status::Unfinished,
            Some(moves) => {
                assert!(puzzle.is_solved_by(moves), "a search returned moves that miss the goal");
                if bounds.have_met() { Status::Optimal } else { Status::Solved }
            }
        };
        let (moves, lower_bound) = (bounds.best().map(Vec::from), Some(bounds.lower()));
        let Counts { expanded, generated, .. } = counts;
        Self {
            status,
            moves,
            lower_bound,
            expanded,
            generated,
            seconds,
            ..Self::unsolvable(puzzle)
        }
    }

    /// From the file at `path`.
    pub(super) fn restored(puzzle: &Puzzle, standing: &Standing, path: &Path) -> Result<Self> {
        if !puzzle.is_solvable() {
            return Ok(Self::unsolvable(puzzle));
        }
        let bounds = standing.bounds(puzzle).map_err(|fault| Error::saved(path, fault))?;
        let solution = Self::new(puzzle, &bounds, standing.counts(), standing.seconds);
        Ok(Self { stored: standing.stored, first_moves: standing.first_moves(), ..solution })
    }
}
