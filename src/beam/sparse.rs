//! A beam whose nodes hold only the tiles that matter, so that it is as quick on any board. It ranks
//! by a guess at each tile's moves, and by the blank's way to the nearest tile that is not at home.

use std::hash::BuildHasher;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{
    Beam,
    on_guess::{Descent, PATIENCE},
    width::WidthControl,
};
use crate::{
    kernel::{Counts, node::Trail, paths::Paths},
    puzzle::{Metric, Move, Problem, Target},
};

/// Guesses are in this many parts of a move. Their terms were found by trial on random boards.
const PARTS: f64 = 1024.0;
/// For each step that a tile has to go, and further for each that cannot turn a corner.
const PER_STEP: f64 = 3.0;
const PER_STRAIGHT_STEP: f64 = 1.0;
/// For its squared distance, times the number of tiles. In a crowd, far tiles should catch up with
/// near ones and travel with them.
const PER_SQUARE: f64 = 0.01;
/// The blank's way counts for at most this, and for half of it at that many steps. A steeper term
/// would keep the beam from finishing a tile whose successor is far off.
const MAX_WALK: f64 = 8.0;
const HALF_WALK_STEPS: f64 = 6.0;
/// About how many layers are left for each step of Manhattan distance.
const LAYERS_PER_STEP: u32 = 4;
/// A layer is shared among threads in chunks of this many nodes.
const CHUNK: usize = 128;
/// Visited boards are forgotten once they are so many for each unit of width, and so many in all.
const VISITED_PER_WIDTH: usize = 8;
const MIN_VISITED: usize = 20_000;

/// `128 * row + column`.
type Point = i16;
const STEPS: [Point; 4] = [-128, -1, 1, 128];
/// More steps than there are between any two cells.
const FAR: i16 = 127;

/// With more tiles, or more crowded ones, a beam on the whole board finds shorter solutions.
pub(super) fn serves(target: &Target) -> bool {
    let (most, cells_each) = if target.metric == Metric::Single { (60, 4) } else { (127, 3) };
    target.required().count() <= (target.size.cells() / cells_each).min(most)
}

/// The memory for each unit of width, over about so many layers.
pub(super) fn bytes_for(target: &Target, layers: u32) -> usize {
    let children = target.metric.reach().min(target.size.rows().max(target.size.cols())) + 2;
    let trails = layers.min(20_000) / Trail::capacity(target.metric);
    // Lists grow by doubling, and the children are gathered in a second one.
    8 * target.required().count().min(127)
        + (3 * children + 4) * size_of::<SparseNode>()
        + trails as usize * size_of::<Trail>()
        + 32 * VISITED_PER_WIDTH
}

/// The cells of its tiles are kept apart, in the order of [`SparseGuess::homes`].
#[derive(Clone, Copy)]
struct SparseNode {
    trail: Trail,
    /// The tiles' part of the guess, which is zero only at a goal.
    tiles: i32,
    guess: i32,
    blank: Point,
    /// Its parent's index, and the direction and steps from there.
    parent: u32,
    direction: Move,
    steps: u8,
}

struct SparseGuess {
    metric: Metric,
    last_cell: Point,
    homes: Vec<Point>,
    /// A tile's term, by `64 * rows + columns` that it has to go.
    by_offsets: Vec<i32>,
    /// The blank's, by its steps to the nearest tile.
    by_walk: Vec<i32>,
}

/// The rows and the columns between two cells.
#[inline(always)]
fn offsets(a: Point, b: Point) -> [i16; 2] {
    [((a >> 7) - (b >> 7)).abs(), ((a & 127) - (b & 127)).abs()]
}

#[inline(always)]
fn distance(a: Point, b: Point) -> i16 {
    offsets(a, b).iter().sum()
}

impl SparseGuess {
    fn new(metric: Metric, last_cell: Point, homes: Vec<Point>) -> Self {
        let per_square = PER_SQUARE * homes.len() as f64;
        let tile = |index: i32| {
            let (rows, cols) = (f64::from(index / 64), f64::from(index % 64));
            PER_STEP * (rows + cols)
                + PER_STRAIGHT_STEP * (rows - cols).abs()
                + per_square * (rows * rows + cols * cols)
        };
        let walk = |steps: i16| MAX_WALK / (1.0 + HALF_WALK_STEPS / f64::from(steps.max(1) - 1));
        let in_parts = |moves: f64| (PARTS * moves) as i32;
        let by_offsets = (0..64 * 64).map(tile).map(in_parts).collect();
        let by_walk = (0..=FAR).map(walk).map(in_parts).collect();
        Self { metric, last_cell, homes, by_offsets, by_walk }
    }

    fn tile(&self, cell: Point, home: Point) -> i32 {
        let [rows, cols] = offsets(cell, home).map(|steps| steps as usize);
        self.by_offsets[64 * rows + cols]
    }

    fn walk(&self, blank: Point, cells: &[Point]) -> i32 {
        let steps = |(&cell, &home)| if cell == home { FAR } else { distance(blank, cell) };
        self.by_walk[cells.iter().zip(&self.homes).map(steps).fold(FAR, i16::min) as usize]
    }

    fn step(&self, node: &mut SparseNode, cells: &mut [Point], direction: Move) {
        let (to, from) = (node.blank, node.blank + STEPS[direction as usize]);
        // With no branch, the compiler does this in vectors.
        let mut home = -1;
        for (cell, &own) in cells.iter_mut().zip(&self.homes) {
            home = home.max(if *cell == from { own } else { -1 });
            *cell = if *cell == from { to } else { *cell };
        }
        if home >= 0 {
            node.tiles += self.tile(to, home) - self.tile(from, home);
        }
        node.blank = from;
    }

    /// Of some nodes, the first of which has the index `first` in its layer.
    fn children(&self, first: usize, nodes: &[SparseNode], cells: &[Point]) -> Vec<SparseNode> {
        let (mut children, mut own) = (Vec::new(), self.homes.clone());
        for ((parent, cells), index) in nodes.iter().zip(cells.chunks(own.len())).zip(first..) {
            let ([above, left], [below, right]) =
                (offsets(parent.blank, 0), offsets(parent.blank, self.last_cell));
            for (direction, room) in Move::ALL.into_iter().zip([above, left, right, below]) {
                let is_wasted = match self.metric {
                    Metric::Single => direction == parent.direction.opposite(),
                    Metric::Multi => direction.is_vertical() == parent.direction.is_vertical(),
                };
                if is_wasted && parent.steps > 0 {
                    continue;
                }
                own.copy_from_slice(cells);
                let mut child = SparseNode { parent: index as u32, direction, ..*parent };
                for steps in 1..=self.metric.reach().min(room as usize) as u8 {
                    self.step(&mut child, &mut own, direction);
                    let trail = match self.metric {
                        Metric::Single => parent.trail.then(direction),
                        Metric::Multi => parent.trail.then_slide(direction, steps),
                    };
                    let guess = child.tiles + self.walk(child.blank, &own);
                    children.push(SparseNode { trail, guess, steps, ..child });
                }
            }
        }
        children
    }

    /// The next layer: the best `width` children that have not been visited, with their cells.
    fn choose(
        &self,
        mut children: Vec<SparseNode>,
        (parents, parents_cells): (&[SparseNode], &[Point]),
        width: usize,
        visited: &mut FxHashSet<u64>,
    ) -> (Vec<SparseNode>, Vec<Point>) {
        if children.len() > 3 * width {
            children.select_nth_unstable_by_key(3 * width, |child| child.guess);
            children.truncate(3 * width);
        }
        children.sort_unstable_by_key(|child| child.guess);
        let (mut cells, mut own) = (Vec::new(), self.homes.clone());
        let is_new = |child: &SparseNode| {
            let (mut node, count) = (parents[child.parent as usize], own.len());
            own.copy_from_slice(&parents_cells[child.parent as usize * count..][..count]);
            (0..child.steps).for_each(|_| self.step(&mut node, &mut own, child.direction));
            let is_new = visited.insert(FxBuildHasher.hash_one((child.blank, &own)));
            cells.extend_from_slice(if is_new { &own } else { &[] });
            is_new
        };
        (children.into_iter().filter(is_new).take(width).collect(), cells)
    }
}

pub(super) fn descend(problem: &Problem, beam: &Beam<'_>, counts: &mut Counts) -> Descent {
    if problem.is_solved() {
        return Descent::Solved(Vec::new());
    }
    let (size, metric) = (problem.size(), problem.target().metric);
    let cell = |cell: usize| (128 * (cell / size.cols()) + cell % size.cols()) as Point;
    let (mut cells, homes): (Vec<_>, Vec<_>) =
        problem.required().map(|(own, home)| (cell(own), cell(home))).unzip();
    let guess = SparseGuess::new(metric, cell(size.cells() - 1), homes);
    let tiles = cells.iter().zip(&guess.homes).map(|(&cell, &home)| guess.tile(cell, home)).sum();
    let (trail, blank, direction) = (Trail::from(0), cell(problem.blank()), Move::Up);
    let root = SparseNode { trail, tiles, guess: 0, blank, parent: 0, direction, steps: 0 };
    let (mut nodes, mut nearest, mut nearest_depth) = (vec![root], root, 0);
    let (mut paths, mut control, mut visited) =
        (Paths::default(), WidthControl::new(beam), FxHashSet::default());
    // The blank may have to cross the board before the next tile moves.
    let patience = (PATIENCE + size.rows() + size.cols()) as u32;
    for depth in 1..=beam.bound {
        let chunks = nodes.par_chunks(CHUNK).zip(cells.par_chunks(CHUNK * guess.homes.len()));
        let children = chunks.enumerate().map(|(nth, (nodes, cells))| match beam.stop.is_due() {
            true => Vec::new(),
            false => guess.children(nth * CHUNK, nodes, cells),
        });
        let children = children.collect::<Vec<_>>().concat();
        counts.expanded += nodes.len() as u64;
        counts.generated += children.len() as u64;
        (beam.progress)(nodes.len() as u64);
        match children.iter().min_by_key(|child| child.tiles) {
            Some(best) if best.tiles == 0 => return Descent::Solved(paths.to(best.trail)),
            Some(best) if best.tiles < nearest.tiles => (nearest, nearest_depth) = (*best, depth),
            Some(_) if depth < nearest_depth + patience => {}
            _ => return Descent::Lost(paths.to(nearest.trail)),
        }
        // While it comes no nearer, visited boards force it to try moving tiles that are at home.
        if nearest_depth == depth || visited.len() > MIN_VISITED + VISITED_PER_WIDTH * nodes.len() {
            visited.clear();
        }
        let steps =
            cells.iter().zip(&guess.homes).map(|(&cell, &home)| distance(cell, home) as u32);
        let layers_left = LAYERS_PER_STEP * steps.sum::<u32>() + 10;
        let width = control.next_width(nodes.len(), layers_left.min(beam.bound - depth));
        (nodes, cells) = guess.choose(children, (&nodes, &cells), width, &mut visited);
        if depth % Trail::capacity(metric) == 0 {
            let all = nodes.iter_mut().chain([&mut nearest]).enumerate();
            paths.add_stage(all.map(|(index, node)| node.trail.restart(index)).collect());
        }
    }
    Descent::DiedOut
}
