//! The tables held for one goal, and the better ones that could be had.

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
};

use bytesize::ByteSize;

use super::{
    axes_tables::AxesTables,
    disk::DiskAllowance,
    table_sets::{self, Choice, Role},
};
use crate::{
    Error, Heuristic, Result, TableFault,
    heuristic::{Description, Opened, Plain, View, library},
    plan::planner::Candidates,
    puzzle::{Metric, Puzzle, Target},
    schedule::{Upgrade, Workload, cost},
    table::{Deadlines, Store, Table, TableKey, check_size},
};

pub(super) struct GoalTables {
    /// The first with this goal, metric and set of tiles.
    pub puzzle: Puzzle,
    pub target: Target,
    pub named: Heuristic,
    heuristic: Opened,
    /// For the search from the goal, by the cell of the board's blank, where that takes other tables.
    backward: HashMap<usize, Opened>,
    /// Counts the changes of those two.
    pub generation: u64,
    /// The heuristics' additive tables, and any that are there for the planner.
    tables: HashMap<TableKey, Arc<Table>>,
    pub bytes: u64,
    pub axes: AxesTables,
    /// The planner's choices, by the home of the blank. Empty if it may not use these tables.
    candidates: Vec<OnceLock<Option<Arc<Candidates>>>>,
    /// The better sets, and the price of each.
    choices: Vec<Choice>,
    pub prices: Vec<Upgrade>,
    unpriced: Option<Unpriced>,
    pub workload: Workload,
}

/// The sets that have not been looked for yet. Even that is too much for an easy board.
#[derive(Clone, Copy)]
enum Unpriced {
    Defaults,
    /// Only the default tables can tell whether a board is worth the library.
    Library,
}

impl GoalTables {
    pub fn open(
        puzzle: &Puzzle,
        named: &Heuristic,
        store: &Store,
        deadlines: Deadlines,
    ) -> Result<Self> {
        let (backward, generation, tables, bytes, candidates, choices, prices, workload) =
            Default::default();
        let has_choices = named.is_auto() && check_size(puzzle.board().size()).is_ok();
        let mut own = Self {
            puzzle: puzzle.clone(),
            target: puzzle.goal_set().clone(),
            named: named.clone(),
            heuristic: Opened::Plain(Plain::LinearConflict),
            unpriced: has_choices.then_some(Unpriced::Defaults),
            backward,
            generation,
            tables,
            bytes,
            axes: AxesTables::default(),
            candidates,
            choices,
            prices,
            workload,
        };
        if !named.is_auto() {
            own.load(&Choice::of(named.describe(puzzle)?), store, deadlines)?;
        }
        Ok(own)
    }

    pub fn heuristic_for(&self, blank_home: usize) -> Option<&Opened> {
        let is_served =
            matches!(self.heuristic, Opened::Plain(_)) || blank_home == self.target.blank_home;
        if is_served { Some(&self.heuristic) } else { self.backward.get(&blank_home) }
    }

    pub fn all_bytes(&self) -> u64 {
        self.bytes + self.axes.bytes
    }

    pub fn planner_tables(&self) -> usize {
        if self.candidates.is_empty() { 0 } else { self.tables.len() }
    }

    /// The cost of [`find_upgrades`](Self::find_upgrades), if that could find any.
    pub fn pricing(&self, may_use_library: bool) -> Option<f64> {
        match self.unpriced? {
            Unpriced::Defaults => Some(cost::pricing(self.target.size)),
            Unpriced::Library => may_use_library.then_some(cost::PRICING_LIBRARY),
        }
    }

    /// `room` is the memory for tables and searches together.
    pub fn find_upgrades(&mut self, store: &Store, room: u64) {
        self.choices = match (self.unpriced.take(), self.heuristic.additive()) {
            (Some(Unpriced::Library), Some(held)) => {
                table_sets::libraries(&held.scheme, store, room)
            }
            _ if self.puzzle.is_standard() => {
                table_sets::defaults(self.puzzle.target(), store, room)
            }
            _ => table_sets::projections(&self.puzzle, store, room),
        };
        self.price_choices(store);
    }

    fn price_choices(&mut self, store: &Store) {
        self.prices = self.choices.iter().map(|choice| choice.price(&self.target, store)).collect();
    }

    /// An upgrade that cannot be had is dropped.
    pub fn upgrade(
        &mut self,
        index: usize,
        store: &Store,
        disk: &mut DiskAllowance,
        deadlines: Deadlines,
    ) -> Result<()> {
        let wanted = self.choices.remove(index);
        let loaded = self.load_unasked(&wanted, store, disk, deadlines);
        match loaded {
            Ok(true) => {
                self.choices.drain(..index);
                self.note_planner(&wanted.role);
            }
            // A later board can go on with it.
            Err(Error::Interrupted) => self.choices.insert(index, wanted),
            _ => {}
        }
        self.price_choices(store);
        let has_fallback = self.bytes > 0 || !self.choices.is_empty();
        match loaded {
            Err(Error::Table { fault: TableFault::Missing, .. }) if has_fallback => Ok(()),
            // A search with neither tables nor a time limit could go on for years.
            Err(error) if !has_fallback && deadlines.lock.is_none() => Err(error),
            Err(
                error @ (Error::Table { fault: TableFault::Missing, .. }
                | Error::Storage { .. }
                | Error::NoRoom { .. }),
            ) => {
                store.monitor.warn(error.message().then("; going on with a weaker heuristic"));
                Ok(())
            }
            loaded => loaded.map(drop),
        }
    }

    /// Loads as much of a set as may be built. Says whether that is any.
    fn load_unasked(
        &mut self,
        wanted: &Choice,
        store: &Store,
        disk: &mut DiskAllowance,
        deadlines: Deadlines,
    ) -> Result<bool> {
        let (target, size) = (self.target.clone(), self.target.size);
        let to_build = |choice: &Choice| choice.keys(&target).needs(store).to_build;
        if let Role::Advice(name) = &wanted.role {
            let bytes = ByteSize(to_build(wanted)).display().si();
            store.monitor.warn(format!(
                "`tilebase build --size {size} --preset {name}` would save this search more time than it \
                 takes; it needs about {bytes} of disk"
            ));
            return Ok(false);
        }
        let left = if store.may_build { disk.left(store) } else { u64::MAX };
        if to_build(wanted) > left {
            disk.warn(to_build(wanted), store);
        }
        let Some(choice) = wanted.within_disk(left, &target, store) else { return Ok(false) };
        let (lacking, loaded) = (to_build(&choice), self.load(&choice, store, deadlines));
        disk.spent += lacking.saturating_sub(to_build(&choice));
        loaded.map(|()| true)
    }

    /// What the set that has just been loaded means for the planner and its library.
    fn note_planner(&mut self, role: &Role) {
        let Some(held) = self.heuristic.additive() else { return };
        let (size, largest) = (self.target.size, held.scheme.largest_group());
        // The default tables of a listed size are of its library. Other sizes get theirs after those.
        let (is_of_library, is_next) = match library::is_listed(size) {
            true => (largest == library::largest_group(size), false),
            false => (false, library::serves(size) && self.choices.is_empty()),
        };
        self.unpriced =
            (*role == Role::Default && (is_of_library || is_next)).then_some(Unpriced::Library);
        if is_of_library || matches!(role, Role::Library | Role::Extension) {
            self.candidates.resize_with(size.cells(), OnceLock::new);
        }
    }

    fn load(&mut self, choice: &Choice, store: &Store, deadlines: Deadlines) -> Result<()> {
        let (keys, size) = (choice.keys(&self.target), self.target.size);
        store.check_room(keys.needs(store))?;
        let tables = store.open(&keys.additive, deadlines)?;
        let heuristic = choice.description.open(&self.target, store, deadlines)?;
        let mut backward = Vec::new();
        for turned in
            choice.description.colourings(&self.target).iter().flat_map(|own| own.turned())
        {
            backward.push((Description::from(&turned), turned.target().clone()));
        }
        for blank in (0..size.cells()).filter(|_| choice.role == Role::Backward) {
            let scheme = library::served_by(size, blank, &keys.additive);
            let target = Target::whole(size, blank, Metric::Single);
            backward.extend((!scheme.partitions.is_empty()).then(|| ((&scheme).into(), target)));
        }
        let open = |(own, target): (Description, Target)| {
            Ok((target.blank_home, own.open(&target, store, deadlines)?))
        };
        self.backward = backward.into_iter().map(open).collect::<Result<_>>()?;
        // A library is too large for that. A long iteration does it for the tables that it uses.
        if matches!(choice.role, Role::Default | Role::Backward | Role::Finer)
            && deadlines.load.is_none()
        {
            let files = tables.values().map(|table| &table.file).chain(heuristic.files());
            files.for_each(|file| file.gather_huge_pages());
        }
        (self.heuristic, self.tables, self.bytes) = (heuristic, tables, keys.needs(store).mapped);
        self.candidates.clear();
        self.generation += 1;
        Ok(())
    }

    pub fn candidates(&self, blank_home: usize, store: &Store) -> Result<Option<Arc<Candidates>>> {
        if let Some(known) = self.candidates[blank_home].get() {
            return Ok(known.clone());
        }
        let scheme = library::served_by(self.target.size, blank_home, self.tables.keys());
        let views = View::open_all(&scheme, store)?;
        let candidates = (!views.is_empty()).then(|| Arc::new(Candidates::new(scheme, views)));
        Ok(self.candidates[blank_home].get_or_init(|| candidates).clone())
    }
}
