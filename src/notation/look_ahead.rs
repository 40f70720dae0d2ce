//! Which form a text uses, judged by its first rows: the one that gets furthest when a single slip
//! is forgiven. Reading a faulty text in that form stops at the fault.

use std::cmp::Reverse;

use super::{
    Fault, Notation, candidates,
    form::{Form, Lead, lost_zero, not_a_tile},
    rows::Row,
    single::open_size,
    words::{self, Tile},
};
use crate::Size;

/// The start of a text.
#[derive(Clone, Copy)]
pub(super) struct LookAhead<'a> {
    pub rows: &'a [Row],
    /// Whether that is all of it.
    pub is_whole: bool,
    pub notation: Notation,
}

/// How far a form gets. Later fields break ties.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fit {
    pub is_faultless: bool,
    /// With one tile a line, the valid boards at the start. They outrank a forgiven slip, because
    /// starting a line later turns any spare line into one.
    in_column: usize,
    /// With one slip at most.
    pub reaches_end: bool,
    /// If it does not: the cells of the valid boards at the start.
    pub valid: usize,
    /// The right numbers before the second slip.
    pub right: usize,
    /// Those of the row that it stops at included.
    slips: Reverse<usize>,
}

impl LookAhead<'_> {
    pub fn best(&self) -> Option<(Form, Fit)> {
        self.rows.first()?;
        let mut forms = candidates::forms(self.rows, self.notation);
        forms.retain(|form| form.lead != Lead::IdRow || self.starts_with_id(form));
        forms.sort_by_key(|form| !form.size.is_square());
        let mut best: Option<(Form, Fit)> = None;
        for form in forms {
            let fit = self.fit(&form);
            if fit.is_faultless {
                return Some((form, fit));
            }
            best = best.filter(|&(_, best)| best >= fit).or(Some((form, fit)));
        }
        best
    }

    /// The best form, unless that leaves the size open or there is none.
    pub fn choose(&self) -> Result<Form, Fault> {
        let is_too_wide = |rows: &&[Row]| {
            let below: Vec<_> = rows[1].words.iter().map(|word| words::tile(word)).collect();
            rows[0].words.len() > Size::MAX_SIDE && exceeds(&below, rows[0].words.len())
        };
        if let Some(rows) = self.rows.windows(2).take(2).find(is_too_wide) {
            return Err((rows[0].line, "this row is too long: boards are at most 64x64".into()));
        }
        let Some((form, _)) = self.best() else {
            let Row { line, words, .. } =
                self.rows.first().ok_or((0, "the board is empty".into()))?;
            let cause = match (words::number(&words[0]), self.rows.len()) {
                _ if words.len() > 1 => open_size(words.len()),
                (None, _) => not_a_tile(&words[0]),
                (Some(count), 1) => format!("`{count}` is not a board, and no boards follow it"),
                _ => "there is one number in each row; say what the board is with --size".into(),
            };
            return Err((*line, cause));
        };
        if self.is_guess(&form) && form.is_flat() && !form.size.is_square() {
            let row = &self.boards(&form)[0];
            let digits = row.words.last().and_then(|word| words::digits(word));
            let remark = digits.and_then(|tiles| lost_zero(&tiles)).unwrap_or("");
            return Err((row.line, open_size(form.per_row) + remark));
        }
        Ok(form)
    }

    /// Whether the rows are exactly one board that more rows are unlikely to be part of, so that
    /// someone who is waiting for its answer can have it.
    pub fn is_settled(&self) -> bool {
        self.choose().is_ok_and(|form| {
            let rows = self.boards(&form);
            // `1 2 3 4 5 6 7 8 9` is more often the first row of 9x9 than a solved 3x3.
            let is_clear = rows.len() > 1
                || !(3..=Size::MAX_SIDE).contains(&rows[0].words.len())
                || rows[0].words.iter().any(|word| words::number(word) == Some(0));
            let is_usual = form.size.is_square() && form.size.rows() >= 3 && is_clear;
            let reads_as = |size| Form { size, ..form }.read(rows, self.notation).is_ok();
            // A board whose first rows are a smaller, square one is judged with the whole text.
            let squares = [form.per_row, form.per_row.isqrt()].map(|side| Size::new(side, side));
            let mut tops = squares
                .into_iter()
                .flatten()
                .filter(|top| (form.per_row..form.size.cells()).contains(&top.cells()));
            let is_ended = rows[rows.len() - 1].ends_board && !tops.any(reads_as);
            rows.len() == form.rows()
                && reads_as(form.size)
                && (is_usual || self.notation.size.is_some() || is_ended)
        })
    }

    /// The rows without the count.
    pub fn boards(&self, form: &Form) -> &[Row] {
        &self.rows[usize::from(form.is_counted)..]
    }

    /// Whether nothing but the tiles tells the size.
    fn is_guess(&self, form: &Form) -> bool {
        self.notation.size.is_none() && matches!(form.lead, Lead::Nothing | Lead::Id | Lead::IdRow)
    }

    fn fit(&self, form: &Form) -> Fit {
        let count = words::number(&self.rows[0].words[0]).filter(|_| form.is_counted);
        let mut boards = self.boards(form).chunks(form.rows());
        let (mut right, mut slips, mut valid, mut read) = (usize::from(form.is_counted), 0, 0, 0);
        while slips < 2
            && count != Some(read)
            && let Some(rows) = boards.next()
        {
            let scan = form.scan(rows);
            slips += scan.slips - if scan.is_cut_short && !self.is_whole { 2 } else { 0 };
            right += scan.right;
            valid += usize::from(slips == 0 && !scan.is_cut_short);
            read += 1;
        }
        let is_count_met = !self.is_whole || count.is_none_or(|count| count == read);
        let reaches_end = slips < 2 && is_count_met && boards.next().is_none();
        let in_column = if form.per_row == 1 { valid } else { 0 };
        let mut valid = if reaches_end { 0 } else { valid };
        if self.may_be_first_rows(form, valid, count) || valid > 0 && self.takes_row_for_id(form) {
            (valid, right, slips) = (0, form.size.cells(), usize::MAX);
        }
        let (is_faultless, valid) = (reaches_end && slips == 0, valid * form.size.cells());
        Fit { is_faultless, in_column, reaches_end, valid, right, slips: Reverse(slips) }
    }

    /// Whether the few boards that a form finds before it fails could be the first rows of a larger
    /// one, as in `1 2 3⏎4 5 6⏎7 7 7`.
    fn may_be_first_rows(&self, form: &Form, valid: usize, count: Option<usize>) -> bool {
        let end = usize::from(form.is_counted) + valid * form.rows();
        let goes_on = |row: &Row| {
            let tiles = form.tiles(&row.words, &[]);
            let is_word = tiles.len() > row.words.len() && words::has_prose(&row.words[0]);
            !is_word && tiles.len() <= form.per_row && exceeds(&tiles, form.size.cells())
        };
        self.is_guess(form)
            && (1..=2).contains(&valid)
            && !self.rows[end - 1].ends_board
            && (valid == 1 && count != Some(1) && form.size.rows() < form.size.cols()
                || form.lead != Lead::IdRow && self.rows.get(end).is_some_and(goes_on))
    }

    /// Whether the second id looks like a row of tiles and the first does not, as below a title `1.`.
    fn takes_row_for_id(&self, form: &Form) -> bool {
        let is_row =
            |nth| self.rows.get(nth).is_some_and(|row: &Row| row.words[0].len() == form.per_row);
        form.lead == Lead::IdRow && !is_row(0) && is_row(1) && is_row(form.rows())
    }

    /// Whether the lone first word is neither the side of a square that lacks rows, nor the start
    /// of a faulty board.
    fn starts_with_id(&self, form: &Form) -> bool {
        let (first, size) = (&self.rows[0], form.size);
        let is_side = first.numbers() == Some(vec![size.cols()]) && size.rows() < size.cols();
        let is_long = form.is_flat() && first.words[0].len() > 4;
        let is_tiles = candidates::starts_with_string(self.rows, self.notation)
            && (is_long || self.fit(&Form { lead: Lead::Nothing, ..*form }).reaches_end);
        let is_row = self.rows[..2].iter().all(|row| form.is_joined(row));
        !(is_side && self.is_guess(form) || is_tiles || is_row)
    }
}

/// Whether half of a row or more is tiles that a board of so many cells does not have.
fn exceeds(row: &[Tile<'_>], cells: usize) -> bool {
    2 * row.iter().flatten().filter(|&&tile| tile > cells).count() >= row.len()
}
