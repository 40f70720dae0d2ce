//! What the words of a line are: tiles, several tiles in one, or prose.

/// What may stand between the numbers of a row, or around them.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || ",;\"'\u{feff}".contains(c)
}

pub(super) fn is_separator(c: char) -> bool {
    is_space(c) || "/|[](){}".contains(c)
}

pub(super) fn split(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// The number written, with 0 for any of the blank's marks.
pub(super) fn number(word: &str) -> Option<usize> {
    match word {
        "x" | "X" | "_" | "__" | "-" | "--" | "." | "*" | "-1" => Some(0),
        _ if word.bytes().all(|byte| byte.is_ascii_digit()) => word.parse().ok(),
        // NumPy and spreadsheets write whole numbers as 7.0 or 7E+00.
        _ if word.contains(['.', '+']) => {
            let whole = word.parse().ok().filter(|x: &f64| x.fract() == 0.0 && *x >= -1.0);
            whole.map(|x| x as usize)
        }
        _ => None,
    }
}

/// A tile's number, or the word that stands in its place.
pub(super) type Tile<'a> = Result<usize, &'a str>;

pub(super) fn tile(word: &str) -> Tile<'_> {
    number(word).ok_or(word)
}

/// `4-1-3` or `4_1_3`. One part may be a slip.
pub(super) fn joined(word: &str) -> Option<Vec<Tile<'_>>> {
    let tiles = word.split(if word.contains('-') { '-' } else { '_' }).map(tile);
    several(tiles.collect())
}

/// `413`, or `9abc`: a tile a character. One may be a slip.
pub(super) fn digits(word: &str) -> Option<Vec<Tile<'_>>> {
    let digit = |mark| usize::from_str_radix(mark, 16).or_else(|_| tile(mark));
    several(word.matches(|_| word.len() <= 16).map(digit).collect())
}

fn several(tiles: Vec<Tile<'_>>) -> Option<Vec<Tile<'_>>> {
    (tiles.len() > 1 && tiles.iter().filter(|tile| tile.is_err()).count() <= 1).then_some(tiles)
}

/// Whether a text has a real word, which no slip of one character makes of tiles.
pub(super) fn has_prose(text: &str) -> bool {
    let is_tiles = |word| digits(word).is_some_and(|tiles| tiles.iter().all(Result::is_ok));
    split(text).any(|word| word.matches(char::is_alphabetic).count() > 1 && !is_tiles(word))
}

/// Whether a word that is no number is tiles all the same.
fn is_packed(word: &str) -> bool {
    let count = |is_kind: fn(char) -> bool| word.matches(is_kind).count();
    let (figures, marks) = (count(|c| c.is_ascii_digit()), count(|c| !c.is_alphanumeric()));
    // A date has two marks and a year, and a board has one blank and small numbers.
    let is_small = |tile: &Tile<'_>| tile.is_ok_and(|number| number < 1000);
    is_board_string(word)
        || [9, 16].contains(&word.len()) && figures >= 7 && marks <= 1
        || joined(word).is_some_and(|tiles| tiles.iter().all(is_small))
}

/// Whether a word is six or more different tiles, as few counts and ids are.
pub(super) fn is_board_string(word: &str) -> bool {
    let differ = |tiles: Vec<_>| (0..tiles.len()).all(|at| !tiles[..at].contains(&tiles[at]));
    let figures = word.matches(|c: char| c.is_ascii_digit()).count();
    word.len() >= 6 && figures >= 4 && digits(word).is_some_and(differ)
}

/// Whether a line is more words than tiles.
pub(super) fn is_heading(line: &str) -> bool {
    let is_tiles = |word| number(word).is_some() || is_packed(word);
    let words: Vec<_> = split(line).collect();
    let tiles = words.iter().filter(|word| is_tiles(word)).count();
    match words[..] {
        [_, board] if is_board_string(board) || board.len() >= 9 && is_tiles(board) => false,
        [first, ..] => 2 * tiles <= words.len() || tiles < 4 && !is_tiles(first),
        [] => false,
    }
}

/// The line between the rows of a drawn table, or a fence around code.
pub(super) fn is_rule(line: &str) -> bool {
    line.trim_start().starts_with("```")
        || line.len() > 4 && line.contains("---") && line.chars().all(|c| "+-=|: ".contains(c))
}

/// Whether a line holds nothing to read.
pub(super) fn is_empty(line: &str) -> bool {
    line.chars().all(is_space) || is_rule(line)
}

/// A word for a message.
pub(super) fn quoted(word: &str) -> String {
    format!("`{}`", word.chars().take(24).flat_map(char::escape_debug).collect::<String>())
}

/// The first words of a line that has several, for a message.
pub(super) fn listed(line: &str) -> Option<String> {
    let names: Vec<_> = split(line).take(20).map(quoted).collect();
    (names.len() > 1).then(|| names.join(", "))
}
