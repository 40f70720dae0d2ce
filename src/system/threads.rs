//! The threads of one solver.

use crate::{Error, Result};

/// With no pool, work runs on the calling thread.
pub(crate) struct Threads(Option<rayon::ThreadPool>);

impl Threads {
    pub fn start(threads: usize) -> Result<Self> {
        if cfg!(target_family = "wasm") {
            return Ok(Self(None));
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.map(|pool| Self(Some(pool)))
            .map_err(|cause| Error::usage(format!("cannot start {threads} threads: {cause}")))
    }

    /// Runs `work` with these threads as rayon's.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.0 {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }
}
