//! The sets of tables that `auto` can use for a goal within a memory limit, the weakest first.

use std::collections::{BTreeSet, HashMap};

use crate::{
    heuristic::{Colourings, Description, Library, Scheme, library, preset},
    puzzle::{Board, Puzzle, Target, sort_by_rank},
    schedule::{Upgrade, cost, tuning::*},
    table::{Keys, Needs, Store, TableKey, TableKind},
};

#[derive(Clone)]
pub(super) struct Choice {
    pub description: Description,
    /// More tables to hold with its own, the most useful first.
    others: Vec<TableKey>,
    pub role: Role,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Role {
    Default,
    /// The default tables, with those that serve the search from the goal.
    Backward,
    /// Projection tables beyond the default ones.
    Finer,
    /// The first part of a library, which brings planning.
    Library,
    /// More of it, or the larger tables that are on disk.
    Extension,
    /// Those of the library with this name that are not. They are never built unasked, but the user is
    /// told if they would pay.
    Advice(String),
}

impl Choice {
    pub fn of(description: impl Into<Description>) -> Self {
        Self { description: description.into(), others: Vec::new(), role: Role::Default }
    }

    pub fn keys(&self, target: &Target) -> Keys {
        let mut keys = self.description.keys(target);
        keys.additive.extend(&self.others);
        keys
    }

    pub fn price(&self, target: &Target, store: &Store) -> Upgrade {
        let (keys, is_slight) =
            (self.keys(target), !matches!(self.role, Role::Default | Role::Library | Role::Finer));
        // The first sets are worth a wait for the disk, which leaves them in memory for later runs.
        let to_read = match self.role {
            Role::Default | Role::Library => 0,
            _ => store.bytes_to_read(&keys.additive) + store.bytes_to_read(&keys.projections),
        };
        let needs = keys.needs(store);
        Upgrade {
            loading: cost::loading(&needs) + cost::reading(to_read, rayon::current_num_threads()),
            building: cost::building(&needs),
            bytes: needs.mapped,
            is_slight,
        }
    }

    /// Without the other tables that would take more than `disk` to build. `None` if its own would.
    pub fn within_disk(&self, disk: u64, target: &Target, store: &Store) -> Option<Self> {
        let own = self.description.keys(target);
        let (mut left, mut choice) = (disk.checked_sub(own.needs(store).to_build)?, self.clone());
        choice.others.retain(|key| {
            let is_free = own.additive.contains(key) || store.source.has(&key.file_name());
            is_free || left.checked_sub(key.footprint().file).map(|rest| left = rest).is_some()
        });
        Some(choice)
    }
}

/// Adds as many more tables as fit in `room` in all. Says whether any does.
fn extend(
    held: &mut Vec<TableKey>,
    more: impl IntoIterator<Item = TableKey>,
    store: &Store,
    room: f64,
) -> bool {
    let (before, mut footprints) = (held.len(), HashMap::new());
    let mut bytes = store.needs(&BTreeSet::from_iter(held.iter().copied())).mapped;
    for key in more {
        let each = footprints.entry(key.family()).or_insert_with(|| key.footprint());
        let is_first = held.iter().all(|own| own.family() != key.family());
        let own = each.file + if is_first { each.shared } else { 0 };
        if !held.contains(&key) && (bytes + own) as f64 <= room {
            bytes += own;
            held.push(key);
        }
    }
    held.len() > before
}

fn fits(needs: &Needs, room: u64) -> bool {
    needs.mapped as f64 <= TABLE_MEMORY * room as f64 && needs.build_memory <= room
}

/// The default sets. If the strongest does not fit in `room`, the best substitute takes its place.
pub(super) fn defaults(goal: &Board, store: &Store, room: u64) -> Vec<Choice> {
    let mut schemes = preset::defaults(goal);
    let strongest = schemes.pop();
    let fits = |scheme: &Scheme, room: u64| fits(&store.needs(&scheme.keys()), room);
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
    let mut choices: Vec<_> = schemes.iter().map(Choice::of).collect();
    if let Some(last) = schemes.last() {
        let mut others = Vec::from_iter(last.keys());
        if extend(&mut others, library::halves(last), store, LIBRARY_MEMORY * room as f64) {
            choices.push(Choice { others, role: Role::Backward, ..Choice::of(last) });
        }
    }
    choices
}

/// The sets of projection tables that fit in `room`.
pub(super) fn projections(puzzle: &Puzzle, store: &Store, room: u64) -> Vec<Choice> {
    // The set before it is still held while one is built or loaded.
    let mut held = 0;
    let fits = |own: &Choice| {
        let needs = own.keys(puzzle.goal_set()).needs(store);
        fits(&needs, room - held).then(|| held = needs.mapped).is_some()
    };
    let finer =
        Colourings::large(puzzle).map(|own| Choice { role: Role::Finer, ..Choice::of(&own) });
    Colourings::defaults(puzzle).iter().map(Choice::of).chain(finer).filter(fits).collect()
}

/// The scheme that is held, with ever more of the planner's library, as far as that fits.
pub(super) fn libraries(scheme: &Scheme, store: &Store, room: u64) -> Vec<Choice> {
    let (size, mut held, mut choices) = (scheme.size, Vec::from_iter(scheme.keys()), Vec::new());
    let mut add = |keys: Vec<TableKey>, role, share: f64| {
        if extend(&mut held, keys, store, share * room as f64) {
            let best = (!library::is_listed(size))
                .then(|| library::served_by(size, scheme.blank_home, &held));
            let mut best = best.filter(|own| !own.partitions.is_empty());
            best.iter_mut().for_each(|own| own.partitions.truncate(UNPLANNED_PARTITIONS));
            choices.push(Choice {
                others: held.clone(),
                role,
                ..Choice::of(best.as_ref().unwrap_or(scheme))
            });
        }
    };
    let standard = library::standard(size);
    let mut first = library::core(size);
    if library::is_listed(size) {
        let is_there = |key: &TableKey| store.source.has(&key.file_name());
        let is_first =
            |&(nth, key): &(usize, &TableKey)| nth < FIRST_LIBRARY_TABLES || is_there(key);
        first.extend(standard.iter().enumerate().filter(is_first).map(|(_, &key)| key));
    }
    add(first, Role::Library, LIBRARY_MEMORY);
    add(standard, Role::Extension, LIBRARY_MEMORY);
    if room > MIN_ROOM_FOR_LARGE_TABLES {
        // Whatever library they were built from, the planner can use them.
        let there: BTreeSet<TableKey> =
            store.source.folder().and_then(|own| own.keys().ok()).unwrap_or_default();
        let own = there.iter().filter(|key| [size, size.transposed()].contains(&key.size));
        let is_large = |key: &TableKey| key.tiles() > library::largest_group(size);
        let (mut large, small): (Vec<_>, Vec<_>) = own.copied().partition(is_large);
        let (name, advised) =
            Library::listed(size).nth(1).map(|own| (own.name, own.keys)).unwrap_or_default();
        sort_by_rank(&mut large, |key| advised.iter().take_while(|own| *own != key).count() as u64);
        for some in large.chunks(LARGE_TABLES_AT_A_TIME) {
            add([&small, some].concat(), Role::Extension, LARGE_TABLES_MEMORY);
        }
        let lacking =
            Vec::from_iter(advised.into_iter().filter(|key| is_large(key) && !there.contains(key)));
        if lacking.len() > large.len() {
            add(lacking, Role::Advice(name), LARGE_TABLES_MEMORY);
        }
    }
    choices
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Goal, Metric, TableFolder};

    #[test]
    fn larger_tables_are_used_only_if_they_are_on_disk_and_fit() {
        let directory = tempfile::tempdir().unwrap();
        let folder = TableFolder::new(directory.path());
        let store = Store::new(folder.clone(), u64::MAX, true, Default::default());
        let goal = Goal::Last.board("5x5".parse().unwrap()).unwrap();
        let scheme = preset::defaults(&goal).pop().unwrap();
        let target = Target::whole(goal.size(), goal.blank(), Metric::Single);
        let large = |choice: &Choice| choice.others.iter().filter(|key| key.tiles() > 6).count();
        let offered = |room: u64| {
            let choices = libraries(&scheme, &store, room);
            assert!(choices.iter().all(|choice| choice.price(&target, &store).bytes <= room));
            let (advice, own): (Vec<_>, Vec<_>) =
                choices.iter().partition(|choice| matches!(choice.role, Role::Advice(_)));
            (own.into_iter().map(large).max().unwrap(), !advice.is_empty())
        };
        assert_eq!(offered(20_000_000_000), (0, true));
        assert_eq!(offered(3_000_000_000), (0, false));

        let first = &libraries(&scheme, &store, 20_000_000_000)[0];
        assert!((FIRST_LIBRARY_TABLES..80).contains(&first.others.len()));

        let pretend = |own: Library| {
            own.keys.iter().for_each(|&key| std::fs::write(folder.file(key), "").unwrap())
        };
        Library::listed(goal.size()).for_each(pretend);
        assert_eq!(offered(20_000_000_000), (24, false));
        assert_eq!(libraries(&scheme, &store, 20_000_000_000)[0].others.len(), 147);
        assert!((1..24).contains(&offered(8_000_000_000).0));

        let eight = "size = '5x5'\n[library]\ngroups = ['AAAA_/AAAA./...../...../.....']";
        pretend(Library::from_toml("mine", eight).unwrap());
        assert_eq!((offered(20_000_000_000).0, offered(100_000_000_000).0), (24, 25));
    }
}
