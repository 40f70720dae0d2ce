//! Moves as the tiles that a player taps.

use tilebase::{Goal, Metric, Move, Mover, Puzzle, RandomBoards, Request, Size};

use crate::command::Sandbox;

/// Two slides, `DD` and `RR`.
const CORNER: &str = "0,2,3/1,5,6/4,7,8";

#[test]
fn every_size_and_metric_has_one_click_for_each_move() {
    let folder = tempfile::tempdir().unwrap();
    let sides = (1..=7).flat_map(|rows| (1..=7).map(move |cols| (rows, cols))).skip(1);
    for (rows, cols) in sides.chain([(2, 64), (20, 20)]) {
        let size = Size::new(rows, cols).unwrap();
        let board = RandomBoards::new(size, &Goal::Last, 1).unwrap().next().unwrap();
        let puzzle = Puzzle::new(board, Goal::Last).unwrap();
        let request = Request::new().algorithm(tilebase::Algorithm::Reduce).moves(Mover::Clicks);
        let steps = crate::solve(&folder, &request, &puzzle).moves.unwrap();
        for metric in [Metric::Single, Metric::Multi] {
            let puzzle = puzzle.clone().with_metric(metric);
            let text = request.spelling().of(&puzzle).write(puzzle.board(), &steps, false);
            assert_eq!(text.split_whitespace().count(), metric.length(&steps), "{size} {metric}");
            let read = Mover::Clicks.read(&text).unwrap().of(&puzzle).steps(puzzle.board());
            assert_eq!(Move::letters(&read.unwrap()), Move::letters(&steps), "{size} {metric}");
        }
    }
}

#[test]
fn clicks_go_from_solve_to_check_in_every_format() {
    let sandbox = Sandbox::new();
    let shapes =
        ["--size 1x5", "--size 2x2", "--size 3x2", "--size 3x3", "--size 7x6", "--goal ABA/B_B"];
    for (shape, metric) in shapes.into_iter().flat_map(|own| [(own, "single"), (own, "multi")]) {
        let boards = sandbox.run(&format!("generate {shape} --count 6 --seed 3"), "").out;
        std::fs::write(sandbox.path("boards"), boards).unwrap();
        let options = format!("--metric {metric} --moves clicks");
        for format in ["text", "json", "csv", "contest"] {
            let solved = sandbox
                .run(&format!("solve boards {options} --time-limit 0.01 --format {format}"), "");
            let checked = sandbox.run(&format!("check boards - {options}"), &solved.out);
            assert!(
                checked.out.contains("6 of 6 answers right"),
                "{}{}{}",
                solved.out,
                checked.out,
                checked.err
            );
        }
    }
}

#[test]
fn every_option_writes_and_reads_clicks() {
    let sandbox = Sandbox::new();
    let run = |command: &str| sandbox.run(&format!("{command} --metric multi --moves clicks"), "");
    let solved = &run(&format!("solve {CORNER} --all --first-moves --format json")).json()[0];
    assert_eq!(
        [&solved["moves"], &solved["first_moves"], &solved["solutions"][0]],
        ["4 8", "4", "4 8"]
    );
    assert_eq!(run(&format!("solve {CORNER} --known 4,8 --format contest")).out, "#1 2 4 8\n");
    assert!(run(&format!("solve {CORNER} --steps")).out.contains("Move 2: 8\n1 2 3\n"));
    let mistakes =
        &run(&format!("check {CORNER} 3,2,4,8 --per-move --format json")).json()[0]["mistakes"];
    assert_eq!([&mistakes[0]["played"], &mistakes[0]["better"]], ["3", "4"]);
    assert!(run("generate --size 3x3 --scramble 7,1").out.ends_with("0 2 3 1 5 6 4 7 8\n"));
    assert!(run("generate --size 3x3 --undo 4,8").err.contains("does not say where the blank was"));
    assert!(
        run(&format!("solve {CORNER} --counts"))
            .err
            .contains("--counts cannot be used with --moves clicks")
    );
}

#[test]
fn a_click_slides_a_line_in_either_metric_and_faults_count_slides() {
    let sandbox = Sandbox::new();
    for (answer, options, verdict) in [
        ("4,8", "--moves clicks", "right, 4 moves"),
        ("2\n4 8", "--moves clicks --metric multi", "right, 2 moves"),
        ("4\n8", "--moves clicks --metric multi", "right, 2 moves"),
        ("#1 4 1 4 7 8", "--moves clicks --metric multi", "right, 2 moves"),
        ("4,6", "--moves clicks --metric multi", "move 2 (tile 6) is not in line with the blank"),
        ("4,99", "--moves clicks", "move 2 (tile 99) is not in line"),
        ("4,8", "--moves numbers", "the moves do work as clicks: use --moves clicks"),
        ("1,4,6", "--moves numbers --metric multi", "move 2 (tile 6, step 3) is not next to"),
        ("DDRRR", "--metric multi", "move 2 (R, step 5) leaves the board"),
        ("D D", "--moves clicks", "`D` is not the number of a tile"),
    ] {
        let ran = sandbox.run(&format!("check {CORNER} - {options}"), answer);
        assert!((ran.out.clone() + &ran.err).contains(verdict), "{answer}: {}{}", ran.out, ran.err);
    }
}

#[test]
fn tiles_that_look_alike_are_told_apart_by_their_cells() {
    let sandbox = Sandbox::new();
    let run = |command: &str| {
        sandbox.run(&format!("{command} --goal AAA/BBB/CC_ --metric multi --moves clicks"), "").out
    };
    assert_eq!(run("solve AAA/BBB/_CC --format contest"), "#1 1 C@9\n");
    assert!(run("check AAA/BBB/_CC C@9").contains("right, 1 move"));
    assert!(run("check AA_/BBA/CCB B").contains("right, 1 move"));
    let cause =
        "move 1 (tile C) could be any of 2 tiles that look alike; add the cell, as in C@8 or C@9";
    assert!(run("check AAA/BBB/_CC C").contains(cause));
}
