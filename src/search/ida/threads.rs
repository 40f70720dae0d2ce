//! The threads that take the units of an iteration from one list.

use std::{
    ops::ControlFlow,
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
};

use super::{Limits, Outcome, PartDone, Parts, Units};
use crate::{kernel::Counts, puzzle::Move};

#[derive(Clone, Copy)]
struct Task {
    /// Among the units of all trees.
    number: usize,
    tree: usize,
    /// In that tree, with its parts that are done.
    unit: (usize, Parts),
}

/// Searches some units, each given with its parts that are done already. Units are
/// numbered through the trees. `sink` gets a tree's index and each solution in it, until it breaks.
pub(crate) fn search(
    trees: &[&dyn Units],
    units: &[(usize, Parts)],
    limits: &Limits<'_>,
    part_done: &PartDone<'_>,
    sink: &(dyn Fn(usize, &[Move]) -> ControlFlow<()> + Sync),
) -> Outcome {
    let tasks = by_promise(trees, units);
    let threads = limits.threads.min(tasks.len());
    let (next_task, expanded) = (AtomicUsize::new(0), AtomicU64::new(0));
    let (abandoned, total) = (AtomicBool::new(false), Mutex::new(Counts::default()));
    let pulse = |more: u64, stack_bytes: usize| {
        let is_over = abandoned.load(Relaxed)
            || limits.stop.is_due()
            || (stack_bytes * threads * trees.len()) as u64 > limits.memory;
        let expanded = expanded.fetch_add(more, Relaxed) + more;
        if is_over { ControlFlow::Break(()) } else { (limits.progress)(expanded) }
    };
    let work = || {
        let mut searchers: Vec<_> = trees.iter().map(|tree| tree.searcher(limits.stop)).collect();
        while let Some(&Task { number, tree, unit }) = tasks.get(next_task.fetch_add(1, Relaxed)) {
            let part_done = |part| part_done(number, part);
            if searchers[tree].search(unit, &pulse, &part_done, &|path| sink(tree, path)).is_break()
            {
                abandoned.store(true, Relaxed);
                break;
            }
        }
        searchers.iter().for_each(|one| *total.lock().expect("not poisoned") += one.counts());
    };
    match threads {
        0 | 1 => work(),
        _ => rayon::scope(|scope| (0..threads).for_each(|_| scope.spawn(|_| work()))),
    }
    let is_complete = !abandoned.into_inner();
    Outcome { is_complete, counts: total.into_inner().expect("not poisoned") }
}

/// The likeliest to hold a solution come first, and all trees advance at the same rate.
fn by_promise(trees: &[&dyn Units], units: &[(usize, Parts)]) -> Vec<Task> {
    let (mut ranked, mut first) = (Vec::new(), 0);
    for (index, tree) in trees.iter().enumerate() {
        let own = units.iter().filter(|(number, _)| (first..first + tree.count()).contains(number));
        let task = |&(number, parts)| Task { number, tree: index, unit: (number - first, parts) };
        let mut own: Vec<_> =
            own.map(task).map(|task| (tree.best_score(task.unit.0), task)).collect();
        own.sort_unstable_by_key(|&(score, task)| (score, task.number));
        let count = own.len() as f64;
        ranked
            .extend(own.into_iter().enumerate().map(|(nth, (_, task))| (nth as f64 / count, task)));
        first += tree.count();
    }
    ranked.sort_unstable_by_key(|(share, task)| (share.to_bits(), task.tree));
    ranked.into_iter().map(|(_, task)| task).collect()
}
