//! `check` from the command line.

use crate::command::Sandbox;

const BOARDS: &str = "123456078\n123456780\n213456780\n023156478\n";

fn check(options: &str, answers: &str) -> crate::command::Ran {
    let sandbox = Sandbox::new();
    std::fs::write(sandbox.path("boards"), BOARDS).unwrap();
    sandbox.run(format!("check boards - {options}").trim(), answers)
}

#[test]
fn right_answers_in_every_form() {
    let own = ["text", "json", "csv", "contest"]
        .map(|format| Sandbox::new().run(&format!("solve --format {format}"), BOARDS).out);
    let others = [
        "# mine\r\nRR\r\n0\r\n-1\r\nD2R2 # last\r\n",
        "r r\n0\nunsolvable\ndown, down, right, right",
        "#1 2 RR\n#3 -1\n\n#4 4 D D R R",
        "right\nright\n0\n-1\ndown\ndown\nright\nright",
        "1. R\n2. R\n\n0\n\n-1\n\nMove 1: down\nMove 2: down\nMove 3: right\nMove 4: right",
        "Path: R R\nVisited: 9\n\nPath: []\nVisited: 1\n\nPath: no solution\n\nPath: DDRR\nVisited: 30",
        "Number of moves: 2\nRR\nNumber of moves: 0\nUnsolvable\nNumber of moves: 4\nDDRR",
        "RR\nlength: 2\ntime: 0.1\n0\n-1\nDDRR\nlength: 4",
        "123456078\n123456708\n123456780\n\n123456780\n\n-1\n\n123056478\n123456078\n123456708\n123456780",
        r#"[
            {"index": 1.0, "length": 2.0, "moves": ["R", "R"]},
            {"index": 3, "status": "unsolvable", "moves": null},
            {"index": 4, "solution": "DDRR", "moves": 4}
        ]"#,
        "[\n [\"R\", \"R\"],\n [],\n \"unsolvable\",\n [\"D2\", \"R2\"]\n]",
        "[\n \"RR\",\n \"\",\n \"unsolvable\",\n \"DDRR\"\n]",
        "status: solved\npath: RR\n\nstatus: solved\npath: []\n\nstatus: done\nsolvable: no\n\npath: DDRR",
        "My answers\n\nIndex;Path\n1;RR\n3;impossible\n4;DDRR",
    ];
    for answers in own.iter().map(String::as_str).chain(others) {
        let ran = check("", answers);
        assert_eq!(ran.code, 0, "{answers}: {}{}", ran.out, ran.err);
        assert!(ran.out.ends_with("4 of 4 answers right, 6 moves in all\n"), "{}", ran.out);
    }
}

#[test]
fn wrong_answers_are_explained() {
    let cases = [
        ("RD", "move 2 (D) leaves the board"),
        ("R", "the moves end at 1 2 3/4 5 6/7 0 8"),
        ("#1 3 R R", "it says 3 moves, but has 2"),
        ("-1", "it says unsolvable"),
        ("LL", "use --moves tile"),
        ("#2 0", "there is no answer"),
    ];
    for (answer, cause) in cases {
        let ran = check("", answer);
        assert!(
            ran.code == 1 && ran.out.lines().next().unwrap().contains(cause),
            "{answer}: {}",
            ran.out
        );
    }
    assert_eq!(check("--moves tile", "LL\n0\n-1\nUULL").code, 0);
    for unreadable in ["RQ", "R99999999999", "RR\n0\n-1\nDDRR\nRR", "#2 0\n#1 2 R R"] {
        assert_eq!(check("", unreadable).code, 2, "{unreadable}");
    }
}

#[test]
fn wasted_moves_are_counted() {
    let ran = check("--optimal", "RLRR\nUD\n-1\nDDRR");
    assert!(
        ran.out.starts_with("Board 1 (3x3, goal last): right, 4 moves, 2 wasted\n"),
        "{}",
        ran.out
    );
    assert!(ran.out.ends_with("10 moves in all, 4 wasted moves\n"), "{}", ran.out);
}

#[test]
fn one_answer_may_fill_many_lines() {
    let grids = ["1 2 3\n4 5 6\n0 7 8", "1 2 3\n4 5 6\n7 0 8", "1 2 3\n4 5 6\n7 8 0"];
    let cases = [
        ("", "R\nR\nL\nR".to_owned(), "right, 4 moves"),
        ("", "[\n  \"Right\",\n  \"Right\"\n]".to_owned(), "right, 2 moves"),
        ("", "Solving...\nSolution: right -> right\nDone in 2 ms".to_owned(), "right, 2 moves"),
        ("", "Move right\nMove right".to_owned(), "right, 2 moves"),
        ("", format!("Initial state\n{}\nGoal reached!", grids.join("\n\n")), "right, 2 moves"),
        ("", "[[1,2,3,4,5,6,7,0,8], [1,2,3,4,5,6,7,8,0]]".to_owned(), "right, 2 moves"),
        ("", "R\nU".to_owned(), "the moves end at 1 2 3/4 0 6/7 5 8"),
        ("", "L\nL".to_owned(), "use --moves tile"),
        (" --moves numbers", "7\n8\n8\n8".to_owned(), "right, 4 moves"),
        (" --moves numbers", "cost: 2\npath: [7.0, 8.0]".to_owned(), "right, 2 moves"),
        ("", "route: ['Right', 'Right']\nsteps: 2\nvisited: 5".to_owned(), "right, 2 moves"),
        ("", "moves: 3\nroute: RR".to_owned(), "it says 3 moves, but has 2"),
        ("", grids.join("\n\n"), "right, 2 moves"),
        (" --moves numbers", grids.join("\n"), "right, 2 moves"),
        (" --moves tile", grids[1..].join("\nStep 2: left\n"), "right, 2 moves"),
        (
            "",
            format!("nodes: 5\nMoves = 2\n3\n{}\ntime: 1 s", grids.join("\n\n3\n")),
            "right, 2 moves",
        ),
        ("", format!("Moves: RR\n{}", grids.join("\n  |\n  v\n")), "right, 2 moves"),
        ("", grids[..2].join("\n\n"), "the moves end at 1 2 3/4 5 6/7 0 8"),
        ("", [grids[0], grids[2]].join("\n\n"), "the board on line 5 is not one move from"),
        (" --metric multi", [grids[0], grids[2]].join("\n\n"), "right, 1 move"),
    ];
    for (options, answer, verdict) in cases {
        let ran = Sandbox::new().run(&format!("check 123456078 -{options}"), &answer);
        let code = i32::from(!verdict.starts_with("right"));
        assert!(ran.code == code && ran.out.contains(verdict), "{answer}: {}{}", ran.out, ran.err);
    }
}

#[test]
fn a_wrong_lone_move_takes_no_other_answer() {
    let sandbox = Sandbox::new();
    std::fs::write(sandbox.path("boards"), "123456708\n123450786\n123456708").unwrap();
    let out = sandbox.run("check boards -", "U\nD\nL\n").out;
    assert!(out.contains("Board 2 (3x3, goal last): right, 1 move"), "{out}");
    assert!(out.ends_with("1 of 3 answers right, 1 move in all\n"), "{out}");
}

#[test]
fn a_faulty_board_and_its_answer_are_passed_over_on_request() {
    let sandbox = Sandbox::new();
    std::fs::write(sandbox.path("boards"), "1 2 3\n123456078\n1 1/2 0\n1 2/0 3\n").unwrap();
    let solved = ["text", "json", "csv", "contest"]
        .map(|format| sandbox.run(&format!("solve boards --keep-going --format {format}"), "").out);
    for answers in solved.iter().map(String::as_str).chain(["LL\nRR\n-1\nR", "#2 RR\n#4 R"]) {
        let ran = sandbox.run("check boards - --keep-going --per-move --format json", answers);
        let rights = Vec::from_iter(ran.json().iter().map(|own| own["right"].as_bool()));
        assert_eq!(
            (ran.code, rights),
            (2, vec![None, Some(true), None, Some(true)]),
            "{answers}{}",
            ran.err
        );
    }
    let table =
        sandbox.run("check boards - --keep-going --optimal --only 1 --format csv", &solved[3]).out;
    assert_eq!(
        csv::Reader::from_reader(table.as_bytes()).records().flatten().count(),
        4,
        "{table}"
    );
}
