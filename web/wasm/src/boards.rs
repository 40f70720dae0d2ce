//! Making and reading boards and moves. These calls are quick, so the page makes them itself.

use serde::{Deserialize, Serialize};
use tilebase::{AnswerReader, Board, BoardReader, Claim, Goal, Move, Puzzle, RandomBoards, Size};
use wasm_bindgen::prelude::*;

use crate::{Result, to_js};

#[derive(Serialize, Deserialize)]
struct Stated {
    rows: usize,
    cols: usize,
    tiles: Vec<u16>,
    goal: String,
    metric: String,
}

#[derive(Serialize)]
struct Described {
    puzzle: Stated,
    target: Vec<u16>,
    solvable: bool,
    /// The named goals that the board can reach.
    reachable: Vec<String>,
    /// What the reading of a text assumed or passed over.
    remarks: Vec<String>,
}

pub fn puzzle_of(value: JsValue) -> Result<Puzzle> {
    let Stated { rows, cols, tiles, goal, metric } = serde_wasm_bindgen::from_value(value)?;
    let size = Size::new(rows, cols)?;
    let puzzle = Puzzle::new(Board::new(size, tiles)?, Goal::parse(&goal, Some(size))?)?;
    Ok(puzzle.with_metric(metric.parse()?))
}

fn described(puzzle: &Puzzle, remarks: Vec<String>) -> Result<JsValue> {
    let (size, tiles) = (puzzle.board().size(), puzzle.board().tiles().to_vec());
    let (goal, metric) = (puzzle.goal().to_string(), puzzle.metric().to_string());
    to_js(&Described {
        puzzle: Stated { rows: size.rows(), cols: size.cols(), tiles, goal, metric },
        target: puzzle.target().tiles().to_vec(),
        solvable: puzzle.is_solvable(),
        reachable: puzzle.reachable_goals().map(|goal| goal.to_string()).collect(),
        remarks,
    })
}

#[wasm_bindgen]
pub fn describe(puzzle: JsValue) -> Result<JsValue> {
    described(&puzzle_of(puzzle)?, Vec::new())
}

/// The board that `tilebase generate --seed` makes.
#[wasm_bindgen]
pub fn shuffle(size: &str, goal: &str, metric: &str, seed: u32) -> Result<JsValue> {
    let size = size.parse()?;
    let goal = Goal::parse(goal, Some(size))?;
    let board = RandomBoards::new(size, &goal, seed.into())?.next().expect("they never end");
    described(&Puzzle::new(board, goal)?.with_metric(metric.parse()?), Vec::new())
}

/// The first board of a text. The size and the goal hold where the text leaves them open.
#[wasm_bindgen(js_name = readBoard)]
pub fn read_board(text: &str, size: &str, goal: &str, metric: &str) -> Result<JsValue> {
    let first = |size: Option<Size>| {
        let mut reader = BoardReader::new("line", text.as_bytes()).size(size);
        reader.next().transpose().map(|entry| (entry, reader.warnings()))
    };
    let (entry, warnings) = first(None).or_else(|fault| first(size.parse().ok()).or(Err(fault)))?;
    let entry = entry.ok_or_else(|| JsError::new("there is no board in this text"))?;
    let board = entry.puzzle.board().clone();
    let goal = match entry.assumed.goal {
        true => Goal::parse(goal, Some(board.size()))?,
        false => entry.puzzle.goal().clone(),
    };
    let mut remarks = entry.assumptions();
    remarks.extend(warnings.iter().map(ToString::to_string));
    described(&Puzzle::new(board, goal)?.with_metric(metric.parse()?), remarks)
}

/// The blank's steps in an answer that `tilebase check` reads, or in a list of the tiles that slide.
#[wasm_bindgen(js_name = readMoves)]
pub fn read_moves(puzzle: JsValue, text: &str) -> Result<String> {
    let puzzle = puzzle_of(puzzle)?;
    let has_numbers = !text.contains(char::is_alphabetic);
    let mut reader = AnswerReader::new("line", text.as_bytes()).numbers(has_numbers);
    let moves = match Move::parse_all(text) {
        Ok(moves) => moves,
        Err(_) => {
            match reader.answer(1, &puzzle.clone().into(), true)?.map(|answer| answer.claim) {
                Some(Claim::Moves(steps) | Claim::Boards { steps, stray: None, .. }) => steps,
                Some(Claim::Boards { stray: Some(line), .. }) => {
                    let cause =
                        format!("the board on line {line} is not one move from the one before");
                    return Err(JsError::new(&cause));
                }
                Some(Claim::Tiles(tiles)) => {
                    puzzle.board().moves_of_tiles(&tiles).map_err(|nth| {
                        JsError::new(&format!(
                            "at move {}, tile {} cannot slide",
                            nth + 1,
                            tiles[nth]
                        ))
                    })?
                }
                _ => Vec::new(),
            }
        }
    };
    match puzzle.board().after(&moves) {
        Err(nth) => Err(JsError::new(&format!("move {} leaves the board", nth + 1))),
        Ok(_) if moves.is_empty() => Err(JsError::new("there are no moves in this text")),
        Ok(_) => Ok(Move::letters(&moves)),
    }
}
