mod symmetry;
mod two_way;

use std::{
    io::{Seek, SeekFrom, Write},
    ops::ControlFlow,
    time::Duration,
};

use super::*;
use crate::{
    Error, Goal, Heuristic, Move, Puzzle, SavedFault, TableFault, TableFolder,
    classic::{self, Budget},
    engine::Simd,
    heuristic::{Opened, Plain},
    kernel::Automaton,
    puzzle::Problem,
    search::{BestFirst, Run, ida::Limits},
    system::Stop,
    table::Store,
};

/// 31 moves (Reinefeld 1993, "Complete solution of the eight-puzzle").
const HARDEST_3X3: &str = "867254301";

fn puzzle(board: &str) -> Puzzle {
    Puzzle::new(board.parse().unwrap(), Goal::Last).unwrap()
}

fn manhattan(problem: &Problem, direction: Direction) -> Search {
    Search::new(problem, direction, Opened::Plain(Plain::Manhattan), Simd::Never).unwrap()
}

fn tables(puzzle: &Puzzle, name: &str, folder: &tempfile::TempDir) -> Opened {
    let store = Store::new(TableFolder::new(folder.path()), 1 << 30, true, Default::default());
    let described = name.parse::<Heuristic>().unwrap().describe(puzzle).unwrap();
    described.open(puzzle.goal_set(), &store, Default::default()).unwrap()
}

fn verdict(problem: &Problem, direction: Direction, bound: u32) -> Verdict {
    let (search, automaton) =
        (manhattan(problem, direction), Automaton::no_reversals(problem.size()));
    let iteration = Iteration::new(&search, &automaton, bound, 1e5, u64::MAX);
    iteration.run(iteration.all_units(), &Limits::new(&Stop::default())).unwrap().0
}

fn exhausted(problem: &Problem, bound: u32) -> Exhausted {
    let Verdict::Exhausted(proof) = verdict(problem, Direction::Forward, bound) else { panic!() };
    proof
}

#[test]
fn iterations_in_either_direction_close_the_bounds() {
    let puzzle = puzzle(HARDEST_3X3);
    for direction in Direction::BOTH {
        let mut bounds = Bounds::new(puzzle.problem());
        while !bounds.have_met() {
            match verdict(bounds.problem(), direction, bounds.lower()) {
                Verdict::Found(moves) => bounds.offer(moves),
                Verdict::Exhausted(proof) => bounds.exclude(proof),
                Verdict::NoneFound | Verdict::Unfinished => panic!("nothing stopped it"),
            }
        }
        assert!(bounds.lower() == 31 && puzzle.is_solved_by(bounds.best().unwrap()));
    }
}

#[test]
fn only_all_units_together_prove_a_bound() {
    let (bounds, stop) = (Bounds::new(puzzle(HARDEST_3X3).problem()), Stop::default());
    let search = manhattan(bounds.problem(), Direction::Forward);
    let automaton = Automaton::no_reversals(bounds.problem().size());
    let first = Iteration::new(&search, &automaton, 29, 1e5, u64::MAX);
    let (saved, last) = (SavedIteration::new(&first), first.all_units().end - 1);
    assert!(last > 0);
    assert!(matches!(first.run(0..last, &Limits::new(&stop)).unwrap().0, Verdict::Unfinished));

    let other = saved.resume(&search, &automaton, Ledger::default()).unwrap();
    assert!(matches!(other.run([last], &Limits::new(&stop)).unwrap().0, Verdict::Unfinished));
    assert!(saved.exhausted(&bounds, [&first.ledger(), &first.ledger()]).is_none());
    assert_eq!(saved.exhausted(&bounds, [&first.ledger(), &other.ledger()]).unwrap().bound(), 29);

    let resumed = saved.resume(&search, &automaton, first.ledger()).unwrap();
    let (verdict, counts) = resumed.run(resumed.all_units(), &Limits::new(&stop)).unwrap();
    assert!(matches!(verdict, Verdict::Exhausted(_)));
    assert_eq!(counts, other.ledger().counts());
}

#[test]
#[should_panic(expected = "a lower bound was false")]
fn crossed_bounds_stop_the_program() {
    let mut bounds = Bounds::new(puzzle("123456708").problem());
    bounds
        .take_run(Run { lower_bound: 3, ..Run::new(bounds.problem().standard().unwrap().clone()) });
    bounds.offer(vec![Move::Right]);
}

#[test]
#[should_panic(expected = "miss the goal")]
fn a_solution_is_replayed_before_it_counts() {
    Bounds::new(puzzle("123456708").problem()).offer(vec![Move::Left]);
}

#[test]
#[should_panic(expected = "another position")]
fn a_classic_search_holds_for_its_own_position_alone() {
    let budget = Budget { stop: &Stop::default(), memory: 1 << 30 };
    let run = classic::bfs(&puzzle("123045786").position(), &budget);
    Bounds::new(puzzle("123456708").problem()).take_run(run);
}

fn best_first(problem: &Problem, lower: u32, futile: Option<Move>) -> Run {
    let (automaton, stop) = (&Automaton::no_reversals(problem.size()), &Stop::default());
    let limits =
        BestFirst { automaton, lower, upper: None, futile, nodes: 1 << 20, memory: 1 << 30, stop };
    manhattan(problem, Direction::Forward).engine().best_first(&limits)
}

#[test]
fn a_best_first_search_proves_no_more_for_starting_high() {
    let mut bounds = Bounds::new(puzzle(HARDEST_3X3).problem());
    bounds.take_run(best_first(bounds.problem(), 41, None));
    assert!(bounds.upper().is_some() && bounds.lower() <= 31 && !bounds.have_met());
}

#[test]
#[should_panic(expected = "left out a move")]
fn a_search_may_leave_out_only_a_move_that_is_proved_futile() {
    let mut bounds = Bounds::new(puzzle("123456708").problem());
    bounds.take_run(best_first(bounds.problem(), 1, Some(Move::Right)));
}

#[test]
#[should_panic(expected = "another size")]
fn an_automaton_serves_its_own_size_alone() {
    let search = manhattan(&puzzle(HARDEST_3X3).problem(), Direction::Forward);
    Iteration::new(&search, &Automaton::no_reversals("2x4".parse().unwrap()), 29, 1e5, u64::MAX);
}

#[test]
#[should_panic(expected = "wrong parity")]
fn a_bound_of_the_wrong_parity_stops_the_program() {
    // That would skip 31, and claim 32.
    let mut bounds = Bounds::new(puzzle(HARDEST_3X3).problem());
    bounds.exclude(exhausted(bounds.problem(), 30));
}

#[test]
#[should_panic(expected = "another position")]
fn a_proof_holds_for_its_own_position_alone() {
    Bounds::new(puzzle("123456708").problem())
        .exclude(exhausted(&puzzle(HARDEST_3X3).problem(), 25));
}

#[test]
#[should_panic(expected = "another goal")]
fn tables_serve_their_own_goal_alone() {
    let (puzzle, folder) = (puzzle(HARDEST_3X3), tempfile::tempdir().unwrap());
    let tables = tables(&puzzle, "3x3", &folder);
    _ = Search::new(&puzzle.problem(), Direction::Backward, tables, Simd::Never);
}

#[test]
fn a_saved_iteration_that_does_not_fit_is_refused() {
    let bounds = Bounds::new(puzzle(HARDEST_3X3).problem());
    let automaton = Automaton::no_reversals(bounds.problem().size());
    let [forward, backward] = Direction::BOTH.map(|way| manhattan(bounds.problem(), way));
    let saved = SavedIteration::new(&Iteration::new(&forward, &automaton, 29, 1e5, u64::MAX));
    assert_eq!(
        saved.resume(&backward, &automaton, Ledger::default()).err(),
        Some(SavedFault::Foreign)
    );
    let fault = |from: &str, to: &str| {
        let json = serde_json::to_string(&saved).unwrap();
        assert!(json.contains(from));
        serde_json::from_str::<SavedIteration>(&json.replace(from, to))
            .unwrap()
            .heuristics(&bounds)
            .err()
    };
    assert_eq!(fault("\"version\":3,", ""), None);
    assert_eq!(fault("\"version\":3", "\"version\":4"), Some(SavedFault::NewerFormat(4)));
    assert_eq!(fault("\"bound\":29", "\"bound\":30"), Some(SavedFault::Foreign));
}

/// Windows does not let a mapped file be written to.
#[cfg(unix)]
#[test]
fn a_table_that_changes_during_a_long_iteration_proves_nothing() {
    let (puzzle, folder) =
        (puzzle("11 6 5 13/14 3 9 12/8 15 10 2/4 7 0 1"), tempfile::tempdir().unwrap());
    let (problem, stop) = (puzzle.problem(), Stop::default());
    let search = Search::new(
        &problem,
        Direction::Forward,
        tables(&puzzle, "5-5-5", &folder),
        Simd::IfAvailable,
    )
    .unwrap();
    let automaton = Automaton::no_reversals(problem.size());
    let run = |verify_every, limits: &Limits<'_>| {
        let mut iteration = Iteration::new(&search, &automaton, 61, 1e5, u64::MAX);
        iteration.verify_every = verify_every;
        (iteration.run(iteration.all_units(), limits), iteration.units_done())
    };
    assert!(matches!(run(Duration::ZERO, &Limits::new(&stop)).0, Ok((Verdict::Exhausted(_), _))));

    // The header's padding is under the checksum, and the search never reads it.
    let path = &TableFolder::new(folder.path()).files(None).unwrap()[0];
    let damage = |_| {
        let mut file = std::fs::File::options().write(true).open(path).unwrap();
        file.seek(SeekFrom::Start(4000)).and_then(|_| file.write_all(&[1])).unwrap();
        ControlFlow::Continue(())
    };
    let (result, units_done) =
        run(Duration::ZERO, &Limits { progress: &damage, ..Limits::new(&stop) });
    assert!(
        matches!(result, Err(Error::Table { fault: TableFault::Damaged(_), .. })),
        "{result:?}"
    );
    assert_eq!(units_done, 0);
}
