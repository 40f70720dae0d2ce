//! A lock that the system releases even if the process is killed.

use std::{
    fs::{File, TryLockError},
    io,
    path::Path,
};

use super::create_shared_file;

/// Locks a file until the result is dropped. `None` if another process has it locked.
///
/// The lock only saves work from being done twice, and no result may depend on it: some file systems
/// lock within one machine, and on those that have no locks every process gets it.
pub(crate) fn try_lock(path: &Path) -> io::Result<Option<File>> {
    create_shared_file(path)?;
    // NFS locks only a file that is open for writing, and Windows none that is open only for
    // appending. Reading is enough on a local disk, and may be all that the file's owner allows.
    let file = File::options().read(true).write(true).open(path);
    let file = file.or_else(|_| File::open(path))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Ok(None),
        // Such as ENOSYS on Lustre, or ENOLCK on NFS.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(Some(file)),
    }
}
