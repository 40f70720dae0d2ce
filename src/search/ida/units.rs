//! The units of a tree on one kernel.

use std::ops::{ControlFlow, Range};

use xxhash_rust::xxh3::Xxh3Default;

use super::{
    Cut, Granularity, Limits, Outcome, Part, Parts, Searcher, Sink, Units, search,
    top::{Top, most_expanded},
    worker::{Pulse, Worker},
};
use crate::{
    kernel::{Counts, Kernel, node::Rules},
    puzzle::Move,
    system::Stop,
};

pub(crate) struct KernelUnits<'a, K: Kernel> {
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

    fn best_score(&self, unit: usize) -> Option<u32> {
        self.top.best_score(self.roots_of(unit))
    }

    fn searcher<'b>(&'b self, stop: &'b Stop) -> Box<dyn Searcher + 'b> {
        let worker = Worker::new(self.kernel, &self.rules, stop, self.expected);
        Box::new(KernelSearcher { units: self, worker })
    }

    fn search_all(&self, limits: &Limits<'_>, sink: &Sink<'_>) -> Outcome {
        let units: Vec<_> = (0..self.count()).map(|unit| (unit, Parts::default())).collect();
        let mut outcome = search(&[self], &units, limits, &|_, _| {}, &|_, path| sink(path));
        outcome.counts += self.top.counts;
        outcome
    }
}

struct KernelSearcher<'a, K: Kernel> {
    units: &'a KernelUnits<'a, K>,
    worker: Worker<'a, K>,
}

impl<K: Kernel> Searcher for KernelSearcher<'_, K> {
    fn search(
        &mut self,
        (unit, done): (usize, Parts),
        pulse: &Pulse<'_>,
        part_done: &dyn Fn(Part),
        sink: &dyn Fn(&[Move]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (units, worker) = (self.units, &mut self.worker);
        let KernelUnits { kernel, rules, granularity, top, .. } = units;
        let roots = top.frontier[units.roots_of(unit)].to_vec();
        let most = most_expanded(granularity.unit_width);
        if worker.stop.nodes_left().is_some_and(|left| left < most as u64) {
            worker.stop.take_nodes(most);
            return ControlFlow::Break(());
        }
        let own = Top::below(*kernel, rules, roots, granularity.unit_width);
        worker.stop.take_nodes(own.counts.expanded as usize);
        let found = |origin: usize, rest: &[Move]| {
            let (root, middle) = own.trace(origin);
            sink(&[&top.trace(root).1, &middle, rest].concat())
        };
        let parts = granularity.parts(own.frontier.len());
        let cut = (parts > 1).then(|| own.fingerprint());
        let is_same_cut = cut.is_some() && cut == done.cut && done.count < parts;
        for part in if is_same_cut { done.count } else { 0 }..parts {
            let before = std::mem::take(&mut worker.counts);
            if part == 0 {
                worker.counts += own.counts;
            }
            let roots = granularity.roots_of_part(part, own.frontier.len());
            let flow = worker.run(&own.frontier, roots, pulse, &found);
            if flow.is_continue() {
                let (done, is_last) = (Parts { count: part + 1, cut }, part + 1 == parts);
                part_done(Part { done, counts: worker.counts, is_last });
            }
            worker.counts += before;
            flow?;
        }
        ControlFlow::Continue(())
    }

    fn counts(&self) -> Counts {
        self.worker.counts
    }
}
