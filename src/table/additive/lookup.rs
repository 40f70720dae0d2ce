//! Reading distances out of one bit an entry.

use std::sync::Arc;

use multiversion::multiversion;

use crate::{
    Result,
    puzzle::{CellSet, cells_of, set_of},
    system::memory::prefetch,
    table::{Layout, MAX_GROUP, TableKey, file::TableFile},
};

/// A table ready for lookups.
pub(crate) struct Table {
    pub file: Arc<TableFile>,
    pub(super) key: TableKey,
    pub(super) layout: Arc<Layout>,
}

/// Whether a move led away from the goal, given the distance before it and the bit stored for the
/// entry after it. One more and one less differ in bit 1, so that bit decides.
#[inline(always)]
pub(crate) fn rises(distance: u8, bit: u8) -> bool {
    distance.wrapping_add(1) >> 1 & 1 == bit
}

impl Table {
    #[inline(always)]
    pub fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    #[inline(always)]
    pub fn bits(&self) -> &[u8] {
        self.file.data()
    }

    #[inline(always)]
    pub fn bit(&self, entry: usize) -> u8 {
        self.bits()[entry / 8] >> (entry % 8) & 1
    }

    #[inline(always)]
    pub fn prefetch(&self, entry: usize) {
        prefetch(self.bits().as_ptr().wrapping_add(entry / 8));
    }

    pub fn greatest_distance(&self) -> u32 {
        self.file.info.histogram().len().saturating_sub(1) as u32
    }

    /// The distance of the entry where tile `i` stands on `cells[i]`.
    #[cfg(test)]
    pub fn distance(&self, cells: &[u8], blank: usize) -> Result<u32> {
        Walk::new(self, cells, blank).alone()
    }
}

/// Finds the distance of an entry by walking downhill to the goal, one lookup at a time.
pub(crate) struct Walk<'a> {
    table: &'a Table,
    homes: [u8; MAX_GROUP],
    goal: usize,
    cells: [u8; MAX_GROUP],
    map: CellSet,
    /// The blank, and the free cells around it.
    blank: usize,
    region: CellSet,
    low_bits: u8,
    steps: u32,
    /// The entry to read next, which has been prefetched, and the move that leads to it: a tile, and
    /// the cell that it left.
    entry: usize,
    trial: Option<(usize, u8)>,
    /// Each tile has two turns: first all try their moves towards home, which mostly lead down.
    turns: usize,
    untried: CellSet,
    is_done: bool,
}

impl<'a> Walk<'a> {
    /// From the entry where tile `i` stands on `start[i]`.
    pub fn new(table: &'a Table, start: &[u8], blank: usize) -> Self {
        let mut cells = [0; MAX_GROUP];
        cells[..start.len()].copy_from_slice(start);
        let (layout, key, mut homes) = (&*table.layout, table.key, [0; MAX_GROUP]);
        homes.iter_mut().zip(cells_of(key.homes)).for_each(|(home, cell)| *home = cell as u8);
        let entry = layout.entry(start, blank);
        table.prefetch(entry);
        Self {
            table,
            homes,
            goal: layout.entry(&homes[..layout.tiles], key.blank.into()),
            cells,
            map: set_of(start.iter().map(|&cell| cell.into())),
            blank,
            region: 0,
            low_bits: 0,
            steps: 0,
            entry,
            trial: None,
            turns: 0,
            untried: 0,
            is_done: false,
        }
    }

    /// Takes all walks to their ends. They take turns, so their waits for memory overlap.
    pub fn finish(walks: &mut [Self]) -> Result<()> {
        take_turns(walks).map_err(|table| table.file.damaged("no path leads to its goal"))
    }

    /// Finishes it, and returns the distance.
    pub fn alone(mut self) -> Result<u32> {
        Self::finish(std::slice::from_mut(&mut self))?;
        Ok(self.steps)
    }

    /// Once it is finished.
    pub fn distance(&self) -> u32 {
        self.steps
    }

    /// Reads the entry, and takes the move to it if that leads down.
    #[inline(always)]
    fn read(&mut self) {
        let (layout, bit) = (&*self.table.layout, self.table.bit(self.entry));
        match self.trial {
            None => {
                let homes = self.table.key.homes;
                self.low_bits = 2 * bit + layout.colour(self.map ^ homes) as u8;
            }
            Some((tile, from)) if rises(self.low_bits, bit) => return self.cells[tile] = from,
            Some((tile, from)) => {
                (self.map, self.blank) =
                    (self.map ^ 1 << from ^ 1 << self.cells[tile], from.into());
                (self.low_bits, self.steps) = (self.low_bits.wrapping_sub(1), self.steps + 1);
            }
        }
        self.is_done = self.entry == self.goal;
        self.region = layout.grid.region(layout.grid.all & !self.map, self.blank);
        (self.turns, self.untried) = (0, 0);
    }

    /// Chooses the next move to try. `None` if there is none left, as only in a damaged table.
    #[inline(always)]
    fn choose(&mut self) -> Option<()> {
        let layout = &*self.table.layout;
        let mut tile = self.trial.map_or(0, |(tile, _)| tile);
        while self.untried == 0 {
            let is_second = self.turns >= layout.tiles;
            tile = self.turns - if is_second { layout.tiles } else { 0 };
            let from = usize::from(*self.cells[..layout.tiles].get(tile)?);
            let homeward = layout.homeward(from, self.homes[tile].into());
            let moves = if is_second { layout.grid.around(1 << from) ^ homeward } else { homeward };
            (self.untried, self.turns) = (moves & self.region, self.turns + 1);
        }
        let from = std::mem::replace(&mut self.cells[tile], self.untried.trailing_zeros() as u8);
        self.untried &= self.untried - 1;
        self.trial = Some((tile, from));
        self.entry = layout.entry(&self.cells[..layout.tiles], from.into());
        self.table.prefetch(self.entry);
        (self.steps < self.table.greatest_distance()).then_some(())
    }
}

/// Fails with a damaged table.
#[multiversion(targets("x86_64+bmi1+bmi2+popcnt"))]
fn take_turns<'a>(walks: &mut [Walk<'a>]) -> Result<(), &'a Table> {
    while walks.iter().any(|walk| !walk.is_done) {
        for walk in walks.iter_mut().filter(|walk| !walk.is_done) {
            walk.read();
            if !walk.is_done {
                walk.choose().ok_or(walk.table)?;
            }
        }
    }
    Ok(())
}
