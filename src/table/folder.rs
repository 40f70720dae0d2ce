//! The folder of table files: names, locking and atomic publishing.

use std::{
    collections::BTreeSet,
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use etcetera::BaseStrategy;

use super::{TableInfo, TableKey, TableKind, file::size_of_name};
use crate::{
    Error, Result, Setting, TableFault,
    error::message,
    puzzle::Size,
    system::{
        Monitor, Stop,
        files::{self, AtomicFile, Lock},
        memory::HUGE_PAGE,
    },
};

const LOCK_NAME: &str = ".tilebase-lock";

/// Where tables are kept. Any number of processes can share one folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableFolder {
    path: PathBuf,
}

impl TableFolder {
    /// The folder at `path`, which is created when the first table is built.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into() }
    }

    /// The folder that `TILEBASE_TABLES` names, or else `tilebase` in the platform's cache folder.
    pub fn from_environment() -> Result<Self> {
        if let Some(path) = std::env::var_os("TILEBASE_TABLES").filter(|path| !path.is_empty()) {
            return Ok(Self::new(path));
        }
        let platform = etcetera::base_strategy::choose_native_strategy().map_err(|_| {
            Error::usage(message![
                "there is no home folder to keep tables in; give ",
                Setting::new("tables")
            ])
        })?;
        Ok(Self::new(platform.cache_dir().join("tilebase")))
    }

    /// Where the folder is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The table files in the folder, sorted: all of them, or those that serve one board size.
    pub fn files(&self, size: Option<Size>) -> Result<Vec<PathBuf>> {
        let serves = |own: &Size| size.is_none_or(|size| [size, size.transposed()].contains(own));
        let tables =
            self.names()?.into_iter().filter_map(|name| Some((size_of_name(&name)?, name)));
        let tables: BTreeSet<_> = tables.filter(|(size, _)| serves(size)).collect();
        Ok(tables.into_iter().map(|(_, name)| self.path.join(name)).collect())
    }

    /// Deletes the given table files of this folder, and what killed builds left behind.
    /// If a path is anything else, it fails and deletes nothing.
    pub fn remove(&self, files: &[PathBuf]) -> Result<()> {
        let own = self.files(None)?;
        if let Some(other) = files.iter().find(|file| !own.contains(file)) {
            let (other, folder) = (other.display(), self.path.display());
            return Err(Error::usage(format!("{other} is not one of the tables in {folder}")));
        }
        if files.is_empty() {
            files::remove_abandoned(&self.path);
            return Ok(());
        }
        let _lock = self.lock(&Monitor::default(), &Stop::default())?;
        let mut doomed = own.iter().filter(|file| files.contains(file));
        doomed.try_for_each(|file| fs::remove_file(file).map_err(Error::storage(file)))
    }

    pub(crate) fn file(&self, key: impl TableKind) -> PathBuf {
        self.path.join(key.file_name())
    }

    /// The length of these tables' files.
    pub(crate) fn bytes<'a>(&self, keys: impl IntoIterator<Item = &'a TableKey>) -> Result<u64> {
        let files = keys.into_iter().map(|&key| self.file(key));
        files.map(|file| Ok(file.metadata().map_err(Error::storage(&file))?.len())).sum()
    }

    /// Its tables of one kind.
    pub(crate) fn keys<K: TableKind>(&self) -> Result<BTreeSet<K>> {
        Ok(self.names()?.iter().filter_map(|name| K::from_file_name(name)).collect())
    }

    /// Of all that it holds.
    fn names(&self) -> Result<Vec<String>> {
        let entries = match fs::read_dir(&self.path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(Error::storage(&self.path))?,
        };
        let names = entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
        names.collect::<io::Result<_>>().map_err(Error::storage(&self.path))
    }

    /// Waits until no other process is writing to the folder, and clears away what killed ones left.
    pub(super) fn lock(&self, monitor: &Monitor, stop: &Stop) -> Result<WriteLock<'_>> {
        files::create_folder(&self.path).map_err(Error::storage(&self.path))?;
        let (path, mut attempts) = (self.path.join(LOCK_NAME), 0);
        let lock = loop {
            match Lock::try_take(&path).map_err(Error::storage(&path))? {
                Some(lock) => break lock,
                None if stop.is_due() => return Err(Error::Interrupted),
                None => attempts += 1,
            }
            if attempts == 50 {
                monitor.warn("waiting for another process that is building tables");
            }
            thread::sleep(Duration::from_millis(20));
        };
        files::remove_abandoned(&self.path);
        Ok(WriteLock { folder: self, _lock: lock })
    }
}

/// Whether a file is a sound table, or one of a later release. Neither is ever replaced: on NFS,
/// that would take it away from another machine that has it mapped.
pub(super) fn is_kept(path: &Path) -> bool {
    use TableFault::NewerFormat;
    matches!(TableInfo::read(path), Ok(_) | Err(Error::Table { fault: NewerFormat(_), .. }))
}

/// The sole right to write to a folder.
pub(super) struct WriteLock<'a> {
    folder: &'a TableFolder,
    _lock: Lock,
}

impl WriteLock<'_> {
    /// Starts a table's file under a temporary name.
    pub fn stage(&self, name: &str) -> Result<Staged> {
        let path = self.folder.path.join(name);
        AtomicFile::create(&path).map(Staged).map_err(Error::storage(&path))
    }
}

/// A table's file that is being written.
pub(super) struct Staged(AtomicFile);

impl Staged {
    /// Written in aligned huge pages, the file can be mapped in huge pages.
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let written = bytes.chunks(HUGE_PAGE).try_for_each(|page| self.0.write_all(page));
        written.map_err(Error::storage(self.0.path()))
    }

    /// Ends the writing, and says where the file can be read until it is published.
    #[cfg(not(target_family = "wasm"))]
    pub fn close(&mut self) -> Result<&Path> {
        let path = self.0.path().to_owned();
        self.0.close().map_err(Error::storage(&path))
    }

    /// If another process has published the table meanwhile, its file stays.
    pub fn publish(self) -> Result<()> {
        let path = self.0.path().to_owned();
        self.0.replace_unless(is_kept).map_err(Error::storage(&path))
    }
}
