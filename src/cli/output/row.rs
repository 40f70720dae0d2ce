//! One result as a line of JSON or a row of CSV.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Map, Value};
use tilebase::{Entry, Error, Metric, Request};

use crate::cli::{args::ReportFormat, output::cells::CsvTable};

/// Named values, in the order they are written.
#[derive(Clone, Default, Serialize)]
pub struct Row {
    #[serde(flatten)]
    fields: Map<String, Value>,
    /// Those that only some options bring. They come last, so that the other columns of a CSV file
    /// stay in their places.
    #[serde(flatten)]
    optional: Map<String, Value>,
}

impl Row {
    pub fn of(record: &impl Serialize) -> Self {
        let Ok(Value::Object(fields)) = serde_json::to_value(record) else {
            panic!("a record has fields")
        };
        Self { fields, ..Self::default() }
    }

    /// Starts with what identifies a board. `index` counts from 1.
    pub fn of_board(index: usize, entry: &Entry) -> Self {
        Self::default()
            .with_optional("file", entry.file.clone())
            .with_optional(
                "only",
                entry.puzzle.written_only().map(|tiles| serde_json::json!(tiles)),
            )
            .with("index", index)
            .with("id", entry.id.clone())
            .with("size", entry.puzzle.board().size().to_string())
            .with("goal", entry.puzzle.written_goal())
    }

    /// The same keys for a board that cannot be read.
    pub fn of_invalid(index: usize, request: &Request) -> Self {
        let row = Self::default()
            .with_optional("only", request.only.as_ref().map(|_| Value::Array(Vec::new())));
        ["id", "size", "goal"]
            .into_iter()
            .fold(row.with("index", index), |row, key| row.with(key, Value::Null))
    }

    pub fn with_all(mut self, record: &impl Serialize) -> Self {
        self.fields.extend(Self::of(record).fields);
        self
    }

    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.fields.insert(key.to_owned(), value.into());
        self
    }

    pub fn with_optional(mut self, key: &str, value: Option<impl Into<Value>>) -> Self {
        self.optional.extend(value.map(|value| (key.to_owned(), value.into())));
        self
    }
}

/// Writes results to stdout as they come.
pub struct Report {
    format: ReportFormat,
    table: CsvTable,
}

impl Report {
    pub fn new(format: ReportFormat) -> Self {
        Self { format, table: CsvTable::default() }
    }

    pub fn write(&mut self, record: &Row, text: &str) -> io::Result<()> {
        let out = &mut io::stdout().lock();
        match self.format {
            ReportFormat::Text => writeln!(out, "{text}"),
            ReportFormat::Json => writeln!(out, "{}", serde_json::to_string(record)?),
            ReportFormat::Csv => self.table.write(out, record),
        }
    }
}

/// The line for a board that cannot be read.
pub fn invalid(index: usize, error: &Error) -> String {
    format!("Board {index}: invalid: {}", error.to_string().replace(char::is_control, " "))
}

/// `Board 3 (4x4, goal last)`, with the file, the id and the rules if it has them.
pub fn title(index: usize, entry: &Entry) -> String {
    let id = entry.id.as_ref().map_or(String::new(), |id| format!("id {}, ", id.escape_debug()));
    let file = entry
        .file
        .as_ref()
        .map_or(String::new(), |file| file.replace(char::is_control, " ") + ", ");
    let only = entry.puzzle.written_only().map_or(String::new(), |tiles| {
        format!(", only {}", Vec::from_iter(tiles.iter().map(ToString::to_string)).join(","))
    });
    let colours = entry.puzzle.colours().map_or(String::new(), |own| format!(", colours {own}"));
    let metric = if entry.puzzle.metric() == Metric::Multi { ", multi-tile moves" } else { "" };
    format!(
        "Board {index} ({file}{id}{}, goal {}{colours}{only}{metric})",
        entry.puzzle.board().size(),
        entry.puzzle.written_goal()
    )
}
