//! One result as a line of JSON or a row of CSV.

use std::{
    borrow::Cow,
    io::{self, Write},
};

use serde::Serialize;
use serde_json::{Map, Value};
use tilebase::{Entry, Metric};

use crate::cli::args::ReportFormat;

/// Named values, in the order they are written.
#[derive(Clone, Default)]
pub struct Row {
    fields: Map<String, Value>,
    /// Those that only some options bring. They come last, so that the other columns of a CSV file
    /// stay in their places.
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

    fn all(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.fields.iter().chain(&self.optional)
    }

    pub fn write_csv(&self, out: &mut impl Write, with_header: bool) -> io::Result<()> {
        // Through a buffer, since the csv crate's errors would hide a closed pipe.
        let mut rows = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
        if with_header {
            rows.write_record(self.all().map(|(key, _)| key))?;
        }
        self.all().try_for_each(|(_, value)| rows.write_field(&*cell(value)))?;
        rows.write_record(None::<&str>)?;
        out.write_all(&rows.into_inner().map_err(csv::IntoInnerError::into_error)?)
    }
}

fn cell(value: &Value) -> Cow<'_, str> {
    match value {
        Value::Null => "".into(),
        // A spreadsheet would run such text as a formula.
        Value::String(text) if text.starts_with(['=', '+', '-', '@', '\t', '\r']) => {
            format!("'{text}").into()
        }
        Value::String(text) => text.into(),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(" ").into(),
        other => other.to_string().into(),
    }
}

/// Writes results to stdout as they come.
pub struct Report {
    format: ReportFormat,
    is_first: bool,
}

impl Report {
    pub fn new(format: ReportFormat) -> Self {
        Self { format, is_first: true }
    }

    pub fn write(&mut self, record: &Row, text: &str) -> io::Result<()> {
        let out = &mut io::stdout().lock();
        match self.format {
            ReportFormat::Text => writeln!(out, "{text}"),
            ReportFormat::Json => writeln!(
                out,
                "{}",
                Value::from_iter(record.all().map(|(key, value)| (key, value.clone())))
            ),
            ReportFormat::Csv => record.write_csv(out, std::mem::take(&mut self.is_first)),
        }
    }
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
