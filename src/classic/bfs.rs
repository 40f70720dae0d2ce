//! Breadth-first search: every board one move away, then every board two moves away, and so on.
//! The first solution is a shortest one, but each further move about doubles the memory.

use super::{Budget, visited::Visited};
use crate::{
    puzzle::{Move, Position},
    search::Run,
};

pub(crate) fn bfs(start: &Position, budget: &Budget<'_>) -> Run {
    let mut visited = Visited::new(start, budget);
    // Boards are numbered in the order they were found, so the queue is just the next number.
    let mut board = 0;
    loop {
        let depth = visited.link(board).depth;
        if visited.is_goal(board) {
            return visited.finish(Some(board), depth);
        }
        if !visited.may_expand(0) {
            return visited.finish(None, depth);
        }
        for direction in Move::ALL {
            visited.step(board, direction);
        }
        board += 1;
    }
}
