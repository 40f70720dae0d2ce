//! Reads boards from a stream: the format is chosen first, and then its reader does the rest.

use std::{io, mem};

use super::{
    Entry, Fault, Notation, Read,
    fields::Schema,
    headings::Headings,
    json, labels,
    plain::Plain,
    records::{self, Records, Rows},
    stated::Stated,
    table::Table,
    text::{Line, Text},
    words,
};
use crate::{Error, Goal, Message, Result, Setting, Size, error::message};

const MAX_LINE_MIB: usize = 1;
/// The most that stands above a header or JSON: bytes of any kind, and lines that are no comments.
const MAX_TOP: (usize, usize) = (1 << 20, 100);

/// An iterator over the boards in a text, which it reads only as far as it has to. It ends after
/// the first error, unless it is to [keep going](Self::keep_going).
///
/// ```
/// let text = "goal: first\n1 2 5\n3 4 0\n6 7 8\n";
/// let entry = tilebase::BoardReader::new("example", text.as_bytes()).next().unwrap()?;
/// assert_eq!(entry.puzzle.board().tiles(), [1, 2, 5, 3, 4, 0, 6, 7, 8]);
/// assert_eq!(entry.puzzle.goal(), &tilebase::Goal::First);
/// # Ok::<(), tilebase::Error>(())
/// ```
pub struct BoardReader<'a> {
    name: String,
    format: Format<'a>,
    stated: Stated,
    names_file: bool,
    keeps_going: bool,
    has_boards: bool,
    /// For a fault in the first board: an option under which the text may make sense.
    remedy: Message,
}

enum Format<'a> {
    Unknown(Text<'a>),
    Json(Box<Records<'a>>),
    Table(Box<Rows<'a>>),
    Plain(Box<Plain>, Text<'a>),
    /// Each line stands alone.
    Lines(Text<'a>),
    Done,
}

impl<'a> BoardReader<'a> {
    /// `name` is what errors call the input.
    pub fn new(name: &str, input: impl io::Read + Send + 'a) -> Self {
        Self {
            name: name.to_owned(),
            format: Format::Unknown(Text::new(input, MAX_LINE_MIB)),
            stated: Stated::new(Notation::default()),
            names_file: false,
            keeps_going: false,
            has_boards: false,
            remedy: Message::default(),
        }
    }

    /// Says how the boards are written.
    #[must_use]
    pub fn notation(self, notation: Notation) -> Self {
        Self { stated: Stated::new(notation), ..self }
    }

    /// Sets the boards' size, whatever the text says.
    #[must_use]
    pub fn size(self, size: impl Into<Option<Size>>) -> Self {
        let notation = Notation { size: size.into(), ..self.stated.given().clone() };
        self.notation(notation)
    }

    /// Sets the goal, whatever the text says.
    #[must_use]
    pub fn goal(self, goal: impl Into<Option<Goal>>) -> Self {
        let notation = Notation { goal: goal.into(), ..self.stated.given().clone() };
        self.notation(notation)
    }

    /// Whether each entry gets the input's name as its [`file`](Entry::file).
    #[must_use]
    pub fn names_file(self, names_file: bool) -> Self {
        Self { names_file, ..self }
    }

    /// Whether each line is a board or record of its own, of any size. A faulty one then gives an
    /// error, and the next is read.
    #[must_use]
    pub fn keep_going(self, keeps_going: bool) -> Self {
        Self { keeps_going, ..self }
    }

    /// Reads an input that has exactly one board, as a goal.
    pub fn into_goal(self) -> Result<Goal> {
        let notation = self.stated.given().bare();
        let mut reader = self.notation(notation).keep_going(false);
        reader.stated.is_of_goal = true;
        match (reader.next().transpose()?, reader.next().transpose()?, reader.warnings().pop()) {
            (Some(entry), None, None) => Ok(entry.into_goal()),
            (Some(_), None, Some(doubt)) => Err(Error::usage(doubt)),
            (first, ..) => {
                let found = if first.is_some() { "more" } else { "none" };
                Err(Error::usage(format!(
                    "{}: a goal is one board, and here is {found}",
                    reader.name
                )))
            }
        }
    }

    /// Takes the warnings so far: what was odd about the input, but did not stop it from being read.
    /// An input gives at most ten.
    pub fn warnings(&mut self) -> Vec<Message> {
        let warnings = self.stated.warnings.drain(..);
        warnings.map(|warning| warning.of(&self.name).message()).collect()
    }

    /// Looks past the comments and headings at the top for JSON or a header.
    fn choose(&mut self, mut text: Text<'a>) -> Read<Format<'a>> {
        let (stated, mut top) = (&mut self.stated, Vec::<Line>::new());
        // Where in `top` the last line of words is. The next line says whether it is a header.
        let (mut heading, mut bytes, mut titles) = (None::<usize>, 0, 0);
        let header = loop {
            if json::is_next(&mut text, |string| is_board(string, stated))? {
                break None;
            }
            let Some(line) = text.line()? else { return self.plain(text, top, heading) };
            let words = words::uncommented(&line.1).0;
            let is_words = !words::is_empty(words)
                && if stated.now.is_labelled() {
                    words::is_title(words)
                } else {
                    words::is_prose(words)
                };
            let above = heading.filter(|_| stated.now.column.is_none() && !words::is_empty(words));
            if let Some(at) = above
                && let Some(header) = records::header_above(&top[at].1, &line.1, stated)
            {
                top.remove(at);
                text.put_back(line);
                break Some(header);
            }
            let may_be_header = is_words || stated.now.is_labelled() || stated.now.column.is_some();
            if let Some(header) =
                may_be_header.then(|| records::named_header(words, stated)).flatten()
            {
                break Some(header);
            }
            let is_row = !is_words && !words::is_empty(words) && !is_goal(words);
            heading = if is_words { Some(top.len()) } else { heading };
            bytes += line.1.trim().len();
            titles += usize::from(!words::is_empty(words));
            top.extend(Some(line).filter(|(_, line)| !words::is_empty(line)));
            if is_row || bytes > MAX_TOP.0 || titles > MAX_TOP.1 {
                return self.plain(text, top, heading);
            }
        };
        let mut headings = Headings::default();
        top.iter().try_for_each(|line| headings.above_records(line, stated))?;
        Ok(match header {
            Some(header) => Format::Table(Box::new(Rows::new(Table::new(header, text, true)))),
            None => Format::Json(Box::new(Records::new(text))),
        })
    }

    fn plain(
        &mut self,
        mut text: Text<'a>,
        top: Vec<Line>,
        heading: Option<usize>,
    ) -> Read<Format<'a>> {
        let (line, heading) = heading.map(|at| top[at].clone()).unwrap_or((1, String::new()));
        let names: Vec<_> = words::split(&heading).map(str::to_owned).collect();
        if self.stated.now.column.is_some() {
            return Err(Fault::new(line, Schema::missing(&names, &self.stated)));
        }
        let first = Vec::from_iter(
            top.last().into_iter().flat_map(|(_, row)| words::split(row)).take(1 << 10),
        );
        let is_twice = |word: &&str| first.iter().filter(|&own| own == word).count() > 1;
        if first.len() > 7 && first[1..].iter().all(is_twice) && !self.stated.now.pairs {
            self.remedy =
                message!["; if each board is followed by its goal, give ", Setting::new("pairs")];
        } else if heading.contains([',', ';', '\t'])
            && !names.iter().all(|name| words::labelled_tile(name).is_ok())
        {
            let remedy =
                format!("; if {} are columns, name the board's with ", words::listed(names));
            self.remedy = message![remedy, Setting::new("column")];
        }
        top.into_iter().rev().for_each(|line| text.put_back(line));
        Ok(Format::Plain(Box::default(), text))
    }

    /// The board of the next line that is not empty, a comment or a header.
    fn next_line(&mut self) -> Read<Option<Entry>> {
        while let Format::Lines(text) = &mut self.format
            && let Some(line) = text.line()?
        {
            let (stated, number) = (&mut self.stated, line.0);
            if words::is_empty(words::uncommented(&line.1).0) {
                records::heed(&line, stated)?;
                continue;
            }
            let mut own = Text::of(line.clone());
            if json::is_next(&mut own, |_| false)? {
                let mut records = Records::new(own);
                return match (records.next(stated)?, records.next(stated)?) {
                    (Some(entry), None) => Ok(Some(entry)),
                    _ => Err(Fault::new(number, "expected one board, and there is more")),
                };
            }
            let may_be_header = !self.has_boards && words::is_prose(&line.1);
            let Some(header) =
                may_be_header.then(|| records::named_header(&line.1, stated)).flatten()
            else {
                return stated.for_one(|stated| Plain::only(line, false, stated)).map(Some);
            };
            if let Format::Lines(text) = mem::replace(&mut self.format, Format::Done) {
                self.format = Format::Table(Box::new(Rows::new(Table::new(header, text, false))));
                return self.next_entry();
            }
        }
        Ok(None)
    }

    fn next_entry(&mut self) -> Read<Option<Entry>> {
        match &mut self.format {
            Format::Json(records) => records.next(&mut self.stated),
            Format::Table(rows) => rows.next(&mut self.stated),
            Format::Plain(plain, text) => {
                let (next, remedy) =
                    (plain.next(text, &mut self.stated), mem::take(&mut self.remedy));
                next.map_err(|fault| Fault::new(fault.line, fault.cause.then(remedy)))
            }
            Format::Lines(_) => self.next_line(),
            Format::Unknown(_) | Format::Done => match mem::replace(&mut self.format, Format::Done)
            {
                Format::Unknown(text) => {
                    self.format =
                        if self.keeps_going { Format::Lines(text) } else { self.choose(text)? };
                    self.next_entry()
                }
                _ => Ok(None),
            },
        }
    }
}

/// Whether a line is a label and a whole goal, which may hold for records below it.
fn is_goal(line: &str) -> bool {
    labels::goal_in(line).is_some_and(|goal| goal.parse::<Goal>().is_ok())
}

/// Whether a string in a list is a whole board, and not a row or a tile.
fn is_board(string: &str, stated: &Stated) -> bool {
    (words::has_tiles(6, string) || stated.now.is_labelled())
        && stated.now.parse_board(string).is_ok()
}

impl Iterator for BoardReader<'_> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Result<Entry>> {
        if let (Format::Unknown(_), Err(clash)) = (&self.format, self.stated.given().check()) {
            self.format = Format::Done;
            return Some(Err(clash));
        }
        let next = self.next_entry().transpose();
        match next {
            Some(Ok(_)) => self.has_boards = true,
            Some(Err(_)) if self.keeps_going => {}
            Some(Err(_)) => self.format = Format::Done,
            None if self.has_boards => self.stated.finish(),
            None => {}
        }
        let file = self.names_file.then(|| self.name.clone());
        Some(next?.map(|entry| Entry { file, ..entry }).map_err(|fault| fault.of(&self.name)))
    }
}
