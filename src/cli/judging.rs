//! What is right or wrong about an answer, in words.

use tilebase::{Answer, Claim, Entry, Metric, Move, Mover, Puzzle, Solution};

use crate::cli::output::human::plural;

/// The blank's steps, as far as they can be made. `None` if the answer has no moves.
pub fn played(puzzle: &Puzzle, answer: &Answer, mover: Mover) -> Option<Vec<Move>> {
    Some(answer.claim.moves(puzzle, mover)?.play(puzzle.board()).0)
}

/// A claimed distance is wrong if it is outside the bounds that the solver has reached.
pub fn judge_length(
    claimed: usize,
    found: &Solution,
    puzzle: &Puzzle,
) -> Result<Option<usize>, String> {
    // Colours leave the blank one cell to end on, as the whole goal does.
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
    let written = match &answer.claim {
        Claim::Boards { stray: Some(line), .. } => {
            return Err(format!("the board on line {line} is not one move from the one before"));
        }
        Claim::Length(length) if puzzle.is_solvable() => return Ok(Some(*length)),
        Claim::Length(_) => return Err("the board is unsolvable".to_owned()),
        Claim::Unsolvable if puzzle.is_solvable() => {
            return Err("it says unsolvable, but the board can be solved".to_owned());
        }
        Claim::Unsolvable => return Ok(None),
        claim => claim.moves(puzzle, mover).ok_or("it is unfinished")?,
    };
    let (moves, misplay) = written.play(puzzle.board());
    let counted = puzzle.metric().length(&moves);
    let fault = match (misplay, puzzle.board().after(&moves).expect("they have been played")) {
        (Some(misplay), _) => misplay.to_string(),
        _ if puzzle.is_solved_by(&moves) => {
            // A count in front of the steps or the clicks may be of those.
            let items =
                if let Claim::Tiles(tiles) = &answer.claim { tiles.len() } else { moves.len() };
            return match answer.length.filter(|length| ![counted, items].contains(length)) {
                Some(length) => {
                    Err(format!("it says {}, but has {counted}", plural(length, "move")))
                }
                None => Ok(Some(counted)),
            };
        }
        _ if !puzzle.is_solvable() => "the board is unsolvable".to_owned(),
        (_, end) if end.size().cells() > 64 => "the moves do not end at the goal".to_owned(),
        (_, end) => format!("the moves end at {}, not at the goal", puzzle.numbering().board(&end)),
    };
    let (other, hint) = match (&answer.claim, mover) {
        (Claim::Moves(_), Mover::Blank) => (Mover::Tile, "the tiles' directions: use --moves tile"),
        (Claim::Moves(_), Mover::Tile) => {
            (Mover::Blank, "the blank's directions: use --moves blank")
        }
        (Claim::Tiles(_), Mover::Numbers) => (Mover::Clicks, "clicks: use --moves clicks"),
        _ => return Err(fault),
    };
    let otherwise =
        answer.claim.moves(puzzle, other).and_then(|own| own.steps(puzzle.board()).ok());
    let works_otherwise = otherwise.is_some_and(|moves| puzzle.is_solved_by(&moves));
    Err(if works_otherwise { format!("{fault}; the moves do work as {hint}") } else { fault })
}
