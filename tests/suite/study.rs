//! `compare` and `tune`.

use serde_json::Value;

use crate::{command::Sandbox, oracle};

fn number(record: &Value, key: &str) -> f64 {
    record[key].as_f64().unwrap_or_else(|| panic!("no {key} in {record}"))
}

#[test]
fn rows_match_plain_bfs_and_add_up_to_the_summary() {
    let (sandbox, boards) = (Sandbox::new(), "--size 3x3 --boards 60 --seed 4");
    let compare = format!("compare {boards} --heuristic manhattan --heuristic 3x3 --format json");
    let rows = sandbox.run(&format!("{compare} --per-board"), "").json();
    let goal = "1 2 3/4 5 6/7 8 0".parse().unwrap();
    let distances = oracle::distances(&goal);
    let generated = sandbox.run("generate --size 3x3 --count 60 --seed 4", "").out;
    let generated: Vec<_> = generated.lines().filter(|line| !line.starts_with('#')).collect();
    assert_eq!(rows.len(), 2 * generated.len());
    for (line, pair) in generated.iter().zip(rows.chunks(2)) {
        let tiles: Vec<u16> = line.split(' ').map(|tile| tile.parse().unwrap()).collect();
        let steps = |(cell, &tile): (u16, &u16)| {
            tile.checked_sub(1)
                .map_or(0, |home| (cell / 3).abs_diff(home / 3) + (cell % 3).abs_diff(home % 3))
        };
        assert_eq!(pair[0]["h"], (0..).zip(&tiles).map(steps).sum::<u16>());
        // The 3x3 preset is exact, so it prunes the root.
        let distance = distances[&tiles].0;
        assert_eq!(
            [&pair[1]["h"], &pair[1]["length"], &pair[1]["expanded"]],
            [distance, distance, 0]
        );
        assert_eq!(pair[0]["bound"], distance - 2);
    }
    let summary = sandbox.run(&compare, "").json();
    let total = |key| rows.iter().step_by(2).map(|row| number(row, key)).sum::<f64>();
    assert_eq!(number(&summary[0], "expanded"), total("expanded"));
    assert!((number(&summary[0], "mean_h") - total("h") / 60.0).abs() < 1e-9);
    assert_eq!(summary[0]["table_bytes"], 0);
    let table = sandbox.path("tables").join(&sandbox.files(".tbl")[0]);
    assert_eq!(summary[1]["table_bytes"], table.metadata().unwrap().len());
}

#[test]
fn estimates_are_marked_and_near_the_counts() {
    let (sandbox, boards) = (Sandbox::new(), "compare --size 3x4 --boards 40 --format json");
    let [counted, estimated] = ["1e9", "0"].map(|nodes| {
        let heuristics = "--heuristic manhattan --heuristic linear-conflict";
        sandbox.run(&format!("{boards} {heuristics} --nodes {nodes}"), "").json()
    });
    assert_eq!([&counted[0]["estimated"], &estimated[0]["estimated"]], [false, true]);
    let error = number(&estimated[0], "expanded") / number(&counted[0], "expanded");
    assert!((0.85..1.15).contains(&error) && error != 1.0, "{error}");
    let [low, ratio, high] =
        ["ratio_low", "ratio", "ratio_high"].map(|key| number(&counted[1], key));
    assert!(low < ratio && ratio < high && high < 1.0, "{}", counted[1]);
}

#[test]
fn mirror_images_can_be_left_out_and_names_stay_text() {
    let (sandbox, name) = (Sandbox::new(), "=<b>&.toml");
    let file = "size = '3x3'\n[[partition]]\ngrid = 'AAA/BBB/BB_'";
    std::fs::write(sandbox.path(name), file).unwrap();
    let compare = format!("compare --boards 50 --heuristic {name}:no-mirror --heuristic {name}");
    let found = sandbox.run(&format!("{compare} --format json --plot p.svg"), "").json();
    assert_eq!(found[0]["partitions"], serde_json::json!(["AAA/BBB/BB_"]));
    assert_eq!(found[1]["partitions"], serde_json::json!(["AAA/BBB/BB_", "ABB/ABB/AB_"]));
    assert!(number(&found[1], "mean_h") > number(&found[0], "mean_h"));
    let svg = std::fs::read_to_string(sandbox.path("p.svg")).unwrap();
    assert!(svg.contains("=&lt;b&gt;&amp;.toml") && !svg.contains("<b>"));
    assert!(sandbox.run(&format!("{compare} --format csv"), "").out.contains("\n'=<b>&.toml,"));
    let text = sandbox.run(&compare, "").out;
    assert!(text.contains("  A A A   A B B") && !text.contains('\x1b'), "{text}");
}

#[test]
fn odd_inputs_to_compare_get_an_answer_or_a_reason() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run("compare --heuristic auto --plot p.svg", "123456780\n213456780\n");
    assert!(ran.code == 0 && ran.err.contains("left out: 1, from board 2"), "{}", ran.err);
    let ran =
        sandbox.run("compare --size 9x9 --boards 1 --heuristic hamming --plot p.svg --nodes 0", "");
    assert_eq!(ran.code, 0, "{}", ran.err);
    for (arguments, input, cause) in [
        ("--heuristic manhattan", "", "no solvable board"),
        ("--heuristic 7-8", "123456708", "is for 4x4 boards"),
        ("--heuristic manhattan --boards 5", "", "give a size"),
        ("--heuristic manhattan:no-mirror", "123456708", "has no mirror images"),
    ] {
        let ran = sandbox.run(&format!("compare {arguments}"), input);
        assert!(ran.code == 2 && ran.err.contains(cause), "{}", ran.err);
    }
    let ran = sandbox.run("compare --heuristic hamming --plot nowhere/p.svg", "123456708");
    assert!(ran.code == 3 && ran.out.contains("hamming"), "{}", ran.err);
}

#[test]
fn a_tuned_set_keeps_its_budget_and_beats_plain_halves_on_other_boards() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run("tune --size 3x4 --memory 100kB --partitions 2 -o tuned.toml", "");
    assert_eq!(ran.code, 0, "{}", ran.err);
    let halves = "size = '3x4'\n[[partition]]\ngrid = 'AAAA/ABBB/CCC_'\n\
                  [[partition]]\ngrid = 'AABB/AABB/ACC_'";
    std::fs::write(sandbox.path("halves.toml"), halves).unwrap();
    let compare =
        "compare --boards 300 --heuristic halves.toml --heuristic tuned.toml --format json";
    let tuned = sandbox.run(compare, "").json().remove(1);
    assert!(
        number(&tuned, "table_bytes") <= 100_000.0 && number(&tuned, "ratio_high") < 1.0,
        "{tuned}"
    );
    assert_eq!(tuned["partitions"].as_array().unwrap().len(), 2);
    assert!(sandbox.files(".tbl").len() < 30, "the candidates' tables were left behind");
    assert!(sandbox.run("tune --size 3x4 --memory 1kB", "").err.contains("no tables for 3x4 fit"));
}

#[test]
fn a_label_stays_text_in_markdown_and_latex() {
    let (sandbox, label) = (Sandbox::new(), "[a]_b&c%d$e#{f}~^.toml");
    std::fs::write(sandbox.path(label), "size = '3x3'\n[[partition]]\ngrid = 'AAB/AAB/BB_'")
        .unwrap();
    let compare =
        format!("compare --algorithm ida --heuristic manhattan --heuristic {label} --format");
    let [markdown, latex, rows] = ["markdown", "latex", "latex --per-board"].map(|format| {
        sandbox.run(&format!("{compare} {format}"), "id,board\n*x|\\y,867254301\n").out
    });
    let lines = Vec::from_iter(markdown.lines());
    assert!(lines[0].starts_with("| heuristic | mean h | tables | build | expanded | generated |"));
    assert_eq!((lines.len(), lines[1]), (4, "|:--|--:|--:|--:|--:|--:|--:|--:|--:|"));
    assert!(lines[3].starts_with(r"| \[a\]\_b\&c%d\$e\#{f}\~\^.toml | "), "{markdown}");
    assert!(
        latex.starts_with("\\begin{tabular}{lrrrrrrrr}\n") && latex.ends_with("\\end{tabular}\n")
    );
    assert!(latex.contains(r"{[}a]\_b\&c\%d\$e\#\{f\}$\sim$\textasciicircum{}.toml & "), "{latex}");
    assert!(rows.contains(r"{*}x\textbar{}\textbackslash{}y & 31 & manhattan & 21 & "), "{rows}");
}
