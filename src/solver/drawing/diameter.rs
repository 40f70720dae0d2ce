//! How far from its goal a board can be, where that has been published.

use crate::puzzle::{Board, Metric};

/// The shorter side, the longer side, and the most single and multi-tile moves to a goal with its
/// blank in a corner. They are from OEIS A151944 and lightln2/SlidingTilesSolver.
const KNOWN: [(usize, usize, [u32; 2]); 6] = [
    (2, 6, [80, 41]),
    (2, 7, [108, 52]),
    (2, 8, [140, 57]),
    (3, 4, [53, 33]),
    (3, 5, [84, 44]),
    (4, 4, [80, 43]),
];

/// No board needs more moves to reach this goal. Smaller sizes are quicker to count than to list.
pub(super) fn at_most(goal: &Board, metric: Metric) -> Option<u32> {
    let (rows, cols) = (goal.size().rows(), goal.size().cols());
    let sides = (rows.min(cols), rows.max(cols));
    let (.., most) = KNOWN.into_iter().find(|&(short, long, _)| (short, long) == sides)?;
    // Any board can go by way of the goal with its blank moved to the nearest corner.
    let (row, col) = goal.size().row_col(goal.blank());
    let to_corner = [row.min(rows - 1 - row), col.min(cols - 1 - col)];
    let moves: usize = to_corner.iter().map(|steps| steps.div_ceil(metric.reach())).sum();
    Some(most[usize::from(metric == Metric::Multi)] + moves as u32)
}
