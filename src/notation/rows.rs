//! Cuts text into rows of tokens. A row ends at a line break, a `/` or `|`, or a closing bracket.

use std::collections::VecDeque;

use crate::puzzle::Size;

/// The most tokens in a row: the largest board, and an id.
const MAX_TOKENS: usize = Size::MAX_SIDE * Size::MAX_SIDE + 1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Token(pub String);

impl Token {
    /// The number written, with 0 for any of the blank's marks.
    pub fn number(&self) -> Option<usize> {
        match self.0.as_str() {
            "x" | "X" | "_" | "__" | "-" | "--" | "." | "*" | "-1" => Some(0),
            text if text.bytes().all(|byte| byte.is_ascii_digit()) => text.parse().ok(),
            // NumPy and spreadsheets write whole numbers as 7.0 or 7E+00.
            text if text.contains(['.', '+']) => {
                let whole = text.parse().ok().filter(|x: &f64| x.fract() == 0.0 && *x >= -1.0);
                whole.map(|x| x as usize)
            }
            _ => None,
        }
    }

    /// The token read as one tile a character.
    pub fn digits(&self) -> Option<Vec<Self>> {
        let digit = |mark: char| match mark.to_digit(16) {
            Some(value) => Some(Self(value.to_string())),
            None => Some(Self(mark.to_string())).filter(|token| token.number().is_some()),
        };
        (2..=16).contains(&self.0.len()).then(|| self.0.chars().map(digit).collect())?
    }
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub line: usize,
    pub tokens: Vec<Token>,
    /// Whether the way it is written shows that a board ends here, as `]]` does.
    pub ends_board: bool,
}

impl Row {
    /// A whole line as one row, whatever its punctuation.
    pub fn of_line(line: usize, text: &str) -> Self {
        let words = text.split(is_separator).filter(|word| !word.is_empty());
        Self { line, tokens: words.map(|word| Token(word.to_owned())).collect(), ends_board: false }
    }

    /// Whether this reads as a heading rather than as a board with a slip in it.
    pub fn is_words(&self) -> bool {
        let is_tiles = |token: &Token| {
            let digits = token.0.chars().filter(char::is_ascii_digit).count();
            token.number().is_some()
                || [9, 16].contains(&token.0.len())
                    && digits >= 7
                    && (token.digits().is_some() || token.0.chars().all(char::is_alphanumeric))
        };
        let numbers = self.tokens.iter().filter(|token| is_tiles(token)).count();
        let leads_digit_string =
            self.tokens.len() == 2 && self.tokens[1].0.len() >= 9 && numbers == 1;
        let words = self.tokens.len() - numbers;
        words > 0
            && !leads_digit_string
            && (words >= numbers || numbers < 4 && !is_tiles(&self.tokens[0]))
    }
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || ",;\"'\u{feff}".contains(c)
}

fn is_separator(c: char) -> bool {
    is_space(c) || "/|[](){}".contains(c)
}

#[derive(Default)]
pub(super) struct Splitter {
    pub rows: VecDeque<Row>,
    tokens: Vec<Token>,
    first_line: usize,
    open_brackets: usize,
    /// Whether the innermost open bracket holds no other, so that line breaks in it mean nothing.
    in_list: bool,
}

impl Splitter {
    /// Adds the rows that a line, less its comment, completes.
    pub fn feed(&mut self, number: usize, line: &str) -> Result<(), String> {
        // In `| 1 | 2 | 3 |` the bars stand between tiles, not between rows.
        let is_one_tile = |part: &str| part.trim_matches(is_space).chars().count() <= 2;
        let bars_split_rows = !line.split('|').all(is_one_tile);
        let is_rule =
            line.len() > 4 && line.chars().all(|c| "+-=|: ".contains(c)) && line.contains("---");
        let rows_before = self.rows.len();
        for piece in line.split_inclusive(is_separator).filter(|_| !is_rule) {
            let word = piece.trim_end_matches(is_separator);
            if !word.is_empty() {
                if self.tokens.is_empty() {
                    self.first_line = number;
                } else if self.tokens.len() == MAX_TOKENS {
                    return Err("too many numbers in a row: boards are at most 64x64".to_owned());
                }
                self.tokens.push(Token(word.to_owned()));
            }
            match &piece[word.len()..] {
                "/" => self.end_row(),
                "|" if bars_split_rows => self.end_row(),
                "[" | "(" | "{" => {
                    // What precedes the list is an id, or code such as `board = np.array(`.
                    self.tokens
                        .retain(|token| token.0.trim_end_matches(':').parse::<u64>().is_ok());
                    (self.open_brackets, self.in_list) = (self.open_brackets + 1, true);
                }
                "]" | ")" | "}" => {
                    let closes_outer = !std::mem::take(&mut self.in_list);
                    self.open_brackets = self.open_brackets.saturating_sub(1);
                    self.end_row();
                    self.end_board(closes_outer);
                }
                _ => {}
            }
        }
        let is_cut_into_rows = self.rows.len() > rows_before && !self.tokens.is_empty();
        if !self.in_list {
            self.end_row();
            self.end_board(is_cut_into_rows);
        }
        Ok(())
    }

    pub fn end_row(&mut self) {
        if !self.tokens.is_empty() {
            let tokens = std::mem::take(&mut self.tokens);
            self.rows.push_back(Row { line: self.first_line, tokens, ends_board: false });
        }
    }

    fn end_board(&mut self, ends: bool) {
        if let Some(row) = self.rows.back_mut() {
            row.ends_board |= ends;
        }
    }
}
