//! What a solver keeps from board to board: tables, automata, and the memory that they leave.

mod automata;
mod goal_tables;
mod ladder;

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use bytesize::ByteSize;

use automata::Automata;
use goal_tables::GoalTables;

use crate::{
    Heuristic, Result,
    engine::Simd,
    heuristic::{Kind, Loaded},
    kernel::{Automaton, Ties},
    plan::planner::Candidates,
    puzzle::{Metric, Puzzle, Size},
    schedule::{Preparation, Supply, Workload, cost::FIRST_AUTOMATON},
    system::{Instant, Monitor, Stop},
    table::{Deadlines, Store},
};

/// What the program takes before it holds any table: code, stacks, buffers and the learned guess.
pub(crate) const PROGRAM_BYTES: u64 = 14_000_000;
/// The share of the memory left that a search gets. The rest covers the allocator and the automata.
const SEARCH_MEMORY: f64 = 0.75;
const MIN_SEARCH_BYTES: u64 = 500_000;
/// The tables of so many goals are kept, while the earlier ones take only this share of the memory.
const MAX_GOALS: usize = 32;
const EARLIER_GOALS_MEMORY: f64 = 0.05;

pub(crate) struct Resources {
    pub store: Store,
    pub simd: Simd,
    /// The threads of a search, and how many of them can run at once.
    pub threads: usize,
    pub cores: usize,
    heuristic: Heuristic,
    may_use_library: bool,
    /// The goal in hand is the last.
    goals: Vec<GoalTables>,
    /// Counts the changes of the heuristic in hand.
    generation: u64,
    preparations: u64,
    automata: Automata,
    /// Held by the caller for boards and their results.
    input_bytes: u64,
    has_warned_of_memory: AtomicBool,
}

impl Resources {
    pub fn new(
        store: Store,
        heuristic: Heuristic,
        may_use_library: bool,
        simd: Simd,
        (threads, cores): (usize, usize),
    ) -> Self {
        let (goals, generation, preparations, automata, input_bytes, has_warned_of_memory) =
            Default::default();
        Self {
            store,
            simd,
            threads,
            cores,
            heuristic,
            may_use_library,
            goals,
            generation,
            preparations,
            automata,
            input_bytes,
            has_warned_of_memory,
        }
    }

    pub fn monitor(&self) -> &Monitor {
        &self.store.monitor
    }

    /// Whether the solver picks the heuristic, and not the user.
    pub fn is_heuristic_free(&self) -> bool {
        self.heuristic.0 == Kind::Auto
    }

    /// Whether the same tables serve both.
    pub fn are_alike(&self, puzzle: &Puzzle, other: &Puzzle) -> bool {
        let (goal, other_goal) = (puzzle.target(), other.target());
        // A partition file can name tiles.
        let names_tiles =
            matches!(self.heuristic.0, Kind::Partitions(_)) || puzzle.only().is_some();
        (puzzle.metric(), puzzle.only()) == (other.metric(), other.only())
            && match names_tiles {
                true => goal == other_goal,
                false => (goal.size(), goal.blank()) == (other_goal.size(), other_goal.blank()),
            }
    }

    /// Makes its goal the one in hand. A heuristic that the user has named is opened, and built if
    /// need be, by the deadline.
    pub fn select(&mut self, puzzle: &Puzzle, deadline: Option<Instant>) -> Result<()> {
        let held = self.goals.iter().rposition(|held| self.are_alike(&held.puzzle, puzzle));
        if held.is_some_and(|index| index + 1 == self.goals.len()) {
            return Ok(());
        }
        let held = held.map(|index| self.goals.remove(index));
        let kept_bytes = (EARLIER_GOALS_MEMORY * self.store.memory as f64) as u64;
        while self.goals.len() >= MAX_GOALS || self.table_bytes() > kept_bytes {
            self.goals.remove(0);
        }
        self.generation += 1;
        let size = puzzle.board().size();
        self.automata.lengthen(size, Ties::KeepFirst, FIRST_AUTOMATON, &Stop::default())?;
        let deadlines = Deadlines { load: deadline, build: deadline, lock: deadline };
        let open = || GoalTables::open(puzzle, &self.heuristic, &self.store, deadlines);
        self.goals.push(held.map_or_else(open, Ok)?);
        self.warn_if_over_memory();
        Ok(())
    }

    /// Unmaps every table that nothing else holds.
    pub fn release(&mut self) {
        self.goals.clear();
    }

    fn in_hand(&self) -> &GoalTables {
        self.goals.last().expect("a goal has been selected")
    }

    /// The heuristic for a search that takes the blank to this cell, if any serves it unplanned.
    pub fn heuristic_for(&self, blank_home: usize) -> Option<&Loaded> {
        self.in_hand().heuristic_for(blank_home)
    }

    /// Changes whenever [`heuristic_for`](Self::heuristic_for) does.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Counts the times that [`prepare`](Self::prepare) has succeeded.
    pub fn preparations(&self) -> u64 {
        self.preparations
    }

    pub fn supply(&self) -> Supply<'_> {
        let (tables, size) = (self.in_hand(), self.in_hand().goal().size());
        Supply {
            offers: tables.offers(),
            pricing: tables.pricing(self.may_use_library),
            planner_tables: tables.planner_tables(),
            automaton: self.automata.get(size, Ties::KeepFirst).0,
            is_automaton_used: tables.puzzle.metric() == Metric::Single,
        }
    }

    pub fn workload(&self, waiting: usize) -> Workload {
        Workload { waiting, ..self.in_hand().workload }
    }

    /// Notes that a board of the goal in hand has had its turn, and the work that speaks for tables.
    pub fn note_board(&mut self, work: f64) {
        if let Some(tables) = self.goals.last_mut() {
            tables.workload.done += 1;
            tables.workload.spent += work;
        }
    }

    /// Gets something for the goal in hand. If that fails as if cancelled, it was not done by the
    /// deadlines, and can be tried again.
    pub fn prepare(&mut self, what: Preparation, deadlines: Deadlines) -> Result<()> {
        let earlier_bytes = self.table_bytes() - self.in_hand().bytes();
        let room =
            self.store.memory.saturating_sub(PROGRAM_BYTES + self.input_bytes + earlier_bytes);
        let tables = self.goals.last_mut().expect("a goal has been selected");
        match what {
            Preparation::Prices => tables.find_offers(&self.store, room),
            Preparation::Tables(offer) => {
                self.generation += u64::from(tables.take_offer(offer, &self.store, deadlines)?);
            }
            Preparation::Automaton(length) => {
                let stop = Stop { deadline: deadlines.load, ..self.store.monitor.stop() };
                self.automata.lengthen(tables.goal().size(), Ties::KeepFirst, length, &stop)?;
            }
        }
        self.preparations += 1;
        Ok(())
    }

    /// The planner's choices around one cell, if the tables held make up any.
    pub fn candidates(&mut self, blank_home: usize) -> Result<Option<Arc<Candidates>>> {
        let tables = self.goals.last_mut().expect("a goal has been selected");
        tables.candidates(blank_home, &self.store)
    }

    /// The longest so far for the goal in hand.
    pub fn automaton(&self) -> &Automaton {
        self.automata.get(self.in_hand().goal().size(), Ties::KeepFirst).1
    }

    /// The automaton of exactly this length, as a saved iteration or a list of all solutions needs.
    pub fn exact_automaton(
        &mut self,
        size: Size,
        ties: Ties,
        length: usize,
    ) -> Result<Arc<Automaton>> {
        self.automata.exactly(size, ties, length, &self.store.monitor.stop())
    }

    pub fn set_input_bytes(&mut self, bytes: u64) {
        self.input_bytes = bytes;
        self.warn_if_over_memory();
    }

    fn table_bytes(&self) -> u64 {
        self.goals.iter().map(GoalTables::bytes).sum()
    }

    fn bytes_held(&self) -> u64 {
        PROGRAM_BYTES + self.input_bytes + self.table_bytes()
    }

    /// The memory that is left for a search.
    pub fn search_memory(&self) -> u64 {
        let left = self.store.memory.saturating_sub(self.bytes_held());
        ((SEARCH_MEMORY * left as f64) as u64).max(MIN_SEARCH_BYTES)
    }

    fn warn_if_over_memory(&self) {
        if self.bytes_held() > self.store.memory && !self.has_warned_of_memory.swap(true, Relaxed) {
            let parts = [
                (PROGRAM_BYTES, "the program itself"),
                (self.table_bytes(), "the tables that were asked for"),
                (self.input_bytes, "the boards, since a total time holds them all"),
            ];
            let parts = parts.iter().filter(|(bytes, _)| *bytes > 0);
            let parts: Vec<_> = parts
                .map(|&(bytes, what)| format!("{} for {what}", ByteSize(bytes).display().si()))
                .collect();
            let parts = parts.join(", and ");
            self.monitor().warn(format!("the memory limit may be passed: it takes about {parts}"));
        }
    }
}
