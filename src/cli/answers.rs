//! Finds each board its answers.

use std::{ffi::OsString, fmt::Display};

use tilebase::{Answer, AnswerReader, Claim, Entry, Mover};

use crate::cli::{
    failure::{Failure, Outcome},
    input::Source,
    judging::judge,
    output::human::plural,
};

pub struct Answers {
    name: String,
    reader: AnswerReader<'static>,
    mover: Mover,
}

impl Answers {
    pub fn new(input: OsString, mover: Mover) -> Outcome<Self> {
        let is_typed = |text: &str| {
            let is_path = text.contains(['.', '/', '\\']) && !text.contains(' ');
            let reads = || AnswerReader::new("", text.as_bytes()).spare().is_ok();
            let has_tiles = mover.names_tiles() && mover.read(text).is_ok();
            text.starts_with(['[', '{'])
                || text.contains('\n')
                || text.chars().all(|c| "LRUDlrud0123456789#-, ".contains(c))
                || has_tiles
                || !is_path && reads()
        };
        let (name, text) = Source::new(input, is_typed, "an answer")?.open()?;
        let reader = AnswerReader::new(&name, text).mover(mover);
        Ok(Self { name, reader, mover })
    }

    pub fn error(&self, line: usize, cause: impl Display) -> Failure {
        Failure::usage(format_args!("{}:{line}: {cause}", self.name))
    }

    /// The board's answer. Where it has several, the first that is wrong, or else the first.
    pub fn next(&mut self, index: usize, entry: &Entry, is_last: bool) -> Outcome<Option<Answer>> {
        let Some(mut answer) = self.reader.answer(index, entry, is_last)? else { return Ok(None) };
        let is_wrong = |answer: &Answer| judge(entry, answer, self.mover).is_err();
        while let Some(other) = self.reader.another(index, entry, is_last)? {
            if is_wrong(&other) && !is_wrong(&answer) {
                answer = other;
            }
        }
        Ok(Some(answer))
    }

    /// Passes over the answer of a board that cannot be read.
    pub fn skip(&mut self, index: usize) -> Outcome {
        Ok(self.reader.skip(index)?)
    }

    /// Fails if there are more answers than `boards`.
    pub fn finish(mut self, boards: usize) -> Outcome {
        let Some(extra) = self.reader.spare()? else { return Ok(()) };
        let is_number = matches!(extra.claim, Claim::Length(_));
        let hint = if is_number {
            "; for the numbers of tiles, give --moves numbers or clicks"
        } else {
            ""
        };
        let boards = plural(boards, "board");
        Err(self
            .error(extra.line, format_args!("this answer has no board; there are {boards}{hint}")))
    }
}
