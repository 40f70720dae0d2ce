//! The size of one iteration on each of many boards: counted where that is affordable, and
//! otherwise estimated.

use std::ops::ControlFlow;

use rayon::prelude::*;

use crate::{
    Result,
    engine::Engine,
    kernel::Automaton,
    schedule::cost,
    search::{
        ida::{Granularity, Limits},
        sample::Sampling,
    },
    system::{Instant, Stop},
};

const PILOT_WIDTH: usize = 32;
/// The nodes that are timed to price the estimated trees.
const TIMED_NODES: f64 = 2e6;
/// A tree this small is counted sooner than it is sampled well.
const ALWAYS_COUNTED: f64 = 20_000.0;

/// One heuristic on one board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// The heuristic's value for the board, rounded up if it is your own.
    pub h: u32,
    /// The same as it was given.
    pub value: f64,
    /// The nodes expanded in one whole iteration at the board's bound, or in the whole solve. Infinite above 1e30.
    pub expanded: f64,
    /// The time that takes one thread.
    pub seconds: f64,
    /// Whether the nodes and the time come from a sample of the tree.
    pub is_estimated: bool,
    /// For a whole solve, the nodes generated.
    pub generated: Option<u64>,
    /// The length that such a solve has found, unless it ran out of nodes or memory.
    pub length: Option<u32>,
}

impl Trial {
    pub(super) fn new(h: u32, expanded: f64, seconds: f64) -> Self {
        Self {
            h,
            value: h.into(),
            expanded,
            seconds,
            is_estimated: false,
            generated: None,
            length: None,
        }
    }
}

/// One board's engine, automaton and bound.
type Search<'a> = (Box<dyn Engine>, &'a Automaton, u32);

pub(super) struct Counter<'a> {
    /// By the board's index.
    pub search: &'a (dyn Fn(usize) -> Result<Search<'a>> + Sync),
    pub boards: usize,
    /// About the most nodes to count on all boards together.
    pub nodes: f64,
    /// For each thread's stack or sample.
    pub memory: u64,
    pub stop: &'a Stop,
}

impl Counter<'_> {
    pub fn trials(&self) -> Result<Vec<Trial>> {
        let boards = || (0..self.boards).into_par_iter().with_max_len(1);
        // The figures come from other samples than these. Keeping only the guesses that came out
        // high would bias the total.
        let pilots = boards().map(|board| Ok(self.estimate(board, Some(PILOT_WIDTH), 0)?.expanded));
        let pilots: Vec<_> = pilots.collect::<Result<_>>()?;
        let largest_counted = self.largest_counted(pilots.clone());
        let trial = |board: usize| {
            if pilots[board] <= largest_counted {
                let counted = self.count(board, pilots[board], 10.0 * pilots[board] + 1e6)?;
                if !counted.is_estimated {
                    return Ok(counted);
                }
            }
            self.estimate(board, None, 1)
        };
        let mut trials: Vec<_> = boards().map(trial).collect::<Result<_>>()?;

        let estimated = (0..self.boards).filter(|&board| trials[board].is_estimated);
        if let Some(board) = estimated.max_by(|&a, &b| pilots[a].total_cmp(&pilots[b])) {
            let timed =
                self.count(board, pilots[board].min(1e9), TIMED_NODES.min(self.nodes / 5.0))?;
            for trial in trials.iter_mut().filter(|trial| trial.is_estimated) {
                trial.seconds = trial.expanded * timed.seconds / timed.expanded.max(1.0);
            }
        }
        Ok(trials)
    }

    /// The cheapest trees are counted first.
    fn largest_counted(&self, mut sizes: Vec<f64>) -> f64 {
        sizes.sort_by(f64::total_cmp);
        let mut total = 0.0;
        let affordable = sizes.into_iter().take_while(|size| {
            total += size;
            total <= self.nodes
        });
        affordable.fold(ALWAYS_COUNTED, f64::max)
    }

    /// With no `width`, all boards together take a part of the time that counting may.
    fn estimate(&self, board: usize, width: Option<usize>, seed: u64) -> Result<Trial> {
        let (engine, automaton, bound) = (self.search)(board)?;
        let share = self.nodes / 5.0 / self.boards as f64 / f64::from(bound.max(1));
        let in_memory = self.memory as f64 / cost::sample_bytes(bound, 1.0);
        let width = width.unwrap_or((share.min(in_memory) as usize).clamp(200, 10_000));
        let size = engine
            .sample(&Sampling { left_out: 0, automaton, bound, width, seed, stop: self.stop })
            .size;
        Ok(Trial { is_estimated: true, ..Trial::new(engine.root_value(), size.round(), 0.0) })
    }

    /// Gives up after `most` nodes, and then marks what it did as estimated.
    fn count(&self, board: usize, expected: f64, most: f64) -> Result<Trial> {
        let (engine, automaton, bound) = (self.search)(board)?;
        let progress = |done: u64| match done as f64 > most {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        let limits = Limits { memory: self.memory, progress: &progress, ..Limits::new(self.stop) };
        let granularity = Granularity::new(expected, engine.node_bytes(), self.memory);
        let start = Instant::now();
        let units = engine.units(engine.rules(automaton, bound), expected, granularity);
        let outcome = units.search_all(&limits, &|_| ControlFlow::Continue(()));
        let trial = Trial::new(
            engine.root_value(),
            outcome.counts.expanded as f64,
            start.elapsed().as_secs_f64(),
        );
        Ok(Trial { is_estimated: !outcome.is_complete, ..trial })
    }
}
