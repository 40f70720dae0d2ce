//! The work on one puzzle. It shows `schedule` where things stand, and takes the steps that come back.

mod first_moves;
mod improving;
mod planning;
mod proving;
mod reporting;
mod sampling;
mod state;

use std::sync::Arc;

use first_moves::FirstMoves;
pub(super) use proving::Allowance;

use super::{Clock, Solution};
use crate::{
    Activity, Error, Event, Puzzle, Result,
    heuristic::Plain,
    kernel::Counts,
    persist::Standing,
    plan::planner::Planner,
    proof::{Bounds, Direction, Search},
    puzzle::{Move, Position},
    resources::Resources,
    schedule,
    schedule::{Aim, History, IterateStep, Preparation, Step, cost, tuning::NEEDS_NO_TABLE},
    search::TracedIteration,
    system::Instant,
    table::Deadlines,
};

/// Small steps are reported only once a board has had this many seconds.
const QUIET_SECONDS: f64 = 0.1;

pub(super) struct Attempt {
    /// All that the result's claims rest on.
    pub bounds: Bounds,
    /// Solutions of this length or more are of no interest.
    ceiling: u32,
    first_moves: Option<FirstMoves>,
    pub counts: Counts,
    pub iterations: Vec<TracedIteration>,
    /// The most boards that a classic algorithm kept.
    pub stored: Option<u64>,
    pub clock: Clock,
    pub history: History,
    pub aim: Aim,
    /// The boards with a like goal that come after this one.
    pub waiting: usize,
    /// How many will share the last iteration.
    pub processes: usize,
    searches: Searches,
    /// The work for which the resources have been told that tables would help.
    noted_work: f64,
}

/// By [`Direction`].
#[derive(Default)]
struct Searches {
    /// That of the resources when these were made.
    generation: Option<u64>,
    held: [Option<Arc<Search>>; 2],
    planners: [Option<Planner>; 2],
}

impl Attempt {
    pub fn new(bounds: Bounds, aim: Aim, clock: Clock) -> Self {
        let (counts, iterations, stored, history, waiting, searches, noted_work) =
            Default::default();
        Self {
            bounds,
            ceiling: u32::MAX,
            first_moves: None,
            counts,
            iterations,
            stored,
            clock,
            history,
            aim,
            waiting,
            processes: 1,
            searches,
            noted_work,
        }
    }

    /// Takes a solution that the caller knows.
    pub fn start_from(&mut self, known: &[Move]) {
        self.bounds.offer(self.bounds.problem().shortened(Move::joined(known, &[])));
        // It may be far longer than a solution row by row, which later steps take for granted.
        if self.aim == Aim::Improve {
            self.answer_at_once();
        }
    }

    /// The length that a solution has to be below, to be of interest.
    fn upper(&self) -> Option<u32> {
        self.bounds.upper().map(|upper| upper.min(self.ceiling).max(self.bounds.lower()))
    }

    /// Whether no search can tell anything more of interest about the length.
    pub fn is_decided(&self) -> bool {
        self.upper() == Some(self.bounds.lower())
    }

    /// Makes the puzzle's goal the one in hand, which all steps need. Says whether that was done
    /// before the solver was stopped.
    pub fn select(&mut self, puzzle: &Puzzle, resources: &mut Resources) -> Result<bool> {
        self.report(resources, Activity::Loading, None, 0);
        in_time(resources.select(puzzle, self.clock.total_deadline))
    }

    /// `None` once the puzzle is proved, the time is up, or nothing more can be done. The clock runs
    /// from here until then, or until [`end_turn`](Self::end_turn).
    pub fn next_step(&mut self, resources: &Resources) -> Result<Option<Step>> {
        self.clock.resume();
        let forward = self.search(Direction::Forward, resources)?;
        let is_due = self.clock.stop().is_due();
        let step =
            if is_due { None } else { schedule::next_step(&self.state(&forward, resources)) };
        if step.is_none() {
            self.clock.pause();
        }
        Ok(step)
    }

    pub fn take(&mut self, step: Step, resources: &mut Resources) -> Result<()> {
        match step {
            Step::Prepare { what, is_shared } => self.prepare(what, is_shared, resources),
            Step::Plan { bound, width, .. } => self.plan(bound, width, resources),
            _ => self.take_search(step, resources.threads, resources),
        }
    }

    /// Takes the steps that are best taken on one thread, beside other boards. That is all that most
    /// boards of a batch need.
    pub fn take_small_steps(&mut self, resources: &Resources) -> Result<()> {
        while let Some(step) = self.next_step(resources)?.filter(|step| step.is_small()) {
            self.take_search(step, 1, resources)?;
        }
        self.clock.pause();
        if self.is_decided() {
            self.searches = Searches::default();
        }
        self.judge_first_moves(|next| next.take_small_steps(resources))
    }

    /// Takes every step to the end.
    pub fn run(&mut self, resources: &mut Resources) -> Result<()> {
        self.run_until(|_| false, f64::INFINITY, resources).map(drop)
    }

    /// Takes steps that cost up to `effort` in all, until an iteration comes up that `stops_here`,
    /// which it returns.
    pub fn run_until(
        &mut self,
        stops_here: impl Fn(&IterateStep) -> bool,
        mut effort: f64,
        resources: &mut Resources,
    ) -> Result<Option<IterateStep>> {
        while let Some(step) = self.next_step(resources)? {
            effort -= step.cost();
            match step {
                Step::Iterate(step) if stops_here(&step) => return Ok(Some(step)),
                _ if effort < 0.0 => break,
                _ => self.take(step, resources)?,
            }
        }
        Ok(None)
    }

    fn take_search(&mut self, step: Step, threads: usize, resources: &Resources) -> Result<()> {
        if !step.is_small() || self.clock.seconds() >= QUIET_SECONDS {
            let activity = match step {
                Step::BestFirst { .. } | Step::Iterate(_) => Activity::Proving,
                Step::Sample { .. } => Activity::Planning,
                _ => Activity::Beam,
            };
            self.report(resources, activity, None, 0);
        }
        match step {
            Step::Reduce { .. } => self.reduce(resources.cores),
            Step::Beam(beam) => self.beam(&beam, resources)?,
            Step::Sample { bound, width } => _ = self.sample(bound, width, resources)?,
            Step::BestFirst { allowance } => self.best_first(allowance, resources)?,
            Step::Iterate(iteration) => self.iterate(&iteration, threads, resources)?,
            Step::Plan { .. } | Step::Prepare { .. } => unreachable!("these change the resources"),
        }
        Ok(())
    }

    fn prepare(
        &mut self,
        what: Preparation,
        is_shared: bool,
        resources: &mut Resources,
    ) -> Result<()> {
        self.report(resources, Activity::Loading, None, 0);
        let (started, built_before) = (Instant::now(), resources.store.time_building());
        let deadlines = Deadlines {
            load: if is_shared { self.clock.total_deadline } else { self.clock.stop().deadline },
            build: self.clock.total_deadline,
            // Another process's build may take any time.
            lock: self.clock.is_limited().then_some(started),
        };
        let prepared = resources.prepare(what, deadlines);
        let built = resources.store.time_building() - built_before;
        self.clock.excuse(if is_shared { started.elapsed() } else { built });
        if let Preparation::Automaton(_) = what {
            self.history.forecasts.clear();
        }
        self.history.is_preparation_late = !in_time(prepared)?;
        Ok(())
    }

    /// The search in a direction that the heuristic in hand serves, or that has been planned.
    pub fn search(&mut self, direction: Direction, resources: &Resources) -> Result<Arc<Search>> {
        let generation = Some(resources.generation());
        if self.searches.generation != generation {
            if self.searches.generation.is_some() {
                self.history.note_new_heuristic(self.ranking(resources));
            }
            self.searches = Searches { generation, ..Searches::default() };
        }
        if let Some(search) = &self.searches.held[direction as usize] {
            return Ok(search.clone());
        }
        let problem = self.bounds.problem();
        let blank_home = [problem.target().blank_home, problem.blank()][direction as usize];
        let heuristic = resources.heuristic_for(blank_home).expect("it is served").clone();
        let search = Search::new(problem, direction, heuristic, resources.simd)?;
        self.bounds.raise_to_root(&search);
        Ok(self.searches.held[direction as usize].insert(Arc::new(search)).clone())
    }

    /// For the steps that only single moves to one goal board are given.
    fn position(&self) -> &Position {
        self.bounds.problem().standard().expect("the step suits the problem")
    }

    /// The clock stops, the searches are let go, and the work counts towards later boards' tables.
    pub fn end_turn(&mut self, resources: &mut Resources) {
        self.clock.pause();
        let work = self.history.spent_for_tables();
        let work = work - std::mem::replace(&mut self.noted_work, work);
        resources.note_board(if work < NEEDS_NO_TABLE { 0.0 } else { work });
        (self.searches, self.history.plan_rounds) = (Searches::default(), 0);
        self.history.forecasts.clear();
        resources.monitor().report(Event::SearchEnded);
    }

    /// Makes sure that there is some solution, however little time is left.
    pub fn secure(&mut self) {
        if self.bounds.upper().is_none() {
            self.answer_at_once();
        }
    }

    fn answer_at_once(&mut self) {
        self.clock.resume();
        self.reduce(1);
        self.bounds.raise_to_plain(Plain::Manhattan);
        self.clock.pause();
    }

    /// What is known now, for a file.
    pub fn standing(&self) -> Standing {
        Standing::new(&self.bounds, self.counts, self.stored, self.clock.seconds())
            .with_first_moves(self.first_moves())
    }

    /// What is known now. If the aim is to improve a solution, there always is one.
    pub fn solution(&mut self, puzzle: &Puzzle) -> Solution {
        if self.aim == Aim::Improve {
            self.secure();
        }
        let solution = Solution::new(puzzle, &self.bounds, self.counts, self.clock.seconds());
        let (first_moves, iterations) =
            (self.first_moves().map(Vec::from), self.iterations.clone());
        Solution { stored: self.stored, first_moves, iterations, ..solution }
    }
}

fn node_cost(search: &Search) -> f64 {
    let has_tables = search.heuristic().tables().is_some();
    cost::node(search.engine().node_bytes(), search.size().cells(), has_tables)
}

/// Running out of time is no error: the board is answered with what is known.
fn in_time(result: Result<()>) -> Result<bool> {
    match result {
        Err(Error::Interrupted) => Ok(false),
        result => result.map(|()| true),
    }
}
