//! Reading distances out of one bit an entry.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Layout, MAX_GROUP, file::TableFile};
use crate::{
    Error, Result, TableFault,
    puzzle::{cells_of, set_of},
};

/// A table ready for lookups.
pub(crate) struct Table {
    file: TableFile,
    layout: Arc<Layout>,
}

/// Whether a move led away from the goal, given the distance before it and the bit stored for the
/// entry after it. One more and one less differ in bit 1, so that bit decides.
#[inline(always)]
pub(crate) fn rises(distance: u8, bit: u8) -> bool {
    distance.wrapping_add(1) >> 1 & 1 == bit
}

impl Table {
    pub(super) fn new(file: TableFile, layout: Arc<Layout>) -> Result<Self> {
        if file.data().len() != layout.data_bytes() {
            return Err(Error::table(file.info.path(), TableFault::Damaged("its length is wrong")));
        }
        Ok(Self { file, layout })
    }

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

    /// The distance of the entry where tile `i` stands on `cells[i]`, found by walking downhill.
    pub fn distance(&self, cells: &[u8], mut blank: usize) -> Result<u32> {
        let (layout, key) = (&*self.layout, self.file.info.key);
        let homes: SmallVec<[u8; MAX_GROUP]> = cells_of(key.homes).map(|c| c as u8).collect();
        let goal = layout.entry(&homes, key.blank.into());
        let mut cells = SmallVec::<[u8; MAX_GROUP]>::from(cells);
        let mut map = set_of(cells.iter().map(|&cell| cell.into()));
        let mut entry = layout.entry(&cells, blank);
        let mut low_bits = 2 * self.bit(entry) + layout.colour(map ^ key.homes) as u8;
        'walk: for steps in 0..self.file.info.histogram().len() as u32 {
            if entry == goal {
                return Ok(steps);
            }
            let region = layout.grid.region(layout.grid.all & !map, blank);
            for tile in 0..cells.len() {
                let from = cells[tile];
                for to in cells_of(layout.grid.around(1 << from) & region) {
                    cells[tile] = to as u8;
                    entry = layout.entry(&cells, from.into());
                    if !rises(low_bits, self.bit(entry)) {
                        (map, blank) = (map ^ 1 << from ^ 1 << to, from.into());
                        low_bits = low_bits.wrapping_sub(1);
                        continue 'walk;
                    }
                }
                cells[tile] = from;
            }
            break;
        }
        Err(Error::table(self.file.info.path(), TableFault::Damaged("no path leads to its goal")))
    }
}
