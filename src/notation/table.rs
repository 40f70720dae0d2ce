//! The rows of a table below its header, as in CSV and TSV files.

use std::{collections::VecDeque, io};

use super::{
    Fault, Read,
    text::{Line, Text},
    words,
};

const DELIMITERS: [u8; 5] = *b"\t;,| ";

pub(super) struct Header {
    pub delimiter: u8,
    pub names: Vec<String>,
}

impl Header {
    /// Each way to split a line into names.
    pub fn ways(line: &str) -> impl Iterator<Item = Self> {
        let delimiters =
            DELIMITERS.into_iter().filter(|&d| d == b'\t' || line.contains(char::from(d)));
        delimiters.map(|delimiter| Self { delimiter, names: split(line, delimiter) })
    }

    /// The fields of a row that is one line.
    pub fn split(&self, line: &str) -> Vec<String> {
        split(line, self.delimiter)
    }
}

fn split(line: &str, delimiter: u8) -> Vec<String> {
    match line.contains(char::from(delimiter)) {
        true => next_fields(&mut csv_reader(line.as_bytes(), delimiter), delimiter),
        false => vec![trimmed(line)],
    }
}

fn csv_reader<R: io::Read>(input: R, delimiter: u8) -> csv::Reader<R> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(input)
}

/// The csv crate leaves the quotes of a field that starts with a space.
fn trimmed(field: &str) -> String {
    field.trim().trim_matches('"').to_owned()
}

fn next_fields(reader: &mut csv::Reader<impl io::Read>, delimiter: u8) -> Vec<String> {
    let mut record = csv::StringRecord::new();
    reader.read_record(&mut record).expect("it is given lines of UTF-8, and no error");
    record.iter().filter(|field| delimiter != b' ' || !field.is_empty()).map(trimmed).collect()
}

pub(super) struct Table<'a> {
    pub header: Header,
    reader: csv::Reader<Feed<'a>>,
}

/// Gives the csv crate one line at a time, so that comments can be taken out between rows.
struct Feed<'a> {
    text: Text<'a>,
    unread: VecDeque<u8>,
    /// Whether a quoted cell may hold line breaks.
    has_breaks: bool,
    /// The bytes that the row may still take.
    room: usize,
    is_unclosed: bool,
}

impl io::Read for Feed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() {
            let line = (self.has_breaks && self.room > 0).then(|| self.text.line().ok()?).flatten();
            self.is_unclosed = line.is_none();
            self.push(line.as_ref().map_or("\"", |(_, line)| line));
        }
        self.unread.read(buffer)
    }
}

impl Feed<'_> {
    fn push(&mut self, line: &str) {
        self.room = self.room.saturating_sub(line.len() + 1);
        self.unread.extend(line.bytes().chain(*b"\n"));
    }
}

impl<'a> Table<'a> {
    /// Unless it `has_breaks`, each row is one line.
    pub fn new(header: Header, text: Text<'a>, has_breaks: bool) -> Self {
        let feed = Feed { text, unread: VecDeque::new(), has_breaks, room: 0, is_unclosed: false };
        Self { reader: csv_reader(feed, header.delimiter), header }
    }

    /// The next row and its first line. Empty rows and the header again are skipped, and so is a
    /// line that starts with `#` if it `is_comment`.
    pub fn next(
        &mut self,
        mut is_comment: impl FnMut(&Header, &Line) -> Read<bool>,
    ) -> Read<Option<(usize, Vec<String>)>> {
        let Self { header, reader } = self;
        while let Some(line) = reader.get_mut().text.line()? {
            let (text, comment) = words::uncommented(&line.1);
            let has_hash = text.len() + comment.len() < line.1.len();
            if words::is_empty(text) && (!has_hash || is_comment(header, &line)?) {
                continue;
            }
            let feed = reader.get_mut();
            (feed.room, feed.is_unclosed) = (feed.text.max_bytes(), false);
            feed.push(&line.1);
            let fields = next_fields(reader, header.delimiter);
            if reader.get_ref().is_unclosed {
                return Err(Fault::new(line.0, "a quote opens here and is not closed"));
            }
            if fields != header.names {
                return Ok(Some((line.0, fields)));
            }
        }
        Ok(None)
    }
}
