//! Units that can be written down, and searched later or elsewhere.
//!
//! They are defined by whole numbers alone, so every processor and kernel agrees on them. A long
//! unit is cut again into *parts*, so that little is lost when it is interrupted.

use std::ops::{ControlFlow, Range};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use super::{Crew, Iteration, MAX_FRONTIER_BYTES, Outcome, ROOTS_PER_UNIT, Sink, Top};
use crate::{
    puzzle::Move,
    search::{Counts, kernel::Kernel},
};

/// The nodes that a part should have on average.
const NODES_PER_PART: f64 = 200_000.0;
const ROOTS_PER_PART: usize = 8;

/// Unit `u` is the roots from `u * roots_per_unit` on, of the top that is `width` wide.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Cut {
    width: usize,
    roots: usize,
    /// Of the paths to the roots. It shows that another process has found the same ones.
    fingerprint: u64,
    roots_per_unit: usize,
    /// A unit's own top is this wide, and a part is `roots_per_part` of its roots.
    unit_width: usize,
    roots_per_part: usize,
}

impl Cut {
    pub fn units(&self) -> usize {
        self.roots.div_ceil(self.roots_per_unit.max(1))
    }

    fn roots_of(&self, unit: usize) -> Range<usize> {
        run(unit, self.roots_per_unit, self.roots)
    }
}

fn run(nth: usize, length: usize, total: usize) -> Range<usize> {
    let end_of = |runs: usize| runs.saturating_mul(length.max(1)).min(total);
    end_of(nth)..end_of(nth + 1)
}

pub(crate) struct Assignment<'a> {
    pub cut: &'a Cut,
    /// Each unit to search, and how many of its parts are done already.
    pub units: Vec<(usize, usize)>,
    /// Takes a unit, the work in its next part, and whether that was its last.
    pub part_done: &'a (dyn Fn(usize, Counts, bool) + Sync),
}

fn fingerprint<B: Clone>(top: &Top<B>) -> u64 {
    let mut hash = Xxh3Default::new();
    for root in 0..top.frontier.len() {
        hash.update(&top.trace(root).1.iter().map(|m| m.letter() as u8).collect::<Vec<_>>());
    }
    hash.digest()
}

/// The units of an iteration, and the work in the top above them.
pub(in crate::search) fn cut<K: Kernel>(kernel: &K, iteration: &Iteration<'_>) -> (Cut, Counts) {
    let (units, width) = iteration.units_and_width(kernel);
    let top = Top::new(kernel, &iteration.rules(kernel), width);
    let parts = iteration.expected / units as f64 / NODES_PER_PART;
    let widest = MAX_FRONTIER_BYTES / 4 / kernel.node_bytes();
    let cut = Cut {
        width,
        roots: top.frontier.len(),
        fingerprint: fingerprint(&top),
        roots_per_unit: ROOTS_PER_UNIT,
        unit_width: ((parts * ROOTS_PER_PART as f64) as usize).min(widest),
        roots_per_part: ROOTS_PER_PART,
    };
    (cut, top.counts)
}

/// `None` if the cut was made for another tree.
pub(in crate::search) fn iterate_some<K: Kernel>(
    kernel: &K,
    iteration: &Iteration<'_>,
    Assignment { cut, mut units, part_done }: Assignment<'_>,
    sink: &Sink<'_>,
) -> Option<Outcome> {
    let rules = iteration.rules(kernel);
    let top = Top::new(kernel, &rules, cut.width);
    if (top.frontier.len(), fingerprint(&top)) != (cut.roots, cut.fingerprint) {
        return None;
    }
    units.sort_by_cached_key(|&(unit, _)| top.best_score(cut.roots_of(unit)));
    Some(Crew { kernel, rules: &rules, iteration }.run(&units, |worker, pulse, &(unit, done)| {
        let own =
            Top::below(kernel, &rules, top.frontier[cut.roots_of(unit)].to_vec(), cut.unit_width);
        let found = |origin: usize, rest: &[Move]| {
            let (root, middle) = own.trace(origin);
            sink(&[&top.trace(root).1, &middle, rest].concat())
        };
        let parts = own.frontier.len().div_ceil(cut.roots_per_part.max(1)).max(1);
        for part in done..parts {
            let before = std::mem::take(&mut worker.counts);
            if part == 0 {
                worker.counts += own.counts;
            }
            let roots = run(part, cut.roots_per_part, own.frontier.len());
            let flow = worker.run(&own.frontier, roots, pulse, &found);
            if flow.is_continue() {
                part_done(unit, worker.counts, part + 1 == parts);
            }
            worker.counts += before;
            flow?;
        }
        ControlFlow::Continue(())
    }))
}
