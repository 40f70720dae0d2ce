//! What a text says of its goal, size and blank, by labels or in records.

use std::io::{self, Read};

use tilebase::{BoardReader, Entry, Notation};

/// Each puzzle as `id: board -> goal`, then any error, then the warnings.
fn read_as(notation: Notation, text: &[u8]) -> Vec<String> {
    let mut reader = BoardReader::new("in", text).notation(notation);
    let line = |Entry { id, puzzle, .. }: Entry| {
        let id = id.map_or(String::new(), |id| format!("{id}: "));
        format!("{id}{} -> {}", puzzle.board(), puzzle.goal())
    };
    let mut lines: Vec<_> =
        reader.by_ref().map(|entry| entry.map_or_else(|e| e.to_string(), line)).collect();
    lines.extend(reader.warnings().iter().map(|warning| format!("warning: {warning}")));
    lines
}

/// Each line that is read has to start as expected.
#[track_caller]
fn assert_reads(cases: &[(&str, &[&str])]) {
    for (text, expected) in cases {
        let found = read_as(Notation::default(), text.as_bytes());
        let is_same = found.iter().zip(*expected).all(|(own, start)| own.starts_with(start));
        assert!(is_same && found.len() == expected.len(), "{text}\n{found:#?}");
    }
}

const PAIR: &str = "1 0/2 3 -> 0 1/2 3";

#[test]
fn labels_pair_boards_with_goals() {
    assert_reads(&[
        ("Start:\n1 0\n2 3\n\nGoal:\n0 1\n2 3", &[PAIR]),
        ("Goal state\n0 1\n2 3\nInitial state\n1 0\n2 3", &[PAIR]),
        ("1 0\n2 3\nTarget:\n0 1\n2 3", &[PAIR]),
        ("Target\n0 1 2 3\nStart\n1 0 2 3", &[PAIR]),
        ("Start\n1 0 2 3\nEnd\n0 1 2 3\nEnd", &[PAIR]),
        ("# target: 0 1 2 3\n1 0 2 3", &[PAIR]),
        ("2\nStart\n1 0\n2 3\nGoal\n0 1\n2 3", &[PAIR]),
        ("# start\n1 0\n2 3\n# goal\n0 1\n2 3", &[PAIR]),
        ("start: 1 0 2 3 goal: 0 1 2 3", &[PAIR]),
        ("{'goal': [0, 1, 2, 3], 'start': [1, 0, 2, 3]}", &[PAIR]),
        ("int goal[2][2] = {\n {0, 1},\n {2, 3}\n};\nint init[2][2] = {{1, 0}, {2, 3}};", &[PAIR]),
        ("initialState = np.array([[1, 0], [2, 3]])\nmy_goal = (0, 1, 2, 3)", &[PAIR]),
        ("start:\n- [1, 0]\n- [2, 3]\ngoal: first", &["1 0/2 3 -> first"]),
        ("The goal is 0 1 2 3\nPuzzle 1\n1 0 2 3\nPuzzle 2\n1 0 2 3", &[PAIR, PAIR]),
        ("start 1023\ngoal 0123\ngoal 1230\nstart 1203", &[PAIR, "1 2/0 3 -> 1 2/3 0"]),
        ("goal: first\n1023\n# goal: snail\n1023", &["1 0/2 3 -> first", "1 0/2 3 -> snail"]),
        ("goal: first\nid,board\n7,1023", &["7: 1 0/2 3 -> first"]),
        ("size: 2x3\nblank: 5\n0 1 2 3 5 4", &["1 2 3/4 0 5 -> last"]),
    ]);
}

#[test]
fn nothing_that_names_a_goal_a_size_or_a_blank_is_skipped_in_silence() {
    let plain = "1 0/2 3 -> last";
    assert_reads(&[
        ("1023\n1203\ngoal: first", &["in:1: no goal follows this board"]),
        ("goal: first\ngoal: last\n1023", &["in:1: this goal has no board"]),
        ("1023\nGoal:", &["in:2: no board follows this label"]),
        ("goal: sideways\n1023", &["in:1: this may name a goal"]),
        ("Find the way to the goal\n1023", &["in:1: this may name a goal"]),
        ("start = [1,0,2,3]\nZiel = [0,1,2,3]", &["in:2: `Ziel` is not a known label"]),
        ("Ziel:\n012345678\nStart:\n102345678", &["in:3: this board is labelled as a start"]),
        ("Solution:\n0 1 2 3\nPuzzle:\n1 0 2 3", &["in:1: this may name a goal"]),
        (
            r#"{"b": "1023", "goal_kind": "odd"}"#,
            &[plain, "warning: in:1: what this says of the goal"],
        ),
        (
            r#"{"b": "1023", "blank_value": 3}"#,
            &[plain, "warning: in:1: what this says of the blank"],
        ),
        ("0 1 3 2\nblank: 3", &["in:2: state the blank above the boards"]),
        ("size: 4\n1 2 3 4\n5 6 7 0", &["in:1: the size is 4 here, but the board is 2x4"]),
        ("1023\n# goal: first", &[plain, "warning: in:2: this is not used"]),
        ("1023 # goal: first", &[plain, "warning: in:1: what this says of the goal"]),
        ("3 is the blank\n1023", &[plain, "warning: in:1: what this says of the blank"]),
        ("n = 4\n1 2 3 4\n5 6 7 0", &["in:1: this names another size"]),
        ("4x4 boards\n1023", &[plain, "warning: in:1: this names another size"]),
        ("2x2 boards, 0 is the blank\n1023\nEND OF DATA", &[plain]),
        ("1023\nthat is all", &[plain, "warning: in:2: ignoring `that is all`"]),
        ("3 1 0 2 3", &["3: 1 0/2 3", "warning: in:1: the first number, 3, is taken for an id"]),
        ("3: 1 0 2 3", &["3: 1 0/2 3"]),
    ]);
    let mut notation = Notation::default();
    notation.goal = "snail".parse().ok();
    let overruled = ["1 0/2 3 -> snail", "warning: in:2: --goal overrules the goal stated here"];
    assert_eq!(read_as(notation, b"1023\ngoal: 0123"), overruled);
}

#[test]
fn a_part_of_a_board_is_never_answered() {
    assert_reads(&[
        ("4\n2 1 4 3\n5 0 6 7\n9 10 11 8", &["in:4: the 4x4 board ends after 12"]),
        ("4\n2 1 4 3", &["in:2: the 4x4 board ends after 4"]),
        ("21345\n6789a\nbcdef\nghijk\nlm0no", &["in:4: `ghijk` is not a tile"]),
        ("a 1\n2\n3\n0\nb 1\n2\n0\n3", &["in:1:"]),
        (
            "1 2 3 4 5 6 0 7 8 1\n1 2 3 4 5 6 7 0 8 2",
            &[
                "in:1: this board is too long for 3x3: it has 10 numbers, not 9; 1 number is left over at the end",
            ],
        ),
        (
            "3 1 2 4 4 5 6 0 7 8",
            &["in:1: this board is too long for 3x3: it has 10 numbers, not 9; 4 appears twice"],
        ),
        (
            "+-------+\nA | 1 2 3 |\nB | 4   5 |\nC | 7 8 6 |\n+-------+",
            &["in:3: row 2 is too short for 3x3: it has 2 numbers, not 3; if an empty cell"],
        ),
        (
            "1 2 3 4 5 6 8 7",
            &[
                "in:1: 8 numbers in a line could be 2x4 or 4x2; say which with --size. It may also be a 3x3 board without its blank",
            ],
        ),
        (
            "1 2 3 4 5 6 7 0 8\n1\n1 2 3 4 5 6 0 7 8",
            &["1 2 3/4 5 6/7 0 8", "in:2: `1` is no part of a board"],
        ),
    ]);
}

#[test]
fn json_and_tables_find_their_fields_alike() {
    let records: [(&[(&str, &str)], &str); 10] = [
        (&[("goal", "0123"), ("start", "1023")], PAIR),
        (
            &[("id", "7"), ("Initial State", "1023"), ("target", "0123"), ("source", "park")],
            "7: 1 0/2 3 -> 0 1/2 3",
        ),
        (
            &[("n", "2"), ("cost", "1"), ("layout", "1 0 2 3"), ("goal_tiles", "first")],
            "1 0/2 3 -> first",
        ),
        (&[("board", "1023"), ("target", "12"), ("goal_distance", "3")], "1 0/2 3 -> last"),
        (&[("board", "1023"), ("goal", ""), ("reachable_goals", "first")], "1 0/2 3 -> last"),
        (&[("rows", "2"), ("cols", "3"), ("tiles", "1 2 3 4 0 5")], "1 2 3/4 0 5"),
        (&[("board", "0 1 3 2"), ("blank", "3")], "1 2/0 3"),
        (&[("board", "1 0 2 3"), ("blank", "1")], "1 may be the blank's number, or the cell of 0"),
        (&[("from", "1 0 2 3"), ("to", "0 1 2 3")], "`from`, `to` could each be the board"),
        (&[("board", "3 1 0 2 3"), ("id", "7")], "1 number is left over"),
    ];
    for (fields, expected) in records {
        let object = serde_json::Value::from_iter(fields.iter().copied());
        let (names, values): (Vec<_>, Vec<_>) = fields.iter().copied().unzip();
        for text in [
            object.to_string(),
            format!("[\n{object:#}\n]"),
            format!("{}\n{}", names.join(";"), values.join(";")),
        ] {
            let found = read_as(Notation::default(), text.as_bytes());
            assert!(matches!(&found[..], [one] if one.contains(expected)), "{text}\n{found:?}");
        }
    }
}

#[test]
fn json_may_nest_its_records() {
    assert_reads(&[
        (r#"{"start": {"tiles": [1,0,2,3]}, "goal": {"tiles": [0,1,2,3]}}"#, &[PAIR]),
        (r#"{"boards": [[1,0,2,3], [1,0,2,3]], "goal": [0,1,2,3]}"#, &[PAIR, PAIR]),
        (
            r#"{"goal": "first", "all": [{"b": [1,0,2,3], "goal": "0123"}, {"b": [1,2,0,3]}]}"#,
            &[PAIR, "1 2/0 3 -> first"],
        ),
        (r#"["123456708", "1 2 3/4 0 5"]"#, &["1 2 3/4 5 6/7 0 8", "1 2 3/4 0 5"]),
        (
            "# goal: 0123\n{\"b\": [1,null,2,3]}\n{\"b\":\n[1,0,2,3],}",
            &[PAIR, "in:4: this is not valid JSON: trailing comma"],
        ),
        (r#"[{"b": [1,0,2,3]}"#, &["1 0/2 3", "in:1: a list opens here and is not closed"]),
        (r#"{"cost": 1}"#, &["in:1: none of `cost` holds a board"]),
    ]);
}

#[test]
fn other_encodings_matter_only_in_an_id() {
    for text in [
        &b"id,board\nZo\xeb,1023"[..],
        b"{\"id\": \"Zo\xeb\", \"board\": \"1023\"}",
        b"Zo\xeb: 1023",
    ] {
        assert!(read_as(Notation::default(), text)[0].ends_with("save the file as UTF-8"));
    }
    assert_eq!(
        read_as(Notation::default(), b"# Zo\xeb\nboard,by\n1023,Zo\xeb"),
        ["1 0/2 3 -> last"]
    );
}

/// The same bytes for ever.
struct Endless(std::iter::Cycle<std::str::Bytes<'static>>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        buffer.fill_with(|| self.0.next().unwrap());
        Ok(buffer.len())
    }
}

#[test]
fn endless_json_is_streamed_or_refused() {
    let reader = |start: &'static str, again: &'static str| {
        BoardReader::new("in", start.as_bytes().chain(Endless(again.bytes().cycle())))
    };
    // Far more than a line may hold.
    let records =
        reader("[", r#"{"board": [1, 0, 2, 3], "note": "one of very many on one line"},"#);
    assert_eq!(records.take(40_000).flatten().count(), 40_000);
    for (start, again, cause) in [
        ("", r#"{"a":"#, "deeper than the limit of 127"),
        (r#"{"a":"#, "[", "deeper than the limit of 127"),
        ("", "[\n", "deeper than the limit of 127"),
        (r#"{"a":["#, "1,", "longer than the limit of 1 MiB"),
    ] {
        let error = reader(start, again).next().unwrap().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_reading_knows_what_it_assumed() {
    let entry = |text: &str| BoardReader::new("in", text.as_bytes()).next().unwrap().unwrap();
    let open = entry("17\n1 2 3\n4 6 5");
    let all = [
        "the first number, 17, is taken for an id",
        "the size is taken to be 2x3",
        "6 is taken for the blank",
    ];
    assert!(open.assumptions() == all && open.assumed.goal);
    assert_eq!(
        entry("0 1 -1 2").assumptions(),
        ["-1 is taken for the blank, and the tiles count from 0"]
    );
    assert_eq!(entry("size: 2x3\ngoal: last\n17: 1 2 3/4 _ 5").assumed, Default::default());
}
