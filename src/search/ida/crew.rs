//! Threads that take units from one list, in order.

use std::{
    ops::ControlFlow,
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
};

use super::{
    Iteration, Outcome,
    worker::{Pulse, Worker},
};
use crate::search::{Counts, kernel::Kernel, node::Rules};

pub(super) struct Crew<'a, K> {
    pub kernel: &'a K,
    pub rules: &'a Rules<'a>,
    pub iteration: &'a Iteration<'a>,
}

impl<'a, K: Kernel> Crew<'a, K> {
    /// All threads give up once `search` breaks on one.
    pub fn run<U: Sync>(
        &self,
        units: &[U],
        search: impl Fn(&mut Worker<'a, K>, &Pulse<'_>, &U) -> ControlFlow<()> + Sync,
    ) -> Outcome {
        let iteration = self.iteration;
        let (next_unit, abandoned) = (AtomicUsize::new(0), AtomicBool::new(false));
        let total = Mutex::new(Counts::default());
        let pulse = |expanded: u64, stack_bytes: usize| {
            let is_over = abandoned.load(Relaxed)
                || iteration.stop.is_due()
                || (stack_bytes * iteration.threads) as u64 > iteration.memory;
            if is_over { ControlFlow::Break(()) } else { (iteration.progress)(expanded) }
        };
        let work = || {
            let mut worker = Worker::new(self.kernel, self.rules, iteration.expected);
            while let Some(unit) = units.get(next_unit.fetch_add(1, Relaxed)) {
                if search(&mut worker, &pulse, unit).is_break() {
                    abandoned.store(true, Relaxed);
                    break;
                }
            }
            *total.lock().expect("not poisoned") += worker.counts;
        };
        match iteration.threads.min(units.len()) {
            0 | 1 => work(),
            threads => rayon::scope(|scope| (0..threads).for_each(|_| scope.spawn(|_| work()))),
        }
        let is_complete = !abandoned.into_inner();
        Outcome { is_complete, counts: total.into_inner().expect("not poisoned") }
    }
}
