//! Beams of a fixed width and reduction, in either metric and for any set of tiles.

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::{Beam, BeamSearch, GuessBeam};
use crate::{
    Colours, Goal, Metric, Move, Only, Puzzle, RandomBoards, Size, kernel::Automaton,
    puzzle::Problem, reduce::reduce, system::Stop,
};

fn random_puzzle(size: &str, seed: u64) -> Puzzle {
    let mut boards = RandomBoards::new(size.parse().unwrap(), &Goal::Last, seed).unwrap();
    Puzzle::new(boards.next().unwrap(), Goal::Last).unwrap()
}

fn solve(puzzle: &Puzzle, width: usize) -> Vec<Move> {
    solve_with(puzzle, width, false)
}

fn solve_with(puzzle: &Puzzle, width: usize, has_opening: bool) -> Vec<Move> {
    let problem: Problem = puzzle.problem();
    let (automaton, stop) = (&Automaton::no_reversals(problem.size()), &Stop::default());
    let beam = Beam { automaton, bound: 10_000_000, width, due: None, stop, progress: &|_| {} };
    let moves = GuessBeam::new(problem, has_opening).beam(&beam).0.unwrap();
    assert!(puzzle.is_solved_by(&moves), "{puzzle:?}");
    moves
}

/// Half of the boards could not reach the whole goal, and many are scrambled only in one place.
#[test]
fn any_set_of_tiles_is_placed_on_any_shape() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for seed in 0..400 {
        let mut sides = [rng.random_range(2..8), rng.random_range(2..24)];
        sides.shuffle(rng);
        let size = Size::new(sides[0], sides[1]).unwrap();
        let goal = [Goal::Last, Goal::First, Goal::Snail][seed as usize % 3].clone();
        let boards = RandomBoards::new(size, &goal, seed).unwrap();
        let board = if rng.random() { boards.walk(30) } else { boards }.next().unwrap();
        let mut tiles = board.tiles().to_vec();
        tiles.swap(0, rng.random_range(0..2));
        let mut only = Vec::from_iter(1..size.cells() as u16);
        only.shuffle(rng);
        let count = [2, only.len() - 2, only.len() - 1, rng.random_range(1..only.len())];
        only.truncate(count[rng.random_range(0..4)]);
        let puzzle = Puzzle::new(crate::Board::new(size, tiles).unwrap(), goal).unwrap();
        let metric = if rng.random() { Metric::Single } else { Metric::Multi };
        let puzzle = puzzle.with_metric(metric).with_only(&Only::Tiles(only)).unwrap();
        if puzzle.is_solvable() {
            assert!(puzzle.is_solved_by(&reduce(&puzzle.problem(), seed).0), "{puzzle:?}");
            solve_with(&puzzle, rng.random_range(1..20), seed % 2 == 0);
        }
    }
}

#[test]
fn a_few_tiles_take_about_their_own_moves() {
    for (size, tiles) in [("30x30", vec![1, 450, 899]), ("64x64", vec![7, 8, 2000, 4095])] {
        for metric in [Metric::Single, Metric::Multi] {
            let whole = random_puzzle(size, 2).with_metric(metric);
            let only = |tiles| whole.clone().with_only(&Only::Tiles(tiles)).unwrap();
            let alone = |&tile: &u16| metric.length(&reduce(&only(vec![tile]).problem(), 0).0);
            let apart: usize = tiles.iter().map(alone).sum();
            let together = metric.length(&solve(&only(tiles.clone()), 50));
            assert!(together < apart * 5 / 4, "{size} {metric}: {together} against {apart}");
        }
    }
}

#[test]
fn an_easier_question_gets_a_shorter_answer_than_the_whole_board_gives() {
    for size in ["3x30", "2x24", "9x9", "20x20"] {
        let whole = random_puzzle(size, 3);
        let moves = solve(&whole, 100);
        let only = |only| whole.clone().with_only(&only).unwrap();
        let multi = |puzzle: Puzzle| puzzle.with_metric(Metric::Multi);
        for easier in
            [only(Only::Row), only(Only::Fringe), multi(only(Only::Row)), multi(whole.clone())]
        {
            let [own, cut] = [solve(&easier, 100), easier.problem().shortened(moves.clone())]
                .map(|moves| easier.metric().length(&moves));
            assert!(own < cut, "{own} against {cut}: {easier:?}");
        }
    }
}

#[test]
fn a_wider_beam_does_better_on_boards_two_cells_wide() {
    for size in ["2x20", "40x2"] {
        let puzzles = [0, 1, 2].map(|seed| random_puzzle(size, seed));
        let total = |length: &dyn Fn(&Puzzle) -> usize| puzzles.iter().map(length).sum::<usize>();
        let reduced = total(&|puzzle| reduce(&puzzle.problem(), 0).0.len());
        let [narrow, wide] = [10, 500].map(|width| total(&|puzzle| solve(puzzle, width).len()));
        assert!(wide < narrow && wide < reduced * 3 / 4, "{size}: {reduced}, {narrow}, {wide}");
    }
}

#[test]
fn a_large_board_that_is_scrambled_in_one_place_is_solved_there() {
    let boards = RandomBoards::new(Size::new(50, 40).unwrap(), &Goal::Snail, 1).unwrap();
    for board in boards.walk(40).take(5) {
        let puzzle = Puzzle::new(board, Goal::Snail).unwrap();
        let [single, multi] = [Metric::Single, Metric::Multi]
            .map(|metric| solve(&puzzle.clone().with_metric(metric), 500));
        assert!(single.len() <= 50);
        assert!(Metric::Multi.length(&multi) <= Metric::Multi.length(&single));
    }
}

#[test]
fn any_colours_are_gathered_on_any_shape() {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    for seed in 0..150 {
        let size = Size::new(rng.random_range(2..7), rng.random_range(2..18)).unwrap();
        let labels = [1, 3, size.cells() / 3, 4 * size.cells()][seed as usize % 4];
        let marks = (1..size.cells()).map(|_| rng.random_range(0..labels).to_string());
        let grid = crate::ColourGrid::new(size, marks.chain(["_".to_owned()]).collect()).unwrap();
        let metric = if rng.random() { Metric::Single } else { Metric::Multi };
        let puzzle = random_puzzle(&size.to_string(), seed).with_metric(metric);
        let puzzle = puzzle.with_colours(&Colours::Grid(grid)).unwrap();
        assert!(puzzle.is_solved_by(&reduce(&puzzle.problem(), seed).0), "{puzzle:?}");
        solve_with(&puzzle, rng.random_range(1..20), seed % 3 == 0);
    }
}

#[test]
fn only_a_far_board_with_little_time_prefers_an_opening() {
    let prefers = |puzzle: &Puzzle, time| GuessBeam::prefers_opening(&puzzle.problem(), time);
    let far = random_puzzle("14x14", 1);
    assert!(prefers(&far, 0.01) && !prefers(&far, 1.0));
    assert!(!prefers(&random_puzzle("7x7", 1), 0.0));
    assert!(!prefers(&far.clone().with_only(&Only::Row).unwrap(), 0.0));

    // Its tiles are far from their own homes, but all on their colours.
    let mut tiles = far.target().tiles().to_vec();
    tiles[..13 * 14].chunks_mut(14).for_each(|row| row.rotate_left(7));
    let turned = Puzzle::new(crate::Board::new(far.board().size(), tiles).unwrap(), Goal::Last);
    assert!(!prefers(&turned.unwrap().with_colours(&Colours::Rows).unwrap(), 0.0));
}

#[test]
fn rows_of_one_colour_save_a_fifth() {
    for size in ["5x5", "10x10", "20x20"] {
        let puzzles = [1, 2, 3].map(|seed| random_puzzle(size, seed));
        let by_rows = puzzles.clone().map(|own| own.with_colours(&Colours::Rows).unwrap());
        let [whole, rows] =
            [puzzles, by_rows].map(|all| all.iter().map(|own| solve(own, 50).len()).sum::<usize>());
        assert!(5 * rows <= 4 * whole, "{size}: {rows} of {whole}");
    }
}
