use std::{fmt, path::Path};

use crate::{
    Error, Result,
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
    /// they were [asked for](field@crate::Request::first_moves) and are proved.
    pub first_moves: Option<Vec<Vec<Move>>>,
    /// The iterations that were run, in order. A checkpoint keeps them only under `trace`.
    pub iterations: Vec<TracedIteration>,
    /// Under [`all`](field@crate::Request::all): the shortest solutions in order, and whether none is missing.
    pub solutions: Option<(Vec<Vec<Move>>, bool)>,
}

impl Solution {
    /// The number of moves, if a solution was found.
    pub fn length(&self) -> Option<usize> {
        self.moves.as_ref().map(|steps| self.metric.length(steps))
    }

    /// The one place where a result is called optimal. An unsolvable puzzle has no bounds.
    pub(super) fn new(puzzle: &Puzzle, bounds: Option<&Bounds>) -> Self {
        let status = match bounds.map(|own| (own.best(), own.have_met())) {
            None => Status::Unsolvable,
            Some((None, _)) => Status::Unfinished,
            Some((Some(moves), have_met)) => {
                assert!(puzzle.is_solved_by(moves), "a search was of another puzzle");
                if have_met { Status::Optimal } else { Status::Solved }
            }
        };
        let (expanded, generated, stored, seconds, first_moves, iterations, solutions) =
            Default::default();
        let (moves, lower_bound) =
            (bounds.and_then(Bounds::best).map(Vec::from), bounds.map(Bounds::lower));
        let metric = puzzle.metric();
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
            solutions,
        }
    }

    /// From the file at `path`.
    pub(super) fn restored(puzzle: &Puzzle, standing: Standing, path: &Path) -> Result<Self> {
        let bounds = puzzle.is_solvable().then(|| standing.bounds(puzzle)).transpose();
        let proved = Self::new(puzzle, bounds.map_err(|fault| Error::saved(path, fault))?.as_ref());
        let Standing { expanded, generated, stored, seconds, first_moves, iterations, .. } =
            standing;
        let first_moves =
            first_moves.and_then(|all| all.iter().map(|own| Move::parse_all(own).ok()).collect());
        Ok(Self { expanded, generated, stored, seconds, first_moves, iterations, ..proved })
    }
}
