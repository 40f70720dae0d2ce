//! The driver of the algorithms that run in one go.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Algorithm, Attempt, Options, Solver};
use crate::{
    Evaluator, Event, Puzzle, Result,
    beam::{Beam, Finder, learned::Learned},
    classic,
    classic::Limits,
    heuristic::Plain,
    proof::Direction,
    puzzle::Position,
    reduce::reduce,
    resources::Resources,
    schedule::{Ranking, cost, get_tables, tuning::BEAM_FILL},
    search::{Run, sample::Sampling},
    system::Instant,
};

const DEFAULT_WIDTH: usize = 10_000;
/// A* runs out of memory before it has done more work than this.
const MAX_ASTAR_WORK: f64 = 3e8;
/// Better tables make a beam's answer shorter, which is worth this many times its own cost.
const BEAM_WORTH: f64 = 10.0;

pub(super) fn run(solver: &mut Solver, puzzle: &Puzzle, attempt: &mut Attempt) -> Result<()> {
    let algorithm = solver.options.algorithm;
    puzzle.check_standard(&format!("--algorithm {algorithm}"))?;
    // Its counts must not depend on which tables have seemed worth getting.
    let evaluator =
        (algorithm == Algorithm::Textbook).then(|| solver.evaluator_for(puzzle.target()));
    let (evaluator, Solver { pool, options, resources, .. }) = (evaluator.transpose()?, solver);
    pool.install(|| search(puzzle, attempt, evaluator, options, resources))
}

fn search(
    puzzle: &Puzzle,
    attempt: &mut Attempt,
    evaluator: Option<Evaluator>,
    options: &Options,
    resources: &mut Resources,
) -> Result<()> {
    let (position, algorithm) = (puzzle.position(), options.algorithm);
    let is_guided = matches!(algorithm, Algorithm::AStar | Algorithm::Beam);
    let is_ready = !is_guided || attempt.select(puzzle, resources)?;
    attempt.clock.resume();
    let is_learned = algorithm == Algorithm::Beam && attempt.ranking(resources) == Ranking::Learned;
    let mut search = None;
    if is_ready && is_guided && !is_learned {
        get_tables_for(attempt, &position, options, resources)?;
        search = Some(attempt.search(Direction::Forward, resources)?);
    }
    // These algorithms report no progress of their own.
    resources.monitor().report(Event::SearchEnded);
    let limits = Limits { stop: &attempt.clock.stop(), memory: resources.search_memory() };
    let mut run = match (algorithm, &search) {
        _ if !is_ready => Run::default(),
        _ if let Some(own) = &evaluator => {
            classic::textbook(own.cursor(puzzle.board())?, limits.stop)
        }
        (Algorithm::Bfs, _) => classic::bfs(&position, &limits),
        (Algorithm::Dfs, _) => classic::dfs(&position, &limits),
        (Algorithm::Weighted, _) => classic::weighted(&position, options.weight, &limits),
        (Algorithm::AStar, Some(search)) => search.engine().astar(&position, &limits),
        (Algorithm::Beam, Some(search)) => {
            beam(search.engine(), puzzle, options, resources, &limits)
        }
        (Algorithm::Beam, None) => {
            beam(&Learned::new(position), puzzle, options, resources, &limits)
        }
        _ => {
            let (moves, counts) = reduce(&position, 0);
            Run::unproved((Some(moves), counts), 1)
        }
    };
    let stored = Some(run.stored).filter(|_| evaluator.is_none());
    if run.moves.is_none() && stored.is_some() && !limits.stop.cancel.is_cancelled() {
        let cause = match algorithm {
            _ if limits.stop.is_due() => "ran out of time",
            Algorithm::Beam => "lost its way; a larger --width may help",
            _ => "ran out of memory",
        };
        resources.monitor().warn(format!(
            "{algorithm} {cause}, with {} boards stored. \
             The default, --algorithm auto, needs little memory and always answers",
            run.stored
        ));
    }
    (attempt.counts, attempt.stored) = (run.counts, stored);
    attempt.iterations.append(&mut run.iterations);
    attempt.bounds.take_run(run);
    attempt.bounds.raise_to_plain(Plain::LinearConflict);
    Ok(())
}

/// Gets the best tables that the search ahead would repay.
fn get_tables_for(
    attempt: &mut Attempt,
    position: &Position,
    options: &Options,
    resources: &mut Resources,
) -> Result<()> {
    let (search, manhattan) =
        (attempt.search(Direction::Forward, resources)?, position.manhattan());
    // Solutions are seldom less than a fifth longer than Manhattan distance.
    let bound = manhattan + manhattan / 10 * 2;
    let beam = cost::BEAM_NODE * f64::from(bound) * options.width.unwrap_or(DEFAULT_WIDTH) as f64;
    let most =
        if options.algorithm == Algorithm::Beam { BEAM_WORTH * beam } else { MAX_ASTAR_WORK };
    if !resources.supply().has_more() {
        return Ok(());
    }
    let (automaton, stop) = (resources.automaton(), &attempt.clock.stop());
    let work = search
        .engine()
        .sample(&Sampling { automaton, bound, width: 32, seed: 0, stop })
        .size
        .min(most);
    drop(search);
    while !attempt.history.is_preparation_late {
        let (time, workload) =
            (attempt.clock.time(resources.cores), resources.workload(attempt.waiting));
        let Some(step) = get_tables(&resources.supply(), &workload, &time, work, u64::MAX) else {
            break;
        };
        attempt.take(step, resources)?;
    }
    Ok(())
}

fn beam(
    finder: &dyn Finder,
    puzzle: &Puzzle,
    options: &Options,
    resources: &Resources,
    limits: &Limits<'_>,
) -> Run {
    let widest = finder.widest(limits.memory);
    if options.width.is_some_and(|wanted| wanted > widest) {
        resources.monitor().warn(format!("the memory limit narrows the beam to {widest}"));
    }
    // A beam that needs several times the moves of reduction is going round in circles.
    let bound = 4 * reduce(&puzzle.position(), 0).0.len() as u32;
    let (automaton, width) =
        (resources.automaton(), options.width.unwrap_or(DEFAULT_WIDTH).min(widest));
    let now = Instant::now();
    let due =
        limits.stop.deadline.map(|end| now + end.saturating_duration_since(now).mul_f64(BEAM_FILL));
    let stored = AtomicU64::new(1);
    let progress = |layer: u64| _ = stored.fetch_max(layer, Relaxed);
    let found =
        finder.beam(&Beam { automaton, bound, width, due, stop: limits.stop, progress: &progress });
    Run::unproved(found, stored.into_inner())
}
