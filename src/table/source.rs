//! Where a store's tables come from and go to: a folder, or the caller's own storage.

use std::{io, path::Path, sync::Arc};

use super::{TableFolder, file::TableFile, folder::WriteLock};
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
pub(crate) enum TableSource {
    Folder(TableFolder),
    Storage(Arc<dyn TableStorage>),
}

impl From<TableFolder> for TableSource {
    fn from(folder: TableFolder) -> Self {
        Self::Folder(folder)
    }
}

/// The sole right to write to a source.
pub(super) enum WriteAccess<'a> {
    Folder(WriteLock<'a>),
    Storage(&'a dyn TableStorage),
}

impl TableSource {
    pub fn folder(&self) -> Option<&TableFolder> {
        if let Self::Folder(folder) = self { Some(folder) } else { None }
    }

    /// Empty for a storage.
    pub fn path(&self) -> &Path {
        self.folder().map_or(Path::new(""), TableFolder::path)
    }

    pub fn has(&self, name: &str) -> bool {
        match self {
            Self::Folder(folder) => folder.path().join(name).exists(),
            Self::Storage(storage) => storage.length(name).is_some(),
        }
    }

    pub(super) fn open(&self, name: &str) -> Result<TableFile> {
        let path = self.path().join(name);
        let Self::Storage(storage) = self else { return TableFile::open(&path) };
        let read = || {
            let mut bytes = memory::zeroed(storage.length(name).ok_or(io::ErrorKind::NotFound)?)?;
            storage.read(name, &mut bytes)?;
            memory::freeze(bytes)
        };
        TableFile::verify(&path, read().map_err(Error::storage(&path))?)
    }

    /// The free bytes, where the system says.
    pub fn free_space(&self) -> Option<u64> {
        memory::free_on_disk(self.folder()?.path())
    }

    /// Waits until no other process is writing.
    pub(super) fn lock(&self, monitor: &Monitor, stop: &Stop) -> Result<WriteAccess<'_>> {
        match self {
            Self::Folder(folder) => folder.lock(monitor, stop).map(WriteAccess::Folder),
            Self::Storage(storage) => Ok(WriteAccess::Storage(storage.as_ref())),
        }
    }

    pub(super) fn remove(&self, name: &str, access: &WriteAccess<'_>) -> Result<()> {
        let removed = match access {
            WriteAccess::Folder(_) => std::fs::remove_file(self.path().join(name)),
            WriteAccess::Storage(storage) => storage.remove(name),
        };
        removed.map_err(Error::storage(&self.path().join(name)))
    }

    pub(super) fn publish(&self, name: &str, image: &[u8], access: &WriteAccess<'_>) -> Result<()> {
        match access {
            WriteAccess::Folder(lock) => {
                let mut file = lock.stage(name)?;
                file.write(image)?;
                file.publish()
            }
            WriteAccess::Storage(storage) => {
                storage.write(name, image).map_err(Error::storage(&self.path().join(name)))
            }
        }
    }
}
