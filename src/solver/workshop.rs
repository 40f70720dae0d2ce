//! What a solver keeps from board to board.

use std::{collections::HashMap, time::Instant};

use super::{
    Options,
    clock::Clock,
    cost,
    shelf::{Outlook, Shelf},
};
use crate::{
    Error, Result,
    heuristic::Kind,
    puzzle::{Board, Size},
    search::{Automaton, Ties, beam::learned::Learned},
    system::Stop,
    table::Store,
};

pub(crate) struct Workshop {
    pub options: Options,
    pub store: Store,
    pub threads: usize,
    /// For the goal in hand.
    shelf: Option<Shelf>,
    /// The best automaton so far, with the length of its strings.
    automata: HashMap<(Size, Ties), (usize, Automaton)>,
}

impl Workshop {
    pub(super) fn new(options: Options, store: Store, threads: usize) -> Self {
        Self { options, store, threads, shelf: None, automata: HashMap::new() }
    }

    pub(super) fn clock(&self, hard_deadline: Option<Instant>) -> Clock {
        Clock::new(&self.options.monitor.cancel, self.options.time_limit, hard_deadline)
    }

    fn serves(&self, goal: &Board) -> bool {
        self.shelf.as_ref().is_some_and(|shelf| shelf.goal == *goal)
    }

    /// Gets ready for puzzles with this goal.
    pub(super) fn turn_to(&mut self, goal: &Board, clock: &mut Clock) -> Result<()> {
        if !self.serves(goal) {
            let version = self.shelf.as_ref().map_or(0, |shelf| shelf.version + 1);
            let shelf = || Shelf::new(goal.clone(), &self.options, &self.store);
            self.shelf = Some(clock.excusing_builds(&self.store, shelf)?);
            self.shelf_and_store().0.version = version;
            self.improve_automaton(Ties::KeepFirst, 0.0, &Stop::default());
        }
        Ok(())
    }

    pub(super) fn shelf(&self) -> &Shelf {
        self.shelf.as_ref().expect("`turn_to` comes first")
    }

    pub(super) fn shelf_and_store(&mut self) -> (&mut Shelf, &Store) {
        (self.shelf.as_mut().expect("`turn_to` comes first"), &self.store)
    }

    pub(super) fn charge(&mut self, nodes: f64) {
        self.shelf_and_store().0.spent += nodes;
    }

    /// Gets better tables if they pay for the work ahead. Builds are not put on the clock.
    pub(super) fn prepare(&mut self, need: f64, waiting: usize, clock: &mut Clock) -> Result<()> {
        let boards = (1 + waiting) as f64;
        let (loading, building) = clock.table_budgets(boards);
        let outlook = Outlook {
            nodes: need * boards,
            load_budget: cost::of_seconds(loading, self.threads),
            build_budget: cost::of_seconds(building, self.threads),
            load_by: clock.stop().deadline,
        };
        let shelf = self.shelf.as_mut().expect("`turn_to` comes first");
        clock.excusing_builds(&self.store, || {
            shelf.climb(outlook, &self.store, &self.options.monitor)
        })
    }

    /// Whether beams on such boards rank by the learned guess.
    pub(super) fn learns(&self, size: Size) -> bool {
        matches!(self.options.heuristic.0, Kind::Auto)
            && size.cells() >= 25
            && Learned::serves(size)
    }

    /// The memory that the tables leave for a search.
    pub(super) fn spare_memory(&self) -> u64 {
        const PROGRAM: u64 = 40 << 20;
        let spare = self
            .store
            .memory
            .saturating_sub(self.shelf.as_ref().map_or(0, |shelf| shelf.table_bytes));
        spare.saturating_sub(PROGRAM).max(spare / 2)
    }

    pub(super) fn automaton(&self, ties: Ties) -> &Automaton {
        &self.automata[&(self.shelf().goal.size(), ties)].1
    }

    pub(super) fn automaton_length(&self) -> usize {
        self.automata[&(self.shelf().goal.size(), Ties::KeepFirst)].0
    }

    /// Makes the automaton of a size exactly this long, as a plan from a file asks.
    pub(super) fn fix_automaton(&mut self, size: Size, length: usize) -> Result<()> {
        let key = (size, Ties::KeepFirst);
        if self.automata.get(&key).is_none_or(|(held, _)| *held != length) {
            let automaton = Automaton::new(size, length, key.1, &self.options.monitor.stop());
            self.automata.insert(key, (length, automaton.ok_or(Error::Interrupted)?));
        }
        Ok(())
    }

    /// After `fix_automaton`, which needs no goal in hand.
    pub(super) fn automaton_for(&self, size: Size) -> &Automaton {
        &self.automata[&(size, Ties::KeepFirst)].1
    }

    /// Builds the longest automaton that would repay its cost in a search of this many nodes.
    pub(super) fn improve_automaton(&mut self, ties: Ties, nodes: f64, stop: &Stop) {
        let key = (self.shelf().goal.size(), ties);
        // A larger board has room for more strings, and so takes longer.
        let scale = if key.0.cells() > 25 { 3 } else { 1 };
        let pays = |&(_, price, memory, saving): &(usize, f64, u64, f64)| {
            price * scale as f64 <= nodes * saving && memory * scale <= self.spare_memory()
        };
        let length = cost::AUTOMATA[cost::AUTOMATA.iter().rposition(pays).unwrap_or(0)].0;
        if self.automata.get(&key).is_none_or(|(held, _)| *held < length)
            && let Some(automaton) = Automaton::new(key.0, length, ties, stop)
        {
            self.automata.insert(key, (length, automaton));
        }
    }
}
