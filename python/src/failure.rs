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
    Failure(PyValueError::new_err(cause.to_string()))
}

impl Failure {
    /// Says in which board the fault is, unless the exception is the caller's own.
    pub fn at(self, py: Python<'_>, place: String) -> Self {
        let kind = self.0.get_type(py);
        if !kind.is(py.get_type::<PyValueError>()) && !kind.is(py.get_type::<PyTypeError>()) {
            return self;
        }
        Self(PyErr::from_type(kind, format!("{place}: {}", self.0.value(py))))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Table { .. }
            | Error::Saved { .. }
            | Error::Storage { .. }
            | Error::NoRoom { .. } => Self(PyOSError::new_err(error.to_string())),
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
