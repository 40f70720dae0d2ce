//! The classic searches. All but `textbook` keep every board they have seen, which budget them.

mod astar;
mod bfs;
mod dfs;
mod textbook;
mod visited;
mod weighted;

pub(crate) use astar::astar;
pub(crate) use bfs::bfs;
pub(crate) use dfs::dfs;
pub(crate) use textbook::textbook;
pub(crate) use weighted::weighted;

use crate::system::Stop;

pub(crate) struct Budget<'a> {
    pub stop: &'a Stop,
    pub memory: u64,
}
