//! Solutions in the four formats of `solve`.

use std::io::{self, BufWriter, Stdout, Write};

use clap::ValueEnum;
use serde_json::{Value, json};
use tilebase::{Entry, Metric, Move, Solution, Status, TracedIteration};

use super::{
    human,
    record::{Record, title},
    steps::Steps,
};
use crate::cli::spelling::Spelling;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    /// One object a line
    Json,
    Csv,
    /// `#1 2 D D`, and `#2 -1` for an unsolvable board
    Contest,
}

/// What is written only where it was asked for.
#[derive(Clone, Copy, Default)]
pub struct Extras {
    pub metric: Option<Metric>,
    pub steps: bool,
    pub first_moves: bool,
    pub trace: bool,
}

/// Call `begin` and `end` for each board. Under `--all`, `another` goes between them.
pub struct SolutionWriter {
    out: BufWriter<Stdout>,
    format: Format,
    spelling: Spelling,
    extras: Extras,
    has_header: bool,
    /// How many solutions of this board have been listed, under `--all`.
    listed: Option<usize>,
}

/// A board's place in the input, and its result.
#[derive(Clone, Copy)]
pub struct Answered<'a> {
    pub index: usize,
    pub entry: &'a Entry,
    pub solution: &'a Solution,
}

impl SolutionWriter {
    pub fn new(format: Format, spelling: Spelling, extras: Extras) -> Self {
        let out = BufWriter::new(io::stdout());
        Self { out, format, spelling, extras, has_header: false, listed: None }
    }

    pub fn begin(&mut self, board: Answered<'_>, lists_all: bool) -> io::Result<()> {
        let moves = board.solution.moves.as_deref();
        self.listed = lists_all.then_some(0);
        match self.format {
            Format::Text => {
                writeln!(self.out, "{}: {}", title(board.index, board.entry), verdict(board))?;
                if self.extras.trace && !board.solution.iterations.is_empty() {
                    write!(self.out, "{}", trace_table(&board.solution.iterations))?;
                }
                if let Some(moves) = self.first_moves(board).filter(|moves| !moves.is_empty()) {
                    writeln!(self.out, "# first moves: {moves}")?;
                }
            }
            Format::Json => {
                let trace = self.extras.trace.then(|| trace_list(&board.solution.iterations));
                self.record(board, moves)
                    .with_optional("iterations", trace)
                    .open_json(&mut self.out)?;
                if let Some(moves) = moves.filter(|_| self.extras.steps) {
                    for (nth, step) in self.steps(board, moves).boards().enumerate() {
                        let before = if nth == 0 { ",\"steps\":[" } else { "," };
                        write!(self.out, "{before}{:?}", step.tiles())?;
                    }
                    write!(self.out, "]")?;
                }
                return write!(self.out, "{}", if lists_all { ",\"solutions\":[" } else { "" });
            }
            Format::Csv | Format::Contest => {}
        }
        if lists_all && board.solution.status == Status::Optimal {
            Ok(())
        } else {
            self.line(board, moves)
        }
    }

    pub fn another(&mut self, board: Answered<'_>, moves: &[Move]) -> io::Result<()> {
        let listed = self.listed.unwrap_or(0);
        self.listed = Some(listed + 1);
        match self.format {
            Format::Json => write!(
                self.out,
                "{}\"{}\"",
                if listed > 0 { "," } else { "" },
                self.written(board, moves)
            )?,
            _ => self.line(board, Some(moves))?,
        }
        self.out.flush()
    }

    /// `is_complete` says whether every shortest solution was listed.
    pub fn end(&mut self, is_complete: bool) -> io::Result<()> {
        match (self.format, self.listed) {
            (Format::Json, Some(_)) => {
                writeln!(self.out, "],\"solutions_complete\":{is_complete}}}")?
            }
            (Format::Json, None) => writeln!(self.out, "}}")?,
            (Format::Text, Some(count @ 1..)) => {
                let ending = if is_complete { "in all" } else { "so far" };
                writeln!(self.out, "{} {ending}", human::plural(count, "shortest solution"))?;
            }
            _ => {}
        }
        self.out.flush()
    }

    fn line(&mut self, board: Answered<'_>, moves: Option<&[Move]>) -> io::Result<()> {
        let index = board.index;
        match (self.format, moves) {
            (Format::Csv, _) => {
                let record =
                    self.record(board, moves).with("board", board.entry.puzzle.board().to_string());
                record.write_csv(&mut self.out, !std::mem::replace(&mut self.has_header, true))
            }
            (Format::Contest, Some(moves)) => {
                write!(self.out, "#{index} {}", board.solution.metric.length(moves))?;
                let spaced = self.spelling.write(board.entry.puzzle.board(), moves, true);
                writeln!(self.out, "{}{spaced}", if moves.is_empty() { "" } else { " " })
            }
            (Format::Contest, None) if board.solution.status == Status::Unsolvable => {
                writeln!(self.out, "#{index} -1")
            }
            (Format::Contest, None) => writeln!(self.out, "#{index} unfinished"),
            (_, Some(moves)) if self.extras.steps => {
                writeln!(self.out, "{}", self.written(board, moves))?;
                self.steps(board, moves).draw(&mut self.out, None)
            }
            (_, Some(moves @ [_, ..])) => writeln!(self.out, "{}", self.written(board, moves)),
            _ => Ok(()),
        }
    }

    fn written(&self, board: Answered<'_>, moves: &[Move]) -> String {
        self.spelling.write(board.entry.puzzle.board(), moves, false)
    }

    fn steps<'a>(&self, board: Answered<'a>, moves: &'a [Move]) -> Steps<'a> {
        Steps { puzzle: &board.entry.puzzle, moves, spelling: self.spelling }
    }

    fn first_moves(&self, board: Answered<'_>) -> Option<String> {
        let moves = board.solution.first_moves.as_ref()?;
        Some(self.spelling.write_choices(board.entry.puzzle.board(), moves))
    }

    fn record(
        &self,
        board @ Answered { index, entry, solution }: Answered<'_>,
        moves: Option<&[Move]>,
    ) -> Record {
        let reachable = (solution.status == Status::Unsolvable).then(|| reachable_goals(entry));
        Record::of_board(index, entry)
            .with("status", solution.status.to_string())
            .with("length", solution.length())
            .with("lower_bound", solution.lower_bound)
            .with("moves", moves.map(|moves| self.written(board, moves)))
            .with("expanded", solution.expanded)
            .with("generated", solution.generated)
            .with("stored", solution.stored)
            .with("seconds", rounded(solution.seconds))
            .with("reachable_goals", reachable)
            .with_optional("metric", self.extras.metric.map(|metric| metric.to_string()))
            .with_optional("first_moves", self.extras.first_moves.then(|| self.first_moves(board)))
    }
}

fn rounded(seconds: f64) -> f64 {
    (seconds * 1e6).round() / 1e6
}

fn trace_list(iterations: &[TracedIteration]) -> Vec<Value> {
    let object = |own: &TracedIteration| {
        json!({
            "bound": own.bound,
            "expanded": own.expanded,
            "generated": own.generated,
            "seconds": rounded(own.seconds),
            "exhausted": own.exhausted,
        })
    };
    iterations.iter().map(object).collect()
}

/// Its lines are comments to `check`.
fn trace_table(iterations: &[TracedIteration]) -> String {
    let row = |own: &TracedIteration| {
        let TracedIteration { bound, expanded, generated, seconds, .. } = own;
        [
            "#".into(),
            bound.to_string(),
            expanded.to_string(),
            generated.to_string(),
            format!("{seconds:.6}"),
        ]
    };
    let header = ["#", "bound", "expanded", "generated", "seconds"].map(String::from);
    human::table(&Vec::from_iter([header].into_iter().chain(iterations.iter().map(row))))
}

fn reachable_goals(entry: &Entry) -> Vec<String> {
    entry.puzzle.reachable_goals().map(|goal| goal.to_string()).collect()
}

fn verdict(Answered { entry, solution, .. }: Answered<'_>) -> String {
    let (moves, bound) =
        (human::plural(solution.length().unwrap_or(0), "move"), solution.lower_bound.unwrap_or(0));
    let outcome = match solution.status {
        Status::Optimal => format!("{moves}, optimal"),
        Status::Solved => format!("{moves}, not proved shortest; at least {bound} are needed"),
        Status::Unsolvable => {
            return match &reachable_goals(entry)[..] {
                [] => {
                    "unsolvable, and it reaches none of the goals last, first and snail".to_owned()
                }
                goals => {
                    format!("unsolvable, but it reaches --goal {}", goals.join(" and --goal "))
                }
            };
        }
        _ => format!("unfinished; at least {bound} moves are needed"),
    };
    let stored =
        solution.stored.map_or(String::new(), |boards| format!("{boards} boards stored, "));
    format!(
        "{outcome} [{} nodes expanded, {stored}{}]",
        human::count(solution.expanded as f64),
        human::seconds(solution.seconds)
    )
}
