//! One search, or one batch, shared out over a folder that many machines can see.
//!
//! A job goes in *rounds*. In each, every open board has one iteration, whose units are dealt into
//! *pieces*, and the pieces into *shares*. A solution that turns up makes the next round smaller.

mod merge;
mod split;
mod work;

use std::path::PathBuf;

pub use merge::Merged;
pub use work::Share;

use crate::{Result, persist::round::Round};

/// A folder that holds a search for many processes to share: [`split`](Self::split) once, then
/// [`work`](Self::work) on each [`pending`](Self::pending) share anywhere, then
/// [`merge`](Self::merge), until that has the results.
#[derive(Clone, Debug)]
pub struct Job {
    folder: PathBuf,
}

impl Job {
    /// The most shares in a job.
    pub const MAX_SHARES: usize = 100_000;

    /// The job in this folder, which `split` creates.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// The numbers of the shares that the present round still needs, counted from 1.
    pub fn pending(&self) -> Result<Vec<usize>> {
        let round = Round::read(&self.folder)?;
        Ok(round.gather()?.lacking.into_iter().map(|(share, _)| share).collect())
    }
}
