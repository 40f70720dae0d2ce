//! What the rest of the crate needs from the machine and from its caller.

pub(crate) mod memory;
mod monitor;

pub use monitor::{Cancel, Event};
pub(crate) use monitor::{Monitor, Stop};
