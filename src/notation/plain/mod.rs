//! Plain text: grids, lines and lists, all of one size.
//!
//! `rows` cuts the lines into rows, the first of those tell the `layout`, and a `window` of them is
//! read by one `scan` for each board. This file gives each board its goal and its id.

mod layout;
mod rows;
mod scan;
mod window;

pub(super) use self::rows::Splitter;
use self::{layout::Layout, scan::Scan, window::Window};
use super::{
    Entry, Fault, Read,
    labels::Role,
    stated::{Extent, Stated},
    text::{Line, Text},
    tiles::Numbered,
    words,
};
use crate::{Goal, Setting, error::message};

#[derive(Default)]
pub(super) struct Plain {
    window: Window,
    /// Whether each board has a goal of its own, before or after it.
    is_paired: bool,
    /// The last labelled goal, and the one that comments had stated by then.
    goal: Option<(Goal, Option<Goal>)>,
    /// The line of the count, and the count.
    announced: Option<(usize, usize)>,
    has_ids: bool,
    boards: usize,
    /// Those of the last board.
    repeats: usize,
}

impl Plain {
    /// Reads exactly one board. In a cell of a table there is no id, count or heading.
    pub fn only(line: Line, is_cell: bool, stated: &mut Stated) -> Read<Entry> {
        let (number, mut text, mut plain) = (line.0, Text::of(line), Self::default());
        plain.window.splitter.headings.is_cell = is_cell;
        let entry = plain.next(&mut text, stated)?;
        match (entry, plain.window.next(&mut text, stated)?) {
            (Some(entry), None) => Ok(entry),
            (None, _) => Err(Fault::new(number, "the board is empty")),
            _ => Err(Fault::new(number, "expected one board, and there is more")),
        }
    }

    /// If the first board is none in numbers, the text is read again as labels, whose goal may be further down.
    pub fn next(&mut self, text: &mut Text<'_>, stated: &mut Stated) -> Read<Option<Entry>> {
        let is_cell = self.window.splitter.headings.is_cell;
        let is_bare = is_cell && !stated.is_of_goal && !stated.now.pairs;
        if self.window.layout.is_some() || stated.now.is_labelled() || is_bare {
            return self.read(text, stated);
        }
        let mut again = (Self::default(), stated.clone());
        text.record();
        let (read, lines) = (self.read(text, stated), text.recorded());
        let (Err(fault), Some(lines)) = (&read, lines) else { return read };
        lines.into_iter().rev().for_each(|line| text.put_back(line));
        again.0.window.splitter.headings.is_cell = is_cell;
        again.1.change(|now| now.has_labels = true);
        let read = again.0.read(text, &mut again.1);
        let Splitter { letters, words, .. } = again.0.window.splitter;
        match &read {
            Ok(Some(entry)) if entry.needs_labels() => {}
            // One repeat is more likely a slip.
            Err(_) if letters > 2 && words > 1 || again.0.repeats > 1 => {}
            _ => return Err(fault.clone()),
        }
        (*self, *stated) = again;
        read
    }

    fn read(&mut self, text: &mut Text<'_>, stated: &mut Stated) -> Read<Option<Entry>> {
        if self.window.layout.is_none() {
            self.window.fill(text, stated);
            self.survey(stated)?;
        }
        let next = self.window.next(text, stated);
        let (boards, layout) = (self.boards, self.window.layout);
        // Above a lone board, it may be the side or the number of tiles.
        let is_size =
            |count| boards == 1 && layout.is_some_and(|own| Extent::Number(count).fits(own.size));
        match (self.announced, next, layout) {
            (Some((_, count)), Ok(Some(Scan { line, .. })) | Err(Fault { line, .. }), _)
                if count == boards =>
            {
                let cause = format!("ignoring what follows the {count} boards that were announced");
                stated.warn(line, cause);
                Ok(None)
            }
            (Some((line, count)), Ok(None), _) if count > boards && !is_size(count) => {
                let cause = format!("{count} boards are announced, but only {boards} follow");
                Err(Fault::new(line, cause))
            }
            (_, Ok(Some(first)), Some(layout)) => {
                let has_goal = first.is_goal() || self.is_paired && layout.abreast == 1;
                let board = if has_goal { self.pair(first, text, stated)? } else { first };
                self.entry(board, layout, stated).map(Some)
            }
            (_, next, _) => next.map(|_| None),
        }
    }

    /// Tells from the first window which goal is whose, and what a lone first number is.
    fn survey(&mut self, stated: &mut Stated) -> Read<()> {
        let Window { scans, layout: Some(layout), end, is_paused, splitter, .. } = &mut self.window
        else {
            return Ok(());
        };
        let is_goal = Vec::from_iter(scans.iter().map(Scan::is_goal));
        let is_all = *is_paused || matches!(end, Some(Ok(())));
        // A goal is for the boards below it, unless it has none there.
        let is_loose =
            is_goal.windows(2).any(|two| two == [true; 2]) || is_all && is_goal.ends_with(&[true]);
        // A faulty one is still among the rows.
        let has_goal = splitter.rows.iter().any(|row| row.label.role == Some(Role::Goal));
        let is_below = (has_goal || is_goal.contains(&true)) && !is_goal.starts_with(&[true]);
        self.is_paired = stated.now.pairs || is_below || is_loose;

        let (size, inline) = (layout.size, usize::from(layout.has_ids));
        let mut led = scans.iter_mut().filter(|scan| scan.label.named.is_none());
        let Some(Scan { leads, line, .. }) = led.next().filter(|own| !own.leads.is_empty()) else {
            return Ok(());
        };
        let later: Vec<_> = led.map(|scan| scan.leads.iter().rev().nth(inline)).collect();
        let has_ids = later.iter().flatten().any(|word| !layout.is_side(word));
        let number = words::number(&leads[0]).and_then(|number| usize::try_from(number).ok());
        let is_tile = later.is_empty() && number.is_some_and(|id| id <= size.cells() + 1);
        let is_usual = layout.is_usual() || layout.is_side(&leads[0]);
        let is_id = has_ids || later.is_empty() && !is_usual && number != Some(1);
        match (leads.len() - inline, &leads[0]) {
            (_, word)
                if splitter.headings.is_cell && !layout.is_side(word)
                    || is_id && is_tile && layout.width == 2 =>
            {
                return Err(stray(*line, word));
            }
            (0, id) if is_tile && layout.abreast == 1 => {
                let cause = format!("the first number, {id}, is taken for an id");
                stated.warn(*line, format!("{cause}; if it is one, write `{id}:`"));
            }
            (0, _) => {}
            (1, _) if is_id => {}
            _ => {
                self.announced =
                    number.map(|count| (*line, count)).inspect(|_| drop(leads.remove(0)))
            }
        }
        self.has_ids = has_ids || inline == 1 && layout.abreast == 1;
        Ok(())
    }

    /// Takes the goal of two that come in either order, and returns the board.
    fn pair(&mut self, first: Scan, text: &mut Text<'_>, stated: &mut Stated) -> Read<Scan> {
        let (line, pairs) = (first.line, stated.now.pairs);
        let fault = |cause| {
            let remedy = message!["; put one goal above them all, or give ", Setting::new("goal")];
            Err(Fault::new(line, message![cause, remedy]))
        };
        let (board, goal) = match (first.is_goal(), self.window.next(text, stated)?) {
            (true, _) if self.boards > 0 && self.goal.is_none() => {
                return fault("this goal is too late for the boards above");
            }
            (true, Some(board)) if !board.is_goal() => (board, first),
            (false, Some(goal))
                if goal.is_goal() || pairs && goal.label.role != Some(Role::Start) =>
            {
                (first, goal)
            }
            (true, _) => return Err(Fault::new(line, "this goal has no board")),
            (false, _) if pairs => return Err(Fault::new(line, "no goal follows this board")),
            (false, _) => return fault("no goal follows this board, though one follows another"),
        };
        let own = goal.label.named.or(goal.boards?.pop().map(Numbered::into_goal));
        self.goal = own.map(|own| (stated.goal(goal.line, own), board.notation.goal.clone()));
        Ok(board)
    }

    fn entry(&mut self, scan: Scan, layout: Layout, stated: &mut Stated) -> Read<Entry> {
        let Scan { line, label, mut leads, notation, boards, may_borrow, .. } = scan;
        stated.compare(layout.size, label.size.or(notation.size), line)?;
        // A side above each board is no id, and the first was then no count.
        if !self.has_ids && leads.pop_if(|word| layout.is_side(word)).is_some() && self.boards > 0 {
            self.announced.take_if(|&mut (_, count)| count == layout.size.cols());
        }
        let lead = leads.pop().map(|word| word.trim_end_matches([':', '.']).to_owned());
        self.has_ids |= self.boards == 0 && lead.is_some();
        if let Some(word) = leads.first().or(lead.as_ref().filter(|_| !self.has_ids)) {
            return Err(stray(line, word));
        }
        let mut boards = boards?.into_iter();
        let board = boards.next().ok_or_else(|| Fault::new(line, "this goal has no board"))?;
        let labelled = self.goal.as_ref().filter(|(_, stated)| *stated == notation.goal);
        let goal = labelled.map(|(own, _)| own).or(notation.goal.as_ref()).cloned();
        let goal = boards.next().map(Numbered::into_goal).or(goal);
        let is_told = !layout.is_size_stated && (may_borrow || layout.size.is_square());
        self.repeats = board.numbering.repeats();
        // A goal is its own, and so is a cell until its record gives it another.
        let is_alone = stated.is_of_goal || self.window.splitter.headings.is_cell;
        let goal = goal.or(board.labelled.clone().filter(|_| is_alone).map(Goal::Labelled));
        let mut entry = Entry::read(board, goal, is_told).map_err(Fault::on(line))?;
        entry.assumed.id = label.id.is_none() && lead.as_deref().and_then(words::number).is_some();
        self.boards += 1;
        entry.with_id(label.id.or(lead)).map_err(Fault::on(line))
    }
}

fn stray(line: usize, word: &str) -> Fault {
    Fault::new(line, format!("{} is no part of a board", words::quoted(word)))
}
