//! Boards, answers and results as text.
//!
//! `boards` reads the top of a text. Below a header, `columns` reads the rest. Otherwise `grids`
//! does: `rows` cuts the lines into rows of `words`, `candidates` lists each `form` that those can
//! have, and `look_ahead` picks one. `single` does the same for one board in a string.

mod animation;
mod answers;
mod boards;
mod candidates;
mod columns;
mod comments;
mod entry;
mod form;
mod grids;
mod lines;
mod look_ahead;
mod moves;
mod rows;
mod scramble;
mod single;
mod spelling;
mod words;

pub use answers::{Answer, AnswerReader, Claim};
pub use boards::BoardReader;
pub use entry::Entry;
use lines::Lines;
pub use scramble::Scramble;
pub use spelling::{Mover, Spelling};

use crate::Size;

/// What the caller or a comment has said about the boards of a text.
#[derive(Clone, Copy, Default)]
struct Notation {
    size: Option<Size>,
    /// Whether each board is followed by its goal.
    pairs: bool,
    /// Whether the numbers are the cells of the tiles.
    positions: bool,
}

/// A line number and what is wrong there.
type Fault = (usize, String);
