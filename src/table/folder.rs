//! The folder of table files: names, locking and atomic publishing.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use etcetera::BaseStrategy;

use super::TableKey;
use crate::{
    Error, Result,
    puzzle::Size,
    system::{Monitor, Stop, memory::HUGE_PAGE},
};

const LOCK_NAME: &str = ".tilebase-lock";
const PARTIAL_SUFFIX: &str = ".partial";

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
            Error::Usage("there is no home folder to keep tables in; give --tables".to_owned())
        })?;
        Ok(Self::new(platform.cache_dir().join("tilebase")))
    }

    /// Where the folder is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The table files in the folder, sorted: all of them, or those that serve one board size.
    pub fn files(&self, size: Option<Size>) -> Result<Vec<PathBuf>> {
        let serves = |key: &TableKey| size.is_none_or(|s| [s, s.transposed()].contains(&key.size));
        Ok(self.keys("")?.into_iter().filter(serves).map(|key| self.file(key)).collect())
    }

    /// Deletes the given table files of this folder, and what killed builds left behind.
    /// If a path is anything else, it fails and deletes nothing.
    pub fn remove(&self, files: &[PathBuf]) -> Result<()> {
        let own = self.files(None)?;
        if let Some(other) = files.iter().find(|file| !own.contains(file)) {
            let (other, folder) = (other.display(), self.path.display());
            return Err(Error::Usage(format!("{other} is not one of the tables in {folder}")));
        }
        if files.is_empty() && self.keys(PARTIAL_SUFFIX)?.is_empty() {
            return Ok(());
        }
        let _lock = self.lock(&Monitor::default(), &Stop::default())?;
        let mut doomed = own.iter().filter(|file| files.contains(file));
        doomed.try_for_each(|file| fs::remove_file(file).map_err(Error::storage(file)))
    }

    pub(crate) fn file(&self, key: TableKey) -> PathBuf {
        self.path.join(key.file_name())
    }

    /// The length of these tables' files.
    pub(crate) fn bytes<'a>(&self, keys: impl IntoIterator<Item = &'a TableKey>) -> Result<u64> {
        let files = keys.into_iter().map(|&key| self.file(key));
        files.map(|file| Ok(file.metadata().map_err(Error::storage(&file))?.len())).sum()
    }

    fn partial_file(&self, key: TableKey) -> PathBuf {
        self.path.join(key.file_name() + PARTIAL_SUFFIX)
    }

    /// The tables whose file name, followed by `suffix`, is in the folder.
    fn keys(&self, suffix: &str) -> Result<Vec<TableKey>> {
        let entries = match fs::read_dir(&self.path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(Error::storage(&self.path))?,
        };
        let mut keys = Vec::new();
        for entry in entries {
            let name = entry.map_err(Error::storage(&self.path))?.file_name();
            let name = name.to_str().and_then(|name| name.strip_suffix(suffix));
            keys.extend(name.and_then(TableKey::from_file_name));
        }
        keys.sort();
        Ok(keys)
    }

    /// The free bytes on the folder's disk, where the system says.
    pub(super) fn free_space(&self) -> Option<u64> {
        let path = std::path::absolute(&self.path).ok()?;
        path.ancestors().find_map(|folder| fs4::available_space(folder).ok())
    }

    /// Waits until no other process is writing to the folder.
    pub(super) fn lock(&self, monitor: &Monitor, stop: &Stop) -> Result<WriteLock<'_>> {
        fs::create_dir_all(&self.path).map_err(Error::storage(&self.path))?;
        let path = self.path.join(LOCK_NAME);
        let file = File::options().create(true).append(true).open(&path);
        let file = file.map_err(Error::storage(&path))?;
        for attempt in 0.. {
            match file.try_lock() {
                Ok(()) => break,
                Err(TryLockError::WouldBlock) if stop.is_due() => return Err(Error::Interrupted),
                Err(TryLockError::WouldBlock) => {}
                Err(TryLockError::Error(cause)) => return Err(Error::storage(&path)(cause)),
            }
            if attempt == 50 {
                monitor.warn("waiting for another process that is building tables");
            }
            thread::sleep(Duration::from_millis(20));
        }
        // Only the holder of the lock writes partial files, so any that exist now are abandoned.
        for key in self.keys(PARTIAL_SUFFIX)? {
            let _ = fs::remove_file(self.partial_file(key));
        }
        Ok(WriteLock { folder: self, _file: file })
    }
}

/// The right to write to a folder. The system releases it even if the process is killed.
pub(super) struct WriteLock<'a> {
    folder: &'a TableFolder,
    _file: File,
}

impl WriteLock<'_> {
    /// Starts a table's file under a temporary name.
    pub fn stage(&self, key: TableKey) -> Result<Staged> {
        let (partial, path) = (self.folder.partial_file(key), self.folder.file(key));
        let file = File::create_new(&partial).map_err(Error::storage(&path))?;
        Ok(Staged { file: Some(file), partial, path })
    }
}

/// A file that appears under its final name whole, or not at all.
pub(super) struct Staged {
    /// Until it has been closed.
    file: Option<File>,
    pub partial: PathBuf,
    path: PathBuf,
}

impl Staged {
    /// Written in aligned huge pages, the file can be mapped in huge pages.
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let file = self.file.as_mut().expect("not closed yet");
        bytes
            .chunks(HUGE_PAGE)
            .try_for_each(|page| file.write_all(page))
            .map_err(Error::storage(&self.path))
    }

    pub fn close(&mut self) -> Result<()> {
        self.file.take().map_or(Ok(()), |file| file.sync_all()).map_err(Error::storage(&self.path))
    }

    pub fn publish(mut self) -> Result<()> {
        self.close()?;
        fs::rename(&self.partial, &self.path).map_err(Error::storage(&self.path))
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.partial);
    }
}
