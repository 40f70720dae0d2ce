//! Depth-first search: always go on to the first board not seen yet, and back up at a dead end.
//! It wanders through the boards with no sense of direction, so its solutions are enormous.

use super::{Budget, visited::Visited};
use crate::{
    puzzle::{Move, Position},
    search::Run,
};

pub(crate) fn dfs(start: &Position, budget: &Budget<'_>) -> Run {
    let mut visited = Visited::new(start, budget);
    // Each board on the current path, and how many of its moves have been tried.
    let mut path = vec![(0, 0u8)];
    loop {
        let path_bytes = size_of_val(&path[..]);
        let Some((board, tried)) = path.last_mut() else { break };
        if *tried == 0 && visited.is_goal(*board) {
            return visited.finish(Some(*board), 0);
        }
        if *tried == 0 && !visited.may_expand(path_bytes) {
            break;
        }
        let Some(&direction) = Move::ALL.get(usize::from(*tried)) else {
            path.pop();
            continue;
        };
        *tried += 1;
        if let Some((child, true)) = visited.step(*board, direction) {
            path.push((child, 0));
        }
    }
    visited.finish(None, 0)
}
