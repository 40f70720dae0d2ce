//! Which form a text uses, judged by its first rows: the one that gets furthest when a single slip
//! is forgiven. Reading a faulty text in that form stops at the fault.

use std::cmp::Reverse;

use super::{
    Fault, Notation,
    form::{Form, Lead, OwnGoal, lost_zero, not_a_tile},
    rows::Row,
    single::open_size,
    words::{self, Tile},
};
use crate::{Board, Size};

/// Whether there is a count, and what leads each board. The likeliest come first.
const OPENINGS: [(bool, Lead); 11] = [
    (false, Lead::Side),
    (true, Lead::Nothing),
    (true, Lead::Side),
    (true, Lead::Sides),
    (true, Lead::SideWord),
    (true, Lead::Id),
    (false, Lead::Sides),
    (false, Lead::Nothing),
    (false, Lead::SideWord),
    (false, Lead::Id),
    (false, Lead::IdRow),
];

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
    valid: usize,
    /// The right numbers before the second slip.
    pub right: usize,
    /// Those of the row that it stops at included.
    slips: Reverse<usize>,
}

impl LookAhead<'_> {
    pub fn best(&self) -> Option<(Form, Fit)> {
        self.rows.first()?;
        let mut forms = self.forms();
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

    /// The best form, unless that leaves the size open or there is none. There must be a row.
    pub fn choose(&self) -> Result<Form, Fault> {
        let is_too_wide = |rows: &&[Row]| {
            let below: Vec<_> = rows[1].words.iter().map(|word| words::tile(word)).collect();
            rows[0].words.len() > Size::MAX_SIDE && exceeds(&below, rows[0].words.len())
        };
        if let Some(rows) = self.rows.windows(2).take(2).find(is_too_wide) {
            return Err((rows[0].line, "this row is too long: boards are at most 64x64".into()));
        }
        let Some((form, _)) = self.best() else {
            let Row { line, words, .. } = &self.rows[0];
            let cause = match (words::number(&words[0]), self.rows.len()) {
                _ if words.len() > 1 => open_size(words.len()),
                (None, _) => not_a_tile(&words[0]),
                (Some(count), 1) => format!("`{count}` is not a board, and no boards follow it"),
                _ => "there is one number in each row; say what the board is with --size".into(),
            };
            return Err((*line, cause));
        };
        if self.is_guess(&form) && form.is_flat() && !form.size.is_square() {
            let row = &self.rows[usize::from(form.is_counted)];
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
            let rows = &self.rows[usize::from(form.is_counted)..];
            // `1 2 3 4 5 6 7 8 9` is more often the first row of 9x9 than a solved 3x3.
            let is_clear = rows.len() > 1
                || !(3..=Size::MAX_SIDE).contains(&rows[0].words.len())
                || rows[0].words.iter().any(|word| words::number(word) == Some(0));
            let is_usual = form.size.is_square() && form.size.rows() >= 3 && is_clear;
            let reads_as = |size| Form { size, ..form }.read(rows, self.notation).is_ok();
            // A tall board whose top rows are a square one is judged with the whole text.
            let top = Size::new(form.per_row, form.per_row)
                .ok()
                .filter(|top| top.cells() < form.size.cells());
            let is_ended = || rows[rows.len() - 1].ends_board && !top.is_some_and(reads_as);
            rows.len() == form.rows()
                && reads_as(form.size)
                && (is_usual || self.notation.size.is_some() || is_ended())
        })
    }

    fn is_guess(&self, form: &Form) -> bool {
        self.notation.size.is_none() && !form.lead.is_size()
    }

    fn fit(&self, form: &Form) -> Fit {
        let count = words::number(&self.rows[0].words[0]).filter(|_| form.is_counted);
        let mut boards = self.rows[usize::from(form.is_counted)..].chunks(form.rows());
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
            let tiles = form.tiles(&row.words);
            let is_word = tiles.len() > row.words.len() && words::has_prose(&row.words[0]);
            !is_word && tiles.len() <= form.per_row && exceeds(&tiles, form.size.cells())
        };
        self.is_guess(form)
            && (1..=2).contains(&valid)
            && !self.rows[end - 1].ends_board
            && (valid == 1 && count != Some(1) && !form.size.is_square()
                || form.lead != Lead::IdRow && self.rows.get(end).is_some_and(goes_on))
    }

    /// Whether the second id looks like a row of tiles and the first does not, as below a title `1.`.
    fn takes_row_for_id(&self, form: &Form) -> bool {
        let is_row =
            |nth| self.rows.get(nth).is_some_and(|row: &Row| row.words[0].len() == form.per_row);
        form.lead == Lead::IdRow && !is_row(0) && is_row(1) && is_row(form.rows())
    }

    /// Every form that the first rows allow.
    fn forms(&self) -> Vec<Form> {
        let own_goals: &[OwnGoal] = match self.notation.pairs {
            true => &[OwnGoal::Below, OwnGoal::Beside, OwnGoal::BelowLead],
            false => &[OwnGoal::Nowhere],
        };
        let mut forms = Vec::new();
        for (is_counted, lead) in OPENINGS {
            let Some((stated, body)) = self.opening(is_counted, lead) else { continue };
            for &own_goal in own_goals {
                let widths = widths(body, lead, own_goal);
                let shapes = match stated.or(self.notation.size) {
                    Some(size) => layouts(size, &widths, body, stated.is_some()),
                    None => widths.iter().flat_map(|&width| shapes(width, body.len())).collect(),
                };
                let form = |(size, per_row)| Form { size, is_counted, lead, per_row, own_goal };
                forms.extend(shapes.into_iter().map(form));
            }
        }
        forms.retain(|form| form.lead != Lead::IdRow || self.starts_with_id(form));
        forms
    }

    /// Whether the lone first word is neither the side of a square that lacks rows, nor the start
    /// of a faulty board.
    fn starts_with_id(&self, form: &Form) -> bool {
        let (first, size) = (&self.rows[0], form.size);
        let is_side = first.numbers() == Some(vec![size.cols()]) && size.rows() < size.cols();
        let is_long = form.is_flat() && first.words[0].len() > 4;
        let is_tiles = self.starts_with_string()
            && (is_long || self.fit(&Form { lead: Lead::Nothing, ..*form }).reaches_end);
        !(is_side && self.is_guess(form) || is_tiles)
    }

    /// Whether the first row is a string of tiles like the second, unless there is one tile a line.
    fn starts_with_string(&self) -> bool {
        let is_width =
            |width| self.notation.size.is_none_or(|s| [s.cols(), s.cells()].contains(&width));
        matches!((&self.rows[0].words[..], &self.rows[1].words[..]), ([word], [below])
            if below.len() > 1 && is_width(below.len()) && words::digits(word).is_some()
                && (word.len() == below.len() || words::is_board_string(word)))
    }

    /// If the text can open so: the size that it then states, and the rows of tiles.
    fn opening(&self, is_counted: bool, lead: Lead) -> Option<(Option<Size>, &[Row])> {
        let (first, rows) = (&self.rows[0], &self.rows[usize::from(is_counted)..]);
        let body = rows.get(lead.rows()..).filter(|body| !body.is_empty())?;
        if is_counted && (first.numbers()?.len() > 1 || self.starts_with_string()) {
            return None;
        }
        let side = |nth: usize| words::number(&rows[0].words[nth]);
        let stated = match (lead, rows[0].words.len()) {
            (Lead::Id, 1) => return None,
            (Lead::Id, 2)
                if Board::parse(&rows[0].words[0], None).is_ok_and(|id| id.tiles().len() > 4) =>
            {
                return None;
            }
            (Lead::Nothing | Lead::Id, _) | (Lead::IdRow, 1) => return Some((None, body)),
            (Lead::Side, 1) => Size::new(side(0)?, side(0)?).ok()?,
            (Lead::SideWord, _) if self.notation.pairs => Size::new(side(0)?, side(0)?).ok()?,
            (Lead::Sides, 2) => Size::new(side(0)?, side(1)?).ok()?,
            _ => return None,
        };
        self.notation.size.is_none_or(|given| given == stated).then_some((Some(stated), body))
    }
}

/// Whether half of a row or more is tiles that a board of so many cells does not have.
fn exceeds(row: &[Tile<'_>], cells: usize) -> bool {
    2 * row.iter().flatten().filter(|&&tile| tile > cells).count() >= row.len()
}

/// How many tiles of a board its rows may have. Either of the first two can be the faulty one,
/// but an id and a short row are more likely a whole row.
fn widths(body: &[Row], lead: Lead, own_goal: OwnGoal) -> Vec<usize> {
    let abreast = own_goal.abreast();
    let mut widths = Vec::new();
    for row in body.iter().take(2 - lead.words()) {
        match &row.words[lead.words()..] {
            words if words.len() == abreast => {
                let ways = [words::digits(&words[0]), words::joined(&words[0])];
                widths.extend(ways.iter().flatten().map(Vec::len));
            }
            words => widths.push(words.len().div_ceil(abreast)),
        }
    }
    widths.dedup();
    widths
}

/// The size, with each number of tiles a row that it may be written in.
fn layouts(size: Size, widths: &[usize], body: &[Row], is_stated: bool) -> Vec<(Size, usize)> {
    let misfit = |per_row: &usize| widths.iter().map(|width| width.abs_diff(*per_row)).min();
    let mut layouts = vec![size.cols(), size.cells()];
    layouts.sort_by_key(misfit);
    // A stated size that the rows do not bear out is more likely a count or a row.
    layouts.retain(|per_row| !is_stated || misfit(per_row).is_some_and(|misfit| misfit <= 1));
    let is_column = body.len() > 1 && body.iter().take(2).all(|row| row.words.len() <= 2);
    layouts.extend(is_column.then_some(1));
    layouts.into_iter().map(|per_row| (size, per_row)).collect()
}

/// The sizes, and tiles a row, that so many rows of this width can be of.
fn shapes(width: usize, rows: usize) -> Vec<(Size, usize)> {
    let flat = |size: Size| (size, size.cells());
    let square = |side| Size::new(side, side).ok();
    let heights = [width].into_iter().chain(2..=rows).filter(|_| rows > 1 && width > 1);
    let grids = heights.filter_map(|rows| Some((Size::new(rows, width).ok()?, width)));
    // A line may be a square board with a tile too few or some too many, or of another shape.
    let near = square((width + 1).isqrt()).filter(|size| size.cells() == width || width > 7);
    let other = Size::with_cells(width).next().filter(|_| width.isqrt().pow(2) != width);
    near.map(flat).into_iter().chain(grids).chain(other.map(flat)).collect()
}
