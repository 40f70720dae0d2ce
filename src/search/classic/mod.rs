//! The textbook searches. Each keeps every board it has seen, which is what limits them.

mod astar;
mod best_first;
mod bfs;
mod dfs;
mod visited;
mod weighted;

pub(super) use astar::astar;
pub(crate) use best_first::BestFirst;
pub(super) use best_first::best_first;
pub(crate) use bfs::bfs;
pub(crate) use dfs::dfs;
pub(crate) use weighted::weighted;

use super::Counts;
use crate::{puzzle::Move, system::Stop};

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
}

impl Run {
    /// Of a search that proves nothing.
    pub fn unproved((moves, counts): (Option<Vec<Move>>, Counts), stored: u64) -> Self {
        Self { moves, lower_bound: 0, counts, stored }
    }

    /// What this search itself has proved.
    pub fn lower_bound(&self) -> u32 {
        self.lower_bound
    }
}
