//! Files in folders that several processes, machines and users share.

mod atomic;
mod folder;
mod lock;

pub(crate) use atomic::{AtomicFile, remove_abandoned};
pub(crate) use folder::{create_folder, create_shared_file, create_shared_folder};
pub(crate) use lock::try_lock;
