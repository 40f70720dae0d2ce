//! Projection tables: the distance of every arrangement of coloured tiles, counting all moves.
//!
//! Tiles of one colour look alike. An arrangement is the blank's cell, and the *sequence* of the
//! tiles' colours, row by row. A move along a row leaves that sequence as it is, so the entries that
//! such moves connect are kept side by side:
//!
//! ```text
//! word      rank / 32 * cells + the blank's cell        a little-endian u64
//! bits      rank % 32 and 32 + rank % 32                low and high bit of the code
//! code      1 + distance % 3, or 0 if no goal can be reached
//! ```

mod build;
mod colouring;
mod lookup;
mod numbering;
#[cfg(test)]
mod tests;

pub(crate) use build::{breadth_first, build_bytes};
pub(super) use build::{data_bytes, image};
pub(crate) use colouring::{Colouring, ProjectionKey};
pub(super) use lookup::count_codes;
pub(crate) use lookup::{Line, Projection};
pub(crate) use numbering::Digit;

/// The ranks that share a word.
const GROUP: usize = 32;
