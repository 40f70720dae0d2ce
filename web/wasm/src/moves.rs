//! Reading the moves of one board. Unlike an answer, they need not solve it, so nothing but the end of
//! the text says where they end.

use tilebase::{Answer, AnswerReader, Claim, Move, Mover, Puzzle};
use wasm_bindgen::prelude::*;

use crate::{Failure, Result, boards::puzzle_of, failure::INPUT};

#[wasm_bindgen(js_name = readMoves)]
pub fn read_moves(puzzle: JsValue, text: &str, mover: &str) -> Result<String> {
    Ok(Move::letters(&steps_in(text, &puzzle_of(puzzle)?, mover.parse()?)?))
}

/// The blank's steps in bare moves on any number of lines, or in an answer that `tilebase check` reads.
pub fn steps_in(text: &str, puzzle: &Puzzle, mover: Mover) -> Result<Vec<Move>> {
    let text = text.trim_start_matches('\u{feff}');
    let lines: Vec<_> = text.lines().map(uncommented).collect();
    let stray = lines.iter().enumerate().find_map(|(nth, own)| Some((nth, mover.read(own).err()?)));
    let Some((nth, fault)) = stray else {
        let moves = mover.read(&lines.join("\n"))?.of(puzzle);
        // Numbers may also be a count and its tiles, or the boards along the way.
        return moves.steps(puzzle.board()).or_else(|fault| {
            answered(text, puzzle, mover).ok().flatten().ok_or_else(|| fault.into())
        });
    };
    let starts_as_moves = lines[..nth].iter().any(|line| !line.trim().is_empty());
    match answered(text, puzzle, mover) {
        Ok(Some(steps)) => Ok(steps),
        Err(fault) if !starts_as_moves => Err(fault),
        _ => Err(Failure::from(fault).on_line(nth + 1)),
    }
}

/// `#1` starts a contest's answer, and no comment.
fn uncommented(line: &str) -> &str {
    let comment = line.split_once('#').filter(|(_, rest)| !rest.starts_with(char::is_numeric));
    comment.map_or(line, |(before, _)| before)
}

/// `None` unless the text is one answer, and it is sure that no line of moves was passed over as a remark.
fn answered(text: &str, puzzle: &Puzzle, mover: Mover) -> Result<Option<Vec<Move>>> {
    let entry = puzzle.clone().into();
    let mut reader = AnswerReader::new(INPUT, text.as_bytes()).mover(mover);
    let Some(Answer { claim, .. }) = reader.answer(1, &entry, true)? else { return Ok(None) };
    if let Some(more) = reader.another(1, &entry, true)?.or(reader.spare()?) {
        let cause = "this starts another answer; give one, or nothing but moves";
        return Err(Failure::new(cause).on_line(more.line));
    }
    let is_whole = matches!(claim, Claim::Boards { .. })
        || text.trim_start().starts_with('{')
        || text.trim().lines().count() == 1;
    if let Claim::Boards { stray: Some(line), .. } = claim {
        return Err(Failure::new("this board is not one move from the one before").on_line(line));
    }
    let Some(moves) = claim.moves(puzzle, mover) else { return Ok(None) };
    let steps = moves.steps(puzzle.board())?;
    Ok((is_whole || puzzle.is_solved_by(&steps)).then_some(steps))
}
