//! The calls that take time, which run in a worker.

use std::{collections::BTreeMap, io::ErrorKind};

use serde::Serialize;
use tilebase::{Board, Error, Evaluator, Move, Options, Record, Request};
use wasm_bindgen::prelude::*;

use crate::{Result, boards::puzzle_of, host, to_js};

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
        options: JsValue,
    ) -> Result<JsValue> {
        let (mut puzzle, request) = (puzzle_of(puzzle)?, request_of(options)?);
        if let Some(known) = known {
            puzzle = puzzle.with_known(Move::parse_all(&known)?)?;
        }
        let solution = self.solver.call(&request)?.solve(&puzzle).map_err(failure)?;
        to_js(&Record::new(1, &puzzle.into(), &solution, &request))
    }

    pub fn review(&mut self, puzzle: JsValue, moves: &str, options: JsValue) -> Result<JsValue> {
        let (puzzle, moves, request) =
            (puzzle_of(puzzle)?, Move::parse_all(moves)?, request_of(options)?);
        to_js(
            &self.solver.call(&request)?.review(&puzzle, &moves).map_err(failure)?.record(&request),
        )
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

/// From the text of each option, by its name on the command line.
fn request_of(options: JsValue) -> Result<Request> {
    let (options, mut request) =
        (serde_wasm_bindgen::from_value::<BTreeMap<String, String>>(options)?, Request::new());
    options.iter().try_for_each(|(name, text)| request.set(name, text))?;
    Ok(request)
}
