//! A shortest solution of the last nine cells or fewer, by plain IDA* on Manhattan distance.
//!
//! Such a search takes microseconds, which is less than a kernel takes to set up.

use crate::{
    kernel::Counts,
    puzzle::{Move, Position},
};

pub(crate) const MAX_CELLS: usize = 9;

struct Endgame {
    homes: [u8; MAX_CELLS],
    /// By two cells.
    distances: [[u8; MAX_CELLS]; MAX_CELLS],
    /// For each cell: how many neighbours it has, and each with the move to it.
    neighbours: [(usize, [(Move, u8); 4]); MAX_CELLS],
    /// The solution, last move first.
    way_back: Vec<Move>,
    counts: Counts,
}

/// `position` must be solvable.
pub(super) fn shortest(position: &Position) -> (Vec<Move>, Counts) {
    let size = position.size;
    let (homes, distances, way_back, counts) = Default::default();
    let neighbours = [(0, [(Move::Up, 0); 4]); MAX_CELLS];
    let mut search = Endgame { homes, distances, neighbours, way_back, counts };
    for cell in 0..size.cells() {
        search.homes[cell] = position.homes[cell] as u8;
        (0..size.cells()).for_each(|to| search.distances[cell][to] = size.distance(cell, to) as u8);
        for (nth, (direction, next)) in size.neighbours(cell).enumerate() {
            search.neighbours[cell].0 = nth + 1;
            search.neighbours[cell].1[nth] = (direction, next as u8);
        }
    }
    let (h, blank) = (position.manhattan() as u8, position.blank);
    let mut bound = h;
    while !search.search(blank, blank, h, bound) {
        bound += 2;
    }
    (search.way_back.into_iter().rev().collect(), search.counts)
}

impl Endgame {
    /// Says whether the goal is within `left` moves, which must be at least `h`.
    fn search(&mut self, blank: usize, previous: usize, h: u8, left: u8) -> bool {
        if h == 0 {
            return true;
        }
        self.counts.expanded += 1;
        let (count, neighbours) = self.neighbours[blank];
        for (direction, next) in neighbours[..count].iter().map(|&(m, next)| (m, usize::from(next)))
        {
            let tile = self.homes[next];
            let to_home = &self.distances[usize::from(tile)];
            let after = h + to_home[blank] - to_home[next];
            self.counts.generated += u64::from(next != previous);
            if (next != previous) & (after < left) {
                self.homes[blank] = tile;
                if self.search(next, blank, after, left - 1) {
                    self.way_back.push(direction);
                    return true;
                }
                self.homes[next] = tile;
            }
        }
        false
    }
}
