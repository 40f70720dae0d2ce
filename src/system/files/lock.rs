//! A lock that ends with its holder, even one that has forked or is killed.

use std::{
    fs::{File, TryLockError},
    io::{self, Read, Write},
    path::Path,
};

use super::create_shared_file;
use crate::system::process::Process;

/// A locked file, which holds the name of its holder.
///
/// The lock only saves work from being done twice, and no result may depend on it: some file systems
/// lock within one machine, and on those that have no locks every process gets it.
pub(crate) struct Lock {
    /// `None` if the system could not give the lock, and nobody is known to have it.
    held: Option<(File, Process)>,
}

impl Lock {
    /// `None` if another process or thread has it.
    pub fn try_take(path: &Path) -> io::Result<Option<Self>> {
        create_shared_file(path)?;
        // NFS locks only a file that is open for writing, and Windows none that is open only for
        // appending. Reading is enough on a local disk, and may be all that the file's owner allows.
        let file = File::options().read(true).write(true).open(path);
        let mut file = file.or_else(|_| File::open(path))?;
        Ok(match file.try_lock() {
            Ok(()) => {
                let holder = Process::current();
                let _ =
                    file.set_len(0).and_then(|()| file.write_all(holder.to_string().as_bytes()));
                Some(Self { held: Some((file, holder)) })
            }
            // The forks of a killed holder keep its lock, though none of them does its work.
            Err(TryLockError::WouldBlock) => {
                holder(&file).is_some_and(Process::has_ended).then_some(Self { held: None })
            }
            // Such as ENOSYS on Lustre, or ENOLCK on NFS.
            Err(TryLockError::Error(_)) => Some(Self { held: None }),
        })
    }
}

fn holder(mut file: &File) -> Option<Process> {
    let mut name = String::new();
    file.read_to_string(&mut name).ok().and(Process::parse(&name))
}

impl Drop for Lock {
    /// Closing the file is not enough, since a fork has it open too.
    fn drop(&mut self) {
        if let Some((file, _)) = self.held.take_if(|(_, holder)| *holder == Process::current()) {
            let _ = file.set_len(0);
            let _ = file.unlock();
        }
    }
}
