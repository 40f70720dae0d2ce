use super::{Beam, Counts, sort_coarsely};
use crate::{
    Goal, Move, Puzzle, RandomBoards, Size, kernel::Automaton, puzzle::Position, system::Stop,
};

fn sorted(position: &Position, width: usize) -> Vec<Move> {
    let (automaton, stop) = (&Automaton::no_reversals(position.size), &Stop::default());
    let beam = Beam { automaton, bound: u32::MAX, width, due: None, stop, progress: &|_| {} };
    sort_coarsely(&position.clone().into(), &beam, &mut Counts::default())
}

#[test]
fn tiles_end_near_home_in_less_than_twice_the_least_moves() {
    for (size, width) in [("15x15", 30), ("24x24", 100), ("40x17", 20), ("64x64", 12)] {
        let size: Size = size.parse().unwrap();
        let board = RandomBoards::new(size, &Goal::First, 1).unwrap().next().unwrap();
        let position = Puzzle::new(board, Goal::First).unwrap().position().reversed();
        let moves = sorted(&position, width);
        let left = position.after(&moves).manhattan() as usize;
        assert!(left < size.cells(), "{size}: {left} steps are left");
        assert!(moves.len() < 2 * position.manhattan() as usize, "{size}: {} moves", moves.len());
    }
}

#[test]
fn a_solved_board_is_left_alone() {
    let size = Size::new(3, 64).unwrap();
    assert_eq!(sorted(&Position { size, homes: (0..192).collect(), blank: 70 }, 1), []);
}
