//! The calls that take time, which run in a worker.

use std::{io::ErrorKind, time::Duration};

use serde::Serialize;
use tilebase::{Board, Error, Evaluator, Limits, Move, Options, Solution, Status};
use wasm_bindgen::prelude::*;

use crate::{Result, boards::puzzle_of, host, to_js};

#[derive(Serialize)]
struct Solved {
    moves: Option<String>,
    lower: u32,
    optimal: bool,
}

#[derive(Serialize)]
struct Reviewed {
    shortest: Solved,
    distances: Vec<Option<u32>>,
    mistakes: Vec<Mistake>,
}

#[derive(Serialize)]
struct Mistake {
    index: usize,
    lost: u32,
    better: String,
}

#[derive(Serialize)]
struct Explained {
    estimate: u32,
    groups: Vec<Group>,
}

#[derive(Serialize)]
struct Group {
    tiles: Vec<u16>,
    moves: u32,
    manhattan: u32,
}

impl From<&Solution> for Solved {
    fn from(solution: &Solution) -> Self {
        Self {
            moves: solution.moves.as_deref().map(Move::letters),
            lower: solution.lower_bound.unwrap_or(0),
            optimal: solution.status == Status::Optimal,
        }
    }
}

/// A want of memory ends the instance as a failed allocation does, and the page starts a smaller one.
fn failure(error: Error) -> JsError {
    match error {
        Error::Storage { cause, .. } if cause.kind() == ErrorKind::OutOfMemory => {
            std::process::abort()
        }
        error => error.into(),
    }
}

#[wasm_bindgen]
pub struct Solver {
    solver: tilebase::Solver,
    /// With its goal.
    evaluator: Option<(Board, Evaluator)>,
}

#[wasm_bindgen]
impl Solver {
    #[wasm_bindgen(constructor)]
    pub fn new(memory: f64) -> Result<Self> {
        std::panic::set_hook(Box::new(|info| host::panicked(&info.to_string())));
        let reporter = host::Reporter::default();
        let options = Options::new().memory(memory as u64).table_storage(host::Storage);
        let options = options.on_event(move |event| reporter.pass_on(&event));
        Ok(Self { solver: tilebase::Solver::new(options)?, evaluator: None })
    }

    pub fn solve(
        &mut self,
        puzzle: JsValue,
        known: Option<String>,
        seconds: Option<f64>,
    ) -> Result<JsValue> {
        let mut puzzle = puzzle_of(puzzle)?;
        if let Some(known) = known {
            puzzle = puzzle.with_known(Move::parse_all(&known)?)?;
        }
        let solution = self.solver.within(limits(seconds)?).solve(&puzzle).map_err(failure)?;
        to_js(&Solved::from(&solution))
    }

    pub fn review(&mut self, puzzle: JsValue, moves: &str, seconds: f64) -> Result<JsValue> {
        let (puzzle, moves) = (puzzle_of(puzzle)?, Move::parse_all(moves)?);
        let review = self.solver.within(limits(Some(seconds))?).review(&puzzle, &moves);
        let review = review.map_err(failure)?;
        let mistakes = review.mistakes.iter().map(|mistake| Mistake {
            index: mistake.index,
            lost: mistake.lost,
            better: Move::letters(&mistake.better),
        });
        let (shortest, mistakes) = (Solved::from(&review.solution), mistakes.collect());
        to_js(&Reviewed { shortest, distances: review.distances, mistakes })
    }

    pub fn explain(&mut self, puzzle: JsValue) -> Result<JsValue> {
        let puzzle = puzzle_of(puzzle)?;
        let (board, goal) = (puzzle.board(), puzzle.target());
        let evaluator = match self.evaluator.take().filter(|(held, _)| held == goal) {
            Some((_, held)) => held,
            None => self.solver.small_evaluator(goal.size(), puzzle.goal()).map_err(failure)?,
        };
        let (_, evaluator) = self.evaluator.insert((goal.clone(), evaluator));
        let groups = evaluator.groups(board)?.into_iter().map(|group| Group {
            tiles: group.tiles,
            moves: group.moves,
            manhattan: group.manhattan,
        });
        to_js(&Explained { estimate: evaluator.value(board)?, groups: groups.collect() })
    }
}

fn limits(seconds: Option<f64>) -> Result<Limits> {
    Ok(Limits::new().time_limit(seconds.map(Duration::try_from_secs_f64).transpose()?))
}
