//! The layers of a beam on a large board. A node is only its last moves. One board serves them all,
//! and is moved from node to node.

use multiversion::multiversion;

use super::{
    board::{Cell, STEPS, STRIDE, WALL, WalledBoard, index},
    guess::CoarseGuess,
    waypoint::Waypoint,
};
use crate::beam::learned::{BoardKey, RecentBoards};

/// The moves that a node remembers, at two bits each, the last one lowest.
const HORIZON: usize = 32;
/// What a node lags behind the best with its blank on the same cell counts this many times more. That
/// keeps the beam varied.
const CROWDING: i32 = 2;

#[derive(Clone, Copy)]
struct CoarseNode {
    path: u64,
    /// Less the root's. It wraps, so only differences have a meaning.
    guess: i32,
    blank: Cell,
}

impl CoarseNode {
    fn oldest_move(&self) -> u64 {
        self.path >> (2 * HORIZON - 2)
    }

    /// Few boards have the same guess and blank.
    fn key(&self) -> BoardKey {
        let mixed = (self.guess as u32 ^ u32::from(self.blank) << 18).wrapping_mul(0x9E37_79B1);
        BoardKey { hash: mixed, guess: self.guess }
    }
}

/// Its nodes are in the order of the tree, which keeps the board's ways short.
pub(super) struct CoarseLayer {
    board: WalledBoard,
    nodes: Vec<CoarseNode>,
    best: CoarseNode,
    children: Vec<CoarseNode>,
    /// The children's, and a copy to select from.
    scores: [Vec<i32>; 2],
    /// By the blank's cell, the least score among the children. It is `MAX` between layers.
    least: Box<[i32; STRIDE * STRIDE]>,
    visited: RecentBoards,
    depth: usize,
}

impl CoarseLayer {
    pub fn new(board: WalledBoard) -> Self {
        let best = CoarseNode { path: 0, guess: 0, blank: board.blank };
        let (children, scores, visited, depth) = Default::default();
        let least = vec![i32::MAX; STRIDE * STRIDE].try_into().expect("of that length");
        Self { board, nodes: vec![best], best, children, scores, least, visited, depth }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn best_board(&mut self) -> &WalledBoard {
        self.board.go_to(self.best.path);
        &self.board
    }

    /// Returns the number of children.
    pub fn expand(&mut self, guess: &CoarseGuess<'_>) -> usize {
        expand(self, guess);
        self.depth += 1;
        self.children.len()
    }

    /// Makes the best children the next layer. Those that differ from the very best in their oldest move
    /// are dropped, since that move is about to be forgotten. It is returned, once there is one.
    pub fn choose(&mut self, waypoint: &Waypoint, width: usize) -> Option<u64> {
        let Self { children, scores: [scores, copy], least, best, .. } = self;
        scores.clear();
        scores.extend(children.iter().map(|child| {
            let score = child.guess.wrapping_sub(best.guess) + waypoint.bias(child.blank);
            least[index(child.blank)] = score.min(least[index(child.blank)]);
            score
        }));
        let mut first = (i32::MAX, 0);
        for (nth, (score, child)) in scores.iter_mut().zip(&*children).enumerate() {
            *score += CROWDING * (*score - least[index(child.blank)]);
            first = if *score < first.0 { (*score, nth) } else { first };
        }
        *best = children[first.1];
        copy.clone_from(scores);
        let cut = *copy.select_nth_unstable(width.min(scores.len()) - 1).1;
        let mut kept = 0;
        for (nth, &score) in scores.iter().enumerate() {
            let child = children[nth];
            least[index(child.blank)] = i32::MAX;
            children[kept] = child;
            kept += usize::from((score <= cut) & (child.oldest_move() == best.oldest_move()));
        }
        self.visited.take_new(&[&children[..kept]], CoarseNode::key, kept, &mut self.nodes);
        self.board.go_to(self.nodes[0].path);
        (self.depth >= HORIZON).then(|| self.best.oldest_move())
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn expand(layer: &mut CoarseLayer, guess: &CoarseGuess<'_>) {
    let CoarseLayer { board, nodes, children, depth, .. } = layer;
    children.clear();
    for node in nodes {
        board.go_to(node.path);
        let back = if *depth == 0 { u64::MAX } else { !node.path % 4 };
        let from = |direction: u64| {
            let from = node.blank.wrapping_add_signed(STEPS[direction as usize]);
            (direction != back && board.home(from) != WALL).then_some(from)
        };
        let mut add = |direction: u64, blank: Cell, change: i32| {
            let change = change + guess.turn * i32::from(direction != node.path % 4);
            let (path, guess) = (node.path << 2 | direction, node.guess.wrapping_add(change));
            children.push(CoarseNode { path, guess, blank });
        };
        if let Some(from) = from(0) {
            add(0, from, guess.change::<-1, 0>(board, from));
        }
        if let Some(from) = from(1) {
            add(1, from, guess.change::<0, -1>(board, from));
        }
        if let Some(from) = from(2) {
            add(2, from, guess.change::<0, 1>(board, from));
        }
        if let Some(from) = from(3) {
            add(3, from, guess.change::<1, 0>(board, from));
        }
    }
    board.path = children.last().expect("every cell has two exits").path;
    board.play(board.path);
}
