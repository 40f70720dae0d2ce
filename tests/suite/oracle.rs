//! Plain breadth-first search, which shares no code with the crate.

use std::collections::{HashMap, VecDeque};

use tilebase::Board;

/// For every board that can reach `goal`: its distance, and how many shortest solutions it has.
pub fn distances(goal: &Board) -> HashMap<Vec<u16>, (usize, u64)> {
    let (rows, cols) = (goal.size().rows(), goal.size().cols());
    let mut known = HashMap::from([(goal.tiles().to_vec(), (0, 1))]);
    let mut queue = VecDeque::from([goal.tiles().to_vec()]);
    while let Some(tiles) = queue.pop_front() {
        let (distance, paths) = known[&tiles];
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
        let touches = |cell: &usize| {
            (cell / cols).abs_diff(blank / cols) + (cell % cols).abs_diff(blank % cols) == 1
        };
        for cell in (0..rows * cols).filter(touches) {
            let mut next = tiles.clone();
            next.swap(blank, cell);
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
