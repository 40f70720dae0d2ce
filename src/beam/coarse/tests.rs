use super::{Beam, CoarseBeam};
use crate::{
    Goal, Puzzle, RandomBoards, Size,
    beam::learned::Weights,
    kernel::Automaton,
    puzzle::{Position, Problem},
    reduce::finish_line,
    system::Stop,
};

fn with_beam<T>(size: Size, width: usize, work: impl FnOnce(&mut CoarseBeam<'_>) -> T) -> T {
    let (automaton, stop) = (&Automaton::no_reversals(size), &Stop::default());
    let beam = Beam { automaton, bound: u32::MAX, width, due: None, stop, progress: &|_| {} };
    work(&mut CoarseBeam::new(&beam, &Weights::learned(size).windows))
}

/// The blank's home is somewhere inside.
fn random_problem(size: &str) -> Problem {
    let board = RandomBoards::new(size.parse().unwrap(), &Goal::First, 1).unwrap().next().unwrap();
    Puzzle::new(board, Goal::First).unwrap().position().reversed().into()
}

#[test]
fn a_sort_leaves_tiles_near_home_and_wastes_few_moves() {
    for (size, width) in [("15x15", 30), ("24x24", 100), ("40x17", 20), ("64x64", 12)] {
        let problem = random_problem(size);
        let moves = with_beam(problem.size(), width, |beam| beam.sort(&problem, 0.0));
        let left = problem.after(&moves).manhattan() as usize;
        assert!(left < 2 * problem.size().cells(), "{size}: {left} steps are left");
        let gained = problem.manhattan() as usize - left;
        assert!(moves.len() < gained * 7 / 4, "{size}: {} moves gain {gained}", moves.len());
    }
}

#[test]
fn the_beam_leaves_little_of_a_line_to_reduction() {
    let mut problem = random_problem("22x20");
    let (mut by_beam, mut by_reduction) = (0, 0);
    with_beam(problem.size(), 50, |beam| {
        problem = problem.after(&beam.sort(&problem, 0.0));
        for _ in 0..20 {
            let (moves, axis) = beam.finish_line(&problem, 0.0);
            let (more, rest, _) = finish_line(&problem.after(&moves), axis);
            (by_beam, by_reduction, problem) =
                (by_beam + moves.len(), by_reduction + more.len(), rest);
        }
    });
    assert_eq!(problem.size().rows() + problem.size().cols(), 22);
    assert!(4 * by_reduction < by_beam && by_beam < 7 * 22 * 20, "{by_beam} and {by_reduction}");
}

#[test]
fn a_solved_board_is_left_alone() {
    let size = Size::new(3, 64).unwrap();
    let problem = Position { size, homes: (0..192).collect(), blank: 70 }.into();
    with_beam(size, 1, |beam| {
        assert_eq!(beam.sort(&problem, 0.0), []);
        assert_eq!(beam.finish_line(&problem, 0.0).0, []);
    });
}
