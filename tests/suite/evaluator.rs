//! The heuristics as a caller's own search sees them.

use proptest::prelude::*;
use tilebase::{Error, Goal, Heuristic, Move, Options, Puzzle, RandomBoards, Size};

use crate::{oracle, seeded, solver};

/// Two partitions, with tiles in no group.
const PARTIAL: &str =
    "size = '2x4'\n[[partition]]\ngrid = 'AAB./AAB_'\n[[partition]]\ngrid = '.AAA/B.A_'";

#[test]
fn a_cursor_follows_the_fresh_values_and_never_overestimates() {
    let (folder, size) = (tempfile::tempdir().unwrap(), Size::new(2, 4).unwrap());
    let named =
        ["hamming", "manhattan", "linear-conflict", "auto"].map(|name| name.parse().unwrap());
    for heuristic in named.into_iter().chain([Heuristic::from_toml("partial", PARTIAL).unwrap()]) {
        let mut solver = solver(&folder, Options::new().heuristic(heuristic));
        for goal in [Goal::Last, Goal::First, Goal::Snail] {
            let evaluator = solver.evaluator(size, &goal).unwrap();
            let distances = oracle::distances(&goal.board(size).unwrap());
            let moves = prop::collection::vec(prop::sample::select(&Move::ALL[..]), 100);
            proptest!(seeded(10), |(seed: u64, moves in moves)| {
                let boards = RandomBoards::new(size, &goal, seed).unwrap();
                let mut board = boards.walk(seed % 40).next().unwrap();
                let mut cursor = evaluator.cursor(&board).unwrap();
                for direction in moves {
                    let after = board.after(&[direction]);
                    prop_assert_eq!(cursor.slide(direction), after.is_ok());
                    board = after.unwrap_or(board);
                    let distance = distances[board.tiles()].0 as u32;
                    prop_assert_eq!(cursor.value(), evaluator.value(&board).unwrap());
                    prop_assert!((distance.min(1)..=distance).contains(&cursor.value()));
                }
            });
        }
    }
}

#[test]
fn a_batch_may_mix_goals_and_an_unsolvable_board_is_not_blamed_on_the_table() {
    let folder = tempfile::tempdir().unwrap();
    let mut solver = solver(&folder, Options::new());
    let puzzle = |board: &str, goal| Puzzle::new(board.parse().unwrap(), goal).unwrap();
    let both = [Goal::First, Goal::Last].map(|goal| puzzle("1 2 5/3 4 0/6 7 8", goal));
    let mut call = solver.call(&tilebase::Request::new()).unwrap();
    assert_eq!(call.evaluate(&both).unwrap(), [3, 21]);
    let refusal = call.evaluate(&[puzzle("2 1 3/4 5 6/7 8 0", Goal::Last)]);
    assert!(
        matches!(refusal, Err(Error::Usage(cause)) if cause.to_string().contains("unsolvable"))
    );
}

#[test]
fn the_groups_add_up_to_the_value() {
    let (folder, size) = (tempfile::tempdir().unwrap(), Size::new(4, 4).unwrap());
    let solver = solver(&folder, Options::new());
    for goal in [Goal::Last, Goal::Snail] {
        let (evaluator, target) =
            (solver.small_evaluator(size, &goal).unwrap(), goal.board(size).unwrap());
        for board in RandomBoards::new(size, &goal, 1).unwrap().take(50) {
            let steps = |tile: &u16| {
                let [at, home] = [&board, &target]
                    .map(|board| board.tiles().iter().position(|own| own == tile).unwrap() as u32);
                (at / 4).abs_diff(home / 4) + (at % 4).abs_diff(home % 4)
            };
            let (mut tiles, mut moves) = (Vec::new(), 0);
            for group in evaluator.groups(&board).unwrap() {
                assert_eq!(group.manhattan, group.tiles.iter().map(steps).sum::<u32>());
                assert!(group.moves >= group.manhattan);
                moves += group.moves;
                tiles.extend(group.tiles);
            }
            tiles.sort_unstable();
            assert_eq!((tiles, moves), ((1..16).collect(), evaluator.value(&board).unwrap()));
        }
    }
}
