//! Moves as text.

use crate::{Error, Message, Move, Result, Setting, error::message};

/// The most moves in one answer. The longest solution of the largest board is far shorter.
pub(super) const MAX_MOVES: usize = 1 << 24;

impl Move {
    /// Reads moves as people write them: `RRD`, `r r d`, `R2D` or `right, right, down`.
    ///
    /// ```
    /// use tilebase::Move;
    ///
    /// let moves = Move::parse_all("right, right, down")?;
    /// assert_eq!([Move::letters(&moves), Move::with_counts(&moves)], ["RRD", "R2D"]);
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn parse_all(text: &str) -> Result<Vec<Self>> {
        read_moves(text).map_err(Error::usage)
    }

    /// Writes a letter for each run of equal moves, with its length if that is more than one.
    pub fn with_counts(moves: &[Self]) -> String {
        let written = |run: &[Self]| match run.len() {
            1 => run[0].to_string(),
            count => format!("{}{count}", run[0]),
        };
        moves.chunk_by(Self::eq).map(written).collect()
    }
}

pub(super) fn is_separator_only(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

pub(super) fn is_between_moves(c: char) -> bool {
    is_separator_only(c) || "[]()\"'".contains(c)
}

/// Reads `LURD`, `l u r d`, `R2D3` and `left, up`.
pub(super) fn read_moves(text: &str) -> Result<Vec<Move>, Message> {
    let mut moves = Vec::new();
    let mut rest = text.trim_start_matches(is_between_moves);
    while !rest.is_empty() {
        // In a run of capitals, only the last can start a word or have a count.
        let run = rest.bytes().take_while(|byte| b"ULRD".contains(byte)).count();
        let (plain, last) = rest.split_at(run.saturating_sub(1).min(MAX_MOVES - moves.len()));
        moves.extend(plain.chars().filter_map(Move::from_letter));
        let Some(letter) = last.chars().next() else { break };
        rest = last;
        let direction = Move::from_letter(letter.to_ascii_uppercase());
        let direction = direction.ok_or_else(|| {
            let cause = format!("`{}` is not a move; write L, R, U or D", letter.escape_debug());
            match letter.is_ascii_digit() {
                true => message![cause, ", or give ", Setting::of("moves", "numbers")],
                false => cause.into(),
            }
        })?;
        let word = ["up", "left", "right", "down"][direction as usize];
        let is_spelled =
            rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
        rest = &rest[if is_spelled { word.len() } else { 1 }..];
        let (digits, after) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
        let times = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(usize::MAX) };
        if times > MAX_MOVES - moves.len() {
            return Err(format!("an answer has at most {MAX_MOVES} moves").into());
        }
        moves.extend(std::iter::repeat_n(direction, times));
        let arrow = after.trim_start().strip_prefix("->").or(after.trim_start().strip_prefix('→'));
        rest = arrow.unwrap_or(after).trim_start_matches(is_between_moves);
    }
    Ok(moves)
}
