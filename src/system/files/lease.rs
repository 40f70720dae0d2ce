//! Keeps a folder to one process, also where file locks are missing or do not reach other machines.
//!
//! A process puts a lease file of its own into the folder, and holds the folder if it then sees no
//! other. Of two that do so at once, at least one sees the other. The holder keeps changing its file,
//! so a file that stays the same has lost its holder. No two clocks are compared.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
    sync::mpsc::{self, RecvTimeoutError, Sender},
    thread::{self, JoinHandle},
    time::{Duration, Instant, UNIX_EPOCH},
};

use super::owned;
use crate::system::process::Process;

const EXTENSION: &str = "lease";
const RENEW_EVERY: Duration = Duration::from_secs(1);
const EXPIRES_AFTER: Duration = Duration::from_secs(10);
const LOOK_EVERY: Duration = Duration::from_millis(50);

pub(crate) struct Lease {
    path: PathBuf,
    /// The thread ends when the sender is dropped.
    renewer: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Lease {
    /// `None` if another process or thread has the folder. It takes a second to see that, and ten
    /// to see that a holder on another machine was killed.
    pub fn take(folder: &Path) -> io::Result<Option<Self>> {
        // In a shared folder, another user's file may be impossible to delete.
        let mut expired = Vec::new();
        loop {
            let mut lease = Self { path: owned::create(folder, EXTENSION)?.1, renewer: None };
            let mut others = owned::list(folder, EXTENSION)?;
            others.retain(|(path, _)| *path != lease.path && !expired.contains(path));
            if others.is_empty() {
                lease.start_renewing()?;
                return Ok(Some(lease));
            }
            drop(lease);
            for (path, holder) in others {
                if is_in_force(&path, holder)? {
                    return Ok(None);
                }
                let _ = fs::remove_file(&path);
                expired.push(path);
            }
            // Two that have both stepped back must not come again at the same moment.
            let chance = UNIX_EPOCH.elapsed().map_or(0, |now| now.subsec_micros() % 1000);
            thread::sleep(LOOK_EVERY * chance / 1000);
        }
    }

    /// Whether it has expired and another process has taken the folder, as can happen while this
    /// one is suspended.
    pub fn is_lost(&self) -> bool {
        matches!(self.path.try_exists(), Ok(false))
    }

    fn start_renewing(&mut self) -> io::Result<()> {
        let ((sender, ended), path) = (mpsc::channel(), self.path.clone());
        let renew = move || {
            for count in 0u64.. {
                // NFS shows a write to other machines once the file is closed.
                let file = File::options().write(true).open(&path);
                let _ = file.and_then(|mut file| file.write_all(count.to_string().as_bytes()));
                if ended.recv_timeout(RENEW_EVERY) != Err(RecvTimeoutError::Timeout) {
                    break;
                }
            }
        };
        self.renewer = Some((sender, thread::Builder::new().spawn(renew)?));
        Ok(())
    }
}

/// Watches a lease file until that is known. A process with the holder's number proves nothing, since
/// numbers are used again.
fn is_in_force(path: &Path, holder: Process) -> io::Result<bool> {
    let (started, mut first) = (Instant::now(), None);
    while !holder.has_ended() && started.elapsed() < EXPIRES_AFTER {
        let count = match fs::read(path) {
            Err(cause) if is_gone(&cause) => break,
            count => count?,
        };
        if holder.is_suspended() || *first.get_or_insert_with(|| count.clone()) != count {
            return Ok(true);
        }
        thread::sleep(LOOK_EVERY);
    }
    Ok(false)
}

fn is_gone(cause: &io::Error) -> bool {
    matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::StaleNetworkFileHandle)
}

impl Drop for Lease {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.renewer.take() {
            drop(sender);
            let _ = thread.join();
        }
        let _ = fs::remove_file(&self.path);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn of_many_that_start_at_once_exactly_one_gets_the_folder() {
        let (folder, start) = (tempfile::tempdir().unwrap(), Barrier::new(8));
        let take = || {
            start.wait();
            Lease::take(folder.path()).unwrap()
        };
        let taken = thread::scope(|scope| {
            [(); 8].map(|()| scope.spawn(take)).map(|thread| thread.join().unwrap())
        });
        assert_eq!(taken.iter().flatten().count(), 1);
        drop(taken);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }

    #[test]
    fn a_lease_that_is_not_renewed_passes_on_and_its_holder_can_tell() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tilebase-0123456789abcdef-1-0.lease");
        fs::write(&path, "7").unwrap();
        let elsewhere = Lease { path, renewer: None };
        assert!(!elsewhere.is_lost());
        let here = Lease::take(folder.path()).unwrap().unwrap();
        assert!(elsewhere.is_lost() && !here.is_lost());
    }
}
