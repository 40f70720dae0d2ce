//! Choices for one board that make its proof smaller: its partitions, and where a two-way search meets.

pub(crate) mod planner;
pub(crate) mod split;
pub(crate) mod survey;
