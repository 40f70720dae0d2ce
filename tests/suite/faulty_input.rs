//! Any board in any form reads back, and a damaged one gives no result.

use proptest::prelude::*;
use tilebase::{Board, BoardReader, Entry, Goal, RandomBoards, Size};

use crate::seeded;

/// A board as rows of words.
type Cells = Vec<Vec<String>>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Grid,
    /// With an empty line after each board.
    SpacedGrid,
    Counted,
    Side,
    Sides,
    Slashes,
    Lists,
    Dashes,
    Line,
    IdAndLine,
    Digits,
    BoardColumn,
    GridInCell,
    CellColumns,
}

use Form::*;

const FORMS: [Form; 14] = [
    Grid,
    SpacedGrid,
    Counted,
    Side,
    Sides,
    Slashes,
    Lists,
    Dashes,
    Line,
    IdAndLine,
    Digits,
    BoardColumn,
    GridInCell,
    CellColumns,
];

impl Form {
    fn suits(self, size: Size) -> bool {
        match self {
            Side => size.rows() == size.cols(),
            Digits => size.cells() <= 16,
            _ => true,
        }
    }

    fn is_flat(self) -> bool {
        matches!(self, Line | IdAndLine | Digits | BoardColumn | CellColumns)
    }

    fn text(self, boards: &[Cells], size: Size, states_size: bool) -> String {
        let each = boards.iter().zip(101..).map(|(board, id)| {
            let joined = |within: &str, between: &str| {
                board.iter().map(|row| row.join(within)).collect::<Vec<_>>().join(between)
            };
            let hex = |word: &String| word.parse().map_or(word.clone(), |n: u16| format!("{n:x}"));
            match self {
                Grid | Counted => joined(" ", "\n"),
                SpacedGrid => joined("\t", "\n") + "\n",
                Side => format!("{}\n{}", size.rows(), joined(" ", "\n")),
                Sides => format!("{} {}\n{}", size.rows(), size.cols(), joined(" ", "\n")),
                Slashes => joined(" ", "/"),
                Lists => format!("[[{}]]", joined(", ", "],\n [")),
                Dashes => joined("-", "\n"),
                Line => joined(",", ","),
                IdAndLine => format!("{id} {}", joined(" ", " ")),
                Digits => board.iter().flatten().map(hex).collect(),
                BoardColumn => format!("{id},\"{}\",7", joined(",", ",")),
                GridInCell => format!("{id},\"{}\",7", joined(" ", "\n")),
                CellColumns => format!("{},1", joined(",", ",")),
            }
        });
        let heading = match self {
            Counted => format!("{}\n", boards.len()),
            BoardColumn | GridInCell => "id,board,length\n".to_owned(),
            CellColumns => {
                (0..size.cells()).map(|n| format!("c{n},")).collect::<String>() + "cost\n"
            }
            _ => String::new(),
        };
        let stated = if states_size { format!("# size: {size}\n") } else { String::new() };
        stated + &heading + &each.collect::<Vec<_>>().join("\n")
    }
}

fn cells(board: &Board) -> Cells {
    let rows = board.tiles().chunks(board.size().cols());
    rows.map(|row| row.iter().map(u16::to_string).collect()).collect()
}

/// Near the goal, the first rows of a board are often a board too.
fn random(size: Size, count: usize, seed: u64) -> Vec<Board> {
    let boards =
        RandomBoards::new(size, &[Goal::First, Goal::Last][seed as usize % 2], seed).unwrap();
    if seed.is_multiple_of(3) { boards.walk(seed % 11) } else { boards }.take(count).collect()
}

/// The boards up to the first error, and that error.
fn read(reader: BoardReader<'_>) -> (Vec<Entry>, Option<String>) {
    let mut error = None;
    let entries = reader.filter_map(|entry| entry.map_err(|e| error = Some(e.to_string())).ok());
    (entries.collect(), error)
}

fn boards_of(text: &str) -> (Vec<Board>, Option<String>) {
    let (entries, error) = read(BoardReader::new("in", text.as_bytes()));
    (entries.iter().map(|entry| entry.puzzle.board().clone()).collect(), error)
}

/// Whether these are the numbers of some board, with the blank as 0 or as the highest.
fn is_board<'a>(words: impl Iterator<Item = &'a String>) -> bool {
    let mut numbers: Vec<_> = words.map(|word| word.parse::<usize>().ok()).collect();
    numbers.sort();
    (0..2).any(|first| numbers.iter().zip(first..).all(|(&number, n)| number == Some(n)))
}

fn sizes() -> impl Strategy<Value = Size> {
    let sides = prop_oneof![(2..7usize, 2..7usize), (2..7usize).prop_map(|side| (side, side))];
    sides.prop_map(|(rows, cols)| Size::new(rows, cols).unwrap())
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn every_form_reads_back(size in sizes(), form in prop::sample::select(&FORMS[..]), count in 1..6usize, seed: u64, states_size: bool) {
        let form = if form.suits(size) { form } else { Grid };
        let boards = random(size, count, seed);
        let states_size = states_size || form.is_flat() && size.rows() != size.cols();
        let text = form.text(&boards.iter().map(cells).collect::<Vec<_>>(), size, states_size);
        prop_assert_eq!(boards_of(&text), (boards, None), "{}", text);
    }

    #[test]
    fn a_damaged_board_gives_no_result(size in sizes(), form in prop::sample::select(&FORMS[..]), count in 1..6usize, seed: u64, states_size: bool, damage in 0..5, at: [usize; 4]) {
        let form = if form.suits(size) { form } else { Grid };
        let boards = random(size, count, seed);
        let mut written: Vec<_> = boards.iter().map(cells).collect();
        let (nth, row, col) = (at[0] % count, at[1] % size.rows(), at[2] % size.cols());
        let old = boards[nth].tiles()[row * size.cols() + col] as usize;
        match damage {
            0 => written[nth][row][col] = ((old + 1 + at[3] % (size.cells() - 1)) % size.cells()).to_string(),
            1 => written[nth][row][col] = if form == Digits { "?" } else { "77" }.to_owned(),
            2 => written[nth][row][col] = "o".to_owned(),
            3 => drop(written[nth][row].remove(col)),
            _ => drop(written[nth].remove(row)),
        }
        let states_size = states_size || form.is_flat() && size.rows() != size.cols();
        let text = form.text(&written, size, states_size);
        let (found, error) = boards_of(&text);

        let rest: Vec<_> = written[nth].iter().flatten().collect();
        let is_announced = states_size || matches!(form, Side | Sides);
        let is_first_shorter = damage >= 3 && nth == 0;
        if is_first_shorter && !is_announced && is_board(rest.iter().copied()) {
            return Ok(());
        }
        // What is left of a short string reads as the id or the count of the boards below it.
        if is_first_shorter && form == Digits && rest.len() < 6 {
            prop_assert!(boards[1..].starts_with(&found) && (error.is_some() || count == 2), "{}", text);
            return Ok(());
        }
        prop_assert!(error.is_some(), "{}", text);

        // With nothing between them, a board that lacks a row takes one from the next. If that makes
        // it whole, the text is also that of valid boards with a row missing further down.
        let borrows = damage == 4 && matches!(form, Grid | Counted | Dashes);
        let rows = written[nth..].iter().flatten().take(size.rows());
        if borrows && rows.clone().count() == size.rows() && is_board(rows.flatten()) {
            prop_assert!(found.starts_with(&boards[..nth]), "{}\n{:?}", text, error);
            return Ok(());
        }
        // One slip is half of a row of two, and a wide board and a row may be a faulty square.
        let may_be_part = nth == 1 && (size.cols() == 2 || size.rows() < size.cols() && !is_announced);
        prop_assert!(found == boards[..nth] || may_be_part && found.is_empty(), "{}\n{:?}", text, error);
    }

    #[test]
    fn pairs_and_positions_read_back(size in sizes(), layout in 0..7, count in 1..4usize, seed: u64, positions: bool) {
        let boards = random(size, 2 * count, seed);
        let grid = |board: &Board| {
            let cell = |tile| board.tiles().iter().position(|&own| own == tile).unwrap() as u16;
            let inverse = Board::new(size, (0..size.cells() as u16).map(cell).collect()).unwrap();
            if positions { inverse } else { board.clone() }.to_string()
        };
        let (rows, cols) = (size.rows(), size.cols());
        let each = boards.chunks(2).map(|pair| {
            let (start, goal) = (grid(&pair[0]), grid(&pair[1]));
            let abreast = start.split('/').zip(goal.split('/')).map(|(a, b)| format!("{a}   {b}\n"));
            match layout {
                0 => format!("{start}\n\n{goal}\n").replace('/', "\n"),
                1 => format!("{rows} {cols}\nStart:\n{start}\nGoal:\n{goal}").replace('/', "\n"),
                2 => format!("{start} {goal}"),
                3 => format!("{start} -> {goal}"),
                // Narrow grids side by side can also be other boards, one below the other.
                4 if rows.min(cols) > 2 => abreast.collect(),
                5 if rows == cols => format!("{rows} {start} {goal}").replace('/', " "),
                _ => format!("{rows} {cols}\n{start}\n{rows} {cols}\n{goal}"),
            }
        });
        let text = each.collect::<Vec<_>>().join("\n");
        let reader = BoardReader::new("in", text.as_bytes()).pairs(true).positions(positions);
        let (entries, error) = read(reader);
        let found: Vec<_> = entries.iter().flat_map(|e| [e.puzzle.board(), e.puzzle.target()]).cloned().collect();
        prop_assert_eq!((found, error), (boards, None), "{}", text);
    }
}
