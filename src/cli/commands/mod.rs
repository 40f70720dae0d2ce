//! One file a command.

pub mod bench;
pub mod build;
pub mod census;
pub mod check;
pub mod compare;
pub mod estimate;
pub mod generate;
pub mod job;
pub mod manual;
pub mod solve;
pub mod tables;
pub mod tune;
