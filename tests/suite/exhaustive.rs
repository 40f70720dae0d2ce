//! Every board of the small sizes, against plain BFS.

use tilebase::{Board, Error, Goal, Options, Puzzle, RandomBoards, Size, Status};

use crate::{oracle, solver};

fn solves_every_board(size: &str, goal: Goal, heuristic: &str) {
    let (size, folder): (Size, _) = (size.parse().unwrap(), tempfile::tempdir().unwrap());
    let distances = oracle::distances(&goal.board(size).unwrap());
    let puzzle =
        |tiles: &Vec<u16>| Ok(Puzzle::new(Board::new(size, tiles.clone())?, goal.clone())?);
    let puzzles: Vec<_> = distances.keys().map(puzzle).collect();
    let mut solved = 0;
    let compare = |puzzle: Puzzle, solution: tilebase::Solution| {
        assert_eq!(solution.status, Status::Optimal);
        assert_eq!(
            solution.length(),
            Some(distances[puzzle.board().tiles()].0),
            "{}",
            puzzle.board()
        );
        solved += 1;
        Ok::<(), Error>(())
    };
    solver(&folder, Options::new().heuristic(heuristic.parse().unwrap()))
        .solve_all(puzzles, compare)
        .unwrap();
    assert_eq!(solved, distances.len());
}

#[test]
fn every_3x3_board() {
    solves_every_board("3x3", Goal::Last, "auto");
    solves_every_board("3x3", Goal::Snail, "3x3");
}

#[test]
fn every_2x4_board() {
    solves_every_board("2x4", Goal::Last, "auto");
    solves_every_board("4x2", Goal::First, "linear-conflict");
}

#[test]
fn every_2x3_board_under_every_plain_heuristic() {
    for heuristic in ["auto", "hamming", "manhattan", "linear-conflict"] {
        solves_every_board("2x3", Goal::Snail, heuristic);
        solves_every_board("1x5", Goal::Last, heuristic);
    }
}

#[test]
fn solvable_means_reachable() {
    for size in ["1x4", "5x1", "2x2", "2x3", "3x2"].map(|size| size.parse::<Size>().unwrap()) {
        for goal in [Goal::Last, Goal::First, Goal::Snail] {
            let (reachable, cells) = (oracle::distances(&goal.board(size).unwrap()), size.cells());
            let digits = |code: usize| {
                (0..cells).map(|nth| (code / cells.pow(nth as u32) % cells) as u16).collect()
            };
            for board in
                (0..cells.pow(cells as u32)).filter_map(|code| Board::new(size, digits(code)).ok())
            {
                let is_reachable = reachable.contains_key(board.tiles());
                assert_eq!(Puzzle::new(board, goal.clone()).unwrap().is_solvable(), is_reachable);
            }
        }
    }
}

#[test]
fn random_boards_are_solvable_and_uniform() {
    for size in ["2x3", "1x4"].map(|size| size.parse().unwrap()) {
        let mut counts = oracle::distances(&Goal::Snail.board(size).unwrap());
        counts.values_mut().for_each(|count| count.0 = 0);
        for board in RandomBoards::new(size, &Goal::Snail, 3).unwrap().take(400 * counts.len()) {
            counts.get_mut(board.tiles()).expect("solvable").0 += 1;
        }
        // Five standard deviations either side.
        assert!(counts.values().all(|(count, _)| (300..500).contains(count)));
    }
}

#[test]
fn the_snail_spirals_clockwise() {
    let snail = |size: &str| Goal::Snail.board(size.parse().unwrap()).unwrap().to_string();
    assert_eq!(snail("3x3"), "1 2 3/8 0 4/7 6 5");
    assert_eq!(snail("3x4"), "1 2 3 4/10 11 0 5/9 8 7 6");
    assert_eq!(snail("3x1"), "1/2/0");
}
