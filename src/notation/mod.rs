//! Boards, answers and results as text.

mod answers;
mod boards;
mod columns;
mod form;
mod lines;
mod look_ahead;
mod rows;
mod single;

pub use answers::{Answer, AnswerReader, Claim};
pub use boards::{BoardReader, Entry};
use lines::Lines;
