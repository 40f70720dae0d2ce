//! Answers in plain text: contest lines, moves on one line or several, labelled lines, and the text
//! that `solve` prints.

use super::{
    Answer, Claim,
    fields::Parts,
    lines::{
        heading, is_empty, is_indexed, is_remark, items, labelled, lone_move, parts, unnumbered,
    },
    path,
};
use crate::{
    Entry, Move, Mover,
    notation::{
        Fault, Read,
        moves::{MAX_MOVES, read_moves},
        scramble::{Scramble, Written},
        taps::{Tap, Tapped, read_taps},
        text::{Line, Text},
    },
};

/// The most labelled lines in one answer.
const MAX_LABELS: usize = 100;
/// So many lines of one move are read in search of an empty line, once a move has left the board.
const MAX_STRAYS: usize = 1000;

pub(super) struct Plain<'a> {
    text: Text<'a>,
    mover: Mover,
    /// The heading of `solve`'s own whose solutions are being read.
    heading: Option<Parts>,
    /// Labelled lines that were read in the search for boards.
    labelled: Option<Answer>,
    /// Whether the last answer had no labels above its moves, so that those below are its own.
    ends_with_labels: bool,
}

impl<'a> Plain<'a> {
    pub fn new(text: Text<'a>, mover: Mover) -> Self {
        Self { text, mover, heading: None, labelled: None, ends_with_labels: false }
    }

    /// The next line that is not empty, if it can be `read`.
    fn next_as<T>(&mut self, read: impl FnOnce(&Line) -> Option<T>) -> Read<Option<T>> {
        while let Some(line) = self.text.line()? {
            if !is_empty(&line.1) {
                let read = read(&line);
                read.is_none().then(|| self.text.put_back(line));
                return Ok(read);
            }
        }
        Ok(None)
    }

    /// The answer that is the boards along the way, if they come next. Where numbers can be moves,
    /// and after another answer, only the board itself starts them.
    pub fn path(&mut self, entry: &Entry, is_last: bool, is_another: bool) -> Read<Option<Answer>> {
        while self.heading.is_none() && self.labelled.is_none() {
            if !is_another {
                self.unfold(is_last)?;
            }
            if let Some(path) =
                path::read(&mut self.text, entry, is_last, self.mover.names_tiles() || is_another)?
            {
                self.ends_with_labels = true;
                return Ok(Some(path));
            }
            // Elsewhere, it could be a board's answer in unknown words.
            let has_numbers = self.mover.names_tiles();
            if self
                .next_as(|line| (is_last && is_remark(line, has_numbers)).then_some(()))?
                .is_some()
            {
                continue;
            }
            let Some(parts) = self.labels()? else { break };
            // Statistics are passed over, and so is the length below moves that have no label.
            let is_below = is_another && self.ends_with_labels;
            self.labelled = parts
                .answer(self.mover.names_tiles())?
                .filter(|own| !is_below || !matches!(own.claim, Claim::Length(_)));
        }
        Ok(None)
    }

    /// Makes one line of a list that fills several, or a line of each item if those are lists too.
    fn unfold(&mut self, is_last: bool) -> Read<()> {
        let Some((line, mut list)) = self.next_as(|line| {
            (line.1.contains('[') && heading(line).is_none()).then(|| line.clone())
        })?
        else {
            return Ok(());
        };
        let opened =
            |text: &str| text.matches('[').count() as isize - text.matches(']').count() as isize;
        let mut depth = opened(&list);
        while depth > 0 {
            let more = self.text.line()?.filter(|_| list.len() <= self.text.max_bytes());
            let (_, more) =
                more.ok_or_else(|| Fault::new(line, "a list opens here and is not closed"))?;
            depth += opened(&more);
            list.extend([" ", &more]);
        }
        let lines = items(&list, !is_last).unwrap_or_else(|| vec![list]);
        lines.into_iter().rev().for_each(|text| self.text.put_back((line, text)));
        Ok(())
    }

    /// The next answer as far as that can be told without its board.
    pub fn next(&mut self, needs_index: bool) -> Read<Option<Answer>> {
        let has_numbers = self.mover.names_tiles();
        if self.labelled.is_some() {
            self.ends_with_labels &= needs_index;
            return Ok(self.labelled.take_if(|_| !needs_index));
        }
        loop {
            let parts = if let Some(own) = self.next_as(heading)? {
                let has_moves = own.length > Some(0);
                let moves = self.next_as(|line| {
                    (has_moves && heading(line).is_none()).then(|| line.1.clone())
                })?;
                self.heading = Some(own.clone());
                Parts { moves, ..own }
            } else if let Some(own) = self.heading.clone() {
                let Some((line, text)) = self.next_as(|line| Some(line.clone()))? else {
                    return Ok(None);
                };
                if text == "Start" || text.starts_with("Move ") {
                    while self.text.line()?.is_some_and(|(_, row)| !row.trim().is_empty()) {}
                    continue;
                } else if text.contains("shortest solution") {
                    continue;
                }
                Parts { line, moves: Some(text), ..own }
            } else if let Some(parts) =
                self.next_as(|line| is_indexed(&line.1).then(|| parts(line, has_numbers)))?
            {
                parts
            } else if needs_index {
                return Ok(None);
            } else if let Some(parts) = self.labels()? {
                parts
            } else if let Some(line) = self.next_as(|line| Some(line.clone()))? {
                self.ends_with_labels = true;
                let lone = lone_move(&line.1)
                    .filter(|_| !has_numbers)
                    .map(|_| unnumbered(&line.1).to_owned());
                parts(&(line.0, lone.unwrap_or(line.1)), has_numbers)
            } else {
                return Ok(None);
            };
            if let Some(answer) = parts.answer(has_numbers)? {
                return Ok(Some(answer));
            }
        }
    }

    /// The labelled lines that come next, up to a label that comes again.
    fn labels(&mut self) -> Read<Option<Parts>> {
        let (mut fields, mut first): (Vec<(String, String)>, _) = (Vec::new(), None);
        while fields.len() < MAX_LABELS {
            let is_new = |(key, _): &(String, String)| fields.iter().all(|(own, _)| own != key);
            let is_step = |line: &Line| {
                unnumbered(&line.1).len() < line.1.len() && lone_move(&line.1).is_some()
            };
            let read = |line: &Line| {
                Some((
                    line.0,
                    labelled(&line.1)
                        .filter(is_new)
                        .filter(|_| !is_step(line) && heading(line).is_none())?,
                ))
            };
            let Some((line, field)) = self.next_as(read)? else { break };
            first = first.or(Some(line));
            // Past a status, an empty line starts the next answer.
            let has_status = fields.iter().chain([&field]).any(|(key, _)| key == "status");
            fields.push(field);
            if let Some(next) = self.text.line()? {
                let is_end = has_status && next.1.trim().is_empty();
                self.text.put_back(next);
                if is_end {
                    break;
                }
            }
        }
        let Some(line) = first else { return Ok(None) };
        let mut parts = Parts::of(line, &fields, self.mover.names_tiles())?;
        // `Solution:` may have its moves below it.
        parts.moves.take_if(|moves| moves.is_empty());
        if parts.moves.is_none() && parts.length.is_none() {
            parts.status.extend(fields.iter().flat_map(|(_, value)| [" ", value]));
        }
        Ok(Some(parts))
    }

    /// Adds to an answer what belongs to it on the lines below.
    pub fn complete(&mut self, answer: &mut Answer, entry: &Entry, is_last: bool) -> Read<()> {
        match &mut answer.claim {
            _ if self.heading.is_some() => {}
            &mut Claim::Length(count) => {
                if let Some(path) =
                    path::read(&mut self.text, entry, is_last, self.mover.names_tiles())?
                {
                    answer.claim = path.claim;
                } else if self.mover.names_tiles() {
                    let tiles = self.next_as(|line| read_taps(&line.1).ok())?;
                    answer.claim = tiles.map_or(Claim::Length(count), Claim::Tiles);
                } else if let moves @ [_, ..] = &self.moves_below(count)?[..] {
                    answer.claim = Claim::Moves(moves.to_vec());
                }
            }
            Claim::Moves(moves)
                if moves.len() == 1 && answer.index.is_none() && answer.length.is_none() =>
            {
                self.lone_moves(moves, entry, is_last)?;
            }
            Claim::Tiles(tiles) if answer.length.is_none() => {
                answer.length = self.tiles(tiles, answer.index.is_some(), entry, is_last)?
            }
            _ => {}
        }
        Ok(())
    }

    /// The moves below a count, on one line or several.
    fn moves_below(&mut self, count: usize) -> Read<Vec<Move>> {
        let mut moves = Vec::new();
        while moves.len() < count.min(MAX_MOVES)
            && let Some(more) = self.next_as(|line| {
                read_moves(unnumbered(&line.1)).ok().filter(|more| !more.is_empty())
            })?
        {
            moves.extend(more);
        }
        Ok(moves)
    }

    /// Adds lines of one move each, until they solve the board. If they do not, they are the answers
    /// of other boards, unless an empty line ends them or there is no other board.
    fn lone_moves(&mut self, moves: &mut Vec<Move>, entry: &Entry, is_last: bool) -> Read<()> {
        let puzzle = &entry.puzzle;
        // The moves may be the blank's directions, or the tiles'.
        let mut ends = [Some(puzzle.board().clone()), Some(puzzle.board().clone())];
        let mut taken = Vec::new();
        while moves.len() < MAX_MOVES {
            let last = moves[moves.len() - 1];
            for (end, step) in ends.iter_mut().zip([last, last.opposite()]) {
                *end = end.take().and_then(|board| board.after(&[step]).ok());
            }
            if !is_last && ends.iter().flatten().any(|end| puzzle.is_solved_at(end)) {
                return Ok(());
            }
            let line = if is_last {
                self.next_as(|line| Some(line.clone()))?
            } else {
                self.text.line()?
            };
            let is_ended = is_last || line.as_ref().is_some_and(|line| is_empty(&line.1));
            let next = line.as_ref().and_then(|line| lone_move(&line.1));
            let Some(next) =
                next.filter(|_| is_last || ends != [None, None] || taken.len() < MAX_STRAYS)
            else {
                line.into_iter().for_each(|line| self.text.put_back(line));
                if is_ended {
                    return Ok(());
                }
                break;
            };
            moves.push(next);
            taken.extend(line.filter(|_| !is_last));
        }
        moves.truncate(moves.len() - taken.len());
        taken.into_iter().rev().for_each(|line| self.text.put_back(line));
        Ok(())
    }

    /// Adds to a lone number the tiles below it, and takes off a count that leads them. A contest
    /// line is expected to have one.
    fn tiles(
        &mut self,
        tiles: &mut Vec<Tap>,
        is_contest: bool,
        entry: &Entry,
        is_last: bool,
    ) -> Read<Option<usize>> {
        let (puzzle, mover) = (&entry.puzzle, self.mover);
        let solution = |taps: &[Tap]| {
            let moves = Scramble::new(Written::Taps(taps.to_vec()), mover).of(puzzle);
            moves.steps(puzzle.board()).ok().filter(|moves| puzzle.is_solved_by(moves))
        };
        let count = |tiles: &[Tap]| tiles.first()?.count();
        let counts_steps =
            |tiles: &[Tap]| count(tiles).is_some_and(|count| count + 1 == tiles.len());
        let is_counted = |tiles: &[Tap]| {
            let moves = tiles.get(1..).and_then(solution);
            moves.is_some_and(|moves| {
                counts_steps(tiles) || count(tiles) == Some(puzzle.metric().length(&moves))
            })
        };
        let is_whole = |tiles: &[Tap]| is_counted(tiles) || solution(tiles).is_some();
        if let [first] = tiles[..]
            && !is_whole(tiles)
        {
            let is_list = |more: &Vec<Tap>| {
                more.len() > 1
                    && (Some(more.len()) == first.count()
                        || is_counted(&[&[first], &more[..]].concat()))
            };
            let list = self.next_as(|line| read_taps(&line.1).ok().filter(is_list))?;
            // The first number may be a tile or a count.
            let slid = |mut board, tap| {
                mover.tap(&mut board, tap, puzzle.metric()).is_ok().then_some(board)
            };
            let start = Tapped::new(puzzle.board(), puzzle.numbering());
            let mut ends = [slid(start.clone(), first), Some(start)];
            while list.is_none()
                && tiles.len() < MAX_MOVES
                && (is_last || ends.iter().any(Option::is_some))
                && let Some([number]) =
                    self.next_as(|line| <[Tap; 1]>::try_from(read_taps(&line.1).ok()?).ok())?
            {
                tiles.push(number);
                ends = ends.map(|end| slid(end?, number));
                if !is_last
                    && ends.iter().flatten().any(|end| puzzle.is_solved_at(&end.board()))
                    && is_whole(tiles)
                {
                    break;
                }
            }
            tiles.extend(list.into_iter().flatten());
        }
        let has_count = match solution(tiles) {
            Some(_) => is_contest && is_counted(tiles),
            None => !tiles.is_empty() && (is_contest || counts_steps(tiles) || is_counted(tiles)),
        };
        Ok(count(tiles).filter(|_| has_count).inspect(|_| _ = tiles.remove(0)))
    }
}
