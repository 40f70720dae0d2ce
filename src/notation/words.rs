//! What the words of a line are: tiles, several tiles in one, or prose.

use crate::{Label, Message, Setting, error::message};

/// What [`number`] gives for a mark of the blank, such as `_`.
pub(super) const MARK: i32 = i32::MIN;

/// A letter is held as this number and its character's code.
const LETTERS: i32 = 1 << 24;

/// Taken for comments, these would make a board vanish without a word.
const SPREADSHEET_ERRORS: [&str; 6] = ["#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NAME?", "#NUM!"];

/// What may stand between the numbers of a row, or around them.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\'')
}

pub(super) fn is_separator(c: char) -> bool {
    is_space(c) || matches!(c, '/' | '|' | '[' | ']' | '(' | ')' | '{' | '}')
}

pub(super) fn split(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// The line before its comment, and the comment. `//` also separates rows, so it starts one only
/// before words.
pub(super) fn uncommented(line: &str) -> (&str, &str) {
    if !line.contains(['#', '/']) {
        return (line, "");
    }
    let is_comment = |&at: &usize| !SPREADSHEET_ERRORS.iter().any(|e| line[at..].starts_with(e));
    let hash = line.match_indices('#').map(|(at, _)| at).find(is_comment).unwrap_or(line.len());
    let mut parts = line[..hash].split("//");
    let kept = parts.next().map_or(0, str::len);
    let rows = parts.take_while(|part| !split(part).any(is_real));
    let (text, comment) = line.split_at(rows.fold(kept, |kept, part| kept + 2 + part.len()));
    (text, comment.trim_start_matches(['#', '/']))
}

pub(super) fn number(word: &str) -> Option<i32> {
    match word {
        _ if let Ok(number) = word.parse() => Some(number).filter(|&number| number != MARK),
        "x" | "X" | "_" | "__" | "-" | "--" | "." | "*" | "None" | "null" => Some(MARK),
        // NumPy and spreadsheets write whole numbers as 7.0 or 7E+00.
        _ if word.contains(['.', '+']) => {
            let is_whole = |x: &f64| x.fract() == 0.0 && x.abs() < 1e9;
            word.parse().ok().filter(is_whole).map(|x| x as i32)
        }
        _ => None,
    }
}

/// A tile's number, or the word that stands in its place.
pub(super) type Tile<'a> = Result<i32, &'a str>;

pub(super) fn tile(word: &str) -> Tile<'_> {
    number(word).ok_or(word)
}

/// The same where tiles have labels. `x` is then a letter like any other.
pub(super) fn labelled_tile(word: &str) -> Tile<'_> {
    match word.parse() {
        Ok(Label::Letter(letter)) => Ok(LETTERS + letter as i32),
        _ => number(word).filter(|&own| own == MARK || (-1..10_000).contains(&own)).ok_or(word),
    }
}

/// What such a tile shows.
pub(super) fn label(tile: i32) -> Label {
    let code = tile.checked_sub(LETTERS).and_then(|code| u32::try_from(code).ok());
    code.and_then(char::from_u32).map_or(Label::Number(tile), Label::Letter)
}

/// `C_C`: a labelled tile a character.
pub(super) fn characters(word: &str) -> Option<Vec<Tile<'_>>> {
    several(word.matches(|_| labelled_tile(word) != Ok(MARK)).map(labelled_tile).collect())
}

/// Which of some labelled tiles stands for the blank: the plainest mark that they have.
pub(super) fn blank_among(tiles: &[i32]) -> Option<i32> {
    let letters = ['x', 'X'].map(|letter| LETTERS + letter as i32);
    [MARK, -1, 0].into_iter().chain(letters).find(|mark| tiles.contains(mark))
}

/// The letters of a text, less two for each digit. Hexadecimal has no surplus.
pub(super) fn surplus_letters(text: &str) -> isize {
    let is_letter = |c: &str| matches!(c.parse(), Ok(Label::Letter(_)));
    let letters = text.matches(|_| true).filter(|c| is_letter(c)).count();
    letters as isize - 2 * text.matches(|c: char| c.is_ascii_digit()).count() as isize
}

/// Whether a text is like a board of labels, and like no word or name: `A B C _` or `AB/C_`.
pub(super) fn has_labels(text: &str) -> bool {
    let words = Vec::from_iter(split(text));
    let is_spaced =
        words.len() > 3 && words.iter().filter(|word| labelled_tile(word).is_err()).count() <= 1;
    let is_even = |word: &&str| {
        word.chars().count() == words[0].chars().count() && characters(word).is_some()
    };
    is_spaced || words.len() > 1 && text.contains('_') && words.iter().all(is_even)
}

/// Whether a line among boards of labels is words. One word may be a row, such as `BAA`, but not `Boards`.
pub(super) fn is_title(line: &str) -> bool {
    let words = Vec::from_iter(split(line));
    let is_word = |word: &str| {
        let is_name =
            word.starts_with(char::is_uppercase) && word.chars().skip(1).all(char::is_lowercase);
        is_name && word.len() > 2 || word.ends_with([':', '=']) || ["END", "EOF"].contains(&word)
    };
    let others = words.iter().filter(|word| labelled_tile(word).is_err()).count();
    match words[..] {
        _ if has_labels(line) => false,
        [word] => is_word(word) || word.matches(['-', '*', '.']).count() > 1,
        [first, ..] if line.contains(['/', '_', '[']) && !is_word(first) => false,
        _ => 2 * others >= words.len() && is_prose(line),
    }
}

/// `4-1-3` or `4_1_3`. One part may be a slip.
pub(super) fn joined(word: &str) -> Option<Vec<Tile<'_>>> {
    several(word.split(if word.contains('-') { '-' } else { '_' }).map(tile).collect())
}

/// `413`, or `9abc`: a tile a character. One may be a slip.
pub(super) fn digits(word: &str) -> Option<Vec<Tile<'_>>> {
    let digit = |mark| i32::from_str_radix(mark, 16).or_else(|_| tile(mark));
    several(word.matches(|_| word.len() <= 16).map(digit).collect())
}

fn several(tiles: Vec<Tile<'_>>) -> Option<Vec<Tile<'_>>> {
    (tiles.len() > 1 && tiles.iter().filter(|tile| tile.is_err()).count() <= 1).then_some(tiles)
}

/// Whether a word is so many tiles or more, a character each and all different.
pub(super) fn is_string_of(least: usize, word: &str) -> bool {
    let differ = |tiles: Vec<Tile<'_>>| {
        tiles.iter().enumerate().all(|(at, tile)| tile.is_ok() && !tiles[..at].contains(tile))
    };
    word.len() >= least && digits(word).is_some_and(differ)
}

/// The rows of a board that is written as `136_452_78x` or `136 452 78x`.
pub(super) fn row_strings(words: &[String]) -> Option<Vec<String>> {
    let strings: Vec<_> = match words {
        [first, ..] if first.len() < 3 => return None,
        [word] => word.split(if word.contains('-') { '-' } else { '_' }).collect(),
        _ => words.iter().take(6).map(String::as_str).collect(),
    };
    let is_even = strings.len() > 1 && strings.iter().all(|own| own.len() == strings[0].len());
    let is_board = is_even && strings[0].len() > 2 && is_string_of(6, &strings.concat());
    is_board.then(|| strings.into_iter().map(str::to_owned).collect())
}

/// How many tiles a word stands for. A year is none, and so is a date.
fn weight(word: &str) -> usize {
    let is_small = |tile: &Tile<'_>| tile.is_ok_and(|number| number < 1000);
    let figures = word.matches(|c: char| c.is_ascii_digit()).count();
    match joined(word) {
        Some(tiles) if tiles.len() > 3 || tiles.iter().all(is_small) => tiles.len(),
        Some(_) if word.matches(['-', '_']).count() > 1 => 0,
        _ if is_string_of(6, word) || word.len() >= 8 && figures > 3 && digits(word).is_some() => 6,
        _ => usize::from(is_small(&tile(word)) || is_string_of(2, word)),
    }
}

/// Whether it is a real word, which no slip of one character makes of tiles.
pub(super) fn is_real(word: &str) -> bool {
    word.matches(char::is_alphabetic).nth(1).is_some() && weight(word) == 0
}

/// Whether a text has so many tiles in a row.
pub(super) fn has_tiles(least: usize, text: &str) -> bool {
    let mut run = 0;
    split(text).map(weight).any(|weight| {
        run = if weight == 0 { 0 } else { run + weight };
        run >= least
    })
}

/// Whether a line is words, and not a row of tiles with a slip in it.
pub(super) fn is_prose(line: &str) -> bool {
    let is_setting = line.starts_with(char::is_alphabetic) && line.contains('=');
    if is_names(line) || is_setting && !has_tiles(2, line) {
        return true;
    } else if has_tiles(4, line) {
        return false;
    }
    let words: Vec<_> = split(line).collect();
    let tiles = words.iter().filter(|word| weight(word) > 0).count();
    let is_date = |word: &str| word.matches('-').count() == 2 && word.len() == 10;
    let is_numeric =
        |word: &&str| number(word).is_some() || digits(word).is_some() && !is_date(word);
    match words.iter().any(|word| is_real(word)) {
        true => 2 * tiles <= words.len(),
        // Such as a date, or a line of stars.
        false => tiles == 0 && !words.is_empty() && !words.iter().any(is_numeric),
    }
}

/// Whether it has names of columns such as `c0` to `c8`, which could pass for hexadecimal.
fn is_names(line: &str) -> bool {
    let is_name =
        |word: &&str| word.starts_with(char::is_alphabetic) && word.ends_with(char::is_numeric);
    let firsts: Vec<_> =
        split(line).filter(is_name).map(|word| word.chars().next()).take(3).collect();
    firsts.len() == 3
        && firsts.iter().all(|first| *first == firsts[0])
        && !split(line).any(|word| number(word).is_some())
}

/// The line between the rows of a drawn table, or a fence around code.
pub(super) fn is_rule(line: &str) -> bool {
    line.trim_start().starts_with("```")
        || line.chars().all(|c| "+-=|: ".contains(c)) && line.contains("---")
}

/// Whether a line holds nothing to read.
pub(super) fn is_empty(line: &str) -> bool {
    line.chars().all(is_space) || is_rule(line)
}

/// A word for a message.
pub(super) fn quoted(word: &str) -> String {
    format!("`{}`", word.chars().take(24).flat_map(char::escape_debug).collect::<String>())
}

/// The first of some names, for a message.
pub(super) fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    names.into_iter().take(20).map(|name| quoted(name.as_ref())).collect::<Vec<_>>().join(", ")
}

pub(super) fn not_a_tile(word: &str, is_labelled: bool) -> Message {
    let cause = format!("{} is not a tile; ", quoted(word));
    match word.parse() {
        _ if is_labelled => {
            message![cause, "write a number or one letter for each, with _ for the blank"]
        }
        Ok(Label::Letter(_)) => {
            message![
                cause,
                "write numbers, with 0 for the blank, or give a ",
                Setting::new("goal"),
                " in letters"
            ]
        }
        _ => message![cause, "write numbers, with 0 for the blank"],
    }
}
