//! Solving as people do: finish a row or a column, never touch it again, and repeat on the smaller
//! board. The last 3x3 is solved exactly. It is quick on any size, and far from shortest.
//!
//! Where tiles are free or alike, each cell of a line takes the nearest one of its colour.

mod endgame;
mod pushing;
mod reducer;

use std::ops::Range;

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

pub(crate) use endgame::MAX_CELLS as EXACT_CELLS;
use reducer::Reducer;

use crate::{
    heuristic::one_tile,
    kernel::Counts,
    puzzle::{Move, Problem, Size, far_edge},
};

/// A solution of a solvable problem. Each `variant` goes about it a little differently.
pub(crate) fn reduce(problem: &Problem, variant: u64) -> (Vec<Move>, Counts) {
    if let Some(reversed) = (variant % 2 == 1).then(|| problem.reversed()).flatten() {
        let (moves, counts) = reduce(&reversed, variant - 1);
        return (Move::oriented(&moves, true), counts);
    }
    if let Some(moves) = one_tile::solution(problem) {
        return (moves, Counts::default());
    }
    if problem.size().is_line() {
        let mut reducer = Reducer::new(problem);
        let end = reducer.position.blank_home();
        reducer.move_blank(|cell| cell == end, None);
        return (problem.shortened(reducer.moves), reducer.counts);
    }
    let (mut moves, rest, mut counts) = finish_lines(problem, variant, |_, _| false);
    let (last, more) = endgame::shortest(&rest.narrowed().expect("it is solvable"));
    counts += more;
    last.into_iter().for_each(|direction| direction.add_to(&mut moves));
    (problem.shortened(moves), counts)
}

/// The first part of a reduction, and the smaller board that it leaves. It goes on to 3x3, unless
/// `is_enough` says so of the size that is left and the number of moves made.
pub(crate) fn finish_lines(
    problem: &Problem,
    variant: u64,
    is_enough: impl Fn(Size, usize) -> bool,
) -> (Vec<Move>, Problem, Counts) {
    let mut reduction = Reduction::new(problem, variant);
    loop {
        let [rows, cols] = reduction.left.each_ref().map(Range::len);
        let size = Size::new(rows, cols).expect("at least 2x2 is left");
        if rows.max(cols) <= 3 || is_enough(size, reduction.reducer.moves.len()) {
            return reduction.end(problem);
        }
        let takes_row = rows + usize::from(reduction.rng.random::<bool>()) > cols;
        reduction.finish_line(usize::from(!takes_row));
    }
}

/// The lines that a reduction may finish next: each as its axis, which is 0 for a row, and its number.
pub(crate) fn next_lines(problem: &Problem) -> impl Iterator<Item = (usize, usize)> {
    let (size, home) = (problem.size(), problem.target().blank_home);
    let (sides, home) = ([size.rows(), size.cols()], <[_; 2]>::from(size.row_col(home)));
    let axes = (0..2).filter(move |&axis| sides[axis] >= sides[1 - axis]);
    axes.map(move |axis| (axis, far_edge(&(0..sides[axis]), home[axis])))
}

/// The same as [`finish_lines`] for just one of those.
pub(crate) fn finish_line(problem: &Problem, axis: usize) -> (Vec<Move>, Problem, Counts) {
    let mut reduction = Reduction::new(problem, 0);
    reduction.finish_line(axis);
    reduction.end(problem)
}

struct Reduction {
    reducer: Reducer,
    /// The rows and the columns that are not finished.
    left: [Range<usize>; 2],
    rng: ChaCha8Rng,
}

impl Reduction {
    fn new(problem: &Problem, variant: u64) -> Self {
        let left = [0..problem.size().rows(), 0..problem.size().cols()];
        Self { reducer: Reducer::new(problem), left, rng: ChaCha8Rng::seed_from_u64(variant) }
    }

    fn finish_line(&mut self, axis: usize) {
        let Self { reducer, left, rng } = self;
        let size = reducer.position.size;
        let home = <[_; 2]>::from(size.row_col(reducer.position.blank_home()))[axis];
        let mut depths = Vec::from_iter(left[axis].clone());
        if far_edge(&left[axis], home) == left[axis].start {
            left[axis].start += 1;
        } else {
            left[axis].end -= 1;
            depths.reverse();
        }
        let mut places = Vec::from_iter(left[1 - axis].clone());
        if rng.random() {
            places.reverse();
        }
        reducer.preference.shuffle(rng);
        let cell = |place: usize, depth: usize| match axis {
            0 => depths[depth] * size.cols() + places[place],
            _ => places[place] * size.cols() + depths[depth],
        };
        fill_line(reducer, places.len(), cell);
    }

    fn end(self, problem: &Problem) -> (Vec<Move>, Problem, Counts) {
        let Self { reducer, left: [rows, cols], .. } = self;
        let rest = Problem::new(reducer.position, problem.target().clone()).part(rows, cols);
        (reducer.moves, rest, reducer.counts)
    }
}

/// `cell(place, depth)` is a cell of the unfinished part, which is at least four deep. The line to
/// finish is at depth 0.
fn fill_line(reducer: &mut Reducer, length: usize, cell: impl Fn(usize, usize) -> usize) {
    for home in (0..length - 2).map(|place| cell(place, 0)) {
        reducer.assign(home);
        reducer.move_tile(home, home, |at| at == home);
        reducer.locked[home] = true;
    }
    // The last tile cannot go in without moving the one before it, so they go in together.
    let pair = [cell(length - 2, 0), cell(length - 1, 0)];
    pair.into_iter().for_each(|home| reducer.assign(home));
    if pair.iter().any(|&home| reducer.place(home) != home) {
        let window: Vec<_> =
            (0..4).flat_map(|depth| [cell(length - 2, depth), cell(length - 1, depth)]).collect();
        reducer.move_tile(pair[0], pair[1], |at| at == pair[1]);
        reducer.locked[pair[1]] = true;
        reducer.move_tile(pair[1], cell(length - 1, 1), |at| window[..6].contains(&at));
        reducer.move_blank(|at| window.contains(&at), Some(reducer.place(pair[1])));
        reducer.place_pair(pair, &window);
    }
    pair.into_iter().for_each(|home| reducer.locked[home] = true);
}
