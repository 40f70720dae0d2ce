//! The units of an iteration on one kernel, and the threads that take them from one list.

use std::{
    ops::{ControlFlow, Range},
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
};

use xxhash_rust::xxh3::Xxh3Default;

use super::{
    Cut, Granularity, Limits, Outcome, PartDone, Sink, Units,
    top::Top,
    worker::{Pulse, Worker},
};
use crate::{
    puzzle::Move,
    search::{Counts, kernel::Kernel, node::Rules},
};

pub(in crate::search) struct KernelUnits<'a, K: Kernel> {
    kernel: &'a K,
    rules: Rules<'a>,
    /// A guess at the nodes of the whole tree.
    expected: f64,
    granularity: Granularity,
    top: Top<K::Body>,
}

impl<'a, K: Kernel> KernelUnits<'a, K> {
    pub fn new(kernel: &'a K, rules: Rules<'a>, expected: f64, granularity: Granularity) -> Self {
        let top = Top::new(kernel, &rules, granularity.width);
        Self { kernel, rules, expected, granularity, top }
    }

    fn roots_of(&self, unit: usize) -> Range<usize> {
        self.granularity.roots_of_unit(unit, self.top.frontier.len())
    }

    fn search_unit(
        &self,
        worker: &mut Worker<'_, K>,
        (unit, parts_done): (usize, usize),
        pulse: &Pulse<'_>,
        part_done: &PartDone<'_>,
        sink: &Sink<'_>,
    ) -> ControlFlow<()> {
        let Self { kernel, rules, granularity, top, .. } = self;
        let roots = top.frontier[self.roots_of(unit)].to_vec();
        let own = Top::below(*kernel, rules, roots, granularity.unit_width);
        let found = |origin: usize, rest: &[Move]| {
            let (root, middle) = own.trace(origin);
            sink(&[&top.trace(root).1, &middle, rest].concat())
        };
        let parts = granularity.parts(own.frontier.len());
        for part in parts_done..parts {
            let before = std::mem::take(&mut worker.counts);
            if part == 0 {
                worker.counts += own.counts;
            }
            let roots = granularity.roots_of_part(part, own.frontier.len());
            let flow = worker.run(&own.frontier, roots, pulse, &found);
            if flow.is_continue() {
                part_done(unit, worker.counts, part + 1 == parts);
            }
            worker.counts += before;
            flow?;
        }
        ControlFlow::Continue(())
    }
}

impl<K: Kernel> Units for KernelUnits<'_, K> {
    fn count(&self) -> usize {
        self.granularity.units(self.top.frontier.len())
    }

    fn top_counts(&self) -> Counts {
        self.top.counts
    }

    fn cut(&self) -> Cut {
        let (roots, mut hash) = (self.top.frontier.len(), Xxh3Default::new());
        for (_, path) in (0..roots).map(|root| self.top.trace(root)) {
            hash.update(&path.iter().map(|m| m.letter() as u8).collect::<Vec<_>>());
        }
        Cut { granularity: self.granularity, roots, fingerprint: hash.digest() }
    }

    fn search(
        &self,
        mut units: Vec<(usize, usize)>,
        limits: &Limits<'_>,
        part_done: &PartDone<'_>,
        sink: &Sink<'_>,
    ) -> Outcome {
        units.sort_by_cached_key(|&(unit, _)| self.top.best_score(self.roots_of(unit)));
        let threads = limits.threads.min(units.len());
        let (next_unit, expanded) = (AtomicUsize::new(0), AtomicU64::new(0));
        let (abandoned, total) = (AtomicBool::new(false), Mutex::new(Counts::default()));
        let pulse = |more: u64, stack_bytes: usize| {
            let is_over = abandoned.load(Relaxed)
                || limits.stop.is_due()
                || (stack_bytes * threads) as u64 > limits.memory;
            let expanded = expanded.fetch_add(more, Relaxed) + more;
            if is_over { ControlFlow::Break(()) } else { (limits.progress)(expanded) }
        };
        let work = || {
            let mut worker = Worker::new(self.kernel, &self.rules, self.expected);
            while let Some(&unit) = units.get(next_unit.fetch_add(1, Relaxed)) {
                if self.search_unit(&mut worker, unit, &pulse, part_done, sink).is_break() {
                    abandoned.store(true, Relaxed);
                    break;
                }
            }
            *total.lock().expect("not poisoned") += worker.counts;
        };
        match threads {
            0 | 1 => work(),
            _ => rayon::scope(|scope| (0..threads).for_each(|_| scope.spawn(|_| work()))),
        }
        let is_complete = !abandoned.into_inner();
        Outcome { is_complete, counts: total.into_inner().expect("not poisoned") }
    }
}
