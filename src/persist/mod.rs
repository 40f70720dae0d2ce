//! The files of searches that outlive their process: checkpoints, and jobs that many machines
//! share. docs/long-searches.md describes them.

mod checkpoint;
mod identity;
mod journal;
pub(crate) mod round;
pub(crate) mod sealed;
mod spool;
mod standing;

pub(crate) use checkpoint::{Checkpoint, InHand, Progress};
pub(crate) use identity::{Identifier, Identity};
pub(crate) use spool::Spool;
pub(crate) use standing::Standing;
