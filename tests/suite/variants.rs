//! The multi-tile metric, partial goals and the census, against plain BFS.

use std::{collections::HashSet, time::Duration};

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use tilebase::{
    Algorithm, Board, Goal, Metric, Only, Options, Puzzle, RandomBoards, Request, Size,
};

use crate::{
    case::{Case, METRICS, colourings, named},
    solver,
};

impl Case {
    fn check(&self, one_in: usize, request: Request) {
        self.check_all(self.puzzles(one_in), &request);
    }
}

fn some_tiles(cells: u16, rng: &mut ChaCha8Rng) -> Vec<u16> {
    let mut tiles: Vec<_> = (1..cells).collect();
    tiles.shuffle(rng);
    tiles[..rng.random_range(1..usize::from(cells) - 1)].to_vec()
}

#[test]
fn every_3x3_and_2x4_board_in_the_multi_tile_metric() {
    let edge = Goal::Board("3 0 1/8 2 7/5 4 6".parse().unwrap());
    for goal in [Goal::Last, Goal::Snail, edge] {
        Case::new("3x3", &goal, Metric::Multi, None).check(1, Request::new());
    }
    for (size, goal) in [("2x4", Goal::Last), ("2x4", Goal::Snail), ("4x2", Goal::First)] {
        Case::new(size, &goal, Metric::Multi, None).check(1, Request::new());
    }
}

/// The default tables of these sizes are exact, so only weaker ones make the searches work.
#[test]
fn weak_heuristics_give_the_same_lengths() {
    for goal in [Goal::Last, Goal::Snail] {
        for (metric, only) in [
            (Metric::Multi, None),
            (Metric::Single, None),
            (Metric::Multi, Some(vec![1, 2, 3, 4, 7])),
            (Metric::Single, Some(vec![1, 2, 3, 5, 6, 8])),
        ] {
            let case = Case::new("3x3", &goal, metric, only);
            case.check(307, colourings());
            case.check(3001, named("manhattan"));
            case.check(3001, colourings().algorithm(Algorithm::Ida));
        }
    }
}

#[test]
fn seeded_sets_of_tiles_in_both_metrics() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (size, cells, sets, one_in) in [
        ("1x5", 5, 6, 1),
        ("2x2", 4, 4, 1),
        ("3x2", 6, 8, 1),
        ("2x4", 8, 4, 37),
        ("3x3", 9, 2, 211),
    ] {
        for nth in 0..sets {
            let (goal, only) =
                (&[Goal::Last, Goal::First, Goal::Snail][nth % 3], some_tiles(cells, &mut rng));
            for metric in METRICS {
                Case::new(size, goal, metric, Some(only.clone())).check(one_in, Request::new());
            }
        }
    }
}

#[test]
fn one_free_tile_makes_every_board_solvable_only_on_the_blanks_colour() {
    for free in 1..6 {
        let only = (1..6).filter(|&tile| tile != free).collect();
        let case = Case::new("2x3", &Goal::Last, Metric::Single, Some(only));
        assert_eq!(case.distances.len(), if free % 2 == 0 { 720 } else { 360 });
        case.check(1, Request::new());
    }
}

#[test]
fn all_shortest_solutions_are_listed() {
    let folder = tempfile::tempdir().unwrap();
    for (metric, only) in [
        (Metric::Multi, None),
        (Metric::Multi, Some(vec![1, 2, 3])),
        (Metric::Single, Some(vec![1, 2, 3, 4, 7])),
    ] {
        let case = Case::new("3x3", &Goal::Last, metric, only);
        for request in [Request::new(), colourings()] {
            let mut solver = solver(&folder, Options::new());
            let mut call = solver.call(&request.all(true)).unwrap();
            for puzzle in case.puzzles(9001).iter().filter(|puzzle| puzzle.is_solvable()) {
                let (distance, paths) = case.distances[puzzle.board().tiles()];
                // What is shortest in single moves says nothing about this metric.
                let single = puzzle.clone().with_metric(Metric::Single);
                let known = crate::solve(&folder, &Request::new(), &single).moves.unwrap();
                let solution = call.solve(&puzzle.clone().with_known(known).unwrap()).unwrap();
                let (listed, is_complete) = solution.solutions.unwrap();
                let is_shortest =
                    |own: &Vec<_>| puzzle.is_solved_by(own) && metric.length(own) == distance;
                assert!(is_complete && listed.iter().all(is_shortest));
                let distinct = listed.iter().collect::<HashSet<_>>().len();
                assert_eq!([listed.len(), distinct], [paths as usize; 2], "{puzzle:?}");
            }
        }
    }
}

#[test]
fn a_census_counts_what_plain_search_does() {
    let folder = tempfile::tempdir().unwrap();
    for size in ["1x2", "6x1", "2x2", "2x3", "4x2", "3x3"] {
        for (goal, metric) in
            [Goal::First, Goal::Snail].iter().flat_map(|g| METRICS.map(|m| (g, m)))
        {
            let distances = Case::new(size, goal, metric, None).distances;
            let farthest = distances.values().map(|known| known.0).max().unwrap();
            let mut counts = vec![0; farthest + 1];
            distances.values().for_each(|known| counts[known.0] += 1);
            let census = solver(&folder, Options::new())
                .call(&Request::new().metric(metric))
                .unwrap()
                .census(size.parse().unwrap(), goal);
            let census = census.unwrap();
            assert_eq!(census.counts, counts, "{size} {goal} {metric}");
            let deepest: HashSet<_> = census.deepest.iter().map(Board::tiles).collect();
            assert_eq!(deepest.len() as u64, counts[farthest].min(100));
            assert!(deepest.iter().all(|&tiles| distances[tiles].0 == farthest));
        }
    }
}

#[test]
fn large_boards_get_a_solution_and_a_bound_below_any_known_one() {
    let folder = tempfile::tempdir().unwrap();
    let mut solver = solver(&folder, Options::new().time_limit(Duration::from_millis(30)));
    for size in ["2x9", "4x5", "5x5", "7x6", "16x16", "1x40", "3x64"] {
        let size: Size = size.parse().unwrap();
        for (metric, only) in [
            (Metric::Multi, None),
            (Metric::Multi, Some(Only::Fringe)),
            (Metric::Single, Some(Only::Row)),
        ] {
            for walk in [5, 200] {
                let boards = RandomBoards::new(size, &Goal::Last, 1).unwrap();
                let board = boards.walk(walk).metric(metric).next().unwrap();
                let puzzle = Puzzle::new(board, Goal::Last).unwrap().with_metric(metric);
                let puzzle = only.iter().try_fold(puzzle, Puzzle::with_only).unwrap();
                let solution = solver.solve(&puzzle).unwrap();
                assert!(puzzle.is_solved_by(&solution.moves.unwrap()), "{puzzle:?}");
                assert!(u64::from(solution.lower_bound.unwrap()) <= walk, "{puzzle:?}");
            }
        }
    }
}

#[test]
fn the_outer_lines_are_those_farthest_from_the_blank() {
    let tiles = |goal: Goal, only: Only| {
        let puzzle = Puzzle::new(goal.board("3x3".parse().unwrap()).unwrap(), goal).unwrap();
        puzzle.with_only(&only).unwrap().only().unwrap().to_vec()
    };
    assert_eq!(tiles(Goal::Last, Only::Row), [1, 2, 3]);
    assert_eq!(tiles(Goal::Last, Only::Fringe), [1, 2, 3, 4, 7]);
    assert_eq!(tiles(Goal::First, Only::Row), [6, 7, 8]);
    assert_eq!(tiles(Goal::First, Only::Column), [2, 5, 8]);
    assert_eq!(tiles(Goal::Snail, Only::Fringe), [1, 2, 3, 7, 8]);
}
