//! A solution as the fields of `tilebase.Result`.

use pyo3::IntoPyObject;
use tilebase::{Entry, Move, Solution, Status};

#[derive(IntoPyObject)]
pub struct Fields {
    status: String,
    length: Option<usize>,
    lower_bound: Option<u32>,
    moves: Option<String>,
    id: Option<String>,
    file: Option<String>,
    size: String,
    board: String,
    goal: String,
    metric: String,
    only: Option<Vec<u16>>,
    expanded: u64,
    generated: u64,
    stored: Option<u64>,
    seconds: f64,
    reachable_goals: Option<Vec<String>>,
    solutions: Option<Vec<String>>,
    solutions_complete: Option<bool>,
    /// The letters of each.
    first_moves: Option<Vec<String>>,
    iterations: Vec<(u32, u64, u64, f64, bool)>,
}

impl Fields {
    /// `all` is the shortest solutions that were listed, and whether none is missing.
    pub fn new(entry: Entry, solution: Solution, all: Option<(Vec<String>, bool)>) -> Self {
        let Entry { puzzle, id, file, .. } = entry;
        let reachable_goals = (solution.status == Status::Unsolvable)
            .then(|| puzzle.reachable_goals().map(|goal| goal.to_string()).collect());
        let (solutions, solutions_complete) = all.unzip();
        Self {
            status: solution.status.to_string(),
            length: solution.length(),
            lower_bound: solution.lower_bound,
            moves: solution.moves.as_deref().map(Move::letters),
            id,
            file,
            size: puzzle.board().size().to_string(),
            board: puzzle.board().to_string(),
            goal: puzzle.goal().to_string(),
            metric: puzzle.metric().to_string(),
            only: puzzle.only().map(Vec::from),
            expanded: solution.expanded,
            generated: solution.generated,
            stored: solution.stored,
            seconds: solution.seconds,
            reachable_goals,
            solutions,
            solutions_complete,
            first_moves: (solution.first_moves)
                .map(|moves| moves.iter().map(|steps| Move::letters(steps)).collect()),
            iterations: (solution.iterations.iter())
                .map(|own| (own.bound, own.expanded, own.generated, own.seconds, own.exhausted))
                .collect(),
        }
    }
}
