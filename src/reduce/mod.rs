//! Solving as people do: finish a row or a column, never touch it again, and repeat on the smaller
//! board. The last 3x3 is solved exactly. It is quick on any size, and far from shortest.

mod endgame;
mod player;

use std::ops::Range;

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

pub(crate) use endgame::MAX_CELLS as EXACT_CELLS;
use player::Player;

use crate::{
    kernel::Counts,
    puzzle::{Move, Position, Size},
};

/// A solution of a solvable position. Each `variant` goes about it a little differently.
pub(crate) fn reduce(position: &Position, variant: u64) -> (Vec<Move>, Counts) {
    if variant % 2 == 1 {
        let (moves, counts) = reduce(&position.reversed(), variant - 1);
        return (Move::oriented(&moves, true), counts);
    }
    if position.size.is_line() {
        let mut player = Player::new(position.clone());
        player.lead_blank(|cell| cell == position.blank_home(), None);
        return (player.moves, player.counts);
    }
    let (mut moves, rest, mut counts) = finish_lines(position, variant, |_, _| false);
    let (last, more) = endgame::shortest(&rest);
    counts += more;
    last.into_iter().for_each(|direction| direction.add_to(&mut moves));
    (moves, counts)
}

/// The first part of a reduction, and the smaller board that it leaves. It goes on to 3x3, unless
/// `is_enough` says so of the size that is left and the number of moves made.
pub(crate) fn finish_lines(
    position: &Position,
    variant: u64,
    is_enough: impl Fn(Size, usize) -> bool,
) -> (Vec<Move>, Position, Counts) {
    let (size, mut rng) = (position.size, ChaCha8Rng::seed_from_u64(variant));
    let mut player = Player::new(position.clone());
    let (home_row, home_col) = size.row_col(position.blank_home());
    let (mut rows, mut cols) = (0..size.rows(), 0..size.cols());
    while rows.len().max(cols.len()) > 3 && !is_enough(size_left(&rows, &cols), player.moves.len())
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
        player.preference.shuffle(&mut rng);
        let cell = |place: usize, depth: usize| match takes_row {
            true => depths[depth] * size.cols() + places[place],
            false => places[place] * size.cols() + depths[depth],
        };
        finish_line(&mut player, places.len(), cell);
    }
    let rest = part(&player.position, rows, cols);
    (player.moves, rest, player.counts)
}

fn size_left(rows: &Range<usize>, cols: &Range<usize>) -> Size {
    Size::new(rows.len(), cols.len()).expect("at least 2x2 is left")
}

/// `cell(place, depth)` is a cell of the unfinished part, which is at least four deep. The line to
/// finish is at depth 0.
fn finish_line(player: &mut Player, length: usize, cell: impl Fn(usize, usize) -> usize) {
    for home in (0..length - 2).map(|place| cell(place, 0)) {
        player.lead_tile(home, home, |at| at == home);
        player.locked[home] = true;
    }
    // The last tile cannot go in without moving the one before it, so they go in together.
    let pair = [cell(length - 2, 0), cell(length - 1, 0)];
    if pair.iter().any(|&home| player.place(home) != home) {
        let window: Vec<_> =
            (0..4).flat_map(|depth| [cell(length - 2, depth), cell(length - 1, depth)]).collect();
        player.lead_tile(pair[0], pair[1], |at| at == pair[1]);
        player.locked[pair[1]] = true;
        player.lead_tile(pair[1], cell(length - 1, 1), |at| window[..6].contains(&at));
        player.lead_blank(|at| window.contains(&at), Some(player.place(pair[1])));
        player.turn_in(pair, &window);
    }
    pair.into_iter().for_each(|home| player.locked[home] = true);
}

/// The unfinished part of a board, as a board of its own.
fn part(whole: &Position, rows: Range<usize>, cols: Range<usize>) -> Position {
    let size = size_left(&rows, &cols);
    let cells: Vec<_> =
        rows.flat_map(|row| cols.clone().map(move |col| row * whole.size.cols() + col)).collect();
    let local = |cell: usize| cells.binary_search(&cell).expect("the rest is finished");
    let homes = cells.iter().map(|&cell| local(whole.homes[cell].into()) as u16).collect();
    Position { size, homes, blank: local(whole.blank) }
}
