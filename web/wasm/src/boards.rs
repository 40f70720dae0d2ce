//! Reading and describing boards.

use serde::{Deserialize, Serialize};
use tilebase::{
    Board, BoardReader, Colours, Entry, Goal, Message, Notation, Puzzle, RandomBoards, Size,
};
use wasm_bindgen::prelude::*;

use crate::{
    Failure, Result,
    failure::{INPUT, spelled},
    host,
    options::Given,
    to_js,
};

#[derive(Serialize, Deserialize)]
struct Stated {
    rows: usize,
    cols: usize,
    tiles: Vec<u16>,
    goal: String,
    metric: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    colours: Option<String>,
}

#[derive(Serialize)]
struct Described {
    puzzle: Stated,
    target: Vec<u16>,
    alike: Vec<u16>,
    solvable: bool,
    reachable: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Reading {
    puzzle: Stated,
    count: usize,
    has_goal: bool,
    remarks: Vec<String>,
}

pub fn puzzle_of(value: JsValue) -> Result<Puzzle> {
    let Stated { rows, cols, tiles, goal, metric, colours } =
        serde_wasm_bindgen::from_value(value)?;
    let size = Size::new(rows, cols)?;
    let puzzle = Puzzle::new(Board::new(size, tiles)?, Goal::parse(&goal, Some(size))?)?;
    let colours: Option<Colours> = colours.map(|text| text.parse()).transpose()?;
    Ok(colours.iter().try_fold(puzzle.with_metric(metric.parse()?), Puzzle::with_colours)?)
}

/// The page numbers all tiles, so the labels of a goal become its colours.
fn stated(puzzle: &Puzzle) -> Stated {
    let (size, tiles) = (puzzle.board().size(), puzzle.board().tiles().to_vec());
    let (goal, colours) = match puzzle.goal() {
        labelled @ Goal::Labelled(_) => {
            let is_same = |named: &Goal| named.board(size).as_ref() == Ok(puzzle.target());
            let named = [Goal::Last, Goal::First].into_iter().find(is_same);
            (
                named.unwrap_or_else(|| Goal::Board(puzzle.target().clone())),
                Some(labelled.to_string()),
            )
        }
        goal => (goal.clone(), puzzle.colours().map(ToString::to_string)),
    };
    let (goal, metric) = (goal.to_string(), puzzle.metric().to_string());
    Stated { rows: size.rows(), cols: size.cols(), tiles, goal, metric, colours }
}

#[wasm_bindgen]
pub fn describe(puzzle: JsValue) -> Result<JsValue> {
    let puzzle = puzzle_of(puzzle)?;
    to_js(&Described {
        puzzle: stated(&puzzle),
        target: puzzle.target().tiles().to_vec(),
        alike: puzzle.tile_colours(),
        solvable: puzzle.is_solvable(),
        reachable: puzzle.reachable_goals().map(|goal| goal.to_string()).collect(),
    })
}

/// The board that `tilebase generate --seed` makes.
#[wasm_bindgen]
pub fn shuffle(size: &str, goal: &str, seed: u32) -> Result<JsValue> {
    let size = size.parse()?;
    let goal = Goal::parse(goal, Some(size))?;
    let board = RandomBoards::new(size, &goal, seed.into())?.next().expect("they never end");
    to_js(&stated(&Puzzle::new(board, goal)?))
}

/// Reads a text to its end. Gives board number `nth` from 0 on, or else the last, and how many there are.
fn read(text: &str, notation: Notation, nth: usize) -> Result<(Entry, usize, Vec<Message>)> {
    let mut reader = BoardReader::new(INPUT, text.as_bytes()).notation(notation);
    let (mut chosen, mut count) = (None, 0);
    for entry in &mut reader {
        chosen = Some(entry?).filter(|_| count <= nth).or(chosen);
        count += 1;
    }
    let entry = chosen.ok_or_else(|| Failure::new("there is no board in this text"))?;
    Ok((entry, count, reader.warnings()))
}

#[wasm_bindgen(js_name = readBoard)]
pub fn read_board(text: &str, options: JsValue, nth: usize) -> Result<JsValue> {
    let (entry, count, warnings) = read(text, Given::new(options)?.notation()?, nth)?;
    let mut remarks = entry.assumptions();
    if entry.puzzle.goal().is_labelled() {
        remarks.push("the tiles get numbers, and those that look alike get one colour".to_owned());
    }
    remarks.extend(warnings.iter().map(spelled));
    to_js(&Reading { puzzle: stated(&entry.puzzle), count, has_goal: !entry.assumed.goal, remarks })
}

/// The one board of a text, or of a flat list of numbers.
pub fn entry_of(board: JsValue, notation: Notation) -> Result<Entry> {
    let Some(text) = board.as_string() else {
        return Ok(notation.entry(&serde_wasm_bindgen::from_value::<Vec<Option<i32>>>(board)?)?);
    };
    let (entry, count, warnings) = read(&text, notation, 0)?;
    if count > 1 {
        let remedy = "if the second is the goal, give `pairs`";
        return Err(Failure::new(format!("expected one board, and there are {count}; {remedy}")));
    }
    warnings.iter().for_each(host::warn);
    Ok(entry)
}
