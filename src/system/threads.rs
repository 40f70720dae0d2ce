//! The threads of one solver.

use std::sync::Arc;

use crate::{Error, Result};

/// With no pool, work runs on the calling thread.
#[derive(Clone)]
pub(crate) struct Threads(Option<Arc<rayon::ThreadPool>>);

impl Threads {
    pub fn start(threads: usize) -> Result<Self> {
        if cfg!(target_family = "wasm") {
            return Ok(Self(None));
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.map(|pool| Self(Some(Arc::new(pool))))
            .map_err(|cause| Error::usage(format!("cannot start {threads} threads: {cause}")))
    }

    /// Starts `work` on one of them.
    pub fn spawn(&self, work: impl FnOnce() + Send + 'static) {
        match &self.0 {
            Some(pool) => pool.spawn(work),
            None => work(),
        }
    }

    /// Runs `work` with these threads as rayon's.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.0 {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }
}
