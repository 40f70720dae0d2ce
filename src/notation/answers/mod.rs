//! Reads anyone's answers. The format is chosen first, as for boards: JSON, a table or plain text.

mod fields;
mod lines;
mod path;
mod plain;

use std::{collections::VecDeque, io, mem};

use serde_json::Value;

use self::{fields::Parts, plain::Plain};
use super::{
    Entry, Fault, Read,
    json::{self, Item, Json},
    scramble::{Scramble, Written},
    table::{Header, Table},
    taps::{Tap, check_letters},
    text::Text,
    words,
};
use crate::{Move, Mover, Puzzle, Result};

/// A contest line spends two bytes on a move.
const MAX_LINE_MIB: usize = 32;
const MAX_TITLE_LINES: usize = 5;

/// What an answer says about its board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// These moves solve it.
    Moves(Vec<Move>),
    /// Sliding these tiles solves it. They are named as its user does.
    Tiles(Vec<Tap>),
    /// These boards lead to its goal.
    #[non_exhaustive]
    Boards {
        /// The blank's steps, as far as each board is one move from the one before.
        steps: Vec<Move>,
        /// The line of the first board that is not.
        stray: Option<usize>,
    },
    /// Its shortest solutions have so many moves, which are not given.
    Length(usize),
    /// Nothing solves it.
    Unsolvable,
    /// The solver gave up.
    Unfinished,
}

impl Claim {
    /// Its moves on a puzzle, if it has any. `mover` says how they were written.
    pub fn moves(&self, puzzle: &Puzzle, mover: Mover) -> Option<Scramble> {
        let moves = match self {
            Self::Moves(own) => Scramble::new(Written::Directions(own.clone()), mover),
            Self::Tiles(own) => Scramble::new(Written::Taps(own.clone()), mover),
            Self::Boards { steps, .. } => steps.clone().into(),
            _ => return None,
        };
        Some(moves.of(puzzle))
    }
}

/// One answer, as it was written. Nothing about it has been checked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The line it starts on.
    pub line: usize,
    /// The board it is for, counted from 1, if it says.
    pub index: Option<usize>,
    /// How many moves it says it has.
    pub length: Option<usize>,
    /// What it says.
    pub claim: Claim,
}

/// The answers in a text, for one board after another. Only its board can tell where an answer
/// ends, if it has one move a line.
pub struct AnswerReader<'a> {
    name: String,
    format: Format<'a>,
    mover: Mover,
    /// Read, and not yet asked for.
    waiting: VecDeque<Answer>,
}

enum Format<'a> {
    Unknown(Text<'a>),
    Json(Json<'a>),
    Table(Box<Table<'a>>),
    Plain(Plain<'a>),
    Done,
}

impl<'a> AnswerReader<'a> {
    /// `name` is what errors call the input.
    pub fn new(name: &str, input: impl io::Read + Send + 'a) -> Self {
        let format = Format::Unknown(Text::new(input, MAX_LINE_MIB));
        Self { name: name.to_owned(), format, mover: Mover::Blank, waiting: VecDeque::new() }
    }

    /// Says how moves are written. Directions are given as they stand, whoever's they are.
    #[must_use]
    pub fn mover(self, mover: Mover) -> Self {
        Self { mover, ..self }
    }

    /// The answer for board number `index`, counted from 1, unless the next answer is for a later
    /// one. All moves that are left belong to the board that `is_last`.
    pub fn answer(&mut self, index: usize, entry: &Entry, is_last: bool) -> Result<Option<Answer>> {
        self.take(index, entry, is_last, false).map_err(|fault| fault.of(&self.name))
    }

    /// One more answer for the same board, as when all its shortest solutions are listed.
    pub fn another(
        &mut self,
        index: usize,
        entry: &Entry,
        is_last: bool,
    ) -> Result<Option<Answer>> {
        self.take(index, entry, is_last, true).map_err(|fault| fault.of(&self.name))
    }

    /// Passes over the answer for a board that is not known, and so cannot tell where that ends. It is
    /// one line or record, unless the next is for a later board.
    pub fn skip(&mut self, index: usize) -> Result<()> {
        self.fill(false).map_err(|fault| fault.of(&self.name))?;
        self.waiting.pop_front_if(|next| next.index.is_none());
        self.waiting.retain(|next| next.index != Some(index));
        Ok(())
    }

    /// The next answer, which is left over once every board has had its own.
    pub fn spare(&mut self) -> Result<Option<Answer>> {
        self.fill(false).map_err(|fault| fault.of(&self.name))?;
        Ok(self.waiting.pop_front())
    }

    fn take(
        &mut self,
        index: usize,
        entry: &Entry,
        is_last: bool,
        is_another: bool,
    ) -> Read<Option<Answer>> {
        self.choose()?;
        if let (Format::Plain(plain), true) = (&mut self.format, self.waiting.is_empty())
            && let Some(path) = plain.path(entry, is_last, is_another)?
        {
            return Ok(Some(path));
        }
        self.fill(is_another)?;
        let is_own = |next: &mut Answer| next.index.map_or(!is_another, |own| own <= index);
        let Some(mut answer) = self.waiting.pop_front_if(is_own) else { return Ok(None) };
        if let Some(own) = answer.index.filter(|&own| own < index) {
            return Err(Fault::new(
                answer.line,
                format!("answer {own} is out of order; number them from 1 upwards"),
            ));
        }
        if let Format::Plain(plain) = &mut self.format {
            plain.complete(&mut answer, entry, is_last)?;
        }
        if let Claim::Tiles(tiles) = &answer.claim {
            check_letters(tiles, entry.puzzle.numbering())
                .map_err(|cause| Fault::new(answer.line, cause))?;
        }
        Ok(Some(answer))
    }

    fn choose(&mut self) -> Read<()> {
        self.format = match mem::replace(&mut self.format, Format::Done) {
            Format::Unknown(text) => format_of(text, self.mover)?,
            known => known,
        };
        Ok(())
    }

    /// Reads an answer, unless one is waiting. In plain text it `needs_index` to be read ahead.
    fn fill(&mut self, needs_index: bool) -> Read<()> {
        self.choose()?;
        while self.waiting.is_empty() {
            let (line, fields, mut listed) = match &mut self.format {
                Format::Plain(plain) => {
                    self.waiting.extend(plain.next(needs_index)?);
                    break;
                }
                Format::Json(json) => match json.next()? {
                    Some(Item::Record(line, mut fields)) => {
                        let listed = fields.extract_if(.., |(name, _)| name == "solutions").next();
                        let texts =
                            fields.into_iter().map(|(name, value)| (name, json::text_of(&value)));
                        (line, texts.collect::<Vec<_>>(), listed.map(|(_, list)| list))
                    }
                    Some(Item::Comment(_)) => continue,
                    None => break,
                },
                Format::Table(table) => {
                    match table.next(|_, line| Ok(!lines::is_indexed(&line.1)))? {
                        Some((line, values)) => {
                            (line, table.header.names.iter().cloned().zip(values).collect(), None)
                        }
                        None => break,
                    }
                }
                Format::Unknown(_) | Format::Done => break,
            };
            let parts = Parts::of(line, &fields, self.mover.names_tiles())?;
            let listed = listed
                .iter_mut()
                .flat_map(Value::as_array_mut)
                .flatten()
                .filter(|_| parts.index.is_some());
            let listed =
                listed.map(|moves| Parts { moves: Some(json::text_of(moves)), ..parts.clone() });
            for parts in [parts.clone()].into_iter().chain(listed) {
                let answer = parts.answer(self.mover.names_tiles())?;
                self.waiting.push_back(
                    answer.ok_or_else(|| Fault::new(line, "this answer has no `moves`"))?,
                );
            }
        }
        Ok(())
    }
}

/// A few lines of title may stand above a header or JSON.
fn format_of(mut text: Text<'_>, mover: Mover) -> Read<Format<'_>> {
    let (mut above, has_numbers) = (Vec::new(), mover.names_tiles());
    while above.len() <= MAX_TITLE_LINES {
        if json::is_next(&mut text, |_| false)? {
            // The boards that `solve --steps` adds can be far longer than the moves.
            let is_unwanted = |before: &json::Fields, key: &str| {
                key == "steps" && before.iter().any(|(name, _)| name == "moves")
            };
            return Ok(Format::Json(Json::new(text, is_unwanted)));
        }
        let Some(line) = text.line()? else { break };
        if lines::is_empty(&line.1) {
            continue;
        }
        let is_moves =
            |name: &String| fields::MOVES.iter().any(|own| name.eq_ignore_ascii_case(own));
        let mut ways = Header::ways(&line.1).take_while(|way| way.delimiter != b' ');
        if let Some(header) = ways.find(|header| header.names.iter().any(is_moves)) {
            return Ok(Format::Table(Box::new(Table::new(header, text, true))));
        }
        let is_title = words::is_prose(&line.1)
            && lines::parts(&line, has_numbers).answer(has_numbers).is_err();
        drop(ways);
        above.push(line);
        if !is_title {
            break;
        }
    }
    above.into_iter().rev().for_each(|line| text.put_back(line));
    Ok(Format::Plain(Plain::new(text, mover)))
}
