//! The classic searches. All but `textbook` keep every board they have seen, so memory limits them.

mod astar;
mod bfs;
mod dfs;
mod textbook;
mod visited;
mod weighted;

pub(crate) use astar::{AStar, astar};
pub(crate) use bfs::bfs;
pub(crate) use dfs::dfs;
pub(crate) use textbook::textbook;
pub(crate) use weighted::weighted;

use crate::system::Stop;

#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    pub stop: &'a Stop,
    pub memory: u64,
}
