//! A caller's heuristic, weights, good-enough solutions, node limits and patterns.

use std::{
    collections::{HashMap, VecDeque, hash_map::Entry},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use tilebase::{
    Algorithm, CustomError, CustomHeuristic, Error, Goal, Heuristic, Metric, Options, Pattern,
    Puzzle, RandomBoards, Request, Size, Solution, Status, Study, TableFolder,
};

use crate::{
    case::{Case, named},
    oracle, solve_batch, solver,
};

const SEARCHES: [Algorithm; 4] =
    [Algorithm::AStar, Algorithm::Ida, Algorithm::Beam, Algorithm::Textbook];

/// A function of Manhattan distance to the goal `first`, and of how many calls came before.
struct Mine<F>(F, AtomicUsize);

impl<F: Fn(f64, usize) -> Result<f64, CustomError> + Send + Sync> CustomHeuristic for Mine<F> {
    fn values(&self, size: Size, boards: &[u16], values: &mut [f64]) -> Result<(), CustomError> {
        let (cols, calls) = (size.cols(), self.1.fetch_add(1, Relaxed));
        for (board, value) in boards.chunks(size.cells()).zip(values) {
            let tiles =
                board.iter().map(|&tile| usize::from(tile)).enumerate().filter(|own| own.1 != 0);
            let steps = tiles.map(|(cell, home)| {
                (cell / cols).abs_diff(home / cols) + (cell % cols).abs_diff(home % cols)
            });
            *value = self.0(steps.sum::<usize>() as f64, calls)?;
        }
        Ok(())
    }
}

fn mine(
    function: impl Fn(f64, usize) -> Result<f64, CustomError> + Send + Sync + 'static,
) -> Heuristic {
    Heuristic::custom("mine", Mine(function, AtomicUsize::new(0)))
}

fn random(size: &str, count: usize) -> Vec<Puzzle> {
    let boards = RandomBoards::new(size.parse().unwrap(), &Goal::First, 5).unwrap();
    boards.take(count).map(|board| Puzzle::new(board, Goal::First).unwrap()).collect()
}

/// Board 12 of Korf (1985), which takes 45 moves.
fn korf_12() -> Puzzle {
    Puzzle::new("14,1,9,6,4,8,12,5,7,2,3,0,10,11,13,15".parse().unwrap(), Goal::First).unwrap()
}

#[test]
fn manhattan_distance_as_a_function_searches_as_the_built_in_does_and_proves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut solver = solver(&folder, Options::new().threads(1));
    for (puzzle, algorithm) in random("3x3", 4)
        .into_iter()
        .chain([korf_12()])
        .flat_map(|own| SEARCHES.map(|one| (own.clone(), one)))
    {
        let request = named("manhattan")
            .algorithm(algorithm)
            .batch((algorithm == Algorithm::AStar).then_some(1));
        let [built_in, own] = [request.clone(), request.heuristic(mine(|steps, _| Ok(steps)))]
            .map(|request| solver.call(&request).unwrap().solve(&puzzle).unwrap());
        assert_eq!(
            (own.length(), own.expanded, own.generated),
            (built_in.length(), built_in.expanded, built_in.generated),
            "{algorithm}"
        );
        assert!(own.status == Status::Solved && own.lower_bound < Some(2), "{algorithm}");
    }
}

#[test]
fn a_function_that_overestimates_or_changes_its_mind_still_gives_solutions() {
    let (folder, case) =
        (tempfile::tempdir().unwrap(), Case::new("3x3", &Goal::First, Metric::Single, None));
    let mut solver = solver(&folder, Options::new());
    let functions = [
        mine(|steps, _| Ok(2.5 * steps + 1.0)),
        mine(|steps, calls| Ok(steps + (calls % 7) as f64)),
        mine(|steps, _| Ok(steps - 1.5)),
    ];
    for (nth, algorithm) in (0..3).flat_map(|nth| SEARCHES.map(|own| (nth, own))) {
        let request = Request::new().algorithm(algorithm).heuristic(functions[nth].clone());
        solve_batch(&mut solver, &request, random("3x3", 10), |puzzle, solution| {
            let distance = case.distances[puzzle.board().tiles()].0;
            assert!(solution.status == Status::Solved && solution.length() >= Some(distance));
            // The last never overestimates, so wide batches must not make its solutions longer.
            assert!(nth < 2 || algorithm == Algorithm::Beam || solution.length() == Some(distance));
        });
    }
    let mut study = Study::new(Options::new().tables(TableFolder::new(folder.path()))).unwrap();
    let puzzles = random("3x3", 30);
    let found = study
        .compare(
            &puzzles,
            &[
                "manhattan".parse().unwrap(),
                mine(|steps, _| Ok(steps)),
                mine(|steps, _| Ok(steps + 8.5)),
            ],
        )
        .unwrap();
    let [built_in, same, high] = &found.heuristics[..] else { panic!() };
    let is_over = |(puzzle, trial): &(&Puzzle, &tilebase::Trial)| {
        trial.h as usize + 9 > case.distances[puzzle.board().tiles()].0
    };
    let over = puzzles.iter().zip(&built_in.trials).filter(is_over).count();
    assert_eq!(
        (same.expanded(), same.overestimates, high.overestimates),
        (built_in.expanded(), 0, over)
    );
    assert!((1..30).contains(&over) && (high.mean_h() - built_in.mean_h() - 8.5).abs() < 1e-9);
}

#[test]
fn a_function_that_fails_ends_the_call_with_its_error() {
    let folder = tempfile::tempdir().unwrap();
    let mut solver = solver(&folder, Options::new());
    for (after, algorithm) in
        [0, 1, 30].into_iter().flat_map(|after| SEARCHES.map(|own| (after, own)))
    {
        let failing = || {
            mine(move |steps, calls| if calls < after { Ok(steps) } else { Err("no model".into()) })
        };
        let not_a_number =
            mine(move |steps, calls| Ok(if calls < after { steps } else { f64::NAN }));
        let [failed, refused] = [failing(), not_a_number].map(|own| {
            solver
                .call(&Request::new().algorithm(algorithm).heuristic(own))
                .unwrap()
                .solve(&korf_12())
                .unwrap_err()
        });
        assert!(matches!(failed, Error::Custom(cause) if cause.to_string() == "no model"));
        assert!(refused.to_string().starts_with("the heuristic `mine` gave NaN for "), "{refused}");
        let study = Study::new(Options::new().tables(TableFolder::new(folder.path()))).unwrap();
        let mut study = if algorithm == Algorithm::Beam {
            study
        } else {
            study.algorithm(algorithm, None).unwrap()
        };
        assert!(matches!(study.compare(&random("3x3", 40), &[failing()]), Err(Error::Custom(_))));
    }
    let request = Request::new().heuristic(mine(|steps, _| Ok(steps)));
    let refused = [
        request.clone(),
        request.clone().algorithm(Algorithm::Ida).all(true),
        request.algorithm(Algorithm::Ida).checkpoint(folder.path().to_owned()),
    ];
    assert!(refused.iter().all(|own| own.check().unwrap_err().to_string().contains("of your own")));
}

#[test]
fn a_good_enough_solution_is_within_its_factor_of_a_true_lower_bound() {
    let folder = tempfile::tempdir().unwrap();
    let mut solver = solver(&folder, Options::new());
    for (size, one_in) in [("3x3", 1201), ("2x4", 101)] {
        let case = Case::new(size, &Goal::Last, Metric::Single, None);
        for (factor, heuristic) in [
            (1.0, "manhattan"),
            (1.1, "manhattan"),
            (1.5, "linear-conflict"),
            (3.0, "manhattan"),
            (2.0, "auto"),
            (1e9, "walking-distance"),
        ] {
            let weighted = |algorithm| named(heuristic).algorithm(algorithm).weight(factor);
            let within = named(heuristic).within(100.0 * (factor - 1.0).min(9.0));
            let mut longer = 0;
            for request in [
                weighted(Algorithm::AStar),
                weighted(Algorithm::AStar).batch(50),
                weighted(Algorithm::Ida),
                within,
            ] {
                let puzzles =
                    case.puzzles(one_in).into_iter().filter(Puzzle::is_solvable).collect();
                solve_batch(&mut solver, &request, puzzles, |puzzle, solution| {
                    let distance = case.distances[puzzle.board().tiles()].0;
                    let (length, lower) =
                        (solution.length().unwrap(), solution.lower_bound.unwrap() as usize);
                    assert!(
                        lower <= distance && length as f64 <= factor * lower as f64 + 1e-9,
                        "{request:?} {puzzle:?}"
                    );
                    assert_eq!(solution.status == Status::Optimal, length == lower);
                    longer += usize::from(length > distance);
                });
            }
            assert!(
                factor < 1.5 || heuristic == "auto" || longer > 0,
                "the weight {factor} does nothing"
            );
        }
    }
}

#[test]
fn good_enough_takes_far_fewer_nodes_than_a_proof() {
    let folder = tempfile::tempdir().unwrap();
    let mut solver = solver(&folder, Options::new().disk(5_000_000));
    let requests = [
        Request::new().within(25.0),
        Request::new().algorithm(Algorithm::Ida).weight(2.0),
        Request::new().algorithm(Algorithm::AStar).weight(2.0),
    ];
    for (request, factor) in requests.iter().zip([1.25, 2.0, 2.0]) {
        solve_batch(&mut solver, request, random("5x5", 2), |_, solution| {
            assert!(
                solution.length().unwrap() as f64
                    <= factor * f64::from(solution.lower_bound.unwrap())
            );
            assert!(solution.expanded < 20_000_000 && solution.status == Status::Solved);
        });
    }
}

#[test]
fn a_node_limit_is_kept_and_its_results_repeat() {
    let folder = tempfile::tempdir().unwrap();
    let mut solver = solver(&folder, Options::new().threads(1).disk(0));
    let algorithms = [Algorithm::Auto, Algorithm::Bfs, Algorithm::Dfs].into_iter().chain(SEARCHES);
    let mut requests = Vec::from_iter(algorithms.map(|own| {
        Request::new().algorithm(own).heuristic("linear-conflict".parse::<Heuristic>().unwrap())
    }));
    requests.extend([Request::new(), Request::new().metric(Metric::Multi)]);
    for (request, limit) in requests
        .iter()
        .flat_map(|own| [1, 700, 150_000].map(|limit| (own.clone().node_limit(limit), limit)))
    {
        let mut run = || {
            let mut all = Vec::new();
            let puzzles =
                [random("4x4", 2), random("5x5", 1), random("7x7", 1), random("16x16", 1)].concat();
            solve_batch(
                &mut solver,
                &request,
                puzzles,
                |puzzle, Solution { moves, lower_bound, expanded, generated, .. }| {
                    assert!(
                        expanded <= limit,
                        "{expanded} for {} under {request:?}",
                        puzzle.board().size()
                    );
                    assert!(moves.is_some() || request.algorithm != Algorithm::Auto);
                    all.push((moves, lower_bound, expanded, generated));
                },
            );
            all
        };
        assert!(run() == run(), "{request:?}");
    }
}

/// Korf (1985) gives these counts for his boards 12, 79 and 42.
#[test]
fn a_comparison_of_whole_solves_has_the_published_counts() {
    let folder = tempfile::tempdir().unwrap();
    let others = ["0,1,9,7,11,13,5,3,14,12,4,2,8,6,10,15", "4,5,7,2,9,14,12,13,0,3,6,11,8,1,15,10"];
    let puzzles = Vec::from_iter(
        [korf_12()]
            .into_iter()
            .chain(others.map(|own| Puzzle::new(own.parse().unwrap(), Goal::First).unwrap())),
    );
    let trials = |algorithm, limit| {
        let study = Study::new(Options::new().tables(TableFolder::new(folder.path()))).unwrap();
        let found = study
            .algorithm(algorithm, limit)
            .unwrap()
            .compare(&puzzles, &["manhattan".parse().unwrap()]);
        found.unwrap().heuristics.remove(0).trials
    };
    let textbook = trials(Algorithm::Textbook, None);
    assert_eq!(
        Vec::from_iter(textbook.iter().map(|own| own.generated)),
        [546_344, 540_860, 877_823].map(Some)
    );
    for all in [textbook, trials(Algorithm::AStar, None), trials(Algorithm::Ida, None)] {
        assert_eq!(Vec::from_iter(all.iter().map(|own| own.length)), [45, 42, 42].map(Some));
    }
    assert!(
        trials(Algorithm::Ida, Some(1000))
            .iter()
            .all(|own| own.length.is_none() && own.expanded <= 1000.0)
    );
}

#[test]
fn a_pattern_has_the_distances_of_its_abstraction() {
    const OTHER: u16 = 99;
    let folder = tempfile::tempdir().unwrap();
    let mut solver = solver(&folder, Options::new());
    let cases: [(&str, Goal, &[u16]); 5] = [
        ("3x3", Goal::Last, &[6, 8, 1]),
        ("3x3", Goal::Snail, &[2, 4, 6, 8, 7]),
        ("2x4", Goal::First, &[5]),
        ("2x4", Goal::First, &[4, 1]),
        ("2x4", Goal::Last, &[1, 2, 3, 4, 5, 6, 7]),
    ];
    for (size, goal, tiles) in cases {
        let goal = goal.board(size.parse().unwrap()).unwrap();
        // Moves of the other tiles are free, so the boards that they lead to go to the front.
        let start = Vec::from_iter(
            goal.tiles()
                .iter()
                .map(|&tile| if tile == 0 || tiles.contains(&tile) { tile } else { OTHER }),
        );
        let (mut known, mut queue) = (HashMap::new(), VecDeque::from([(start, 0)]));
        while let Some((board, distance)) = queue.pop_front() {
            if let Entry::Vacant(slot) = known.entry(board.clone()) {
                let blank = board.iter().position(|&tile| tile == 0).unwrap();
                for next in oracle::neighbours(&board, goal.size().cols(), Metric::Single) {
                    if next[blank] == OTHER {
                        queue.push_front((next, distance))
                    } else {
                        queue.push_back((next, distance + 1))
                    }
                }
                slot.insert(distance);
            }
        }
        let pattern = Pattern::new(&goal, tiles).unwrap();
        let distances = solver.call(&Request::new()).unwrap().distances(&pattern).unwrap();
        assert_eq!(distances.len(), pattern.entries());
        for (board, &distance) in &known {
            assert_eq!(
                distances[pattern.rank(&Vec::from_iter(board.iter().copied().map(Some))).unwrap()],
                distance
            );
        }
        for (index, &distance) in distances.iter().enumerate() {
            let board = pattern.unrank(index).unwrap();
            assert_eq!(pattern.rank(&board).unwrap(), index);
            assert_eq!(
                known
                    .get(&Vec::from_iter(board.iter().map(|tile| tile.unwrap_or(OTHER))))
                    .unwrap_or(&255),
                &distance
            );
        }
        assert!(pattern.unrank(distances.len()).is_err());
    }
    let goal = |size: &str| Goal::Last.board(size.parse().unwrap()).unwrap();
    let large = Pattern::new(&goal("5x5"), &[1, 2, 3, 4, 5, 6]).unwrap();
    let refused = crate::solver(&folder, Options::new().memory(100_000_000))
        .call(&Request::new())
        .unwrap()
        .distances(&large);
    assert!(refused.unwrap_err().to_string().contains("of memory"));
    assert!(
        Pattern::new(&goal("8x8"), &[1, 2, 3, 4, 5, 6, 7, 8]).is_err()
            && Pattern::new(&goal("3x3"), &[1, 1]).is_err()
    );
}
