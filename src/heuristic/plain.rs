//! The heuristics that need no table.

use serde::{Deserialize, Serialize};

use super::Displacement;
use crate::puzzle::{Position, Problem, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Plain {
    /// Tiles that are not at home.
    Hamming,
    /// Each tile's steps to its home, summed.
    Manhattan,
    /// Manhattan, plus two moves for each tile that has to leave its home row or column to let
    /// others pass.
    LinearConflict,
}

/// A [`Plain`] heuristic for one size and goal.
pub(crate) struct PlainRules {
    kind: Plain,
    size: Size,
    blank_home: u16,
    /// Row and column of each cell, which spares a division.
    coordinates: Vec<[u8; 2]>,
}

impl Plain {
    pub fn rules(self, size: Size, blank_home: usize) -> PlainRules {
        let coordinates = (0..size.cells()).map(|cell| size.row_col(cell));
        PlainRules {
            kind: self,
            size,
            blank_home: blank_home as u16,
            coordinates: coordinates.map(|(row, col)| [row as u8, col as u8]).collect(),
        }
    }

    /// Only Manhattan distance carries over to other metrics and goals, so there it stands for all.
    pub fn bound(self, problem: &Problem) -> u32 {
        let general = || Displacement::of(problem).bound(problem.target().metric, None);
        problem.standard().map_or_else(general, |position| self.value(position))
    }

    pub fn value(self, position: &Position) -> u32 {
        self.rules(position.size, position.blank_home()).value(position)
    }
}

impl PlainRules {
    /// The position must be of their size and goal.
    pub fn value(&self, position: &Position) -> u32 {
        let own: u32 = position.tiles().map(|(cell, home)| self.tile_cost(cell, home)).sum();
        if self.kind != Plain::LinearConflict {
            return own;
        }
        let home_at = |cell: usize| position.homes[cell];
        let rows = (0..self.size.rows()).map(|row| self.leavers(0, row, home_at));
        let cols = (0..self.size.cols()).map(|col| self.leavers(1, col, home_at));
        own + 2 * rows.chain(cols).sum::<u32>()
    }

    /// The value after the tile on `from` slides to the blank's cell, `to`.
    #[inline]
    pub fn after_move(&self, value: u32, homes: &[u16], from: usize, to: usize) -> u32 {
        let home = usize::from(homes[from]);
        let value = value + self.tile_cost(to, home);
        if self.kind != Plain::LinearConflict {
            return value - self.tile_cost(from, home);
        }
        // Only the tile's own home line can gain or lose a conflict, as it enters or leaves it.
        let [was, is, wants] = [from, to, home].map(|cell| self.coordinates[cell]);
        let axis = usize::from(was[0] == is[0]);
        if wants[axis] != was[axis] && wants[axis] != is[axis] {
            return value - self.tile_cost(from, home);
        }
        let moved = |cell| homes[if cell == from || cell == to { from + to - cell } else { cell }];
        let before = self.leavers(axis, wants[axis].into(), |cell| homes[cell]);
        let after = self.leavers(axis, wants[axis].into(), moved);
        value + 2 * after - 2 * before - self.tile_cost(from, home)
    }

    #[inline]
    fn tile_cost(&self, cell: usize, home: usize) -> u32 {
        if self.kind == Plain::Hamming {
            return (cell != home).into();
        }
        let ([row, col], [home_row, home_col]) = (self.coordinates[cell], self.coordinates[home]);
        u32::from(row.abs_diff(home_row) + col.abs_diff(home_col))
    }

    /// Of a row (axis 0) or a column.
    #[inline]
    fn leavers(&self, axis: usize, line: usize, home_at: impl Fn(usize) -> u16) -> u32 {
        let (rows, cols) = (self.size.rows(), self.size.cols());
        let (first, stride, count) =
            if axis == 0 { (line * cols, 1, cols) } else { (line, cols, rows) };
        leavers((0..count).map(|nth| home_at(first + nth * stride)).map(|home| {
            let place = self.coordinates[usize::from(home)];
            u64::from((home != self.blank_home) & (usize::from(place[axis]) == line))
                << place[1 - axis]
        }))
    }
}

/// How many of the tiles that belong in a line must leave it: all but the longest run already in order.
/// Counting reversed pairs instead would overestimate.
///
/// Each cell of the line gives the bit of its tile's place in it, or none if the tile belongs elsewhere.
#[inline(always)]
pub(super) fn leavers(cells: impl Iterator<Item = u64>) -> u32 {
    // For each length of run, the least place that one can end with.
    let (mut run_ends, mut leavers) = (0u64, 0);
    for place in cells {
        let higher = run_ends & place.wrapping_neg();
        leavers += u32::from(higher != 0);
        run_ends ^= higher & higher.wrapping_neg() | place;
    }
    leavers
}
