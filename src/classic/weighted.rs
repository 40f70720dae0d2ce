//! Best-first search on `score = C * different + moves`, where `different` sums the Manhattan
//! distances of all tiles and of the blank. A larger C finds a longer solution sooner.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    Budget,
    visited::{Id, Visited},
};
use crate::{
    puzzle::{Move, Position},
    reduce::reduce,
    search::Run,
};

/// C grows by this factor at each stage.
const GROWTH: f64 = 1.25;
/// A stage begins each time the boards stored have grown by half, from this many on.
const FIRST_STAGE: f64 = 20_000.0;
/// Stages also begin as time or memory is used up, so that this one comes before either ends.
const LAST_STAGE: f64 = 12.0;

/// A score (whose bits sort as it does), `different`, and the board.
type Open = Reverse<(u64, u32, Id)>;

/// With no `fixed_weight`, C starts at 1 and grows, so the search turns greedy rather than fail.
pub(crate) fn weighted(start: &Position, fixed_weight: Option<f64>, budget: &Budget<'_>) -> Run {
    let (size, seconds) = (start.size, budget.stop.seconds_left());
    let mut visited = Visited::new(start, budget);
    let scored = |weight: f64, visited: &Visited<'_>, different: u32, board: Id| -> Open {
        let score = weight * f64::from(different) + f64::from(visited.link(board).depth);
        Reverse((score.to_bits(), different, board))
    };
    let mut weight = fixed_weight.unwrap_or(1.0);
    let different = start.manhattan() + size.distance(start.blank, start.blank_home()) as u32;
    let mut open = BinaryHeap::from([scored(weight, &visited, different, 0)]);
    for turn in 0u64.. {
        let open_bytes = open.len() * size_of::<Open>();
        if fixed_weight.is_none() && turn % 256 == 0 {
            let used = visited.fullness(open_bytes).max(1.0 - budget.stop.seconds_left() / seconds);
            let stage =
                (visited.len() as f64 / FIRST_STAGE).log(1.5).max(used * (LAST_STAGE + 3.0) - 1.0);
            if stage > LAST_STAGE {
                return finish_by_reduction(start, visited, &open);
            }
            if GROWTH.powf(stage.ceil()) > weight {
                weight = GROWTH.powf(stage.ceil());
                let rescored =
                    |Reverse((_, different, board))| scored(weight, &visited, different, board);
                open = open.into_iter().map(rescored).collect();
            }
        }
        let Some(Reverse((_, different, board))) = open.pop() else { break };
        if different == 0 {
            return visited.finish(Some(board), 0);
        }
        if !visited.may_expand(open_bytes) {
            break;
        }
        for direction in Move::ALL {
            match visited.step(board, direction) {
                Some((child, true)) => {
                    let cost = |id: Id| {
                        let cells = [board, child].map(|id| usize::from(visited.link(id).blank));
                        cells.map(|cell| size.distance(cell, visited.homes(id)[cell].into()) as u32)
                    };
                    let different = different + cost(child).iter().sum::<u32>()
                        - cost(board).iter().sum::<u32>();
                    open.push(scored(weight, &visited, different, child));
                }
                Some((child, false)) => _ = visited.shorten(child, board, direction),
                None => {}
            }
        }
    }
    visited.finish(None, 0)
}

/// Even a greedy search can be trapped for good by two swapped tiles far from the blank. So the
/// last stage takes the nearest board to the goal, and stops looking for alternatives at all.
fn finish_by_reduction(start: &Position, visited: Visited<'_>, open: &BinaryHeap<Open>) -> Run {
    let nearest = open.iter().map(|&Reverse((_, different, board))| (different, board)).min();
    let board = nearest.map_or(0, |(_, board)| board);
    let (homes, blank) = (visited.homes(board).to_vec(), visited.link(board).blank.into());
    let (rest, counts) = reduce(&Position { size: start.size, homes, blank }.into(), 0);
    let mut run = visited.finish(Some(board), 0);
    run.moves.get_or_insert_default().extend(rest);
    run.counts += counts;
    run
}
