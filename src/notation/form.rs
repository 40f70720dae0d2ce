//! The ways in which rows make up boards.

use super::{
    Fault, Notation,
    rows::Row,
    words::{self, Tile},
};
use crate::{Board, Entry, Goal, Puzzle, Size};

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

impl Written {
    /// `goal` applies unless the board has its own.
    pub fn entry(self, goal: &Goal) -> crate::Result<Entry> {
        let goal = self.goal.map_or_else(|| goal.clone(), Goal::Board);
        Ok(Entry { id: self.id, ..Puzzle::new(self.board, goal)?.into() })
    }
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
    /// Of the board, and of its goal.
    tiles: [Vec<u16>; 2],
    seen: [Vec<bool>; 2],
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
        self.leads().map(|lead| lead.rows() + self.size.cells() / self.per_row).sum()
    }

    /// The board's lead, and the goal's if that has rows of its own.
    fn leads(&self) -> impl Iterator<Item = Lead> {
        let second = match self.own_goal {
            OwnGoal::Nowhere | OwnGoal::Beside => None,
            OwnGoal::Below => Some(Lead::Nothing),
            OwnGoal::BelowLead => Some(self.lead),
        };
        [self.lead].into_iter().chain(second)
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
        let seen = [(); 2].map(|()| vec![false; self.size.cells()]);
        let mut scan = Scan { seen, ..Scan::default() };
        if let Err(fault) = self.scan_rows(rows, &mut scan) {
            scan.slips += if scan.slips < 2 { 2 } else { 0 };
            scan.misfit.get_or_insert(fault);
        }
        scan
    }

    fn scan_rows(&self, rows: &[Row], scan: &mut Scan) -> Result<(), Fault> {
        let (size, height) = (self.size, self.size.cells() / self.per_row);
        let (mut rest, mut above) = (rows.iter(), &rows[0]);
        for (part, lead) in self.leads().enumerate() {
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
                    self.scan_row(
                        row.line,
                        nth,
                        &self.tiles(words, &rows[self.lead.rows()..]),
                        part,
                        scan,
                    );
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

    fn scan_row(&self, line: usize, nth: usize, tiles: &[Tile<'_>], part: usize, scan: &mut Scan) {
        let abreast = self.own_goal.abreast();
        let (cells, wanted, mut strays) = (self.size.cells(), abreast * self.per_row, 0);
        for (at, tile) in tiles.iter().enumerate() {
            let part = part + (at / self.per_row).min(abreast - 1);
            let number = tile.ok().filter(|&number| number <= cells);
            if number
                .is_none_or(|number| std::mem::replace(&mut scan.seen[part][number % cells], true))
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
            scan.misfit = self.misfit(nth, tiles, wanted).map(|cause| (line, cause));
        }
    }

    /// Whether the row is one word such as `4-1-3`, with as many tiles as a row should have.
    pub fn is_joined(&self, row: &Row) -> bool {
        let [word] = &row.words[..] else { return false };
        let tiles = words::joined(word).unwrap_or_default();
        tiles.len() == self.per_row && tiles.iter().all(Result::is_ok)
    }

    /// The tiles of a row, which may be written as one word. `3-4` has a blank in the middle,
    /// unless other rows of the `board` are joined.
    pub fn tiles<'a>(&self, words: &'a [String], board: &[Row]) -> Vec<Tile<'a>> {
        if words.len() != self.own_goal.abreast() {
            return words.iter().map(|word| words::tile(word)).collect();
        }
        let may_be_digits = self.size.cells() <= 16 && !board.iter().any(|row| self.is_joined(row));
        let unpack = |word: &'a String| {
            let digits = words::digits(word).filter(|_| may_be_digits);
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
    format!("{} is not a tile; write numbers, with 0 for the blank", words::quoted(word))
}
