//! The kernel of Manhattan distance in any metric and for any set of goal boards, of any size.
//! Where only one tile matters, it has the exact distance instead.

use smallvec::SmallVec;

use super::{
    Kernel,
    moves::Moves,
    node::{Counts, Head, Node, PARTS, Rules},
};
use crate::{
    heuristic::{Displacement, one_tile},
    puzzle::{Metric, Move, Problem, Size, Target},
};

/// Stands for the colour of the blank, and of a tile that does not matter.
const FREE: u16 = u16::MAX;
/// For a beam: to move a tile by one step, the blank takes about so many more to get round it.
const DETOUR: u32 = 3;

type Homes = SmallVec<[u16; 28]>;

#[derive(Clone)]
pub(crate) struct Body {
    /// The colour on each cell, which is one of its homes. After them comes the blank's cell.
    homes: Homes,
    displacement: Displacement,
}

pub(crate) struct DisplacementKernel {
    size: Size,
    moves: Moves,
    /// If only one tile matters.
    one_tile: Option<Target>,
    coordinates: Vec<[u8; 2]>,
    /// The colour that each cell wants.
    goal: Vec<u16>,
    /// By colour: whether several tiles have it.
    is_shared: Vec<bool>,
    root: Node<Body>,
}

impl DisplacementKernel {
    pub fn new(problem: &Problem) -> Self {
        let (size, metric, displacement) =
            (problem.size(), problem.target().metric, Displacement::of(problem));
        let mut homes = Homes::from_elem(FREE, size.cells());
        let (mut goal, mut is_shared) = (vec![FREE; size.cells()], vec![false; size.cells()]);
        for (cell, home) in problem.required() {
            let colour = problem.target().colour(home);
            (homes[cell], goal[home]) = (colour as u16, colour as u16);
            is_shared[colour] |= colour != home;
        }
        homes.push(problem.blank() as u16);
        let one_tile = Some(problem.target().clone()).filter(one_tile::serves);
        let h = if one_tile.is_some() {
            one_tile::bound(problem)
        } else {
            displacement.bound(metric, None).max(u32::from(!problem.is_solved()))
        };
        let coordinates = (0..size.cells()).map(|cell| size.row_col(cell));
        Self {
            size,
            moves: Moves::new(size, metric),
            one_tile,
            coordinates: coordinates.map(|(row, col)| [row as u8, col as u8]).collect(),
            goal,
            is_shared,
            root: Node {
                head: Head::root(problem.blank(), h, h),
                body: Body { homes, displacement },
            },
        }
    }

    #[inline]
    fn distance(&self, a: usize, b: usize) -> u32 {
        let ([row, col], [other_row, other_col]) = (self.coordinates[a], self.coordinates[b]);
        u32::from(row.abs_diff(other_row) + col.abs_diff(other_col))
    }

    /// Whether the tile on `from` is one that has to go the way to `to`, which is beside it.
    #[inline]
    fn is_homeward(&self, homes: &Homes, from: usize, to: usize) -> bool {
        let colour = homes[from];
        if !self.is_shared[usize::from(colour)] {
            return self.distance(to, colour.into()) < self.distance(from, colour.into());
        }
        let behind =
            (0..self.size.cells()).filter(|&at| self.distance(at, from) < self.distance(at, to));
        behind
            .map(|at| i32::from(homes[at] == colour) - i32::from(self.goal[at] == colour))
            .sum::<i32>()
            > 0
    }

    #[inline]
    fn bound(&self, body: &Body, blank: usize, last: Move) -> u32 {
        let Some(target) = &self.one_tile else {
            // Alike tiles can be in the right rows and columns, and still not on the right cells.
            return match body.displacement.bound(self.moves.metric, Some(last)) {
                0 => u32::from(!body.homes.starts_with(&self.goal)),
                bound => bound,
            };
        };
        let cell = body.homes.iter().position(|&home| home != FREE).expect("there is a tile");
        one_tile::distance(target, blank, cell, body.homes[cell].into())
    }

    /// What a beam adds to its guess: the detours, and the blank's way to a tile that has to move.
    fn bias(&self, body: &Body, blank: usize) -> i32 {
        let tiles = body.homes[..self.size.cells()].iter().enumerate();
        let away = tiles.filter(|&(cell, &home)| home != FREE && home != self.goal[cell]);
        let nearest = away.map(|(cell, _)| self.distance(blank, cell)).min().unwrap_or(0);
        (DETOUR * body.displacement.steps() + nearest) as i32 * PARTS as i32
    }
}

impl Kernel for DisplacementKernel {
    type Body = Body;
    type Board = Homes;
    type Scratch = ();

    const SETS_BIAS: bool = true;

    fn size(&self) -> Size {
        self.size
    }

    fn metric(&self) -> Metric {
        self.moves.metric
    }

    fn terms(&self) -> u32 {
        1
    }

    fn root(&self) -> &Node<Body> {
        &self.root
    }

    fn board(body: &Body) -> &Homes {
        &body.homes
    }

    fn home_at(body: &Body, cell: usize) -> usize {
        body.homes[cell].into()
    }

    fn expand(
        &self,
        parents: &[Node<Body>],
        rules: &Rules<'_>,
        (): &mut (),
        children: &mut Vec<Node<Body>>,
    ) -> Counts {
        let mut generated = 0;
        for Node { head, body } in parents {
            let mut towards = |direction: Move| {
                let mut body = Body {
                    homes: Homes::from_slice(&body.homes),
                    displacement: body.displacement.clone(),
                };
                for step in self.moves.towards(head, direction) {
                    generated += 1;
                    if body.homes[step.to] != FREE {
                        let border = self.coordinates[step.from.min(step.to)]
                            [usize::from(!direction.is_vertical())];
                        let is_homeward = self.is_homeward(&body.homes, step.to, step.from);
                        body.displacement.step(direction, border.into(), is_homeward);
                    }
                    body.homes.swap(step.from, step.to);
                    body.homes[self.size.cells()] = step.to as u16;
                    let h = self.bound(&body, step.to, direction);
                    if rules.admits(head, h) {
                        let head = self.moves.child(head, step, rules, h, h);
                        let head = Head { bias: self.bias(&body, step.to), ..head };
                        children.push(Node { head, body: body.clone() });
                    }
                }
            };
            rules.moves(head).for_each(&mut towards);
        }
        Counts { expanded: parents.len() as u64, generated, lookups: 0 }
    }

    fn node_bytes(&self) -> usize {
        let on_heap = if self.root.body.homes.spilled() { 16 + 2 * self.size.cells() } else { 0 };
        size_of::<Node<Body>>() + on_heap + self.root.body.displacement.heap_bytes()
    }
}
