//! One iteration of IDA*: visit every node whose depth plus heuristic is within a bound.
//!
//! The top of the tree is searched best first, and its frontier is cut into work units.
//! Each unit is searched depth first, in batches, and its outcome depends on nothing outside it.
//! So an iteration that finds nothing expands the same nodes on any number of threads, in any
//! number of processes.

mod cut;
mod threads;
mod top;
mod units;
mod worker;

use std::{ops::ControlFlow, sync::OnceLock};

pub(crate) use cut::{Cut, Granularity};
pub(crate) use threads::search;
pub(crate) use units::KernelUnits;
use worker::Pulse;

use crate::{kernel::Counts, puzzle::Move, system::Stop};

/// Takes solutions, from any thread, and says whether it wants more.
pub(crate) type Sink<'a> = dyn Fn(&[Move]) -> ControlFlow<()> + Sync + 'a;

/// The first parts of a unit.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Parts {
    pub count: usize,
    /// A fingerprint of the paths to the roots of all its parts, if it has several. The count is
    /// believed only by a search that cuts the unit the same way.
    pub cut: Option<u64>,
}

/// A part that has just been searched to its end.
pub(crate) struct Part {
    /// With those before it.
    pub done: Parts,
    pub counts: Counts,
    pub is_last: bool,
}

/// Takes a unit and its next part.
pub(crate) type PartDone<'a> = dyn Fn(usize, Part) + Sync + 'a;

/// Runs a search until its first solution.
pub(crate) fn until_found<T>(search: impl FnOnce(&Sink<'_>) -> T) -> (Option<Vec<Move>>, T) {
    let found = OnceLock::new();
    let outcome = search(&|moves| {
        found.get_or_init(|| moves.to_vec());
        ControlFlow::Break(())
    });
    (found.into_inner(), outcome)
}

/// What a search may use, and what ends it early.
#[derive(Clone, Copy)]
pub(crate) struct Limits<'a> {
    pub threads: usize,
    /// For the stacks, which only grow large on very large boards.
    pub memory: u64,
    pub stop: &'a Stop,
    /// Told now and then how many nodes have been expanded. It can end the search.
    pub progress: &'a (dyn Fn(u64) -> ControlFlow<()> + Sync),
}

impl<'a> Limits<'a> {
    /// One thread, and no limit but `stop`.
    pub fn new(stop: &'a Stop) -> Self {
        Self { threads: 1, memory: u64::MAX, stop, progress: &|_| ControlFlow::Continue(()) }
    }
}

pub(crate) struct Outcome {
    /// Whether all that was asked for was visited.
    pub is_complete: bool,
    pub counts: Counts,
}

/// One tree of an iteration, with its top searched and the rest cut into units.
pub(crate) trait Units: Sync {
    fn count(&self) -> usize;

    /// The work in the top.
    fn top_counts(&self) -> Counts;

    /// What another process needs to find the same units.
    fn cut(&self) -> Cut;

    /// Lower for a unit that is likelier to hold a solution.
    fn best_score(&self, unit: usize) -> Option<u32>;

    /// For one thread.
    fn searcher<'a>(&'a self, stop: &'a Stop) -> Box<dyn Searcher + 'a>;

    /// Searches every unit. The counts include the top.
    fn search_all(&self, limits: &Limits<'_>, sink: &Sink<'_>) -> Outcome;
}

pub(crate) trait Searcher {
    /// Searches a unit, but for its first parts. It hands `sink` every solution that pruning leaves.
    fn search(
        &mut self,
        unit: (usize, Parts),
        pulse: &Pulse<'_>,
        part_done: &dyn Fn(Part),
        sink: &dyn Fn(&[Move]) -> ControlFlow<()>,
    ) -> ControlFlow<()>;

    /// All its work so far.
    fn counts(&self) -> Counts;
}
