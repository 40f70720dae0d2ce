//! Errors and warnings as JavaScript gets them.

use std::io::ErrorKind;

use tilebase::{BoardError, Error, Message, Setting};
use wasm_bindgen::prelude::*;

/// What readers call their text.
pub const INPUT: &str = "line";

pub struct Failure(String);

/// `time-limit` is `timeLimit`.
pub fn camel_case(name: &str) -> String {
    let mut words = name.split('-');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_ascii_uppercase() + &word[1..])
}

/// With JavaScript's names for its options.
pub fn spelled(message: &Message) -> String {
    let text = message.spelled(|Setting { name, value, .. }| match value {
        Some(value) => format!("`{}: {value:?}`", camel_case(name)),
        None => format!("`{}`", camel_case(name)),
    });
    match text.strip_prefix(INPUT).and_then(|rest| rest.strip_prefix(':')) {
        Some(rest) if rest.starts_with(' ') => rest.trim_start().to_owned(),
        Some(rest) => format!("line {rest}"),
        None => text,
    }
}

impl Failure {
    pub fn new(cause: impl Into<Message>) -> Self {
        Self(spelled(&cause.into()))
    }

    pub fn on_line(self, line: usize) -> Self {
        Self(format!("line {line}: {}", self.0))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            // This ends the instance as a failed allocation does, and the package starts a smaller one.
            Error::Storage { cause, .. } if cause.kind() == ErrorKind::OutOfMemory => {
                std::process::abort()
            }
            error => Self::new(error.message()),
        }
    }
}

impl From<BoardError> for Failure {
    fn from(error: BoardError) -> Self {
        Error::from(error).into()
    }
}

impl From<serde_wasm_bindgen::Error> for Failure {
    fn from(error: serde_wasm_bindgen::Error) -> Self {
        Self(error.to_string().trim_start_matches("Error: ").to_owned())
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        JsError::new(&failure.0).into()
    }
}
