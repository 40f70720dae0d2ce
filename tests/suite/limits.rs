//! Limits for each call, batches, and what the solver does under tight limits.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Mutex},
    time::Duration,
};

use tilebase::{
    Activity, Algorithm, Cancel, Error, Event, Goal, Options, Puzzle, RandomBoards, Request,
    Status, TableSet,
};

use crate::{case::named, oracle, solve, solve_batch, solver};

fn puzzles(size: &str, count: usize) -> Vec<Puzzle> {
    let boards = RandomBoards::new(size.parse().unwrap(), &Goal::Last, 2).unwrap().take(count);
    boards.map(|board| Puzzle::new(board, Goal::Last).unwrap()).collect()
}

/// Board 40 of Korf and Felner 2002, "Disjoint pattern database heuristics": 82 moves.
fn korf_40() -> Puzzle {
    let board = "2 17 4 13 7/12 10 3 0 16/21 24 8 5 18/20 15 19 14 9/22 11 6 1 23";
    Puzzle::new(board.parse().unwrap(), Goal::First).unwrap()
}

#[test]
fn limits_hold_for_their_calls_alone_and_keep_the_tables() {
    let (folder, puzzle) = (tempfile::tempdir().unwrap(), &puzzles("4x4", 1)[0]);
    let builds = Arc::new(Mutex::new(0));
    let counted = builds.clone();
    let options = Options::new().heuristic("5-5-5".parse().unwrap()).time_limit(Duration::ZERO);
    let mut solver = solver(
        &folder,
        options.on_event(move |event| {
            *counted.lock().unwrap() += usize::from(matches!(event, Event::BuildPlanned { .. }));
        }),
    );
    let unlimited = named("5-5-5");
    assert_eq!(solver.call(&unlimited).unwrap().solve(puzzle).unwrap().status, Status::Optimal);
    assert_eq!(solver.solve(puzzle).unwrap().status, Status::Solved);

    // Tables that were opened again would be missed. Windows may refuse, since they are mapped.
    _ = std::fs::remove_dir_all(&folder);
    let cancel = Cancel::new();
    cancel.cancel();
    let cancelled = solver.call(&unlimited).unwrap().cancel(&cancel).solve(puzzle).unwrap();
    assert_eq!(cancelled.status, Status::Solved);
    assert_eq!(solver.call(&unlimited).unwrap().solve(puzzle).unwrap().status, Status::Optimal);
    assert_eq!(*builds.lock().unwrap(), 1);
}

#[test]
fn the_solvers_own_switch_stops_a_call_that_has_another() {
    let (folder, own) = (tempfile::tempdir().unwrap(), Cancel::new());
    let mut solver = solver(&folder, Options::new().cancel(own.clone()));
    let mut limited = solver.call(&Request::new()).unwrap().cancel(&Cancel::new());
    own.cancel();
    let result = limited.solve_batch(puzzles("3x3", 1), |_| Ok(()));
    assert!(matches!(result, Err(Error::Interrupted)));
}

#[test]
fn a_batch_comes_back_in_order_with_or_without_a_total_time() {
    let (folder, puzzles) = (tempfile::tempdir().unwrap(), puzzles("2x5", 2000));
    let distances = oracle::distances(puzzles[0].target());
    for total_time in [None, Some(Duration::from_secs(3600))] {
        let mut expected = puzzles.iter();
        let check = |puzzle: Puzzle, solution: tilebase::Solution| {
            assert_eq!(&puzzle, expected.next().unwrap());
            assert_eq!(solution.status, Status::Optimal);
            assert_eq!(solution.length(), Some(distances[puzzle.board().tiles()].0));
        };
        solve_batch(
            &mut solver(&folder, Options::new()),
            &Request::new().total_time(total_time),
            puzzles.clone(),
            check,
        );
        assert!(expected.next().is_none());
    }
}

#[test]
fn with_no_time_at_all_every_board_gets_its_cheapest_answer() {
    let (folder, small, large) =
        (tempfile::tempdir().unwrap(), puzzles("3x3", 500), puzzles("4x4", 100));
    let (distances, mut answered) = (oracle::distances(small[0].target()), 0);
    let check = |puzzle: Puzzle, solution: tilebase::Solution| {
        match distances.get(puzzle.board().tiles()) {
            // A proof takes less time than a solution row by row.
            Some(known) => {
                assert_eq!((solution.status, solution.length()), (Status::Optimal, Some(known.0)))
            }
            None => assert_eq!((solution.status, solution.expanded), (Status::Solved, 0)),
        }
        answered += 1;
    };
    let (hurried, mixed) =
        (Request::new().total_time(Duration::ZERO), [&small[..], &large, &small].concat());
    solve_batch(&mut solver(&folder, Options::new()), &hurried, mixed, check);
    assert_eq!(answered, 1100);
    assert!(solve(&folder, &hurried.algorithm(Algorithm::Reduce), &small[0]).moves.is_some());
}

#[test]
fn a_total_time_that_is_cancelled_gives_every_board_that_it_has_read() {
    let (folder, cancel) = (tempfile::tempdir().unwrap(), Cancel::new());
    let (switch, all, mut answered) = (cancel.clone(), puzzles("4x4", 3000), Vec::new());
    let input = all.iter().cloned().zip(1..).map(|(puzzle, nth)| {
        (nth == 2000).then(|| switch.cancel());
        puzzle
    });
    let mut solver = solver(&folder, Options::new().cancel(cancel));
    let mut call = solver.call(&Request::new().total_time(Duration::from_secs(3600))).unwrap();
    let ended = call.solve_batch(input, |own| own.map(|own| answered.push(own.entry.puzzle)));
    assert!(matches!(ended, Err(Error::Interrupted)));
    assert!(answered.len() >= 2000 && answered == all[..answered.len()]);
}

#[test]
fn tables_that_nobody_asked_for_stay_within_the_disk_limit() {
    let (folder, warnings) = (tempfile::tempdir().unwrap(), Arc::new(Mutex::new(Vec::new())));
    let kept = warnings.clone();
    let mut solver = solver(
        &folder,
        Options::new().disk(4_000_000).on_event(move |event| {
            if let Event::Warning(text) = event {
                kept.lock().unwrap().push(text.to_string());
            }
        }),
    );
    let bytes = || {
        folder
            .path()
            .read_dir()
            .unwrap()
            .map(|file| file.unwrap().metadata().unwrap().len())
            .sum::<u64>()
    };
    let is_proved = |_, solution: tilebase::Solution| assert_eq!(solution.status, Status::Optimal);
    solve_batch(&mut solver, &Request::new(), puzzles("4x4", 1500), is_proved);
    assert!((100_000..=4_000_000).contains(&bytes()), "{}", bytes());
    assert!(
        matches!(&warnings.lock().unwrap()[..], [only] if only.contains("--disk")),
        "{warnings:?}"
    );
    solver.call(&named("6-6-6-6")).unwrap().evaluate(&[korf_40()]).unwrap();
    assert!(bytes() > 40_000_000);
}

#[test]
fn a_panic_in_the_input_is_passed_on_after_the_boards_before_it() {
    for total_time in [None, Some(Duration::from_secs(3600))] {
        let folder = tempfile::tempdir().unwrap();
        let (mut solver, mut answered) = (solver(&folder, Options::new()), 0);
        let input =
            puzzles("2x3", 3).into_iter().map(Ok).chain(std::iter::from_fn(|| panic!("bad input")));
        let count = |_: Result<tilebase::Answered<'_>, _>| {
            answered += 1;
            Ok::<(), Error>(())
        };
        let cause = catch_unwind(AssertUnwindSafe(|| {
            solver.call(&Request::new().total_time(total_time))?.solve_all(input, count)
        }))
        .unwrap_err();
        assert_eq!((answered, cause.downcast_ref()), (3, Some(&"bad input")));
    }
}

#[test]
fn a_5x5_board_is_proved_on_tables_that_fit_a_small_memory_and_every_step_is_named() {
    let (folder, seen) = (tempfile::tempdir().unwrap(), Arc::new(Mutex::new(Vec::new())));
    let sixes = TableSet::Heuristic("6-6-6-6".parse().unwrap());
    solver(&folder, Options::new()).build("5x5".parse().unwrap(), &Goal::First, &sixes).unwrap();
    let events = seen.clone();
    let options = Options::new().memory(64_000_000).build_tables(false).on_event(move |event| {
        if let Event::Searching { activity, proof_seconds_left, .. } = event {
            events.lock().unwrap().push((activity, proof_seconds_left.is_some()));
        }
    });
    let solution = solver(&folder, options).solve(&korf_40()).unwrap();
    assert_eq!((solution.status, solution.length()), (Status::Optimal, Some(82)));
    // Groups of four tiles take hundreds of millions.
    assert!(solution.expanded < 30_000_000, "{}", solution.expanded);
    let seen = seen.lock().unwrap();
    for activity in [Activity::Loading, Activity::Beam] {
        assert!(seen.iter().any(|&(own, _)| own == activity), "{activity:?}");
    }
    assert_eq!(seen.last(), Some(&(Activity::Proving, true)));
}

#[test]
fn a_time_limit_does_not_wait_for_another_process_that_builds() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(".tilebase-lock");
    std::fs::write(&path, "0123456789abcdef-1").unwrap();
    let lock = std::fs::File::open(path).unwrap();
    lock.lock().unwrap();
    // With no limit this board is worth tables, and the solver would wait for ever.
    let puzzle = Puzzle::new("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2".parse().unwrap(), Goal::Last);
    let mut solver = solver(&folder, Options::new().time_limit(Duration::from_secs(3600)));
    assert_eq!(solver.solve(&puzzle.unwrap()).unwrap().length(), Some(52));
}

#[test]
fn a_limit_below_what_the_program_needs_is_warned_of() {
    let (folder, warnings) = (tempfile::tempdir().unwrap(), Arc::new(Mutex::new(Vec::new())));
    let kept = warnings.clone();
    let options = Options::new().memory(2_000_000).on_event(move |event| {
        kept.lock().unwrap().extend(event.notice().map(|own| own.to_string()))
    });
    solve_batch(&mut solver(&folder, options), &Request::new(), puzzles("2x3", 3), |_, _| {});
    let warnings = warnings.lock().unwrap();
    assert!(matches!(&warnings[..], [only] if only.contains("the program itself")), "{warnings:?}");
}

#[test]
fn thousands_of_threads_are_not_started() {
    let (folder, threads) = (tempfile::tempdir().unwrap(), Arc::new(Mutex::new(0)));
    let seen = threads.clone();
    let options =
        Options::new().threads(4096).heuristic("3x3".parse().unwrap()).on_event(move |event| {
            if let Event::BuildPlanned { .. } = event {
                *seen.lock().unwrap() = rayon::current_num_threads();
            }
        });
    solver(&folder, options).solve(&puzzles("3x3", 1)[0]).unwrap();
    let cores = std::thread::available_parallelism().unwrap().get();
    assert_eq!(*threads.lock().unwrap(), 4096.min(4 * cores));
}

#[test]
fn the_largest_board_is_out_of_reach() {
    let folder = tempfile::tempdir().unwrap();
    let estimate = solver(&folder, Options::new())
        .call(&Request::new())
        .unwrap()
        .estimate(&puzzles("64x64", 1)[0])
        .unwrap()
        .unwrap();
    assert_eq!((estimate.nodes, estimate.seconds), (f64::INFINITY, f64::INFINITY));
}
