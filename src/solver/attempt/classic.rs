//! The algorithms that run in one go.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Attempt, Work};
use crate::{
    Algorithm, Evaluator, Event, Heuristic, Puzzle, Request, Result, Setting,
    beam::{Beam, BeamSearch, GuessBeam},
    classic::{self, AStar, Budget},
    error::message,
    heuristic::Plain,
    proof::Direction,
    puzzle::Position,
    reduce::reduce,
    resources::{GoalHandle, Resources},
    schedule::{
        Ranking, Step, cost, get_tables,
        tuning::{BEAM_FILL, MIN_SAMPLE_WIDTH},
    },
    search::Run,
    system::Instant,
};

const DEFAULT_WIDTH: usize = 10_000;
/// A call of the caller's heuristic may cost far more than one of its boards.
const CUSTOM_BATCH: usize = 256;
/// A* runs out of memory before it has done more work than this.
const MAX_ASTAR_WORK: f64 = 3e8;
/// Better tables make a beam's answer shorter, which is worth this many times its own cost.
const BEAM_WORTH: f64 = 10.0;

impl Attempt {
    /// The request's algorithm. `textbook` needs the evaluator.
    pub fn run_classic(
        &mut self,
        puzzle: &Puzzle,
        request: &Request,
        evaluator: Option<Evaluator>,
        resources: &mut Resources,
    ) -> Result<()> {
        let (position, algorithm) = (puzzle.position(), request.algorithm);
        let is_guided = matches!(algorithm, Algorithm::AStar | Algorithm::Beam);
        // The others open no table, even if one is named.
        let heuristic = if is_guided { &request.heuristic } else { &Heuristic::default() };
        if !request.heuristic.is_custom() {
            self.bounds.raise_to_plain(Plain::LinearConflict);
        }
        let Some(mut goal) = self.select(puzzle, heuristic, resources)? else { return Ok(()) };
        self.clock.resume();
        let mut search = None;
        if is_guided && (algorithm != Algorithm::Beam || self.ranking(&goal) != Ranking::Guess) {
            self.get_tables_for(request, &mut goal)?;
            search = Some(self.search(Direction::Forward, &goal)?);
        }
        // These algorithms report no progress of their own.
        goal.monitor().report(Event::SearchEnded);
        let budget = Budget { stop: &self.clock.stop(), memory: goal.search_memory() };
        let mut run = match (algorithm, &search) {
            _ if let Some(own) = &evaluator => {
                classic::textbook(own.cursor(puzzle.board())?, budget.stop)
            }
            (Algorithm::Bfs, _) => classic::bfs(&position, &budget),
            (Algorithm::Dfs, _) => classic::dfs(&position, &budget),
            (Algorithm::Weighted, _) => classic::weighted(&position, request.weight, &budget),
            (Algorithm::AStar, Some(search)) => {
                let batch =
                    request.batch.unwrap_or(if search.is_trusted() { 1 } else { CUSTOM_BATCH });
                search.engine().astar(AStar { weight: self.weight, batch }, &budget)
            }
            (Algorithm::Beam, Some(search)) => {
                beam(search.engine(), position, request, &goal, &budget)
            }
            (Algorithm::Beam, None) => beam(
                &GuessBeam::new(position.clone().into(), false),
                position,
                request,
                &goal,
                &budget,
            ),
            _ => {
                let (moves, counts) = reduce(&position.clone().into(), 0);
                Run { moves: Some(moves), counts, stored: 1, ..Run::new(position) }
            }
        };
        search.iter().try_for_each(|own| own.heuristic().check())?;
        evaluator.iter().try_for_each(Evaluator::check)?;
        let stored = Some(run.stored).filter(|_| evaluator.is_none());
        if run.moves.is_none() && stored.is_some() && !budget.stop.cancel.is_cancelled() {
            let cause = match algorithm {
                _ if budget.stop.nodes_left() == Some(0) => message!["ran out of nodes"],
                _ if budget.stop.is_due() => message!["ran out of time"],
                Algorithm::Beam => {
                    message!["lost its way; a larger ", Setting::new("width"), " may help"]
                }
                _ => message!["ran out of memory"],
            };
            goal.monitor().warn(message![
                format!("{algorithm} "),
                cause,
                format!(", with {} boards stored. The default, ", run.stored),
                Setting::of("algorithm", "auto"),
                ", needs little memory and always answers",
            ]);
        }
        self.work =
            Work { counts: run.counts, iterations: std::mem::take(&mut run.iterations), stored };
        self.bounds.take_run(run);
        Ok(())
    }

    /// Gets the best tables that the search ahead would repay.
    fn get_tables_for(&mut self, request: &Request, goal: &mut GoalHandle<'_>) -> Result<()> {
        if !goal.available().has_more() {
            return Ok(());
        }
        // Solutions are seldom less than a fifth longer than Manhattan distance.
        let (search, manhattan) =
            (self.search(Direction::Forward, goal)?, self.position().manhattan());
        let bound = manhattan + manhattan / 10 * 2;
        let beam =
            cost::BEAM_NODE * f64::from(bound) * request.width.unwrap_or(DEFAULT_WIDTH) as f64;
        let most =
            if request.algorithm == Algorithm::Beam { BEAM_WORTH * beam } else { MAX_ASTAR_WORK };
        let work = self.tree(&search, bound, MIN_SAMPLE_WIDTH, goal).size.min(most);
        drop(search);
        while !self.history.is_preparation_late {
            let (time, workload) =
                (self.clock.time(goal.machine.cores), goal.workload(self.waiting));
            let step = get_tables(&goal.available(), &workload, &time, work, u64::MAX);
            let Some(Step::Prepare { what, is_shared }) = step else { break };
            self.prepare(what, is_shared, goal)?;
        }
        Ok(())
    }
}

fn beam(
    searcher: &dyn BeamSearch,
    position: Position,
    request: &Request,
    goal: &GoalHandle<'_>,
    budget: &Budget<'_>,
) -> Run {
    let widest = searcher.widest(budget.memory);
    if request.width.is_some_and(|wanted| wanted > widest) {
        goal.monitor().warn(format!("the memory limit narrows the beam to {widest}"));
    }
    // A beam that needs several times the moves of reduction is going round in circles.
    let bound = 4 * reduce(&position.clone().into(), 0).0.len() as u32;
    let (automaton, width) = (&*goal.automaton, request.width.unwrap_or(DEFAULT_WIDTH).min(widest));
    let now = Instant::now();
    let due =
        budget.stop.deadline.map(|end| now + end.saturating_duration_since(now).mul_f64(BEAM_FILL));
    let stored = AtomicU64::new(1);
    let progress = |layer: u64| _ = stored.fetch_max(layer, Relaxed);
    let (moves, counts) = searcher.beam(&Beam {
        automaton,
        bound,
        width,
        due,
        stop: budget.stop,
        progress: &progress,
    });
    Run { moves, counts, stored: stored.into_inner(), ..Run::new(position) }
}
