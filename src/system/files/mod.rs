//! Files in folders that several processes, machines and users share.

mod atomic;
mod folder;
mod lease;
mod lock;
mod owned;

pub(crate) use atomic::{AtomicFile, remove_abandoned};
pub(crate) use folder::{create_folder, create_shared_file, create_shared_folder};
pub(crate) use lease::Lease;
pub(crate) use lock::Lock;
