//! Shortest solutions of sliding-tile puzzles, proved with IDA* and pattern databases.
//!
//! ```
//! use tilebase::{Goal, Options, Puzzle, Solver, Status};
//!
//! let puzzle = Puzzle::new("1 2 3/5 0 6/7 8 4".parse()?, Goal::Last)?;
//! let solution = Solver::new(Options::new())?.solve(&puzzle)?;
//! assert_eq!(solution.status, Status::Optimal);
//! assert_eq!(solution.length(), Some(12));
//! # Ok::<(), tilebase::Error>(())
//! ```
//!
//! A [`Solver`] builds the tables that its puzzles are worth and keeps them in a [`TableFolder`].
//! The library never prints: see [`Options::on_event`] and [`Options::cancel`].
//!
//! | To | Use |
//! |---|---|
//! | ask for anything but a shortest solution: an algorithm, a limit, a metric, a checkpoint | [`Request`] and [`Solver::call`] |
//! | solve many boards | [`BoardReader`] or [`RandomBoards`], and [`Solver::solve_all`] or [`Call::solve_all`] |
//! | count the boards at every distance, or draw some at one | [`Call::census`] and [`Call::boards_at`] |
//! | find the mistakes in a game, or give hints | [`Call::review`] and [`Puzzle::with_known`] |
//! | write a result as the command does | [`Record`] |
//! | choose the partitions | [`Heuristic`] and [`Solver::build`] |
//! | guide your own search by the tables | [`Evaluator`] and [`Cursor`] |
//! | search or compare with your own heuristic | [`CustomHeuristic`] |
//! | read a table's distances | [`Pattern`] |
//! | predict or share out a long proof | [`Call::estimate`] and [`Job`] |
//! | compare and tune heuristics | [`Study`] |
//!
//! `examples/` has programs for batches, hints, partitions and your own search. The default feature, `cli`,
//! is only for the command line: turn it off with `default-features = false`.

#[cfg(feature = "cli")]
extern crate self as tilebase;

mod beam;
mod classic;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod engine;
mod error;
mod heuristic;
mod kernel;
mod notation;
mod persist;
mod plan;
mod proof;
mod puzzle;
mod reduce;
mod request;
mod resources;
mod schedule;
mod search;
mod solver;
mod study;
mod system;
mod table;

#[cfg(feature = "train")]
#[doc(hidden)]
pub use beam::train_guess;
pub use error::{Error, Message, Result, SavedFault, Setting, TableFault};
pub use heuristic::{
    Cursor, CustomError, CustomHeuristic, Evaluator, Group, Heuristic, Library, Pattern, TableSet,
};
pub use notation::{
    Answer, AnswerReader, Assumed, BoardReader, Claim, Entry, Misplay, Mover, Notation, Scramble,
    Spelling, Tap,
};
pub use puzzle::{
    Board, BoardError, ColourGrid, Colours, Goal, GoalImage, Label, LabelledGoal, Metric, Move,
    Numbering, Only, Puzzle, RandomBoards, Size,
};
pub use request::{Algorithm, Request, RequestOption};
pub use search::TracedIteration;
pub use solver::{
    Answered, Bench, Call, Census, Estimate, Job, Merged, Mistake, MistakeRecord, Options, Record,
    Review, ReviewRecord, Share, ShortestSolutions, Solution, Solver, Status,
};
pub use study::{
    Comparison, Measured, Ratio, Reference, Study, SummaryRecord, Trial, TrialRecord, Tuned, Tuning,
};
pub use system::{Activity, Cancel, Event};
pub use table::{TableFolder, TableInfo, TableStorage};
