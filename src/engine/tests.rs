use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, Mutex},
};

use super::{dispatch::with_plain, *};
use crate::{
    Goal, Move, Puzzle, RandomBoards, Size, TableFolder,
    heuristic::{Additive, Library, Plain, View, library, preset},
    kernel::{Ties, automaton},
    plan::planner::{Candidates, Planner},
    search::{
        BestFirst,
        ida::{Granularity, Limits, Part, Parts, Units, until_found},
        sample::Sampling,
    },
    system::Stop,
    table::{Store, TableKind},
};

fn automaton(size: Size, length: usize) -> Automaton {
    Automaton::new(size, length, Ties::KeepFirst, &Stop::default()).unwrap()
}

fn store(folder: &tempfile::TempDir) -> Store {
    Store::new(TableFolder::new(folder.path()), 2 << 30, true, Default::default())
}

fn scrambled(size: Size, goal: &Goal, moves: u64) -> impl Iterator<Item = Puzzle> {
    let boards = RandomBoards::new(size, goal, moves).unwrap().walk(moves);
    boards.map(|board| Puzzle::new(board, goal.clone()).unwrap())
}

fn units<'a>(
    engine: &'a dyn Engine,
    automaton: &'a Automaton,
    bound: u32,
    expected: f64,
) -> Box<dyn Units + 'a> {
    let granularity = Granularity::new(expected, engine.node_bytes(), u64::MAX);
    engine.units(engine.rules(automaton, bound), expected, granularity)
}

fn shortest(engine: &dyn Engine, automaton: &Automaton) -> Vec<Move> {
    let stop = Stop::default();
    let limits = Limits { threads: 2, ..Limits::new(&stop) };
    let search = |bound| {
        until_found(|sink| units(engine, automaton, bound, 1e5).search_all(&limits, sink)).0
    };
    (engine.root_value()..).step_by(2).find_map(search).unwrap()
}

fn failing_iteration(
    engine: &dyn Engine,
    automaton: &Automaton,
    bound: u32,
    threads: usize,
) -> (u64, u64) {
    let (stop, expected) = (Stop::default(), if threads == 1 { 0.0 } else { 1e6 * threads as f64 });
    let (units, limits) =
        (units(engine, automaton, bound, expected), Limits { threads, ..Limits::new(&stop) });
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let outcome =
        pool.install(|| units.search_all(&limits, &|_| panic!("the bound is too low for that")));
    assert!(outcome.is_complete);
    (outcome.counts.expanded, outcome.counts.generated)
}

/// From every cell of the blank, each board must be reached at its true distance. With all ties
/// kept, it must be reached by as many paths as there are shortest ones.
#[test]
fn the_automaton_keeps_a_shortest_path_to_every_board() {
    for (size, ties) in [
        ("2x3", Ties::KeepAll),
        ("2x3", Ties::KeepFirst),
        ("2x4", Ties::KeepFirst),
        ("4x2", Ties::KeepAll),
        ("3x3", Ties::KeepFirst),
    ] {
        let size: Size = size.parse().unwrap();
        let automaton = Automaton::new(size, 16, ties, &Stop::default()).unwrap();
        for start in 0..size.cells() {
            let board: Vec<u8> = (0..size.cells() as u8).collect();
            let mut seen = HashSet::from([board.clone()]);
            // For each board: the blank, its shortest paths, and the states of those allowed.
            let mut layer = HashMap::from([(board, (start, 1, vec![automaton.start]))]);
            while !layer.is_empty() {
                let mut next = HashMap::new();
                for (board, (blank, paths, states)) in layer {
                    assert!(!states.is_empty(), "{size} from {start}: lost {board:?}");
                    assert!(ties == Ties::KeepFirst || states.len() == paths);
                    for (direction, target) in size.neighbours(blank) {
                        let mut after = board.clone();
                        after.swap(blank, target);
                        if !seen.contains(&after) {
                            let entry = next.entry(after).or_insert((target, 0, Vec::new()));
                            let allowed = states
                                .iter()
                                .filter(|state| state.allowed() >> direction as u8 & 1 == 1);
                            entry.1 += paths;
                            entry.2.extend(allowed.map(|&state| automaton.next(state, direction)));
                        }
                    }
                }
                seen.extend(next.keys().cloned());
                layer = next;
            }
            assert_eq!(seen.len(), (3..=size.cells()).product::<usize>());
        }
    }
}

#[test]
fn the_automaton_leaves_one_path_to_each_nearby_board() {
    // Boards 14 moves from a corner of 5x5, from OEIS A090031.
    const BOARDS: usize = 123_435;
    let size = Size::new(5, 5).unwrap();
    let automaton = automaton(size, 14);
    let mut layer = vec![(0, automaton.start)];
    for _ in 0..14 {
        let onward = |(blank, state): (usize, automaton::State)| {
            let allowed =
                size.neighbours(blank).filter(move |&(m, _)| state.allowed() >> m as u8 & 1 == 1);
            allowed.map(|(m, cell)| (cell, automaton.next(state, m))).collect::<Vec<_>>()
        };
        layer = layer.into_iter().flat_map(onward).collect();
    }
    assert!((BOARDS..BOARDS + BOARDS / 100).contains(&layer.len()), "{}", layer.len());
}

#[test]
fn forward_and_backward_agree_with_linear_conflict_on_any_goal() {
    let folder = tempfile::tempdir().unwrap();
    for size in ["3x4", "4x3", "2x6", "4x4", "5x7"].map(|size| size.parse().unwrap()) {
        let custom = Goal::Board(RandomBoards::new(size, &Goal::Last, 5).unwrap().next().unwrap());
        let automaton = automaton(size, 10);
        for puzzle in
            [Goal::Snail, custom].iter().flat_map(|goal| scrambled(size, goal, 34).take(2))
        {
            let position = puzzle.position();
            let plain = shortest(&*with_plain(Plain::LinearConflict, &position), &automaton);
            for (side, goal) in
                [(position.clone(), puzzle.target()), (position.reversed(), puzzle.board())]
            {
                let tables = Arc::new(
                    Additive::open(
                        preset::defaults(goal).remove(0),
                        &store(&folder),
                        Default::default(),
                    )
                    .unwrap(),
                );
                let moves =
                    shortest(&*with_tables(&tables, &side, Simd::Never).unwrap(), &automaton);
                assert_eq!(moves.len(), plain.len(), "{puzzle:?}");
                assert!(puzzle.is_solved_by(&if side == position {
                    moves
                } else {
                    Move::oriented(&moves, true)
                }));
            }
        }
    }
}

/// These share one test because they share the default 5x5 tables.
#[test]
fn on_six_tile_tables() {
    let (folder, size) = (tempfile::tempdir().unwrap(), Size::new(5, 5).unwrap());
    let (store, automaton) = (store(&folder), automaton(size, 12));
    let scheme = preset::named("5x5").unwrap().scheme(&Goal::Last.board(size).unwrap()).unwrap();
    let tables = Arc::new(Additive::open(scheme, &store, Default::default()).unwrap());
    thread_counts_expand_the_same_nodes_as_estimated(&tables, &automaton);
    units_cut_by_one_kernel_are_searched_by_another_and_add_up(&tables, &automaton);
    planned_partitions_give_the_same_lengths(&tables, &store, &automaton);
}

fn thread_counts_expand_the_same_nodes_as_estimated(tables: &Arc<Additive>, automaton: &Automaton) {
    for board in RandomBoards::new(tables.scheme.size, &Goal::Last, 7).unwrap().take(4) {
        let position = Puzzle::new(board, Goal::Last).unwrap().position();
        let engine = with_tables(tables, &position, Simd::IfAvailable).unwrap();
        let bound = engine.root_value() + 8;
        let counts = failing_iteration(&*engine, automaton, bound, 1);
        for threads in [2, 7] {
            assert_eq!(failing_iteration(&*engine, automaton, bound, threads), counts);
        }
        let sampling = Sampling {
            left_out: 0,
            automaton,
            bound,
            width: 1000,
            seed: 1,
            stop: &Stop::default(),
        };
        let ratio = engine.sample(&sampling).size / counts.0 as f64;
        assert!((0.7..1.3).contains(&ratio), "{ratio}");
    }
}

fn units_cut_by_one_kernel_are_searched_by_another_and_add_up(
    tables: &Arc<Additive>,
    automaton: &Automaton,
) {
    let mut scheme = tables.scheme.clone();
    scheme.partitions.truncate(3);
    let tables = Arc::new(Additive { scheme, views: tables.views[..3].to_vec() });
    let (stop, puzzle) =
        (Stop::default(), scrambled(tables.scheme.size, &Goal::Last, 999).next().unwrap());
    let engines = [Simd::IfAvailable, Simd::Never]
        .map(|simd| with_tables(&tables, &puzzle.position(), simd).unwrap());
    let bound = engines[0].root_value() + 12;
    let whole = failing_iteration(&*engines[0], automaton, bound, 1).0;
    // The larger guess cuts each unit into parts.
    for expected in [1e5, 1e11] {
        let first = units(&*engines[0], automaton, bound, expected);
        let (cut, top) = (first.cut(), first.top_counts());
        let second =
            engines[1].units(engines[1].rules(automaton, bound), expected, cut.granularity);
        assert_eq!(second.cut(), cut);
        // For each unit: the nodes in each of its parts, and whether that was the last.
        let search = |units: &dyn Units, done: &[Parts]| {
            let parts = Mutex::new(vec![Vec::new(); cut.units()]);
            let part_done = |unit: usize, Part { done, counts, is_last }| {
                parts.lock().unwrap()[unit].push((counts.expanded, is_last, done.cut))
            };
            let all: Vec<_> = done.iter().copied().enumerate().collect();
            crate::search::ida::search(&[units], &all, &Limits::new(&stop), &part_done, &|_, _| {
                panic!("the bound is too low for that")
            });
            parts.into_inner().unwrap()
        };
        let all = search(&*second, &vec![Parts::default(); cut.units()]);
        assert_eq!(top.expanded + all.iter().flatten().map(|part| part.0).sum::<u64>(), whole);
        let after_first = |change: fn(u64) -> Option<u64>| {
            let done = all.iter().map(|own| Parts { count: 1, cut: own[0].2.and_then(change) });
            search(&*first, &Vec::from_iter(done))
        };
        for (all, resumed) in all.iter().zip(after_first(Some)) {
            assert_eq!(all[usize::from(all.len() > 1)..], resumed);
            assert_eq!(all.iter().position(|part| part.1), Some(all.len() - 1));
        }
        // Parts that were cut in another way, or in an unknown one, do not count.
        assert!(after_first(|cut| Some(cut ^ 1)) == all && after_first(|_| None) == all);
        assert_ne!(
            engines[0]
                .units(
                    engines[0].rules(automaton, engines[0].root_value()),
                    expected,
                    cut.granularity
                )
                .cut(),
            cut
        );
    }
}

fn planned_partitions_give_the_same_lengths(
    tables: &Arc<Additive>,
    store: &Store,
    automaton: &Automaton,
) {
    let (size, keys, mut backward_plans) = (tables.scheme.size, tables.scheme.keys(), 0);
    for puzzle in scrambled(size, &Goal::Last, 56).take(8) {
        let position = puzzle.position();
        let length = shortest(&*with_plain(Plain::LinearConflict, &position), automaton).len();
        let mut searches = vec![(tables.clone(), position.clone())];
        for side in [position.clone(), position.reversed()] {
            let choices = library::served_by(size, side.blank_home(), &keys);
            if !choices.partitions.is_empty() {
                let mut planner = Planner::new(
                    Arc::new(Candidates::new(
                        choices.clone(),
                        View::open_all(&choices, store).unwrap(),
                    )),
                    side.clone(),
                    false,
                );
                let sampling = Sampling {
                    left_out: 0,
                    automaton,
                    bound: length as u32 + 4,
                    width: 50,
                    seed: 1,
                    stop: &Stop::default(),
                };
                planner
                    .improve(&sampling, &|own, sampling| {
                        Ok(with_tables(&own, &side, Simd::IfAvailable)?.sample(sampling))
                    })
                    .unwrap();
                backward_plans += usize::from(side != position);
                searches.push((planner.heuristic(), side));
            }
        }
        for ((tables, side), simd) in
            searches.iter().flat_map(|s| [(s, Simd::Never), (s, Simd::IfAvailable)])
        {
            assert_eq!(
                shortest(&*with_tables(tables, side, simd).unwrap(), automaton).len(),
                length
            );
        }
    }
    assert!(backward_plans > 0);
}

#[test]
fn the_library_has_every_connected_partition() {
    let size = Size::new(5, 5).unwrap();
    let keys = library::standard(size);
    assert_eq!(keys.len(), 147);
    assert_eq!(library::scheme(size, 0).partitions.len(), 2182);
    for blank in 0..25 {
        assert!(library::scheme(size, blank).keys().iter().all(|key| keys.contains(key)));
    }
}

#[test]
fn the_sevens_fit_in_14_gb_and_serve_every_cell_of_the_blank() {
    let size = Size::new(5, 5).unwrap();
    let added = Library::listed(size).nth(1).unwrap().keys;
    assert!(added.iter().map(|&key| key.footprint().file).sum::<u64>() < 14_000_000_000);
    let keys: Vec<_> = added.into_iter().chain(library::standard(size)).collect();
    for blank in [0, 1, 2, 6, 7, 12] {
        assert_eq!(library::served_by(size, blank, &keys).largest_group(), 7, "{blank}");
    }
}

#[test]
fn a_library_serves_every_cell_of_the_blank_and_its_core_a_corner() {
    for size in ["4x5", "5x4", "3x6", "3x7", "2x9"].map(|size| size.parse::<Size>().unwrap()) {
        let [core, whole] = [library::core(size), library::standard(size)];
        let serves = |keys, blank| !library::served_by(size, blank, keys).partitions.is_empty();
        assert!(serves(&core, size.cells() - 1), "{size}");
        assert!((0..size.cells()).all(|blank| serves(&whole, blank)), "{size}");
    }
}

#[test]
fn a_best_first_search_agrees_with_iterations_or_stops_with_a_true_bound() {
    let (size, stop) = (Size::new(3, 4).unwrap(), Stop::default());
    let automaton = &automaton(size, 10);
    for puzzle in scrambled(size, &Goal::Snail, 41).take(30) {
        let engine = with_plain(Plain::Manhattan, &puzzle.position());
        let best = shortest(&*engine, automaton);
        let (length, lower) = (best.len(), engine.root_value());
        for nodes in [20, 500, usize::MAX] {
            let limits = BestFirst {
                automaton,
                futile: None,
                lower,
                upper: None,
                nodes,
                memory: 1 << 30,
                stop: &stop,
            };
            let run = engine.best_first(&limits);
            assert!(run.lower_bound as usize <= length);
            match run.moves {
                Some(moves) => assert!(moves.len() == length && puzzle.is_solved_by(&moves)),
                None => assert!(run.stored as usize > nodes),
            }
            let (futile, upper) = (Some(best[0]), Some(length as u32));
            let met =
                engine.best_first(&BestFirst { lower: length as u32, upper, futile, ..limits });
            assert_eq!(met.lower_bound, 0, "the caller's bound is not the search's own");
        }
    }
}
