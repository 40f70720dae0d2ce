//! The search for the set of partitions that makes the trees of random boards smallest.

mod judge;

use std::collections::BTreeSet;

use judge::{BOARDS, Judge};

use super::{Study, compare::AUTOMATON};
use crate::{
    Error, Event, Goal, Puzzle, RandomBoards, Result, Size,
    error::check_standard,
    heuristic::{MAX_PARTITIONS, PartitionFile, Scheme, View, pool::Pool},
    kernel::{Automaton, Ties},
    table::{TableKey, check_size},
};

/// So many boards get a solution, for so many nodes each. All boards' bounds are then as far above
/// Manhattan distance as theirs are on average.
const SOLVED_BOARDS: usize = 32;
const SOLVING_EFFORT: f64 = 3e6;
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
        check_standard(&Puzzle::solved(size, &tuning.goal)?, "tuning")?;
        if !(1..=MAX_PARTITIONS).contains(&partitions) {
            return Err(Error::usage(format!("ask for 1 to {MAX_PARTITIONS} partitions")));
        }
        let blank_home = tuning.goal.board(size)?.blank();
        let room = self.solver.store().memory / 3;
        let pool = self.solver.install(|| Pool::new(size, blank_home, table_bytes, room))?;
        // The stream is set apart from that of `generate`, so that its boards are unseen ones.
        let puzzles = RandomBoards::new(size, &tuning.goal, !seed)?.take(BOARDS);
        let puzzles = puzzles.map(|board| Puzzle::new(board, tuning.goal.clone()));
        let puzzles: Vec<_> = puzzles.collect::<Result<_, _>>()?;
        let solved = self.references(&puzzles[..SOLVED_BOARDS], SOLVING_EFFORT)?;
        let positions = puzzles.iter().map(Puzzle::position);
        let spare = solved.iter().zip(positions.clone());
        let spare: u32 = spare.map(|(board, start)| board.length - start.manhattan()).sum();
        let spare = (spare / SOLVED_BOARDS as u32 / 2 * 2).saturating_sub(2).min(MAX_SPARE_MOVES);
        let boards = positions.map(|position| {
            let bound = position.manhattan() + spare;
            (position, bound)
        });

        let (store, monitor) = (self.solver.store(), self.solver.monitor());
        let is_new = |key: &TableKey| !self.folder.file(*key).exists();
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
        let files = unwanted.into_iter().map(|key| self.folder.file(key));
        let removed = self.folder.remove(&files.filter(|file| file.exists()).collect::<Vec<_>>());
        let scheme = scheme?;
        if let Err(error) = removed {
            monitor.warn(format!("the candidates' tables were not removed: {error}"));
        }
        let table_bytes = self.folder.bytes(&scheme.keys())?;
        Ok(Tuned { file: PartitionFile::text_of(&scheme), partitions: scheme.grids(), table_bytes })
    }
}
