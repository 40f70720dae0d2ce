//! Seeded boards and beams on them, by which the tests and the trainer judge weights.

use rayon::prelude::*;

use super::Weights;
use crate::{
    beam::{Beam, GuessBeam},
    kernel::Automaton,
    puzzle::{Goal, Move, Position, Puzzle, RandomBoards, Size},
    system::Stop,
};

/// By a random walk of so many moves, or else uniformly. Every other one is reversed, so that its
/// blank's home can be anywhere.
pub(super) fn scrambled_position(size: Size, seed: u64, walk: Option<u64>) -> Position {
    let boards = RandomBoards::new(size, &Goal::Last, seed).unwrap();
    let board = walk.into_iter().fold(boards, RandomBoards::walk).next().unwrap();
    let position = Puzzle::new(board, Goal::Last).unwrap().position();
    if seed.is_multiple_of(2) { position } else { position.reversed() }
}

pub(super) fn solve(
    weights: &Weights,
    position: &Position,
    width: usize,
    bound: u32,
) -> Option<Vec<Move>> {
    let (automaton, stop) = (&Automaton::no_reversals(position.size), &Stop::default());
    let beam = Beam { automaton, bound, width, due: None, stop, progress: &|_| {} };
    let moves = GuessBeam::new(position.clone().into(), false).search(weights, &beam).0?;
    assert_eq!(position.after(&moves).manhattan(), 0);
    Some(moves)
}

/// On boards that the training has not seen.
pub(super) fn mean_length(weights: &Weights, size: Size, width: usize, boards: u64) -> f64 {
    let length = |nth: u64| {
        let position = scrambled_position(size, !nth, None);
        solve(weights, &position, width, 4 * position.manhattan() + 20).unwrap().len()
    };
    (0..boards).into_par_iter().map(length).sum::<usize>() as f64 / boards as f64
}
