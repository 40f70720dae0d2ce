//! The kernel of projection tables, in either metric.
//!
//! A table keeps the entries of one row together. So one read gives a view's value for a node, and
//! for all its children along that view's rows. A child across them is made with the view's old
//! value, and learns its own from the read that it needs for its children anyway.

use std::sync::Arc;

use multiversion::multiversion;

use super::{
    Kernel,
    moves::Moves,
    node::{Counts, Head, Node, Rules},
};
use crate::{
    heuristic::{MAX_COLOURINGS, Projected, ProjectionView},
    puzzle::{Metric, Move, Problem, Size},
    table::projection::Line,
};

#[derive(Clone)]
pub(crate) struct Body<const CELLS: usize> {
    /// Tiles that look alike all have the same home, as do those that do not matter.
    homes: [u8; CELLS],
    /// Each view's value for this node, or for its parent.
    values: [u16; MAX_COLOURINGS],
}

/// For boards of up to `CELLS` cells.
pub(crate) struct ProjectionKernel<const CELLS: usize> {
    size: Size,
    moves: Moves,
    heuristic: Arc<Projected>,
    /// All ones for each cell whose tile matters.
    required: [u8; CELLS],
    /// What those cells hold in the end.
    goal: [u8; CELLS],
    root: Node<Body<CELLS>>,
}

impl<const CELLS: usize> ProjectionKernel<CELLS> {
    /// `distances` are the views' values for the problem.
    pub fn new(heuristic: &Arc<Projected>, problem: &Problem, distances: &[u16]) -> Self {
        let (size, target) = (problem.size(), problem.target());
        let is_free = |&home: &usize| home != target.blank_home && !target.requires(home);
        let free = (0..size.cells()).find(is_free).unwrap_or(0);
        let mut body = Body { homes: [free as u8; CELLS], values: [0; MAX_COLOURINGS] };
        problem.required().for_each(|(cell, home)| body.homes[cell] = target.colour(home) as u8);
        body.homes[problem.blank()] = target.blank_home as u8;
        body.values[..distances.len()].copy_from_slice(distances);
        let (mut required, mut goal) = ([0; CELLS], [0; CELLS]);
        for home in target.required() {
            (required[home], goal[home]) = (u8::MAX, target.colour(home) as u8);
        }
        let values = distances.iter().map(|&value| u32::from(value));
        let h = values.clone().fold(u32::from(!problem.is_solved()), u32::max);
        let root = Node { head: Head::root(problem.blank(), h, values.sum()), body };
        Self {
            size,
            moves: Moves::new(size, target.metric),
            heuristic: heuristic.clone(),
            required,
            goal,
            root,
        }
    }

    #[inline(always)]
    fn line(&self, view: &ProjectionView, homes: &[u8; CELLS]) -> Line {
        let digit = |&cell: &u8| view.digits[usize::from(homes[usize::from(cell) % CELLS]) % CELLS];
        view.table.line(view.order[..self.size.cells().min(CELLS)].iter().map(digit))
    }

    /// Whether a node has to read a view. In the multi-tile metric, one whose rows lie across the next
    /// moves lay along the last, and so has the node's own value already.
    #[inline(always)]
    fn reads(&self, view: &ProjectionView, head: &Head) -> bool {
        let along = if view.symmetry.transposes() { Move::Up } else { Move::Left };
        self.moves.metric == Metric::Single || head.automaton.allowed() >> along as u8 & 1 == 1
    }

    /// The tables cannot tell the goal from every other board, so this does: it is 0 there, and else 1.
    #[inline(always)]
    fn least(&self, homes: &[u8; CELLS]) -> u32 {
        let wrong = |cell: usize| (homes[cell] ^ self.goal[cell]) & self.required[cell];
        u32::from((0..CELLS).fold(0, |any, cell| any | wrong(cell)) != 0)
    }
}

impl<const CELLS: usize> Kernel for ProjectionKernel<CELLS> {
    type Body = Body<CELLS>;
    type Board = [u8; CELLS];
    /// The lines that a batch reads, in order.
    type Scratch = Vec<Line>;

    const SETS_BIAS: bool = true;

    fn size(&self) -> Size {
        self.size
    }

    fn metric(&self) -> Metric {
        self.moves.metric
    }

    fn terms(&self) -> u32 {
        self.heuristic.views.len() as u32
    }

    fn root(&self) -> &Node<Self::Body> {
        &self.root
    }

    fn board(body: &Self::Body) -> &Self::Board {
        &body.homes
    }

    fn home_at(body: &Self::Body, cell: usize) -> usize {
        body.homes[cell].into()
    }

    fn expand(
        &self,
        parents: &[Node<Self::Body>],
        rules: &Rules<'_>,
        lines: &mut Vec<Line>,
        children: &mut Vec<Node<Self::Body>>,
    ) -> Counts {
        prefetch(self, parents, lines);
        let generated = make_children(self, parents, rules, lines, children);
        Counts { expanded: parents.len() as u64, generated, lookups: lines.len() as u64 }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn prefetch<const CELLS: usize>(
    kernel: &ProjectionKernel<CELLS>,
    parents: &[Node<Body<CELLS>>],
    lines: &mut Vec<Line>,
) {
    lines.clear();
    for Node { head, body } in parents {
        for view in kernel.heuristic.views.iter().filter(|view| kernel.reads(view, head)) {
            let line = kernel.line(view, &body.homes);
            view.table.prefetch(line, view.cells[usize::from(head.blank) % CELLS].into());
            lines.push(line);
        }
    }
}

/// Returns how many were generated.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn make_children<const CELLS: usize>(
    kernel: &ProjectionKernel<CELLS>,
    parents: &[Node<Body<CELLS>>],
    rules: &Rules<'_>,
    lines: &[Line],
    children: &mut Vec<Node<Body<CELLS>>>,
) -> u64 {
    let (views, mut lines, mut generated) = (&kernel.heuristic.views[..], lines.iter(), 0);
    for Node { head, body } in parents {
        let (mut own, mut read) = (body.values, [None; MAX_COLOURINGS]);
        for ((view, value), read) in views.iter().zip(&mut own).zip(&mut read) {
            if kernel.reads(view, head) {
                let line = *read.insert(*lines.next().expect("it was prefetched"));
                let blank = view.cells[usize::from(head.blank) % CELLS].into();
                *value = view.table.distance(line, blank, *value);
            }
        }
        let nearest = u32::from(own.into_iter().fold(0, u16::max)).saturating_sub(1);
        if !rules.admits(head, nearest) {
            continue;
        }
        for direction in rules.moves(head) {
            let mut child = Body { homes: body.homes, values: own };
            for step in kernel.moves.towards(head, direction) {
                generated += 1;
                child.homes.swap(step.from % CELLS, step.to % CELLS);
                let (mut h, mut score) = (nearest, 0);
                for (nth, view) in views.iter().enumerate().take(MAX_COLOURINGS) {
                    let is_along = view.symmetry.transposes() == direction.is_vertical();
                    if let Some(line) = read[nth].filter(|_| is_along) {
                        let blank = view.cells[step.to % CELLS].into();
                        child.values[nth] = view.table.distance(line, blank, own[nth]);
                        h = h.max(child.values[nth].into());
                    }
                    score += u32::from(child.values[nth]);
                }
                if h == 0 {
                    h = kernel.least(&child.homes);
                }
                if rules.admits(head, h) {
                    let head = kernel.moves.child(head, step, rules, h, score);
                    children.push(Node { head, body: child.clone() });
                }
            }
        }
    }
    generated
}
