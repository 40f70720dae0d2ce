//! The exact distance of one tile from its home, when no other tile matters.
//!
//! The tile moves only when the blank *pushes* it, by going through its cell from the side ahead.
//! That leaves the blank behind it. From there the next push takes three moves if it turns a corner,
//! and five single moves or four slides if it goes straight on. So the best way turns as often as it
//! can, and never needs the tile to move away from home.
//!
//! The value depends only on offsets. It is zero at home, and the tests try every move at every
//! offset to show that none lowers it by more than one. So it is a lower bound on any board, whichever
//! other tiles matter. Going round a tile takes one spare line on either side, so it is also reached.

use crate::puzzle::{Metric, Move, Problem, Target};

/// Rows and columns, from the tile.
type Offset = [i32; 2];

/// Whether only one tile matters, and not the blank.
pub(crate) fn serves(target: &Target) -> bool {
    !target.is_whole() && target.required().count() == 1
}

/// The most moves that any one tile of the problem needs, of those that are like no other.
pub(crate) fn bound(problem: &Problem) -> u32 {
    let of_tile = |(cell, home)| distance(problem.target(), problem.blank(), cell, home);
    let mut is_apart = vec![true; problem.size().cells()];
    problem.target().classes().iter().flatten().for_each(|&home| is_apart[home] = false);
    problem.required().filter(|&(_, home)| is_apart[home]).map(of_tile).max().unwrap_or(0)
}

/// A shortest solution, if only one tile matters. The problem must be solvable.
pub(crate) fn solution(problem: &Problem) -> Option<Vec<Move>> {
    let (mut cell, home) = problem.required().next().filter(|_| serves(problem.target()))?;
    let (size, mut blank, mut solution) = (problem.size(), problem.blank(), Vec::new());
    for left in (0..distance(problem.target(), blank, cell, home)).rev() {
        let step = |(blank, cell), &direction: &Move| {
            let next = size.step(blank, direction).expect("on the board");
            (next, if next == cell { blank } else { cell })
        };
        let moves = problem.target().metric.moves_from(size, blank);
        let (after, steps) = moves
            .map(|steps| (steps.iter().fold((blank, cell), step), steps))
            .find(|&((blank, cell), _)| distance(problem.target(), blank, cell, home) == left)
            .expect("the distance is exact");
        (blank, cell) = after;
        solution.extend(steps);
    }
    Some(solution)
}

/// With the blank and the tile on these cells.
pub(crate) fn distance(target: &Target, blank: usize, cell: usize, home: usize) -> u32 {
    let (row, col) = target.size.row_col(cell);
    let offset = |other: usize| {
        let (other_row, other_col) = target.size.row_col(other);
        [other_row as i32 - row as i32, other_col as i32 - col as i32]
    };
    by_offsets(target.metric, offset(blank), offset(home))
}

fn by_offsets(metric: Metric, blank: Offset, home: Offset) -> u32 {
    let with_first_push = |axis: usize| {
        let (along, across) = (home[axis].abs(), home[1 - axis].abs());
        let (ahead, aside) = (blank[axis] * home[axis].signum(), blank[1 - axis].abs());
        let is_behind = ahead < 0 && aside == 0;
        let (walk, straight_on) = match metric {
            Metric::Single => ((ahead - 1).abs() + aside + 2 * i32::from(is_behind), 5),
            Metric::Multi if is_behind => (3, 4),
            Metric::Multi => (i32::from(ahead <= 0) + i32::from(aside != 0), 4),
        };
        let turns = (2 * across).min(2 * along - 1);
        (walk + 1 + 3 * turns + straight_on * (along + across - 1 - turns)) as u32
    };
    (0..2).filter(|&axis| home[axis] != 0).map(with_first_push).min().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Size;

    const FAR: i32 = Size::MAX_SIDE as i32 - 1;

    /// The moves along one column join all its states, or in single moves the neighbouring ones. The
    /// formula treats both axes alike, and left as right, so these stand for all moves.
    #[test]
    fn no_move_on_any_board_changes_the_value_by_more_than_one() {
        for (metric, joined) in [(Metric::Single, 2), (Metric::Multi, 2 * FAR as usize + 1)] {
            for home in (-FAR..=FAR).flat_map(|row| (0..=FAR).map(move |col| [row, col])) {
                for col in -FAR..=FAR {
                    let values = Vec::from_iter((-FAR..=FAR).map(|row| match (row, col) {
                        // The blank has gone down through the tile, which is now a row higher.
                        (0.., 0) => by_offsets(metric, [row + 1, 0], [home[0] + 1, home[1]]),
                        _ => by_offsets(metric, [row, col], home),
                    }));
                    let is_close =
                        |all: &[u32]| all.iter().max().unwrap() - all.iter().min().unwrap() <= 1;
                    assert!(values.windows(joined).all(is_close), "{metric} {home:?} {col}");
                }
            }
        }
    }
}
