//! Brings every tile of a very large board near its home, with a beam that lowers the sum of the
//! tiles' squared distances. Far tiles count most, so all of them arrive at about the same time.
//!
//! A node is only its last 32 moves. One board serves them all, and is moved from node to node.

mod grid;
mod leg;
#[cfg(test)]
mod tests;

pub(super) use grid::likely_length;
use grid::{CELLS, Cell, Grid, STEPS, Settled, WALL, square};
use leg::Leg;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{Beam, pace::Pace};
use crate::{
    kernel::Counts,
    puzzle::{Metric, Move, Problem},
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
struct Node {
    path: u64,
    /// With what its turns have added.
    squares: i32,
    blank: Cell,
}

/// The nodes of one layer, in the order of the tree, which keeps the grid's ways short.
struct Layer {
    grid: Grid,
    nodes: Vec<Node>,
    children: Vec<Node>,
    /// By the blank's cell and a class, the least `squares` among the children. It is `MAX` between layers.
    least: Vec<i32>,
    ranks: Vec<(i32, usize)>,
    depth: usize,
}

impl Layer {
    fn new(settled: &Settled) -> Self {
        let grid = settled.grid.clone();
        let nodes = vec![Node { path: 0, squares: settled.squares, blank: grid.blank }];
        Self { grid, nodes, children: Vec::new(), least: Vec::new(), ranks: Vec::new(), depth: 0 }
    }

    fn expand(&mut self, turn: i32) {
        let Self { grid, nodes, children, depth, .. } = self;
        children.clear();
        for node in nodes {
            grid.go_to(node.path);
            for (direction, step) in (0..).zip(STEPS) {
                let from = node.blank.wrapping_add_signed(step);
                let home = grid.home(from);
                if home != WALL && (*depth == 0 || direction != !node.path % 4) {
                    let squares = node.squares + square(node.blank, home) - square(from, home)
                        + turn * i32::from(direction != node.path % 4);
                    children.push(Node { path: node.path << 2 | direction, squares, blank: from });
                }
            }
        }
        grid.path = children.last().expect("every cell has two exits").path;
        grid.play(grid.path);
        *depth += 1;
    }

    /// Makes the best children the next layer, and returns the very best. Those that differ from it
    /// in their oldest move are dropped, since that move is about to be forgotten.
    fn choose(&mut self, leg: &Leg, width: usize, cells: usize) -> Node {
        let Self { grid, nodes, children, least, ranks, .. } = self;
        // One node for each place of the blank keeps the beam varied, and has no duplicates. That
        // would cap the width on a small board, so there it keeps several that differ in their sums.
        let classes = (4 * width / cells).next_power_of_two().min(MAX_CLASSES);
        least.resize(least.len().max(CELLS * classes), i32::MAX);
        let slot = |child: &Node| {
            usize::from(child.blank) * classes + ((child.squares as usize / 2) & (classes - 1))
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
        let score = |child: &Node| leg.score(child.squares, child.blank);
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
        grid.go_to(nodes[0].path);
        best
    }
}

impl Node {
    fn oldest_move(&self) -> u64 {
        self.path >> (2 * HORIZON - 2)
    }
}

/// The first moves of a solution. They end where finishing lines one by one does better.
pub(super) fn sort_coarsely(problem: &Problem, beam: &Beam<'_>, counts: &mut Counts) -> Vec<Move> {
    let (mut settled, cells) = (Settled::new(problem), problem.size().cells());
    let (mut layer, rng) =
        (Layer::new(&settled), &mut ChaCha8Rng::seed_from_u64(beam.width as u64));
    let mut leg = Leg::new(&settled, settled.grid.blank, MIN_WIDTH, rng);
    let (mut pace, mut expanded) = (Pace::new(beam), 0);
    let per_turn = if problem.target().metric == Metric::Multi { PER_TURN } else { 0.0 };
    let mut best = (settled.likely_length(), 0);
    while settled.moves.len() < best.1 + cells + settled.manhattan as usize {
        if beam.stop.is_due() || beam.due.is_some_and(|due| Instant::now() > due) {
            break;
        }
        let layers_left = 3 * settled.manhattan as u32 / 2 + cells as u32;
        let width = pace.width(std::mem::take(&mut expanded), layers_left).max(MIN_WIDTH);
        let turn = (per_turn * settled.spread()) as i32;
        for _ in 0..HORIZON {
            expanded += layer.nodes.len();
            layer.expand(turn);
            counts.generated += layer.children.len() as u64;
            let first = layer.choose(&leg, width, cells);
            if layer.depth >= HORIZON {
                settled.play(first.oldest_move());
                best = best.min((settled.likely_length(), settled.moves.len()));
            }
            leg.layers_left -= 1;
            if leg.layers_left == 0 {
                leg = Leg::new(&settled, first.blank, width, rng);
            }
        }
        counts.expanded += expanded as u64;
        (beam.progress)(expanded as u64);
    }
    settled.moves.truncate(best.1);
    settled.moves
}
