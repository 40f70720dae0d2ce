//! Reads anyone's answers: contest lines, JSON, plain moves, and `solve`'s own text and CSV.

use std::io::Read;

use serde::Deserialize;

use super::{
    Lines,
    columns::fields,
    moves::{MAX_MOVES, is_separator_only, read_moves, read_tiles},
    words,
};
use crate::{Result, puzzle::Move};

/// A contest line spends two bytes on a move.
const MAX_LINE_MIB: usize = 32;
const MAX_TITLE_LINES: usize = 5;

/// Found anywhere in an answer, these say that the solver gave up, and that nothing solves the board.
const GAVE_UP: [&str; 6] = ["unfinished", "limit", "timeout", "timed out", "gave up", "within"];
const UNSOLVABLE: [&str; 17] = [
    "unsolv",
    "insolv",
    "insoluble",
    "nonsolv",
    "not solvable",
    "non solvable",
    "n't solvable",
    "not be solved",
    "n't be solved",
    "no solution",
    "not have a solution",
    "n't have a solution",
    "impossible",
    "not possible",
    "unreachable",
    "not reachable",
    "infeasible",
];

/// What an answer says about its board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// These moves solve it.
    Moves(Vec<Move>),
    /// Sliding the tiles with these numbers solves it.
    Tiles(Vec<u16>),
    /// Its shortest solutions have so many moves, which are not given.
    Length(usize),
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

/// An iterator over the answers in a text, one a line, or a count with the moves below it. It ends
/// after the first error.
pub struct AnswerReader<'a> {
    lines: Lines<'a>,
    /// The delimiter and the column names, in CSV.
    header: Option<(u8, Vec<String>)>,
    has_numbers: bool,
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
        Self {
            lines: Lines::new(name, input, MAX_LINE_MIB),
            header: None,
            has_numbers: false,
            is_done: false,
        }
    }

    /// Whether moves are the numbers of the tiles that slide. Only the board can tell a count of
    /// them from a tile, so a plain line's numbers are all in its [`Claim::Tiles`].
    #[must_use]
    pub fn numbers(mut self, numbers: bool) -> Self {
        self.has_numbers = numbers;
        self
    }

    /// The moves below a lone count, on one line or several.
    fn moves_below(&mut self, count: usize) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        while moves.len() < count.min(MAX_MOVES)
            && let Some(text) = self.lines.next()?
        {
            let (written, comment) = text.split_once('#').unwrap_or((&text, ""));
            let is_numbered =
                written.trim().is_empty() && comment.starts_with(|c: char| c.is_ascii_digit());
            match read_moves(written) {
                Ok(more) if !is_numbered => moves.extend(more),
                _ => {
                    self.lines.put_back(text);
                    break;
                }
            }
        }
        Ok(moves)
    }

    /// Whether the lines so far were a title above a header.
    fn find_header(&mut self) -> Result<bool> {
        while self.header.is_none()
            && self.lines.number <= MAX_TITLE_LINES
            && let Some(text) = self.lines.next()?
        {
            self.header = header(&text);
        }
        Ok(self.header.is_some())
    }

    fn next_answer(&mut self) -> Result<Option<Answer>> {
        while let Some(text) = self.lines.next()? {
            let (text, line) = (text.trim().trim_start_matches('\u{feff}'), self.lines.number);
            let numbered = text
                .strip_prefix('#')
                .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
            if text.chars().all(is_separator_only)
                || words::is_rule(text)
                || text.starts_with('#') && numbered.is_none()
            {
                continue;
            }
            let mut is_plain = false;
            let fields = if text.starts_with('{') {
                serde_json::from_str(text)
                    .map_err(|cause| format!("not an answer in JSON: {cause}"))
            } else if let Some((delimiter, names)) = &self.header {
                Ok(from_columns(names, &fields(text, *delimiter)))
            } else if let Some(header) = header(text) {
                self.header = Some(header);
                continue;
            } else if let Some(mut fields) = from_heading(text) {
                while fields.length > Some(0)
                    && fields.moves.is_none()
                    && let Some(below) = self.lines.next()?
                {
                    fields.moves = (!below.starts_with("# ")).then(|| below.into());
                }
                Ok(fields)
            } else {
                is_plain = true;
                Ok(from_words(numbered.unwrap_or(text), numbered.is_some(), self.has_numbers))
            };
            let answer = fields.and_then(|fields| fields.answer(line, self.has_numbers));
            let mut answer = match answer {
                Err(_) if is_plain && line <= MAX_TITLE_LINES && self.find_header()? => continue,
                answer => answer.map_err(|cause| self.lines.error(line, cause))?,
            };
            if let (Claim::Length(count), true) = (&answer.claim, is_plain)
                && let moves @ [_, ..] = &self.moves_below(*count)?[..]
            {
                answer.claim = Claim::Moves(moves.to_vec());
            }
            return Ok(Some(answer));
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
fn from_words(text: &str, is_numbered: bool, has_numbers: bool) -> Fields {
    fn number<T: std::str::FromStr>(text: &mut &str) -> Option<T> {
        let (word, rest) = text.split_once(is_separator_only).unwrap_or((text, ""));
        let number = word.trim_end_matches([':', '.']).parse().ok()?;
        *text = rest.trim_start_matches(is_separator_only);
        Some(number)
    }
    let mut text = text.split('#').next().unwrap_or_default().trim_end_matches(is_separator_only);
    let index = if is_numbered { number(&mut text) } else { None };
    let mut rest = text;
    let length = number(&mut rest).filter(|&length: &i64| !has_numbers || length <= 0);
    Fields {
        index,
        status: None,
        length,
        moves: Some(if length.is_some() { rest } else { text }.into()),
    }
}

impl Fields {
    fn answer(self, line: usize, has_numbers: bool) -> Result<Answer, String> {
        let moves =
            self.moves.map(|moves| moves.as_str().map_or_else(|| moves.to_string(), str::to_owned));
        let said =
            format!("{} {:.200}", self.status.unwrap_or_default(), moves.as_deref().unwrap_or(""));
        let said = said.to_lowercase().replace(['_', '-'], " ").replace('’', "'");
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| said.contains(phrase));
        let written = moves.as_deref().map(|moves| match has_numbers {
            true => read_tiles(moves).map(Claim::Tiles),
            false => read_moves(moves).map(Claim::Moves),
        });
        let has_moves =
            matches!(&written, Some(Ok(_))) && moves.is_some_and(|moves| !moves.is_empty());
        let claim = match (self.length, written) {
            (Some(-1), _) => Claim::Unsolvable,
            _ if !has_moves && says(&GAVE_UP) => Claim::Unfinished,
            _ if !has_moves && says(&UNSOLVABLE) => Claim::Unsolvable,
            (Some(..0), _) => {
                return Err("a length cannot be negative, except -1 for unsolvable".to_owned());
            }
            (Some(0), None) => Claim::Moves(Vec::new()),
            (Some(length @ 1..), None | Some(Ok(_))) if !has_moves => {
                Claim::Length(length as usize)
            }
            (_, Some(claim)) => claim?,
            (_, None) => return Err("this answer has no `moves`".to_owned()),
        };
        let length = self.length.and_then(|length| length.try_into().ok());
        Ok(Answer { line, index: self.index, length, claim })
    }
}
