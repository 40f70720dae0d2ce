//! What the rest of the crate needs from the machine and from its caller.

pub(crate) mod files;
pub(crate) mod memory;
pub(crate) mod memory_limit;
mod monitor;
mod periodic;

pub use monitor::{Activity, Cancel, Event};

pub(crate) use monitor::{Monitor, Stop};
pub(crate) use periodic::Periodic;
/// The one clock that the library reads, so that a platform without it can put another in its place.
pub(crate) use std::time::Instant;
