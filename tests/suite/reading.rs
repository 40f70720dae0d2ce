//! Files and arguments in the shapes that people bring, through the command.

use std::{collections::HashMap, fs};

use serde_json::{Value, json};

use crate::command::{Ran, Sandbox};

fn column(ran: &Ran, key: &str) -> Value {
    ran.json().iter().map(|record| record[key].clone()).collect()
}

fn solve(options: &str, input: &str) -> Ran {
    Sandbox::new().run(format!("solve --format json --heuristic manhattan {options}").trim(), input)
}

/// Runs the command with arguments that have spaces.
fn typed(arguments: &[&str]) -> (Option<i32>, String) {
    let output = Sandbox::new().command(arguments[0]).args(&arguments[1..]).output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn files_give_the_lengths_of_their_boards() {
    let cases: [(&str, &str, &[u32]); 23] = [
        ("", "c2,c1,n,c3,c4,c5,c6,c7,c8,c9\n2,1,77,3,4,5,0,7,8,6", &[1]),
        ("", "t1,t2,t3,t4,t5,t6,t7,t8,t9,moves\n1,2,3,4,5,0,7,8,6,1", &[1]),
        ("", "tiles,moves\n\"1,2,3,4,5,0,7,8,6\",1", &[1]),
        ("", "id,board\n#7,123450786\n\"#8\",120453786\n# so, so\n9,123456780", &[1, 2, 0]),
        ("", "id,board\n# goal: snail,123450786\nz,120453786", &[1, 2]),
        ("", "id,board\na,123450786\n# goal: first,\n# 5\" wide,\"open\nb,102345678", &[1, 1]),
        ("", "note,board\n\"one\n# goal: first\n\ntwo\",123450786\n,120453786", &[1, 2]),
        ("", "start,goal\n123450786,120453786", &[1]),
        ("", "// easy\n1 2 0 // two to go\n4 5 3\n7 8 6", &[2]),
        ("", "1 2 0 // 4 5 3 // 7 8 6 // two to go", &[2]),
        ("", "1234//5678//9abc//de0f", &[1]),
        ("", "2026-01-05\n1-2-0\n4-5-3\n7-8-6", &[2]),
        ("", "1_2_0_4_5_3_7_8_6", &[2]),
        ("", "123\n4_5\n786", &[2]),
        ("", "[[1,2,0,4,5,3,7,8,6]]", &[2]),
        ("--column Tiles", "no  tiles  nodes\n1  1,2,0,4,5,3,7,8,6  90210", &[2]),
        ("--column b", "a;b\n123456780;120453786", &[2]),
        ("--pairs", "1 2 0\n4 5 3\n7 8 6\n\n1 0 2\n4 5 3\n7 8 6", &[1]),
        ("--pairs", "3 1 2 0 4 5 3 7 8 6 1 0 2 4 5 3 7 8 6", &[1]),
        ("--pairs", "id,board\n1,120453786 102453786", &[1]),
        ("--positions", "where each tile is\n2 0 1 5 3 4 8 6 7", &[2]),
        ("--positions", "3 1 2 6 4 5 9 7 8", &[2]),
        ("--positions --pairs", "2 2\nfrom here\n1\n0\n3\n2\nto here\n3\n0\n1\n2", &[1]),
    ];
    for (options, text, lengths) in cases {
        let ran = solve(options, text);
        assert_eq!((column(&ran, "length"), ran.code), (json!(lengths), 0), "{text}: {}", ran.err);
    }
}

#[test]
fn a_fault_is_named_and_only_the_boards_above_it_are_answered() {
    let cases = [
        ("", "3\n1 2 0\n4 5 3", 0, ":3: the 3x3 board ends after 6 of its 9 numbers: row 3"),
        ("", "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 0", 0, ":4: row 4 is too short for 4x4"),
        ("", "1 2 3\n4 5 6\n7 7 7", 0, ":3: tile 7 appears twice"),
        ("", "o 7 8\n1 2 3\n4 5 0", 0, ":1: `o` is not a tile"),
        ("", "123456778\n123456708", 0, ":1: tile 7 appears twice"),
        ("", "4 5 6\n7 0 8\n\n1 2 3\n4 5 6\n0 7 8", 0, "the boards from line 1 on in doubt"),
        ("", "1 2 3\n4 5 6\n7 0 8\n1 2 3 4\n5 6 7\n8 0", 1, ":4: row 1 is too long"),
        ("", "1 1,2,0,4,5,3,7,8,6 2 90210", 0, "numbers are left over"),
        (
            "",
            "from,to\n123456780,120453786",
            0,
            "`from`, `to` could each be the board; name it with --column",
        ),
        (
            "",
            "n,cost,b\n1,2,12345",
            0,
            "`n`, `cost`, `b` are columns, name the board's with --column",
        ),
        (
            "--column tiles",
            "from,to\n123456780,120453786",
            0,
            ":1: no column is called `tiles`; found `from`, `to`",
        ),
        ("", "id,board\n1,21345678", 0, "leading zero"),
        ("--size 3x3", "21345678", 0, "leading zero"),
        ("", "board,note\n123456708,a\n123456078,\"b\n123456780,c", 1, ":3: a quote opens here"),
        ("", "id,board\n#1,123456708\n#2,123456778", 1, ":3: tile 7 appears twice"),
        ("", "3 1 2 0 4 5 3 7 8 6 1 0 2 4 5 3 7 8 6", 0, "give --pairs"),
        ("--pairs", "1 2 0\n4 5 3\n7 8 6", 0, ":1: no goal follows this board"),
        ("--positions", "2 0 1 5 3 4 8 6 6", 0, ":1: cell 6 appears twice"),
        ("--pairs --goal first", "", 0, "cannot be used with"),
    ];
    for (options, text, answered, cause) in cases {
        let ran = solve(options, text);
        assert!(ran.code == 2 && ran.err.contains(cause), "{text}: {}", ran.err);
        assert_eq!(ran.json().len(), answered, "{text}");
    }
}

#[test]
fn leads_and_empty_lines_are_told_from_rows() {
    let (square, tall) = (["1 2/3 0", "1 2/0 3"], ["1 2/3 4/5 0", "1 2/3 4/0 5"]);
    let hex = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15";
    let long = "1 2\n\n3 0\n".repeat(100);
    // The options, the text, its boards, their ids, and the exit code.
    let cases: [(&str, &str, &[&str], &str, i32); 18] = [
        ("", "1 2\n\n3 0\n1 2\n\n0 3\n", &square, "", 0),
        ("", &long, &[square[0]; 100], "", 0),
        ("--size 2x2", "1 2\n\n3 0\n1 2\n\n3 0\n1 2\n", &[], "", 2),
        ("", "17\n1 2/3 4/5 0\n", &tall[..1], "17", 0),
        ("", "17\n1 2\n3 0\n18\n1 2\n0 3\n", &square, "17 18", 0),
        ("", "2\n1 2\n3 0\n2\n1 2\n0 3\n2\n1 2\n0 3\n", &[square[0], square[1], square[1]], "", 0),
        ("", "6\n1 2\n3 4\n5 0\n", &[], "", 2),
        ("", "100\n123\n456\n708\n", &[], "", 2),
        ("", &format!("1.\n{}", "1234\n5678\n9abc\nde0f\n".repeat(2)), &[hex], "", 0),
        ("", "1-8-5\n6-2-7\n3-4\n", &[], "", 2),
        ("", "2-3\n4-5\n6-7\n0-1\n2-3\n", &[], "", 2),
        ("", "1 2\n3 4\n5 0\n1 2\n3 4\n", &[], "", 2),
        ("", "3\n1 2 3 0/4 5 6 7\n", &["1 2 3 0/4 5 6 7"], "3", 0),
        ("", "p0: 1 2\n3 _\np1: 1 2\n0 3\nend\n", &square, "p0 p1", 0),
        ("", "1230\n1203\noops\n", &square, "", 2),
        ("--size 2x2", "1\n2\n3\n0\nend\n", &square[..1], "", 0),
        ("--size 2x2", "1\n2\n3\n0\n0\n", &[], "", 2),
        ("--size 2x2", "1\n1\n2\n3\n0\n2\n1\n2\n0\n3\n", &[], "", 2),
    ];
    for (options, text, boards, ids, code) in cases {
        let ran = Sandbox::new()
            .run(format!("solve --format csv --algorithm reduce {options}").trim(), text);
        let column = |name| -> Vec<_> {
            let rows = csv::Reader::from_reader(ran.out.as_bytes()).into_deserialize();
            rows.map(|row: csv::Result<HashMap<String, String>>| row.unwrap()[name].clone())
                .collect()
        };
        assert_eq!(column("board"), boards, "{text}: {}", ran.err);
        assert_eq!((column("id").join(" ").trim(), ran.code), (ids, code), "{text}: {}", ran.err);
    }
}

#[test]
fn a_million_empty_lines_are_skipped() {
    let gap = "\n".repeat(1_000_000);
    let ran = solve("", &format!("{gap}1 2 0{gap}4 5 3\n7 8 6{gap}"));
    assert_eq!(column(&ran, "length"), json!([2]));
}

#[test]
fn arguments_read_as_files_do() {
    let (code, out) = typed(&["solve", "start = [[1,2,0],[4,5,3]]"]);
    assert!(code == Some(0) && out.contains("(2x3, goal last): 1 move"), "{out}");
    for answer in ["['Down', 'Down']", "down down", "2\nDD"] {
        assert_eq!(typed(&["check", "120453786", answer]).0, Some(0), "{answer}");
    }
    assert!(typed(&["check", "213456780", "impossible.txt"]).1.contains("no such file"));
}

#[test]
fn a_goal_can_be_a_file() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("goal"), "My goal\n1 0 2\n4 5 3\n").unwrap();
    fs::write(sandbox.path("two"), "123456780\n123456708\n").unwrap();
    fs::write(sandbox.path("last"), "012345678").unwrap();
    let solve = |goal, board| sandbox.run(&format!("solve --format json --goal {goal}"), board);
    assert_eq!(column(&solve("goal", "1 2 0 4 5 3"), "moves"), json!(["L"]));
    assert_eq!(column(&solve("last", "123456708"), "moves"), json!(["R"]));
    assert!(solve("two", "123456708").err.contains("two: a goal is one board"));
    assert!(sandbox.run("generate --goal goal", "").out.contains("# goal: 1 0 2/4 5 3\n"));
}

#[test]
fn results_from_several_files_name_theirs() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("a"), "123456708\n123456078").unwrap();
    fs::write(sandbox.path("b"), "120453786").unwrap();
    assert_eq!(sandbox.run("split job a b", "").code, 0);
    for command in
        ["solve a b", "solve a b --checkpoint saved", "estimate a b", "merge job --no-build"]
    {
        let ran = sandbox.run(&format!("{command} --format json"), "");
        assert_eq!(column(&ran, "file"), json!(["a", "a", "b"]), "{command}: {}", ran.err);
    }
    assert!(sandbox.run("solve a b", "").out.contains("Board 3 (b, 3x3"));
    assert!(sandbox.run("solve a b --format csv", "").out.contains(",board,file\n"));
    assert_eq!(sandbox.run("solve a --format json", "").json()[0].get("file"), None);
}

#[test]
fn answers_are_read_as_judges_write_them() {
    // The first board takes DD, which slides 3 and 6. The second takes R, which slides 8.
    let cases = [
        ("", "2\nDD\n1\nR\nno solution", 0, "3 of 3"),
        ("", "2\ndown\ndown\n\n1\nright\nThis puzzle is not solvable.", 0, "3 of 3"),
        ("", "My answers\n```\nindex,moves\n1,DD\n2,R\n3,unsolvable\n```", 0, "3 of 3"),
        ("", "DD\nR\nIMPOSSIBLE", 0, "3 of 3"),
        ("", "DD\nR\nNo solution within the time limit", 1, "it is unfinished"),
        ("", "1\nDD\nR\n-1", 1, "it says 1 move, but has 2"),
        ("", "2\n1\n-1", 2, "give --optimal"),
        ("--optimal", "2\n1\n-1", 0, "3 of 3"),
        ("--optimal", "4\n1\n-1", 1, "it says 4 moves, but 2 are enough"),
        ("--optimal", "1\n1\n-1", 1, "it says 1 move, but at least 2 are needed"),
        ("--optimal", "2\n1\n5", 1, "the board is unsolvable"),
        ("", "3 6\n8\n-1", 2, "--moves numbers"),
        ("--moves numbers", "3 6\n8\n-1", 0, "3 of 3"),
        ("--moves numbers", "3\n6\n8\nunsolvable", 0, "3 of 3"),
        ("--moves numbers", "2\n3 6\n1\n8\n-1", 0, "3 of 3"),
        ("--moves numbers", "2\n3\n6\n1\n8\n-1", 0, "3 of 3"),
        ("--moves numbers", "3 7\n8\n-1", 1, "move 2 (tile 7) is not next to the blank"),
        ("--moves numbers", "DD", 2, "`DD` is not the number of a tile"),
    ];
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("boards"), "120453786\n123456708\n213456780").unwrap();
    for (options, answers, code, text) in cases {
        let ran = sandbox.run(format!("check boards - {options}").trim(), answers);
        let said = ran.out + &ran.err;
        assert!(ran.code == code && said.contains(text), "{answers}: {said}");
    }
    for format in ["text", "json", "csv", "contest"] {
        let own = sandbox.run(&format!("solve boards --moves numbers --format {format}"), "").out;
        assert!(own.contains("3 6"), "{own}");
        assert_eq!(sandbox.run("check boards - --moves numbers", &own).code, 0, "{own}");
    }
}

#[test]
fn an_unused_heuristic_is_pointed_out() {
    for (algorithm, warns) in
        [("bfs", true), ("dfs", true), ("weighted", true), ("reduce", true), ("astar", false)]
    {
        let ran = solve(&format!("--algorithm {algorithm}"), "123456708");
        assert_eq!(ran.err.contains("ignores --heuristic"), warns, "{algorithm}");
    }
    assert_eq!(Sandbox::new().run("solve --algorithm bfs", "123456708").err, "");
}
