//! What the rest of the crate needs from the machine and from its caller.

pub(crate) mod files;
pub(crate) mod memory;
pub(crate) mod memory_limit;
mod monitor;
mod periodic;
mod process;
mod threads;

pub use monitor::{Activity, Cancel, Event};

pub(crate) use monitor::{Monitor, Stop};
pub(crate) use periodic::Periodic;
pub(crate) use threads::Threads;
/// That of `std`, except in a browser, which has none.
pub(crate) use web_time::Instant;
