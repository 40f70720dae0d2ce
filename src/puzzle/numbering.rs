use std::{fmt, sync::Arc};

use super::{Board, Label, sort_by_rank};

/// The numbers or labels that someone has for the blank and the tiles. A [`Board`] has 0, and 1 and up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numbering {
    blank: i32,
    /// The lowest number of a tile, unless the blank has it.
    first: i32,
    /// For each tile from the blank on. They take the place of the numbers.
    labels: Option<Arc<[Label]>>,
}

impl Default for Numbering {
    fn default() -> Self {
        Self { blank: 0, first: 1, labels: None }
    }
}

impl Numbering {
    /// The tiles are the other numbers, in rising order from 0 or from 1.
    pub fn new(blank: i32, counts_from_zero: bool) -> Self {
        Self { blank, first: (blank == 0 || !counts_from_zero).into(), labels: None }
    }

    pub(super) fn of_labels(labels: Arc<[Label]>) -> Self {
        Self { labels: Some(labels), ..Self::default() }
    }

    /// What one of a board's tiles shows, or for 0 its blank.
    pub fn label(&self, tile: u16) -> Label {
        let own = self.labels.as_ref().and_then(|labels| labels.get(usize::from(tile)));
        own.copied().unwrap_or_else(|| Label::Number(self.number(tile)))
    }

    /// The blank's number, unless the tiles have labels.
    pub fn blank(&self) -> Option<i32> {
        self.labels.is_none().then_some(self.blank)
    }

    /// Whether some tile or the blank shows no number.
    pub fn has_letters(&self) -> bool {
        self.label(0) == Label::BLANK
    }

    /// How many tiles show what an earlier one does.
    pub(crate) fn repeats(&self) -> usize {
        let mut labels = Vec::from(self.labels.as_deref().unwrap_or_default());
        sort_by_rank(&mut labels, |label| label.rank());
        labels.windows(2).filter(|pair| pair[0] == pair[1]).count()
    }

    /// Whether two boards of one size look the same.
    pub(crate) fn shows_alike(&self, one: &Board, other: &Board) -> bool {
        one.tiles().iter().zip(other.tiles()).all(|(&a, &b)| self.label(a) == self.label(b))
    }

    /// The number for one of a board's tiles, or for 0, its blank.
    pub(crate) fn number(&self, tile: u16) -> i32 {
        let number = i32::from(tile) - 1 + self.first;
        if tile == 0 { self.blank } else { number + self.skipped(number) }
    }

    /// The board's tile for one of these numbers.
    pub(crate) fn tile(&self, number: i32) -> Option<u16> {
        let below = u16::try_from(number.saturating_sub(self.first + self.skipped(number)));
        if number == self.blank { Some(0) } else { below.ok()?.checked_add(1) }
    }

    /// 1 if the tiles up to this number have left out the blank's.
    fn skipped(&self, number: i32) -> i32 {
        (self.first..=number).contains(&self.blank).into()
    }

    /// What some tiles show.
    pub fn labels(&self, tiles: &[u16]) -> Vec<Label> {
        tiles.iter().map(|&tile| self.label(tile)).collect()
    }

    /// A board on one line, with this between its rows.
    pub fn line(&self, board: &Board, row_break: char) -> String {
        let (mut line, mut digits) =
            (String::with_capacity(3 * board.size().cells()), itoa::Buffer::new());
        for row in board.tiles().chunks(board.size().cols()) {
            for &tile in row {
                match self.label(tile) {
                    Label::Number(number) => line.push_str(digits.format(number)),
                    Label::Letter(letter) => line.push(letter),
                }
                line.push(' ');
            }
            line.pop();
            line.push(row_break);
        }
        line.pop();
        line
    }

    /// A board as it shows: one line, or with `{:#}` an aligned grid.
    pub fn board(&self, board: &Board) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            if !f.alternate() {
                return f.write_str(&self.line(board, '/'));
            }
            let length = |&tile: &u16| self.label(tile).to_string().chars().count();
            let width = board.tiles().iter().map(length).max().unwrap_or(0);
            for (cell, &tile) in board.tiles().iter().enumerate() {
                let separator = match cell {
                    0 => "",
                    _ if cell % board.size().cols() == 0 => "\n",
                    _ => " ",
                };
                write!(f, "{separator}{:>width$}", self.label(tile))?;
            }
            Ok(())
        })
    }
}
