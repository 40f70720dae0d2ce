//! The sets of tables that `auto` can use for a goal within a memory limit, the weakest first.

use std::collections::{BTreeSet, HashMap};

use crate::{
    heuristic::{Colourings, Scheme, library, preset},
    puzzle::{Board, Puzzle, Size},
    schedule::{
        Offer, cost,
        tuning::{
            LIBRARY_MEMORY, MIN_ROOM_FOR_SEVENS, SEVENS_AT_A_TIME, SEVENS_MEMORY, TABLE_MEMORY,
            UNPLANNED_PARTITIONS,
        },
    },
    table::{Needs, Store, TableKey},
};

/// A set of tables of either kind.
pub(super) enum Rung {
    Sums(Choice),
    Projections(Colourings),
}

impl Rung {
    pub fn needs(&self, store: &Store) -> Needs {
        match self {
            Self::Sums(choice) => store.needs(&choice.keys),
            Self::Projections(colourings) => store.needs(&colourings.keys()),
        }
    }

    pub fn tier(&self) -> Tier {
        if let Self::Sums(choice) = self { choice.tier } else { Tier::Default }
    }

    pub fn price(&self, size: Size, store: &Store) -> Offer {
        let needs = self.needs(store);
        Offer {
            loading: cost::loading(&needs),
            building: cost::building(&needs, size),
            bytes: needs.mapped,
            is_slight: !matches!(self.tier(), Tier::Default | Tier::Library),
        }
    }
}

pub(super) struct Choice {
    pub scheme: Scheme,
    /// The scheme's tables, and any that are there for the planner.
    pub keys: BTreeSet<TableKey>,
    pub tier: Tier,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tier {
    Default,
    /// The default tables, with those that serve the search from the goal.
    Backward,
    /// The first part of a library, which brings planning.
    Library,
    /// More of it, or the sevens that are on disk.
    Extension,
    /// Sevens that are not. They are never built unasked, but the user is told if they would pay.
    Advice,
}

impl Choice {
    pub fn of(scheme: Scheme) -> Self {
        Self { keys: scheme.keys(), scheme, tier: Tier::Default }
    }

    /// With as many more tables as fit in `room` in all, unless none does.
    fn extended(
        &self,
        more: impl IntoIterator<Item = TableKey>,
        tier: Tier,
        store: &Store,
        room: f64,
    ) -> Option<Self> {
        let (mut keys, mut bytes) = (self.keys.clone(), store.needs(&self.keys).mapped);
        let mut sizes = HashMap::new();
        for key in more.into_iter().filter(|key| !self.keys.contains(key)) {
            // The first of its kind brings a layout.
            let is_first = !keys.iter().any(|held| held.tiles() == key.tiles());
            let (first, later) = *sizes.entry(key.tiles()).or_insert_with(|| {
                (store.needs(&[key].into()).mapped, Needs::to_build(key).to_build)
            });
            let own = if is_first { first } else { later };
            if (bytes + own) as f64 <= room {
                bytes += own;
                keys.insert(key);
            }
        }
        (keys.len() > self.keys.len()).then(|| Self { scheme: self.scheme.clone(), keys, tier })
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
    let mut choices: Vec<_> = schemes.into_iter().map(Choice::of).collect();
    if let Some(last) = choices.last() {
        let halves = library::halves(&last.scheme);
        choices.extend(last.extended(halves, Tier::Backward, store, LIBRARY_MEMORY * room as f64));
    }
    choices
}

/// The default sets of projection tables that fit in `room`.
pub(super) fn projections(puzzle: &Puzzle, store: &Store, room: u64) -> Vec<Rung> {
    // The set before it is still held while one is built or loaded.
    let mut held = 0;
    let fits = |rung: &Rung| {
        let (needs, room) = (rung.needs(store), room - held);
        let fits = needs.mapped as f64 <= TABLE_MEMORY * room as f64 && needs.build_memory <= room;
        held = if fits { needs.mapped } else { held };
        fits
    };
    Colourings::ladder(puzzle).into_iter().map(Rung::Projections).filter(fits).collect()
}

/// The scheme that is held, with ever more of the planner's library, as far as that fits.
pub(super) fn libraries(scheme: &Scheme, store: &Store, room: u64) -> Vec<Choice> {
    let (size, mut choices) = (scheme.size, vec![Choice::of(scheme.clone())]);
    let mut extend = |keys: Vec<TableKey>, tier, share: f64| {
        let last = choices.last().expect("not empty");
        let Some(mut choice) = last.extended(keys, tier, store, share * room as f64) else {
            return;
        };
        if library::has_core(size) {
            let mut best = library::served_by(size, scheme.blank_home, &choice.keys);
            best.partitions.truncate(UNPLANNED_PARTITIONS);
            choice.scheme = if best.partitions.is_empty() { choice.scheme } else { best };
        }
        choices.push(choice);
    };
    if library::has_core(size) {
        extend(library::keys(size, library::CORE), Tier::Library, LIBRARY_MEMORY);
        extend(library::keys(size, library::WHOLE), Tier::Extension, LIBRARY_MEMORY);
    } else {
        extend(library::keys(size, library::WHOLE), Tier::Library, LIBRARY_MEMORY);
    }
    if library::is_5x5(size) && room > MIN_ROOM_FOR_SEVENS {
        let library::Sevens { large, small } = library::sevens();
        let is_there = |key: &TableKey| store.source.has(*key);
        let (there, lacking): (Vec<_>, Vec<_>) = large.into_iter().partition(is_there);
        for some in there.chunks(SEVENS_AT_A_TIME) {
            let small = small.iter().copied().filter(is_there);
            extend(small.chain(some.iter().copied()).collect(), Tier::Extension, SEVENS_MEMORY);
        }
        if lacking.len() > there.len() {
            extend(lacking, Tier::Advice, SEVENS_MEMORY);
        }
    }
    choices.split_off(1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Goal, TableFolder};

    #[test]
    fn sevens_are_offered_only_if_they_are_on_disk_and_fit() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(TableFolder::new(folder.path()), u64::MAX, true, Default::default());
        let goal = Goal::Last.board("5x5".parse().unwrap()).unwrap();
        let scheme = preset::ladder(&goal).pop().unwrap();
        let sevens = |choice: &Choice| choice.keys.iter().filter(|key| key.tiles() == 7).count();
        let offered = |room: u64| {
            let choices = libraries(&scheme, &store, room);
            assert!(choices.iter().all(|choice| store.needs(&choice.keys).mapped <= room));
            let (advice, own): (Vec<_>, Vec<_>) =
                choices.iter().partition(|choice| choice.tier == Tier::Advice);
            (own.into_iter().map(sevens).max().unwrap(), !advice.is_empty())
        };
        assert_eq!(offered(20_000_000_000), (0, true));
        assert_eq!(offered(3_000_000_000), (0, false));

        let all = library::sevens().large;
        all.iter().for_each(|&key| std::fs::write(store.source.file(key), "").unwrap());
        assert_eq!(offered(20_000_000_000), (all.len(), false));
        assert!((1..all.len()).contains(&offered(8_000_000_000).0));
    }
}
