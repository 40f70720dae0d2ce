//! One iteration of IDA*: visit every node whose depth plus heuristic is within a bound.
//!
//! The top of the tree is searched breadth first, and its last layer is cut into work units.
//! Each unit is searched depth first, in batches, and its outcome depends on nothing outside it.
//! So an iteration that finds nothing expands the same nodes on any number of threads.

mod top;
mod worker;

use std::{
    ops::ControlFlow,
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
};

use top::Top;
use worker::Worker;

use super::{Automaton, Counts, kernel::Kernel, node::Rules};
use crate::{puzzle::Move, system::Stop};

/// Takes solutions, from any thread, and says whether it wants more.
pub(crate) type Sink<'a> = dyn Fn(&[Move]) -> ControlFlow<()> + Sync + 'a;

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
}

pub(crate) struct Outcome {
    /// Whether the whole tree was visited. Nothing else proves anything.
    pub is_complete: bool,
    pub counts: Counts,
}

pub(super) fn iterate<K: Kernel>(
    kernel: &K,
    iteration: &Iteration<'_>,
    sink: &Sink<'_>,
) -> Outcome {
    let rules = Rules::new(kernel.size(), iteration.automaton, iteration.bound);
    let top = Top::new(kernel, &rules, iteration.expected);
    let (next_unit, abandoned) = (AtomicUsize::new(0), AtomicBool::new(false));
    let total = Mutex::new(top.counts);
    let work = || {
        let mut worker = Worker::new(kernel, &rules, iteration.expected);
        let pulse = |expanded: u64, stack_bytes: usize| {
            let is_over = abandoned.load(Relaxed)
                || iteration.stop.is_due()
                || (stack_bytes * iteration.threads) as u64 > iteration.memory;
            if is_over { ControlFlow::Break(()) } else { (iteration.progress)(expanded) }
        };
        while let Some(unit) = top.units.get(next_unit.fetch_add(1, Relaxed)) {
            let found = |origin: usize, rest: &[Move]| sink(&[&top.path_to(origin), rest].concat());
            if worker.run(&top.frontier, unit.clone(), &pulse, &found).is_break() {
                abandoned.store(true, Relaxed);
                break;
            }
        }
        *total.lock().expect("not poisoned") += worker.counts;
    };
    match iteration.threads.min(top.units.len()) {
        0 | 1 => work(),
        threads => rayon::scope(|scope| (0..threads).for_each(|_| scope.spawn(|_| work()))),
    }
    let is_complete = !abandoned.into_inner();
    Outcome { is_complete, counts: total.into_inner().expect("not poisoned") }
}
