//! Reads anyone's answers: contest lines, JSON, plain moves, and `solve`'s own text and CSV.

use std::io::Read;

use serde::Deserialize;

use super::{Lines, columns::fields};
use crate::{Result, puzzle::Move};

/// The most moves in one answer. The longest solution of the largest board is far shorter.
const MAX_MOVES: usize = 1 << 24;
/// A contest line spends two bytes on a move.
const MAX_LINE_MIB: usize = 32;

/// What an answer says about its board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// These moves solve it.
    Moves(Vec<Move>),
    /// Nothing solves it.
    Unsolvable,
    /// The solver gave up.
    Unfinished,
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

/// An iterator over the answers in a text, one a line. It ends after the first error.
pub struct AnswerReader<'a> {
    lines: Lines<'a>,
    /// The delimiter and the column names, in CSV.
    header: Option<(u8, Vec<String>)>,
    is_done: bool,
}

/// An answer's parts, before its moves are read.
#[derive(Default, Deserialize)]
struct Fields {
    index: Option<usize>,
    status: Option<String>,
    length: Option<i64>,
    moves: Option<serde_json::Value>,
}

impl<'a> AnswerReader<'a> {
    /// `name` is what errors call the input.
    pub fn new(name: &str, input: impl Read + Send + 'a) -> Self {
        Self { lines: Lines::new(name, input, MAX_LINE_MIB), header: None, is_done: false }
    }

    fn next_answer(&mut self) -> Result<Option<Answer>> {
        while let Some(text) = self.lines.next()? {
            let (text, line) = (text.trim().trim_start_matches('\u{feff}'), self.lines.number);
            let numbered = text
                .strip_prefix('#')
                .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
            if text.chars().all(is_separator_only) || text.starts_with('#') && numbered.is_none() {
                continue;
            }
            let fields = if text.starts_with('{') {
                serde_json::from_str(text)
                    .map_err(|cause| format!("not an answer in JSON: {cause}"))
            } else if let Some((delimiter, names)) = &self.header {
                Ok(from_columns(names, &fields(text, *delimiter)))
            } else if let Some(header) = header(text) {
                self.header = Some(header);
                continue;
            } else if let Some(mut fields) = from_heading(text) {
                if fields.length > Some(0) {
                    fields.moves = self.lines.next()?.map(Into::into);
                }
                Ok(fields)
            } else {
                Ok(from_words(numbered.unwrap_or(text), numbered.is_some()))
            };
            return fields
                .and_then(|fields| fields.answer(line))
                .map(Some)
                .map_err(|cause| self.lines.error(line, cause));
        }
        Ok(None)
    }
}

impl Iterator for AnswerReader<'_> {
    type Item = Result<Answer>;

    fn next(&mut self) -> Option<Result<Answer>> {
        let next = (!self.is_done).then(|| self.next_answer())?.transpose();
        self.is_done = !matches!(next, Some(Ok(_)));
        next
    }
}

fn is_separator_only(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

fn header(text: &str) -> Option<(u8, Vec<String>)> {
    let names = |&delimiter: &u8| (delimiter, fields(&text.to_lowercase(), delimiter));
    let may_be = text.len() < 1000;
    b",\t;"
        .iter()
        .filter(|_| may_be)
        .map(names)
        .find(|(_, names)| names.iter().any(|name| name == "moves"))
}

fn from_columns(names: &[String], values: &[String]) -> Fields {
    let get = |name: &str| values.get(names.iter().position(|own| own == name)?).cloned();
    Fields {
        index: get("index").and_then(|index| index.parse().ok()),
        status: get("status"),
        length: get("length").and_then(|length| length.parse().ok()),
        moves: get("moves").map(Into::into),
    }
}

/// `Board 3 (3x3, goal last): 2 moves, optimal`, with the moves on the next line.
fn from_heading(text: &str) -> Option<Fields> {
    let index = text.strip_prefix("Board ")?.split(' ').next()?.parse().ok();
    let first = text.rsplit_once("): ")?.1.split([' ', ',', ';']).next()?;
    Some(Fields { index, status: Some(first.to_owned()), length: first.parse().ok(), moves: None })
}

/// `[index] [length] moves`, where a length of -1 or a word may stand for the rest.
fn from_words(text: &str, is_numbered: bool) -> Fields {
    fn number<T: std::str::FromStr>(text: &mut &str) -> Option<T> {
        let (word, rest) = text.split_once(is_separator_only).unwrap_or((text, ""));
        let number = word.trim_end_matches([':', '.']).parse().ok()?;
        *text = rest.trim_start_matches(is_separator_only);
        Some(number)
    }
    let mut text = text.split('#').next().unwrap_or_default().trim_end_matches(is_separator_only);
    let index = if is_numbered { number(&mut text) } else { None };
    let length = number(&mut text);
    Fields { index, status: Some(text.to_lowercase()), length, moves: Some(text.into()) }
}

impl Fields {
    fn answer(self, line: usize) -> Result<Answer, String> {
        let claim = match (self.status.as_deref(), self.length, self.moves) {
            (Some("unsolvable"), ..) | (_, Some(-1), _) => Claim::Unsolvable,
            (Some("unfinished"), ..) => Claim::Unfinished,
            (_, Some(..0), _) => {
                return Err("a length cannot be negative, except -1 for unsolvable".to_owned());
            }
            (_, Some(0), None) => Claim::Moves(Vec::new()),
            (_, _, Some(serde_json::Value::String(moves))) => Claim::Moves(read_moves(&moves)?),
            (_, _, Some(moves)) => Claim::Moves(read_moves(&moves.to_string())?),
            (_, _, None) => return Err("this answer has no `moves`".to_owned()),
        };
        let length = self.length.and_then(|length| length.try_into().ok());
        Ok(Answer { line, index: self.index, length, claim })
    }
}

/// Reads `LURD`, `l u r d`, `R2D3` and `left, up`.
fn read_moves(text: &str) -> Result<Vec<Move>, String> {
    let mut moves = Vec::new();
    let mut rest = text.trim_start_matches(|c| is_separator_only(c) || "[]()\"'".contains(c));
    while let Some(letter) = rest.chars().next() {
        let direction = Move::from_letter(letter.to_ascii_uppercase());
        let direction = direction.ok_or_else(|| {
            format!("`{}` is not a move; write L, R, U or D", letter.escape_debug())
        })?;
        let word = ["up", "left", "right", "down"][direction as usize];
        let is_spelled =
            rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
        rest = &rest[if is_spelled { word.len() } else { 1 }..];
        let (digits, after) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
        let times = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(usize::MAX) };
        if times > MAX_MOVES - moves.len() {
            return Err(format!("an answer has at most {MAX_MOVES} moves"));
        }
        moves.extend(std::iter::repeat_n(direction, times));
        rest = after.trim_start_matches(|c| is_separator_only(c) || "[]()\"'".contains(c));
    }
    Ok(moves)
}
