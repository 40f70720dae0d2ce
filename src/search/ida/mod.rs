//! One iteration of IDA*: visit every node whose depth plus heuristic is within a bound.
//!
//! The top of the tree is searched best first, and its frontier is cut into work units.
//! Each unit is searched depth first, in batches, and its outcome depends on nothing outside it.
//! So an iteration that finds nothing expands the same nodes on any number of threads, in any
//! number of processes.

mod crew;
mod cut;
mod top;
mod worker;

use std::{
    ops::{ControlFlow, Range},
    sync::OnceLock,
};

use crew::Crew;
pub(crate) use cut::{Assignment, Cut};
pub(super) use cut::{cut, iterate_some};
use top::Top;

use super::{Automaton, Counts, kernel::Kernel, node::Rules, sample::promise};
use crate::{puzzle::Move, system::Stop};

/// Smaller iterations are over before a second thread could help.
const SPLIT_FROM: f64 = 30_000.0;
/// A unit ends in a tail of batches that are not full, so it should not be much smaller.
const NODES_PER_UNIT: f64 = 10_000.0;
const MAX_UNITS: usize = 1 << 14;
const ROOTS_PER_UNIT: usize = 4;
const MAX_FRONTIER_BYTES: usize = 16 << 20;

/// Takes solutions, from any thread, and says whether it wants more.
pub(crate) type Sink<'a> = dyn Fn(&[Move]) -> ControlFlow<()> + Sync + 'a;

/// Runs a search until its first solution.
pub(crate) fn until_found<T>(search: impl FnOnce(&Sink<'_>) -> T) -> (Option<Vec<Move>>, T) {
    let found = OnceLock::new();
    let outcome = search(&|moves| {
        found.get_or_init(|| moves.to_vec());
        ControlFlow::Break(())
    });
    (found.into_inner(), outcome)
}

pub(crate) struct Iteration<'a> {
    pub automaton: &'a Automaton,
    pub bound: u32,
    /// A guess at the nodes to be expanded. It decides how the work is cut into units.
    pub expected: f64,
    pub threads: usize,
    /// For the stacks, which only grow large on very large boards.
    pub memory: u64,
    pub stop: &'a Stop,
    /// Told now and then how many nodes were expanded since it was last told. It can end the search.
    pub progress: &'a (dyn Fn(u64) -> ControlFlow<()> + Sync),
}

impl<'a> Iteration<'a> {
    /// On one thread, with no limit but `stop`.
    pub fn new(automaton: &'a Automaton, bound: u32, stop: &'a Stop) -> Self {
        let progress = &|_| ControlFlow::Continue(());
        Self { automaton, bound, expected: 0.0, threads: 1, memory: u64::MAX, stop, progress }
    }

    fn rules(&self, kernel: &impl Kernel) -> Rules<'a> {
        Rules::new(kernel.size(), self.automaton, self.bound)
    }

    /// How many units to aim at, and the width of the top for those.
    fn units_and_width(&self, kernel: &impl Kernel) -> (usize, usize) {
        if self.expected < SPLIT_FROM {
            return (1, 1);
        }
        let units =
            ((self.expected / NODES_PER_UNIT).min(self.expected.sqrt()) as usize).min(MAX_UNITS);
        (units, (ROOTS_PER_UNIT * units).max(64).min(MAX_FRONTIER_BYTES / kernel.node_bytes()))
    }
}

pub(crate) struct Outcome {
    /// Whether all that was asked for was visited. Nothing else proves anything.
    pub is_complete: bool,
    pub counts: Counts,
}

pub(super) fn iterate<K: Kernel>(
    kernel: &K,
    iteration: &Iteration<'_>,
    sink: &Sink<'_>,
) -> Outcome {
    let (rules, (count, width)) = (iteration.rules(kernel), iteration.units_and_width(kernel));
    let top = Top::new(kernel, &rules, width);
    let weights = top.frontier.iter().map(|node| promise(&node.head, kernel.terms(), rules.bound));
    let mut units = equal_runs(&weights.collect::<Vec<_>>(), count);
    units.sort_by_cached_key(|unit| top.best_score(unit.clone()));
    let mut outcome =
        Crew { kernel, rules: &rules, iteration }.run(&units, |worker, pulse, unit| {
            let found = |origin: usize, rest: &[Move]| sink(&[&top.trace(origin).1, rest].concat());
            worker.run(&top.frontier, unit.clone(), pulse, &found)
        });
    outcome.counts += top.counts;
    outcome
}

/// About `count` runs of about equal weight.
fn equal_runs(weights: &[f64], count: usize) -> Vec<Range<usize>> {
    let share = weights.iter().sum::<f64>() / count as f64;
    let (mut runs, mut start, mut weight) = (Vec::new(), 0, 0.0);
    for (index, own) in weights.iter().enumerate() {
        weight += own;
        if weight >= share || index + 1 == weights.len() {
            runs.push(start..index + 1);
            (start, weight) = (index + 1, 0.0);
        }
    }
    runs
}
