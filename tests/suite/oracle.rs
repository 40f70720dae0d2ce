//! Plain breadth-first search, which shares no code with the crate.

use std::collections::{HashMap, VecDeque};

use tilebase::{Board, Metric};

/// For every board that can reach a goal: its distance, and how many shortest solutions it has.
pub type Distances = HashMap<Vec<u16>, (usize, u64)>;

/// In single moves to one board.
pub fn distances(goal: &Board) -> Distances {
    distances_to([goal.tiles().to_vec()], goal.size().cols(), Metric::Single)
}

pub fn distances_to(
    goals: impl IntoIterator<Item = Vec<u16>>,
    cols: usize,
    metric: Metric,
) -> Distances {
    let mut queue: VecDeque<_> = goals.into_iter().collect();
    let mut known: Distances = queue.iter().map(|goal| (goal.clone(), (0, 1))).collect();
    while let Some(tiles) = queue.pop_front() {
        let (distance, paths) = known[&tiles];
        for next in neighbours(&tiles, cols, metric) {
            let entry = known.entry(next.clone()).or_insert_with(|| {
                queue.push_back(next);
                (distance + 1, 0)
            });
            if entry.0 == distance + 1 {
                entry.1 += paths;
            }
        }
    }
    known
}

/// The boards that are one move away.
pub fn neighbours(tiles: &[u16], cols: usize, metric: Metric) -> Vec<Vec<u16>> {
    let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
    let (row, col, rows) = (blank / cols, blank % cols, tiles.len() / cols);
    let stride = cols as isize;
    let mut all = Vec::new();
    for (room, step) in [(row, -stride), (col, -1), (cols - 1 - col, 1), (rows - 1 - row, stride)] {
        let (mut next, mut cell) = (tiles.to_vec(), blank);
        for _ in 0..if metric == Metric::Multi { room } else { room.min(1) } {
            next.swap(cell, cell.wrapping_add_signed(step));
            cell = cell.wrapping_add_signed(step);
            all.push(next.clone());
        }
    }
    all
}

/// Every way to place the tiles, solvable or not.
pub fn all_boards(cells: usize) -> Vec<Vec<u16>> {
    (0..cells).fold(vec![Vec::new()], |boards, tile| {
        let with_tile =
            |board: &Vec<u16>, at| [&board[..at], &[tile as u16], &board[at..]].concat();
        boards.iter().flat_map(|board| (0..=tile).map(move |at| with_tile(board, at))).collect()
    })
}
