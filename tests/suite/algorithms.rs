//! Properties that hold for every algorithm, size and goal.

use std::{collections::HashSet, time::Duration};

use proptest::prelude::*;
use tilebase::{Algorithm::*, Goal, Options, Puzzle, RandomBoards, Request, Size, Status};

use crate::{case::named, oracle, seeded, solve, solver};

/// A puzzle with a random goal: uniformly random, or else `walk` moves from that goal.
fn puzzle(rows: usize, cols: usize, seed: u64, walk: Option<u64>) -> Puzzle {
    let size = Size::new(rows, cols).unwrap();
    let goal = Goal::Board(RandomBoards::new(size, &Goal::Last, seed).unwrap().next().unwrap());
    let mut boards = RandomBoards::new(size, &goal, !seed).unwrap();
    if let Some(moves) = walk {
        boards = boards.walk(moves);
    }
    Puzzle::new(boards.next().unwrap(), goal).unwrap()
}

fn small_size() -> impl Strategy<Value = (usize, usize)> {
    prop::sample::select(
        &[(1, 2), (1, 6), (4, 1), (2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3)][..],
    )
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_algorithm_reaches_the_goal_and_claims_no_more_than_bfs_shows((rows, cols) in small_size(), seed: u64) {
        let (puzzle, folder) = (puzzle(rows, cols, seed, None), tempfile::tempdir().unwrap());
        let distance = oracle::distances(puzzle.target())[puzzle.board().tiles()].0;
        for algorithm in [Auto, Ida, AStar, Bfs, Dfs, Weighted, Beam, Reduce] {
            let solution = solve(&folder, &Request::new().algorithm(algorithm), &puzzle);
            prop_assert!(puzzle.is_solved_by(solution.moves.as_ref().unwrap()), "{}", algorithm);
            prop_assert!(solution.lower_bound.unwrap() as usize <= distance, "{}", algorithm);
            if solution.status == Status::Optimal || [Auto, Ida, AStar, Bfs].contains(&algorithm) {
                prop_assert_eq!((solution.status, solution.length()), (Status::Optimal, Some(distance)));
            }
            let hurried = Request::new().algorithm(algorithm).time_limit(Duration::ZERO);
            let hurried = solve(&folder, &hurried, &puzzle);
            prop_assert!(hurried.lower_bound.unwrap() as usize <= distance, "{}", algorithm);
            prop_assert!(algorithm != Auto || hurried.moves.is_some());
        }
    }

    #[test]
    fn all_shortest_solutions_are_listed_once((rows, cols) in small_size(), seed: u64) {
        let (puzzle, folder) = (puzzle(rows, cols, seed, None), tempfile::tempdir().unwrap());
        let (distance, count) = oracle::distances(puzzle.target())[puzzle.board().tiles()];
        let (all, is_complete) = solve(&folder, &Request::new().all(true), &puzzle).solutions.unwrap();
        prop_assert!(is_complete);
        prop_assert!(all.iter().all(|moves| moves.len() == distance && puzzle.is_solved_by(moves)));
        prop_assert_eq!(all.len() as u64, count);
        prop_assert_eq!(all.iter().collect::<HashSet<_>>().len() as u64, count);
    }

    #[test]
    fn the_proving_algorithms_agree_on_any_size(rows in 2..12usize, cols in 2..12usize, seed: u64) {
        let (puzzle, folder) = (puzzle(rows, cols, seed, Some(11)), tempfile::tempdir().unwrap());
        let solve = |algorithm| solve(&folder, &Request::new().algorithm(algorithm), &puzzle);
        let distance = solve(Bfs).length().unwrap();
        for algorithm in [Auto, Ida, AStar] {
            prop_assert_eq!(solve(algorithm).length(), Some(distance));
        }
        for solution in [Weighted, Beam, Reduce].map(solve) {
            prop_assert!(puzzle.is_solved_by(&solution.moves.unwrap()));
            prop_assert!(solution.lower_bound.unwrap() as usize <= distance);
        }
    }

    #[test]
    fn auto_answers_any_board_under_a_limit(rows in 2..24usize, cols in 2..24usize, seed: u64) {
        let (puzzle, folder) = (puzzle(rows, cols, seed, None), tempfile::tempdir().unwrap());
        let solution = solver(&folder, Options::new().time_limit(Duration::from_millis(30))).solve(&puzzle).unwrap();
        prop_assert!(puzzle.is_solved_by(&solution.moves.unwrap()));
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn reduction_solves_any_board(rows in 2..11usize, cols in 1..11usize, seed: u64) {
        let (puzzle, folder) = (puzzle(rows, cols, seed, None), tempfile::tempdir().unwrap());
        let solution = solve(&folder, &Request::new().algorithm(Reduce), &puzzle);
        prop_assert!(puzzle.is_solved_by(&solution.moves.unwrap()));
    }
}

#[test]
fn weighted_search_turns_greedy_where_a_fixed_weight_fails() {
    let (puzzle, folder) = (puzzle(4, 5, 1, None), tempfile::tempdir().unwrap());
    let mut solver = solver(&folder, Options::new().memory(40_000_000));
    for (weight, status) in [(None, Status::Solved), (Some(1.0), Status::Unfinished)] {
        let request = Request::new().algorithm(Weighted).weight(weight);
        assert_eq!(solver.call(&request).unwrap().solve(&puzzle).unwrap().status, status);
    }
}

#[test]
fn an_estimate_brackets_the_length_and_predicts_the_proof() {
    let (puzzle, folder) = (puzzle(4, 4, 2, None), tempfile::tempdir().unwrap());
    let estimate = solver(&folder, Options::new())
        .call(&named("manhattan"))
        .unwrap()
        .estimate(&puzzle)
        .unwrap()
        .unwrap();
    let solution = solve(&folder, &named("manhattan"), &puzzle);
    assert!((estimate.lower_bound..=estimate.upper_bound).contains(&solution.lower_bound.unwrap()));
    assert!(
        (0.3..3.0).contains(&(estimate.nodes / solution.expanded as f64)),
        "{estimate:?} {solution:?}"
    );

    // With no time to look for a solution, the sample must still be whole.
    let hurried = named("manhattan").time_limit(std::time::Duration::ZERO);
    let rough =
        solver(&folder, Options::new()).call(&hurried).unwrap().estimate(&puzzle).unwrap().unwrap();
    assert!(rough.nodes.is_finite() && rough.nodes > estimate.nodes, "{rough:?}");
}
