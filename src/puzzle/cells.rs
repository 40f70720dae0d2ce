//! Sets of cells as bit masks, for the boards small enough to have tables.

use super::Size;

/// Bit `c` is set when cell `c` is in the set.
pub(crate) type CellSet = u64;

pub(crate) const MAX_SET_CELLS: usize = CellSet::BITS as usize;

/// The cells of a set, lowest first.
#[inline]
pub(crate) fn cells_of(mut set: CellSet) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(cell)
    })
}

pub(crate) fn set_of(cells: impl IntoIterator<Item = usize>) -> CellSet {
    cells.into_iter().fold(0, |set, cell| set | 1 << cell)
}

/// Which cells touch which, on a board of at most 64 cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    pub all: CellSet,
    has_left: CellSet,
    cols: u32,
}

impl Grid {
    pub fn new(size: Size) -> Self {
        Self {
            all: set_of(0..size.cells()),
            has_left: set_of((0..size.cells()).filter(|cell| cell % size.cols() != 0)),
            cols: size.cols() as u32,
        }
    }

    /// The cells next to any cell of `set`.
    #[inline]
    pub fn around(&self, set: CellSet) -> CellSet {
        let sideways = (set & self.has_left) >> 1 | (set << 1) & self.has_left;
        (sideways | set.unbounded_shr(self.cols) | set.unbounded_shl(self.cols)) & self.all
    }

    /// The cells of `open` that can be reached from `cell` without leaving it.
    #[inline]
    pub fn region(&self, open: CellSet, cell: usize) -> CellSet {
        let mut region = 1 << cell;
        loop {
            let grown = region | self.around(region) & open;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    /// The connected parts of `open`, in the order of their lowest cells.
    pub fn regions(&self, mut open: CellSet) -> impl Iterator<Item = CellSet> {
        std::iter::from_fn(move || {
            let region = self.region(open, cells_of(open).next()?);
            open &= !region;
            Some(region)
        })
    }
}
