//! What a name stands for. Labels, comments, keys of records and names of columns share this.

use super::words;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// A board, with nothing more said of it.
    Board,
    /// A board as opposed to its goal.
    Start,
    Goal,
    Size,
    Rows,
    Columns,
    Blank,
}

const VOCABULARY: [(Role, &[&str]); 7] = [
    (Role::Start, &["start", "starting", "initial", "init", "scramble", "scrambled"]),
    (Role::Goal, &["goal", "target", "final", "end", "desired", "solved", "destination"]),
    (Role::Size, &["size", "shape", "dimension", "dimensions", "dim"]),
    (Role::Rows, &["rows", "height"]),
    (Role::Columns, &["cols", "columns", "width"]),
    (Role::Blank, &["blank", "empty"]),
    (
        Role::Board,
        &["board", "state", "puzzle", "tiles", "grid", "matrix", "configuration", "case"],
    ),
];

/// These say nothing of their own in a label.
const FILLERS: [&str; 9] = ["the", "my", "your", "is", "enter", "test", "tile", "node", "position"];

/// The words of a name such as `goalState`, `goal_state` or `Goal state 2`, in lower case.
pub(super) fn parts(name: &str) -> Vec<String> {
    let (mut spaced, mut after_lower) = (String::new(), false);
    for c in name.chars() {
        spaced.extend((after_lower && c.is_uppercase()).then_some(' '));
        spaced.extend(if c.is_alphabetic() { c } else { ' ' }.to_lowercase());
        after_lower = c.is_lowercase();
    }
    spaced.replace("state", " state").split_whitespace().map(str::to_owned).collect()
}

fn role_of_word(word: &str) -> Option<Role> {
    VOCABULARY.iter().find(|(_, words)| words.contains(&word)).map(|&(role, _)| role)
}

fn is_known(word: &str) -> bool {
    role_of_word(word).is_some() || FILLERS.contains(&word)
}

/// The one role that a name has a word for, whatever its other words are.
pub(super) fn hinted(name: &str) -> Option<Role> {
    let mut roles: Vec<_> = parts(name).iter().filter_map(|word| role_of_word(word)).collect();
    let first = roles.first().copied();
    roles.retain(|&role| role != Role::Board);
    roles.dedup();
    if roles.len() > 1 { None } else { roles.pop().or(first) }
}

/// The role of a name that has no unknown word.
pub(super) fn role(name: &str) -> Option<Role> {
    let is_place = |role| role == Role::Blank && mentions(name, &["position"]);
    hinted(name).filter(|&role| parts(name).iter().all(|word| is_known(word)) && !is_place(role))
}

pub(super) fn mentions(text: &str, words: &[&str]) -> bool {
    parts(text).iter().any(|part| words.contains(&part.as_str()))
}

/// Whether a line ends a list of boards, as `END OF DATA` does.
pub(super) fn is_end(line: &str) -> bool {
    matches!(&parts(line)[..], [first, rest @ ..]
        if ["end", "eof"].contains(&first.as_str()) && rest.first().is_none_or(|word| word == "of"))
}

/// What follows the label of a goal.
pub(super) fn goal_in(line: &str) -> Option<&str> {
    let Labelled { key, value, .. } = Labelled::new(line);
    (role(key) == Some(Role::Goal)).then_some(value)
}

/// A line as a label and what follows it.
pub(super) struct Labelled<'a> {
    /// Empty if there is none.
    pub key: &'a str,
    pub value: &'a str,
    /// Whether a `:`, an `=` or a bracket ends the key.
    pub is_marked: bool,
}

impl<'a> Labelled<'a> {
    pub fn new(line: &'a str) -> Self {
        let is_key = |&at: &usize| line[..at].matches(|c: char| c.is_ascii_digit()).count() <= 5;
        let is_named = |&at: &usize| words::split(&line[..at]).next().is_some();
        let sign = line.find([':', '=']).filter(is_key);
        let (key, value, is_marked) = match (sign, line.find(['[', '(', '{'])) {
            (Some(at), _) => (&line[..at], &line[at + 1..], true),
            (_, Some(at)) if is_key(&at) && is_named(&at) && !words::has_tiles(2, &line[..at]) => {
                (&line[..at], &line[at..], true)
            }
            _ => {
                let is_label = |piece: &&str| {
                    let word = piece.trim_end_matches(words::is_separator);
                    word.is_empty()
                        || words::is_real(word) && parts(word).iter().all(|w| is_known(w))
                };
                let pieces = line.split_inclusive(words::is_space).take_while(is_label);
                let (key, value) = line.split_at(pieces.map(str::len).sum());
                (key, value, false)
            }
        };
        // Such as `np.array` in front of a list.
        let code = value.find(['[', '(', '{']).filter(|&at| !words::has_tiles(1, &value[..at]));
        let value = &value[code.filter(|&at| words::has_tiles(2, &value[at..])).unwrap_or(0)..];
        let key = key.trim_matches(|c| words::is_space(c) || c == '{' || c == '*');
        Self { key, value: value.trim_start_matches("**").trim_matches(words::is_space), is_marked }
    }
}
