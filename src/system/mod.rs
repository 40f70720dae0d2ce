//! What the rest of the crate needs from the machine and from its caller.

pub(crate) mod files;
pub(crate) mod memory;
mod memory_limit;
mod monitor;

pub use monitor::{Cancel, Event};
pub(crate) use monitor::{Monitor, Stop};
