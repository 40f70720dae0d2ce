//! Cuts lines into rows of words. A row ends at a line break, a `/` or `|`, or a closing bracket.

use std::{mem, sync::Arc};

use crate::{
    Size,
    notation::{
        Fault, Notation, Read,
        headings::{Headings, Label},
        json::{MAX_DEPTH, too_deep},
        stated::Stated,
        text::{Line, Text},
        words::{self, is_separator, is_space},
    },
};

/// The largest board with its goal, and an id.
const MAX_WORDS: usize = 2 * Size::MAX_SIDE * Size::MAX_SIDE + 1;

#[derive(Default)]
pub(in crate::notation) struct Row {
    pub line: usize,
    pub words: Vec<String>,
    /// Of the board that starts here.
    pub label: Label,
    /// What was stated above it.
    pub notation: Arc<Notation>,
    /// Whether it follows an empty line or a label.
    pub follows_gap: bool,
    /// Whether a slash or a bracket ends it.
    pub is_cut: bool,
    /// Whether the way it is written shows that a board ends here, as `]]` does.
    pub ends_board: bool,
}

impl Row {
    /// The size, if the row is `3 4` or `3x4`. `1 2` is far more often two tiles.
    pub fn sides(&self) -> Option<Size> {
        let words = Some(&self.words).filter(|words| words.len() < 3 && !self.is_cut)?;
        words.join("x").parse().ok().filter(|size: &Size| size.cells() > 2)
    }
}

#[derive(Default)]
pub(in crate::notation) struct Splitter {
    pub rows: Vec<Row>,
    pub headings: Headings,
    /// How many it has read in all.
    pub words: usize,
    /// Their [surplus of letters](words::surplus_letters).
    pub letters: isize,
    /// The row in the making.
    next: Row,
    depth: usize,
    /// Whether the innermost open bracket holds no other, so that line breaks in it mean nothing.
    pub in_list: bool,
}

impl Splitter {
    /// The rows of a text that has nothing else but comments.
    pub fn rows_of(text: &mut Text<'_>) -> Read<Vec<Row>> {
        let (mut splitter, mut stated) = (Self::default(), Stated::new(Notation::default()));
        while let Some((line, text)) = text.line()? {
            let mut text = words::uncommented(&text).0;
            while !words::is_empty(text) {
                text = splitter.cut(line, text, &mut stated)?;
            }
            if splitter.words > MAX_WORDS {
                return Err(Fault::new(line, "there are too many cells: boards are at most 64x64"));
            }
        }
        splitter.end_row(false);
        Ok(splitter.rows)
    }

    /// Adds the rows that a line completes. `None` is the end of the text.
    pub fn feed(&mut self, line: Option<&Line>, stated: &mut Stated) -> Read<()> {
        let Some(line) = line else {
            self.end_row(false);
            return self.headings.finish(stated);
        };
        let mut text = self.headings.uncommented(line, stated)?;
        self.next.follows_gap |= line.1.chars().all(is_space);
        // A drawn board may have the numbers of its rows in the margin: `1 | 4 2 3 |`.
        if let Some((margin, row)) =
            text.trim().strip_suffix('|').and_then(|own| own.split_once('|'))
            && !row.contains('|')
            && words::split(margin).count() <= 1
        {
            text = row;
        }
        while !words::is_empty(text) {
            if self.next.words.is_empty() {
                text = self.headings.read(line.0, text, stated)?;
            }
            text = self.cut(line.0, text, stated)?;
        }
        Ok(())
    }

    /// Cuts tiles into rows, up to the next label.
    fn cut<'t>(&mut self, line: usize, text: &'t str, stated: &mut Stated) -> Read<&'t str> {
        // In `| 1 | 2 | 3 |` the bars stand between tiles, not between rows.
        let bars_split_rows = text.split('|').any(|part| part.trim_matches(is_space).len() > 2);
        let (before, mut rest, mut has_list) = (self.rows.len(), text, false);
        for piece in text.split_inclusive(is_separator) {
            let word = piece.trim_end_matches(is_separator);
            let is_label = has_list && !self.in_list || word.ends_with(':');
            if is_label && rest.len() < text.len() && words::is_real(word) {
                (self.depth, self.in_list) = (0, false);
                break;
            } else if stated.now.pairs && ["->", "=>", "→"].contains(&word) {
                self.end_row(true);
            } else if !word.is_empty() {
                self.push(line, word, stated)?;
            }
            rest = &rest[piece.len()..];
            match &piece[word.len()..] {
                "|" if !bars_split_rows => {}
                "/" | "|" => self.end_row(true),
                "[" | "(" | "{" if self.depth == MAX_DEPTH => return Err(too_deep(line)),
                "[" | "(" | "{" => (self.depth, self.in_list) = (self.depth + 1, true),
                "]" | ")" | "}" => {
                    let closes_outer = !mem::take(&mut self.in_list);
                    (self.depth, has_list) = (self.depth.saturating_sub(1), true);
                    self.end_row(true);
                    self.end_board(closes_outer);
                }
                _ => {}
            }
        }
        if !self.in_list {
            let has_rows = self.rows.len() > before && !self.next.words.is_empty();
            self.end_row(false);
            self.end_board(has_rows);
            // In `1 2/3 0 1 2/0 3`, the middle row ends the board and starts its goal.
            let middle = before.midpoint(self.rows.len());
            if let (true, [row, .., last]) = (has_rows && stated.now.pairs, &self.rows[middle..])
                && row.words.len() == 2 * last.words.len()
            {
                self.divide(middle, row.words.chunks(last.words.len()).map(Vec::from).collect());
            }
        }
        Ok(rest)
    }

    fn push(&mut self, line: usize, word: &str, stated: &mut Stated) -> Read<()> {
        if self.next.words.is_empty() {
            let (label, notation) = (mem::take(&mut self.headings.label), stated.for_board());
            // Words between boards become a faulty row, unless the next board has a label.
            if let Some((line, text)) =
                self.headings.trailer.take().filter(|_| label.role.is_none())
            {
                let words = words::split(&text).map(str::to_owned).collect();
                self.rows.push(Row { line, words, ..Row::default() });
            }
            self.next.follows_gap |= label.is_given();
            (self.next.line, self.next.label, self.next.notation) = (line, label, notation);
        } else if self.next.words.len() == MAX_WORDS {
            return Err(Fault::new(line, "too many numbers in a row: boards are at most 64x64"));
        }
        self.next.words.push(word.to_owned());
        self.words += 1;
        self.letters += if stated.now.has_labels { words::surplus_letters(word) } else { 0 };
        Ok(())
    }

    fn end_row(&mut self, is_cut: bool) {
        if !self.next.words.is_empty() {
            let strings =
                words::row_strings(&self.next.words).filter(|_| !self.next.notation.is_labelled());
            self.headings.last_row = Some((self.next.line, self.next.words.len()));
            self.rows.push(Row { is_cut, ..mem::take(&mut self.next) });
            if let Some(strings) = strings {
                self.divide(
                    self.rows.len() - 1,
                    strings.into_iter().map(|own| vec![own]).collect(),
                );
                self.end_board(true);
            }
        }
    }

    /// Makes several rows of one.
    fn divide(&mut self, at: usize, mut parts: Vec<Vec<String>>) {
        self.rows[at].words = parts.remove(0);
        let (line, notation) = (self.rows[at].line, self.rows[at].notation.clone());
        let row = |words| Row { line, words, notation: notation.clone(), ..Row::default() };
        self.rows.splice(at + 1..at + 1, parts.into_iter().map(row));
    }

    fn end_board(&mut self, ends: bool) {
        self.rows.last_mut().into_iter().for_each(|row| row.ends_board |= ends);
    }
}
