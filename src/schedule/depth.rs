//! Which boards are worth a trial of the heuristics by axis. Those add almost nothing on random boards.

use super::tuning::DEEP_DEVIATIONS;
use crate::{
    heuristic::{Axes, Plain},
    puzzle::Position,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Depth {
    /// Its tiles are much farther from home than a random board's, along one axis or both. That is where
    /// walking distance gains.
    pub is_far: bool,
    /// Inversions say more of it than linear conflicts do.
    pub is_inverted: bool,
}

impl Depth {
    pub fn of(position: &Position) -> Self {
        let (size, tiles) = (position.size, position.size.cells() as f64 - 1.0);
        let states = Axes::without_tables(size, position.blank_home()).states(position);
        // The excess over the mean, and the variance, where each tile is on any line by chance.
        let [vertical, horizontal] =
            [(states[0], size.rows()), (states[1], size.cols())].map(|(own, lines)| {
                let lines = lines as f64;
                let (mean, square) =
                    ((lines * lines - 1.0) / (3.0 * lines), (lines * lines - 1.0) / 6.0);
                (f64::from(own.steps) - tiles * mean, tiles * (square - mean * mean))
            });
        let both = (vertical.0 + horizontal.0, vertical.1 + horizontal.1);
        let is_far = |&(excess, variance): &(f64, f64)| excess > DEEP_DEVIATIONS * variance.sqrt();
        Self {
            is_far: [vertical, horizontal, both].iter().any(is_far),
            is_inverted: states[0].value + states[1].value > Plain::LinearConflict.value(position),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Goal, GoalImage, Puzzle, RandomBoards};

    #[test]
    fn turned_boards_are_far_and_hardly_any_random_one_is() {
        for size in ["4x4", "5x5", "4x5", "3x6"].map(|size| size.parse().unwrap()) {
            let depth = |board| Depth::of(&Puzzle::new(board, Goal::Last).unwrap().position());
            let turned = GoalImage::Turned180.of(&Goal::Last.board(size).unwrap()).unwrap().0;
            assert_eq!(depth(turned), Depth { is_far: true, is_inverted: true }, "{size}");
            let boards = RandomBoards::new(size, &Goal::Last, 1).unwrap().take(2000);
            assert!(boards.filter(|board| depth(board.clone()).is_far).count() < 20, "{size}");
        }
    }
}
