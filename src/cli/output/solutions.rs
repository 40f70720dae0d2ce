//! Solutions in the four formats of `solve`.

use std::{
    io::{self, BufWriter, Stdout, Write},
    ops::ControlFlow,
};

use clap::ValueEnum;
use tilebase::{
    Entry, Error, Move, Record, Request, ShortestSolutions, Solution, Status, TracedIteration,
};

use super::{
    cells::CsvTable,
    human,
    row::{invalid, title},
    steps::Steps,
};
use crate::cli::{
    failure::{Failure, Outcome},
    progress::note,
};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    /// One object a line
    Json,
    Csv,
    /// `#1 2 D D`, and `#2 -1` for an unsolvable board
    Contest,
}

pub struct SolutionWriter {
    out: BufWriter<Stdout>,
    format: Format,
    request: Request,
    shows_steps: bool,
    table: CsvTable,
    /// Whether CSV has the columns `file` and `blank`. Its first row may bring them too.
    pub columns: [bool; 2],
    /// How many have been written, with the one in hand.
    pub boards: usize,
}

impl SolutionWriter {
    /// Refuses a format that has no room for what is asked.
    pub fn new(format: Format, request: Request, shows_steps: bool) -> Outcome<Self> {
        let is_flat = matches!(format, Format::Csv | Format::Contest);
        let unfit = [
            (shows_steps && is_flat, "--steps needs --format text or json"),
            (request.trace && is_flat, "--trace needs --format text or json"),
            (
                request.first_moves && format == Format::Contest,
                "--first-moves needs --format text, json or csv",
            ),
        ];
        unfit
            .iter()
            .find(|(is_unfit, _)| *is_unfit)
            .map_or(Ok(()), |(_, cause)| Err(Failure::usage(cause)))?;
        Ok(Self {
            out: BufWriter::new(io::stdout()),
            format,
            request,
            shows_steps,
            table: CsvTable::default(),
            columns: [false; 2],
            boards: 0,
        })
    }

    /// The next board, with its `shortest` solutions as they are found.
    pub fn write(
        &mut self,
        entry: &Entry,
        solution: &Solution,
        shortest: Option<ShortestSolutions<'_>>,
    ) -> Outcome {
        self.boards += 1;
        let (mut record, moves) =
            (Record::new(self.boards, entry, solution, &self.request), solution.moves.as_deref());
        if self.format == Format::Csv {
            record.board = Some(entry.puzzle.written_board());
            self.fit_columns(&mut record);
        }
        self.begin(&record, entry, moves)?;
        if self.format != Format::Json && (shortest.is_none() || solution.status != Status::Optimal)
        {
            self.line(&record, entry, moves)?;
        }
        shortest.map_or(Ok(()), |shortest| self.list(record, entry, shortest))?;
        if self.format == Format::Json {
            writeln!(self.out, "}}")?;
        }
        Ok(self.out.flush()?)
    }

    /// The next board, which could not be read.
    pub fn write_invalid(&mut self, error: &Error) -> Outcome {
        self.boards += 1;
        let (index, text) = (self.boards, error.to_string());
        let mut record = Record::invalid(index, text.clone(), &self.request);
        match self.format {
            Format::Text => writeln!(self.out, "{}", invalid(index, error))?,
            Format::Json => {
                writeln!(self.out, "{}", serde_json::to_string(&record).map_err(io::Error::from)?)?
            }
            Format::Csv => {
                record.board = Some(String::new());
                self.fit_columns(&mut record);
                self.row(&record)?;
            }
            Format::Contest => {
                note(text);
                writeln!(self.out, "#{index} invalid")?;
            }
        }
        Ok(self.out.flush()?)
    }

    /// Every row has the columns of the first.
    fn fit_columns(&mut self, record: &mut Record) {
        let [has_file, has_blank] = &mut self.columns;
        *has_file |= record.file.is_some();
        *has_blank |= record.blank.is_some() && !self.table.has_header;
        record.file = has_file.then(|| record.file.take().unwrap_or_default());
        record.blank = has_blank.then(|| record.blank.unwrap_or(0));
    }

    fn row(&mut self, record: &Record) -> io::Result<()> {
        self.table.write(&mut self.out, record)
    }

    /// In JSON, the object is left open for what is streamed into it.
    fn begin(&mut self, record: &Record, entry: &Entry, moves: Option<&[Move]>) -> io::Result<()> {
        if self.format == Format::Text {
            let other = record.reachable_goals.as_ref().and_then(|_| entry.solvable_with_blank());
            let other = other.map(|blank| {
                format!("; it is solvable under --blank {blank}, with tiles that count from 0")
            });
            let (title, other) = (title(self.boards, entry), other.unwrap_or_default());
            writeln!(self.out, "{title}: {}{other}", verdict(record, entry))?;
            if let Some(iterations @ [_, ..]) = record.iterations.as_deref() {
                write!(self.out, "{}", trace_table(iterations))?;
            }
            if let Some(Some(moves)) = &record.first_moves
                && !moves.is_empty()
            {
                writeln!(self.out, "# first moves: {moves}")?;
            }
        } else if self.format == Format::Json {
            let object = serde_json::to_vec(record)?;
            self.out.write_all(&object[..object.len() - 1])?;
            if let Some(moves) = moves.filter(|_| self.shows_steps) {
                let spelling = &self.request.spelling();
                for (nth, step) in
                    (Steps { puzzle: &entry.puzzle, moves, spelling }).labels().enumerate()
                {
                    write!(self.out, "{}", if nth == 0 { ",\"steps\":[" } else { "," })?;
                    serde_json::to_writer(&mut self.out, &step)?;
                }
                write!(self.out, "]")?;
            }
        }
        Ok(())
    }

    fn list(
        &mut self,
        mut record: Record,
        entry: &Entry,
        shortest: ShortestSolutions<'_>,
    ) -> Outcome {
        let (is_json, mut count, mut written) = (self.format == Format::Json, 0, Ok(()));
        write!(self.out, "{}", if is_json { ",\"solutions\":[" } else { "" })?;
        let is_complete = shortest.for_each(|moves| {
            let text = record.moves.insert(self.request.spelling().of(&entry.puzzle).write(
                entry.puzzle.board(),
                moves,
                false,
            ));
            written = match is_json {
                true => write!(self.out, "{}\"{text}\"", if count > 0 { "," } else { "" }),
                false => self.line(&record, entry, Some(moves)),
            }
            .and_then(|()| self.out.flush());
            count += 1;
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        written?;
        if is_json {
            write!(self.out, "],\"solutions_complete\":{is_complete}")?;
        } else if self.format == Format::Text && count > 0 {
            let ending = if is_complete { "in all" } else { "so far" };
            writeln!(self.out, "{} {ending}", human::plural(count, "shortest solution"))?;
        }
        if !is_complete {
            note(format_args!(
                "warning: board {}: stopped before all shortest solutions were listed",
                self.boards
            ));
        }
        Ok(())
    }

    /// The record has the same moves.
    fn line(&mut self, record: &Record, entry: &Entry, moves: Option<&[Move]>) -> io::Result<()> {
        let (index, text) = (self.boards, record.moves.as_deref().unwrap_or_default());
        match (self.format, moves) {
            (Format::Csv, _) => self.row(record),
            (Format::Contest, Some([])) => writeln!(self.out, "#{index} 0"),
            (Format::Contest, Some(moves)) => {
                let spaced = self.request.spelling().of(&entry.puzzle).write(
                    entry.puzzle.board(),
                    moves,
                    true,
                );
                writeln!(self.out, "#{index} {} {spaced}", entry.puzzle.metric().length(moves))
            }
            (Format::Contest, None) if record.lower_bound.is_none() => {
                writeln!(self.out, "#{index} -1")
            }
            (Format::Contest, None) => writeln!(self.out, "#{index} unfinished"),
            (_, Some(moves)) if self.shows_steps => {
                writeln!(self.out, "{text}")?;
                let spelling = &self.request.spelling().of(&entry.puzzle);
                Steps { puzzle: &entry.puzzle, moves, spelling }.draw(&mut self.out, None)
            }
            (_, Some([_, ..])) => writeln!(self.out, "{text}"),
            _ => Ok(()),
        }
    }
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

fn verdict(record: &Record, entry: &Entry) -> String {
    let moves = human::plural(record.length.unwrap_or(0), "move");
    let outcome = match (record.length, record.lower_bound, record.reachable_goals.as_deref()) {
        (.., Some(_)) if entry.puzzle.goal().is_labelled() => return "unsolvable".to_owned(),
        (.., Some([])) => {
            return "unsolvable, and it reaches none of the goals last, first and snail".to_owned();
        }
        (.., Some(goals)) => {
            return format!("unsolvable, but it reaches --goal {}", goals.join(" and --goal "));
        }
        _ if record.status == "optimal" => format!("{moves}, optimal"),
        (Some(_), Some(bound), _) => {
            format!("{moves}, not proved shortest; at least {bound} are needed")
        }
        (_, bound, _) => format!("unfinished; at least {} moves are needed", bound.unwrap_or(0)),
    };
    let stored = record.stored.map_or(String::new(), |boards| format!("{boards} boards stored, "));
    let (nodes, time) = (human::count(record.expanded as f64), human::seconds(record.seconds));
    format!("{outcome} [{nodes} nodes expanded, {stored}{time}]")
}
