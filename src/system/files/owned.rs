//! Files named `tilebase-HOST-PROCESS-NUMBER.EXTENSION` for the process that made them. Making one
//! needs no lock, and a later process can tell whether the owner is gone.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use crate::system::process::Process;

/// A new file of this process.
pub(super) fn create(folder: &Path, extension: &str) -> io::Result<(File, PathBuf)> {
    static NUMBER: AtomicU64 = AtomicU64::new(0);
    loop {
        let number = NUMBER.fetch_add(1, Relaxed);
        let path = folder.join(format!("tilebase-{}-{number}.{extension}", Process::current()));
        match File::create_new(&path) {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
            file => return Ok((file?, path)),
        }
    }
}

/// Every such file in the folder, with its owner.
pub(super) fn list(folder: &Path, extension: &str) -> io::Result<Vec<(PathBuf, Process)>> {
    let owner = |name: &str| {
        let stem = name.strip_prefix("tilebase-")?.strip_suffix(extension)?.strip_suffix('.')?;
        let (process, number) = stem.rsplit_once('-')?;
        number.parse::<u64>().ok().and(Process::parse(process))
    };
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        found.extend(entry.file_name().to_str().and_then(owner).map(|owner| (entry.path(), owner)));
    }
    Ok(found)
}
