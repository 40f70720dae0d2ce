//! Everything that goes to stdout or to a file.

pub mod animation;
pub mod comparison;
pub mod grids;
pub mod human;
pub mod plot;
pub mod record;
pub mod solutions;

use std::{io, path::Path};

/// Its error names the file.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let named = |cause: io::Error| io::Error::other(format!("{}: {cause}", path.display()));
    std::fs::write(path, contents).map_err(named)
}
