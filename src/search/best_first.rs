//! A* on the automaton's tree, with partial expansion (Yoshizumi, Miura and Ishida, 2000).
//!
//! It goes through the bounds as IDA* does, but keeps its nodes. A node whose moves were not all
//! within one bound makes the rest under the next, so no move is made twice. Under each bound the
//! kept nodes nearest to the goal come first, each with all that is below it. That finds a solution almost
//! as soon as one is in reach.

use super::Run;
use crate::{
    kernel::{
        Automaton, BATCH, Kernel,
        node::{Counts, Head, Node, Rules, Trail},
    },
    puzzle::Move,
    system::{Instant, Stop},
};

/// A wide batch expands nodes that a narrow one would never come to. So it is one node wide for so
/// many that have been kept.
const NODES_PER_WIDTH: usize = 300;
const MIN_BATCH: usize = 20;
/// The list of nodes starts with this much room, and grows in few steps, since each copies it.
const FIRST_ROOM: usize = 800;
const GROWTH: usize = 7;
/// Between two looks at the clock.
const PULSE_BATCHES: usize = 32;

pub(crate) struct BestFirst<'a> {
    pub automaton: &'a Automaton,
    /// The first bound, which is a possible length.
    pub lower: u32,
    /// It stops once it has ruled out every shorter length.
    pub upper: Option<u32>,
    /// A first move that starts no solution shorter than `upper`.
    pub futile: Option<Move>,
    /// The most nodes and bytes to keep.
    pub nodes: usize,
    pub memory: u64,
    pub stop: &'a Stop,
}

pub(crate) fn best_first<K: Kernel>(kernel: &K, limits: &BestFirst<'_>) -> Run {
    let mut rules = Rules::new(kernel.size(), limits.automaton, limits.lower);
    // A growing list is held twice for a moment.
    let most = limits.nodes.min((limits.memory / 3) as usize / kernel.node_bytes());
    // A kept node's trail is its parent's index and its move. Its state allows the moves not yet made.
    let mut nodes = Vec::with_capacity(most.min(FIRST_ROOM));
    nodes.push(kernel.start(&rules));
    let first_moves = &mut nodes[0].head.automaton;
    *first_moves = limits.futile.into_iter().fold(*first_moves, |all, futile| all.without(futile));
    // Indices: of nodes from lower bounds, of those made under this one, and of those for the next.
    let (mut open, mut fresh, mut later) = (Queue::default(), Vec::new(), Vec::new());
    let mut taken = Vec::new();
    let (mut run, mut batch, mut scratch) =
        (Run::new(kernel.position()), Vec::new(), K::Scratch::default());
    let priority = |node: &Node<K::Body>| node.head.score / 2;
    open.push(0, priority(&nodes[0]));
    run.moves = kernel.is_goal(&nodes[0]).then(Vec::new);
    let (mut counts, mut started) = (Counts::default(), Instant::now());
    // Even the first bound may be the upper one, where a search without the futile move proves nothing.
    for batches in 1.. {
        if limits.upper.is_some_and(|upper| rules.bound >= upper) {
            break;
        }
        let is_due = batches % PULSE_BATCHES == 0 && limits.stop.is_due();
        if run.moves.is_some() || nodes.len() > most || is_due {
            run.note_iteration(rules.bound, counts, started, false);
            break;
        }
        let width = (nodes.len() / NODES_PER_WIDTH).clamp(MIN_BATCH, BATCH);
        taken.clear();
        taken.extend(fresh.drain(fresh.len().saturating_sub(width)..));
        taken.extend(std::iter::from_fn(|| open.pop()).take(width - taken.len()));
        if taken.is_empty() {
            assert!(!later.is_empty(), "a solvable board has no solution");
            run.note_iteration(rules.bound, std::mem::take(&mut counts), started, true);
            run.lower_bound = rules.bound + 1;
            (rules.bound, started) = (rules.bound + 2, Instant::now());
            later.drain(..).for_each(|(index, priority)| open.push(index as usize, priority));
            continue;
        }
        if !limits.stop.take_nodes(taken.len()) {
            run.note_iteration(rules.bound, counts, started, false);
            break;
        }
        let first_child = nodes.len();
        if first_child + 4 * taken.len() > nodes.capacity() {
            nodes.reserve_exact((GROWTH * first_child).min(most - first_child) + 4 * BATCH);
        }
        let batch = gather(&nodes, &taken, &mut batch);
        counts += kernel.expand(batch, &rules, &mut scratch, &mut nodes);
        fresh.extend(first_child..nodes.len());
        for child in first_child..nodes.len() {
            let trail = nodes[child].head.trail;
            let state = &mut nodes[trail.origin as usize].head.automaton;
            *state = state.without(trail.last());
            if kernel.is_goal(&nodes[child]) {
                run.moves = Some(path(&nodes, child));
            }
        }
        for &index in &taken {
            let node = &nodes[index];
            later.push((index as u32, priority(node)));
            later.truncate(later.len() - usize::from(rules.allowed(&node.head) == 0));
        }
    }
    Run { left_out: limits.futile, stored: nodes.len() as u64, ..run }
}

/// Copies of these nodes, whose trails start at them. Inlined, it would copy each one twice.
#[inline(never)]
fn gather<'a, B: Clone>(
    nodes: &[Node<B>],
    indices: &[usize],
    room: &'a mut Vec<Node<B>>,
) -> &'a [Node<B>] {
    room.resize_with(room.len().max(indices.len()), || nodes[0].clone());
    for (copy, &index) in room.iter_mut().zip(indices) {
        copy.head = Head { trail: Trail::from(index), ..nodes[index].head };
        copy.body.clone_from(&nodes[index].body);
    }
    &room[..indices.len()]
}

fn path<B>(nodes: &[Node<B>], mut index: usize) -> Vec<Move> {
    let mut moves = Vec::new();
    while index != 0 {
        let trail = nodes[index].head.trail;
        moves.push(trail.last());
        index = trail.origin as usize;
    }
    moves.reverse();
    moves
}

/// Indices by a small priority: the lowest first, and of those the latest.
#[derive(Default)]
struct Queue {
    /// For each priority, the first of a linked list, and for each index the next. They count from 1.
    firsts: Vec<u32>,
    nexts: Vec<u32>,
    lowest: usize,
}

impl Queue {
    #[inline]
    fn push(&mut self, index: usize, priority: u32) {
        let priority = priority as usize;
        for (list, at) in [(&mut self.firsts, priority), (&mut self.nexts, index)] {
            if at >= list.len() {
                list.resize(2 * at + 64, 0);
            }
        }
        self.nexts[index] = std::mem::replace(&mut self.firsts[priority], index as u32 + 1);
        self.lowest = self.lowest.min(priority);
    }

    #[inline]
    fn pop(&mut self) -> Option<usize> {
        while *self.firsts.get(self.lowest)? == 0 {
            self.lowest += 1;
        }
        let index = self.firsts[self.lowest] as usize - 1;
        self.firsts[self.lowest] = self.nexts[index];
        Some(index)
    }
}
