//! What is right or wrong about an answer, in words.

use tilebase::{Answer, Claim, Entry, Metric, Move, Mover, Puzzle, Solution};

use crate::cli::output::human::plural;

/// The blank's steps, as far as they can be made. `None` if the answer has no moves.
pub fn played(puzzle: &Puzzle, answer: &Answer, mover: Mover) -> Option<Vec<Move>> {
    let board = puzzle.board();
    match &answer.claim {
        Claim::Moves(written) => {
            let possible = board.after(&mover.translate(written)).err().unwrap_or(written.len());
            Some(mover.translate(&written[..possible]))
        }
        Claim::Tiles(tiles) => {
            board.moves_of_tiles(tiles).or_else(|nth| board.moves_of_tiles(&tiles[..nth])).ok()
        }
        Claim::Boards { steps, .. } => Some(steps.clone()),
        _ => None,
    }
}

/// A claimed distance is wrong if it is outside the bounds that the solver has reached.
pub fn judge_length(
    claimed: usize,
    found: &Solution,
    puzzle: &Puzzle,
) -> Result<Option<usize>, String> {
    let has_parity = puzzle.metric() == Metric::Single && puzzle.only().is_none();
    let (says, least) = (plural(claimed, "move"), found.lower_bound.unwrap_or(0) as usize);
    match found.length() {
        Some(length) if length < claimed => Err(format!("it says {says}, but {length} are enough")),
        _ if claimed < least => Err(format!("it says {says}, but at least {least} are needed")),
        Some(length) if has_parity && length % 2 != claimed % 2 => Err(format!(
            "it says {says}, but every solution has an {} number",
            ["even", "odd"][length % 2]
        )),
        _ => Ok(Some(claimed)),
    }
}

/// The length of a right answer (`None` for unsolvable), or what is wrong.
pub fn judge(entry: &Entry, answer: &Answer, mover: Mover) -> Result<Option<usize>, String> {
    let puzzle = &entry.puzzle;
    // Boards have no directions to be read in another way.
    let mover = if matches!(answer.claim, Claim::Boards { .. }) { Mover::Numbers } else { mover };
    let written = &match &answer.claim {
        Claim::Moves(moves) => moves.clone(),
        Claim::Tiles(tiles) => puzzle.board().moves_of_tiles(tiles).map_err(|nth| {
            let tile = entry.puzzle.numbering().number(tiles[nth]);
            format!("move {} (tile {tile}) is not next to the blank", nth + 1)
        })?,
        Claim::Boards { stray: Some(line), .. } => {
            return Err(format!("the board on line {line} is not one move from the one before"));
        }
        Claim::Boards { steps, .. } => steps.clone(),
        Claim::Length(length) if puzzle.is_solvable() => return Ok(Some(*length)),
        Claim::Length(_) => return Err("the board is unsolvable".to_owned()),
        Claim::Unsolvable if puzzle.is_solvable() => {
            return Err("it says unsolvable, but the board can be solved".to_owned());
        }
        Claim::Unsolvable => return Ok(None),
        _ => return Err("it is unfinished".to_owned()),
    };
    let (moves, counted) = (mover.translate(written), puzzle.metric().length(written));
    let fault = match puzzle.board().after(&moves) {
        Ok(_) if puzzle.is_solved_by(&moves) => {
            // A count in front of the steps may be of those.
            return match answer.length.filter(|length| ![counted, moves.len()].contains(length)) {
                Some(length) => {
                    Err(format!("it says {}, but has {counted}", plural(length, "move")))
                }
                None => Ok(Some(counted)),
            };
        }
        Err(nth) => format!("move {} ({}) leaves the board", nth + 1, written[nth]),
        Ok(_) if !puzzle.is_solvable() => "the board is unsolvable".to_owned(),
        Ok(end) if end.size().cells() > 64 => "the moves do not end at the goal".to_owned(),
        Ok(end) => format!("the moves end at {}, not at the goal", puzzle.numbering().board(&end)),
    };
    let (other, hint) = match mover {
        Mover::Blank => (Mover::Tile, "the tiles' directions: use --moves tile"),
        Mover::Tile => (Mover::Blank, "the blank's directions: use --moves blank"),
        _ => return Err(fault),
    };
    let works_otherwise = puzzle.is_solved_by(&other.translate(written));
    Err(if works_otherwise { format!("{fault}; the moves do work as {hint}") } else { fault })
}
