//! The ways in which rows make up boards.

use super::{
    Fault, Notation,
    rows::Row,
    words::{self, Tile},
};
use crate::{Board, Size};

/// What stands before each board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lead {
    Nothing,
    /// A row with the side length.
    Side,
    /// A row with the rows and the columns.
    Sides,
    /// A first word that is the side length.
    SideWord,
    /// A first word that is no tile.
    Id,
    /// A row with an id.
    IdRow,
}

impl Lead {
    pub fn rows(self) -> usize {
        matches!(self, Self::Side | Self::Sides | Self::IdRow).into()
    }

    pub fn words(self) -> usize {
        matches!(self, Self::SideWord | Self::Id).into()
    }

    pub fn is_size(self) -> bool {
        matches!(self, Self::Side | Self::Sides | Self::SideWord)
    }
}

/// Where a board's own goal is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OwnGoal {
    Nowhere,
    Below,
    /// Below, with a lead of its own.
    BelowLead,
    /// In the second half of each row.
    Beside,
}

impl OwnGoal {
    /// The boards side by side in a row.
    pub fn abreast(self) -> usize {
        1 + usize::from(self == Self::Beside)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Form {
    pub size: Size,
    /// Whether the file starts with the number of its boards.
    pub is_counted: bool,
    pub lead: Lead,
    /// A board's tiles in each row of the text: its columns, all its cells, or 1.
    pub per_row: usize,
    pub own_goal: OwnGoal,
}

/// One board of a text.
pub(super) struct Written {
    pub id: Option<String>,
    pub board: Board,
    pub goal: Option<Board>,
}

/// What a form makes of the rows of one board and its goal, up to the second slip.
#[derive(Default)]
pub(super) struct Scan {
    /// The numbers that are as the form wants them.
    pub right: usize,
    /// The numbers that are wrong, missing or left over. Any other fault counts as two.
    pub slips: usize,
    /// Whether the rows ran out.
    pub is_cut_short: bool,
    tiles: [Vec<u16>; 2],
    /// The first row that does not have the form's shape.
    misfit: Option<Fault>,
    /// The line of the first number that is too large or repeated.
    stray: Option<usize>,
}

impl Form {
    /// Whether a whole board is one row of the text.
    pub fn is_flat(&self) -> bool {
        self.per_row == self.size.cells()
    }

    /// The rows of text that one board and its own goal take.
    pub fn rows(&self) -> usize {
        let (lead, body) = (self.lead.rows(), self.size.cells() / self.per_row);
        match self.own_goal {
            OwnGoal::Nowhere | OwnGoal::Beside => lead + body,
            OwnGoal::Below => lead + 2 * body,
            OwnGoal::BelowLead => 2 * (lead + body),
        }
    }

    /// Reads `self.rows()` rows, or fewer at the end of the input.
    pub fn read(&self, rows: &[Row], notation: Notation) -> Result<Written, Fault> {
        let Scan { tiles: [board, goal], misfit, stray, .. } = self.scan(rows);
        misfit.map_or(Ok(()), Err)?;
        let build = |tiles| {
            let board = Notation { size: Some(self.size), ..notation }.board(tiles);
            board.map_err(|error| (stray.unwrap_or(rows[0].line), error.to_string()))
        };
        let id = matches!(self.lead, Lead::Id | Lead::IdRow)
            .then(|| rows[0].words[0].trim_end_matches([':', '.']).to_owned());
        let board = build(board)?;
        Ok(Written { id, board, goal: (!goal.is_empty()).then(|| build(goal)).transpose()? })
    }

    /// Whether one row is a whole board of a flat form.
    fn is_board(&self, row: &Row) -> bool {
        let bare = Self { lead: Lead::Nothing, own_goal: OwnGoal::Nowhere, ..*self };
        self.is_flat() && bare.scan(std::slice::from_ref(row)).slips == 0
    }

    pub fn scan(&self, rows: &[Row]) -> Scan {
        let mut scan = Scan::default();
        if let Err(fault) = self.scan_rows(rows, &mut scan) {
            scan.slips += if scan.slips < 2 { 2 } else { 0 };
            scan.misfit.get_or_insert(fault);
        }
        scan
    }

    fn scan_rows(&self, rows: &[Row], scan: &mut Scan) -> Result<(), Fault> {
        let (size, height) = (self.size, self.size.cells() / self.per_row);
        let leads: &[Lead] = match self.own_goal {
            OwnGoal::Nowhere | OwnGoal::Beside => &[self.lead],
            OwnGoal::Below => &[self.lead, Lead::Nothing],
            OwnGoal::BelowLead => &[self.lead; 2],
        };
        let mut seen = [(); 2].map(|()| vec![false; size.cells()]);
        let (mut rest, mut above) = (rows.iter(), &rows[0]);
        for (part, &lead) in leads.iter().enumerate() {
            for nth in 0..lead.rows() + height {
                let is_ended = above.ends_board && nth > lead.rows();
                let Some(row) = rest.next().filter(|_| !is_ended) else {
                    scan.is_cut_short = !is_ended && scan.slips < 2;
                    let (what, found) = (["board", "goal"][part], scan.tiles[part].len());
                    let (row, all) = (found / size.cols() + 1, size.cells());
                    let cause =
                        format!("the {size} {what} ends after {found} of its {all} numbers");
                    return Err((above.line, format!("{cause}: row {row} is missing")));
                };
                above = row;
                if nth == 0 {
                    scan.right += self.check_lead(lead, row)?;
                }
                if let Some(nth) = nth.checked_sub(lead.rows()) {
                    let words = &row.words[if nth == 0 { lead.words() } else { 0 }..];
                    self.scan_row(row.line, nth, words, part, &mut seen, scan);
                    scan.right += usize::from(lead == Lead::Id && nth == 0 && scan.slips < 2);
                }
            }
        }
        Ok(())
    }

    /// How many numbers of the lead bear the form out.
    fn check_lead(&self, lead: Lead, row: &Row) -> Result<usize, Fault> {
        let (rows, cols) = (self.size.rows(), self.size.cols());
        let fits = match lead {
            Lead::Nothing | Lead::Id => return Ok(0),
            Lead::IdRow if row.words.len() == 1 && !self.is_board(row) => return Ok(0),
            Lead::IdRow => return Err((row.line, "expected the number of the next board".into())),
            Lead::Side => row.numbers() == Some(vec![rows]),
            Lead::Sides => row.numbers() == Some(vec![rows, cols]),
            Lead::SideWord => words::number(&row.words[0]) == Some(rows),
        };
        let fault = || (row.line, format!("expected the size of another {} board", self.size));
        fits.then_some(1 + usize::from(lead == Lead::Sides)).ok_or_else(fault)
    }

    fn scan_row(
        &self,
        line: usize,
        nth: usize,
        words: &[String],
        part: usize,
        seen: &mut [Vec<bool>; 2],
        scan: &mut Scan,
    ) {
        let (abreast, tiles) = (self.own_goal.abreast(), self.tiles(words));
        let (cells, wanted, mut strays) = (self.size.cells(), abreast * self.per_row, 0);
        for (at, tile) in tiles.iter().enumerate() {
            let part = part + (at / self.per_row).min(abreast - 1);
            let number = tile.ok().filter(|&number| number <= cells);
            if number.is_none_or(|number| std::mem::replace(&mut seen[part][number % cells], true))
            {
                strays += 1;
                scan.stray.get_or_insert(line);
            }
            scan.tiles[part].extend(tile.ok().and_then(|number| u16::try_from(number).ok()));
        }
        if scan.slips < 2 {
            let (spare, lacking) =
                (tiles.len().saturating_sub(wanted), wanted.saturating_sub(tiles.len()));
            scan.slips += strays.max(spare) + lacking;
            // A wrong number is a likelier slip than a row of the wrong length.
            let right = (tiles.len() - strays).saturating_sub(spare + lacking);
            scan.right += if scan.slips < 2 { right } else { 0 };
        }
        if scan.misfit.is_none() {
            scan.misfit = self.misfit(nth, &tiles, wanted).map(|cause| (line, cause));
        }
    }

    /// The tiles of a row, which may be written as one word.
    pub fn tiles<'a>(&self, words: &'a [String]) -> Vec<Tile<'a>> {
        if words.len() != self.own_goal.abreast() {
            return words.iter().map(|word| words::tile(word)).collect();
        }
        let unpack = |word: &'a String| {
            let digits = words::digits(word).filter(|_| self.size.cells() <= 16);
            let ways = [digits, words::joined(word), Some(vec![words::tile(word)])];
            ways.into_iter().flatten().min_by_key(|way| way.len().abs_diff(self.per_row))
        };
        words.iter().filter_map(unpack).flatten().collect()
    }

    fn misfit(&self, nth: usize, tiles: &[Tile<'_>], wanted: usize) -> Option<String> {
        if let Some(word) = tiles.iter().find_map(|tile| tile.err()) {
            return Some(not_a_tile(word));
        }
        let (size, found) = (self.size, tiles.len());
        if found == wanted {
            let huge = tiles.iter().flatten().find(|&&number| number > u16::MAX.into());
            return huge.map(|number| not_a_tile(&number.to_string()));
        }
        let what = if self.is_flat() { "this board".into() } else { format!("row {}", nth + 1) };
        let (fault, more) = match found.saturating_sub(wanted) {
            0 => ("short", lost_zero(tiles).filter(|_| self.is_flat()).unwrap_or("").to_owned()),
            1 => ("long", "; 1 number is left over".to_owned()),
            spare => ("long", format!("; {spare} numbers are left over")),
        };
        Some(format!(
            "{what} is too {fault} for {size}: it has {found} numbers, not {wanted}{more}"
        ))
    }
}

/// A remark, if the tiles are those of a square board without its blank.
pub(super) fn lost_zero(tiles: &[Tile<'_>]) -> Option<&'static str> {
    let is_lost =
        [8, 15].contains(&tiles.len()) && (1..=tiles.len()).all(|n| tiles.contains(&Ok(n)));
    is_lost.then_some("; if a spreadsheet has dropped a leading zero, put it back")
}

pub(super) fn not_a_tile(word: &str) -> String {
    let shown: String = word.chars().take(24).flat_map(char::escape_debug).collect();
    format!("`{shown}` is not a tile; write numbers, with 0 for the blank")
}
