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
mod needs;
mod store;

#[cfg(target_arch = "x86_64")]
pub(crate) use compact::CompactLayout;
pub use file::TableInfo;
pub use folder::TableFolder;
pub(crate) use key::{TableKey, check_size};
pub(crate) use layout::{Layout, MAX_GROUP};
pub(crate) use lookup::{Table, rises};
pub(crate) use needs::{Needs, table_bytes};
pub(crate) use store::Store;

#[cfg(test)]
mod tests;
