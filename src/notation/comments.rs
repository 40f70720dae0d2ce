//! Comments, and the goal and size that they can state.

use std::sync::Arc;

use super::{Lines, Notation, words};
use crate::{Error, Goal, Result, Size};

/// Taken for comments, these would make a board vanish without a word.
const SPREADSHEET_ERRORS: [&str; 6] = ["#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NAME?", "#NUM!"];

fn hash(line: &str) -> Option<usize> {
    let is_comment = |&at: &usize| !SPREADSHEET_ERRORS.iter().any(|e| line[at..].starts_with(e));
    line.match_indices('#').map(|(at, _)| at).find(is_comment)
}

/// The line without its comment. `//` also separates rows, so it starts one only before words.
pub(super) fn strip(line: &str) -> &str {
    let line = &line[..hash(line).unwrap_or(line.len())];
    let before = line.split_inclusive("//").enumerate();
    let before = before.take_while(|&(nth, part)| nth == 0 || !words::has_prose(part));
    let kept = &line[..before.map(|(_, part)| part.len()).sum()];
    if kept.len() < line.len() { kept.trim_end_matches('/') } else { line }
}

/// What follows the `#`, if the line starts with one.
pub(super) fn whole_line(line: &str) -> Option<&str> {
    let (before, comment) = line.split_at(hash(line)?);
    before.chars().all(|c| c.is_whitespace() || "\"\u{feff}".contains(c)).then(|| &comment[1..])
}

/// What holds for the boards from here on: the caller's word, or else the comments'.
#[derive(Default)]
pub(super) struct Stated {
    pub given: Notation,
    pub is_goal_given: bool,
    pub size: Option<Size>,
    pub goal: Arc<Goal>,
}

impl Stated {
    pub fn notation(&self) -> Notation {
        Notation { size: self.given.size.or(self.size), ..self.given }
    }

    /// Takes note of what the last of the `lines` states, if it is a comment.
    pub fn heed(&mut self, line: &str, lines: &Lines<'_>) -> Result<()> {
        self.read(whole_line(line).unwrap_or("")).map_err(|error| lines.error(lines.number, error))
    }

    fn read(&mut self, comment: &str) -> Result<()> {
        let Some((key, value)) = comment.split_once([':', '=']) else { return Ok(()) };
        let value = value.split('#').next().unwrap_or_default();
        let value = value.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
        match key.trim().to_lowercase().as_str() {
            "size" if self.given.size.is_none() => {
                let size = value.parse()?;
                if let Some(earlier) = self.size.replace(size).filter(|&earlier| earlier != size) {
                    return Err(Error::usage(format!(
                        "the boards so far are {earlier}; give each size its own file"
                    )));
                }
            }
            "goal" if !self.is_goal_given => {
                self.goal = Arc::new(self.notation().goal(value)?);
            }
            _ => {}
        }
        Ok(())
    }
}
