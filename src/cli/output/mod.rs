//! Everything that goes to stdout or to a file.

pub mod animation;
pub mod human;
pub mod record;
pub mod solutions;
