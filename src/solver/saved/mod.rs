//! Searches that outlive their process: checkpoints, and jobs that many machines share.
//! docs/saved-formats.md describes the files.

mod checkpoint;
mod identity;
mod job;
mod journal;
mod plan;
mod sealed;
mod standing;

pub(super) use checkpoint::Checkpoint;
pub use job::{Job, Merged, Share};
