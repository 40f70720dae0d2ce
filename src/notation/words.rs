//! What the words of a line are: tiles, several tiles in one, or prose.

/// What [`number`] gives for a mark of the blank, such as `_`.
pub(super) const MARK: i32 = i32::MIN;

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

pub(super) fn not_a_tile(word: &str) -> String {
    format!("{} is not a tile; write numbers, with 0 for the blank", quoted(word))
}
