//! The algorithms that run in one go.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Instant,
};

use super::{Algorithm, Solution, clock::Clock, cost, workshop::Workshop};
use crate::{
    Error, Puzzle, Result,
    heuristic::Plain,
    puzzle::Position,
    search::{
        Engine, Ties,
        beam::{Beam, Finder, learned::Learned},
        classic::{self, Limits, Run},
        reduce::reduce,
        sample::Sampling,
    },
};

const DEFAULT_WIDTH: usize = 10_000;

/// `puzzle` must be solvable.
pub(super) fn solve(
    shop: &mut Workshop,
    puzzle: &Puzzle,
    mut clock: Clock,
    waiting: usize,
) -> Result<Solution> {
    clock.resume();
    let (position, algorithm) = (puzzle.position(), shop.options.algorithm);
    let run = match run(shop, puzzle, &mut clock, waiting) {
        Err(Error::Interrupted) => Run::default(),
        run => run?,
    };
    let stop = clock.stop();
    if run.moves.is_none() && !stop.cancel.is_cancelled() {
        let cause = match algorithm {
            _ if stop.is_due() => "ran out of time",
            Algorithm::Beam => "lost its way; a larger --width may help",
            _ => "ran out of memory",
        };
        shop.options.monitor.warn(&format!(
            "{algorithm} {cause}, with {} boards stored. \
             The default, --algorithm auto, needs little memory and always answers",
            run.stored
        ));
    }
    let lower = position.rounded_up(run.lower_bound.max(Plain::LinearConflict.value(&position)));
    let solution = Solution::new(puzzle, run.moves, lower, run.counts, clock.seconds());
    Ok(Solution { stored: Some(run.stored), ..solution })
}

fn run(shop: &mut Workshop, puzzle: &Puzzle, clock: &mut Clock, waiting: usize) -> Result<Run> {
    let (position, stop) = (puzzle.position(), clock.stop());
    let limits = Limits { stop: &stop, memory: shop.store.memory / 10 * 9 };
    Ok(match shop.options.algorithm {
        Algorithm::Bfs => classic::bfs(&position, &limits),
        Algorithm::Dfs => classic::dfs(&position, &limits),
        Algorithm::Weighted => classic::weighted(&position, shop.options.weight, &limits),
        Algorithm::Beam if shop.learns(position.size) => {
            shop.turn_to(puzzle.target(), clock)?;
            beam(shop, &Learned::new(position.clone()), &position, &limits)
        }
        algorithm @ (Algorithm::AStar | Algorithm::Beam) => {
            let engine = engine(shop, puzzle, clock, waiting)?;
            // Builds are off the clock, so they have moved the deadline.
            let limits = Limits { stop: &clock.stop(), memory: shop.spare_memory() };
            if algorithm == Algorithm::AStar {
                engine.astar(&position, &limits)
            } else {
                Run { lower_bound: engine.root_value(), ..beam(shop, &*engine, &position, &limits) }
            }
        }
        _ => {
            let (moves, counts) = reduce(&position, 0);
            Run { moves: Some(moves), lower_bound: 0, counts, stored: 1 }
        }
    })
}

/// An engine on the best tables that the search ahead would repay.
fn engine(
    shop: &mut Workshop,
    puzzle: &Puzzle,
    clock: &mut Clock,
    waiting: usize,
) -> Result<Box<dyn Engine>> {
    let (position, simd) = (puzzle.position(), shop.options.simd());
    shop.turn_to(puzzle.target(), clock)?;
    let engine = shop.shelf().engine(&position, simd)?;
    // Solutions are seldom less than a fifth longer than Manhattan distance.
    let likely_length = position.manhattan() + position.manhattan() / 10 * 2;
    let (automaton, stop) = (shop.automaton(Ties::KeepFirst), &clock.stop());
    let exact =
        engine.sample(&Sampling { automaton, bound: likely_length, width: 32, seed: 0, stop }).size;
    // Better tables make a beam's answer shorter, which is worth several times its own cost.
    let beam = 10.0
        * cost::BEAM_NODE
        * f64::from(likely_length)
        * shop.options.width.unwrap_or(DEFAULT_WIDTH) as f64;
    let need =
        if shop.options.algorithm == Algorithm::Beam { exact.min(beam) } else { exact.min(3e8) };
    shop.prepare(need, waiting, clock)?;
    shop.shelf().engine(&position, simd)
}

fn beam(shop: &Workshop, finder: &dyn Finder, position: &Position, limits: &Limits<'_>) -> Run {
    let widest = finder.widest(limits.memory);
    let wanted = shop.options.width.unwrap_or(DEFAULT_WIDTH);
    if shop.options.width.is_some() && wanted > widest {
        shop.options.monitor.warn(&format!("the memory limit narrows the beam to {widest}"));
    }
    // A beam that needs several times the moves of reduction is going round in circles.
    let bound = 4 * reduce(position, 0).0.len() as u32;
    let (automaton, width) = (shop.automaton(Ties::KeepFirst), wanted.min(widest));
    let due =
        limits.stop.deadline.map(|end| end - end.saturating_duration_since(Instant::now()) / 20);
    let stored = AtomicU64::new(1);
    let progress = |layer: u64| _ = stored.fetch_max(layer, Relaxed);
    let (moves, counts) =
        finder.beam(&Beam { automaton, bound, width, due, stop: limits.stop, progress: &progress });
    Run { moves, lower_bound: 0, counts, stored: stored.into_inner() }
}
