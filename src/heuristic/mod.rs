//! Lower bounds on a board's distance: those that need no table, sums of additive tables, and the
//! maximum of projection tables.

mod additive;
mod choice;
mod colourings;
mod evaluator;
mod generate;
pub(crate) mod library;
mod loaded;
mod partition;
mod partition_file;
mod plain;
pub(crate) mod pool;
pub(crate) mod preset;
mod projected;
mod ways;

pub(crate) use additive::{Additive, Sum, View};
pub use choice::Heuristic;
pub(crate) use choice::{Fitted, Kind};
pub(crate) use colourings::{Colourings, MAX_COLOURINGS};
pub use evaluator::{Cursor, Evaluator, Group};
pub(crate) use loaded::Loaded;
pub(crate) use partition::{MAX_PARTITIONS, Partition, Scheme};
pub(crate) use partition_file::PartitionFile;
pub(crate) use plain::{Plain, PlainRules};
pub(crate) use projected::{Projected, ProjectionView};
pub(crate) use ways::Ways;
