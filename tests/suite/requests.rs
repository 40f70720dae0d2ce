//! A request is checked once, and each kind of work answers the question that it asks.

use tilebase::{Algorithm, Error, Goal, Metric, Options, Request, Setting, TableSet};

use crate::{
    case::{Case, METRICS, colourings, named},
    solver,
};

#[test]
fn a_fault_carries_its_options_for_any_spelling() {
    let fault = Request::new().trace(true).algorithm(Algorithm::Bfs).check().unwrap_err();
    assert!(matches!(&fault, Error::Clash(one, other)
        if (one, other) == (&Setting::new("trace"), &Setting::of("algorithm", "bfs"))));
    assert_eq!(fault.to_string(), "--trace cannot be used with --algorithm bfs");
    assert_eq!(
        fault.message().spelled(|own| own.name.to_uppercase()),
        "TRACE cannot be used with ALGORITHM"
    );
    let fault = Request::new().set("time-limit", "soon").unwrap_err();
    assert!(matches!(fault, Error::Value(Setting { name: "time-limit", .. }, _)));
}

#[test]
fn work_refuses_the_options_that_it_has_no_use_for() {
    let (folder, case) =
        (tempfile::tempdir().unwrap(), Case::new("2x2", &Goal::Last, Metric::Single, None));
    let (mut solver, size) = (solver(&folder, Options::new()), case.solved.board().size());
    let mut call = solver.call(&Request::new().all(true)).unwrap();
    let faults = [
        call.review(&case.solved, &[]).err(),
        call.estimate(&case.solved).err(),
        call.evaluate(&[]).err(),
        call.census(size, &Goal::Last).err(),
        call.build(size, &Goal::Last, &TableSet::Group(vec![1, 2])).err(),
    ];
    assert!(faults.iter().all(|own| own.as_ref().unwrap().to_string().starts_with("--all cannot")));
}

#[test]
fn a_heuristic_is_a_lower_bound_in_the_metric_and_for_the_tiles_that_were_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let mut solver = solver(&folder, Options::new());
    for (metric, only) in
        METRICS.into_iter().flat_map(|own| [(own, None), (own, Some(vec![1, 2, 7]))])
    {
        let case = Case::new("3x3", &Goal::Last, metric, only);
        let mut puzzles = case.puzzles(101);
        puzzles.retain(|own| own.is_solvable());
        let distances: Vec<_> =
            puzzles.iter().map(|own| case.distances[own.board().tiles()].0 as u32).collect();
        let mut values = |request| solver.call(&request).unwrap().evaluate(&puzzles).unwrap();
        // The default tables of so small a board are exact.
        assert_eq!(values(Request::new()), distances);
        for weaker in [named("manhattan"), colourings()].map(values) {
            assert!(weaker.iter().zip(&distances).all(|(own, true_one)| own <= true_one));
            assert!(2 * weaker.iter().sum::<u32>() > distances.iter().sum::<u32>() / 2);
        }
    }
}

#[test]
fn a_library_file_names_its_faults() {
    let read =
        |text: &str| tilebase::Library::from_toml("mine", text).map_err(|own| own.to_string());
    assert!(
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/library-v1.toml")
            .parse()
            .is_ok_and(|set: TableSet| matches!(set, TableSet::Library(Some(_)))
                && set.size() == "4x5".parse().ok())
    );
    for (text, fault) in [
        ("size = '4x4'\n[library]", "mine:1: a library is for boards of 17 to 25 cells"),
        ("size = '5x5'\n[library]\nconnected = [9]", "mine:3: a group has 2 to 8 tiles"),
        ("size = '5x5'\n[library]\ngroups = ['AA_../.....']", "mine:3: the grid has 2 rows, not 5"),
        ("version = 2\n[library]", "mine:1: format version 2 is too new; upgrade"),
    ] {
        assert_eq!(read(text).unwrap_err(), fault);
    }
}
