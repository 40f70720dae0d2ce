//! Everything that goes to stdout or to a file.

pub mod comparison;
pub mod grids;
pub mod human;
pub mod overwrite;
pub mod plot;
pub mod record;
pub mod solutions;
pub mod steps;

use std::{io, path::Path};

/// Puts a file's name into its error.
pub fn naming(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |cause| io::Error::other(format!("{}: {cause}", path.display()))
}

pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    std::fs::write(path, contents).map_err(naming(path))
}
