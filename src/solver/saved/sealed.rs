//! A line of JSON under a checksum, and files of one such line that appear whole or not at all.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::Path,
};

use serde::{Serialize, de::DeserializeOwned};
use xxhash_rust::xxh3::xxh3_64;

use crate::{Error, Result, SavedFault};

const VERSION: u32 = 1;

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
pub(super) fn read<T: DeserializeOwned>(path: &Path) -> Result<Option<(T, u64)>> {
    match fs::read(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(Error::storage(path)(cause)),
        Ok(line) => unseal(&line).map(Some).map_err(|fault| Error::saved(path, fault)),
    }
}

pub(super) fn write(path: &Path, value: &impl Serialize) -> Result<()> {
    let folder = path.parent().expect("a file in a folder");
    let write = || {
        fs::create_dir_all(folder)?;
        // Not the crate's own mode, which would keep other users of a shared folder out.
        let mut file = tempfile::Builder::new()
            .prefix(".tilebase-")
            .make_in(folder, |path| File::create_new(path))?;
        file.write_all(seal(value).as_bytes())?;
        file.as_file().sync_data()?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(Error::storage(path))
}

/// Keeps other processes from taking the folder for as long as the result lives.
pub(super) fn lock(folder: &Path) -> Result<File> {
    fs::create_dir_all(folder).map_err(Error::storage(folder))?;
    let path = folder.join("tilebase.lock");
    let file = File::options().create(true).append(true).open(&path);
    let file = file.map_err(Error::storage(&path))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => {
            Err(Error::Usage(format!("{} is in use by another process", folder.display())))
        }
        Err(TryLockError::Error(cause)) => Err(Error::storage(&path)(cause)),
    }
}
