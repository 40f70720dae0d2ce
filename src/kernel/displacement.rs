//! The kernel of Manhattan distance in any metric and for any set of tiles, on boards of any size.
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

/// Stands for the home of the blank, and of a tile that does not matter.
const FREE: u16 = u16::MAX;
/// For a beam: to move a tile by one step, the blank takes about so many more to get round it.
const DETOUR: u32 = 3;

type Homes = SmallVec<[u16; 28]>;

#[derive(Clone)]
pub(crate) struct Body {
    /// With the blank's cell after them, which they do not show.
    homes: Homes,
    displacement: Displacement,
}

pub(crate) struct DisplacementKernel {
    size: Size,
    moves: Moves,
    /// If only one tile matters.
    one_tile: Option<Target>,
    coordinates: Vec<[u8; 2]>,
    root: Node<Body>,
}

impl DisplacementKernel {
    pub fn new(problem: &Problem) -> Self {
        let (size, metric, displacement) =
            (problem.size(), problem.target().metric, Displacement::of(problem));
        let mut homes = Homes::from_elem(FREE, size.cells());
        problem.required().for_each(|(cell, home)| homes[cell] = home as u16);
        homes.push(problem.blank() as u16);
        let one_tile = Some(problem.target().clone()).filter(one_tile::serves);
        let h = if one_tile.is_some() {
            one_tile::bound(problem)
        } else {
            displacement.bound(size, metric)
        };
        let coordinates = (0..size.cells()).map(|cell| size.row_col(cell));
        Self {
            size,
            moves: Moves::new(size, metric),
            one_tile,
            coordinates: coordinates.map(|(row, col)| [row as u8, col as u8]).collect(),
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

    #[inline]
    fn bound(&self, body: &Body, blank: usize) -> u32 {
        let Some(target) = &self.one_tile else {
            return body.displacement.bound(self.size, self.moves.metric);
        };
        let cell = body.homes.iter().position(|&home| home != FREE).expect("there is a tile");
        one_tile::distance(target, blank, cell, body.homes[cell].into())
    }

    /// What a beam adds to its guess: the detours, and the blank's way to a tile that has to move.
    fn bias(&self, body: &Body, blank: usize) -> i32 {
        let tiles = body.homes[..self.size.cells()].iter().enumerate();
        let away = tiles.filter(|&(cell, &home)| home != FREE && usize::from(home) != cell);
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
                let mut body =
                    Body { homes: Homes::from_slice(&body.homes), displacement: body.displacement };
                for step in self.moves.towards(head, direction) {
                    generated += 1;
                    let home = body.homes[step.to];
                    body.homes.swap(step.from, step.to);
                    body.homes[self.size.cells()] = step.to as u16;
                    if home != FREE {
                        let [was, is] =
                            [step.to, step.from].map(|at| self.distance(at, home.into()));
                        body.displacement.step(direction, is < was);
                    }
                    let h = self.bound(&body, step.to);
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
        size_of::<Node<Body>>() + on_heap
    }
}
