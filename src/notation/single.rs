//! Reads one board or goal from a string.

use std::str::FromStr;

use super::{look_ahead::LookAhead, rows::Splitter};
use crate::{
    Error, Result,
    puzzle::{Board, Goal, Size},
};

impl Board {
    /// Reads exactly one board, in any form that [`BoardReader`](super::BoardReader) knows. `size` is needed only
    /// where the text leaves it open.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self> {
        let mut splitter = Splitter::default();
        for (number, line) in text.lines().enumerate() {
            splitter
                .feed(number, line.split('#').next().unwrap_or_default())
                .map_err(Error::Usage)?;
        }
        splitter.end_row();
        let rows = &*splitter.rows.make_contiguous();
        if rows.is_empty() {
            return Err(Error::Usage("the board is empty".to_owned()));
        }
        let usage = |(_, cause)| Error::Usage(cause);
        let form = LookAhead { rows, is_whole: true, size }.choose().map_err(usage)?;
        let mut boards = rows[usize::from(form.is_counted)..].chunks(form.rows());
        match (boards.next().map(|rows| form.read(rows)).transpose().map_err(usage)?, boards.next())
        {
            (Some((_, board)), None) => Ok(board),
            _ => Err(Error::Usage("expected one board, and there is more".to_owned())),
        }
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, None)
    }
}

impl Goal {
    /// Reads `last`, `first`, `snail` or a board. `size` is needed only where a board leaves it
    /// open.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self> {
        let name = text.trim().to_lowercase();
        match name.trim_start_matches("blank").trim_start_matches(['-', '_', ' ']) {
            "last" => Ok(Self::Last),
            "first" => Ok(Self::First),
            "snail" | "spiral" => Ok(Self::Snail),
            _ => Board::parse(text, size).map(Self::Board).map_err(|error| {
                Error::Usage(format!(
                    "the goal is not last, first, snail or a valid board: {error}"
                ))
            }),
        }
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, None)
    }
}
