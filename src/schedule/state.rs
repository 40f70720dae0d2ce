//! All that the choice of a step depends on.

use super::{Available, History, Time, Workload};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    /// A solution at once, improved until it is proved.
    Improve,
    /// Iterations alone, from the lower bound up.
    Deepen,
    /// The one iteration at the length of the best solution.
    Enumerate,
}

#[derive(Clone, Copy)]
pub(crate) struct State<'a> {
    pub aim: Aim,
    pub cells: usize,
    pub lower: u32,
    pub upper: Option<u32>,
    /// The difference between one possible length and the next.
    pub stride: u32,
    /// Whether it counts single moves to one goal board.
    pub is_standard: bool,
    /// Whether iterations have a weight, of which their samples know nothing.
    pub is_weighted: bool,
    /// Whether a solution some percent above the lower bound will do. `upper` is then the lower bound that
    /// would make the best one good enough.
    pub is_within: bool,
    /// Whether the solver picks the heuristic, and not the user.
    pub is_heuristic_free: bool,
    /// What one node of this board and heuristic costs.
    pub node_cost: f64,
    /// How many processes will share the last iteration. Beams are not shared.
    pub processes: usize,
    /// The bytes that a search may take.
    pub memory: u64,
    pub time: Time,
    pub history: &'a History,
    pub rankings: Rankings,
    pub available: Available<'a>,
    pub workload: Workload,
}

/// What beams can rank by.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rankings {
    /// Whether the heuristic serves the backward search too.
    pub has_backward: bool,
    /// The memory of a beam for each unit of its width, on the heuristic.
    pub heuristic_bytes: usize,
    /// The same on a guess that needs no tables, if it is to be used.
    pub guess_bytes: Option<usize>,
    /// Whether the board is too large for the guess, or for its time limit, until some of its lines have been finished.
    pub has_opening: bool,
    /// Whether the heuristic has projection tables.
    pub is_projected: bool,
    /// Whether the guess is worth running from the goal too. If not, many tiles are free.
    pub has_backward_guess: bool,
}
