//! Colours, and boards in letters or with repeated numbers, as people type and save them.

use proptest::prelude::*;
use serde_json::json;
use tilebase::{BoardReader, Colours, Entry, Goal, Metric, Only, Result};

use crate::command::Sandbox;

const BOARD: &str = "B A A/A B B/C _ C";
const GOAL: &str = "A A A/B B B/C C _";

fn read(text: &str, goal: Option<&str>) -> Result<Vec<Entry>> {
    BoardReader::new("in", text.as_bytes())
        .goal(goal.map(str::parse::<Goal>).transpose()?)
        .collect()
}

fn assert_reads(text: &str, goal: Option<&str>, wanted: [&str; 2], count: usize) {
    let entries = read(text, goal).unwrap_or_else(|error| panic!("{text}: {error}"));
    let written = entries.iter().map(|own| [own.puzzle.written_board(), own.puzzle.written_goal()]);
    assert_eq!(Vec::from_iter(written), vec![wanted.map(String::from); count], "{text}");
}

#[test]
fn a_board_in_letters_has_the_forms_of_one_in_numbers() {
    for text in [
        BOARD,
        "B A A\r\nA B B\r\nC _ C\r\n",
        "B,A,A,A,B,B,C,0,C",
        "BAA/ABB/C_C",
        "BAA\nABB\nC.C",
        "BAAABBC_C",
        "[['B', 'A', 'A'], ['A', 'B', 'B'], ['C', None, 'C']]",
        r#"["B","A","A","A","B","B","C","_","C"]"#,
        "| B | A | A |\n|---|---|---|\n| A | B | B |\n| C | x | C |",
        "My levels, week 12\n\n3\nB A A\nA B B\nC - C\nEND",
        "17 B A A A B B C _ C",
        "easy: B A A/A B B/C _ C # a comment",
        "id,board\n1,B A A/A B B/C _ C",
        "name;level\nfirst;BAA/ABB/C_C",
        "c0,c1,c2,c3,c4,c5,c6,c7,c8\nB,A,A,A,B,B,C,_,C",
        r#"{"tiles": [["B","A","A"],["A","B","B"],["C",null,"C"]]}"#,
    ] {
        assert_reads(text, Some(GOAL), [BOARD, GOAL], 1);
    }
    for text in [
        "BAA\nABB\nC_C\nBAA\nABB\nC_C",
        "2\nB A A A B B C _ C\nB A A A B B C _ C",
        r#"["BAA/ABB/C_C", "BAA/ABB/C_C"]"#,
    ] {
        assert_reads(text, Some(GOAL), [BOARD, GOAL], 2);
    }
}

#[test]
fn a_text_can_state_its_own_labelled_goal() {
    for [board, goal] in
        [[BOARD, GOAL], ["2 1 1/1 2 2/3 0 3", "1 1 1/2 2 2/3 3 0"], ["0 _ X/1 0 1", "0 0 X/1 1 _"]]
    {
        let [rows, goal_rows] = [board, goal].map(|own| own.replace('/', "\n"));
        let [packed, packed_goal] = [board, goal].map(|own| own.replace(' ', ""));
        for text in [
            format!("# goal: {goal}\n{rows}"),
            format!("goal: {goal}\n{board}"),
            format!("start = {packed}\ngoal = {packed_goal}"),
            format!("Initial state\n{rows}\nGoal state\n{goal_rows}"),
            format!("Goal:\n{goal_rows}\n\n{rows}"),
            format!("id,start,target\n1,{board},{goal}"),
            format!("goal: {goal}\nid,board\n1,{board}"),
            json!({"board": packed, "goal": packed_goal}).to_string(),
            json!({"goal": goal, "boards": [{"state": board}]}).to_string(),
        ] {
            assert_reads(&text, None, [board, goal], 1);
        }
        let ran =
            Sandbox::new().run("solve --pairs --format json", &format!("{rows}\n{goal_rows}\n"));
        assert_eq!(ran.json()[0]["goal"], goal, "{}", ran.err);
    }
}

#[test]
fn faults_in_labels_name_their_cause() {
    for (text, goal, cause) in [
        (
            "1 1 2/3 4 5/6 7 0",
            None,
            "give a --goal that repeats them too, or number them and give --colours",
        ),
        (BOARD, None, "need a goal that is written so too; give --goal"),
        ("1 2 1 2 1/2 1 2 1 2/1 2 1 2 0", None, "give --goal, or number them and give --colours"),
        ("B A A\nA B B\nC _ C", Some("first"), "need a goal that is written so too"),
        ("id,board\n1,B A A/A B B/C _ C", None, "in:2: tiles in letters"),
        (
            "B A A/A B B/C _ B",
            Some(GOAL),
            "tile B appears 3 times in the goal, and 4 times on the board",
        ),
        (
            "B A A/A B B/C _ c",
            Some(GOAL),
            "tile c appears nowhere in the goal, and once on the board",
        ),
        ("1 2 3/4 5 6/7 0 8", Some(GOAL), "tile 1 appears nowhere in the goal"),
        (
            "B A A\nA BB B\nC _ C",
            Some(GOAL),
            "in:2: `BB` is not a tile; write a number or one letter",
        ),
        (
            "B,A,A\nA,B,B\nC,,C",
            Some(GOAL),
            "in:3: row 3 does not fit 3x3: it has 2 tiles, not 3; if an empty",
        ),
        ("A B A A/A B B/C _ C", Some(GOAL), "row 1 does not fit 3x3"),
        ("B A A/A B B/C _ _", Some(GOAL), "one blank, written as _ or 0, and here are 2"),
        (BOARD, Some("A A A/B B B/C C C"), "one blank"),
        (BOARD, Some("A A A/B < B/C C _"), "`<` is not a tile"),
        (BOARD, Some("final.txt"), "the goal is not last, first, snail or a valid board"),
    ] {
        let error = read(text, goal).expect_err(text).to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_labelled_goal_is_its_colours_and_is_stored_with_its_labels() {
    let entry = read(BOARD, Some(GOAL)).unwrap().remove(0);
    let numbered = tilebase::Puzzle::new(entry.puzzle.board().clone(), Goal::Last).unwrap();
    assert_eq!(
        entry.puzzle.tile_colours(),
        numbered.with_colours(&Colours::Rows).unwrap().tile_colours()
    );
    let puzzle =
        entry.puzzle.with_metric(Metric::Multi).with_only(&"A".parse::<Only>().unwrap()).unwrap();
    assert_eq!(puzzle.only(), Some(&[1, 2, 3][..]));
    let stored = serde_json::to_string(&Entry::from(puzzle.clone())).unwrap();
    assert_eq!(serde_json::from_str::<Entry>(&stored).unwrap().puzzle, puzzle);
    let split = puzzle.with_colours(&Colours::Columns).unwrap_err();
    assert!(split.to_string().contains("tiles A look alike, so they need one colour"), "{split}");
}

#[test]
fn every_command_writes_the_labels_back() {
    let sandbox = Sandbox::new();
    std::fs::write(sandbox.path("a_b"), "\u{feff}# levels\r\nA,A,A\r\nB,B,B\r\nC,C,_\r\n").unwrap();
    let run = |command: &str, input: &str| sandbox.run(&format!("{command} --goal a_b"), input);
    let solved = &run("solve AAA/BBB/_CC --steps --svg out.svg --format json", "").json()[0];
    assert_eq!([&solved["goal"], &solved["moves"]], [GOAL, "RR"]);
    assert_eq!(solved["steps"][1], json!(["A", "A", "A", "B", "B", "B", "C", "_", "C"]));
    assert!(solved.get("colours").is_none() && solved.get("blank").is_none());
    let svg = std::fs::read_to_string(sandbox.path("out.svg")).unwrap();
    assert_eq!([">A</text>", ">C</text>"].map(|own| svg.matches(own).count()), [3, 2]);
    let table = run("solve B A A A B B C _ C --format csv", "").out;
    assert_eq!(sandbox.run("solve --format json", &table).json()[0]["status"], "optimal");
    assert!(run("check AAA/BBB/_CC R", "").out.contains("end at A A A/B B B/C _ C, not at"));
    assert!(
        run("check AAA/BBB/_CC -", "AAA/BBB/_CC\nAAA/BBB/C_C\nAAA/BBB/CC_")
            .out
            .contains("right, 2 moves")
    );
    assert!(
        run("check AAA/BBB/_CC -", &run("solve AAA/BBB/_CC --steps", "").out)
            .out
            .contains("right, 2 moves")
    );
    assert!(
        run("generate --scramble LL", "")
            .out
            .ends_with(&format!("# goal: {GOAL}\nA A A B B B _ C C\n"))
    );
    assert!(run("generate --pattern reversed", "").out.ends_with("_\nC C B B B A A A _\n"));
    let levels = run("generate --distance 9 --count 3 --seed 1", "").out;
    for options in ["", " --keep-going", " --checkpoint saved", " --checkpoint saved"] {
        let results = sandbox.run(&format!("solve --format json{options}"), &levels).json();
        assert_eq!(Vec::from_iter(results.iter().map(|own| &own["length"])), [9; 3], "{options}");
    }
    let census = &run("census --depth 1 --format json", "").json()[0];
    assert!(census["deepest"].as_array().unwrap().contains(&json!("A A A/B B B/C _ C")));
    assert!(
        sandbox.run("solve BA/C_ --goal AB/C_", "").out.ends_with("goal A B/C _): unsolvable\n")
    );
}

#[test]
fn a_grid_of_colours_reads_as_people_save_it() {
    let wanted: Colours = GOAL.parse().unwrap();
    for text in [
        "AAA/BBB/CC_",
        "AAA BBB CC_",
        "A,A,A|B,B,B|C,C,0",
        "\u{feff}A;A;A\r\nB;B;B\r\nC;C;_\r\n\r\n",
        "# by rows\nColours of level 3\nA\tA\tA\nB\tB\tB\nC\tC\t_",
        "Colours\nAAA\nBBB\nCC_",
        "colours: A A A/B B B/C C _",
        "[\n [\"A\",\n \"A\", \"A\"],\n [\"B\", \"B\", \"B\"],\n [\"C\", \"C\", \"_\"]\n]",
    ] {
        assert_eq!(Colours::read("in", text.as_bytes()).expect(text), wanted, "{text}");
    }
    let words = "sky sky sky\nsea sea .\nsand sand _";
    assert_eq!(words.parse::<Colours>().unwrap().to_string(), words.replace('\n', "/"));
    for (text, cause) in [
        ("row", "`row` is none of rows, columns and fringes, no file"),
        ("", "none of rows"),
        ("grids/my_own.txt", "no file"),
        ("A A A/B B/C C _", "row 2 has 2 cells, and row 1 has 3"),
        ("AAA/BBB/CCC", "one _ for the blank, and this has 0"),
        ("_", "out of range"),
    ] {
        let error = text.parse::<Colours>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn commands_take_colours_and_name_them_last() {
    let sandbox = Sandbox::new();
    std::fs::write(sandbox.path("grid.csv"), "=a,=a,=a\nb,b,_\n").unwrap();
    let table = sandbox.run("solve 3,1,2,5,0,4 --colors grid.csv --format csv", "").out;
    assert!(table.contains(",board,colours\n") && table.ends_with(",'=a =a =a/b b _\n"), "{table}");
    assert!(!sandbox.run("solve 123456708 --format json", "").out.contains("colours"));
    assert!(sandbox.run("generate --colours grid.csv", "").out.starts_with("# size: 2x3\n"));
    assert_eq!(
        sandbox.run("census --colours AAAAAAAA_ --format json", "").json()[0]["counts"],
        json!([1, 2, 3, 2, 1])
    );
    let checked = sandbox.run("check 321654807 R --colours rows", "").out;
    assert!(
        checked.starts_with("Board 1 (3x3, goal last, colours rows): right, 1 move"),
        "{checked}"
    );
    for (command, cause) in [
        ("solve 123456708 --colours AA/B_", "the colours are 2x2 but the board is 3x3"),
        (
            "tune --goal AAA/BBB/CC_ --memory 1MB",
            "tuning cannot be used with tiles that look alike",
        ),
        ("generate --colours _AA/BBB/CCC", "where the goal has its blank: row 3, column 3"),
    ] {
        let ran = sandbox.run(command, "");
        assert!(ran.code == 2 && ran.err.contains(cause), "{command}: {}", ran.err);
    }
}

proptest! {
    #![proptest_config(crate::seeded(3000))]

    #[test]
    fn what_is_read_of_any_text_reads_back(text in "(goal:|start:|# goal: |[AB_]|[ABx01_é] |[ /\n,\\[\\]:.-]){0,24}") {
        if let Ok(colours @ Colours::Grid(_)) = text.parse() {
            prop_assert!(colours.size().is_some());
        }
        for Entry { puzzle, .. } in [None, Some("A A/B _")].into_iter().flat_map(|goal| read(&text, goal)).flatten() {
            let size = puzzle.board().size();
            let goal = Goal::parse(&puzzle.written_goal(), Some(size)).unwrap();
            prop_assert_eq!(goal.board(size), puzzle.goal().board(size));
        }
    }
}
