//! `check` accepts whatever `solve` prints, and refuses it once a move is changed.

use std::fs;

use proptest::prelude::*;
use tilebase::{Board, Goal, RandomBoards, Size};

use crate::{command::Sandbox, seeded};

const FORMATS: [&str; 4] = ["text", "json", "csv", "contest"];
const SPELLINGS: [&str; 5] = [
    "--moves blank",
    "--moves tile",
    "--moves numbers",
    "--moves blank --counts",
    "--moves tile --counts",
];
const RULES: [&str; 4] =
    ["--metric single", "--metric multi", "--only row", "--metric multi --only column"];
const IDS: [&str; 6] = ["7", "", "two\nlines", "a, \"b\"): 3 moves", "#9", "=1+1"];

/// The options that add to the output, where the format has room for them.
fn extras(format: &str, chosen: u8) -> String {
    let is_rich = matches!(format, "text" | "json");
    let all = [
        (" --all", true),
        (" --steps", is_rich),
        (" --trace", is_rich),
        (" --first-moves", format != "contest"),
        (" --keep-going", true),
    ];
    let is_chosen = |&(nth, (_, fits)): &(usize, (_, bool))| fits && chosen >> nth & 1 == 1;
    all.into_iter().enumerate().filter(is_chosen).map(|(_, (option, _))| option).collect()
}

/// A solved board, near ones, an unsolvable one and a far one, as JSON Lines.
fn boards(size: Size, seed: u64, blank: Option<usize>) -> String {
    let random = || RandomBoards::new(size, &Goal::Last, seed).unwrap();
    let mut boards: Vec<_> = [1, 0, 1, 2, 7].map(|n| random().walk(n).next().unwrap()).into();
    let mut swapped = boards[1].tiles().to_vec();
    swapped.swap(0, 1);
    boards.extend([Board::new(size, swapped).unwrap(), random().next().unwrap()]);
    boards.rotate_left(seed as usize % 7);
    let record = |(board, id): (&Board, &&str)| {
        let number = |&tile: &u16| match blank {
            Some(blank) => usize::from(tile).checked_sub(1).unwrap_or(blank),
            None => tile.into(),
        };
        let rows = board.tiles().chunks(size.cols());
        let rows: Vec<Vec<_>> = rows.map(|row| row.iter().map(number).collect()).collect();
        serde_json::json!({"id": id, "board": rows}).to_string() + "\n"
    };
    boards.iter().zip(IDS.iter().cycle()).map(record).collect()
}

fn round_trip(boards: &str, shared: &str, printing: &str) -> Result<(), TestCaseError> {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("boards"), boards).unwrap();
    let solved = sandbox.run(&format!("solve boards {shared} {printing} --threads 1"), "");
    prop_assert_eq!(solved.code, 0, "{}", solved.err);
    let checked = sandbox.run(&format!("check boards - {shared}"), &solved.out);
    let said = format!("{shared} {printing}\n{}{}{}", solved.out, checked.out, checked.err);
    prop_assert!(checked.code == 0 && checked.out.contains("7 of 7 answers right"), "{}", said);
    Ok(())
}

#[test]
fn every_format_and_spelling_is_accepted() {
    let boards = boards(Size::new(3, 3).unwrap(), 1, None);
    for format in FORMATS {
        for spelling in SPELLINGS {
            for (metric, chosen) in [("single", u8::MAX), ("multi", 0)] {
                let shared = format!("{spelling} --metric {metric}");
                let printing = format!("--format {format}{}", extras(format, chosen));
                round_trip(&boards, &shared, &printing).unwrap();
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn any_output_is_accepted(
        format in prop::sample::select(&FORMATS[..]),
        spelling in prop::sample::select(&SPELLINGS[..]),
        rules in prop::sample::select(&RULES[..]),
        (rows, cols) in prop::sample::select(&[(2, 2), (2, 3), (3, 2), (2, 4), (3, 3)][..]),
        chosen: u8,
        counts_from_zero: bool,
        seed: u64,
    ) {
        let blank = counts_from_zero.then_some(rows * cols - 1);
        let option = blank.map_or(String::new(), |blank| format!(" --blank {blank}"));
        let boards = boards(Size::new(rows, cols).unwrap(), seed, blank);
        let printing = format!("--format {format}{}", extras(format, chosen));
        round_trip(&boards, &format!("{spelling} {rules}{option}"), &printing)?;
    }
}

#[test]
fn every_listed_solution_is_replayed() {
    let sandbox = Sandbox::new();
    // Half a turn round a 2x2 board, which can go either way.
    fs::write(sandbox.path("board"), "0 3/2 1").unwrap();
    for format in FORMATS {
        let own = sandbox.run(&format!("solve board --all --threads 1 --format {format}"), "").out;
        let (before, after) = own.split_at(own.rfind(['R', 'D']).unwrap());
        let checked = sandbox.run("check board -", &format!("{before}U{}", &after[1..]));
        assert!(checked.code == 1 && checked.out.contains("wrong"), "{own}{}", checked.out);
    }
}
