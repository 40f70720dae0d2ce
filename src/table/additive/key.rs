use super::MAX_GROUP;
use crate::{
    Error, Result,
    puzzle::{CellSet, Grid, MAX_SET_CELLS, Size, Symmetry},
};

/// Refuses the sizes that have no tables.
pub(crate) fn check_size(size: Size) -> Result<()> {
    if size.cells() > MAX_SET_CELLS || size.is_line() {
        return Err(Error::usage(format!(
            "{size} boards have no tables: those need two rows, two columns and at most 64 cells"
        )));
    }
    Ok(())
}

/// All that an additive table's contents depend on. The table's tile `i` is the one whose home is the
/// `i`-th lowest cell of `homes`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct TableKey {
    pub size: Size,
    pub homes: CellSet,
    /// The lowest cell of the free region that holds the blank at the goal.
    pub blank: u8,
}

impl TableKey {
    /// The one table that serves this group and all its turned and mirrored twins, and the
    /// symmetry that takes the group's board to the table's.
    pub fn serving(size: Size, homes: CellSet, blank_home: usize) -> (Self, Symmetry) {
        let grid = Grid::new(size);
        let region = grid.region(grid.all & !homes, blank_home);
        // Short rows mean that a vertical move passes few tiles, which builds faster.
        let upright = if size.cols() > size.rows() { size.transposed() } else { size };
        let turned = Symmetry::between(size, upright).map(|symmetry| {
            let blank = symmetry.cells(region).trailing_zeros() as u8;
            (Self { size: upright, homes: symmetry.cells(homes), blank }, symmetry)
        });
        turned.min_by_key(|&(key, _)| key).expect("some symmetry makes a board upright")
    }

    /// A key from untrusted parts, if they are what [`Self::serving`] would give.
    pub fn checked(size: Size, homes: CellSet, blank: u8) -> Option<Self> {
        let key = Self { size, homes, blank };
        let valid = size.cells() <= MAX_SET_CELLS
            && (1..=MAX_GROUP).contains(&key.tiles())
            && homes & !Grid::new(size).all == 0
            && usize::from(blank) < size.cells()
            && homes >> blank & 1 == 0;
        (valid && Self::serving(size, homes, blank.into()).0 == key).then_some(key)
    }

    pub fn tiles(self) -> usize {
        self.homes.count_ones() as usize
    }
}
