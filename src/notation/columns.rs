//! Tables with a header, such as CSV and TSV files.

use std::{
    collections::{BTreeMap, VecDeque},
    io::{self, Read},
};

use super::{Lines, Notation, comments, comments::Stated, form::Written, words};
use crate::{Entry, Error, Result};

const DELIMITERS: [u8; 5] = *b"\t;,| ";

/// Where the fields that matter are.
pub(super) struct Header {
    delimiter: u8,
    names: Vec<String>,
    /// One column, or one for each cell.
    board: Vec<usize>,
    id: Option<usize>,
}

fn csv_reader<R: Read>(input: R, delimiter: u8) -> csv::Reader<R> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(input)
}

fn next_fields(reader: &mut csv::Reader<impl Read>, delimiter: u8) -> csv::Result<Vec<String>> {
    let mut record = csv::StringRecord::new();
    reader.read_record(&mut record)?;
    let fields = record.iter().filter(|field| delimiter != b' ' || !field.is_empty());
    Ok(fields.map(|field| field.trim().trim_matches(['"', '\u{feff}']).to_owned()).collect())
}

pub(super) fn fields(line: &str, delimiter: u8) -> Vec<String> {
    next_fields(&mut csv_reader(line.as_bytes(), delimiter), delimiter).unwrap_or_default()
}

impl Header {
    /// The first way to split the line in which `board` finds the board's columns.
    fn find(line: &str, board: impl Fn(&Self) -> Option<Vec<usize>>) -> Option<Self> {
        DELIMITERS.into_iter().filter(|&d| d == b'\t' || line.contains(char::from(d))).find_map(
            |delimiter| {
                let header =
                    Self { delimiter, names: fields(line, delimiter), board: Vec::new(), id: None };
                Some(Self { board: board(&header)?, id: header.column("id"), ..header })
            },
        )
    }

    /// `Some` if the line has the column `name`, or else `board` among others.
    pub fn naming(line: &str, name: Option<&str>) -> Option<Self> {
        Self::find(line, |header| {
            let several = header.names.iter().filter(|name| !name.is_empty()).count() > 1;
            // `The board` is a title.
            let is_table = name.is_some() || several && header.delimiter != b' ';
            header.column(name.unwrap_or("board")).filter(|_| is_table).map(|at| vec![at])
        })
    }

    /// `Some` if the line is a header that does not name the board's column, but it is plain which
    /// that is: the only one with a board in the `first` row, or like ones such as `c0` to `c8`.
    pub fn above(line: &str, first: &str, notation: Notation) -> Option<Self> {
        let header = Self::find(line, |header| {
            let (names, cells) = (&header.names, fields(first, header.delimiter));
            let is_even = names.len() > 1 && cells.len() == names.len();
            let is_board = |&at: &usize| {
                let is_large = |written: Written| written.board.tiles().len() > 4;
                header.column("goal") != Some(at) && notation.parse(&cells[at]).is_ok_and(is_large)
            };
            let mut found = header.like_columns();
            let is_table = is_even || cells.len() > 1 && header.delimiter != b' ';
            found.retain(|like| is_table && like.len() >= 4);
            found.extend((0..names.len()).filter(|at| is_even && is_board(at)).map(|at| vec![at]));
            <[_; 1]>::try_from(found).ok().map(|[board]| board)
        })?;
        // A board alone or after an id needs no header, which may then be a title.
        let named = header.names.iter().rposition(|name| !name.is_empty())? + 1;
        let is_plain = (0..2).any(|ids| header.board.iter().copied().eq(ids..named));
        let id = header.id.or((header.board[0] == 1 && !header.board.contains(&0)).then_some(0));
        (!is_plain).then_some(Self { id, ..header })
    }

    /// The sets of columns whose names differ only in their numbers, each in the order of those.
    fn like_columns(&self) -> Vec<Vec<usize>> {
        let mut sets = BTreeMap::<_, BTreeMap<Vec<u32>, _>>::new();
        for (at, name) in self.names.iter().enumerate() {
            let numbers = name.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect();
            let stem = name.to_lowercase().replace(|c: char| c.is_ascii_digit(), "");
            sets.entry(stem).or_default().insert(numbers, at);
        }
        sets.into_values().map(|set| set.into_values().collect()).collect()
    }

    fn column(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|own| own.to_lowercase() == name.trim().to_lowercase())
    }

    /// The board's text. It leaves a field under each name.
    fn board(&self, fields: &mut Vec<String>) -> String {
        let surplus = fields.len().saturating_sub(self.names.len());
        fields.resize(self.names.len() + surplus, String::new());
        // A board whose commas were not quoted has spread over the surplus fields.
        if let [at] = self.board[..]
            && fields[at].len() <= 5
        {
            let board = fields[at..=at + surplus].join(" ");
            fields.splice(at..=at + surplus, [board]);
        }
        self.board.iter().map(|&at| fields[at].as_str()).collect::<Vec<_>>().join(" ")
    }

    fn entry(&self, mut fields: Vec<String>, stated: &Stated) -> Result<Entry> {
        let (found, wanted) = (fields.len(), self.names.len());
        if self.board.len() > 1 && found < wanted {
            // The next column would slip into the board.
            return Err(Error::usage(format!(
                "this row has {found} fields, and the header {wanted}"
            )));
        }
        let text = self.board(&mut fields);
        let field = |at: Option<usize>| Some(fields[at?].as_str()).filter(|text| !text.is_empty());
        let own_size = field(self.column("size")).and_then(|size| size.parse().ok());
        let size = stated.given.size.or(own_size).or(stated.size);
        let goal = field(self.column("goal").filter(|at| !self.board.contains(at)));
        let notation =
            Notation { size, pairs: stated.given.pairs && goal.is_none(), ..stated.given };
        let written = notation.parse(&text)?;
        let sized = Notation { size: Some(written.board.size()), ..notation };
        let goal =
            goal.filter(|_| !stated.is_goal_given).map(|text| sized.goal(text)).transpose()?;
        let id = field(self.id).map(str::to_owned);
        Written { id, ..written }.entry(goal.as_ref().unwrap_or(&stated.goal))
    }
}

/// The rows below a header.
pub(super) struct Table<'a> {
    header: Header,
    reader: csv::Reader<Feed<'a>>,
}

/// Gives the csv crate one line at a time, so that comments can be taken out between records.
struct Feed<'a> {
    lines: Lines<'a>,
    unread: VecDeque<u8>,
    record_bytes: usize,
}

impl Read for Feed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() {
            let line = self.lines.next().map_err(io::Error::other)?;
            let line = line.filter(|_| self.record_bytes <= self.lines.max_bytes());
            self.push(
                line.ok_or_else(|| io::Error::other("a quote opens here and is not closed"))?,
            );
        }
        self.unread.read(buffer)
    }
}

impl Feed<'_> {
    fn push(&mut self, line: String) {
        self.record_bytes += line.len() + 1;
        self.unread.extend(line.bytes().chain(*b"\n"));
    }
}

impl<'a> Table<'a> {
    pub fn new(header: Header, lines: Lines<'a>) -> Self {
        let feed = Feed { lines, unread: VecDeque::new(), record_bytes: 0 };
        Self { reader: csv_reader(feed, header.delimiter), header }
    }

    pub fn next(&mut self, stated: &mut Stated) -> Result<Option<Entry>> {
        let Self { header, reader } = self;
        while let Some(line) = reader.get_mut().lines.next()? {
            let feed = reader.get_mut();
            let number = feed.lines.number;
            if words::is_empty(&line) {
                continue;
            }
            let board = || header.board(&mut fields(&line, header.delimiter));
            if comments::whole_line(&line).is_some() && !stated.notation().resembles_board(&board())
            {
                stated.heed(&line, &feed.lines)?;
                continue;
            }
            feed.record_bytes = 0;
            feed.push(line);
            let fields = next_fields(reader, header.delimiter);
            let lines = &reader.get_ref().lines;
            let fields = fields.map_err(|cause| lines.error(number, cause))?;
            let at = header.board[0];
            let is_header =
                fields.get(at).is_some_and(|f| f.eq_ignore_ascii_case(&header.names[at]));
            if !is_header && !fields.iter().all(String::is_empty) {
                return header.entry(fields, stated).map(Some).map_err(|e| lines.error(number, e));
            }
        }
        Ok(None)
    }
}
