//! What a kind of table has to provide, to be stored, built, verified and packed like the others.

use std::{hash::Hash, io, path::Path, sync::Arc};

use serde::{Serialize, de::DeserializeOwned};

use super::TableFile;
use crate::{
    puzzle::{CellSet, Metric, Size},
    system::Stop,
};

/// Implemented by a kind's *key*: all that one table's contents depend on.
pub(crate) trait TableKind: Copy + Ord + Hash + Send + Sync {
    /// A table that is ready for lookups.
    type Table: Send + Sync;
    /// The key as a file's header has it.
    type Header: Serialize + DeserializeOwned;
    /// The tables of a family take the same room, and share a builder and a numbering.
    type Family: Ord;
    /// Working memory, which is kept from one table of a family to the next.
    type Builder;

    const MAGIC: [u8; 8];
    const VERSION: u32;

    /// It starts with the size and a dash.
    fn file_name(self) -> String;

    /// Only for a name that `file_name` can give.
    fn from_file_name(name: &str) -> Option<Self>;

    fn header(self) -> Self::Header;

    fn from_header(header: Self::Header) -> Option<Self>;

    fn contents(self) -> Contents;

    fn family(self) -> Self::Family;

    fn footprint(self) -> Footprint;

    /// With a folder to `spill` to, it makes do with [`Footprint::least_build_memory`].
    fn builder(self, spill: Option<&Path>) -> io::Result<Self::Builder>;

    /// The image of the table's file, or `None` if stopped. `progress` is told the share that is done.
    fn build<'a>(
        self,
        builder: &'a mut Self::Builder,
        stop: &Stop,
        progress: impl Fn(f64),
    ) -> io::Result<Option<&'a [u8]>>;

    /// Whether a recount of a table's data agrees with its number of entries at each distance.
    fn adds_up(data: &[u8], histogram: &[u64]) -> bool;

    /// `None` if the file's length is wrong.
    fn open(self, file: Arc<TableFile>) -> Option<Self::Table>;
}

/// What a table is of, for people.
#[derive(Clone, Debug)]
pub(crate) struct Contents {
    pub size: Size,
    pub homes: CellSet,
    pub blank: usize,
    pub metric: Metric,
    pub colouring: Option<String>,
    /// For a walking distance, the name of its heuristic.
    pub walking: Option<&'static str>,
}

/// What one table takes, worked out before it is touched. Sizes are good to a few percent.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Footprint {
    pub file: u64,
    /// The bytes of its family's numbering, and the time to make that, in nodes of a search.
    pub shared: u64,
    pub shared_work: f64,
    /// The time to build it, in nodes.
    pub build_work: f64,
    pub build_memory: u64,
    pub least_build_memory: u64,
}

/// The entries at some of the distances.
pub(super) fn entries_at(histogram: &[u64], is_counted: impl Fn(usize) -> bool) -> u128 {
    let levels = histogram.iter().enumerate().filter(|&(distance, _)| is_counted(distance));
    levels.map(|(_, &count)| u128::from(count)).sum()
}
