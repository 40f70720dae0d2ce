//! The `tilebase` command, for the wheel's script.

use std::ffi::OsString;

use pyo3::prelude::*;

/// Returns the exit code.
#[pyfunction]
pub fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| tilebase::cli::run(arguments))
}
