//! Which exception each error becomes.

use pyo3::{
    exceptions::{PyOSError, PyTypeError, PyValueError},
    prelude::*,
};
use tilebase::{BoardError, Error};

pub type Outcome<T> = Result<T, Failure>;

/// Lets `?` take the library's errors as well as Python's.
pub struct Failure(PyErr);

pub fn usage(cause: impl ToString) -> Failure {
    Failure(PyValueError::new_err(with_keywords(&cause.to_string())))
}

/// The options that the library's messages name, and whether a value follows.
const OPTIONS: [(&str, bool); 15] = [
    ("algorithm", true),
    ("column", false),
    ("first-moves", false),
    ("heuristic", true),
    ("metric", true),
    ("moves", true),
    ("no-build", false),
    ("only", false),
    ("pairs", false),
    ("size", false),
    ("tables", false),
    ("time-limit", false),
    ("total-time", false),
    ("weight", false),
    ("width", false),
];

/// Turns `--algorithm beam` into `algorithm="beam"`, and `--time-limit` into `time_limit`. What stands
/// in backquotes is a command or the user's own text, and stays.
pub fn with_keywords(message: &str) -> String {
    let reword = |text: &str| {
        let (mut words, mut reworded) = (text.split(' '), Vec::new());
        while let Some(word) = words.next() {
            let (bracket, rest) = word.split_at(usize::from(word.starts_with('(')));
            let (flag, mark) = without_mark(rest);
            let option = OPTIONS.iter().find(|(name, _)| flag.strip_prefix("--") == Some(name));
            reworded.push(match option {
                Some((name, true)) if let Some((value, mark)) = words.next().map(without_mark) => {
                    format!("{bracket}{name}=\"{value}\"{mark}")
                }
                Some((name, _)) => format!("{bracket}`{}`{mark}", name.replace('-', "_")),
                None => word.to_owned(),
            });
        }
        reworded.join(" ")
    };
    let parts = message.split('`').zip([false, true].into_iter().cycle());
    let parts =
        parts.map(|(text, is_quoted)| if is_quoted { text.to_owned() } else { reword(text) });
    parts.collect::<Vec<_>>().join("`")
}

fn without_mark(word: &str) -> (&str, &str) {
    word.split_at(word.trim_end_matches([',', ';', ':', ')']).len())
}

impl Failure {
    /// Says in which board the fault is, unless the exception is the caller's own.
    pub fn at(self, py: Python<'_>, place: String, hint: Option<&str>) -> Self {
        let kind = self.0.get_type(py);
        if !kind.is(py.get_type::<PyValueError>()) && !kind.is(py.get_type::<PyTypeError>()) {
            return self;
        }
        let hint = hint.map_or(String::new(), |hint| format!("; {hint}"));
        Self(PyErr::from_type(kind, format!("{place}: {}{hint}", self.0.value(py))))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Table { .. }
            | Error::Saved { .. }
            | Error::Storage { .. }
            | Error::NoRoom { .. } => Self(PyOSError::new_err(with_keywords(&error.to_string()))),
            _ => usage(error),
        }
    }
}

impl From<BoardError> for Failure {
    fn from(error: BoardError) -> Self {
        usage(error)
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}
