//! `solve`, `generate` and `build` from the command line.

use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use serde_json::json;

use crate::command::{KORF_40, ROSETTA, Sandbox};

const THREE: &str = "1 2 3 4 5 6 0 7 8\n1 2 3 4 5 6 7 8 0\n2 1 3 4 5 6 7 8 0\n";

#[test]
fn a_published_5x5_board_is_proved_from_an_empty_folder() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run("solve --goal first --format json", KORF_40);
    assert_eq!(
        (&ran.json()[0]["status"], &ran.json()[0]["length"]),
        (&json!("optimal"), &json!(82))
    );
    assert!(ran.err.contains("building"), "{}", ran.err);
    assert!(sandbox.files(".tbl").len() < 30, "the library is out of proportion to this board");
}

#[test]
fn known_lengths() {
    let sandbox = Sandbox::new();
    let cases = [
        ("7,8,0/6,5,4/1,2,3", 26),
        (ROSETTA, 52),
        ("125340678", 21),
        ("125340678 --goal first", 3),
        ("1 2 3 4 5 6 -1 7 8", 2),
    ];
    for (arguments, length) in cases {
        assert_eq!(
            sandbox.run(&format!("solve --format json {arguments}"), "").json()[0]["length"],
            length
        );
    }
}

#[test]
fn the_four_formats_and_no_table_for_easy_boards() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("solve --format contest", THREE).out, "#1 2 R R\n#2 0\n#3 -1\n");
    assert_eq!(sandbox.run("solve --format contest --moves tile 123456078", "").out, "#1 2 L L\n");

    let results = sandbox.run("solve --format json", THREE).json();
    let keys = ["index", "size", "goal", "status", "length", "lower_bound", "moves"];
    assert_eq!(
        json!(keys.map(|key| &results[0][key])),
        json!([1, "3x3", "last", "optimal", 2, 2, "RR"])
    );
    assert_eq!(
        json!(keys.map(|key| &results[2][key])),
        json!([3, "3x3", "last", "unsolvable", null, null, null])
    );
    assert!(["expanded", "generated", "seconds"].iter().all(|key| results[0][key].is_number()));

    let text = sandbox.run("solve", THREE);
    assert!(text.out.starts_with("Board 1 (3x3, goal last): 2 moves, optimal"), "{}", text.out);
    assert!(text.out.contains("unsolvable, but it reaches --goal snail;"), "{}", text.out);
    assert_eq!((text.code, text.err.as_str()), (0, ""));

    let csv = sandbox.run("solve --format csv", "id,board\n=1+1,123456078").out;
    assert!(csv.starts_with("index,id,size,goal,status,length,"), "{csv}");
    assert!(csv.contains("\n1,'=1+1,3x3,last,optimal,2,2,RR,"), "{csv}");
    assert_eq!(sandbox.run("solve --format contest", &csv).out, "#1 2 R R\n");
    assert!(sandbox.files("").is_empty());
}

#[test]
fn boards_before_a_mistake_are_answered_and_surplus_ones_are_warned_of() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run("solve --format contest", "123456078\n123456077\n");
    assert_eq!((ran.code, ran.out.as_str()), (2, "#1 2 R R\n"));
    let ran = sandbox.run("solve --format contest", &format!("2\n{THREE}"));
    assert_eq!((ran.code, ran.out.as_str()), (0, "#1 2 R R\n#2 0\n"));
    assert!(ran.err.contains("<stdin>:4: ignoring"), "{}", ran.err);
}

#[test]
fn exit_codes() {
    let sandbox = Sandbox::new();
    let cases = [
        ("solve missing.txt".to_owned(), 2, "no such file"),
        ("solve 123456078 --threads 0".to_owned(), 2, "threads"),
        ("solve 123456078 --time-limit nan".to_owned(), 2, "seconds"),
        ("solve 123456078 --heuristic 7-8".to_owned(), 2, "is for 4x4 boards"),
        ("solve 123456078 --goal 1,2/3,0".to_owned(), 2, "2x2"),
        ("build --size 9x9".to_owned(), 2, "64 cells"),
        ("build --tiles 1,1".to_owned(), 2, "twice"),
        ("build --size 8x8 --tiles 1,2,3,4,5,6,7,8".to_owned(), 3, "of memory"),
        (format!("solve {KORF_40} --no-build"), 3, "missing"),
        (format!("solve {ROSETTA} --algorithm bfs --memory 20MB"), 4, "--algorithm auto"),
        (format!("solve {KORF_40} --algorithm ida --time-limit 0"), 4, "unfinished"),
    ];
    for (arguments, code, cause) in cases {
        let ran = sandbox.run(&arguments, "");
        assert!(
            ran.code == code && ran.err.contains(cause),
            "{arguments}: {} {}",
            ran.code,
            ran.err
        );
    }
}

#[test]
fn bfs_stores_the_textbook_number_of_boards() {
    let result = &Sandbox::new().run("solve 123506784 --algorithm bfs --format json", "").json()[0];
    assert_eq!((&result["length"], &result["stored"]), (&json!(12), &json!(3067)));
}

#[test]
fn each_answer_comes_before_the_next_board_is_sent() {
    let sandbox = Sandbox::new();
    let mut child = sandbox
        .command("solve --format contest")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (board, answer) in THREE.lines().zip(["#1 2 R R", "#2 0", "#3 -1"]) {
        input.write_all(format!("{board}\n").as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn generated_boards_repeat_and_carry_their_size_and_goal() {
    let sandbox = Sandbox::new();
    let generate = |seed| {
        sandbox.run(&format!("generate --size 2x3 --goal snail --count 5 --seed {seed}"), "").out
    };
    assert_eq!(generate(1), generate(1));
    assert_ne!(generate(1), generate(2));
    let results = sandbox.run("solve --format json", &generate(1)).json();
    assert_eq!(results.len(), 5);
    assert!(
        results
            .iter()
            .all(|r| r["size"] == "2x3" && r["goal"] == "snail" && r["status"] == "optimal")
    );
}

#[test]
fn a_total_time_answers_every_board_and_proves_the_easy_ones() {
    let sandbox = Sandbox::new();
    std::fs::write(
        sandbox.path("big"),
        sandbox.run("generate --size 9x9 --count 3 --seed 1", "").out,
    )
    .unwrap();
    let results =
        sandbox.run(&format!("solve - big {KORF_40} --total-time 1 --format json"), THREE).json();
    let statuses: Vec<_> =
        results.iter().map(|result| result["status"].as_str().unwrap()).collect();
    assert_eq!(
        statuses,
        ["optimal", "optimal", "unsolvable", "solved", "solved", "solved", "solved"]
    );
}

#[test]
fn the_largest_board_gets_an_answer_under_the_default_limit() {
    let sandbox = Sandbox::new();
    std::fs::write(sandbox.path("board"), sandbox.run("generate --size 64x64 --seed 1", "").out)
        .unwrap();
    let ran = sandbox.run("solve board --format contest", "");
    assert!(ran.err.contains("default limit of 1s"), "{}", ran.err);
    assert_eq!(sandbox.run("check board -", &ran.out).code, 0);
}

#[test]
fn all_steps_and_svg() {
    let sandbox = Sandbox::new();
    // Half a turn of 2x2 is as far one way round as the other.
    let result =
        &sandbox.run("solve 0,3/2,1 --all --steps --format json --svg out.svg", "").json()[0];
    assert_eq!(result["solutions"], json!(["RDLURD", "DRULDR"]));
    assert_eq!(result["solutions_complete"], true);
    assert_eq!(
        (&result["steps"][0], &result["steps"][6]),
        (&json!([0, 3, 2, 1]), &json!([1, 2, 3, 0]))
    );
    let svg = std::fs::read_to_string(sandbox.path("out.svg")).unwrap();
    assert_eq!(svg.matches("<animateTransform").count(), 3);
    assert!(sandbox.run("solve 1,2/0,3 --steps", "").out.ends_with("Move 1: R\n1 2\n3 0\n\n"));
}

#[test]
fn a_six_tile_table_has_the_known_histogram() {
    let sandbox = Sandbox::new();
    let file = sandbox.run("build --size 5x5 --goal first --tiles 1,5,6,10,11,12", "").out;
    let name = std::path::Path::new(file.trim()).file_name().unwrap().to_str().unwrap();
    let info = &sandbox.run(&format!("tables info {name} --format json"), "").json()[0];
    // The first 28 levels agree with those of clausecker/24puzzle.
    let histogram = json!([
        1, 2, 9, 55, 280, 1155, 4129, 13356, 39117, 106101, 265914, 616664, 1308777, 2535817,
        4482475, 7229511, 10683502, 14433632, 17871658, 20210658, 20960619, 19963596, 17541704,
        14269210, 10739111, 7498469, 4805688, 2823636, 1488576, 703149, 282320, 96111, 26648, 5734,
        592, 24
    ]);
    assert_eq!(info["histogram"], histogram);
}

#[test]
fn the_first_of_some_digit_strings_is_not_their_count() {
    for boards in [2, 3000] {
        let input = "123456708\n".repeat(boards);
        assert_eq!(Sandbox::new().run("solve --format json", &input).json().len(), boards);
    }
}

#[test]
fn a_5x5_beam_comes_near_the_optimum_with_no_tables() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run("solve --goal first --algorithm beam --format json", KORF_40);
    assert!((82..=88).contains(&ran.json()[0]["length"].as_u64().unwrap()), "{}", ran.out);
    assert!(sandbox.files(".tbl").is_empty());
}
