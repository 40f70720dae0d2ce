//! Reads boards from a stream, in whichever form it uses.

use std::{io::Read, mem};

use super::{
    Entry, Lines,
    columns::{Header, Table},
    comments::{self, Stated},
    grids::Grids,
    words,
};
use crate::{Error, Goal, Result, Size};

const MAX_LINE_MIB: usize = 1;
/// More lines than this without a real word among them are not headings.
const MAX_DOUBTFUL: usize = 8;

/// An iterator over the boards in a text, which it reads only as far as it has to. It ends after
/// the first error.
///
/// ```
/// let text = "# goal: first\n1 2 5\n3 4 0\n6 7 8\n";
/// let entry = tilebase::BoardReader::new("example", text.as_bytes()).next().unwrap()?;
/// assert_eq!(entry.puzzle.board().tiles(), [1, 2, 5, 3, 4, 0, 6, 7, 8]);
/// assert_eq!(entry.puzzle.goal(), &tilebase::Goal::First);
/// # Ok::<(), tilebase::Error>(())
/// ```
pub struct BoardReader<'a> {
    name: String,
    stage: Stage<'a>,
    stated: Stated,
    column: Option<String>,
    names_file: bool,
    warning: Option<String>,
}

enum Stage<'a> {
    Top(Lines<'a>),
    Table(Box<Table<'a>>),
    Grids(Box<Grids<'a>>),
    Done,
}

impl<'a> BoardReader<'a> {
    /// `name` is what errors call the input.
    pub fn new(name: &str, input: impl Read + Send + 'a) -> Self {
        Self {
            name: name.to_owned(),
            stage: Stage::Top(Lines::new(name, input, MAX_LINE_MIB)),
            stated: Stated::default(),
            column: None,
            names_file: false,
            warning: None,
        }
    }

    /// Sets the boards' size, whatever a `# size:` comment says.
    #[must_use]
    pub fn size(mut self, size: impl Into<Option<Size>>) -> Self {
        self.stated.given.size = size.into();
        self
    }

    /// Sets the goal, whatever a `# goal:` comment or a `goal` column says.
    #[must_use]
    pub fn goal(mut self, goal: impl Into<Option<Goal>>) -> Self {
        let goal = goal.into();
        self.stated.is_goal_given = goal.is_some();
        self.stated.goal = goal.unwrap_or_default().into();
        self
    }

    /// Whether each board is followed by its own goal, below it or on the same line.
    #[must_use]
    pub fn pairs(mut self, pairs: bool) -> Self {
        self.stated.given.pairs = pairs;
        self
    }

    /// Whether the numbers are the cells of the tiles, as for
    /// [`Board::from_positions`](crate::Board::from_positions).
    #[must_use]
    pub fn positions(mut self, positions: bool) -> Self {
        self.stated.given.positions = positions;
        self
    }

    /// The column that holds the boards, where it is not called `board`.
    #[must_use]
    pub fn column<'n>(mut self, name: impl Into<Option<&'n str>>) -> Self {
        self.column = name.into().map(str::to_owned);
        self
    }

    /// Whether each entry gets the input's name as its [`file`](Entry::file).
    #[must_use]
    pub fn names_file(mut self, names_file: bool) -> Self {
        self.names_file = names_file;
        self
    }

    /// Reads an input that has exactly one board, as a goal.
    pub fn into_goal(mut self) -> Result<Goal> {
        match (self.next().transpose()?, self.next().transpose()?, self.warning) {
            (Some(entry), None, None) => Ok(Goal::Board(entry.puzzle.board().clone())),
            (first, ..) => {
                let found = if first.is_some() { "more" } else { "none" };
                Err(Error::usage(format!(
                    "{}: a goal is one board, and here is {found}",
                    self.name
                )))
            }
        }
    }

    /// After the last board: anything odd about the input that did not stop it from being read.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// Reads the comments and headings above the first board.
    fn read_top(&mut self, mut lines: Lines<'a>) -> Result<Stage<'a>> {
        let table = |header, lines| Ok(Stage::Table(Box::new(Table::new(header, lines))));
        let mut headings: Vec<(usize, String)> = Vec::new();
        while let Some(line) = lines.next()? {
            self.stated.heed(&line, &lines)?;
            let text = comments::strip(&line);
            if words::is_empty(text) {
                continue;
            }
            if let Some(header) = Header::naming(text, self.column.as_deref()) {
                return table(header, lines);
            }
            let names = headings.last().filter(|_| self.column.is_none());
            if let Some(header) =
                names.and_then(|(_, names)| Header::above(names, &line, self.stated.notation()))
            {
                lines.put_back(line);
                return table(header, lines);
            }
            let opens_list = text.contains("[[") || text.trim_end().ends_with('[');
            if opens_list || !words::is_heading(text) || headings.len() > MAX_DOUBTFUL {
                lines.put_back(line);
                break;
            }
            if words::has_prose(text) || !text.contains(char::is_alphanumeric) {
                headings.clear();
            }
            headings.push((lines.number, text.to_owned()));
        }
        if let Some(name) = &self.column {
            let (line, above) = headings.pop().unwrap_or((lines.number.max(1), String::new()));
            let names = words::listed(&above).unwrap_or_else(|| "none".to_owned());
            return Err(lines.error(line, format!("no column is called `{name}`; found {names}")));
        }
        Ok(Stage::Grids(Box::new(Grids::new(lines, headings))))
    }

    fn next_entry(&mut self) -> Result<Option<Entry>> {
        let mut stage = match mem::replace(&mut self.stage, Stage::Done) {
            Stage::Top(lines) => self.read_top(lines)?,
            stage => stage,
        };
        let entry = match &mut stage {
            Stage::Table(table) => table.next(&mut self.stated)?,
            Stage::Grids(grids) => grids.next(&mut self.stated, &mut self.warning)?,
            Stage::Top(_) | Stage::Done => None,
        };
        Ok(entry.map(|entry| {
            self.stage = stage;
            Entry { file: self.names_file.then(|| self.name.clone()), ..entry }
        }))
    }
}

impl Iterator for BoardReader<'_> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Result<Entry>> {
        self.next_entry().transpose()
    }
}
