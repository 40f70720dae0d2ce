//! What users have kept from a release: seeds, the bench signature, checkpoints and jobs.

use std::fs;

use crate::{
    command::Sandbox,
    saved::{MARK, copy_fixture, edit_sealed, mark_a_finished_unit},
};

#[test]
fn the_bench_signature_stays() {
    let ran = Sandbox::new().run("bench --memory 400MB --format json", "");
    assert_eq!(ran.json()[0]["signature"], 21_454_649);
}

#[test]
fn seeds_give_the_same_boards() {
    for (options, second_board) in [
        ("--size 3x3 --seed 1", "2 7 0 6 8 4 3 5 1"),
        ("--size 4x4 --seed 2", "6 4 11 15 3 8 12 5 14 0 2 13 7 1 9 10"),
        (
            "--size 5x5 --seed 18446744073709551615 --goal first",
            "11 6 9 16 17 22 12 18 0 4 7 2 8 5 24 3 21 1 14 23 15 19 13 10 20",
        ),
        ("--size 2x5 --seed 7 --walk 30 --goal snail", "3 6 9 5 8 1 4 2 7 0"),
    ] {
        let boards = Sandbox::new().run(&format!("generate --count 2 {options}"), "").out;
        assert_eq!(boards.lines().last(), Some(second_board), "{options}");
    }
}

/// The checkpoint was stopped in the last iteration of its proof.
#[test]
fn a_checkpoint_with_tables_keeps_its_finished_units() {
    let sandbox = Sandbox::new();
    copy_fixture("checkpoint-v1-tables", &sandbox);
    assert!(mark_a_finished_unit(&sandbox.path("checkpoint-v1-tables/tilebase.current")));
    let fours = "size = '4x4'\n[[partition]]\ngrid = 'AABB/AABB/CCDD/CCD_'\n";
    fs::write(sandbox.path("fours.toml"), fours).unwrap();
    let solve = "solve --heuristic fours.toml --checkpoint checkpoint-v1-tables --format json";
    let result = &sandbox.run(solve, "11 6 5 13/14 3 9 12/8 15 10 2/4 7 0 1").json()[0];
    assert_eq!((&result["status"], &result["length"]), (&"optimal".into(), &67.into()));
    assert!(result["expanded"].as_u64().unwrap() > MARK, "a finished unit was searched again");
}

/// The checkpoint was stopped in an iteration of one of three assignments.
#[test]
fn a_checkpoint_with_alike_tiles_keeps_its_finished_units() {
    let sandbox = Sandbox::new();
    copy_fixture("checkpoint-v2-alike", &sandbox);
    assert!(mark_a_finished_unit(&sandbox.path("checkpoint-v2-alike/tilebase.current")));
    fs::write(sandbox.path("colours.txt"), ". . . .\n. A A .\n. A . .\n. . . _\n").unwrap();
    let solve = "solve --colours colours.txt --heuristic manhattan --algorithm ida --checkpoint checkpoint-v2-alike --format json";
    let result = &sandbox.run(solve, "11 1 0 15/2 13 10 12/3 4 6 9/14 8 7 5").json()[0];
    assert_eq!((&result["status"], &result["length"]), (&"optimal".into(), &56.into()));
    assert!(result["expanded"].as_u64().unwrap() > MARK, "a finished unit was searched again");
}

/// The share was stopped between two parts of a unit, and its file does not say how those were cut.
#[test]
fn a_share_keeps_its_finished_units_and_searches_a_started_one_again() {
    let nodes = |edit: fn(&str) -> Option<String>| {
        let sandbox = Sandbox::new();
        copy_fixture("job-v1-tables", &sandbox);
        let path = sandbox.path("job-v1-tables/round-1/share-1.partial");
        assert!(mark_a_finished_unit(&path) && edit_sealed(&path, edit));
        let done = sandbox.run("work job-v1-tables --share 1 --format json", "");
        done.json()[0]["expanded"].as_u64().unwrap()
    };
    const STARTED: &str = "\"is_done\":false,\"expanded\":";
    let marked = nodes(|text| {
        text.contains(STARTED).then(|| text.replace(STARTED, &format!("{STARTED}9999")))
    });
    assert!(marked > MARK && marked == nodes(|text| Some(text.to_owned())));
}
