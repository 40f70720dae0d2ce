//! Tiles that look alike, against plain BFS.

use std::{collections::HashSet, fs, time::Duration};

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use tilebase::{
    Algorithm, Board, Cancel, ColourGrid, Colours, Error, Event, Goal, Metric, Move, Options,
    Puzzle, RandomBoards, Request, Solver, Status,
};

use crate::{
    case::{Case, METRICS, colourings, named},
    oracle, solver,
};

/// With so many labels to choose from. Its goal and metric take turns.
fn seeded_case(size: &str, labels: usize, nth: usize, rng: &mut ChaCha8Rng) -> Case {
    let cells = size.parse::<tilebase::Size>().unwrap().cells();
    let labels = Vec::from_iter((0..cells).map(|_| rng.random_range(0..labels)));
    Case::coloured(
        size,
        &[Goal::Last, Goal::First, Goal::Snail][nth % 3],
        METRICS[nth % 2],
        &labels,
        &[],
    )
}

fn shuffled(case: &Case, count: usize, rng: &mut ChaCha8Rng) -> Vec<Puzzle> {
    let mut tiles = case.solved.board().tiles().to_vec();
    let mut next = |_| {
        tiles.shuffle(rng);
        case.puzzle(&tiles)
    };
    (0..count).map(&mut next).chain([case.solved.clone()]).collect()
}

/// An exact table, assignments under each kind of search, and coarser colours.
fn methods(case: &Case) -> Vec<Request> {
    let mut all = vec![Request::new(), named("manhattan")];
    if case.solved.board().size().to_string() == "3x3" {
        all.extend([colourings(), named("manhattan").algorithm(Algorithm::Ida)]);
    }
    all
}

#[test]
fn seeded_colourings_have_the_true_lengths() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for (size, labels, boards) in [
        ("1x5", &[1, 2, 3, 5][..], 100),
        ("2x2", &[1, 2, 3, 4], 40),
        ("2x3", &[1, 2, 2, 3, 4, 4, 9, 9], 150),
        ("2x4", &[2, 2, 3, 5, 8, 12], 40),
        ("3x3", &[1, 2, 3, 4, 9, 12], 25),
    ] {
        for (nth, &labels) in labels.iter().enumerate() {
            let case = seeded_case(size, labels, nth, rng);
            methods(&case)
                .iter()
                .for_each(|request| case.check_all(shuffled(&case, boards, rng), request));
        }
    }
}

/// Checks the list of solutions, the first moves, and the review of some random moves. `truth` gives a board's
/// distance and its number of shortest solutions.
fn check_questions(
    solver: &mut Solver,
    request: &Request,
    puzzle: &Puzzle,
    truth: impl Fn(&[u16]) -> (usize, u64),
    rng: &mut ChaCha8Rng,
) {
    let (board, metric) = (puzzle.board(), puzzle.metric());
    let (length, paths) = truth(board.tiles());
    let listing = solver.call(&request.clone().all(true)).unwrap().solve(puzzle).unwrap();
    let (listed, is_complete) = listing.solutions.unwrap();
    assert!(
        is_complete
            && listed.iter().all(|own| puzzle.is_solved_by(own) && metric.length(own) == length)
    );
    assert_eq!(
        [listed.len(), HashSet::<_>::from_iter(&listed).len()],
        [paths as usize; 2],
        "{puzzle:?}"
    );

    let first = solver.call(&request.clone().first_moves(true)).unwrap().solve(puzzle).unwrap();
    let after = |steps: &Vec<Move>| board.after(steps).unwrap().tiles().to_vec();
    let nearer = oracle::neighbours(board.tiles(), board.size().cols(), metric)
        .into_iter()
        .filter(|own| truth(own).0 < length);
    assert_eq!(
        HashSet::<_>::from_iter(first.first_moves.unwrap().iter().map(after)),
        nearer.collect()
    );

    let mut played = Vec::new();
    while played.len() < 12 {
        played.push(Move::ALL[rng.random_range(0..4)]);
        if board.after(&played).is_err() {
            played.pop();
        }
    }
    let review = solver.call(request).unwrap().review(puzzle, &played).unwrap();
    let along = metric.moves(&played).scan(board.clone(), |own, steps| {
        *own = own.after(steps).unwrap();
        Some(truth(own.tiles()).0)
    });
    assert_eq!(
        review.distances,
        Vec::from_iter([length].into_iter().chain(along).map(|own| Some(own as u32)))
    );
}

/// The oracle moves the colours themselves here, since there are too many boards.
#[test]
fn colourings_of_2x5_have_the_true_answers() {
    let (folder, rng) = (tempfile::tempdir().unwrap(), &mut ChaCha8Rng::seed_from_u64(2));
    for metric in METRICS.repeat(2) {
        let labels = Vec::from_iter((0..9).map(|_| rng.random_range(1..6)).chain([0]));
        let distances = oracle::distances_to([labels.clone()], 5, metric);
        let marks = labels.iter().map(|&own| if own == 0 { "_".into() } else { own.to_string() });
        let size = "2x5".parse().unwrap();
        let colours = Colours::Grid(ColourGrid::new(size, marks.collect()).unwrap());
        let boards = RandomBoards::new(size, &Goal::Last, 1).unwrap().take(200);
        let puzzles = Vec::from_iter(boards.map(|own| Puzzle::new(own, Goal::Last).unwrap()));
        let truth = |tiles: &[u16]| {
            distances
                [&Vec::from_iter(tiles.iter().map(|&tile| labels[(usize::from(tile) + 9) % 10]))]
        };
        let (mut solver, mut left) = (solver(&folder, Options::new()), 200);
        let request = Request::new().metric(metric).colours(colours);
        for puzzle in &puzzles[..3] {
            let puzzle = request.apply(puzzle.clone()).unwrap();
            check_questions(&mut solver, &Request::new(), &puzzle, truth, rng);
        }
        crate::solve_batch(&mut solver, &request, puzzles, |puzzle, solution| {
            assert_eq!(
                (solution.status, solution.length()),
                (Status::Optimal, Some(truth(puzzle.board().tiles()).0))
            );
            left -= 1;
        });
        assert_eq!(left, 0);
    }
}

#[test]
fn colours_go_with_tiles_that_do_not_matter() {
    let rng = &mut ChaCha8Rng::seed_from_u64(3);
    for metric in METRICS {
        for (labels, free) in
            [([0, 0, 1, 1, 2, 2, 3, 3, 9], &[2, 3][..]), ([0, 1, 0, 1, 0, 1, 2, 0, 9], &[2])]
        {
            let case = Case::coloured("3x3", &Goal::Last, metric, &labels, free);
            methods(&case)
                .iter()
                .for_each(|request| case.check_all(shuffled(&case, 20, rng), request));
        }
    }
}

#[test]
fn all_solutions_first_moves_and_reviews_are_true() {
    let (folder, rng) = (tempfile::tempdir().unwrap(), &mut ChaCha8Rng::seed_from_u64(4));
    let mut solver = solver(&folder, Options::new());
    for (nth, (size, labels)) in
        [("2x3", 3), ("2x3", 4), ("2x4", 4), ("2x4", 6), ("3x3", 6), ("3x3", 7)]
            .into_iter()
            .enumerate()
    {
        let case = seeded_case(size, labels, nth, rng);
        for request in methods(&case) {
            for puzzle in shuffled(&case, 3, rng).iter().filter(|own| own.is_solvable()) {
                check_questions(&mut solver, &request, puzzle, |tiles| case.distances[tiles], rng);
            }
        }
    }
}

#[test]
fn tiles_that_are_all_apart_give_the_ordinary_results() {
    let (folder, apart) =
        (tempfile::tempdir().unwrap(), "a b c/d . ./g h _".parse::<Colours>().unwrap());
    for board in ["867254301", "123456780", "123456870"] {
        let puzzle = Puzzle::new(board.parse().unwrap(), Goal::Last).unwrap();
        let [plain, coloured] = [Request::new(), Request::new().colours(apart.clone())]
            .map(|own| crate::solve(&folder, &own, &puzzle));
        assert_eq!(
            (plain.status, plain.moves, plain.expanded),
            (coloured.status, coloured.moves, coloured.expanded)
        );
    }
}

#[test]
fn a_census_counts_the_boards_that_look_different() {
    let folder = tempfile::tempdir().unwrap();
    for (labels, alike, metric) in [
        ([0, 0, 0, 1, 1, 1, 2, 2, 9], 72, Metric::Single),
        ([0, 1, 2, 3, 0, 4, 5, 6, 9], 2, Metric::Multi),
    ] {
        let case = Case::coloured("3x3", &Goal::Last, metric, &labels, &[]);
        let mut counts = vec![0; 1 + case.distances.values().map(|own| own.0).max().unwrap()];
        case.distances.values().for_each(|own| counts[own.0] += 1);
        counts.iter_mut().for_each(|count| *count /= alike);
        let request = Request::new().metric(metric).colours(case.solved.colours().unwrap().clone());
        let (mut solver, size) = (solver(&folder, Options::new()), case.solved.board().size());
        let whole = solver.call(&request).unwrap().census(size, &Goal::Last).unwrap();
        let near = solver.call(&request).unwrap().census_to(size, &Goal::Last, 7).unwrap();
        assert_eq!((&whole.counts, &near.counts[..]), (&counts, &counts[..8]));
        for (census, distance) in [(whole, counts.len() - 1), (near, 7)] {
            assert!(census.deepest.iter().all(|own| case.distances[own.tiles()].0 == distance));
        }
    }
}

#[test]
fn boards_are_drawn_at_and_about_a_distance() {
    let folder = tempfile::tempdir().unwrap();
    for (metric, labels) in
        METRICS.into_iter().zip([[0, 0, 0, 1, 1, 1, 2, 2, 9], [0, 1, 2, 3, 4, 5, 6, 7, 9]])
    {
        let case = Case::coloured("3x3", &Goal::Last, metric, &labels, &[]);
        let request = Request::new().metric(metric).colours(case.solved.colours().unwrap().clone());
        let boards = || RandomBoards::new(case.solved.board().size(), &Goal::Last, 1).unwrap();
        let (mut solver, mut found) = (solver(&folder, Options::new()), Vec::new());
        let mut keep = |board: Board, moves: u32| {
            found.push((case.distances[board.tiles()].0 as u32, moves));
            Ok::<(), Error>(())
        };
        solver.call(&request).unwrap().boards_at(boards(), 3..=12, 20, &mut keep).unwrap();
        assert!(found.len() == 20 && found.iter().all(|(distance, moves)| distance == moves));
        for moves in [0, 1, 5, 12] {
            let check = |board: Board, _| {
                let distance = case.distances[board.tiles()].0 as u32;
                assert!(
                    distance <= moves && distance + 2 >= moves,
                    "{board}: {distance} for {moves}"
                );
                Ok::<(), Error>(())
            };
            solver.call(&request).unwrap().boards_about(boards(), moves, 5, check).unwrap();
        }
    }
}

#[test]
fn boards_about_a_length_are_the_same_on_any_threads() {
    let folder = tempfile::tempdir().unwrap();
    for (size, moves) in [("5x5", 40), ("1x9", 4), ("40x40", 30)] {
        let [one, two] = [1, 2].map(|threads| {
            let (boards, mut found) =
                (RandomBoards::new(size.parse().unwrap(), &Goal::Last, 1).unwrap(), Vec::new());
            let keep = |board, _| {
                found.push(board);
                Ok::<(), Error>(())
            };
            let mut solver = solver(&folder, Options::new().threads(threads));
            solver
                .call(&Request::new())
                .unwrap()
                .boards_about(boards, moves, 2, keep)
                .map(|()| found)
                .unwrap()
        });
        assert!(one == two && one.len() == 2, "{size}");
    }
}

/// A board with three alike tiles, and the least length over the ordinary goals that look like its own.
fn with_three_alike(folder: &tempfile::TempDir, board: &str) -> (Puzzle, usize) {
    let board: Board = board.parse().unwrap();
    let length = |[a, b, c]: [u16; 3]| {
        let goal = format!("1 2 3 4/5 {a} {b} 8/9 {c} 11 12/13 14 15 0").parse().unwrap();
        crate::solve(
            folder,
            &named("5-5-5"),
            &Puzzle::new(board.clone(), Goal::Board(goal)).unwrap(),
        )
        .length()
    };
    let orders = [[6, 7, 10], [6, 10, 7], [7, 6, 10], [7, 10, 6], [10, 6, 7], [10, 7, 6]];
    let least = orders.into_iter().filter_map(length).min().unwrap();
    let colours = ". . . ./. A A ./. A . ./. . . _".parse().unwrap();
    (Puzzle::new(board, Goal::Last).unwrap().with_colours(&colours).unwrap(), least)
}

#[test]
fn a_4x4_board_takes_the_best_of_its_goals() {
    let folder = tempfile::tempdir().unwrap();
    for board in RandomBoards::new("4x4".parse().unwrap(), &Goal::Last, 5).unwrap().take(4) {
        let (puzzle, least) = with_three_alike(&folder, &board.to_string());
        for request in [Request::new(), named("5-5-5").algorithm(Algorithm::Ida).trace(true)] {
            let solution = crate::solve(&folder, &request, &puzzle);
            assert_eq!((solution.status, solution.length()), (Status::Optimal, Some(least)));
        }
    }
}

#[test]
fn a_checkpoint_keeps_the_bounds_of_the_assignments() {
    let [folder, saved] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (puzzle, least) = with_three_alike(&folder, "11 1 0 15/2 13 10 12/3 4 6 9/14 8 7 5");
    let request = named("manhattan").algorithm(Algorithm::Ida).checkpoint(saved.path().to_owned());
    let cancel = Cancel::new();
    let options = Options::new().cancel(cancel.clone()).on_event(move |event| {
        if matches!(event, Event::Searching { expanded: 1_000_000.., .. }) {
            cancel.cancel();
        }
    });
    let first = solver(&folder, options).call(&request).unwrap().solve(&puzzle).unwrap();
    let current = fs::read_to_string(saved.path().join("tilebase.current")).unwrap();
    assert!(first.status == Status::Unfinished && current.contains("assignments"), "{current}");
    let solution = crate::solve(&folder, &request, &puzzle);
    assert_eq!((solution.status, solution.length()), (Status::Optimal, Some(least)));
}

#[test]
fn large_boards_get_a_solution_and_a_bound_below_any_known_one() {
    let folder = tempfile::tempdir().unwrap();
    let mut solver = solver(&folder, Options::new().time_limit(Duration::from_millis(30)));
    for size in ["2x9", "5x5", "7x6", "16x16", "1x40", "3x64"] {
        for (nth, colours) in [Colours::Rows, Colours::Columns, Colours::Fringes].iter().enumerate()
        {
            for (walk, metric) in [(5, METRICS[nth % 2]), (300, METRICS[1 - nth % 2])] {
                let boards = RandomBoards::new(size.parse().unwrap(), &Goal::Last, 1).unwrap();
                let puzzle =
                    Puzzle::new(boards.walk(walk).metric(metric).next().unwrap(), Goal::Last)
                        .unwrap();
                let puzzle = puzzle.with_metric(metric).with_colours(colours).unwrap();
                let solution = solver.solve(&puzzle).unwrap();
                assert!(puzzle.is_solved_by(&solution.moves.unwrap()), "{puzzle:?}");
                assert!(u64::from(solution.lower_bound.unwrap()) <= walk, "{puzzle:?}");
            }
        }
    }
}
