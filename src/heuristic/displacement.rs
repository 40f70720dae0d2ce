//! Manhattan distance in any metric, and for any set of tiles.

use crate::puzzle::{Metric, Move, Problem, Size};

/// For each [`Move`] of the blank, the steps that the tiles which matter still need from such moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Displacement([u32; 4]);

impl Displacement {
    pub fn of(problem: &Problem) -> Self {
        let mut displacement = Self::default();
        for (cell, home) in problem.required() {
            let ((row, col), (home_row, home_col)) =
                (problem.size().row_col(cell), problem.size().row_col(home));
            // A tile goes down when the blank goes up.
            let own = [(home_row, row), (home_col, col), (col, home_col), (row, home_row)];
            for (way, (end, start)) in displacement.0.iter_mut().zip(own) {
                *way += end.saturating_sub(start) as u32;
            }
        }
        displacement
    }

    /// Notes a step of the blank that has moved a tile which matters.
    #[inline]
    pub fn step(&mut self, direction: Move, is_homeward: bool) {
        match is_homeward {
            true => self.0[direction as usize] -= 1,
            false => self.0[direction.opposite() as usize] += 1,
        }
    }

    pub fn steps(self) -> u32 {
        self.0.iter().sum()
    }

    /// The moves that are needed at least. It is zero only if no step is.
    #[inline]
    pub fn bound(self, size: Size, metric: Metric) -> u32 {
        if metric == Metric::Single {
            return self.steps();
        }
        // One move takes at most a whole line one step, and rows and columns take turns.
        let moves = |direction: Move, side: usize| {
            let each_way = [direction, direction.opposite()].map(|way| self.0[way as usize]);
            each_way.iter().map(|steps| steps.div_ceil(side.max(2) as u32 - 1)).sum::<u32>()
        };
        let (vertical, horizontal) = (moves(Move::Up, size.rows()), moves(Move::Left, size.cols()));
        (vertical + horizontal).max((2 * vertical.max(horizontal)).saturating_sub(1))
    }
}
