//! The calls that take time, which run in a worker.

use std::sync::Arc;

use serde::{Serialize, Serializer};
use tilebase::{Board, Entry, Evaluator, Options, Record, Request, ReviewRecord, Status};
use wasm_bindgen::prelude::*;

use crate::{Result, boards, host, making, moves::steps_in, options::Given, to_js};

/// The keys of `tilebase check --per-move`, and the solver's own `solution`.
#[derive(Serialize)]
struct Reviewed {
    index: usize,
    id: Option<String>,
    size: String,
    goal: String,
    right: bool,
    fault: Option<&'static str>,
    length: Option<usize>,
    wasted: Option<usize>,
    proved: Option<bool>,
    shortest: Option<String>,
    #[serde(flatten)]
    record: ReviewRecord,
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

#[wasm_bindgen]
pub struct Solver {
    solver: tilebase::Solver,
    reporter: Arc<host::Reporter>,
    /// With its goal.
    evaluator: Option<(Board, Evaluator)>,
}

#[wasm_bindgen]
impl Solver {
    #[wasm_bindgen(constructor)]
    pub fn new(memory: f64, disk: Option<f64>, no_build: bool) -> Result<Self> {
        std::panic::set_hook(Box::new(|info| host::panicked(&info.to_string())));
        let reporter = Arc::new(host::Reporter::default());
        let listener = reporter.clone();
        let options = Options::new()
            .memory(memory as u64)
            .disk(disk.map(|bytes| bytes as u64))
            .build_tables(!no_build)
            .table_storage(host::Storage)
            .on_event(move |event| listener.pass_on(&event));
        Ok(Self { solver: tilebase::Solver::new(options)?, reporter, evaluator: None })
    }

    pub fn solve(&mut self, board: JsValue, options: JsValue) -> Result<JsValue> {
        let mut given = Given::new(options)?;
        let known = given.text("known");
        let (mut entry, request) = self.start(board, given)?;
        if let Some(known) = known {
            let steps = steps_in(&known, &entry.puzzle, request.moves)?;
            entry.puzzle = entry.puzzle.with_known(steps)?;
        }
        let solution = self.solver.call(&request)?.solve(&entry.puzzle)?;
        to_js(&Record::new(1, &entry, &solution, &request))
    }

    pub fn review(&mut self, board: JsValue, moves: &str, options: JsValue) -> Result<JsValue> {
        let (Entry { puzzle, id, .. }, request) = self.start(board, Given::new(options)?)?;
        let steps = steps_in(moves, &puzzle, request.moves)?;
        let review = self.solver.call(&request)?.review(&puzzle, &steps)?;
        let (record, right) = (review.record(&request), puzzle.is_solved_by(&steps));
        let is_optimal = review.solution.status == Status::Optimal;
        let length = right.then(|| puzzle.metric().length(&steps));
        to_js(&Reviewed {
            index: 1,
            id,
            size: puzzle.board().size().to_string(),
            goal: puzzle.written_goal(),
            right,
            fault: (!right).then_some("the moves do not end at the goal"),
            length,
            wasted: length.zip(record.solution.length).map(|(own, best)| own.saturating_sub(best)),
            proved: right.then_some(is_optimal),
            shortest: record.solution.moves.clone().filter(|_| right && is_optimal),
            record,
        })
    }

    /// As JSON, which passes between threads far sooner than a million small arrays do.
    pub fn generate(&mut self, options: JsValue) -> Result<String> {
        self.reporter.start_call();
        let (boards, goal) = making::generate(&mut self.solver, Given::new(options)?)?;
        let numbering = goal.numbering();
        let rows = |own: &Board| {
            Vec::from_iter(own.tiles().chunks(own.size().cols()).map(|row| numbering.labels(row)))
        };
        let mut json = serde_json::Serializer::new(Vec::new());
        json.collect_seq(boards.iter().map(rows)).expect("labels are numbers or text");
        Ok(String::from_utf8(json.into_inner()).expect("JSON is UTF-8"))
    }

    pub fn explain(&mut self, board: JsValue, options: JsValue) -> Result<JsValue> {
        let puzzle = self.start(board, Given::new(options)?)?.0.puzzle;
        let (board, goal) = (puzzle.board(), puzzle.target());
        let evaluator = match self.evaluator.take().filter(|(held, _)| held == goal) {
            Some((_, held)) => held,
            None => self.solver.small_evaluator(goal.size(), puzzle.goal())?,
        };
        let (_, evaluator) = self.evaluator.insert((goal.clone(), evaluator));
        let groups = evaluator.groups(board)?.into_iter().map(|group| Group {
            tiles: group.tiles,
            moves: group.moves,
            manhattan: group.manhattan,
        });
        to_js(&Explained { estimate: evaluator.value(board)?, groups: groups.collect() })
    }

    fn start(&self, board: JsValue, mut given: Given) -> Result<(Entry, Request)> {
        self.reporter.start_call();
        let (mut notation, request) = (given.notation()?, given.request(|_| true)?);
        notation.size = notation.size.or(request.oblong_size());
        let mut entry = boards::entry_of(board, notation)?;
        entry.puzzle = request.apply(entry.puzzle)?;
        Ok((entry, request))
    }
}
