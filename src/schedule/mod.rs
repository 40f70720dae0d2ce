//! What to do next for a board. [`next_step`] is a pure function of a [`State`]: it reads no clock,
//! touches no table and runs no search. A bad choice here wastes time, but cannot spoil a proof.
//!
//! Beams lower the best length, `U`. IDA* iterations raise the lower bound, and the one just below
//! `U` ends the matter. Each iteration is about seven times the one before, so a beam that misses
//! the optimum is dear, and beams get a fixed share of what that last iteration would cost.

mod beams;
pub(crate) mod cost;
mod depth;
mod forecast;
mod history;
mod policy;
mod preparation;
pub(crate) mod reach;
mod state;
mod step;
pub(crate) mod tuning;

pub(crate) use depth::Depth;
pub(crate) use history::{Forecast, Foresight, History, SavedEffort};
pub(crate) use policy::next_step;
pub(crate) use preparation::{Available, Time, Upgrade, Workload, get_tables};
pub(crate) use state::{Aim, Rankings, State};
pub(crate) use step::{BeamStep, IterateStep, Preparation, Ranking, Route, Step};

#[cfg(test)]
mod tests;
