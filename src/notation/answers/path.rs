//! An answer that is the boards along the way.

use super::{Answer, Claim};
use crate::{
    Board, Entry, Metric, Move, Numbering, Puzzle,
    notation::{Notation, Read, moves::MAX_MOVES, text::Text, words},
};

/// Reads boards up to the goal, or all that are left for the board that `is_last`. Lines of words may
/// stand between them. If it `needs_start`, the first has to be the entry's own.
pub(super) fn read(
    text: &mut Text<'_>,
    entry: &Entry,
    is_last: bool,
    needs_start: bool,
) -> Read<Option<Answer>> {
    let puzzle = &entry.puzzle;
    let numbering = puzzle.numbering();
    let blank = numbering.blank().filter(|_| *numbering != Numbering::default());
    let goal = Some(puzzle.goal().clone());
    let notation =
        Notation { size: Some(puzzle.board().size()), goal, blank, ..Notation::default() };
    let (mut at, mut steps, mut first, mut stray) =
        (puzzle.board().clone(), Vec::new(), None, None);
    while (first.is_none() || is_last || !puzzle.is_solved_at(&at)) && steps.len() < MAX_MOVES {
        let is_wanted = |board: &Board| {
            first.is_some() || !needs_start || numbering.shows_alike(board, puzzle.board())
        };
        let Some((line, board)) = next_board(text, &notation, first.is_some(), is_wanted)? else {
            break;
        };
        first = first.or(Some(line));
        match slide(&at, &board, puzzle).filter(|_| stray.is_none()) {
            Some(slide) => steps.extend(slide),
            None => stray = stray.or(Some(line)),
        }
        at = board;
    }
    Ok(first.map(|line| Answer {
        line,
        index: None,
        length: None,
        claim: Claim::Boards { steps, stray },
    }))
}

/// The next board and its line. Nothing is taken from the text unless there is one.
fn next_board(
    text: &mut Text<'_>,
    notation: &Notation,
    skips_words: bool,
    is_wanted: impl Fn(&Board) -> bool,
) -> Read<Option<(usize, Board)>> {
    let rows = notation.size.map_or(0, |size| size.rows());
    let (mut taken, mut written, mut first, mut count) = (Vec::new(), String::new(), None, 0);
    // The side length may stand above the rows.
    while count <= rows
        && taken.len() < 2 * rows + 20
        && let Some(line) = text.line()?
    {
        let own = words::uncommented(&line.1).0;
        let is_words = || match notation.is_labelled() {
            true => words::is_title(own),
            false => !own.contains(|c: char| c.is_ascii_digit()) || words::is_prose(own),
        };
        let is_skipped = words::is_empty(own) || skips_words && count == 0 && is_words();
        let is_foreign =
            !is_skipped && count == 0 && is_words() || super::lines::is_indexed(&line.1);
        if !is_skipped && !is_foreign {
            (first, count) = (first.or(Some(line.0)), count + 1);
            written += &format!("{own}\n");
        }
        taken.push(line);
        if is_foreign {
            break;
        }
        let may_be_whole = !is_skipped && (count <= 2 || count >= rows);
        if let Some(board) =
            may_be_whole.then(|| notation.parse_board(&written).ok()).flatten().filter(&is_wanted)
        {
            return Ok(first.zip(Some(board)));
        }
    }
    taken.into_iter().rev().for_each(|line| text.put_back(line));
    Ok(None)
}

/// The blank's steps from one board to another, if they are at most one move apart.
fn slide(from: &Board, to: &Board, puzzle: &Puzzle) -> Option<Vec<Move>> {
    let length = from.size().distance(from.blank(), to.blank());
    let slides = Move::ALL.map(|direction| vec![direction; length]);
    let is_move = length <= 1 || puzzle.metric() == Metric::Multi;
    slides.into_iter().find(|steps| {
        is_move && from.after(steps).is_ok_and(|end| puzzle.numbering().shows_alike(&end, to))
    })
}
