//! Boards, goals and moves: the rules of the game, with no search.

mod board;
mod cells;
mod goal;
mod moves;
mod problem;
mod random;
mod size;
mod symmetry;

pub use board::{Board, BoardError};
pub(crate) use cells::{CellSet, Grid, MAX_SET_CELLS, cells_of, set_of};
pub use goal::Goal;
pub use moves::Move;
pub(crate) use problem::Position;
pub use problem::Puzzle;
pub use random::RandomBoards;
pub use size::Size;
pub(crate) use symmetry::Symmetry;
