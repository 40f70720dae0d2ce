//! Rows as boards, once their layout is known.

use std::sync::Arc;

use super::{layout::Layout, rows::Row};
use crate::{
    Message, Size,
    notation::{
        Fault, Notation, Read,
        headings::Label,
        labels::Role,
        tiles::{Numbered, lost_blank},
        words::{self, Tile},
    },
};

/// A board and any goal beside it, or the row that is at fault.
type Boards = Result<Vec<Numbered>, (usize, Message)>;

/// One board or goal, with the rows that lead it.
pub(super) struct Scan {
    pub line: usize,
    pub rows: usize,
    /// Whether its rows ran out.
    pub is_cut: bool,
    /// Whether its last row could be the first of another board.
    pub may_borrow: bool,
    pub label: Label,
    /// The words in front of it: a count, a side or an id.
    pub leads: Vec<String>,
    pub notation: Arc<Notation>,
    /// There are none for the name of a goal.
    pub boards: Read<Vec<Numbered>>,
}

impl Scan {
    pub fn is_goal(&self) -> bool {
        self.label.role == Some(Role::Goal)
    }

    pub fn is_whole(&self) -> bool {
        self.boards.is_ok()
    }
}

impl Layout {
    /// `nth` boards and goals came before these rows.
    pub fn scans(self, mut rows: &[Row], nth: usize) -> impl Iterator<Item = Scan> {
        (nth..).map_while(move |nth| {
            let scan = self.scan(Some(rows).filter(|rows| !rows.is_empty())?, nth);
            // A whole board below an empty line is not the rest of a faulty one.
            let is_next =
                |&at: &usize| rows[at].follows_gap && self.scan(&rows[at..], nth).is_whole();
            let next = (1..scan.rows).filter(|_| !scan.is_whole()).find(is_next);
            let scan =
                next.map_or(scan, |at| Scan { is_cut: false, ..self.scan(&rows[..at], nth) });
            rows = &rows[scan.rows..];
            Some(scan)
        })
    }

    pub fn scan(&self, rows: &[Row], nth: usize) -> Scan {
        let (first, size) = (&rows[0], self.size);
        let is_second = first.notation.pairs && self.abreast == 1 && nth % 2 == 1;
        let is_goal = first.label.role.map_or(is_second, |role| role == Role::Goal);
        let leads = rows.iter().take(2).take_while(|row| self.is_lead(row));
        let mut leads: Vec<_> = leads.map(|row| row.words[0].clone()).collect();
        let may_have_sides = self.has_sides[usize::from(is_goal)];
        let has_sides = may_have_sides && rows.get(leads.len()).and_then(Row::sides) == Some(size);
        let (above, body) = rows.split_at(leads.len() + usize::from(has_sides));
        let top = body.first().unwrap_or(first);
        let found = self.packing.tiles(top).len() - usize::from(self.has_ids);
        let misfit = |per_row: &usize| (per_row * self.abreast).abs_diff(found);
        let per_row = std::cmp::min_by_key(size.cols(), size.cells(), misfit);
        let per_row = if self.width == 1 { 1 } else { per_row };
        let height = if first.label.named.is_some() { 1 } else { size.cells() / per_row };
        let is_next = |&at: &usize| body[at - 1].ends_board || body[at].label.is_given();
        let end = (1..height.min(body.len())).find(is_next);
        let body = &body[..end.unwrap_or(height).min(body.len())];
        let mut tiles: Vec<_> = body.iter().map(|row| self.packing.tiles(row)).collect();
        // In front of a grid's first row, a number is more likely a slip.
        let is_id = |last: &Row| last.line == top.line || words::number(&top.words[0]).is_none();
        let may_have_id = self.has_ids && top.words.len() > 1 && (!is_goal || found >= per_row);
        if may_have_id && body.last().is_some_and(is_id) {
            _ = tiles[0].remove(0);
            leads.push(top.words[0].clone());
        }
        let read = match may_have_sides && !has_sides && self.width == 2 {
            _ if first.label.named.is_some() => Ok(Vec::new()),
            true => Err((0, format!("expected the size of another {size} board").into())),
            false => self.read(&tiles, per_row, &top.notation),
        };
        let line = |at: usize| body.get(at).or(body.last()).unwrap_or(first).line;
        Scan {
            line: first.line,
            rows: above.len() + body.len(),
            is_cut: end.is_none() && body.len() < height,
            may_borrow: height > 1 && body.last().is_some_and(|last| !last.ends_board),
            label: if top.label.is_given() { &top.label } else { &first.label }.clone(),
            leads,
            notation: top.notation.clone(),
            boards: read.map_err(|(at, cause)| Fault::new(line(at), cause)),
        }
    }

    fn read(&self, rows: &[Vec<Tile<'_>>], per_row: usize, notation: &Notation) -> Boards {
        let (size, wanted) = (self.size, per_row * self.abreast);
        let part = |nth: usize| {
            let own = rows.iter().flat_map(|row| row.iter().skip(nth * per_row).take(per_row));
            let mut numbers = Vec::with_capacity(size.cells());
            own.flatten().for_each(|&number| numbers.push(number));
            numbers
        };
        for (at, row) in rows.iter().enumerate() {
            if let Some(word) = row.iter().find_map(|tile| tile.err()) {
                return Err((at, words::not_a_tile(word, notation.is_labelled())));
            } else if row.len() != wanted {
                let is_flat = per_row == size.cells();
                let what = if is_flat { "this board".into() } else { format!("row {}", at + 1) };
                return Err((
                    at,
                    (what + &wrong_length(row, wanted, size, &part(0), notation)).into(),
                ));
            }
        }
        let (found, all) = (rows.len() * per_row, size.cells());
        if found < all {
            let cause = format!("the {size} board ends after {found} of its {all} numbers");
            let row = found / size.cols() + 1;
            return Err((rows.len(), format!("{cause}: row {row} is missing").into()));
        }
        let boards = (0..self.abreast).map(|nth| notation.numbered(&part(nth), size));
        boards.collect::<Result<_, _>>().map_err(|(at, cause)| (at / per_row, cause))
    }
}

/// What is wrong with the length of a row, which is part of a board with these numbers.
fn wrong_length(
    row: &[Tile<'_>],
    wanted: usize,
    size: Size,
    board: &[i32],
    notation: &Notation,
) -> String {
    let (found, most) = (row.len(), wanted.min(size.cells()));
    let twice = || (1..most).find(|&at| row[..at].contains(&row[at])).and_then(|at| row[at].ok());
    let (fault, more) = match found.checked_sub(wanted) {
        _ if notation.is_labelled() => {
            let is_lost = found < wanted && notation.blank_among(board).is_none();
            let hint = if is_lost { "; if an empty cell is the blank, write _ there" } else { "" };
            return format!(" does not fit {size}: it has {found} tiles, not {wanted}{hint}");
        }
        None => ("short", if found + 1 == wanted { lost_blank(board) } else { "" }.to_owned()),
        Some(1) if let Some(number @ 0..) = twice() => {
            ("long", format!("; {number} appears twice"))
        }
        Some(1) => ("long", "; 1 number is left over at the end".to_owned()),
        Some(spare) => ("long", format!("; {spare} numbers are left over")),
    };
    format!(" is too {fault} for {size}: it has {found} numbers, not {wanted}{more}")
}
