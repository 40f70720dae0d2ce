//! A line of JSON under a checksum, and files of one such line that appear whole or not at all.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use serde::{Serialize, de::DeserializeOwned};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    Error, Result, SavedFault,
    system::files::{self, AtomicFile},
};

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

/// Keeps other processes from taking the folder for as long as the result lives, and clears away
/// what killed ones left in it and in the folders of its rounds.
pub(crate) fn lock(folder: &Path) -> Result<File> {
    files::create_folder(folder).map_err(Error::storage(folder))?;
    let path = folder.join("tilebase.lock");
    let lock = files::try_lock(&path).map_err(Error::storage(&path))?;
    let in_use = || Error::usage(format!("{} is in use by another process", folder.display()));
    let lock = lock.ok_or_else(in_use)?;
    files::remove_abandoned(folder);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(b"round-") {
            files::remove_abandoned(&entry.path());
        }
    }
    Ok(lock)
}
