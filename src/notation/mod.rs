//! Boards, answers and results as text.

mod animation;
mod answers;
mod boards;
mod columns;
mod entry;
mod form;
mod lines;
mod look_ahead;
mod rows;
mod single;

pub use answers::{Answer, AnswerReader, Claim};
pub use boards::BoardReader;
pub use entry::Entry;
use lines::Lines;
