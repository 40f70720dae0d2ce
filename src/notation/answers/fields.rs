//! An answer from its parts: the keys of JSON, the columns of a table, or labelled lines.

use super::{Answer, Claim};
use crate::notation::{Fault, Read, labels, moves::read_moves, taps::read_taps, words};

/// What solvers call their moves. The likeliest come first.
pub(super) const MOVES: [&str; 6] = ["moves", "solution", "path", "route", "actions", "directions"];

/// Found anywhere in an answer, these say that the solver gave up, and that nothing solves the board.
const GAVE_UP: [&str; 7] =
    ["unfinished", "invalid", "limit", "timeout", "timed out", "gave up", "within"];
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

/// An answer's parts, before its moves are read.
#[derive(Clone, Default)]
pub(super) struct Parts {
    pub line: usize,
    pub index: Option<usize>,
    /// Words that may say that there is no solution.
    pub status: String,
    pub length: Option<i32>,
    pub moves: Option<String>,
}

pub(super) fn whole(text: &str) -> Option<i32> {
    words::number(text).filter(|&number| number != words::MARK)
}

impl Parts {
    /// Under `has_numbers`, moves are the numbers of tiles.
    pub fn of(line: usize, fields: &[(String, String)], has_numbers: bool) -> Read<Self> {
        let get = |name: &str| {
            fields.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, text)| text)
        };
        let number = |name| {
            let fault = |text: &str| {
                Fault::new(
                    line,
                    format!("the {name} {} is not a whole number", words::quoted(text)),
                )
            };
            get(name)
                .filter(|text| !text.is_empty())
                .map(|text| whole(text).ok_or_else(|| fault(text)))
                .transpose()
        };
        let named = |word| {
            let is_named = move |name: &str| {
                labels::mentions(name, &[word]) && !labels::mentions(name, &["first"])
            };
            fields.iter().filter(move |(name, _)| is_named(name)).map(|(_, text)| text)
        };
        let lists = || MOVES.into_iter().flat_map(named).filter(|text| whole(text).is_none());
        let has_moves = |text: &&String| match has_numbers {
            true => read_taps(text).is_ok_and(|tiles| !tiles.is_empty()),
            false => read_moves(text).is_ok_and(|moves| !moves.is_empty()),
        };
        let mut others = fields
            .iter()
            .filter(|(name, _)| !has_numbers && !labels::mentions(name, &["id", "file", "first"]));
        let list = lists()
            .find(has_moves)
            .or_else(|| get("moves").filter(|text| has_numbers || whole(text).is_none()));
        let moves = list
            .or_else(|| lists().next())
            .or_else(|| others.find(|(_, text)| has_moves(&text)).map(|(_, text)| text));
        let counts = named("length")
            .chain(named("moves"))
            .filter(|&text| moves.is_none_or(|moves| !std::ptr::eq(moves, text)));
        let is_denied =
            get("solvable").is_some_and(|text| labels::mentions(text, &["no", "false"]));
        let status = get("status").or(get("result")).cloned();
        let status = is_denied.then(|| "unsolvable".to_owned()).or(status);
        Ok(Self {
            line,
            index: number("index")?.map(|index| index.max(0) as usize),
            status: status.unwrap_or_default(),
            length: number("length")?.or_else(|| counts.into_iter().find_map(|text| whole(text))),
            moves: moves.cloned(),
        })
    }

    /// `None` if the parts say nothing of a solution.
    pub fn answer(self, has_numbers: bool) -> Read<Option<Answer>> {
        let Self { line, index, status, length, moves } = self;
        let said = format!("{status} {:.200}", moves.as_deref().unwrap_or(""));
        let said = said.to_lowercase().replace(['_', '-'], " ").replace('’', "'");
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| said.contains(phrase));
        let written = moves.as_deref().map(|moves| match has_numbers {
            true => read_taps(moves).map(Claim::Tiles),
            false => read_moves(moves).map(Claim::Moves),
        });
        let has_moves =
            matches!(&written, Some(Ok(_))) && moves.is_some_and(|moves| !moves.is_empty());
        let claim = match (length, written) {
            (Some(-1), _) => Claim::Unsolvable,
            _ if !has_moves && says(&GAVE_UP) => Claim::Unfinished,
            _ if !has_moves && says(&UNSOLVABLE) => Claim::Unsolvable,
            (Some(..0), _) => {
                return Err(Fault::new(
                    line,
                    "a length cannot be negative, except -1 for unsolvable",
                ));
            }
            (Some(0), None) => Claim::Moves(Vec::new()),
            (Some(length @ 1..), None | Some(Ok(_))) if !has_moves => {
                Claim::Length(length as usize)
            }
            (_, Some(claim)) => claim.map_err(|cause| Fault::new(line, cause))?,
            (_, None) => return Ok(None),
        };
        let length = length.and_then(|length| length.try_into().ok());
        Ok(Some(Answer { line, index, length, claim }))
    }
}
