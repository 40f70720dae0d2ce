//! Manhattan distance in any metric, and for any set of goal boards.

use crate::puzzle::{Metric, Move, Problem, Size};

/// For each [`Move`] of the blank, the steps that the tiles which matter still need from such moves.
///
/// Tiles that look alike need at least as many as if they kept their order along that axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Displacement([u32; 4]);

impl Displacement {
    pub fn of(problem: &Problem) -> Self {
        let (target, mut displacement) = (problem.target(), Self::default());
        // A tile goes down when the blank goes up.
        for (axis, onward) in [Move::Up, Move::Left].into_iter().enumerate() {
            let place = |cell: usize, home: usize| {
                (target.colour(home), <[usize; 2]>::from(target.size.row_col(cell))[axis])
            };
            let (mut starts, mut ends): (Vec<_>, Vec<_>) = problem
                .required()
                .map(|(cell, home)| (place(cell, home), place(home, home)))
                .unzip();
            if target.has_alike_tiles() {
                starts.sort_unstable();
                ends.sort_unstable();
            }
            for ((_, start), (_, end)) in starts.into_iter().zip(ends) {
                let way = if end > start { onward } else { onward.opposite() };
                displacement.0[way as usize] += start.abs_diff(end) as u32;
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
