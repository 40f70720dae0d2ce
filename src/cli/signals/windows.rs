//! Ctrl-C in a console.

use super::{INTERRUPTED, stop};

pub fn listen() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(|| stop(INTERRUPTED))
}

/// Here a process cannot die of a signal, so the exit code has to do.
pub fn die_if_interrupted() {}
