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
    for unreadable in ["RQ", "R99999999999", "RR\n0\n-1\nDDRR\nRR", "#1 2 R R\n#1 2 R R"] {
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
