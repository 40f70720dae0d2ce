//! What the searches for one goal work with.

use std::sync::Arc;

use super::{Machine, automata::Automata, disk::DiskAllowance, goal_tables::GoalTables};
use crate::{
    Result,
    heuristic::{Axes, Opened},
    kernel::{Automaton, Ties},
    plan::planner::Candidates,
    puzzle::{Metric, Target},
    schedule::{Available, Preparation, Upgrade, Workload, tuning::AXES_MEMORY},
    system::{Monitor, Stop},
    table::Deadlines,
};

/// The share of the memory left that a search gets. The rest covers the allocator and the automata.
const SEARCH_MEMORY: f64 = 0.75;
const MIN_SEARCH_BYTES: u64 = 500_000;

/// One goal's tables and automaton. [`Resources::select`](super::Resources::select) gives it.
pub(crate) struct GoalHandle<'a> {
    pub machine: &'a Machine,
    /// The longest so far.
    pub automaton: Arc<Automaton>,
    pub(super) tables: &'a mut GoalTables,
    pub(super) automata: &'a mut Automata,
    pub(super) disk: &'a mut DiskAllowance,
    pub(super) preparations: &'a mut u64,
    /// The memory for its tables and searches together.
    pub(super) room: u64,
}

impl GoalHandle<'_> {
    pub fn monitor(&self) -> &Monitor {
        &self.machine.store.monitor
    }

    /// What the tables are for. It tells alike tiles apart if their assignments are to be searched.
    pub fn target(&self) -> &Target {
        &self.tables.target
    }

    /// Whether the solver picks the heuristic, and not the user.
    pub fn is_heuristic_free(&self) -> bool {
        self.tables.named.is_auto()
    }

    /// A caller's function knows only the goal. So that it can be compared, neither does any heuristic that
    /// is named and has no table.
    pub fn may_search_backward(&self) -> bool {
        !self.tables.named.is_plain_or_custom()
    }

    /// The heuristic for a search that takes the blank to this cell, if any serves it unplanned.
    pub fn heuristic_for(&self, blank_home: usize) -> Option<&Opened> {
        self.tables.heuristic_for(blank_home)
    }

    /// Changes whenever [`heuristic_for`](Self::heuristic_for) does.
    pub fn generation(&self) -> u64 {
        self.tables.generation
    }

    /// The axes for a search that takes the blank to this cell, if their tables are held.
    pub fn axes(&self, blank: usize) -> Option<Arc<Axes>> {
        self.tables.axes.held.get(&blank).cloned()
    }

    /// Of getting those and the goal's own, if they can be had.
    pub fn axes_price(&self, blank: usize) -> Option<Upgrade> {
        let room = AXES_MEMORY * self.room.saturating_sub(self.tables.bytes) as f64;
        self.tables.axes.price(&self.tables.target, blank, &self.machine.store, room as u64)
    }

    /// The planner's choices around one cell, if the tables held make up any.
    pub fn candidates(&self, blank_home: usize) -> Result<Option<Arc<Candidates>>> {
        self.tables.candidates(blank_home, &self.machine.store)
    }

    pub fn available(&self) -> Available<'_> {
        Available {
            upgrades: &self.tables.prices,
            pricing: self.tables.pricing(self.machine.may_use_library),
            planner_tables: self.tables.planner_tables(),
            automaton: self.automaton.length,
            is_automaton_used: self.tables.puzzle.metric() == Metric::Single,
        }
    }

    pub fn workload(&self, waiting: usize) -> Workload {
        Workload { waiting, ..self.tables.workload }
    }

    /// The memory that is left for a search.
    pub fn search_memory(&self) -> u64 {
        let left = self.room.saturating_sub(self.tables.all_bytes());
        ((SEARCH_MEMORY * left as f64) as u64).max(MIN_SEARCH_BYTES)
    }

    /// If this fails as if cancelled, it was not done by the deadlines, and can be tried again.
    pub fn prepare(&mut self, what: Preparation, deadlines: Deadlines) -> Result<()> {
        let store = &self.machine.store;
        match what {
            Preparation::Prices => {
                self.tables.find_upgrades(store, self.room.saturating_sub(self.tables.axes.bytes))
            }
            Preparation::Axes(blank) => {
                self.tables.axes.load((&self.tables.target, blank), store, self.disk, deadlines)?
            }
            Preparation::Tables(index) => {
                self.tables.upgrade(index, store, self.disk, deadlines)?
            }
            Preparation::Automaton(length) => {
                let stop = Stop { deadline: deadlines.load, ..store.monitor.stop() };
                self.automaton = self.automata.at_least(self.automaton.size, length, &stop)?;
            }
        }
        *self.preparations += 1;
        Ok(())
    }

    /// The automaton of exactly this length, as a saved iteration or a list of all solutions needs.
    pub fn exact_automaton(&mut self, ties: Ties, length: usize) -> Result<Arc<Automaton>> {
        let own =
            self.automata.exactly(self.automaton.size, ties, length, &self.monitor().stop())?;
        if ties == self.automaton.ties {
            self.automaton = own.clone();
        }
        Ok(own)
    }
}
