//! Which exception each error becomes.

use pyo3::{
    exceptions::{PyOSError, PyTypeError, PyValueError},
    prelude::*,
};
use tilebase::{BoardError, Error, Message, Setting};

pub type Outcome<T> = Result<T, Failure>;

/// Lets `?` take the library's errors as well as Python's.
pub struct Failure(PyErr);

pub fn usage(cause: impl Into<Message>) -> Failure {
    Failure(PyValueError::new_err(spelled(&cause.into())))
}

/// With keywords for its options.
pub fn spelled(message: &Message) -> String {
    message.spelled(|Setting { name, value, .. }| match (name.replace('-', "_"), value) {
        (name, Some(value)) => format!("{name}={value:?}"),
        (name, None) => format!("`{name}`"),
    })
}

impl Failure {
    fn is_of_input(&self, py: Python<'_>) -> bool {
        let kind = self.0.get_type(py);
        kind.is(py.get_type::<PyValueError>()) || kind.is(py.get_type::<PyTypeError>())
    }

    /// As the library's error, unless the exception is the caller's own.
    pub fn of_input(self, py: Python<'_>) -> Outcome<Error> {
        if self.is_of_input(py) {
            Ok(Error::Usage(self.0.value(py).to_string().into()))
        } else {
            Err(self)
        }
    }

    /// Says in which board the fault is, unless the exception is the caller's own.
    pub fn at(self, py: Python<'_>, place: String, hint: Option<&str>) -> Self {
        if !self.is_of_input(py) {
            return self;
        }
        let hint = hint.map_or(String::new(), |hint| format!("; {hint}"));
        Self(PyErr::from_type(self.0.get_type(py), format!("{place}: {}{hint}", self.0.value(py))))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Custom(cause) => {
                cause.downcast().map_or_else(|other| usage(other.to_string()), |own| Self(*own))
            }
            _ if error.is_of_storage() => Self(PyOSError::new_err(spelled(&error.message()))),
            _ => usage(error.message()),
        }
    }
}

impl From<BoardError> for Failure {
    fn from(error: BoardError) -> Self {
        Error::from(error).into()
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
