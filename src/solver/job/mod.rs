//! One search, or one batch, shared out over a folder that many machines can see.
//!
//! A job goes in *rounds*. In each, every open board has one iteration, whose units are dealt into
//! *pieces*, and the pieces into *shares*. A solution that turns up makes the next round smaller.

mod merge;
mod split;
mod work;

use std::path::{Path, PathBuf};

pub use merge::Merged;
pub use work::Share;

use super::{Attempt, Call};
use crate::{
    Result,
    persist::{
        InHand,
        round::{Round, Task},
    },
    proof::Ledger,
};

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

impl Call<'_> {
    /// An attempt that holds a task's iteration, if it has one. `path` is the manifest's.
    fn take_up(&self, task: &Task, ledger: Ledger, path: &Path) -> Result<Option<Attempt>> {
        let (puzzle, standing) = (&task.entry.puzzle, task.standing.clone());
        let attempt = task.iteration.clone().and_then(|own| Some((own, self.start(puzzle, None)?)));
        let Some((saved, mut attempt)) = attempt else { return Ok(None) };
        let in_hand = InHand {
            standing,
            effort: Default::default(),
            iteration: Some((saved, ledger)),
            assignments: None,
        };
        attempt.restore(puzzle, in_hand, path).map(|()| Some(attempt))
    }
}
