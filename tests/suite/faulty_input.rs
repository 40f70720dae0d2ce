//! Any board in any form reads back, and a damaged one gives no result.

use proptest::prelude::*;
use tilebase::{Board, BoardReader, Entry, Goal, Notation, RandomBoards, Size};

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
    JsonLines,
    Labelled,
}

use Form::*;

const FORMS: [Form; 16] = [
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
    JsonLines,
    Labelled,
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
                JsonLines => format!("{{\"id\": {id}, \"state\": [[{}]]}}", joined(", ", "], [")),
                Labelled => format!("Puzzle {id}:\n{}", joined(" ", "\n")),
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
    cells_with(board, 0)
}

fn cells_with(board: &Board, blank: usize) -> Cells {
    let word = |&tile: &u16| if tile == 0 { blank } else { tile.into() }.to_string();
    board.tiles().chunks(board.size().cols()).map(|row| row.iter().map(word).collect()).collect()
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

        // What is left may be, word for word, a faultless text: `1 2 3⏎4 5 0` is a whole board.
        let is_written = |form: &Form| {
            let own = |board: &Board| [0, board.size().cells()].map(|blank| cells_with(board, blank));
            let ways = found.get(nth).into_iter().flat_map(own).flat_map(|grid| [vec![grid.concat()], grid]);
            let is_text = |damaged: Cells| {
                let mut all: Vec<_> = found.iter().map(cells).collect();
                all[nth] = damaged;
                form.text(&all, found[0].size(), states_size).split_whitespace().eq(text.split_whitespace())
            };
            ways.into_iter().any(is_text)
        };
        if error.is_none() && FORMS.iter().any(is_written) {
            return Ok(());
        }
        prop_assert!(error.is_some() && boards[..nth].starts_with(&found), "{}\n{:?}\n{:?}", text, found, error);
        // Where nothing can run into the next board and the size is plain, all above are answered.
        let is_apart = !matches!(form, Grid | Counted | Dashes | Sides) && size.cols() > 2;
        prop_assert!(found.len() == nth || !is_apart, "{}\n{:?}", text, error);
    }

    #[test]
    fn a_board_is_answered_only_with_its_own_goal(size in sizes(), count in 1..4usize, seed: u64, goal_first: bool, drops_row: bool, at: [usize; 2]) {
        let boards = random(size, 2 * count, seed);
        let mut written: Vec<_> = boards.iter().map(cells).collect();
        let damaged = &mut written[at[0] % (2 * count)];
        if drops_row { drop(damaged.remove(at[1] % size.rows())) } else { damaged[at[1] % size.rows()][0] = "77".to_owned() }
        let labels = if goal_first { ["Goal", "Start"] } else { ["Start", "Goal"] };
        let labelled = |(board, label): (&Cells, &&str)| format!("{label}\n{}\n", Grid.text(std::slice::from_ref(board), size, false));
        let text: String = written.iter().zip(labels.iter().cycle()).map(labelled).collect();
        let (entries, error) = read(BoardReader::new("in", text.as_bytes()));
        let in_order = |entry: &Entry| {
            let (board, goal) = (entry.puzzle.board().clone(), entry.puzzle.target().clone());
            if goal_first { [goal, board] } else { [board, goal] }
        };
        let found: Vec<_> = entries.iter().flat_map(in_order).collect();
        prop_assert!(error.is_some() && boards[..at[0] % (2 * count)].starts_with(&found), "{}", text);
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
        let mut notation = Notation::default();
        (notation.pairs, notation.positions) = (true, positions);
        let reader = BoardReader::new("in", text.as_bytes()).notation(notation);
        let (entries, error) = read(reader);
        let found: Vec<_> = entries.iter().flat_map(|e| [e.puzzle.board(), e.puzzle.target()]).cloned().collect();
        prop_assert_eq!((found, error), (boards, None), "{}", text);
    }
}
