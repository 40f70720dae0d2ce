//! Questions about heuristics rather than boards: which is better, and which is best.

mod compare;
mod counting;
mod ratio;
mod record;
mod solving;
mod tune;

pub use compare::{Comparison, Measured, Reference};
pub use counting::Trial;
pub use ratio::Ratio;
pub use record::{SummaryRecord, TrialRecord};
pub use tune::{Tuned, Tuning};

use crate::{Algorithm, Error, Options, Result, Setting, Solver, TableFolder};
use solving::Solve;

/// Compares and tunes heuristics.
///
/// ```
/// use tilebase::{Goal, Options, Puzzle, Study};
///
/// let puzzles = [Puzzle::new("8 6 7/2 5 4/3 0 1".parse()?, Goal::Last)?];
/// let heuristics = ["hamming".parse()?, "manhattan".parse()?];
/// let found = Study::new(Options::new())?.compare(&puzzles, &heuristics)?;
/// assert!(found.heuristics[1].expanded() < found.heuristics[0].expanded());
/// # Ok::<(), tilebase::Error>(())
/// ```
pub struct Study {
    /// Finds the solutions that set each board's bound.
    solver: Solver,
    folder: TableFolder,
    nodes: f64,
    /// For whole solves, with the most nodes of each.
    algorithm: Option<(Algorithm, Option<u64>)>,
}

impl Study {
    /// Takes the threads, memory, table folder and listeners from the options, and nothing about
    /// how to search.
    pub fn new(options: Options) -> Result<Self> {
        let mut solver = Solver::new(options)?;
        solver.resources.machine.may_use_library = false;
        let folder = solver.store().source.folder().cloned();
        let folder = folder.ok_or_else(|| Error::usage("a study needs a table folder"))?;
        Ok(Self { solver, folder, nodes: 1e8, algorithm: None })
    }

    /// About the most nodes that [`compare`](Self::compare) counts for each heuristic. Trees that
    /// do not fit in that are estimated. Default: 100 million.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: nodes as f64, ..self }
    }

    /// Has [`compare`](Self::compare) count whole solves by `textbook`, `astar` or `ida`, in place of one
    /// iteration. A solve is left unfinished if it would expand more nodes than the limit.
    pub fn algorithm(self, algorithm: Algorithm, node_limit: Option<u64>) -> Result<Self> {
        if !Solve::ALGORITHMS.contains(&algorithm) {
            return Err(Error::Value(
                Setting::new("algorithm"),
                "a comparison takes textbook, astar or ida".into(),
            ));
        }
        Ok(Self { algorithm: Some((algorithm, node_limit)), ..self })
    }
}
