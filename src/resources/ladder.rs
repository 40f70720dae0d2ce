//! The sets of tables that `auto` can use for a goal within a memory limit, the weakest first.

use std::collections::BTreeSet;

use crate::{
    heuristic::{Scheme, library, preset},
    puzzle::Board,
    schedule::{
        Offer, cost,
        tuning::{LIBRARY_MEMORY, TABLE_MEMORY},
    },
    table::{Store, TableKey},
};

pub(super) struct Choice {
    pub scheme: Scheme,
    /// The scheme's tables, and any that are there for the planner.
    pub keys: BTreeSet<TableKey>,
}

impl Choice {
    fn of(scheme: Scheme) -> Self {
        Self { keys: scheme.keys(), scheme }
    }

    pub fn price(&self, store: &Store) -> Offer {
        let needs = store.needs(&self.keys);
        Offer {
            loading: cost::loading(&needs),
            building: cost::building(&needs, self.scheme.size),
            bytes: needs.mapped,
        }
    }
}

/// The default sets. If the strongest does not fit in `room`, the best substitute takes its place.
pub(super) fn defaults(goal: &Board, store: &Store, room: u64) -> Vec<Choice> {
    let mut schemes = preset::ladder(goal);
    let strongest = schemes.pop();
    let fits = |scheme: &Scheme, room: u64| {
        let needs = store.needs(&scheme.keys());
        needs.mapped as f64 <= TABLE_MEMORY * room as f64 && needs.build_memory <= room
    };
    schemes.retain(|scheme| fits(scheme, room));
    // The set before it is still held while one is built or loaded.
    let (least_group, held) = schemes
        .last()
        .map_or((0, 0), |weaker| (weaker.largest_group(), store.needs(&weaker.keys()).mapped));
    let trimmed = |mut scheme: Scheme| {
        // Alone, a partition of large groups is no better than several of smaller ones.
        let fewest = scheme.partitions.len().min(2);
        while !fits(&scheme, room - held) {
            scheme.partitions.pop().filter(|_| scheme.partitions.len() >= fewest)?;
        }
        Some(scheme)
    };
    schemes.extend(strongest.and_then(|strongest| {
        let substitutes = preset::substitutes(goal, least_group + 1..=strongest.largest_group());
        [strongest].into_iter().chain(substitutes).find_map(trimmed)
    }));
    schemes.into_iter().map(Choice::of).collect()
}

/// The scheme with as much of the planner's library as fits, if that is any more than its own.
pub(super) fn with_library(scheme: &Scheme, store: &Store, room: u64) -> Option<Choice> {
    let mut choice = Choice::of(scheme.clone());
    let own = choice.keys.len();
    let each = store.needs(&choice.keys).mapped as f64 / own as f64;
    let most = (LIBRARY_MEMORY * room as f64 / each) as usize;
    for key in (most > own).then(|| library::keys(scheme.size))? {
        if choice.keys.len() < most {
            choice.keys.insert(key);
        }
    }
    Some(choice)
}
