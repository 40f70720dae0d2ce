//! Pattern databases: how entries are numbered, built, stored and looked up.
//!
//! An [`additive`] table counts the moves of one group of tiles, so that tables add up. A
//! [`projection`] table counts all moves, and a [`walking`] table those along one axis. Each is a
//! [`TableKind`], and all else here serves any kind.

mod additive;
#[cfg(not(target_family = "wasm"))]
mod archive;
mod file;
mod folder;
mod kind;
mod kinds;
pub(crate) mod projection;
mod source;
mod store;
mod walking;

pub(crate) use additive::{
    Layout, MAX_GROUP, MapBlocks, Table, TableKey, Walk, check_size, distances, rises, table_bytes,
};
pub(crate) use file::TableFile;
pub use file::TableInfo;
pub use folder::TableFolder;
pub(crate) use kind::TableKind;
pub(crate) use kinds::Keys;
pub(crate) use source::TableSource;
pub use source::TableStorage;
pub(crate) use store::{Deadlines, Needs, Store};
pub(crate) use walking::{Escapes, Spreads, Walking, WalkingKey};
