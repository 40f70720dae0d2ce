//! The record of what an iteration has searched.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::kernel::Counts;

/// The work done on an iteration, by unit. It lists only parts that were searched to their end.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ledger(BTreeMap<usize, Unit>);

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Unit {
    parts: usize,
    is_done: bool,
    expanded: u64,
    generated: u64,
}

impl Ledger {
    pub(super) fn add_part(&mut self, unit: usize, counts: Counts, is_last: bool) {
        let unit = self.0.entry(unit).or_default();
        (unit.parts, unit.is_done) = (unit.parts + 1, is_last);
        unit.expanded += counts.expanded;
        unit.generated += counts.generated;
    }

    /// Those of some units that are not done, each with the number of its parts that are.
    pub(super) fn open(&self, units: impl IntoIterator<Item = usize>) -> Vec<(usize, usize)> {
        let progress = |unit: usize| (unit, self.0.get(&unit).copied().unwrap_or_default());
        let open = units.into_iter().map(progress).filter(|(_, unit)| !unit.is_done);
        open.map(|(number, unit)| (number, unit.parts)).collect()
    }

    pub(super) fn finished(&self) -> impl Iterator<Item = usize> {
        self.0.iter().filter(|(_, unit)| unit.is_done).map(|(&number, _)| number)
    }

    pub fn covers(&self, units: impl IntoIterator<Item = usize>) -> bool {
        self.open(units).is_empty()
    }

    pub fn counts(&self) -> Counts {
        let sum = |count: fn(&Unit) -> u64| self.0.values().map(count).sum();
        Counts {
            expanded: sum(|unit| unit.expanded),
            generated: sum(|unit| unit.generated),
            lookups: 0,
        }
    }
}
