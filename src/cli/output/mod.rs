//! Everything that goes to stdout or to a file.

pub mod cells;
pub mod comparison;
pub mod file;
pub mod grids;
pub mod human;
pub mod markup;
pub mod plot;
pub mod row;
pub mod solutions;
pub mod steps;
