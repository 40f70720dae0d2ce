//! The record of what an iteration has searched.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    kernel::Counts,
    search::ida::{Part, Parts},
};

/// The work done on an iteration, by unit. It lists only parts that were searched to their end.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ledger(BTreeMap<usize, Unit>);

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Unit {
    parts: usize,
    /// See [`Parts::cut`]. Version 1 of the files has none, so its started units are searched again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cut: Option<u64>,
    is_done: bool,
    expanded: u64,
    generated: u64,
}

impl Ledger {
    pub(super) fn add_part(&mut self, unit: usize, Part { done, counts, is_last }: Part) {
        let unit = self.0.entry(unit).or_default();
        let before = if done.count == 1 { Unit::default() } else { *unit };
        *unit = Unit {
            parts: done.count,
            cut: done.cut.filter(|_| !is_last),
            is_done: is_last,
            expanded: before.expanded + counts.expanded,
            generated: before.generated + counts.generated,
        };
    }

    /// Those of some units that are not done, each with its parts that are.
    pub(super) fn open(&self, units: impl IntoIterator<Item = usize>) -> Vec<(usize, Parts)> {
        let progress = |unit: usize| (unit, self.0.get(&unit).copied().unwrap_or_default());
        let open = units.into_iter().map(progress).filter(|(_, unit)| !unit.is_done);
        open.map(|(number, unit)| (number, Parts { count: unit.parts, cut: unit.cut })).collect()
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
