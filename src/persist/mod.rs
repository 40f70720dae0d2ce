//! The files of searches that outlive their process: checkpoints, and jobs that many machines
//! share. docs/long-searches.md describes them.

mod checkpoint;
mod identity;
mod journal;
pub(crate) mod round;
pub(crate) mod sealed;
mod standing;

pub(crate) use checkpoint::{Checkpoint, InHand};
pub(crate) use identity::Identity;
pub(crate) use standing::Standing;
