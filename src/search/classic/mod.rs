//! The classic searches. All but `textbook` keep every board they have seen, which limits them.

mod astar;
mod best_first;
mod bfs;
mod dfs;
mod textbook;
mod visited;
mod weighted;

pub(super) use astar::astar;
pub(crate) use best_first::BestFirst;
pub(super) use best_first::best_first;
pub(crate) use bfs::bfs;
pub(crate) use dfs::dfs;
pub(crate) use textbook::textbook;
pub(crate) use weighted::weighted;

use super::{Counts, TracedIteration};
use crate::{
    puzzle::Move,
    system::{Instant, Stop},
};

pub(crate) struct Limits<'a> {
    pub stop: &'a Stop,
    pub memory: u64,
}

#[derive(Default)]
pub(crate) struct Run {
    pub moves: Option<Vec<Move>>,
    lower_bound: u32,
    pub counts: Counts,
    pub stored: u64,
    pub iterations: Vec<TracedIteration>,
}

impl Run {
    /// Of a search that proves nothing.
    pub fn unproved((moves, counts): (Option<Vec<Move>>, Counts), stored: u64) -> Self {
        Self { moves, counts, stored, ..Self::default() }
    }

    fn note_iteration(&mut self, bound: u32, counts: Counts, started: Instant, exhausted: bool) {
        self.counts += counts;
        self.iterations.push(TracedIteration::new(bound, counts, started, exhausted));
    }

    /// What this search itself has proved.
    pub fn lower_bound(&self) -> u32 {
        self.lower_bound
    }
}
