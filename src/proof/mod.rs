//! All that "optimal" rests on: the bounds on a puzzle's length, and the searches that move them.
//!
//! Nothing here decides what to run. Whatever is run, and in whatever order, the bounds stay true.

mod assignments;
mod bounds;
mod confirm;
mod iteration;
mod ledger;
mod lengths;
mod saved;
mod search;
mod two_way;

pub(crate) use assignments::{Assignments, SavedAssignments};
pub(crate) use bounds::{Bounds, SavedBounds, replayed};
pub(crate) use confirm::{Confirmed, TablesInUse};
pub(crate) use iteration::{Exhausted, Iteration, Verdict};
pub(crate) use ledger::Ledger;
pub(crate) use saved::SavedIteration;
pub(crate) use search::{Cover, Direction, Mirrors, Search};
pub(crate) use two_way::{Ends, TwoWay};

#[cfg(test)]
mod tests;
