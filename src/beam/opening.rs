//! Makes a board small enough for the guess: sorts it coarsely, and finishes its outer lines.

use super::{
    Beam,
    coarse::CoarseBeam,
    learned::{Learned, Weights},
    sparse,
};
use crate::{
    kernel::Counts,
    puzzle::{Metric, Move, Problem, Size},
    reduce::{finish_line, finish_lines},
};

/// With more tiles, a narrow beam on the learned guess gets lost, and a wide one gains little.
const LAST_TILES: usize = 56;
/// Time is kept back for what follows the sort: about so many of its layers for each cell, and
/// so many where slides are counted.
const LAYERS_PER_CELL: f64 = 13.0;
const LAYERS_PER_CELL_IN_SLIDES: f64 = 22.0;

/// The moves, and the board that they leave.
pub(super) fn opening(
    problem: &Problem,
    weights: &Weights,
    beam: &Beam<'_>,
    counts: &mut Counts,
) -> (Vec<Move>, Problem) {
    let mut coarse = CoarseBeam::new(beam, &weights.windows);
    let mut moves = coarse.sort(problem, layers_after_sort(problem));
    let mut rest = problem.after(&moves);
    while !is_small(rest.size(), rest.required().count()) && !sparse::serves(rest.target()) {
        let (lines, smaller, _) = if coarse.is_due() {
            finish_lines(&rest, 0, |size, _| is_small(size, size.cells()))
        } else {
            let (most, axis) = coarse.finish_line(&rest, layers_after_sort(&rest));
            most.iter().for_each(|direction| direction.add_to(&mut moves));
            finish_line(&rest.after(&most), axis)
        };
        lines.iter().for_each(|direction| direction.add_to(&mut moves));
        rest = smaller;
    }
    *counts += coarse.counts;
    (moves, rest)
}

pub(super) fn is_small(size: Size, tiles: usize) -> bool {
    Learned::serves(size) && tiles <= LAST_TILES
}

/// A free tile is less work, but the blank still has to pass it.
fn layers_after_sort(problem: &Problem) -> f64 {
    let per_cell = match problem.target().metric {
        Metric::Single => LAYERS_PER_CELL,
        Metric::Multi => LAYERS_PER_CELL_IN_SLIDES,
    };
    per_cell * ((problem.size().cells() * problem.required().count()) as f64).sqrt()
}
