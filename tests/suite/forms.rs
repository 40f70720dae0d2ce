//! Each form that docs/boards.md shows, and the options that say how to read, through the command.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use serde_json::{Value, json};

use crate::command::{Ran, Sandbox};

/// The examples of each table of forms.
fn documented() -> Vec<Vec<String>> {
    let example = |row: &str| row.rsplit('`').nth(1).unwrap().replace('⏎', "\n");
    let rows = |table: &str| {
        table.lines().skip(1).take_while(|row| !row.is_empty()).map(example).collect()
    };
    let page = include_str!("../../docs/boards.md").replace('\r', "");
    page.split("| Form | Example |\n").skip(1).map(rows).collect()
}

fn solve(options: &str, input: &str) -> Ran {
    Sandbox::new().run(format!("solve --format json {options}").trim(), input)
}

#[test]
fn every_documented_form_reads_from_a_file_a_pipe_and_an_argument() {
    let (sandbox, tables) = (Sandbox::new(), documented());
    assert!(tables.len() == 3 && tables.iter().all(|table| table.len() >= 5));
    for (forms, moves) in tables.iter().zip(["RR", "L", "L"]) {
        for form in forms {
            fs::write(sandbox.path("file"), form).unwrap();
            let typed = sandbox.command("solve --format json").arg(form).output().unwrap();
            for ran in [sandbox.run("solve --format json file", ""), solve("", form), typed.into()]
            {
                assert_eq!((ran.code, ran.err.as_str()), (0, ""), "{form}");
                assert!(matches!(&ran.json()[..], [one] if one["moves"] == moves), "{form}");
            }
        }
    }
}

#[test]
fn a_short_argument_is_a_board() {
    let typed = Sandbox::new().command("solve --size 1x2 --format contest").arg("0 1").output();
    assert_eq!(Ran::from(typed.unwrap()).out, "#1 1 R\n");
}

#[test]
fn results_have_the_numbers_of_the_input() {
    let board = "0 1 2/3 4 5/8 6 7";
    for options in ["", "--checkpoint saved", "--total-time 60"] {
        let options =
            format!("--blank 8 --moves numbers --steps --goal 0,1,2,3,4,5,6,7,8 {options}");
        let result = &solve(options.trim(), board).json()[0];
        let keys = ["moves", "goal", "blank"].map(|key| &result[key]);
        assert_eq!(json!(keys), json!(["6 7", "0 1 2/3 4 5/6 7 8", 8]), "{options}");
        assert_eq!(result["steps"][1], json!([0, 1, 2, 3, 4, 5, 6, 8, 7]));
    }
    let only = &solve("--blank 8 --only 0,6 --moves numbers", board).json()[0];
    assert_eq!((&only["only"], &only["moves"]), (&json!([0, 6]), &json!("6")));
    assert!(solve("--blank 8 --only 8", board).err.contains("its tiles are 0 to 7"));
    assert_eq!(solve("--moves numbers", "0 1 2/3 4 5/-1 6 7").json()[0]["moves"], "6 7");
    assert_eq!(solve("", "123456078").json()[0].get("blank"), None);
    assert!(solve("--blank 8 --positions", board).err.contains("cannot be used with"));

    let sandbox = Sandbox::new();
    let csv = sandbox.run("solve --blank 8 --format csv --svg a.svg", board).out;
    assert_eq!(sandbox.run("solve --format contest", &csv).out, "#1 2 R R\n");
    let svg = fs::read_to_string(sandbox.path("a.svg")).unwrap();
    assert!(svg.contains(">0</text>") && !svg.contains(">8</text>"));
    assert_eq!(sandbox.run("split job --blank 8", board).code, 0);
    assert_eq!(sandbox.run("merge job --moves numbers --format contest", "").out, "#1 2 6 7\n");
}

#[test]
fn an_unsolvable_board_names_the_blank_that_solves_it() {
    let says =
        |options: &str, board| Sandbox::new().run(format!("solve {options}").trim(), board).out;
    // With 3 as the blank, this is the goal.
    assert!(says("", "0 1/2 3").contains("solvable under --blank 3"));
    assert!(says("--blank 3", "0 1/2 3").contains("0 moves, optimal"));
    for (options, board) in [("--blank 0", "0 1/2 3"), ("", "_ 1/2 3"), ("", "0 2/3 1")] {
        let out = says(options, board);
        assert!(out.contains("unsolvable") && !out.contains("--blank"), "{out}");
    }
}

#[test]
fn one_process_answers_good_and_bad_lines_as_they_come() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("solve --keep-going --format json");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (mut answers, long) = (BufReader::new(output).lines(), "1 ".repeat(1 << 20));
    let lines = [
        ("hello", Err("no board")),
        ("1 2 0 3", Ok(1)),
        ("1 2 3 4 5 6 7 7 0", Err(":3: tile 7 appears twice")),
        ("\n# a comment\n1 2 3/4 0 5", Ok(1)),
        (r#"{"board": [1, 0, 2, 3], "goal": "first"}"#, Ok(1)),
        (r#"{"board": [1, 0, 2"#, Err("not closed")),
        ("[[1, 2, 3], [4, 5, 6], [7, 0", Err("too short")),
        (&long, Err("1 MiB")),
        ("3x2:1 2 3 4 0 5", Ok(1)),
        ("123456078", Ok(2)),
    ];
    for ((line, expected), index) in lines.into_iter().zip(1..) {
        writeln!(input, "{line}").unwrap();
        let answer: Value = serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap();
        assert_eq!(answer["index"], index);
        match expected {
            Ok(length) => {
                assert_eq!((&answer["length"], &answer["error"]), (&json!(length), &Value::Null))
            }
            Err(cause) => assert!(
                answer["status"] == "invalid" && answer["error"].as_str().unwrap().contains(cause),
                "{answer}"
            ),
        }
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn an_invalid_board_keeps_its_place_in_every_format() {
    let (sandbox, table) = (Sandbox::new(), "id,board\na,\"1 2\nb,1203\nc,1233\nd,123456078\n");
    fs::write(sandbox.path("table"), table).unwrap();
    let run = |options: &str| sandbox.run(&format!("solve --keep-going {options}"), table);
    for options in ["--format contest", "--format contest --total-time 60"] {
        assert_eq!(run(options).out, "#1 invalid\n#2 1 R\n#3 invalid\n#4 2 R R\n");
    }
    assert!(run("--format text").out.contains("Board 3: invalid: <stdin>:4: tile 3 appears twice"));
    let csv = run("table - --format csv --blank 0 --only row --first-moves --metric multi");
    let rows: Result<Vec<_>, _> = csv::Reader::from_reader(csv.out.as_bytes()).records().collect();
    assert_eq!((rows.unwrap().len(), csv.code), (8, 2));
    assert_eq!(solve("--keep-going", "1203\n").code, 0);
    assert!(run("--checkpoint saved").err.contains("cannot be used with"));
}
