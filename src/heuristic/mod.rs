//! Lower bounds on a board's distance: those that need no table, sums of additive tables, sums of
//! the two axes, and the maximum of projection tables.

mod additive;
mod axes;
mod axis;
mod choice;
mod colourings;
mod custom;
mod description;
mod displacement;
mod evaluator;
mod generate;
pub(crate) mod library;
pub(crate) mod matching;
pub(crate) mod one_tile;
mod opened;
mod partition;
mod partition_file;
mod pattern;
mod plain;
pub(crate) mod pool;
pub(crate) mod preset;
mod projected;

pub(crate) use additive::{Additive, Sum, View};
pub(crate) use axes::{Axes, AxisKind, ByAxes};
pub(crate) use axis::{Axis, AxisState};
pub use choice::{Heuristic, TableSet};
pub(crate) use colourings::{Colourings, MAX_COLOURINGS};
pub(crate) use custom::{Custom, Function};
pub use custom::{CustomError, CustomHeuristic};
pub(crate) use description::{Description, Groups};
pub(crate) use displacement::Displacement;
pub use evaluator::{Cursor, Evaluator, Group};
pub use library::Library;
pub(crate) use opened::Opened;
pub(crate) use partition::{MAX_PARTITIONS, Partition, Scheme};
pub(crate) use partition_file::PartitionFile;
pub use pattern::Pattern;
pub(crate) use pattern::homes_of_group;
pub(crate) use plain::{Plain, PlainRules};
pub(crate) use projected::{Projected, ProjectionView};
