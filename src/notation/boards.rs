//! Reads boards from a stream, in whichever form it uses.

use std::io::Read;

use super::{
    Entry, Lines,
    columns::{Columns, Record},
    form::Form,
    look_ahead::LookAhead,
    rows::{Row, Splitter},
};
use crate::{
    Result,
    puzzle::{Board, Goal, Puzzle, Size},
};

const MAX_LINE_MIB: usize = 1;

/// Taken for comments, these would make a board vanish without a word.
const SPREADSHEET_ERRORS: [&str; 6] = ["#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NAME?", "#NUM!"];

/// Rows read before the form is chosen: enough for two of the largest boards.
const LOOK_AHEAD: usize = 2 * (Size::MAX_SIDE + 2);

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
    lines: Lines<'a>,
    size: Option<Size>,
    goal: Option<Goal>,
    /// What comments have said, and on which lines.
    stated_size: Option<Size>,
    stated_goals: Vec<(usize, Goal)>,
    splitter: Splitter,
    columns: Option<Columns>,
    form: Option<Form>,
    /// The line of the board count, and the count.
    announced: Option<(usize, usize)>,
    boards: usize,
    /// The first line that was taken for a heading.
    heading: Option<Row>,
    has_ended: bool,
    is_done: bool,
    warning: Option<String>,
}

impl<'a> BoardReader<'a> {
    /// `name` is what errors call the input.
    pub fn new(name: &str, input: impl Read + Send + 'a) -> Self {
        Self {
            lines: Lines::new(name, input, MAX_LINE_MIB),
            size: None,
            goal: None,
            stated_size: None,
            stated_goals: Vec::new(),
            splitter: Splitter::default(),
            columns: None,
            form: None,
            announced: None,
            boards: 0,
            heading: None,
            has_ended: false,
            is_done: false,
            warning: None,
        }
    }

    /// Sets the boards' size, whatever a `# size:` comment says.
    #[must_use]
    pub fn size(mut self, size: impl Into<Option<Size>>) -> Self {
        self.size = size.into();
        self
    }

    /// Sets the goal, whatever a `# goal:` comment says.
    #[must_use]
    pub fn goal(mut self, goal: impl Into<Option<Goal>>) -> Self {
        self.goal = goal.into();
        self
    }

    /// After the last board: anything odd about the input that did not stop it from being read.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    fn known_size(&self) -> Option<Size> {
        self.size.or(self.stated_size)
    }

    /// The next line that is not a comment, without its own.
    fn next_line(&mut self) -> Result<Option<String>> {
        while let Some(mut line) = self.lines.next()? {
            if line.trim_start().starts_with("```") {
                continue;
            }
            let is_comment = |&(at, _): &(usize, _)| {
                !SPREADSHEET_ERRORS.iter().any(|error| line[at..].starts_with(error))
            };
            let Some((hash, _)) = line.match_indices('#').find(is_comment) else {
                return Ok(Some(line));
            };
            let is_whole_line =
                line[..hash].chars().all(|c| c.is_whitespace() || "\"\u{feff}".contains(c));
            if !is_whole_line {
                if self.columns.is_none() {
                    line.truncate(hash);
                }
                return Ok(Some(line));
            }
            self.read_comment(&line[hash + 1..])?;
        }
        self.has_ended = true;
        Ok(None)
    }

    fn read_comment(&mut self, comment: &str) -> Result<()> {
        let Some((key, value)) = comment.split_once([':', '=']) else { return Ok(()) };
        let value = value.split('#').next().unwrap_or_default();
        let value = value.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
        let line = self.lines.number;
        match key.trim().to_lowercase().as_str() {
            "size" if self.size.is_none() => {
                let size = value.parse().map_err(|error| self.lines.error(line, error))?;
                let earlier = self.stated_size.or(self.form.map(|form| form.size));
                if let Some(earlier) = earlier.filter(|&earlier| earlier != size) {
                    let cause =
                        format!("the boards so far are {earlier}; give each size its own file");
                    return Err(self.lines.error(line, cause));
                }
                self.stated_size = Some(size);
            }
            "goal" if self.goal.is_none() => {
                let goal = Goal::parse(value, self.known_size());
                let goal = goal.map_err(|error| self.lines.error(line, error))?;
                // Only the goals of boards still to be returned matter.
                let waiting = self.splitter.rows.back().map_or(0, |row| row.line);
                self.stated_goals.pop_if(|(stated, _)| *stated > waiting);
                self.stated_goals.push((line, goal));
            }
            _ => {}
        }
        Ok(())
    }

    /// Reads one more line into rows, skipping headings above the first board.
    fn read_line(&mut self) -> Result<()> {
        let Some(line) = self.next_line()? else {
            self.splitter.end_row();
            return Ok(());
        };
        let is_at_top = self.form.is_none() && self.splitter.rows.is_empty();
        if is_at_top {
            self.columns = Columns::from_header(&line);
            let row = Row::of_line(self.lines.number, &line);
            let opens_list = line.contains("[[") || line.trim_end().ends_with('[');
            if self.columns.is_some() || row.is_words() && !opens_list {
                self.heading.get_or_insert(row);
                return Ok(());
            }
        }
        let number = self.lines.number;
        self.splitter.feed(number, &line).map_err(|cause| self.lines.error(number, cause))
    }

    /// `None` if there are no rows, or they are in columns.
    fn choose_form(&mut self) -> Result<Option<Form>> {
        loop {
            self.read_line()?;
            let (size, is_whole) = (self.known_size(), self.has_ended);
            let rows = &*self.splitter.rows.make_contiguous();
            if self.columns.is_some() || rows.is_empty() && is_whole {
                return Ok(None);
            }
            let is_whole = is_whole && rows.len() <= LOOK_AHEAD;
            let ahead = LookAhead { rows: &rows[..rows.len().min(LOOK_AHEAD)], is_whole, size };
            let is_awaited = || !rows.is_empty() && self.lines.is_drained() && ahead.is_settled();
            if is_whole || rows.len() >= LOOK_AHEAD || is_awaited() {
                if let [only] = rows
                    && only.tokens.len() == 1
                    && only.tokens[0].0 == "0"
                {
                    self.announced = Some((only.line, 0));
                    return Ok(None);
                }
                let form = ahead.choose().map_err(|(line, cause)| self.lines.error(line, cause))?;
                if form.is_counted {
                    let row = self.splitter.rows.pop_front();
                    self.announced = row.and_then(|row| Some((row.line, row.tokens[0].number()?)));
                }
                return Ok(Some(form));
            }
        }
    }

    fn next_entry(&mut self) -> Result<Option<Entry>> {
        if self.form.is_none() && self.columns.is_none() {
            self.form = self.choose_form()?;
        }
        let entry = match self.form {
            Some(form) => self.next_in_rows(form)?,
            None if self.columns.is_some() => self.next_in_columns()?,
            None => None,
        };
        match (&entry, self.announced, &self.heading) {
            (Some(_), ..) => self.boards += 1,
            (None, Some((line, count)), _) if self.boards < count => {
                let cause =
                    format!("{count} boards are announced, but only {} follow", self.boards);
                return Err(self.lines.error(line, cause));
            }
            (None, None, Some(row)) if self.boards == 0 && self.columns.is_none() => {
                return Err(self.lines.error(row.line, "found only words, and no board"));
            }
            _ => {}
        }
        Ok(entry)
    }

    fn next_in_rows(&mut self, form: Form) -> Result<Option<Entry>> {
        let is_full = self.announced.is_some_and(|(_, count)| self.boards == count);
        let wanted = if is_full { 1 } else { form.rows() };
        while self.splitter.rows.len() < wanted && !self.has_ended {
            self.read_line()?;
        }
        let rows: Vec<_> =
            self.splitter.rows.drain(..wanted.min(self.splitter.rows.len())).collect();
        let Some(&Row { line, .. }) = rows.first() else { return Ok(None) };
        if is_full {
            let cause =
                format!("ignoring what follows the {} boards that were announced", self.boards);
            self.warning = Some(self.lines.error(line, cause).to_string());
            return Ok(None);
        }
        let (id, board) =
            form.read(&rows).map_err(|(line, cause)| self.lines.error(line, cause))?;
        self.entry(line, id, board, None).map(Some)
    }

    fn next_in_columns(&mut self) -> Result<Option<Entry>> {
        while let Some(mut text) = self.next_line()? {
            let line = self.lines.number;
            // A quoted field can hold a whole grid.
            for _ in 0..LOOK_AHEAD {
                let is_open = text.matches('"').count() % 2 == 1
                    && text.ends_with(|c: char| c.is_ascii_digit() || "]_xX".contains(c));
                let is_grid = is_open
                    && text
                        .rsplit('"')
                        .next()
                        .is_some_and(|field| !field.contains(char::is_alphabetic));
                let Some(more) = is_grid.then(|| self.lines.next()).transpose()?.flatten() else {
                    break;
                };
                text = format!("{text}\n{more}");
            }
            let Some(record) = self.columns.as_ref().and_then(|columns| columns.record(&text))
            else {
                continue;
            };
            let (board, goal) =
                self.read_record(&record).map_err(|error| self.lines.error(line, error))?;
            return self.entry(line, record.id, board, goal).map(Some);
        }
        Ok(None)
    }

    fn read_record(&self, record: &Record) -> Result<(Board, Option<Goal>)> {
        let own_size = record.size.as_ref().and_then(|size| size.parse().ok());
        let board = Board::parse(&record.board, self.size.or(own_size).or(self.stated_size))?;
        let goal = record.goal.as_ref().filter(|_| self.goal.is_none());
        let goal = goal.map(|goal| Goal::parse(goal, Some(board.size()))).transpose()?;
        Ok((board, goal))
    }

    fn entry(
        &mut self,
        line: usize,
        id: Option<String>,
        board: Board,
        goal: Option<Goal>,
    ) -> Result<Entry> {
        // A comment sets the goal of the boards below it.
        let outdated = self.stated_goals.iter().rposition(|&(stated, _)| stated < line);
        self.stated_goals.drain(..outdated.unwrap_or(0));
        let stated = outdated.map(|_| self.stated_goals[0].1.clone());
        let goal = self.goal.clone().or(goal).or(stated).unwrap_or_default();
        let puzzle = Puzzle::new(board, goal).map_err(|error| self.lines.error(line, error))?;
        Ok(Entry { puzzle, id })
    }
}

impl Iterator for BoardReader<'_> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Result<Entry>> {
        let next = (!self.is_done).then(|| self.next_entry())?.transpose();
        self.is_done = !matches!(next, Some(Ok(_)));
        next
    }
}
