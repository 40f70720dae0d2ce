//! Which form a file uses, judged by its first rows.

use super::{
    form::{Fault, Form, Lead, not_a_tile},
    rows::Row,
};
use crate::puzzle::Size;

/// The start of a file.
pub(super) struct LookAhead<'a> {
    pub rows: &'a [Row],
    /// Whether that is all of it.
    pub is_whole: bool,
    pub size: Option<Size>,
}

/// How far a form gets. Later fields break ties.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// The rows read as valid boards.
    valid_rows: usize,
    is_faultless: bool,
    /// Whether the board that fails has the right shape, and only a wrong tile.
    has_shape: bool,
    /// Whether a board after the one that fails is valid.
    recovers: bool,
    is_square: bool,
}

impl LookAhead<'_> {
    /// The form that explains most of the text. If the text has a mistake, that is the form in
    /// which reading it will point at the mistake.
    pub fn choose(&self) -> Result<Form, Fault> {
        let is_too_wide =
            |&nth: &usize| self.starts_grid(nth) && self.rows[nth].tokens.len() > Size::MAX_SIDE;
        if let Some(nth) = (0..2).find(is_too_wide) {
            return Err((
                self.rows[nth].line,
                "this row is too long: boards are at most 64x64".to_owned(),
            ));
        }
        let forms = self.candidates();
        let Some(form) = forms.iter().rev().copied().max_by_key(|form| self.fit(form)) else {
            return Err(self.no_form());
        };
        let is_guess =
            self.size.is_none() && matches!(form.lead, Lead::Nothing | Lead::Id | Lead::IdRow);
        if is_guess && form.is_flat() && !is_square(form.size) {
            return Err((
                self.rows[usize::from(form.is_counted)].line,
                shapes_of(form.size.cells()),
            ));
        }
        Ok(form)
    }

    /// Whether the rows are exactly one board that more rows are unlikely to be part of, so that
    /// someone who is waiting for its answer can have it.
    pub fn is_settled(&self) -> bool {
        self.choose().is_ok_and(|form| {
            let rows = &self.rows[usize::from(form.is_counted)..];
            // `1 2 3 4 5 6 7 8 9` is more often the first row of 9x9 than a solved 3x3.
            let has_blank = || rows[0].tokens.iter().any(|token| token.number() == Some(0));
            let is_clear = rows.len() > 1
                || form.has_digits
                || form.size.cells() > Size::MAX_SIDE
                || has_blank();
            let is_usual = is_square(form.size) && form.size.rows() >= 3 && is_clear;
            rows.len() == form.rows()
                && form.read(rows).is_ok()
                && (is_usual || self.size.is_some() || rows[rows.len() - 1].ends_board)
        })
    }

    fn fit(&self, form: &Form) -> Fit {
        let skip = usize::from(form.is_counted);
        let count =
            self.rows[0].tokens[0].number().filter(|_| form.is_counted).unwrap_or(usize::MAX);
        let boards = || self.rows[skip..].chunks(form.rows()).take(count);
        let valid = boards().take_while(|rows| form.read(rows).is_ok()).count();
        let failed = boards().nth(valid).filter(|rows| self.is_whole || rows.len() == form.rows());
        let is_believed = valid > 0 && (failed.is_none() || self.survives_a_fault(form, valid));
        let is_natural =
            !self.is_odd(form) && (is_square(form.size) || self.rows.len() == skip + form.rows());
        Fit {
            valid_rows: match failed {
                _ if !is_believed => 0,
                None if valid < count => self.rows.len(),
                _ => skip + valid * form.rows(),
            },
            is_faultless: failed.is_none()
                && valid > 0
                && (!form.is_counted || valid == count || !self.is_whole),
            has_shape: is_natural
                && valid == 0
                && failed.is_some_and(|rows| form.tiles(rows).is_ok()),
            recovers: is_natural
                && form.size.cells() >= 9
                && boards().skip(valid + 1).any(|rows| form.read(rows).is_ok()),
            is_square: is_square(form.size),
        }
    }

    /// Forms that few people write, and that the rows of a mistyped grid fit by accident.
    fn is_odd(&self, form: &Form) -> bool {
        let has_odd_id = form.lead == Lead::Id && (form.size.cells() < 9 || !form.is_flat());
        self.size.is_none() && (has_odd_id || form.lead == Lead::IdRow || form.size.is_line())
    }

    /// Whether a form is still to be believed when it fails after some valid boards. The first rows
    /// of a square grid can be a board too, as in `1 2 3⏎4 5 6⏎0 7 7`.
    fn survives_a_fault(&self, form: &Form, valid: usize) -> bool {
        let is_guess = self.size.is_none() && matches!(form.lead, Lead::Nothing | Lead::Id);
        let is_first_row =
            form.is_flat() && !form.has_digits && self.starts_grid(form.is_counted.into());
        let may_be_part = is_guess && valid == 1 && (!is_square(form.size) || is_first_row);
        !(may_be_part || self.is_odd(form) && valid < 3)
    }

    /// Whether the row after `first` has numbers too large for `first` to be a whole board.
    fn starts_grid(&self, first: usize) -> bool {
        let Some([first, second]) = self.rows.get(first..first + 2) else { return false };
        let width = first.tokens.len();
        2 * second.tokens.iter().filter(|token| token.number() > Some(width)).count() > width
    }

    /// Every form that the first rows allow, the likeliest first.
    fn candidates(&self) -> Vec<Form> {
        let mut forms = Vec::new();
        let is_number_row = |row: &Row, len| {
            row.tokens.len() == len && row.tokens.iter().all(|t| t.number().is_some())
        };
        let may_count = is_number_row(&self.rows[0], 1) && self.rows.len() > 1;
        let leads = [
            (false, Lead::Side),
            (true, Lead::Nothing),
            (true, Lead::Side),
            (true, Lead::Sides),
            (true, Lead::Id),
            (false, Lead::Sides),
            (false, Lead::Nothing),
            (false, Lead::Id),
            (false, Lead::IdRow),
        ];
        for (is_counted, lead) in
            leads.into_iter().filter(|&(is_counted, _)| may_count || !is_counted)
        {
            let rows = &self.rows[usize::from(is_counted)..];
            let side = |nth: usize| rows[0].tokens[nth].number().unwrap_or(0);
            let (stated, body) = match lead {
                Lead::Side if is_number_row(&rows[0], 1) => {
                    (Some(Size::new(side(0), side(0))), &rows[1..])
                }
                Lead::Sides if is_number_row(&rows[0], 2) => {
                    (Some(Size::new(side(0), side(1))), &rows[1..])
                }
                Lead::IdRow if rows[0].tokens.len() == 1 => (None, &rows[1..]),
                Lead::Nothing | Lead::Id => (None, rows),
                _ => continue,
            };
            let (Ok(stated), Some(first)) = (stated.transpose(), body.first()) else { continue };
            if stated.zip(self.size).is_some_and(|(stated, given)| stated != given) {
                continue;
            }
            let tokens = &first.tokens[usize::from(lead == Lead::Id)..];
            let digits = if let [string] = tokens { string.digits() } else { None };
            let widths = digits
                .map(|digits| (true, digits.len()))
                .into_iter()
                .chain([(false, tokens.len())]);
            // A string as long as those below it is a board too, and not their count.
            let count_width =
                self.rows[0].tokens[0].digits().filter(|_| is_counted).map(|d| d.len());
            let is_form = |&(has_digits, width): &(bool, usize)| {
                width > 0 && !(has_digits && count_width == Some(width))
            };
            for (has_digits, width) in widths.filter(is_form) {
                let shapes = shapes(stated.or(self.size), width, body, stated.is_some());
                let shapes =
                    shapes.into_iter().filter(|(size, _)| !has_digits || size.cells() <= 16);
                forms.extend(shapes.map(|(size, per_row)| Form {
                    size,
                    is_counted,
                    lead,
                    per_row,
                    has_digits,
                }));
            }
        }
        forms
    }

    fn no_form(&self) -> Fault {
        let first = &self.rows[0];
        let cause = match (first.tokens[0].number(), self.rows.len()) {
            (None, _) => return not_a_tile(first, &first.tokens[0]),
            (Some(count), 1) => format!("`{count}` is not a board, and no boards follow it"),
            _ => "there is one number in each row; say what the board is with --size".to_owned(),
        };
        (first.line, cause)
    }
}

/// The sizes and tiles a row that a first row of `width` tiles can belong to.
fn shapes(known: Option<Size>, width: usize, body: &[Row], is_stated: bool) -> Vec<(Size, usize)> {
    if let Some(size) = known {
        let usual = if width.abs_diff(size.cols()) < width.abs_diff(size.cells()) {
            size.cols()
        } else {
            size.cells()
        };
        let is_column = width == 1 && body.get(1).is_some_and(|row| row.tokens.len() == 1);
        // A stated size that the first row does not bear out is more likely a count or a row.
        let fits = !is_stated || is_column || usual == width;
        return Vec::from_iter(fits.then_some((size, if is_column { 1 } else { usual })));
    }
    if width == 1 {
        return Vec::new();
    }
    let square = |side: usize| Size::new(side, side).ok();
    let marked = body.iter().position(|row| row.ends_board).map(|last| last + 1);
    let second = body.get(1).map_or(0, |row| row.tokens.len());
    let mut shapes = Vec::new();
    if marked.is_none() && width.isqrt().pow(2) == width && body.len() == 1 {
        shapes.extend(square(width.isqrt()).map(|size| (size, width)));
    }
    if body.len() > 1 {
        // It may be the first row that is short or long.
        let sides = if marked == Some(second)
            || body.get(2).is_some_and(|row| row.tokens.len() == second)
        {
            vec![second, width]
        } else {
            vec![width]
        };
        let grids = sides
            .into_iter()
            .filter_map(square)
            .chain((2..=Size::MAX_SIDE).filter_map(|rows| Size::new(rows, width).ok()));
        shapes.extend(grids.map(|size| (size, size.cols())));
        for cells in [width, second].into_iter().filter(|cells| cells.isqrt().pow(2) == *cells) {
            shapes.extend(square(cells.isqrt()).map(|size| (size, cells)));
        }
    }
    // A line of another length is refused later, with its possible sizes. A tile short of a
    // square is far more likely to be a slip, unless it is a valid board as it stands.
    shapes.extend(
        square((width + 1).isqrt())
            .filter(|size| size.cells() == width + 1)
            .map(|size| (size, width + 1)),
    );
    let other = (1..=Size::MAX_SIDE)
        .find_map(|rows| Size::new(rows, width / rows).ok().filter(|size| size.cells() == width));
    shapes.extend(other.filter(|_| width.isqrt().pow(2) != width).map(|size| (size, width)));
    shapes
}

fn is_square(size: Size) -> bool {
    size.rows() == size.cols()
}

fn shapes_of(cells: usize) -> String {
    let sizes = (2..cells)
        .filter(|rows| cells.is_multiple_of(*rows))
        .filter_map(|rows| Size::new(rows, cells / rows).ok());
    let mut sizes: Vec<_> = sizes.map(|size| size.to_string()).collect();
    if sizes.is_empty() {
        sizes = vec![format!("1x{cells}"), format!("{cells}x1")];
    }
    format!("{cells} numbers in a line could be {}; say which with --size", sizes.join(" or "))
}
