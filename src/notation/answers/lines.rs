//! What one line of a plain text of answers is.

use serde_json::Value;

use super::fields::{Parts, whole};
use crate::{
    Move,
    notation::{
        json, labels,
        moves::{is_separator_only, read_moves},
        text::Line,
        words,
    },
};

/// Whether it starts as `#1` does.
pub(super) fn is_indexed(line: &str) -> bool {
    line.trim_start()
        .strip_prefix('#')
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// Whether a line has nothing but a comment.
pub(super) fn is_empty(line: &str) -> bool {
    let is_comment = line.trim_start().starts_with('#')
        && !is_indexed(line)
        && words::is_empty(words::uncommented(line).0);
    is_comment || line.chars().all(is_separator_only) || words::is_rule(line)
}

/// `[#index] [length] moves`, where a length of -1 or a word may stand for the rest.
pub(super) fn parts((line, text): &Line, has_numbers: bool) -> Parts {
    fn number(text: &mut &str) -> Option<i32> {
        let (word, rest) = text.split_once(is_separator_only).unwrap_or((text, ""));
        let number = whole(word.trim_end_matches([':', ')']))?;
        *text = rest.trim_start_matches(is_separator_only);
        Some(number)
    }
    let (is_indexed, text) = (is_indexed(text), text.trim());
    let text = &text[usize::from(is_indexed)..];
    let text = text
        .split_once('#')
        .filter(|(before, _)| !before.is_empty())
        .map_or(text, |(before, _)| before);
    let mut text = text.trim_matches(is_separator_only);
    let index = is_indexed.then(|| number(&mut text)).flatten().map(|index| index as usize);
    let mut rest = text;
    let length = number(&mut rest).filter(|&length| !has_numbers || length < 0);
    let moves = Some(if length.is_some() { rest } else { text }.to_owned());
    Parts { line: *line, index, length, moves, ..Parts::default() }
}

/// `Board 3 (3x3, goal last): 2 moves, optimal`, or `Board 3: invalid: …`.
pub(super) fn heading((line, text): &Line) -> Option<Parts> {
    let text = text.strip_prefix("Board ")?;
    let (index, first) = match text.split_once(": invalid: ") {
        Some((index, _)) if !index.contains(' ') => (index, "invalid"),
        _ => (text.split_once(" (")?.0, text.rsplit_once("): ")?.1.split([' ', ',', ';']).next()?),
    };
    let index = index.parse().ok();
    Some(Parts {
        line: *line,
        index,
        status: first.to_owned(),
        length: first.parse().ok(),
        moves: None,
    })
}

/// `nodes: 41` as its key and its value.
pub(super) fn labelled(line: &str) -> Option<(String, String)> {
    let (key, value) = line.split_once([':', '='])?;
    let is_key =
        words::split(key).any(words::is_real) && read_moves(key).is_err() && !is_indexed(key);
    is_key.then(|| (labels::parts(key).join(" "), value.trim().to_owned()))
}

/// What a line has after its number, if it is `3. left`, `Move left` or `Move 3: left`.
pub(super) fn unnumbered(line: &str) -> &str {
    let line = line.split('#').next().unwrap_or_default();
    let is_number =
        |key: &str| key.rsplit(' ').next().is_some_and(|last| last.parse::<u32>().is_ok());
    let line = ["Move ", "move "].iter().find_map(|word| line.strip_prefix(word)).unwrap_or(line);
    line.split_once([':', '.', ')'])
        .filter(|(key, _)| is_number(key))
        .map_or(line, |(_, rest)| rest)
}

pub(super) fn lone_move(line: &str) -> Option<Move> {
    Some(*<&[_; 1]>::try_from(&read_moves(unnumbered(line)).ok()?[..]).ok()?.first()?)
}

/// Whether a line is a solver's remark, and no answer or slip in one.
pub(super) fn is_remark(line: &Line, has_numbers: bool) -> bool {
    let text = &line.1;
    let mut all = words::split(text);
    let starts_with_word =
        all.next().is_some_and(|word| words::is_real(word) && read_moves(word).is_err());
    let is_sentence = starts_with_word && (all.next().is_some() || text.ends_with(['.', '!']));
    let is_other = labelled(text).is_some() || lone_move(text).is_some();
    is_sentence
        && !is_other
        && words::is_prose(text)
        && parts(line, has_numbers).answer(has_numbers).is_err()
}

/// The items of a JSON list of answers or of boards. Strings of several moves are answers if there
/// `are_more` boards, and otherwise parts of one.
pub(super) fn items(list: &str, are_more: bool) -> Option<Vec<String>> {
    let items: Vec<Value> = serde_json::from_str(list).ok()?;
    let is_whole = |item: &Value| {
        item.is_array() || are_more && item.as_str().is_some_and(|text| lone_move(text).is_none())
    };
    let text =
        |item| Some(json::text_of(item)).filter(|text| !text.is_empty()).unwrap_or("[]".into());
    items.iter().any(is_whole).then(|| items.iter().map(text).collect())
}
