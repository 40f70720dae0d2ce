//! Limits for each call, batches, and what the solver does under tight limits.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Mutex},
    time::Duration,
};

use tilebase::{
    Activity, Algorithm, Cancel, Error, Event, Goal, Limits, Options, Puzzle, RandomBoards, Status,
    TableSet,
};

use crate::{oracle, solver};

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
    let unlimited = Limits::new().time_limit(None);
    assert_eq!(solver.within(unlimited.clone()).solve(puzzle).unwrap().status, Status::Optimal);
    assert_eq!(solver.solve(puzzle).unwrap().status, Status::Solved);

    // Tables that were opened again would be missed. Windows may refuse, since they are mapped.
    _ = std::fs::remove_dir_all(&folder);
    let cancel = Cancel::new();
    cancel.cancel();
    let cancelled = solver.within(unlimited.clone().cancel(cancel)).solve(puzzle).unwrap();
    assert_eq!(cancelled.status, Status::Solved);
    assert_eq!(solver.within(unlimited).solve(puzzle).unwrap().status, Status::Optimal);
    assert_eq!(*builds.lock().unwrap(), 1);
}

#[test]
fn the_solvers_own_switch_stops_a_call_that_has_another() {
    let (folder, own) = (tempfile::tempdir().unwrap(), Cancel::new());
    let mut solver = solver(&folder, Options::new().cancel(own.clone()));
    let mut limited = solver.within(Limits::new().cancel(Cancel::new()));
    own.cancel();
    let result = limited.solve_batch(puzzles("3x3", 1), |_, _| Ok(()));
    assert!(matches!(result, Err(Error::Interrupted)));
}

#[test]
fn a_borrowed_batch_comes_back_in_order_with_or_without_a_total_time() {
    let (folder, puzzles) = (tempfile::tempdir().unwrap(), puzzles("2x4", 2000));
    let distances = oracle::distances(puzzles[0].target());
    for total_time in [None, Some(Duration::from_secs(3600))] {
        let mut expected = puzzles.iter();
        let check = |puzzle: &Puzzle, solution: tilebase::Solution| {
            assert!(std::ptr::eq(puzzle, expected.next().unwrap()));
            assert_eq!(solution.status, Status::Optimal);
            assert_eq!(solution.length(), Some(distances[puzzle.board().tiles()].0));
            Ok::<(), Error>(())
        };
        solver(&folder, Options::new().total_time(total_time))
            .solve_batch(&puzzles, check)
            .unwrap();
        assert!(expected.next().is_none());
    }
}

#[test]
fn with_no_time_at_all_every_board_gets_the_cheapest_answer_and_no_search() {
    let (folder, puzzles) = (tempfile::tempdir().unwrap(), puzzles("3x3", 500));
    let (distances, mut answered) = (oracle::distances(puzzles[0].target()), 0);
    let check = |puzzle: &Puzzle, solution: tilebase::Solution| {
        // Reduction solves the last nine cells exactly.
        assert_eq!(
            (solution.length(), solution.expanded),
            (Some(distances[puzzle.board().tiles()].0), 0)
        );
        answered += 1;
        Ok::<(), Error>(())
    };
    solver(&folder, Options::new().total_time(Duration::ZERO))
        .solve_batch(&puzzles, check)
        .unwrap();
    assert_eq!(answered, 500);
    let reduction = Options::new().algorithm(Algorithm::Reduce).total_time(Duration::ZERO);
    assert!(solver(&folder, reduction).solve(&puzzles[0]).unwrap().moves.is_some());
}

#[test]
fn a_panic_in_the_input_is_passed_on_after_the_boards_before_it() {
    for total_time in [None, Some(Duration::from_secs(3600))] {
        let folder = tempfile::tempdir().unwrap();
        let (mut solver, mut answered) =
            (solver(&folder, Options::new().total_time(total_time)), 0);
        let input =
            puzzles("2x3", 3).into_iter().map(Ok).chain(std::iter::from_fn(|| panic!("bad input")));
        let count = |_, _| {
            answered += 1;
            Ok::<(), Error>(())
        };
        let cause = catch_unwind(AssertUnwindSafe(|| solver.solve_all(input, count))).unwrap_err();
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
    let lock = std::fs::File::create(folder.path().join(".tilebase-lock")).unwrap();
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
    solver(&folder, options).solve_batch(puzzles("2x3", 3), |_, _| Ok::<(), Error>(())).unwrap();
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
    let estimate =
        solver(&folder, Options::new()).estimate(&puzzles("64x64", 1)[0]).unwrap().unwrap();
    assert_eq!((estimate.nodes, estimate.seconds), (f64::INFINITY, f64::INFINITY));
}
