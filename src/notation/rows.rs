//! Cuts text into rows of words. A row ends at a line break, a `/` or `|`, or a closing bracket.

use std::{collections::VecDeque, mem, sync::Arc};

use super::{
    Fault,
    words::{self, is_separator, is_space},
};
use crate::{Goal, Size};

/// The largest board, and an id.
const MAX_WORDS: usize = Size::MAX_SIDE * Size::MAX_SIDE + 1;

#[derive(Clone, Default)]
pub(super) struct Row {
    pub line: usize,
    pub words: Vec<String>,
    /// Whether the way it is written shows that a board ends here, as `]]` does.
    pub ends_board: bool,
    /// Whether it follows an empty line, or starts a line of several rows.
    pub is_set_apart: bool,
    /// That of the comments above it.
    pub goal: Arc<Goal>,
}

impl Row {
    pub fn numbers(&self) -> Option<Vec<usize>> {
        self.words.iter().map(|word| words::number(word)).collect()
    }
}

#[derive(Default)]
pub(super) struct Splitter {
    pub rows: VecDeque<Row>,
    /// The row in the making.
    pub next: Row,
    /// Whether the innermost open bracket holds no other, so that line breaks in it mean nothing.
    in_list: bool,
}

impl Splitter {
    /// All rows of a text that has no comments.
    pub fn rows<'a>(
        lines: impl IntoIterator<Item = (usize, &'a str)>,
        pairs: bool,
    ) -> Result<Vec<Row>, Fault> {
        let mut splitter = Self::default();
        lines.into_iter().try_for_each(|(number, line)| splitter.feed(number, line, pairs))?;
        splitter.end_row();
        Ok(splitter.rows.into())
    }

    /// Adds the rows that a line, less its comment, completes.
    pub fn feed(&mut self, number: usize, line: &str, pairs: bool) -> Result<(), Fault> {
        if words::is_rule(line) {
            return Ok(());
        }
        self.next.is_set_apart |= line.chars().all(is_space);
        // In `| 1 | 2 | 3 |` the bars stand between tiles, not between rows.
        let is_one_tile = |part: &str| part.trim_matches(is_space).chars().count() <= 2;
        let bars_split_rows = !line.split('|').all(is_one_tile);
        let rows_before = self.rows.len();
        for piece in line.split_inclusive(is_separator) {
            let word = piece.trim_end_matches(is_separator);
            if pairs && ["->", "=>", "→"].contains(&word) {
                self.end_row();
            } else if !word.is_empty() {
                if self.next.words.is_empty() {
                    self.next.line = number;
                } else if self.next.words.len() == MAX_WORDS << usize::from(pairs) {
                    let cause = "too many numbers in a row: boards are at most 64x64";
                    return Err((number, cause.to_owned()));
                }
                self.next.words.push(word.to_owned());
            }
            match &piece[word.len()..] {
                "/" => self.end_row(),
                "|" if bars_split_rows => self.end_row(),
                "[" | "(" | "{" => {
                    // What precedes the list is an id, or code such as `board = np.array(`.
                    let is_id = |word: &String| word.trim_end_matches(':').parse::<u64>().is_ok();
                    self.next.words.retain(is_id);
                    self.in_list = true;
                }
                "]" | ")" | "}" => {
                    let closes_outer = !mem::take(&mut self.in_list);
                    self.end_row();
                    self.end_board(closes_outer);
                }
                _ => {}
            }
        }
        let is_cut_into_rows = self.rows.len() > rows_before && !self.next.words.is_empty();
        if !self.in_list {
            self.end_row();
            self.end_board(is_cut_into_rows);
        }
        if is_cut_into_rows {
            self.rows[rows_before].is_set_apart = true;
        }
        if pairs && is_cut_into_rows {
            self.part_board_from_goal(rows_before);
        }
        Ok(())
    }

    pub fn end_row(&mut self) {
        if !self.next.words.is_empty() {
            let next = Row { goal: self.next.goal.clone(), ..Row::default() };
            self.rows.push_back(mem::replace(&mut self.next, next));
        }
    }

    fn end_board(&mut self, ends: bool) {
        if let Some(row) = self.rows.back_mut() {
            row.ends_board |= ends;
        }
    }

    /// In `1 2/3 0 1 2/0 3`, the middle of the rows from `first` on is two rows.
    fn part_board_from_goal(&mut self, first: usize) {
        let (middle, last) = (first.midpoint(self.rows.len()), self.rows.len() - 1);
        let width = self.rows[last].words.len();
        if self.rows[middle].words.len() == 2 * width {
            let words = self.rows[middle].words.split_off(width);
            self.rows.insert(middle + 1, Row { words, ..self.rows[middle].clone() });
        }
    }
}
