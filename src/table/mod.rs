//! Pattern databases: how entries are numbered, built, stored and looked up.
//!
//! A [`Table`] counts the moves of one group of tiles, so that tables add up. A
//! [`projection`] table counts all moves. Both kinds share the files, the folder and the store.

#[cfg(not(target_family = "wasm"))]
mod archive;
mod build;
mod file;
mod folder;
mod key;
mod layout;
mod lookup;
mod needs;
pub(crate) mod projection;
mod source;
mod store;

pub use file::TableInfo;
pub use folder::TableFolder;
pub(crate) use key::{FileKey, TableKey, check_size};
pub(crate) use layout::{Layout, MAX_GROUP, MapBlocks};
pub(crate) use lookup::{Table, Walk, rises};
pub(crate) use needs::{Needs, table_bytes};
pub(crate) use source::Source;
pub use source::TableStorage;
pub(crate) use store::{Deadlines, Store};

#[cfg(test)]
mod tests;
