//! Boards that are not in a table: grids, lines and lists, all of one form.

use super::{
    Entry, Fault, Lines, Notation,
    comments::{self, Stated},
    form::Form,
    look_ahead::LookAhead,
    rows::{Row, Splitter},
    words,
};
use crate::{Error, Result, Size};

/// Rows read before the form is chosen: enough for two of the largest boards.
const LOOK_AHEAD: usize = 2 * (Size::MAX_SIDE + 2);

pub(super) struct Grids<'a> {
    lines: Lines<'a>,
    has_ended: bool,
    splitter: Splitter,
    /// The last lines that were skipped above the first board, with their numbers.
    headings: Vec<(usize, String)>,
    form: Option<Form>,
    /// The line of the board count, and the count.
    announced: Option<(usize, usize)>,
    boards: usize,
}

impl<'a> Grids<'a> {
    pub fn new(lines: Lines<'a>, headings: Vec<(usize, String)>) -> Self {
        let splitter = Splitter::default();
        Self { lines, has_ended: false, splitter, headings, form: None, announced: None, boards: 0 }
    }

    pub fn next(
        &mut self,
        stated: &mut Stated,
        warning: &mut Option<String>,
    ) -> Result<Option<Entry>> {
        if self.form.is_none() {
            self.choose_form(stated)?;
        }
        let Some(form) = self.form else { return Ok(None) };
        let boards = self.boards;
        if self.announced.is_some_and(|(_, count)| boards == count) {
            let cause = format!("ignoring what follows the {boards} boards that were announced");
            let line = self.fill(1, stated)?.first().map(|row| row.line);
            *warning = line.map(|line| self.lines.error(line, cause).to_string());
            return Ok(None);
        }
        let length = self.board_length(&form, stated)?;
        if length == 0 {
            let Some((line, count)) = self.announced else { return Ok(None) };
            let cause = format!("{count} boards are announced, but only {boards} follow");
            return Err(self.lines.error(line, cause));
        }
        let read = form.read(&self.splitter.rows.make_contiguous()[..length], stated.notation());
        let written = read.map_err(|fault| self.error(fault, stated))?;
        let Row { line, goal, .. } = &self.splitter.rows[0];
        let entry = written.entry(goal).map_err(|error| self.lines.error(*line, error))?;
        self.splitter.rows.drain(..length);
        self.boards += 1;
        stated.size = Some(form.size);
        Ok(Some(entry))
    }

    /// Reads until there are so many rows, or no more.
    fn fill(&mut self, wanted: usize, stated: &mut Stated) -> Result<&[Row]> {
        while self.splitter.rows.len() < wanted && !self.has_ended {
            self.splitter.next.goal.clone_from(&stated.goal);
            let Some(line) = self.lines.next()? else {
                self.splitter.end_row();
                self.has_ended = true;
                break;
            };
            let (number, text) = (self.lines.number, comments::strip(&line));
            let Notation { pairs, positions, .. } = stated.given;
            stated.heed(&line, &self.lines)?;
            // Such as `Goal:` between a board and its goal.
            let is_label =
                (pairs || positions) && words::has_prose(text) && words::is_heading(text);
            let fed = self.splitter.feed(number, if is_label { "" } else { text }, pairs);
            fed.map_err(|(line, cause)| self.lines.error(line, cause))?;
        }
        Ok(self.splitter.rows.make_contiguous())
    }

    /// The rows of the next board: all, or fewer if the text ends or a whole board is set apart
    /// from them. Otherwise a board that lacks a row could borrow one from the next.
    fn board_length(&mut self, form: &Form, stated: &mut Stated) -> Result<usize> {
        let (full, notation) = (form.rows(), stated.notation());
        let is_first = |row: &Row| row.is_set_apart;
        let rows = self.fill(full, stated)?;
        let length = full.min(rows.len());
        let gaps: Vec<_> = (1..length).filter(|&nth| is_first(&rows[nth])).collect();
        let [gap] = gaps[..] else { return Ok(length) };
        if self.lines.is_drained() && self.splitter.rows.len() == length {
            return Ok(length);
        }
        let rows = &self.fill(gap + full + 1, stated)?[gap..];
        let below = 1 + rows[1..].iter().take_while(|row| !is_first(row)).count();
        if below != full || form.read(rows, notation).is_err() {
            return Ok(length);
        }
        // The empty lines may also be inside the boards. The reading that gets further decides.
        let window = LOOK_AHEAD.next_multiple_of(full) + full;
        let rows = self.fill(window, stated)?;
        let reach = |from| {
            let boards = rows[from..rows.len().min(window)].chunks(full);
            from + full * boards.take_while(|rows| form.read(rows, notation).is_ok()).count()
        };
        Ok(if reach(gap) > reach(0) { gap } else { length })
    }

    /// Leaves `form` as it is if there are no boards.
    fn choose_form(&mut self, stated: &mut Stated) -> Result<()> {
        loop {
            self.fill(self.splitter.rows.len() + 1, stated)?;
            let is_enough = self.has_ended || self.splitter.rows.len() >= LOOK_AHEAD;
            if is_enough || self.lines.is_drained() && self.ahead(stated).is_settled() {
                break;
            }
        }
        self.restore_headings(stated);
        match (&*self.splitter.rows.make_contiguous(), self.headings.last()) {
            ([], Some((line, _))) => {
                return Err(self.lines.error(*line, "found only words, and no board"));
            }
            ([], None) => return Ok(()),
            ([count], _) if count.words == ["0"] => return Ok(()),
            _ => {}
        }
        let form = self.ahead(stated).choose().map_err(|fault| self.error(fault, stated))?;
        if form.is_counted {
            let row = self.splitter.rows.pop_front();
            self.announced = row.and_then(|row| Some((row.line, words::number(&row.words[0])?)));
        }
        self.form = Some(form);
        Ok(())
    }

    fn ahead(&mut self, stated: &Stated) -> LookAhead<'_> {
        let rows = self.splitter.rows.make_contiguous();
        let is_whole = self.has_ended && rows.len() <= LOOK_AHEAD;
        LookAhead {
            rows: &rows[..rows.len().min(LOOK_AHEAD)],
            is_whole,
            notation: stated.notation(),
        }
    }

    /// Takes back headings such as `o 2 3` or `9abc` if the boards are the better for it.
    fn restore_headings(&mut self, stated: &Stated) {
        let headings = self.headings.clone();
        let ahead = self.ahead(stated);
        let right = ahead.best().map_or(0, |(_, fit)| fit.right);
        let restored =
            (0..headings.len()).filter(|&at| !words::has_prose(&headings[at].1)).find_map(|at| {
                let lines = headings[at..].iter().map(|(line, text)| (*line, text.as_str()));
                let own = Splitter::rows(lines, stated.given.pairs).ok()?;
                let (_, fit) = LookAhead { rows: &[&own, ahead.rows].concat(), ..ahead }.best()?;
                ((fit.reaches_end || fit.valid > 0) && fit.right > right).then_some(own)
            });
        for row in restored.into_iter().flatten().rev() {
            self.splitter.rows.push_front(Row { goal: stated.goal.clone(), ..row });
            self.headings.clear();
        }
    }

    /// At the first board, this also names an option under which the text may make sense.
    fn error(&mut self, (line, mut cause): Fault, stated: &Stated) -> Error {
        let names = self.headings.last().and_then(|(_, text)| words::listed(text));
        let is_first = self.boards == 0;
        let ahead = self.ahead(stated);
        let in_pairs = LookAhead { notation: Notation { pairs: true, ..ahead.notation }, ..ahead };
        let is_slip = ahead.best().is_some_and(|(form, fit)| fit.reaches_end && !form.is_flat());
        if is_first
            && !stated.given.pairs
            && in_pairs.best().is_some_and(|(_, fit)| fit.is_faultless)
        {
            cause += "; if each board is followed by its goal, give --pairs";
        }
        if let Some(names) = names.filter(|_| is_first && !is_slip) {
            cause += &format!("; if {names} are columns, name the board's with --column");
        }
        self.lines.error(line, cause)
    }
}
