//! A lock that ends with its holder, even one that has forked or is killed.

use std::{
    fs::{File, TryLockError},
    io::{self, Seek, Write},
    path::Path,
    thread,
    time::{Duration, Instant},
};

use super::create_shared_file;
use crate::system::process::Process;

/// A holder that can write to the file has put its name there within this time.
const NAMED_WITHIN: Duration = Duration::from_secs(2);
const LOOK_EVERY: Duration = Duration::from_millis(1);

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
        let is_writable = file.is_ok();
        let mut file = file.or_else(|_| File::open(path))?;
        let started = Instant::now();
        loop {
            match file.try_lock() {
                Ok(()) => break,
                Err(TryLockError::WouldBlock) => {}
                // Such as ENOSYS on Lustre, or ENOLCK on NFS.
                Err(TryLockError::Error(_)) => return Ok(Some(Self { held: None })),
            }
            let name = file.rewind().and_then(|()| io::read_to_string(&file)).ok();
            // The holder is taking the lock or letting it go, or was killed while it did.
            let is_nameless = is_writable && name.as_deref() == Some("");
            if !is_nameless || started.elapsed() > NAMED_WITHIN {
                // The forks of a killed holder keep its lock, though none of them does its work.
                let holder = name.as_deref().and_then(Process::parse);
                let is_abandoned = is_nameless || holder.is_some_and(Process::has_ended);
                return Ok(is_abandoned.then_some(Self { held: None }));
            }
            thread::sleep(LOOK_EVERY);
        }
        let holder = Process::current();
        let _ = file.set_len(0).and_then(|()| file.write_all(holder.to_string().as_bytes()));
        Ok(Some(Self { held: Some((file, holder)) }))
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_living_holder_keeps_others_out_until_it_lets_go() {
        let folder = tempfile::tempdir().unwrap();
        let take = || Lock::try_take(&folder.path().join("lock")).unwrap();
        let first = take().unwrap();
        assert!(take().is_none());
        drop(first);
        assert!(take().unwrap().held.is_some());
    }

    /// Only Unix has forks.
    #[cfg(unix)]
    #[test]
    fn the_fork_of_a_killed_holder_keeps_nobody_out_whether_or_not_that_had_its_name_there() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("lock");
        let ended = Process { number: i32::MAX as u32, ..Process::current() };
        for name in [ended.to_string(), String::new()] {
            let mut inherited = File::create(&path).unwrap();
            inherited.lock().unwrap();
            inherited.write_all(name.as_bytes()).unwrap();
            assert!(Lock::try_take(&path).unwrap().is_some(), "{name:?}");
            inherited.unlock().unwrap();
        }
    }
}
