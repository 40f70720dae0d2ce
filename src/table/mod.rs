//! Pattern databases: how entries are numbered, built, stored and looked up.

mod archive;
mod build;
#[cfg(target_arch = "x86_64")]
mod compact;
mod file;
mod folder;
mod key;
mod layout;
mod lookup;
mod store;

#[cfg(target_arch = "x86_64")]
pub(crate) use compact::CompactLayout;
pub use file::TableInfo;
pub use folder::TableFolder;
pub(crate) use key::TableKey;
pub(crate) use layout::{Layout, MAX_GROUP};
pub(crate) use lookup::{Table, rises};
pub(crate) use store::{Needs, Store};

#[cfg(test)]
mod tests;
