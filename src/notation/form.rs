//! The ways in which rows make up boards.

use super::rows::{Row, Token};
use crate::puzzle::{Board, Size};

/// A line number and what is wrong there.
pub(super) type Fault = (usize, String);

/// A line number and a tile on that line.
type Tile = (usize, u16);

/// What stands before each board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lead {
    Nothing,
    /// A row with the side length.
    Side,
    /// A row with the rows and the columns.
    Sides,
    /// A first token that is no tile.
    Id,
    /// A row with an id.
    IdRow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Form {
    pub size: Size,
    /// Whether the file starts with the number of its boards.
    pub is_counted: bool,
    pub lead: Lead,
    /// Tiles in each row of the text: the board's columns, all its cells, or 1.
    pub per_row: usize,
    /// Whether each row is one string, a tile a character.
    pub has_digits: bool,
}

impl Form {
    /// Whether a whole board is one row of the text.
    pub fn is_flat(&self) -> bool {
        self.per_row == self.size.cells()
    }

    /// The rows of text that one board takes.
    pub fn rows(&self) -> usize {
        let lead = matches!(self.lead, Lead::Side | Lead::Sides | Lead::IdRow);
        usize::from(lead) + self.size.cells() / self.per_row
    }

    /// Reads a board and its id from `self.rows()` rows, or fewer at the end of the input.
    pub fn read(&self, rows: &[Row]) -> Result<(Option<String>, Board), Fault> {
        let (id, tiles) = self.tiles(rows)?;
        let last_line = rows[rows.len() - 1].line;
        let board = Board::new(self.size, tiles.iter().map(|&(_, tile)| tile).collect());
        let board = board.map_err(|error| {
            let is_stray = |&nth: &usize| {
                let tile = tiles[nth].1;
                usize::from(tile) >= tiles.len() || tiles[..nth].iter().any(|other| other.1 == tile)
            };
            (
                (0..tiles.len()).find(is_stray).map_or(last_line, |nth| tiles[nth].0),
                error.to_string(),
            )
        })?;
        Ok((id, board))
    }

    /// The id, and each tile with its line. Fails where the text does not have this form's shape.
    pub fn tiles(&self, rows: &[Row]) -> Result<(Option<String>, Vec<Tile>), Fault> {
        let (size, first) = (self.size, &rows[0]);
        let header = match self.lead {
            Lead::Side => vec![Some(size.rows())],
            Lead::Sides => vec![Some(size.rows()), Some(size.cols())],
            _ => Vec::new(),
        };
        if !header.is_empty() && !first.tokens.iter().map(Token::number).eq(header) {
            return Err((first.line, format!("expected the size of another {size} board")));
        }
        if self.lead == Lead::IdRow && first.tokens.len() > 1 {
            return Err((first.line, "expected the number of the next board".to_owned()));
        }
        let id = matches!(self.lead, Lead::Id | Lead::IdRow)
            .then(|| first.tokens[0].0.trim_end_matches([':', '.']).to_owned());
        let body = &rows[self.rows() - size.cells() / self.per_row..];
        let mut tiles = Vec::with_capacity(size.cells());
        for (nth, row) in body.iter().enumerate() {
            let tokens = &row.tokens[usize::from(self.lead == Lead::Id && nth == 0)..];
            let digits = match tokens {
                [string] if self.has_digits => {
                    Some(string.digits().ok_or_else(|| not_a_tile(row, string))?)
                }
                _ => None,
            };
            let tokens = digits.as_deref().unwrap_or(tokens);
            if tokens.len() != self.per_row {
                let (found, wanted) = (tokens.len(), self.per_row);
                let what = if wanted == size.cells() {
                    "this board".to_owned()
                } else {
                    format!("row {}", nth + 1)
                };
                let fault = if found < wanted { "short" } else { "long" };
                return Err((
                    row.line,
                    format!(
                        "{what} is too {fault} for {size}: it has {found} numbers, not {wanted}"
                    ),
                ));
            }
            for token in tokens {
                let number = token.number().and_then(|number| u16::try_from(number).ok());
                tiles.push((row.line, number.ok_or_else(|| not_a_tile(row, token))?));
            }
            if row.ends_board {
                break;
            }
        }
        if tiles.len() < size.cells() {
            let (line, found) = (tiles.last().map_or(first.line, |tile| tile.0), tiles.len());
            return Err((
                line,
                format!("the {size} board ends after {found} of its {} numbers", size.cells()),
            ));
        }
        if tiles.iter().all(|&(_, tile)| tile != 0) {
            let blank = tiles.iter_mut().filter(|(_, tile)| usize::from(*tile) == size.cells());
            blank.for_each(|(_, tile)| *tile = 0);
        }
        Ok((id, tiles))
    }
}

pub(super) fn not_a_tile(row: &Row, token: &Token) -> Fault {
    let shown: String = token.0.chars().take(24).flat_map(char::escape_debug).collect();
    (row.line, format!("`{shown}` is not a tile; write numbers, with 0 for the blank"))
}
