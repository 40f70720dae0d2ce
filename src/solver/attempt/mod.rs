//! The work on one puzzle. It shows `schedule` where things stand, and takes the steps that come back.

mod assignments;
mod classic;
mod first_moves;
mod improving;
mod iterating;
mod planning;
mod reporting;
mod sampling;
mod splitting;
mod state;
mod steps;
mod trying_axes;

use std::{path::Path, sync::Arc, time::Duration};

use assignments::Assigned;
use first_moves::FirstMoves;
pub(super) use improving::guess_beam;
use iterating::Resumed;
pub(super) use iterating::Scope;
pub(super) use steps::{Observer, While};

use super::{Clock, Solution};
use crate::{
    Activity, Algorithm, Error, Event, Heuristic, Puzzle, Request, Result, SavedFault,
    heuristic::{Axes, Opened, Plain},
    kernel::{Counts, Weight},
    persist::{InHand, Standing},
    plan::planner::Planner,
    proof::{Bounds, Direction, Ledger, SavedAssignments, SavedIteration, Search},
    puzzle::{Move, Position},
    resources::{GoalHandle, Resources},
    schedule::{Aim, History, cost, tuning::NEEDS_NO_TABLE},
    search::TracedIteration,
    system::Instant,
};

pub(super) struct Attempt {
    /// All that the result's claims rest on.
    bounds: Bounds,
    aim: Aim,
    /// Solutions of this length or more are of no interest.
    ceiling: Option<u32>,
    /// A solution is good enough at so many percent above the lower bound, or at this many times it.
    within: f64,
    weight: Weight,
    /// Where the iterations on an untrusted heuristic have got to. It proves nothing.
    presumed: u32,
    first_moves: Option<FirstMoves>,
    work: Work,
    clock: Clock,
    history: History,
    /// The boards with a like goal that come after this one.
    waiting: usize,
    /// How many will share the last iteration.
    processes: usize,
    searches: Searches,
    /// Once the assignments of alike tiles are being searched.
    assigned: Option<Box<Assigned>>,
    /// An iteration that an earlier process left unfinished, until it is taken up.
    resumed: Option<Box<Resumed>>,
}

/// What the result says of its cost.
#[derive(Default)]
struct Work {
    counts: Counts,
    iterations: Vec<TracedIteration>,
    /// The most boards that a classic algorithm kept.
    stored: Option<u64>,
}

/// By [`Direction`].
#[derive(Default)]
struct Searches {
    /// That of the goal's tables when these were made.
    generation: Option<u64>,
    held: [Option<Arc<Search>>; 2],
    planners: [Option<Planner>; 2],
    /// If the forward search has axes, there is no backward search without them.
    axes: [Option<Arc<Axes>>; 2],
}

impl Searches {
    fn may_have(&self, direction: Direction) -> bool {
        self.axes[direction as usize].is_some() == self.axes[0].is_some()
    }
}

impl Attempt {
    pub fn new(bounds: Bounds, aim: Aim, clock: Clock) -> Self {
        let (first_moves, work, history, waiting, searches, assigned, resumed) = Default::default();
        let (ceiling, processes) = (None, 1);
        Self {
            bounds,
            aim,
            ceiling,
            within: 0.0,
            weight: Weight::ONE,
            presumed: 0,
            first_moves,
            work,
            clock,
            history,
            waiting,
            processes,
            searches,
            assigned,
            resumed,
        }
    }

    /// Takes from a request what is good enough.
    pub fn follow(&mut self, request: &Request) {
        self.within = request.within.unwrap_or(0.0);
        if matches!(request.algorithm, Algorithm::AStar | Algorithm::Ida) {
            self.weight = request.weight.map_or(Weight::ONE, Weight::new);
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

    /// Takes a solution as it is.
    pub fn offer(&mut self, moves: Vec<Move>) {
        self.bounds.offer(moves);
    }

    /// Raises the bound to one that needs no search, and starts the clock at so many seconds.
    pub fn start_at(&mut self, seconds: f64) {
        self.bounds.raise_to_plain(Plain::Manhattan);
        self.clock.set(seconds);
    }

    /// Goes on from where an earlier process had got to, by the file at `path`.
    pub fn restore(&mut self, puzzle: &Puzzle, saved: InHand, path: &Path) -> Result<()> {
        let InHand { standing, effort, iteration, assignments } = saved;
        self.bounds = standing.bounds(puzzle).map_err(|fault| Error::saved(path, fault))?;
        let Standing { expanded, generated, stored, seconds, iterations, .. } = standing;
        self.work = Work { counts: Counts { expanded, generated, lookups: 0 }, iterations, stored };
        self.history = History::restored(&effort);
        self.clock.set(seconds);
        let foreign = || Error::saved(path, SavedFault::Foreign);
        let restore = |own: &(SavedAssignments, Option<usize>)| {
            let all = own.0.restore(&self.bounds).filter(|all| own.1 < Some(all.all().len()));
            all.map(Assigned::new).ok_or_else(foreign)
        };
        self.assigned = assignments.as_ref().map(restore).transpose()?;
        let (assignment, path) = (assignments.and_then(|own| own.1), path.into());
        self.resumed =
            iteration.map(|(saved, ledger)| Box::new(Resumed { saved, ledger, assignment, path }));
        Ok(())
    }

    /// An attempt to list the shortest solutions, in the time that this one has left.
    pub fn for_listing(&self) -> Option<Self> {
        let listing = || Self::new(self.bounds.clone(), Aim::Enumerate, self.clock.clone());
        self.bounds.have_met().then(listing)
    }

    /// Says how many boards with a like goal come later, and how many processes share the proof.
    pub fn expect(&mut self, waiting: usize, processes: usize) {
        (self.waiting, self.processes) = (waiting, processes);
    }

    /// Gives it so much more time, within a deadline for all boards.
    pub fn start_turn(&mut self, length: Duration, deadline: Instant) {
        self.clock.start_turn(length, deadline);
        self.history.note_more_time();
    }

    /// Those of the board itself, even while one of its assignments is in hand.
    pub fn bounds(&self) -> &Bounds {
        self.assigned.as_ref().and_then(|own| own.set_aside()).unwrap_or(&self.bounds)
    }

    /// The bound of the next iteration in order.
    fn lower(&self) -> u32 {
        self.bounds.lower().max(self.presumed)
    }

    /// The length that a solution has to be below, to be of interest.
    fn best(&self) -> Option<u32> {
        self.bounds.upper().into_iter().chain(self.ceiling).min()
    }

    /// The lower bound that would make that good enough.
    fn upper(&self) -> Option<u32> {
        let enough = |best: u32| {
            let within = (100.0 * f64::from(best) / (100.0 + self.within)).ceil() as u32;
            self.bounds.round_up(within.min(self.weight.bound_for(best))).min(best)
        };
        self.best().map(|best| enough(best).max(self.lower()))
    }

    /// Whether no search can tell anything more of interest about the length.
    pub fn is_decided(&self) -> bool {
        self.upper() == Some(self.lower())
    }

    /// The tables of the puzzle's goal, which all steps need. `None` if it was stopped first.
    pub fn select<'a>(
        &self,
        puzzle: &Puzzle,
        heuristic: &Heuristic,
        resources: &'a mut Resources,
    ) -> Result<Option<GoalHandle<'a>>> {
        self.report(&resources.machine, Activity::Loading, None, 0);
        in_time(resources.select(puzzle, heuristic, self.clock.total_deadline))
    }

    /// The search in a direction that the goal's heuristic serves, or that has been planned.
    fn search(&mut self, direction: Direction, goal: &GoalHandle<'_>) -> Result<Arc<Search>> {
        let generation = Some(goal.generation());
        if self.searches.generation != generation {
            if self.searches.generation.is_some() {
                self.history.note_new_heuristic(self.ranking(goal));
            }
            self.searches = Searches { generation, ..Searches::default() };
            self.assigned
                .iter_mut()
                .filter(|own| own.set_aside().is_none())
                .for_each(|own| own.forget_searches());
        }
        if self.is_by_assignments(goal) {
            return self.leading_search(goal);
        }
        if let Some(search) = &self.searches.held[direction as usize] {
            return Ok(search.clone());
        }
        let problem = self.bounds.problem();
        let blank_home = [problem.target().blank_home, problem.blank()][direction as usize];
        let mut heuristic = goal.heuristic_for(blank_home).expect("it is served").clone();
        if let Some(axes) = &self.searches.axes[direction as usize] {
            heuristic = heuristic.with_axes(Some(axes.clone()));
        }
        let search = self.new_search(direction, goal.machine.using(heuristic), goal)?;
        self.bounds.raise_to_root(&search);
        if !search.is_trusted() {
            self.presumed = self.presumed.max(self.bounds.round_up(search.engine().root_value()));
        }
        Ok(self.searches.held[direction as usize].insert(Arc::new(search)).clone())
    }

    fn new_search(
        &self,
        direction: Direction,
        heuristic: Opened,
        goal: &GoalHandle<'_>,
    ) -> Result<Search> {
        Search::new(self.bounds.problem(), direction, heuristic, goal.machine.simd)
            .map(|own| own.weighted(self.weight))
    }

    /// For the steps that only single moves to one goal board are given.
    fn position(&self) -> &Position {
        self.bounds.problem().standard().expect("the step suits the problem")
    }

    /// The clock stops, the searches are let go, and the work counts towards later boards' tables.
    pub fn end_turn(&mut self, puzzle: &Puzzle, heuristic: &Heuristic, resources: &mut Resources) {
        self.clock.pause();
        let work = self.history.end_turn();
        resources.note_board(puzzle, heuristic, if work < NEEDS_NO_TABLE { 0.0 } else { work });
        self.let_go();
        resources.machine.store.monitor.report(Event::SearchEnded);
    }

    fn let_go(&mut self) {
        let is_decided = self.is_decided();
        self.searches = Searches::default();
        self.assigned.take_if(|own| is_decided || own.are_many());
        self.assigned.iter_mut().for_each(|own| own.forget_searches());
    }

    /// Makes sure that there is some solution, however little time is left, if that is the aim.
    pub fn secure(&mut self) {
        if self.aim == Aim::Improve && self.bounds.upper().is_none() {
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
    pub fn standing(&self, with_iterations: bool) -> Standing {
        let letters = |moves: &[Vec<_>]| moves.iter().map(|steps| Move::letters(steps)).collect();
        let Work { counts: Counts { expanded, generated, .. }, stored, ref iterations } = self.work;
        let iterations = if with_iterations { iterations.clone() } else { Vec::new() };
        let (bounds, first_moves) = (self.bounds().saved(), self.first_moves().map(letters));
        let seconds = self.clock.seconds();
        Standing {
            bounds,
            expanded,
            generated,
            stored,
            seconds,
            first_moves,
            iterations,
            memory: None,
        }
    }

    /// The same, with all that [`restore`](Self::restore) takes.
    pub fn in_hand(
        &self,
        with_iterations: bool,
        iteration: Option<(SavedIteration, Ledger)>,
    ) -> InHand {
        let (standing, effort) = (self.standing(with_iterations), self.history.saved());
        InHand {
            standing,
            effort,
            iteration,
            assignments: self.assigned.as_ref().map(|own| own.saved()),
        }
    }

    /// What is known now.
    pub fn solution(&self, puzzle: &Puzzle) -> Solution {
        let Work { counts: Counts { expanded, generated, .. }, stored, ref iterations } = self.work;
        let (first_moves, seconds) = (self.first_moves().map(Vec::from), self.clock.seconds());
        let (iterations, proved) = (iterations.clone(), Solution::new(puzzle, Some(&self.bounds)));
        Solution { expanded, generated, stored, seconds, first_moves, iterations, ..proved }
    }
}

fn node_cost(search: &Search) -> f64 {
    let has_tables = search.heuristic().additive().is_some();
    let axes = if search.heuristic().axes().is_some() { cost::AXES_NODE } else { 0.0 };
    cost::node(search.engine().node_bytes(), search.size().cells(), has_tables) + axes
}

/// Running out of time is no error: the board is answered with what is known.
fn in_time<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::Interrupted) => Ok(None),
        result => result.map(Some),
    }
}
