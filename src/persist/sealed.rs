//! A line of JSON under a checksum, and files of one such line that appear whole or not at all.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde::{Serialize, de::DeserializeOwned};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    Error, Result, SavedFault,
    system::files::{self, AtomicFile, Lease, Lock},
};

/// Version 2 has another identity, the cuts of started units, and lines that replace a result.
const VERSION: u32 = 2;

/// `tilebase CHECKSUM VERSION JSON`. The checksum is of all that follows it.
pub(super) fn seal(value: &impl Serialize) -> String {
    let rest = format!("{VERSION} {}", serde_json::to_string(value).expect("plain data"));
    format!("tilebase {:016x} {rest}\n", xxh3_64(rest.as_bytes()))
}

/// The value, and the checksum that names it.
pub(super) fn unseal<T: DeserializeOwned>(line: &[u8]) -> Result<(T, u64), SavedFault> {
    let fields = str::from_utf8(line).ok().and_then(|line| {
        let (checksum, rest) =
            line.strip_prefix("tilebase ")?.strip_suffix('\n')?.split_once(' ')?;
        let checksum = u64::from_str_radix(checksum, 16).ok()?;
        let (version, json) = rest.split_once(' ')?;
        (checksum == xxh3_64(rest.as_bytes())).then_some((checksum, version.parse().ok()?, json))
    });
    match fields.ok_or(SavedFault::Damaged)? {
        (_, version, _) if version > VERSION => Err(SavedFault::NewerFormat(version)),
        (checksum, _, json) => {
            Ok((serde_json::from_str(json).or(Err(SavedFault::Foreign))?, checksum))
        }
    }
}

/// `None` if there is no such file.
pub(crate) fn read<T: DeserializeOwned>(path: &Path) -> Result<Option<(T, u64)>> {
    match fs::read(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(Error::storage(path)(cause)),
        Ok(line) => unseal(&line).map(Some).map_err(|fault| Error::saved(path, fault)),
    }
}

pub(crate) fn write(path: &Path, value: &impl Serialize) -> Result<()> {
    let folder = path.parent().expect("a file in a folder");
    let write = || {
        files::create_shared_folder(folder)?;
        let mut file = AtomicFile::create(path)?;
        file.write_all(seal(value).as_bytes())?;
        file.replace()
    };
    write().map_err(Error::storage(path))
}

/// Keeps other processes from taking a folder for as long as it lives.
pub(crate) struct FolderLock {
    folder: PathBuf,
    /// `None` in a folder that this process may only read.
    lease: Option<Lease>,
    /// Where it works, it refuses others at once, and never expires.
    _lock: Lock,
}

impl FolderLock {
    /// Fails if another process has taken the folder while this one was suspended or cut off.
    pub fn check(&self) -> Result<()> {
        if self.lease.as_ref().is_some_and(Lease::is_lost) {
            Err(in_use(&self.folder))
        } else {
            Ok(())
        }
    }
}

fn in_use(folder: &Path) -> Error {
    Error::usage(format!("{} is in use by another process", folder.display()))
}

/// Takes a folder, and clears away what killed processes left in it and in the folders of its rounds.
pub(crate) fn lock(folder: &Path) -> Result<FolderLock> {
    use io::ErrorKind::{PermissionDenied, ReadOnlyFilesystem};
    files::create_folder(folder).map_err(Error::storage(folder))?;
    let path = folder.join("tilebase.lock");
    let lock = Lock::try_take(&path).map_err(Error::storage(&path))?;
    let lock = lock.ok_or_else(|| in_use(folder))?;
    let lease = match Lease::take(folder) {
        Err(cause) if matches!(cause.kind(), PermissionDenied | ReadOnlyFilesystem) => None,
        lease => Some(lease.map_err(Error::storage(folder))?.ok_or_else(|| in_use(folder))?),
    };
    files::remove_abandoned(folder);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(b"round-") {
            files::remove_abandoned(&entry.path());
        }
    }
    Ok(FolderLock { folder: folder.to_owned(), lease, _lock: lock })
}
