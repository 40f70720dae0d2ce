//! Solving as people do: finish a row or a column, never touch it again, and repeat on the smaller
//! board. The last 3x3 is solved exactly. It is quick on any size, and far from shortest.
//!
//! Where tiles are free or alike, each cell of a line takes the nearest one of its colour.

mod endgame;
mod reducer;

use std::ops::Range;

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

pub(crate) use endgame::MAX_CELLS as EXACT_CELLS;
use reducer::Reducer;

use crate::{
    heuristic::one_tile,
    kernel::Counts,
    puzzle::{Move, Problem, Size},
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
    let (size, mut rng) = (problem.size(), ChaCha8Rng::seed_from_u64(variant));
    let mut reducer = Reducer::new(problem);
    let (home_row, home_col) = size.row_col(reducer.position.blank_home());
    let (mut rows, mut cols) = (0..size.rows(), 0..size.cols());
    while rows.len().max(cols.len()) > 3 && !is_enough(size_left(&rows, &cols), reducer.moves.len())
    {
        let takes_row = rows.len() + usize::from(rng.random::<bool>()) > cols.len();
        let (across, along, home) =
            if takes_row { (&mut rows, &cols, home_row) } else { (&mut cols, &rows, home_col) };
        // Work from the edge that is farther from the blank's home.
        let from_start = home - across.start >= across.end - 1 - home;
        let depths: Vec<_> =
            if from_start { across.clone().collect() } else { across.clone().rev().collect() };
        *across =
            if from_start { across.start + 1..across.end } else { across.start..across.end - 1 };
        let mut places: Vec<_> = along.clone().collect();
        if rng.random() {
            places.reverse();
        }
        reducer.preference.shuffle(&mut rng);
        let cell = |place: usize, depth: usize| match takes_row {
            true => depths[depth] * size.cols() + places[place],
            false => places[place] * size.cols() + depths[depth],
        };
        finish_line(&mut reducer, places.len(), cell);
    }
    let rest = Problem::new(reducer.position, problem.target().clone()).part(rows, cols);
    (reducer.moves, rest, reducer.counts)
}

fn size_left(rows: &Range<usize>, cols: &Range<usize>) -> Size {
    Size::new(rows.len(), cols.len()).expect("at least 2x2 is left")
}

/// `cell(place, depth)` is a cell of the unfinished part, which is at least four deep. The line to
/// finish is at depth 0.
fn finish_line(reducer: &mut Reducer, length: usize, cell: impl Fn(usize, usize) -> usize) {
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
