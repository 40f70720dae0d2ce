//! Brings every tile of a very large board near its home, with a beam that lowers the sum of the
//! tiles' squared distances. Far tiles count most, so all of them arrive at about the same time.
//!
//! A node is only its last 32 moves. One board serves them all, and is moved from node to node.

mod board;
#[cfg(test)]
mod tests;
mod waypoint;

pub(super) use board::likely_length;
use board::{Cell, Committed, STEPS, WALL, WalledBoard, lines, square};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use waypoint::Waypoint;

use super::{Beam, width::WidthControl};
use crate::{
    kernel::Counts,
    puzzle::{Metric, Move, Problem, Size},
    system::Instant,
};

/// A narrower beam saves little time.
const MIN_WIDTH: usize = 6;
/// The moves that a node remembers, at two bits each, the last one lowest.
const HORIZON: usize = 32;
/// The most nodes of a layer that have the blank on one cell.
const MAX_CLASSES: usize = 32;
/// Where slides are counted, each turn of the blank adds this many times the tiles' spread.
const PER_TURN: f64 = 5.0;

#[derive(Clone, Copy)]
struct CoarseNode {
    path: u64,
    /// With what its turns have added.
    squares: i32,
    blank: Cell,
}

/// The nodes of one layer, in the order of the tree, which keeps the board's ways short.
struct CoarseLayer {
    board: WalledBoard,
    nodes: Vec<CoarseNode>,
    children: Vec<CoarseNode>,
    /// By the blank's cell and a class, the least `squares` among the children. It is `MAX` between layers.
    least: Vec<i32>,
    ranks: Vec<(i32, usize)>,
    depth: usize,
}

impl CoarseLayer {
    fn new(committed: &Committed) -> Self {
        let board = committed.board.clone();
        let nodes = vec![CoarseNode { path: 0, squares: committed.squares, blank: board.blank }];
        Self { board, nodes, children: Vec::new(), least: Vec::new(), ranks: Vec::new(), depth: 0 }
    }

    fn expand(&mut self, turn: i32) {
        let Self { board, nodes, children, depth, .. } = self;
        children.clear();
        for node in nodes {
            board.go_to(node.path);
            for (direction, step) in (0..).zip(STEPS) {
                let from = node.blank.wrapping_add_signed(step);
                let home = board.home(from);
                if home != WALL && (*depth == 0 || direction != !node.path % 4) {
                    let squares = node.squares + square(node.blank, home) - square(from, home)
                        + turn * i32::from(direction != node.path % 4);
                    children.push(CoarseNode {
                        path: node.path << 2 | direction,
                        squares,
                        blank: from,
                    });
                }
            }
        }
        board.path = children.last().expect("every cell has two exits").path;
        board.play(board.path);
        *depth += 1;
    }

    /// Makes the best children the next layer, and returns the very best. Those that differ from it
    /// in their oldest move are dropped, since that move is about to be forgotten.
    fn choose(&mut self, waypoint: &Waypoint, width: usize, size: Size) -> CoarseNode {
        let Self { board, nodes, children, least, ranks, .. } = self;
        // One node for each place of the blank keeps the beam varied, and has no duplicates. That
        // would cap the width on a small board, so there it keeps several that differ in their sums.
        let classes = (4 * width / size.cells()).next_power_of_two().min(MAX_CLASSES);
        least.resize(least.len().max(size.cells() * classes), i32::MAX);
        let slot = |child: &CoarseNode| {
            let [row, col] = lines(child.blank).map(|line| line as usize - 1);
            (row * size.cols() + col) * classes + ((child.squares as usize / 2) & (classes - 1))
        };
        for child in &*children {
            let least = &mut least[slot(child)];
            *least = child.squares.min(*least);
        }
        children.retain(|child| {
            let least = &mut least[slot(child)];
            let is_best = *least == child.squares;
            *least = if is_best { i32::MAX } else { *least };
            is_best
        });
        let score = |child: &CoarseNode| waypoint.score(child.squares, child.blank);
        ranks.clear();
        ranks.extend(children.iter().map(score).zip(0..));
        let last = width.min(ranks.len()) - 1;
        let (better, &mut cut, _) = ranks.select_nth_unstable(last);
        let best = children[better.iter().min().unwrap_or(&cut).1];
        let chosen = children.iter().zip(0..).filter(|&(child, nth)| {
            (score(child), nth) <= cut && child.oldest_move() == best.oldest_move()
        });
        nodes.clear();
        nodes.extend(chosen.map(|(child, _)| child));
        board.go_to(nodes[0].path);
        best
    }
}

impl CoarseNode {
    fn oldest_move(&self) -> u64 {
        self.path >> (2 * HORIZON - 2)
    }
}

/// The first moves of a solution. They end where finishing lines one by one does better.
pub(super) fn sort_coarsely(problem: &Problem, beam: &Beam<'_>, counts: &mut Counts) -> Vec<Move> {
    let (mut committed, cells) = (Committed::new(problem), problem.size().cells());
    let (mut layer, rng) =
        (CoarseLayer::new(&committed), &mut ChaCha8Rng::seed_from_u64(beam.width as u64));
    let mut waypoint = Waypoint::new(&committed, committed.board.blank, MIN_WIDTH, rng);
    let (mut control, mut expanded) = (WidthControl::new(beam), 0);
    let per_turn = if problem.target().metric == Metric::Multi { PER_TURN } else { 0.0 };
    let mut best = (committed.likely_length(), 0);
    while committed.moves.len() < best.1 + cells + committed.manhattan as usize {
        if beam.stop.is_due() || beam.due.is_some_and(|due| Instant::now() > due) {
            break;
        }
        let layers_left = 3 * committed.manhattan as u32 / 2 + cells as u32;
        let width = control.next_width(std::mem::take(&mut expanded), layers_left).max(MIN_WIDTH);
        let turn = (per_turn * committed.spread()) as i32;
        for _ in 0..HORIZON {
            expanded += layer.nodes.len();
            layer.expand(turn);
            counts.generated += layer.children.len() as u64;
            let first = layer.choose(&waypoint, width, problem.size());
            if layer.depth >= HORIZON {
                committed.play(first.oldest_move());
                best = best.min((committed.likely_length(), committed.moves.len()));
            }
            waypoint.layers_left -= 1;
            if waypoint.layers_left == 0 {
                waypoint = Waypoint::new(&committed, first.blank, width, rng);
            }
        }
        counts.expanded += expanded as u64;
        (beam.progress)(expanded as u64);
    }
    committed.moves.truncate(best.1);
    committed.moves
}
