//! One wrong bit in a table spoils every value below it. So work is saved only once the tables that
//! it rests on have been hashed again.

use std::{sync::Mutex, time::Duration};

use crate::{Result, heuristic::Opened, system::Instant};

/// Fails if one of their tables has changed since it was opened.
pub(super) fn verify_again<'a>(heuristics: impl IntoIterator<Item = &'a Opened>) -> Result<()> {
    Opened::distinct_files(heuristics).iter().try_for_each(|file| file.verify_again())
}

/// Work whose tables were still sound after it was done. Checkpoints and jobs write nothing else.
pub(crate) struct Confirmed<T>(T);

impl<T> Confirmed<T> {
    pub fn into_inner(self) -> T {
        self.0
    }
}

/// The heuristics that searches may have used since the last hash.
#[derive(Default)]
pub(crate) struct TablesInUse {
    heuristics: Mutex<Vec<Opened>>,
    hashing_time: Mutex<Duration>,
}

impl TablesInUse {
    pub fn note(&self, heuristic: &Opened) {
        let mut all = self.heuristics.lock().expect("not poisoned");
        if address(heuristic).is_some() && all.iter().all(|own| address(own) != address(heuristic))
        {
            all.push(heuristic.clone());
        }
    }

    pub fn confirm<T>(&self, work: T) -> Result<Confirmed<T>> {
        let (started, mut all) = (Instant::now(), self.heuristics.lock().expect("not poisoned"));
        // One that nothing else holds before the hash cannot be used after it.
        let is_held = |own: &&Opened| own.sharing().is_some_and(|(_, holders)| holders > 1);
        let held = all.iter().filter(is_held).cloned().collect();
        verify_again(&*all)?;
        *all = held;
        *self.hashing_time.lock().expect("not poisoned") = started.elapsed();
        Ok(Confirmed(work))
    }

    /// What the last hash took.
    pub fn hashing_time(&self) -> Duration {
        *self.hashing_time.lock().expect("not poisoned")
    }
}

fn address(heuristic: &Opened) -> Option<usize> {
    heuristic.sharing().map(|(address, _)| address)
}
