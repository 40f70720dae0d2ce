//! One tile or a few on boards too large to list, against plain BFS on which the others look alike.

use std::time::Duration;

use tilebase::{Board, Goal, Metric, Only, Options, Puzzle, RandomBoards, Request, Size, Status};

use crate::{case::METRICS, oracle, solver};

const FREE: u16 = u16::MAX;

/// Every placing of the blank and these tiles that can be solved, with its distance and the number
/// of its shortest solutions.
fn cases(size: &str, only: &[u16], metric: Metric) -> Vec<(Puzzle, usize, u64)> {
    let size: Size = size.parse().unwrap();
    let all = 1..=size.cells() as u16;
    let placed = Vec::from_iter(all.map(|tile| if only.contains(&tile) { tile } else { FREE }));
    let ends = (0..size.cells()).filter(|&cell| placed[cell] == FREE);
    let goals = ends.map(|cell| [&placed[..cell], &[0], &placed[cell + 1..]].concat());
    let mut distances = Vec::from_iter(oracle::distances_to(goals, size.cols(), metric));
    distances.sort();
    let case = |(tiles, (distance, paths)): (Vec<u16>, _)| {
        let mut others = (1..).filter(|tile| !only.contains(tile));
        let named = |&tile: &u16| if tile == FREE { others.next().unwrap() } else { tile };
        let board = Board::new(size, tiles.iter().map(named).collect()).unwrap();
        let puzzle = Puzzle::new(board, Goal::Last).unwrap().with_metric(metric);
        (puzzle.with_only(&Only::Tiles(only.to_vec())).unwrap(), distance, paths)
    };
    distances.into_iter().map(case).collect()
}

/// With no time at all, so that no search can mend a wrong answer.
#[test]
fn one_tile_is_proved_at_once_from_every_placing() {
    let folder = tempfile::tempdir().unwrap();
    let mut solver = solver(&folder, Options::new().time_limit(Duration::from_nanos(1)));
    for (size, tiles) in [
        ("2x2", 1..4),
        ("3x3", 1..9),
        ("1x20", 7..9),
        ("2x9", 1..18),
        ("11x2", 4..7),
        ("5x7", 1..19),
        ("9x8", 21..22),
    ] {
        for (tile, metric) in tiles.flat_map(|tile| METRICS.map(|metric| (tile, metric))) {
            for (puzzle, distance, _) in cases(size, &[tile], metric) {
                let solution = solver.solve(&puzzle).unwrap();
                let found = (solution.status, solution.length());
                assert_eq!(found, (Status::Optimal, Some(distance)), "{puzzle:?}");
            }
        }
    }
}

#[test]
fn every_shortest_way_of_one_tile_is_listed() {
    let folder = tempfile::tempdir().unwrap();
    let mut solver = solver(&folder, Options::new());
    let mut call = solver.call(&Request::new().all(true)).unwrap();
    for (size, tile, metric) in [("6x5", 8, Metric::Single), ("3x4", 2, Metric::Multi)] {
        for (puzzle, _, paths) in cases(size, &[tile], metric).iter().step_by(7) {
            let (listed, is_complete) = call.solve(puzzle).unwrap().solutions.unwrap();
            assert_eq!((listed.len() as u64, is_complete), (*paths, true), "{puzzle:?}");
        }
    }
}

#[test]
fn one_tile_is_proved_on_the_largest_boards() {
    let folder = tempfile::tempdir().unwrap();
    let mut solver = solver(&folder, Options::new());
    for (side, tile, lengths) in [(30, 899, [142, 131]), (64, 4095, [221, 171])] {
        let mut boards = RandomBoards::new(Size::new(side, side).unwrap(), &Goal::Last, 1).unwrap();
        let puzzle = Puzzle::new(boards.next().unwrap(), Goal::Last).unwrap();
        let puzzle = puzzle.with_only(&Only::Tiles(vec![tile])).unwrap();
        for (metric, length) in METRICS.into_iter().zip(lengths) {
            let solution = solver.solve(&puzzle.clone().with_metric(metric)).unwrap();
            assert_eq!((solution.status, solution.length()), (Status::Optimal, Some(length)));
        }
    }
}

#[test]
fn the_bounds_on_a_few_tiles_hold_under_any_limit_and_meet_with_none() {
    let folder = tempfile::tempdir().unwrap();
    let mut unlimited = solver(&folder, Options::new());
    let mut hurried = solver(&folder, Options::new().time_limit(Duration::from_nanos(1)));
    for (size, only) in [("2x9", &[1, 9, 10][..]), ("4x5", &[4, 5, 13]), ("6x6", &[8, 35])] {
        for metric in METRICS {
            for (nth, (puzzle, distance, _)) in
                cases(size, only, metric).iter().step_by(97).enumerate()
            {
                let rough = hurried.solve(puzzle).unwrap();
                let bounds = rough.lower_bound.unwrap() as usize..=rough.length().unwrap();
                assert!(bounds.contains(distance), "{puzzle:?}");
                if nth % 20 == 0 {
                    let exact = unlimited.solve(puzzle).unwrap();
                    let found = (exact.status, exact.length());
                    assert_eq!(found, (Status::Optimal, Some(*distance)), "{puzzle:?}");
                }
            }
        }
    }
}
