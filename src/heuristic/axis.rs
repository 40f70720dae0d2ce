//! The moves along one axis that a board needs. A *line* is a row for the vertical moves, and a column
//! for the horizontal ones. Tiles are read line by line.
//!
//! A move takes one tile to the next line, past one fewer tiles than a line has cells. So it removes at
//! most that many inversions, and a number of that parity (Takahashi).

use std::{hint::select_unpredictable, sync::Arc};

use smallvec::{SmallVec, smallvec};

use super::{AxisKind, plain::leavers};
use crate::{
    puzzle::{Position, Size, Symmetry},
    table::{Escapes, Spreads, TableFile, Walking},
};

#[derive(Clone, Copy, Default)]
struct Place {
    /// Among all cells.
    order: u16,
    /// As the table counts them, which may be from the other end.
    line: u8,
    in_line: u8,
}

/// The line of the blank's home, which thus counts in none.
const NO_LINE: u8 = u8::MAX;

/// With longer lines, inversions add too little to a table to be worth counting. Stored jobs depend on this.
const MAX_LENGTH_FOR_BOTH: usize = 4;

#[derive(Clone)]
pub(crate) struct Axis {
    kind: AxisKind,
    counts_inversions: bool,
    /// The cells of a line.
    length: usize,
    /// In reading order.
    cells: Vec<u16>,
    /// By cell, and of each tile's home by its name.
    places: Vec<Place>,
    homes: Vec<Place>,
    table: Option<Arc<Walking>>,
}

/// What an axis knows of a board. It keeps up only the fields that its kind needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct AxisState {
    spreads: Spreads,
    /// For each line, the tiles that have to leave it so that others can pass.
    escapes: Escapes,
    inversions: u32,
    /// Manhattan distance along this axis.
    pub steps: u32,
    /// Until the state is [read](Axis::read), the index of its table's entry.
    pub value: u32,
}

impl Axis {
    /// The table comes with whether it counts the lines from the other end.
    pub(super) fn new(
        kind: AxisKind,
        size: Size,
        is_vertical: bool,
        blank_home: usize,
        table: Option<(Arc<Walking>, bool)>,
    ) -> Self {
        let (table, is_flipped) = table.unzip();
        let lines = if is_vertical { size } else { size.transposed() };
        let (mut cells, mut places) = (vec![0; size.cells()], Vec::with_capacity(size.cells()));
        for (cell, (row, col)) in (0..size.cells()).map(|cell| size.row_col(cell)).enumerate() {
            let (line, in_line) = if is_vertical { (row, col) } else { (col, row) };
            let order = line * lines.cols() + in_line;
            let line = if is_flipped == Some(true) { lines.rows() - 1 - line } else { line };
            cells[order] = cell as u16;
            places.push(Place { order: order as u16, line: line as u8, in_line: in_line as u8 });
        }
        let mut homes = places.clone();
        homes[blank_home].line = NO_LINE;
        let is_of_use = table.is_none() || lines.cols() <= MAX_LENGTH_FOR_BOTH;
        let counts_inversions = kind.counts_inversions() && is_of_use && lines.cols() > 1;
        Self { kind, counts_inversions, length: lines.cols(), cells, places, homes, table }
    }

    /// For tiles whose old names are given by their new ones.
    pub(super) fn renamed(&self, names: &[u16]) -> Self {
        Self {
            homes: names.iter().map(|&old| self.homes[usize::from(old)]).collect(),
            ..self.clone()
        }
    }

    pub(super) fn turned(&self, symmetry: Symmetry) -> Self {
        let mut turned = self.clone();
        for (cell, image) in (0..self.cells.len()).map(|cell| (cell, symmetry.cell(cell))) {
            (turned.places[image], turned.homes[image]) = (self.places[cell], self.homes[cell]);
            turned.cells[usize::from(self.places[cell].order)] = image as u16;
        }
        turned
    }

    pub(super) fn file(&self) -> Option<&Arc<TableFile>> {
        self.table.as_ref().map(|table| &table.file)
    }

    pub(super) fn state(&self, position: &Position) -> AxisState {
        let home_at = |cell: usize| usize::from(position.homes[cell]);
        let lines = || {
            position
                .tiles()
                .map(|(cell, home)| (self.homes[home].line.into(), self.places[cell].line.into()))
        };
        let steps = lines().map(|(home, line): (usize, usize)| home.abs_diff(line) as u32).sum();
        let mut state = AxisState { steps, ..AxisState::default() };
        if self.counts_inversions {
            let tiles = self.cells.iter().map(|&cell| self.homes[home_at(cell.into())]);
            let orders = tiles.filter(|home| home.line != NO_LINE).map(|home| home.order.into());
            state.inversions = inversions(orders, self.cells.len());
        }
        if let Some(table) = &self.table {
            state.spreads = table.spreads(lines());
            state.value = table.locate(state.spreads, self.places[position.blank].line.into());
            for &first in self.cells.iter().step_by(self.length).filter(|_| table.key.has_escapes) {
                let first = self.places[usize::from(first)];
                state.escapes = table.with_escapes(
                    state.escapes,
                    first.line.into(),
                    self.leavers(first, home_at),
                );
            }
        }
        self.read(&mut state);
        state
    }

    /// Brings a state up to date as the tile on one cell slides to the blank's. `home_at` is of the board
    /// before that. The next three methods do this in stages.
    pub(super) fn slide(
        &self,
        state: &mut AxisState,
        home_at: impl Fn(usize) -> usize + Copy,
        cells: [usize; 2],
    ) {
        let may_escape;
        (*state, may_escape) = self.after(*state, home_at, cells);
        if may_escape {
            self.recount(state, home_at, cells);
        }
        self.read(state);
    }

    /// Starts to load the table's entry, and says whether the escapes need a recount.
    #[inline(always)]
    pub fn after(
        &self,
        mut state: AxisState,
        home_at: impl Fn(usize) -> usize,
        [from, to]: [usize; 2],
    ) -> (AxisState, bool) {
        let (home, was, is) = (self.homes[home_at(from)], self.places[from], self.places[to]);
        if self.counts_inversions || self.table.is_none() {
            let [before, after] = [was, is].map(|own| u32::from(home.line.abs_diff(own.line)));
            state.steps = state.steps + after - before;
        }
        if self.counts_inversions {
            let passed = &self.cells[usize::from(was.order.min(is.order)) + 1..][..self.length - 1];
            let is_later =
                |&cell: &u16| u32::from(self.homes[home_at(cell.into())].order > home.order);
            let gain = 2 * passed.iter().map(is_later).sum::<u32>() as i32 - passed.len() as i32;
            let change = select_unpredictable(is.order > was.order, gain, -gain);
            state.inversions = state.inversions.wrapping_add_signed(change);
        }
        let Some(table) = &self.table else { return (state, false) };
        state.spreads =
            table.moved(state.spreads, home.line.into(), was.line.into(), is.line.into());
        state.value = table.locate(state.spreads, was.line.into());
        (state, table.key.has_escapes & ((home.line == was.line) | (home.line == is.line)))
    }

    /// For a tile that enters or leaves its home line.
    #[inline(always)]
    pub fn recount(
        &self,
        state: &mut AxisState,
        home_at: impl Fn(usize) -> usize,
        [from, to]: [usize; 2],
    ) {
        let home = self.homes[home_at(from)];
        let swapped = |cell| {
            home_at(select_unpredictable((cell == from) | (cell == to), from ^ to ^ cell, cell))
        };
        if let Some(table) = &self.table {
            state.escapes =
                table.with_escapes(state.escapes, home.line.into(), self.leavers(home, swapped));
        }
    }

    /// Fills in the value, and returns it.
    #[inline(always)]
    pub fn read(&self, state: &mut AxisState) -> u32 {
        let walking = match &self.table {
            Some(table) => table.distance(state.value, state.escapes),
            None => state.steps,
        };
        let passed = self.length as u32 - 1;
        let fewest = || state.inversions.div_ceil(passed);
        state.value = match self.kind {
            _ if !self.counts_inversions => walking,
            AxisKind::Inversions => fewest() + (passed & (fewest() ^ state.inversions) & 1),
            _ => walking.max(fewest() + ((fewest() ^ state.steps) & 1)),
        };
        state.value
    }

    /// Of the line that has this place.
    #[inline(always)]
    fn leavers(&self, place: Place, home_at: impl Fn(usize) -> usize) -> u32 {
        let cells =
            &self.cells[usize::from(place.order) - usize::from(place.in_line)..][..self.length];
        let homes = cells.iter().map(|&cell| self.homes[home_at(cell.into())]);
        leavers(homes.map(|home| u64::from(home.line == place.line) << home.in_line))
    }
}

/// The pairs that are out of order, among different numbers below `limit`.
fn inversions(numbers: impl Iterator<Item = usize>, limit: usize) -> u32 {
    let mut seen: SmallVec<[u64; 1]> = smallvec![0; limit.div_ceil(64)];
    let greater_before = numbers.map(|number| {
        let (word, bit) = (number / 64, number % 64);
        let higher_words = seen[word + 1..].iter().map(|bits| bits.count_ones());
        let count = (seen[word] >> bit).count_ones() + higher_words.sum::<u32>();
        seen[word] |= 1 << bit;
        count
    });
    greater_before.sum()
}
