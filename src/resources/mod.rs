//! What a solver keeps from board to board: tables, automata, and the memory that they leave.

mod automata;
mod axes_tables;
mod disk;
mod goal_tables;
mod handle;
mod table_sets;

use std::sync::Arc;

use automata::Automata;
use bytesize::ByteSize;
use disk::DiskAllowance;
use goal_tables::GoalTables;
pub(crate) use handle::GoalHandle;

use crate::{
    Heuristic, Result,
    engine::Simd,
    heuristic::Opened,
    proof::TablesInUse,
    puzzle::Puzzle,
    schedule::cost::FIRST_AUTOMATON,
    system::{Instant, Stop},
    table::{Deadlines, Store},
};

/// What the program takes before it holds any table: code, stacks, buffers and the learned guess.
pub(crate) const PROGRAM_BYTES: u64 = 14_000_000;
/// The tables of so many goals are kept, while the earlier ones take only this share of the memory.
const MAX_GOALS: usize = 32;
const EARLIER_GOALS_MEMORY: f64 = 0.05;

/// What all goals share.
pub(crate) struct Machine {
    pub store: Store,
    pub simd: Simd,
    /// The threads of a search, and how many of them can run at once.
    pub threads: usize,
    pub cores: usize,
    /// Otherwise `auto` keeps to the default tables, whatever else the folder holds.
    pub may_use_library: bool,
    /// During a call that saves its work.
    pub in_use: Option<Arc<TablesInUse>>,
}

impl Machine {
    /// Every heuristic that a search is made with passes through here.
    pub fn using(&self, heuristic: Opened) -> Opened {
        self.in_use.iter().for_each(|in_use| in_use.note(&heuristic));
        heuristic
    }
}

pub(crate) struct Resources {
    pub machine: Machine,
    /// Counts the times that tables or an automaton have been made ready.
    pub preparations: u64,
    /// The latest comes last.
    goals: Vec<GoalTables>,
    automata: Automata,
    disk: DiskAllowance,
    /// Held by the caller for boards and their results.
    input_bytes: u64,
    has_warned_of_memory: bool,
}

/// Whether the same tables serve both.
pub(crate) fn are_alike(heuristic: &Heuristic, puzzle: &Puzzle, other: &Puzzle) -> bool {
    // A partition file can name tiles, and a caller's function is shown them.
    let names_tiles = heuristic.size().is_some() || heuristic.is_custom();
    let is_one_goal = puzzle.goal_set() == other.goal_set()
        || heuristic.searched(puzzle).goal_set() == heuristic.searched(other).goal_set();
    is_one_goal && (!names_tiles || puzzle.target() == other.target())
}

impl Resources {
    pub fn new(machine: Machine) -> Self {
        let (preparations, goals, automata, disk, input_bytes, has_warned_of_memory) =
            Default::default();
        Self { machine, preparations, goals, automata, disk, input_bytes, has_warned_of_memory }
    }

    /// The call may build so many bytes unasked, or else the default. One that `has_to_repeat` owes nothing
    /// to earlier calls, nor to what the system has in memory.
    pub fn start_call(&mut self, disk: Option<u64>, has_to_repeat: bool) {
        self.disk = DiskAllowance::new(disk);
        self.machine.store.heeds_page_cache = !has_to_repeat;
        if has_to_repeat {
            (self.goals, self.automata) = Default::default();
        }
    }

    /// Drops all that shapes the searches on a heuristic without tables.
    pub fn forget(&mut self, heuristic: &Heuristic) {
        self.goals.retain(|own| own.named != *heuristic);
        self.automata = Automata::default();
    }

    fn find(&self, puzzle: &Puzzle, heuristic: &Heuristic) -> Option<usize> {
        let serves =
            |own: &GoalTables| own.named == *heuristic && are_alike(heuristic, &own.puzzle, puzzle);
        self.goals.iter().rposition(serves)
    }

    /// A heuristic that the user has named is opened, and built if need be, by the deadline.
    pub fn select(
        &mut self,
        puzzle: &Puzzle,
        heuristic: &Heuristic,
        deadline: Option<Instant>,
    ) -> Result<GoalHandle<'_>> {
        let puzzle = &*heuristic.searched(puzzle);
        let held = self.find(puzzle, heuristic);
        if held.is_none_or(|index| index + 1 < self.goals.len()) {
            let (held, store) = (held.map(|index| self.goals.remove(index)), &self.machine.store);
            let kept_bytes = (EARLIER_GOALS_MEMORY * store.memory as f64) as u64;
            while self.goals.len() >= MAX_GOALS || self.table_bytes() > kept_bytes {
                self.goals.remove(0);
            }
            let deadlines = Deadlines { load: deadline, build: deadline, lock: deadline };
            self.goals.push(
                held.map_or_else(|| GoalTables::open(puzzle, heuristic, store, deadlines), Ok)?,
            );
            self.warn_if_over_memory();
        }
        let held_bytes = self.bytes_held();
        let Self { machine, preparations, goals, automata, disk, .. } = self;
        let tables = goals.last_mut().expect("it has been added");
        let automaton =
            automata.at_least(puzzle.board().size(), FIRST_AUTOMATON, &Stop::default())?;
        let room = machine.store.memory.saturating_sub(held_bytes - tables.all_bytes());
        Ok(GoalHandle { machine, automaton, tables, automata, disk, preparations, room })
    }

    /// Notes that a board has had its turn, and its work that speaks for tables.
    pub fn note_board(&mut self, puzzle: &Puzzle, heuristic: &Heuristic, work: f64) {
        if let Some(index) = self.find(puzzle, heuristic) {
            self.goals[index].workload.done += 1;
            self.goals[index].workload.spent += work;
        }
    }

    /// Unmaps every table that nothing else holds.
    pub fn release(&mut self) {
        self.goals.clear();
    }

    pub fn set_input_bytes(&mut self, bytes: u64) {
        self.input_bytes = bytes;
        self.warn_if_over_memory();
    }

    fn table_bytes(&self) -> u64 {
        self.goals.iter().map(GoalTables::all_bytes).sum()
    }

    fn bytes_held(&self) -> u64 {
        PROGRAM_BYTES + self.input_bytes + self.table_bytes()
    }

    fn warn_if_over_memory(&mut self) {
        let store = &self.machine.store;
        if self.bytes_held() > store.memory
            && !std::mem::replace(&mut self.has_warned_of_memory, true)
        {
            let parts = [
                (PROGRAM_BYTES, "the program itself"),
                (self.table_bytes(), "the tables that were asked for"),
                (self.input_bytes, "the boards, since a total time holds them all"),
            ];
            let part = |&(bytes, what): &(u64, &str)| {
                format!("{} for {what}", ByteSize(bytes).display().si())
            };
            let parts = Vec::from_iter(parts.iter().filter(|(bytes, _)| *bytes > 0).map(part))
                .join(", and ");
            store.monitor.warn(format!("the memory limit may be passed: it takes about {parts}"));
        }
    }
}
