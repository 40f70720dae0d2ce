//! Where a store's tables come from and go to: a folder, or the caller's own storage.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{FileKey, TableFolder, file::TableFile, folder::WriteLock};
use crate::{
    Error, Result,
    system::{Monitor, Stop, memory},
};

/// Keeps tables where there are no files, as in a browser. See
/// [`Options::table_storage`](crate::Options::table_storage).
///
/// A table has the name and the bytes that its file would have. They are verified when they are read.
pub trait TableStorage: Send + Sync {
    /// The number of bytes that are kept under a name, if any are.
    fn length(&self, name: &str) -> Option<usize>;

    /// Copies all of them.
    fn read(&self, name: &str, bytes: &mut [u8]) -> io::Result<()>;

    /// Keeps bytes under a name.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()>;

    /// Forgets a table that has proved damaged.
    fn remove(&self, name: &str) -> io::Result<()>;
}

#[derive(Clone)]
pub(crate) enum Source {
    Folder(TableFolder),
    Storage(Arc<dyn TableStorage>),
}

impl From<TableFolder> for Source {
    fn from(folder: TableFolder) -> Self {
        Self::Folder(folder)
    }
}

/// The turn to write to a source.
pub(super) enum Turn<'a> {
    Folder(WriteLock<'a>),
    Storage(&'a dyn TableStorage),
}

impl Source {
    pub fn folder(&self) -> Option<&TableFolder> {
        if let Self::Folder(folder) = self { Some(folder) } else { None }
    }

    /// Empty for a storage.
    pub fn path(&self) -> &Path {
        self.folder().map_or(Path::new(""), TableFolder::path)
    }

    pub fn file(&self, key: impl Into<FileKey>) -> PathBuf {
        self.path().join(key.into().file_name())
    }

    pub fn has(&self, key: impl Into<FileKey>) -> bool {
        match self {
            Self::Folder(folder) => folder.file(key).exists(),
            Self::Storage(storage) => storage.length(&key.into().file_name()).is_some(),
        }
    }

    pub(super) fn open(&self, key: FileKey) -> Result<TableFile> {
        let (name, path) = (key.file_name(), self.file(key));
        let Self::Storage(storage) = self else { return TableFile::open(&path) };
        let read = || {
            let mut bytes = memory::zeroed(storage.length(&name).ok_or(io::ErrorKind::NotFound)?)?;
            storage.read(&name, &mut bytes)?;
            memory::freeze(bytes)
        };
        TableFile::verify(&path, read().map_err(Error::storage(&path))?)
    }

    /// The free bytes, where the system says.
    pub(super) fn free_space(&self) -> Option<u64> {
        memory::free_on_disk(self.folder()?.path())
    }

    /// Waits until no other process is writing.
    pub(super) fn lock(&self, monitor: &Monitor, stop: &Stop) -> Result<Turn<'_>> {
        match self {
            Self::Folder(folder) => folder.lock(monitor, stop).map(Turn::Folder),
            Self::Storage(storage) => Ok(Turn::Storage(storage.as_ref())),
        }
    }

    pub(super) fn remove(&self, key: FileKey, turn: &Turn<'_>) -> Result<()> {
        let removed = match turn {
            Turn::Folder(_) => std::fs::remove_file(self.file(key)),
            Turn::Storage(storage) => storage.remove(&key.file_name()),
        };
        removed.map_err(Error::storage(&self.file(key)))
    }

    pub(super) fn publish(&self, key: FileKey, image: &[u8], turn: &Turn<'_>) -> Result<()> {
        match turn {
            Turn::Folder(lock) => {
                let mut file = lock.stage(key)?;
                file.write(image)?;
                file.publish()
            }
            Turn::Storage(storage) => {
                storage.write(&key.file_name(), image).map_err(Error::storage(&self.file(key)))
            }
        }
    }
}
