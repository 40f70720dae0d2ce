//! Boards, answers and results as text.
//!
//! `boards` chooses the format of a `text`. `plain` reads grids, lines and lists. `records` reads
//! `json` and a `table`, and finds the board among their `fields` by one rule. All three take the
//! meaning of names from `labels`, keep what is `stated` of the goal, the size and the blank, and
//! leave it to `tiles` to make a board of numbers. `answers` reads the same three formats.
//!
//! Letters and repeated numbers take the same way, under a notation that is labelled. A text that fails as
//! numbers is read again so, since its goal may come after its first board.

mod animation;
mod answers;
mod boards;
mod colours;
mod entry;
mod fields;
mod headings;
mod json;
mod labels;
mod moves;
mod plain;
mod records;
mod scramble;
mod spelling;
mod stated;
mod table;
mod taps;
mod text;
mod tiles;
mod words;

pub use answers::{Answer, AnswerReader, Claim};
pub use boards::BoardReader;
pub use entry::{Assumed, Entry};
pub use scramble::{Misplay, Scramble};
pub use spelling::{Mover, Spelling};
pub use taps::Tap;
pub use tiles::Notation;

use crate::{Error, Message};

type Read<T> = Result<T, Fault>;

/// What is wrong on a line.
#[derive(Clone)]
struct Fault {
    line: usize,
    cause: Message,
}

impl Fault {
    fn new(line: usize, cause: impl Into<Message>) -> Self {
        Self { line, cause: cause.into() }
    }

    fn on<E: Into<Error>>(line: usize) -> impl Fn(E) -> Self {
        move |error| Self::new(line, error.into().message())
    }

    fn of(self, input: &str) -> Error {
        Error::input(input, self.line, self.cause)
    }
}
