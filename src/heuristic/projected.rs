//! Projection tables seen from a target's point of view.

use std::sync::Arc;

use super::Colourings;
use crate::{
    Result,
    puzzle::{MAX_SET_CELLS, Move, Problem, Symmetry},
    table::{
        Deadlines, Store,
        projection::{Digit, Line, Projection, ProjectionKey},
    },
};

/// A shared table, turned to serve one colouring.
pub(crate) struct ProjectionView {
    pub table: Arc<Projection>,
    pub symmetry: Symmetry,
    /// The table's cell for each of the board's, and the other way round.
    pub cells: [u8; MAX_SET_CELLS],
    pub order: [u8; MAX_SET_CELLS],
    /// By a tile's home.
    pub digits: [Digit; MAX_SET_CELLS],
    /// The colour of each home.
    colours: Vec<u8>,
}

/// Colourings with their tables open. No two views are ever added up.
pub(crate) struct Projected {
    pub colourings: Colourings,
    pub views: Vec<ProjectionView>,
}

impl Projected {
    pub fn open(colourings: Colourings, store: &Store, deadlines: Deadlines) -> Result<Self> {
        let (tables, target) = (store.open(&colourings.keys(), deadlines)?, colourings.target());
        let view = |colouring| {
            let (key, symmetry) = ProjectionKey::serving(colouring, target.metric);
            let table = tables[&key].clone();
            let (mut cells, mut order) = ([0; MAX_SET_CELLS], [0; MAX_SET_CELLS]);
            let mut digits = [Digit::default(); MAX_SET_CELLS];
            for cell in 0..target.size.cells() {
                let turned = symmetry.cell(cell);
                (cells[cell], order[turned]) = (turned as u8, cell as u8);
                digits[cell] = table.digit(key.colouring.colours()[turned]);
            }
            digits[target.blank_home] = Digit::default();
            let colours = colouring.colours().to_vec();
            ProjectionView { table, symmetry, cells, order, digits, colours }
        };
        Ok(Self { views: colourings.list().iter().map(view).collect(), colourings })
    }

    /// Each view's value. The problem must be solvable, and have the colourings' target.
    pub fn distances(&self, problem: &Problem) -> Result<Vec<u16>> {
        assert!(problem.target() == self.colourings.target(), "the tables are for another goal");
        self.views.iter().map(|view| view.distance(problem)).collect()
    }
}

impl ProjectionView {
    fn line(&self, homes: &[u16]) -> Line {
        let digit = |&cell: &u8| self.digits[usize::from(homes[usize::from(cell)])];
        self.table.line(self.order[..homes.len()].iter().map(digit))
    }

    /// Walks downhill to a goal arrangement, and counts the moves.
    fn distance(&self, problem: &Problem) -> Result<u16> {
        let (size, reach) = (problem.size(), problem.target().metric.reach());
        let code = |homes: &[u16], blank: usize| {
            self.table.code(self.line(homes), self.cells[blank].into())
        };
        let (mut homes, mut blank) = (problem.homes().to_vec(), problem.blank());
        for moves in 0..=self.table.greatest_distance() {
            let is_home = |(cell, &home): (usize, &u16)| {
                self.colours[cell] == self.colours[usize::from(home)]
            };
            if homes.iter().enumerate().all(is_home) {
                return Ok(moves as u16);
            }
            let lower = 1 + (code(&homes, blank) + 1) % 3;
            let downhill = Move::ALL.into_iter().find_map(|direction| {
                let (mut homes, mut blank) = (homes.clone(), blank);
                for _ in 0..reach {
                    let next = size.step(blank, direction)?;
                    homes.swap(std::mem::replace(&mut blank, next), next);
                    if code(&homes, blank) == lower {
                        return Some((homes, blank));
                    }
                }
                None
            });
            (homes, blank) = downhill.ok_or_else(|| self.table.dead_end())?;
        }
        Err(self.table.dead_end())
    }
}
