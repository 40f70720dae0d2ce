//! Reviews, scrambles, known solutions, first moves and traces from the command line.

use std::fs;

use serde_json::json;

use crate::command::{ROSETTA, Sandbox};

#[test]
fn a_review_names_the_mistakes() {
    let sandbox = Sandbox::new();
    let check = |options: &str| sandbox.run(&format!("check 123456078 RUDR {options}"), "");
    let result = &check("--per-move --format json").json()[0];
    assert_eq!(json!([result["shortest"], result["distances"]]), json!(["RR", [2, 1, 2, 1, 0]]));
    assert_eq!(result["mistakes"], json!([{"move": 2, "played": "U", "lost": 2, "better": "R"}]));
    let plain = &check("--optimal --counts --format json").json()[0];
    assert!(plain["shortest"] == "R2" && plain.get("distances").is_none());
    assert!(
        check("--per-move")
            .out
            .contains("  shortest: RR\n  move 2 (U) led away, from 1 to 2; R was right\n")
    );
    assert!(check("--steps --svg game.svg").out.contains("Move 2: U, 2 to go  <- mistake"));
    let svg = fs::read_to_string(sandbox.path("game.svg")).unwrap();
    assert!(svg.contains(">move 1 of 4<") && svg.contains(">move 2: 2 lost<"), "{svg}");

    let unfinished =
        sandbox.run("check 123456078 5,5,7 --moves numbers --per-move --format json", "");
    assert_eq!((unfinished.code, &unfinished.json()[0]["distances"]), (1, &json!([2])));
    let slides = sandbox.run("check 023156478 DRLDRR --metric multi --per-move --format json", "");
    assert_eq!(slides.json()[0]["distances"], json!([2, 2, 3, 2, 1, 0]));
}

#[test]
fn scrambles_and_their_undoing() {
    let generate =
        |options: &str| Sandbox::new().run(&format!("generate --size 3x3 {options}"), "");
    for options in [
        "--scramble L2U",
        "--scramble RRD --moves tile",
        "--scramble 8,7,4 --moves numbers",
        "--undo DR2",
        "--undo 4,7,8 --moves numbers",
    ] {
        assert_eq!(generate(options).out, "# size: 3x3\n# goal: last\n1 2 3 0 5 6 4 7 8\n");
    }
}

/// A seed gives the same boards in every release.
#[test]
fn boards_at_a_distance_repeat_with_their_seed() {
    let sandbox = Sandbox::new();
    let boards = sandbox.run("generate --size 3x4 --distance 10..40 --count 31 --seed 1", "").out;
    let lengths = sandbox.run("solve --format json", &boards).json();
    assert!(lengths.iter().map(|result| result["length"].as_u64().unwrap()).eq(10..=40));
    let lines: Vec<_> = boards.lines().collect();
    assert_eq!([lines[2], lines[32]], ["1 0 2 4 5 6 7 8 9 3 10 11", "11 8 2 5 9 1 0 10 7 3 4 6"]);
}

#[test]
fn a_known_solution_is_only_improved_on() {
    let sandbox = Sandbox::new();
    let best = sandbox.run(&format!("solve {ROSETTA} --heuristic 5-5-5 --counts"), "").out;
    fs::write(sandbox.path("best"), &best).unwrap();
    for (nth, options) in
        ["--time-limit 0", "--algorithm reduce", "--total-time 0", "--time-limit 0 --checkpoint c"]
            .iter()
            .enumerate()
    {
        let known = ["best", best.lines().nth(1).unwrap()][nth % 2];
        let ran =
            sandbox.run(&format!("solve {ROSETTA} --known {known} --format json {options}"), "");
        assert_eq!(ran.json()[0]["length"], 52, "{options}");
    }
    assert_eq!(
        sandbox.run("solve 123456078 --known URDLURDLURDLRR --format json", "").json()[0]["moves"],
        "RR"
    );
}

#[test]
fn first_moves_and_traces_appear_only_when_asked_for() {
    let sandbox = Sandbox::new();
    let solve = |options: &str| sandbox.run(format!("solve 0,3/2,1 {options}").trim(), "");
    let plain = &solve("--format json").json()[0];
    assert!(plain.get("first_moves").is_none() && plain.get("iterations").is_none());
    for (options, first) in [
        ("", "RD"),
        (" --moves tile", "UL"),
        (" --moves numbers", "3 2"),
        (" --checkpoint c", "RD"),
        (" --checkpoint c", "RD"),
    ] {
        assert_eq!(
            solve(&format!("--first-moves --format json{options}")).json()[0]["first_moves"],
            first
        );
    }
    let slide = sandbox.run("solve 023156478 --metric multi --first-moves --format csv", "").out;
    assert!(slide.contains(",metric,first_moves\n") && slide.ends_with(",multi,D2\n"), "{slide}");
    for algorithm in ["auto", "ida", "textbook"] {
        let options =
            format!("--algorithm {algorithm} --heuristic manhattan --trace --format json");
        let result = &sandbox.run(&format!("solve 867254301 {options}"), "").json()[0];
        let iterations = result["iterations"].as_array().unwrap();
        assert!(
            iterations.iter().map(|own| own["bound"].as_u64().unwrap()).eq((21..=31).step_by(2)),
            "{result}"
        );
    }
    let text = solve("--first-moves --trace --algorithm textbook").out;
    assert!(text.contains("# first moves: RD\n") && text.contains("bound  expanded  generated"));
    assert_eq!(sandbox.run("check 0,3/2,1 -", &text).code, 0, "{text}");
}

#[test]
fn what_cannot_be_done_is_refused() {
    let sandbox = Sandbox::new();
    for (arguments, cause) in [
        ("solve 123456078 --known RD", "move 2 (D) leaves the board"),
        ("solve 123456078 --known LL", "--moves tile"),
        ("solve 123456078 123456708 --known RR", "exactly one board"),
        ("solve 123456078 --counts --moves numbers", "--counts"),
        ("solve 123456078 --first-moves --algorithm beam", "cannot be used with --algorithm beam"),
        ("solve 123456078 --trace --format csv", "--trace"),
        ("solve 123456078 --algorithm textbook --metric multi", "--metric multi"),
        ("check 123456078 RR --time-limit 1", "--optimal"),
        ("generate --size 3x3 --scramble LR2", "move 3 leaves the board"),
        ("generate --size 3x3 --undo RL", "move 2 leaves the board"),
        ("generate --size 4x4 --distance 81", "the most is 80"),
        ("generate --size 4x4 --distance 44 --metric multi", "the most is 43"),
        ("generate --size 4x4 --distance 9..3", "no distance"),
        ("generate --size 4x4 --distance 3 --walk 3", "--walk"),
        ("generate --size 9x9 --distance 500 --time-limit 0.01", "too rare or too hard"),
    ] {
        let ran = sandbox.run(arguments, "");
        assert!(
            ran.code == 2 && ran.err.contains(cause) && ran.out.is_empty(),
            "{arguments}: {}",
            ran.err
        );
    }
}
