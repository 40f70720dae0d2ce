//! The search for the set of partitions that makes the trees of random boards smallest.
//!
//! It adds partitions greedily, each with its mirror image, and then reconsiders them one by one.
//! Each choice is a race: all options are tried on a few boards, and the best go on to more.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use rayon::prelude::*;

use super::{Study, compare::AUTOMATON};
use crate::{
    Error, Event, Goal, Puzzle, RandomBoards, Result, Size,
    heuristic::{Additive, MAX_PARTITIONS, Partition, PartitionFile, Scheme, View, pool::Pool},
    puzzle::{CellSet, Position},
    search::{Automaton, Simd, Ties, sample::Sampling, with_tables},
    system::Monitor,
    table::{TableKey, check_size},
};

const BOARDS: usize = 384;
const FIRST_HEAT: usize = 12;
/// After the first race, only so many of the options that did best in it are tried.
const SHORTLIST: usize = 300;
const SAMPLE_WIDTH: usize = 30;
/// The nodes spent on finding each board a solution, which sets its bound.
const SOLVING_EFFORT: f64 = 6e5;
/// With more moves than this above Manhattan distance, a tree is too large to estimate.
const MAX_SPARE_MOVES: u32 = 50;

/// What [`Study::tune`] should look for.
#[derive(Clone, Debug)]
#[must_use]
pub struct Tuning {
    size: Size,
    table_bytes: u64,
    goal: Goal,
    partitions: usize,
    seed: u64,
}

impl Tuning {
    /// For boards of this size, with tables of at most so many bytes in all.
    pub fn new(size: Size, table_bytes: u64) -> Self {
        Self { size, table_bytes, goal: Goal::Last, partitions: 8, seed: 0 }
    }

    /// Only its blank's cell matters. Default: [`Goal::Last`].
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// The most partitions, mirror images included, which is the lookups a node. Default: 8.
    pub fn partitions(self, partitions: usize) -> Self {
        Self { partitions, ..self }
    }

    /// Picks the boards to tune on. Default: 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

/// The result of [`Study::tune`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuned {
    /// The text of a partition file.
    pub file: String,
    /// As in [`Measured::partitions`](crate::Measured::partitions).
    pub partitions: Vec<String>,
    /// The size of their tables.
    pub table_bytes: u64,
}

impl Study {
    /// Searches for the best partitions, which takes a few minutes. It builds up to 7 GB of
    /// candidates' tables, and afterwards removes those it built and did not choose.
    pub fn tune(&mut self, tuning: &Tuning) -> Result<Tuned> {
        let &Tuning { size, table_bytes, partitions, seed, .. } = tuning;
        check_size(size)?;
        if !(1..=MAX_PARTITIONS).contains(&partitions) {
            return Err(Error::Usage(format!("ask for 1 to {MAX_PARTITIONS} partitions")));
        }
        let blank_home = tuning.goal.board(size)?.blank();
        let room = self.solver.store().memory / 3;
        let pool = self.solver.install(|| Pool::new(size, blank_home, table_bytes, room))?;
        // The stream is set apart from that of `generate`, so that its boards are unseen ones.
        let puzzles = RandomBoards::new(size, &tuning.goal, !seed)?.take(BOARDS);
        let puzzles = puzzles.map(|board| Puzzle::new(board, tuning.goal.clone()));
        let puzzles: Vec<_> = puzzles.collect::<Result<_, _>>()?;
        let references = self.references(&puzzles, SOLVING_EFFORT)?;
        let boards = puzzles.iter().zip(references).map(|(puzzle, reference)| {
            let position = puzzle.position();
            let bound = reference.bound.min(position.manhattan() + MAX_SPARE_MOVES);
            (position, bound)
        });

        let (store, monitor) = (self.solver.store(), self.solver.monitor());
        let is_new = |key: &TableKey| !store.folder.file(*key).exists();
        let mut unwanted: BTreeSet<_> = pool.scheme.keys().into_iter().filter(is_new).collect();
        let chosen = self.solver.install(|| {
            let automaton = Automaton::new(size, AUTOMATON, Ties::KeepFirst, &monitor.stop());
            let judge = Judge {
                views: View::open_all(&pool.scheme, store)?,
                automaton: automaton.ok_or(Error::Interrupted)?,
                boards: boards.collect(),
                pool: &pool,
                monitor,
            };
            judge.choose(partitions)
        });
        monitor.report(Event::SearchEnded);
        let scheme = chosen.map(|chosen| Scheme::new(size, blank_home, chosen));
        scheme.iter().flat_map(Scheme::keys).for_each(|key| _ = unwanted.remove(&key));
        let files = unwanted.into_iter().map(|key| store.folder.file(key));
        let removed = store.folder.remove(&files.filter(|file| file.exists()).collect::<Vec<_>>());
        let scheme = scheme?;
        if let Err(error) = removed {
            monitor.warn(&format!("the candidates' tables were not removed: {error}"));
        }
        let table_bytes = store.folder.bytes(&scheme.keys())?;
        Ok(Tuned { file: PartitionFile::text_of(&scheme), partitions: scheme.grids(), table_bytes })
    }
}

struct Judge<'a> {
    pool: &'a Pool,
    views: HashMap<CellSet, View>,
    automaton: Automaton,
    /// Each with its bound.
    boards: Vec<(Position, u32)>,
    monitor: &'a Monitor,
}

type Set = Vec<Partition>;

impl Judge<'_> {
    fn choose(&self, count: usize) -> Result<Set> {
        // The first race is about as long as four others.
        let (mut races, expected) = (0, 3 + count.div_ceil(2) + count);
        let mut race = |sets: Vec<Set>| {
            self.monitor
                .report(Event::Studying { done: (races as f64 / expected as f64).min(1.0) });
            races += if races == 0 { 4 } else { 1 };
            self.ranked(sets)
        };
        let twins = race(self.pool.twins(count.min(2)))?;
        let singles: Vec<_> = twins.iter().flatten().map(|one| vec![one.clone()]).collect();
        let mut chosen = twins[0].clone();
        while chosen.len() < count {
            let additions = if count - chosen.len() > 1 { &twins } else { &singles };
            let Some(best) = race(self.extended(&chosen, additions))?.into_iter().next() else {
                break;
            };
            chosen = best;
        }
        let mut score = self.score(&chosen, 0..BOARDS)?;
        for doubted in chosen.clone().into_iter().filter(|_| count > 1) {
            let others: Set = chosen.iter().filter(|&other| *other != doubted).cloned().collect();
            // A race can be lost by bad luck, so its winner has to beat the set as it is.
            if let Some(rival) = race(self.extended(&others, &singles))?.into_iter().next() {
                let its_score = self.score(&rival, 0..BOARDS)?;
                if its_score < score {
                    (chosen, score) = (rival, its_score);
                }
            }
        }
        Ok(chosen)
    }

    /// The set with each of the first additions that are new to it and keep it within the budget.
    fn extended(&self, set: &Set, additions: &[Set]) -> Vec<Set> {
        let new = additions.iter().filter(|addition| addition.iter().all(|one| !set.contains(one)));
        let sets = new.map(|addition| [&set[..], addition].concat());
        sets.filter(|set| self.pool.affords(set)).take(SHORTLIST).collect()
    }

    /// The best first. Each heat doubles the boards and keeps a third of the sets.
    fn ranked(&self, sets: Vec<Set>) -> Result<Vec<Set>> {
        let mut scored: Vec<_> = sets.into_iter().map(|set| (0.0, set)).collect();
        let (mut left, mut boards) = (scored.len(), 0..FIRST_HEAT);
        while left > 1 && boards.end <= BOARDS {
            scored[..left].par_iter_mut().try_for_each(|(score, set)| {
                self.score(set, boards.clone()).map(|more| *score += more)
            })?;
            scored[..left].sort_by(|a, b| a.0.total_cmp(&b.0));
            (left, boards) = (left.div_ceil(3).max(left.min(3)), boards.end..2 * boards.end);
        }
        Ok(scored.into_iter().map(|(_, set)| set).collect())
    }

    /// Logarithms are summed, or the hardest board would decide alone.
    fn score(&self, set: &Set, boards: std::ops::Range<usize>) -> Result<f64> {
        let Scheme { size, blank_home, .. } = self.pool.scheme;
        let scheme = Scheme::new(size, blank_home, set.iter().cloned());
        let (tables, stop) =
            (Arc::new(Additive::from_views(scheme, &self.views)), self.monitor.stop());
        let nodes = |index: usize| {
            self.monitor.check()?;
            let (position, bound) = &self.boards[index];
            let (automaton, width, seed) = (&self.automaton, SAMPLE_WIDTH, index as u64);
            let sampling = Sampling { automaton, bound: *bound, width, seed, stop: &stop };
            let size = with_tables(&tables, position, Simd::IfAvailable)?.sample(&sampling).size;
            Ok(size.min(1e30).ln_1p())
        };
        boards.map(nodes).sum()
    }
}
