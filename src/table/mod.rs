//! Pattern databases: how entries are numbered, built, stored and looked up.

mod archive;
mod build;
mod file;
mod folder;
mod key;
mod layout;
mod lookup;
mod needs;
mod store;

pub use file::TableInfo;
pub use folder::TableFolder;
pub(crate) use key::{TableKey, check_size};
pub(crate) use layout::{Layout, MAX_GROUP, MapBlocks};
pub(crate) use lookup::{Table, Walk, rises};
pub(crate) use needs::{Needs, table_bytes};
pub(crate) use store::{Deadlines, Store};

#[cfg(test)]
mod tests;
