//! Heuristics side by side, on the same boards and at the same bounds.

use std::{
    collections::{HashMap, hash_map::Entry},
    path::PathBuf,
};

use rayon::prelude::*;

use super::{Ratio, Study, Trial, counting::Counter, solving::Solve};
use crate::{
    Board, Error, Event, Heuristic, Puzzle, Request, Result, Status,
    classic::Budget,
    engine,
    error::check_standard,
    heuristic::{Description, Opened},
    kernel::{Automaton, Ties},
    puzzle::Target,
    resources::PROGRAM_BYTES,
    schedule::cost,
    system::Stop,
    table::{Keys, Needs},
};

/// The longest move strings that the automaton knows. It is the same for all heuristics.
pub(super) const AUTOMATON: usize = 10;
/// What the searches get, however little the tables leave.
const MIN_STACK_BYTES: u64 = 1 << 20;

/// One heuristic, for each goal of the boards.
type ByGoal<'a> = HashMap<&'a Board, (Description, Target)>;

fn keys_of(heuristic: &ByGoal<'_>) -> Keys {
    heuristic.values().fold(Keys::default(), |keys, (own, target)| keys.with(own.keys(target)))
}

/// The result of [`Study::compare`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// One for each puzzle, in order.
    pub boards: Vec<Reference>,
    /// One for each heuristic, in order.
    pub heuristics: Vec<Measured>,
}

/// What all heuristics are held to on one board.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Reference {
    /// The length of the best solution that a short search found.
    pub length: u32,
    /// Whether that is proved shortest.
    pub is_optimal: bool,
    /// The bound of the iteration: two below the length, which is what proves it.
    pub bound: u32,
}

/// One heuristic on all boards.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Measured {
    /// As it was given.
    pub name: String,
    /// Its partitions for the first board's goal, mirror images included. Each is a grid as in a
    /// partition file, with `/` between rows.
    pub partitions: Vec<String>,
    /// The size of its tables.
    pub table_bytes: u64,
    /// The time to build them all.
    pub build_seconds: f64,
    /// Whether that time is predicted, because some tables were there already.
    pub is_build_estimated: bool,
    /// One for each puzzle, in order.
    pub trials: Vec<Trial>,
    /// The boards that have a solution of fewer moves than its value.
    pub overestimates: usize,
    /// Its nodes over the first heuristic's, on all boards together. They are those expanded, or for whole solves
    /// those generated. `None` if either is infinite,
    /// or the first is zero.
    pub ratio: Option<Ratio>,
    /// The geometric mean of that ratio on each board, which a few hard boards cannot sway.
    pub typical_ratio: Option<Ratio>,
}

impl Measured {
    /// The heuristic's mean value.
    pub fn mean_h(&self) -> f64 {
        self.trials.iter().map(|trial| trial.value).sum::<f64>() / self.trials.len() as f64
    }

    /// The nodes expanded on all boards together.
    pub fn expanded(&self) -> f64 {
        self.trials.iter().map(|trial| trial.expanded).sum()
    }

    /// Those generated, for whole solves.
    pub fn generated(&self) -> Option<u64> {
        self.trials.iter().map(|trial| trial.generated).sum()
    }

    /// The time for all boards on one thread.
    pub fn seconds(&self) -> f64 {
        self.trials.iter().map(|trial| trial.seconds).sum()
    }

    /// The number of boards whose figures are estimates.
    pub fn estimated(&self) -> usize {
        self.trials.iter().filter(|trial| trial.is_estimated).count()
    }

    /// The number of whole solves that ran out of nodes or memory.
    pub fn unfinished(&self) -> usize {
        self.trials
            .iter()
            .filter(|trial| trial.generated.is_some() && trial.length.is_none())
            .count()
    }

    /// Of the solutions of whole solves, if all have finished.
    pub fn mean_length(&self) -> Option<f64> {
        let total: Option<f64> = self.trials.iter().map(|trial| trial.length.map(f64::from)).sum();
        Some(total? / self.trials.len() as f64)
    }
}

impl Study {
    /// The most puzzles in one comparison.
    pub const MAX_BOARDS: usize = 100_000;

    /// Runs, or estimates, one whole iteration for each puzzle and heuristic, or else the
    /// [algorithm](Self::algorithm). `auto` stands for
    /// the default tables of the size, with no planning. All puzzles must be solvable.
    pub fn compare(&mut self, puzzles: &[Puzzle], heuristics: &[Heuristic]) -> Result<Comparison> {
        if !(1..=Self::MAX_BOARDS).contains(&puzzles.len()) || heuristics.is_empty() {
            let most = Self::MAX_BOARDS;
            return Err(Error::usage(format!("give a heuristic, and from 1 to {most} boards")));
        }
        puzzles.iter().try_for_each(|puzzle| check_standard(puzzle, "a comparison"))?;
        if let Some(index) = puzzles.iter().position(|puzzle| !puzzle.is_solvable()) {
            return Err(Error::usage(format!("board {} is unsolvable", index + 1)));
        }
        let describe = |heuristic: &Heuristic| {
            heuristic.check_adds_up()?;
            let mut by_goal = HashMap::new();
            for puzzle in puzzles {
                if let Entry::Vacant(slot) = by_goal.entry(puzzle.target()) {
                    slot.insert((heuristic.describe(puzzle)?, puzzle.goal_set().clone()));
                }
            }
            Ok(by_goal)
        };
        let described: Vec<_> = heuristics.iter().map(describe).collect::<Result<_>>()?;
        // The builds come first, or the search for solutions might do them untimed.
        let start =
            |(heuristic, described): (&Heuristic, _)| self.start(heuristic, described, &puzzles[0]);
        let mut all: Vec<_> =
            heuristics.iter().zip(&described).map(start).collect::<Result<_>>()?;
        let effort = (3.0 * self.nodes / puzzles.len() as f64).clamp(3e6, 1e8);
        let boards = self.references(puzzles, effort)?;

        let mut first = Vec::new();
        for (nth, (measured, described)) in all.iter_mut().zip(&described).enumerate() {
            self.solver
                .monitor()
                .report(Event::Studying { done: nth as f64 / heuristics.len() as f64 });
            measured.trials = self.trials(puzzles, &boards, described)?;
            let is_over = |(trial, board): &(&Trial, &Reference)| trial.h > board.length;
            measured.overestimates = measured.trials.iter().zip(&boards).filter(is_over).count();
            let own = measured
                .trials
                .iter()
                .map(|trial| trial.generated.map_or(trial.expanded, |own| own as f64));
            if nth == 0 {
                first.extend(own.clone());
            }
            let pairs: Vec<_> = own.zip(first.iter().copied()).collect();
            (measured.ratio, measured.typical_ratio) =
                self.solver.install(|| (Ratio::of_totals(&pairs), Ratio::typical(&pairs)));
        }
        self.solver.monitor().report(Event::SearchEnded);
        Ok(Comparison { boards, heuristics: all })
    }

    /// Spends up to `effort` nodes on finding each puzzle a short solution.
    pub(super) fn references(&mut self, puzzles: &[Puzzle], effort: f64) -> Result<Vec<Reference>> {
        let solutions = self.solver.call(&Request::new())?.solve_with_effort(puzzles, effort)?;
        let reference = |solution: crate::Solution| {
            let length = solution.length().expect("every solvable puzzle gets a solution") as u32;
            let is_optimal = solution.status == Status::Optimal;
            Reference { length, is_optimal, bound: length.saturating_sub(2) }
        };
        Ok(solutions.into_iter().map(reference).collect())
    }

    /// Builds a heuristic's tables, and notes all that does not depend on the boards.
    fn start(
        &self,
        heuristic: &Heuristic,
        described: &ByGoal<'_>,
        first: &Puzzle,
    ) -> Result<Measured> {
        let (keys, store) = (keys_of(described), self.solver.store());
        let (own, target) = &described[first.target()];
        let (needs, before) = (store.check_room(keys.needs(store))?, store.time_building());
        let files = self.solver.install(|| keys.provide(store))?;
        let is_build_estimated = needs.missing < files.len();
        let predicted =
            cost::building(&Needs { missing: files.len(), build_work: needs.work_of_all, ..needs });
        let length =
            |file: &PathBuf| file.metadata().map(|own| own.len()).map_err(Error::storage(file));
        Ok(Measured {
            name: heuristic.to_string(),
            partitions: own.scheme(target).map_or(Vec::new(), |scheme| scheme.grids()),
            table_bytes: files.iter().map(length).sum::<Result<_>>()?,
            build_seconds: match is_build_estimated {
                true => cost::to_seconds(predicted, self.solver.resources.machine.cores),
                false => (store.time_building() - before).as_secs_f64(),
            },
            is_build_estimated,
            trials: Vec::new(),
            overestimates: 0,
            ratio: None,
            typical_ratio: None,
        })
    }

    fn trials(
        &self,
        puzzles: &[Puzzle],
        boards: &[Reference],
        described: &ByGoal<'_>,
    ) -> Result<Vec<Trial>> {
        let (solver, stop) = (&self.solver, &self.solver.monitor().stop());
        solver.install(|| {
            let (mut opened, mut automata) = (HashMap::new(), HashMap::new());
            for (&goal, (own, target)) in described {
                opened.insert(goal, own.open(target, solver.store(), Default::default())?);
                if let Entry::Vacant(slot) = automata.entry(goal.size()) {
                    let automaton = Automaton::new(goal.size(), AUTOMATON, Ties::KeepFirst, stop);
                    slot.insert(automaton.ok_or(Error::Interrupted)?);
                }
            }
            let search = |board: usize| {
                solver.monitor().check()?;
                let (goal, simd) = (puzzles[board].target(), solver.resources.machine.simd);
                let engine = engine::new(&opened[goal], &puzzles[board].problem(), simd)?;
                Ok((engine, &automata[&goal.size()], boards[board].bound))
            };
            let held = PROGRAM_BYTES + keys_of(described).needs(solver.store()).mapped;
            let memory = solver.store().memory.saturating_sub(held);
            let memory = (memory / 2).max(MIN_STACK_BYTES) / rayon::current_num_threads() as u64;
            let counter =
                Counter { search: &search, boards: boards.len(), nodes: self.nodes, memory, stop };
            let solve = |board: usize, (algorithm, limit): (_, Option<u64>)| {
                let ((engine, automaton, _), puzzle) = (search(board)?, &puzzles[board]);
                let stop = &Stop { nodes: limit.map(Stop::nodes), ..stop.clone() };
                let (heuristic, budget) = (&opened[puzzle.target()], Budget { stop, memory });
                Solve { puzzle, heuristic, engine: &*engine, automaton, budget }.trial(algorithm)
            };
            let trials = match self.algorithm {
                Some(how) => (0..boards.len())
                    .into_par_iter()
                    .with_max_len(1)
                    .map(|board| solve(board, how))
                    .collect(),
                None => counter.trials(),
            };
            let trials = trials.map(|trials| with_custom_values(trials, puzzles, &opened));
            solver.monitor().check()?;
            opened.values().try_for_each(Opened::check).and(trials)
        })
    }
}

/// Searches round and bound a caller's values. A comparison reports them as they are given.
fn with_custom_values(
    mut trials: Vec<Trial>,
    puzzles: &[Puzzle],
    opened: &HashMap<&Board, Opened>,
) -> Vec<Trial> {
    for (trial, puzzle) in trials.iter_mut().zip(puzzles) {
        let custom = opened[puzzle.target()].custom();
        if let Some(values) =
            custom.and_then(|own| own.values([&puzzle.position().homes[..]].into_iter()))
        {
            (trial.value, trial.h) = (values[0], values[0].ceil() as u32);
        }
    }
    trials
}
