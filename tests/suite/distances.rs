//! First moves, reviews, boards at a distance and hints, against plain BFS.

use std::{collections::HashSet, ops::RangeInclusive, time::Duration};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tilebase::{
    Algorithm, Board, Call, Error, Goal, Metric, Move, Options, Puzzle, RandomBoards, Request,
    Status,
};

use crate::{
    case::{Case, METRICS, named},
    oracle, solve, solve_batch, solver,
};

fn cases() -> impl Iterator<Item = Case> {
    let kinds = [
        ("3x3", Goal::Snail, None),
        ("2x4", Goal::Last, None),
        ("2x4", Goal::First, Some(vec![2, 4, 7])),
    ];
    kinds
        .into_iter()
        .flat_map(|(size, goal, only)| METRICS.map(|m| Case::new(size, &goal, m, only.clone())))
}

#[test]
fn first_moves_are_those_that_lead_nearer() {
    let folder = tempfile::tempdir().unwrap();
    for case in cases() {
        for (one_in, request) in [(11, Request::new()), (1511, named("manhattan"))] {
            let compare = |puzzle: Puzzle, solution: tilebase::Solution| {
                let (board, distance) = (puzzle.board(), |tiles: &[u16]| case.distances[tiles].0);
                let nearer = solution.length().map(|_| {
                    let mut all =
                        oracle::neighbours(board.tiles(), board.size().cols(), puzzle.metric());
                    all.retain(|next| distance(next) < distance(board.tiles()));
                    all
                });
                let after = |steps: &Vec<Move>| board.after(steps).unwrap().tiles().to_vec();
                let found = solution.first_moves.map(|moves| moves.iter().map(after).collect());
                assert_eq!(found, nearer, "{puzzle:?}");
            };
            solve_batch(
                &mut solver(&folder, Options::new()),
                &request.first_moves(true),
                case.puzzles(one_in),
                compare,
            );
        }
    }
}

#[test]
fn first_moves_are_not_claimed_without_a_proof() {
    let (folder, hurried) =
        (tempfile::tempdir().unwrap(), Request::new().time_limit(Duration::ZERO));
    let board = RandomBoards::new("5x5".parse().unwrap(), &Goal::Last, 1).unwrap().next().unwrap();
    let solution =
        solve(&folder, &hurried.first_moves(true), &Puzzle::new(board, Goal::Last).unwrap());
    assert_eq!((solution.status, solution.first_moves), (Status::Solved, None));
}

/// Random steps, many of which undo the one before.
fn wander(board: &Board, count: usize, rng: &mut ChaCha8Rng) -> Vec<Move> {
    let mut steps = Vec::new();
    while steps.len() < count {
        steps.push(Move::ALL[rng.random_range(0..4)]);
        if board.after(&steps).is_err() {
            steps.pop();
        }
    }
    steps
}

#[test]
fn a_review_has_every_distance_and_a_right_move_for_each_mistake() {
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), ChaCha8Rng::seed_from_u64(1));
    for case in cases() {
        for request in [Request::new(), named("manhattan")] {
            let mut solver = solver(&folder, Options::new());
            let mut call = solver.call(&request).unwrap();
            for (nth, puzzle) in
                case.puzzles(9001).iter().filter(|own| own.is_solvable()).take(8).enumerate()
            {
                let mut steps = wander(puzzle.board(), 9 * nth, &mut rng);
                if nth % 2 == 0 {
                    let rest = case.puzzle(puzzle.board().after(&steps).unwrap().tiles());
                    steps.extend(call.solve(&rest).unwrap().moves.unwrap());
                }
                let mut boards = vec![puzzle.board().clone()];
                for own in puzzle.metric().moves(&steps) {
                    boards.push(boards.last().unwrap().after(own).unwrap());
                }
                let distance = |board: &Board| case.distances[board.tiles()].0 as u32;
                let review = call.review(puzzle, &steps).unwrap();
                assert_eq!(
                    review.distances,
                    Vec::from_iter(boards.iter().map(|b| Some(distance(b))))
                );
                let mut lost = vec![0; boards.len() - 1];
                for mistake in review.mistakes {
                    let before = &boards[mistake.index];
                    let better = before.after(&mistake.better).unwrap();
                    assert_eq!(distance(&better), distance(before).saturating_sub(1));
                    assert!(puzzle.metric().length(&mistake.better) <= 1);
                    lost[mistake.index] = mistake.lost;
                }
                assert!(
                    lost.into_iter()
                        .eq(boards.windows(2).map(|b| distance(&b[1]) + 1 - distance(&b[0])))
                );
            }
        }
    }
}

#[test]
fn a_review_in_a_hurry_leaves_the_hard_boards_open() {
    let (folder, hurried) =
        (tempfile::tempdir().unwrap(), Request::new().time_limit(Duration::ZERO));
    let board = RandomBoards::new("6x6".parse().unwrap(), &Goal::Last, 1).unwrap().next().unwrap();
    let (puzzle, mut solver) =
        (Puzzle::new(board, Goal::Last).unwrap(), solver(&folder, Options::new()));
    let mut call = solver.call(&hurried).unwrap();
    let moves = call.solve(&puzzle).unwrap().moves.unwrap();
    let distances = call.review(&puzzle, &moves).unwrap().distances;
    assert_eq!((distances[0], distances[moves.len()]), (None, Some(0)));
}

fn draw(
    call: &mut Call<'_>,
    solved: &Puzzle,
    distances: RangeInclusive<u32>,
    count: usize,
) -> Result<Vec<(Board, u32)>, Error> {
    let boards =
        RandomBoards::new(solved.board().size(), solved.goal(), 1)?.metric(solved.metric());
    let mut all = Vec::new();
    call.boards_at(boards, distances, count, |board, distance| {
        all.push((board, distance));
        Ok::<(), Error>(())
    })?;
    Ok(all)
}

#[test]
fn boards_are_at_their_distances_and_repeat_only_when_all_have_been_given() {
    let folder = tempfile::tempdir().unwrap();
    let mut solver = solver(&folder, Options::new());
    let mut call = solver.call(&Request::new()).unwrap();
    for case in cases().filter(|case| case.solved.only().is_none()) {
        let most = case.distances.values().map(|known| known.0 as u32).max().unwrap();
        let all = draw(&mut call, &case.solved, 0..=most, 300 * (most as usize + 1)).unwrap();
        for distance in 0..=most {
            let own: Vec<_> =
                all.iter().skip(distance as usize).step_by(most as usize + 1).collect();
            assert!(
                own.iter().all(|(board, said)| [*said, case.distances[board.tiles()].0 as u32]
                    == [distance; 2])
            );
            let exist = case.distances.values().filter(|known| known.0 as u32 == distance).count();
            assert_eq!(own.iter().collect::<HashSet<_>>().len(), exist.min(300));
        }
        let refusal = draw(&mut call, &case.solved, 1..=most + 1, 1).unwrap_err().to_string();
        assert!(refusal.ends_with(&format!("the most is {most}")), "{refusal}");
    }
}

/// These distances have too many boards to list.
#[test]
fn scrambled_boards_are_proved_and_do_not_depend_on_the_solver() {
    let folder = tempfile::tempdir().unwrap();
    let goal = Goal::Last.board("3x4".parse().unwrap()).unwrap();
    for (metric, distances) in [(Metric::Single, 42..=47), (Metric::Multi, 14..=17)] {
        let solved = Puzzle::new(goal.clone(), Goal::Last).unwrap().with_metric(metric);
        let [all, others] = [Options::new(), Options::new().threads(1).disk(0)].map(|options| {
            draw(
                &mut solver(&folder, options).call(&Request::new()).unwrap(),
                &solved,
                distances.clone(),
                12,
            )
            .unwrap()
        });
        assert_eq!(all, others);
        assert_eq!(all.iter().collect::<HashSet<_>>().len(), 12);
        for ((board, _), distance) in all.into_iter().zip(distances.cycle()) {
            let puzzle = Puzzle::new(board, Goal::Last).unwrap().with_metric(metric);
            assert_eq!(
                solve(&folder, &named("manhattan").algorithm(Algorithm::Ida), &puzzle).length(),
                Some(distance as usize)
            );
        }
    }
}

#[test]
fn games_that_follow_hints_end() {
    let folder = tempfile::tempdir().unwrap();
    let mut solver = solver(&folder, Options::new().time_limit(Duration::from_millis(1)));
    for (size, metric) in [("5x5", Metric::Single), ("5x5", Metric::Multi), ("3x9", Metric::Single)]
    {
        let board =
            RandomBoards::new(size.parse().unwrap(), &Goal::Last, 1).unwrap().next().unwrap();
        let mut puzzle = Puzzle::new(board, Goal::Last).unwrap().with_metric(metric);
        while !puzzle.is_solved_by(&[]) {
            let moves = solver.solve(&puzzle).unwrap().moves.unwrap();
            assert!(
                puzzle.known().is_none_or(|known| metric.length(&moves) <= metric.length(known))
            );
            let (hint, rest) = moves.split_at(metric.moves(&moves).next().unwrap().len());
            let next = Puzzle::new(puzzle.board().after(hint).unwrap(), Goal::Last).unwrap();
            puzzle = next.with_metric(metric).with_known(rest.to_vec()).unwrap();
        }
    }
}

/// Boards 12, 79 and 42 of Korf 1985, "Depth-first iterative-deepening", with its lengths and counts.
#[test]
fn the_textbook_search_generates_the_published_nodes() {
    let folder = tempfile::tempdir().unwrap();
    let request = named("manhattan").algorithm(Algorithm::Textbook);
    for (board, length, generated) in [
        ("14,1,9,6,4,8,12,5,7,2,3,0,10,11,13,15", 45, 546_344),
        ("0,1,9,7,11,13,5,3,14,12,4,2,8,6,10,15", 42, 540_860),
        ("4,5,7,2,9,14,12,13,0,3,6,11,8,1,15,10", 42, 877_823),
    ] {
        let found =
            solve(&folder, &request, &Puzzle::new(board.parse().unwrap(), Goal::First).unwrap());
        assert_eq!(
            (found.status, found.length(), found.generated),
            (Status::Optimal, Some(length), generated)
        );
        assert_eq!(found.iterations.iter().map(|own| own.generated).sum::<u64>(), generated);
        let steps =
            found.iterations.windows(2).map(|own| (own[0].exhausted, own[1].bound - own[0].bound));
        assert_eq!(steps.collect::<HashSet<_>>(), [(true, 2)].into());
    }
}

#[test]
fn the_textbook_search_is_exact_under_every_kind_of_heuristic() {
    let (folder, case) =
        (tempfile::tempdir().unwrap(), Case::new("3x3", &Goal::Last, Metric::Single, None));
    for heuristic in ["hamming", "linear-conflict", "auto"] {
        let request = named(heuristic).algorithm(Algorithm::Textbook);
        for puzzle in case.puzzles(18_001) {
            let distance = case.distances.get(puzzle.board().tiles()).map(|known| known.0);
            let solution = solve(&folder, &request, &puzzle);
            assert_eq!(
                [solution.length(), solution.lower_bound.map(|n| n as usize)],
                [distance; 2]
            );
        }
    }
}
