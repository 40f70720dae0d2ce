//! The tables held for one goal, and the better ones that could be had.

use std::{collections::HashMap, sync::Arc};

use bytesize::ByteSize;

use super::ladder::{self, Choice, Rung, Tier};
use crate::{
    Error, Heuristic, Result, TableFault,
    heuristic::{Colourings, Fitted, Loaded, Plain, View, library},
    plan::planner::Candidates,
    puzzle::{Board, Puzzle},
    schedule::{Offer, Workload, cost},
    table::{Deadlines, Store, Table, TableKey},
};

pub(super) struct GoalTables {
    /// The first with this goal, metric and set of tiles.
    pub puzzle: Puzzle,
    heuristic: Loaded,
    /// For the search from the goal, by the cell of the board's blank, where that takes other tables.
    backward: HashMap<usize, Loaded>,
    /// The heuristics' additive tables, and any that are there for the planner.
    tables: HashMap<TableKey, Arc<Table>>,
    bytes: u64,
    /// Whether the planner may choose among them.
    is_for_planner: bool,
    /// Its candidates for each home of the blank.
    candidates: HashMap<usize, Option<Arc<Candidates>>>,
    /// The better sets, and the price of each.
    choices: Vec<Rung>,
    offers: Vec<Offer>,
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
        heuristic: &Heuristic,
        store: &Store,
        deadlines: Deadlines,
    ) -> Result<Self> {
        let mut own = Self {
            puzzle: puzzle.clone(),
            heuristic: Loaded::Plain(Plain::LinearConflict),
            backward: HashMap::new(),
            tables: HashMap::new(),
            bytes: 0,
            is_for_planner: false,
            candidates: HashMap::new(),
            choices: Vec::new(),
            offers: Vec::new(),
            unpriced: None,
            workload: Workload::default(),
        };
        match heuristic.named_for(puzzle)? {
            None => {
                let has_tables = crate::table::check_size(own.goal().size()).is_ok();
                own.unpriced = has_tables.then_some(Unpriced::Defaults);
            }
            Some(Fitted::Plain(plain)) => own.heuristic = Loaded::Plain(plain),
            Some(Fitted::Tables(scheme)) => own.load_sums(&Choice::of(scheme), store, deadlines)?,
            Some(Fitted::Projections(named)) => own.load_projections(&named, store, deadlines)?,
        }
        Ok(own)
    }

    pub fn goal(&self) -> &Board {
        self.puzzle.target()
    }

    /// The heuristic for a search that takes the blank to this cell, if any serves it unplanned.
    pub fn heuristic_for(&self, blank_home: usize) -> Option<&Loaded> {
        let is_served =
            matches!(self.heuristic, Loaded::Plain(_)) || blank_home == self.goal().blank();
        if is_served { Some(&self.heuristic) } else { self.backward.get(&blank_home) }
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    pub fn offers(&self) -> &[Offer] {
        &self.offers
    }

    pub fn planner_tables(&self) -> usize {
        if self.is_for_planner { self.tables.len() } else { 0 }
    }

    /// The cost of [`find_offers`](Self::find_offers), if that could find any.
    pub fn pricing(&self, may_use_library: bool) -> Option<f64> {
        match self.unpriced? {
            Unpriced::Defaults => Some(cost::pricing(self.goal().size())),
            Unpriced::Library => may_use_library.then_some(cost::PRICING_LIBRARY),
        }
    }

    /// `room` is the memory for tables and searches together.
    pub fn find_offers(&mut self, store: &Store, room: u64) {
        let sums = |choices: Vec<Choice>| choices.into_iter().map(Rung::Sums).collect();
        self.choices = match (self.unpriced.take(), self.heuristic.tables()) {
            (Some(Unpriced::Library), Some(held)) => {
                sums(ladder::libraries(&held.scheme, store, room))
            }
            _ if self.puzzle.is_standard() => sums(ladder::defaults(self.goal(), store, room)),
            _ => ladder::projections(&self.puzzle, store, room),
        };
        self.price_choices(store);
    }

    fn price_choices(&mut self, store: &Store) {
        self.offers =
            self.choices.iter().map(|choice| choice.price(self.goal().size(), store)).collect();
    }

    /// Says whether the heuristic has changed. An offer that cannot be had is dropped.
    pub fn take_offer(
        &mut self,
        index: usize,
        store: &Store,
        deadlines: Deadlines,
    ) -> Result<bool> {
        let choice = self.choices.remove(index);
        if choice.tier() == Tier::Advice {
            let disk = ByteSize(choice.needs(store).to_build).display().si();
            store.monitor.warn(format!(
                "`tilebase build --size 5x5 --preset library-7` would save this search more time \
                 than it takes; it needs about {disk} of disk"
            ));
            self.price_choices(store);
            return Ok(false);
        }
        let loaded = match &choice {
            Rung::Sums(choice) => self.load_sums(choice, store, deadlines),
            Rung::Projections(colourings) => self.load_projections(colourings, store, deadlines),
        };
        match loaded {
            Ok(()) => {
                self.choices.drain(..index);
                if let Rung::Sums(choice) = &choice {
                    self.note_planner(choice);
                }
            }
            // A later board can go on with it.
            Err(Error::Interrupted) => self.choices.insert(index, choice),
            Err(_) => {}
        }
        self.price_choices(store);
        let has_fallback = self.bytes > 0 || !self.choices.is_empty();
        match loaded {
            Ok(()) => Ok(true),
            Err(Error::Table { fault: TableFault::Missing, .. }) if has_fallback => Ok(false),
            // A search with neither tables nor a time limit could go on for years.
            Err(error) if !has_fallback && deadlines.lock.is_none() => Err(error),
            Err(
                error @ (Error::Table { fault: TableFault::Missing, .. }
                | Error::Storage { .. }
                | Error::NoRoom { .. }),
            ) => {
                store.monitor.warn(error.message().then("; going on with a weaker heuristic"));
                Ok(false)
            }
            Err(error) => Err(error),
        }
    }

    /// What a set that has just been loaded means for the planner and its library.
    fn note_planner(&mut self, choice: &Choice) {
        let size = self.goal().size();
        let has_sixes = library::is_5x5(size) && choice.scheme.largest_group() == 6;
        self.is_for_planner = has_sixes || matches!(choice.tier, Tier::Library | Tier::Extension);
        let is_library_next = choice.tier == Tier::Default
            && (has_sixes || library::has_core(size) && self.choices.is_empty());
        self.unpriced = is_library_next.then_some(Unpriced::Library);
    }

    fn load_projections(
        &mut self,
        colourings: &Colourings,
        store: &Store,
        deadlines: Deadlines,
    ) -> Result<()> {
        let _tables = store.open_by(&colourings.keys(), deadlines)?;
        let open = |own: Colourings| Loaded::open(Fitted::Projections(own), store);
        let turned = colourings.turned().map(|own| Ok((own.target().blank_home, open(own)?)));
        (self.heuristic, self.backward) =
            (open(colourings.clone())?, turned.collect::<Result<_>>()?);
        self.bytes = store.needs(&colourings.keys()).mapped;
        Ok(())
    }

    fn load_sums(&mut self, choice: &Choice, store: &Store, deadlines: Deadlines) -> Result<()> {
        let tables = store.open_by(&choice.keys, deadlines)?;
        self.heuristic = Loaded::open(Fitted::Tables(choice.scheme.clone()), store)?;
        (self.tables, self.bytes) = (tables, store.needs(&choice.keys).mapped);
        self.candidates.clear();
        for blank in (0..self.goal().size().cells()).filter(|_| choice.tier == Tier::Backward) {
            let scheme = library::served_by(self.goal().size(), blank, &choice.keys);
            if !scheme.partitions.is_empty() {
                self.backward.insert(blank, Loaded::open(Fitted::Tables(scheme), store)?);
            }
        }
        Ok(())
    }

    pub fn candidates(
        &mut self,
        blank_home: usize,
        store: &Store,
    ) -> Result<Option<Arc<Candidates>>> {
        if !self.candidates.contains_key(&blank_home) {
            let scheme = library::served_by(self.goal().size(), blank_home, self.tables.keys());
            let views = View::open_all(&scheme, store)?;
            let candidates = (!views.is_empty()).then(|| Arc::new(Candidates::new(scheme, views)));
            self.candidates.insert(blank_home, candidates);
        }
        Ok(self.candidates[&blank_home].clone())
    }
}
