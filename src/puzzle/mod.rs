//! Boards, goals and moves: the rules of the game, with no search.

mod assignment;
mod board;
mod cells;
mod colours;
mod goal;
mod goal_image;
mod labelled;
mod metric;
mod moves;
mod numbering;
mod only;
mod position;
mod problem;
mod random;
mod size;
mod statement;
mod symmetry;
mod target;

pub use board::{Board, BoardError};
pub(crate) use cells::{CellSet, Grid, MAX_SET_CELLS, cells_of, set_of};
pub use colours::{ColourGrid, Colours};
pub use goal::Goal;
pub use goal_image::GoalImage;
pub use labelled::{Label, LabelledGoal};
pub use metric::Metric;
pub use moves::Move;
pub use numbering::Numbering;
pub use only::Only;
pub(crate) use position::Position;
pub(crate) use problem::Problem;
pub use random::RandomBoards;
pub use size::Size;
pub use statement::Puzzle;
pub(crate) use symmetry::Symmetry;
pub(crate) use target::Target;
