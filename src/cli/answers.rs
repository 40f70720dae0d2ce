//! Finds each board its answer.

use std::{ffi::OsString, fmt::Display, iter::Peekable};

use tilebase::{Answer, AnswerReader, Claim, Error, Mover, Puzzle};

use crate::cli::{
    failure::{Failure, Outcome},
    input::Source,
    output::human::plural,
};

pub struct Answers {
    name: String,
    reader: Peekable<AnswerReader<'static>>,
}

impl Answers {
    pub fn new(input: OsString, mover: Mover) -> Outcome<Self> {
        let is_typed = |text: &str| {
            let is_path = text.contains(['.', '/', '\\']) && !text.contains(' ');
            let reads = || AnswerReader::new("", text.as_bytes()).all(|answer| answer.is_ok());
            text.starts_with('[')
                || text.chars().all(|c| "LRUDlrud0123456789#-, \n".contains(c))
                || !is_path && reads()
        };
        let (name, text) = Source::new(input, is_typed, "an answer")?.open()?;
        let reader = AnswerReader::new(&name, text).numbers(mover == Mover::Numbers).peekable();
        Ok(Self { name, reader })
    }

    pub fn error(&self, line: usize, cause: impl Display) -> Failure {
        Failure::usage(format_args!("{}:{line}: {cause}", self.name))
    }

    /// The next answer, unless its number shows that this board was skipped.
    pub fn next(&mut self, board: usize, puzzle: &Puzzle) -> Outcome<Option<Answer>> {
        let is_later = |answer: &Result<Answer, Error>| {
            answer.as_ref().is_ok_and(|answer| answer.index > Some(board))
        };
        let mut answer = self.reader.next_if(|answer| !is_later(answer)).transpose()?;
        match &mut answer {
            Some(Answer { index: Some(index), line, .. }) if *index < board => {
                let cause = "is out of order; number them from 1 upwards, once each";
                return Err(self.error(*line, format_args!("answer {index} {cause}")));
            }
            Some(Answer { claim: Claim::Tiles(tiles), length: length @ None, .. }) => {
                *length = self.complete(tiles, puzzle);
            }
            _ => {}
        }
        Ok(answer)
    }

    /// Fails if there are more answers than `boards`.
    pub fn finish(mut self, boards: usize) -> Outcome {
        let Some(extra) = self.reader.next().transpose()? else { return Ok(()) };
        let is_number = matches!(extra.claim, Claim::Length(_));
        let hint = if is_number { "; for the numbers of tiles, give --moves numbers" } else { "" };
        let boards = plural(boards, "board");
        Err(self
            .error(extra.line, format_args!("this answer has no board; there are {boards}{hint}")))
    }

    /// Adds to a lone number the tiles below it, and takes off a count that leads them. With and
    /// without its first number, a list has lengths of different parity, so at most one solves.
    fn complete(&mut self, tiles: &mut Vec<u16>, puzzle: &Puzzle) -> Option<usize> {
        let solves = |tiles: &[u16]| {
            puzzle.board().moves_of_tiles(tiles).is_ok_and(|moves| puzzle.is_solved_by(&moves))
        };
        let has_count = |tiles: &[u16]| tiles.len() > 1 && usize::from(tiles[0]) == tiles.len() - 1;
        let mut goes_on = tiles.len() == 1;
        while goes_on && !solves(tiles) && !(has_count(tiles) && solves(&tiles[1..])) {
            let Some(Ok(Answer { claim: Claim::Tiles(more), index: None, length: None, .. })) =
                self.reader.peek()
            else {
                break;
            };
            goes_on = more.len() == 1;
            if goes_on || tiles.len() == 1 && more.len() == usize::from(tiles[0]) {
                tiles.extend(more);
                self.reader.next();
            }
        }
        (has_count(tiles) && !solves(tiles)).then(|| tiles.remove(0).into())
    }
}
