//! Scans a text a window at a time, since what is wrong with a board may show only further down.

use std::collections::VecDeque;

use super::{
    layout::{HEAD, Layout},
    rows::{Row, Splitter},
    scan::Scan,
};
use crate::notation::{Fault, Read, labels::Role, stated::Stated, text::Text};

/// The words in a window, unless the input pauses.
const WORDS: usize = 1 << 15;

#[derive(Default)]
pub(super) struct Window {
    pub splitter: Splitter,
    pub layout: Option<Layout>,
    /// Valid, and not yet given out.
    pub scans: VecDeque<Scan>,
    /// How many there have been in all.
    count: usize,
    /// What follows the last of them, once that is known.
    pub end: Option<Read<()>>,
    pub is_paused: bool,
}

impl Window {
    /// Reads on until there are scans, or an end.
    pub fn fill(&mut self, text: &mut Text<'_>, stated: &mut Stated) {
        while self.scans.is_empty() && self.end.is_none() {
            let read = self.read(text, stated).and_then(|()| self.scan(stated));
            self.end = read.err().map(Err).or(self.end.take());
        }
    }

    pub fn next(&mut self, text: &mut Text<'_>, stated: &mut Stated) -> Read<Option<Scan>> {
        self.fill(text, stated);
        match self.scans.pop_front() {
            None => self.end.replace(Ok(())).transpose().map(|_| None),
            scan => Ok(scan),
        }
    }

    fn read(&mut self, text: &mut Text<'_>, stated: &mut Stated) -> Read<()> {
        let full = self.splitter.words + WORDS;
        self.is_paused = false;
        while self.end.is_none() && self.splitter.words < full && !self.is_paused {
            match text
                .line()
                .and_then(|line| self.splitter.feed(line.as_ref(), stated).map(|()| line))
            {
                Err(fault) if self.layout.is_none() => return Err(fault),
                Ok(Some(_)) => self.is_paused = text.is_paused() && self.is_settled(stated),
                ended => self.end = Some(ended.map(drop)),
            }
        }
        Ok(())
    }

    fn scan(&mut self, stated: &Stated) -> Read<()> {
        self.layout = self.layout(stated)?;
        let Some(layout) = self.layout else { return Ok(()) };
        let (mut scans, mut all) = (Vec::new(), layout.scans(&self.splitter.rows, self.count));
        let last = all.find_map(|scan| {
            if scan.is_whole() {
                scans.push(scan);
                None
            } else {
                Some(scan)
            }
        });
        let fault =
            last.filter(|scan| !scan.is_cut || self.end.is_some()).and_then(|own| own.boards.err());
        let is_open = fault.is_some() || !self.is_paused && self.end.is_none();
        let sure =
            if is_open { self.beyond_doubt(&scans, layout, fault.is_some()) } else { scans.len() };
        let doubt =
            |scan: &Scan| format!("; that leaves the boards from line {} on in doubt", scan.line);
        let doubt = scans.get(sure).map(doubt).unwrap_or_default();
        drop(all);
        self.splitter.rows.drain(..scans[..sure].iter().map(|scan| scan.rows).sum::<usize>());
        self.scans.extend(scans.drain(..sure));
        self.count += sure;
        fault.map_or(Ok(()), |fault| Err(Fault::new(fault.line, fault.cause.then(doubt))))
    }

    /// `None` while there is no board.
    fn layout(&self, stated: &Stated) -> Read<Option<Layout>> {
        let (all, is_cell) = (&self.splitter.rows, self.splitter.headings.is_cell);
        let rows = &all[all.iter().take_while(|row| row.label.named.is_some()).count()..];
        match (self.layout, rows, all.first()) {
            (None, [], Some(goal)) => Err(Fault::new(goal.line, "this goal has no board")),
            (None, [count], _) if count.words == ["0"] && !is_cell => Ok(None),
            (None, [first, ..], _) => {
                let size = first.label.size.or(first.notation.known_size()).or(stated.now.size);
                Layout::of(rows, stated.given().size.or(size), is_cell).map(Some)
            }
            _ => Ok(self.layout),
        }
    }

    /// Whether the rows are whole boards that more rows are unlikely to be part of, so that someone
    /// who is waiting for their answers can have them.
    fn is_settled(&self, stated: &Stated) -> bool {
        let Splitter { rows, headings, in_list, .. } = &self.splitter;
        let is_open = *in_list || headings.label.role.is_some();
        let (false, [.., last]) = (is_open, &rows[..]) else { return false };
        let Ok(Some(layout)) = self.layout(stated) else { return rows.len() >= HEAD };
        let is_known = self.layout.is_some() || rows.len() >= HEAD;
        if let Some(faulty) = layout.scans(rows, self.count).find(|scan| !scan.is_whole()) {
            return is_known && !faulty.is_cut;
        }
        // `1 2 3 4 5 6 7 8 9` is more often the first row of 9x9 than a solved 3x3.
        let may_be_row = rows.len() == 1 && last.words.contains(&layout.size.cells().to_string());
        let is_marked = layout.is_size_stated || last.ends_board && rows.len() > 1;
        let first = layout.scan(rows, self.count);
        let is_half = first.is_goal() || first.label.role == Some(Role::Start);
        let is_sized = is_marked || layout.is_usual() && !may_be_row;
        is_known || is_sized && !(is_half && first.rows == rows.len())
    }

    /// How many of some valid boards are what they seem, if a fault or unread rows follow them.
    fn beyond_doubt(&self, scans: &[Scan], layout: Layout, has_fault: bool) -> usize {
        let (rows, size) = (&self.splitter.rows, layout.size);
        let (mut sure, mut end) = (scans.len(), scans.iter().map(|scan| scan.rows).sum::<usize>());
        let runs_on = |end: usize| {
            rows.get(end).is_none_or(|next| !next.follows_gap || rows[end - 1].follows_gap)
        };
        // A lone board may be the top of a larger one, or have had an id and lack the tile like it.
        let is_top = |own: &Scan| {
            own.may_borrow && runs_on(end) && !layout.is_size_stated && !layout.is_usual()
        };
        let is_led =
            |row: &Row| !layout.has_ids && layout.packing.tiles(row).len() == size.cells() + 1;
        let is_lone = |own| self.count == 0 && (is_top(own) || is_led(&rows[end]));
        if has_fault && (layout.is_fragile || matches!(scans, [own] if is_lone(own))) {
            return 0;
        }
        // One that lacks a row may have taken the next one's first, and so may each board after it.
        let least = if has_fault { 0 } else { sure.div_ceil(2) };
        while sure > least && scans[sure - 1].may_borrow && runs_on(end) {
            let shifted = layout.scan(&rows[end - 1..], self.count + sure);
            if !shifted.is_whole() && (has_fault || !shifted.is_cut) {
                break;
            }
            sure -= 1;
            end -= scans[sure].rows;
        }
        sure
    }
}
