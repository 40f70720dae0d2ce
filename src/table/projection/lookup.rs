//! Reading distances out of two bits an entry.

use std::sync::Arc;

use super::{Colouring, Digit, GROUP, numbering::Numbering};
use crate::{Error, system::memory::prefetch, table::TableFile};

/// A projection table ready for lookups.
pub(crate) struct Projection {
    pub file: Arc<TableFile>,
    numbering: Numbering,
    cells: usize,
}

/// The entries of one sequence, by the blank's cell. Those of one row are read together.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    first_word: usize,
    bit: u32,
}

impl Projection {
    pub(super) fn new(file: Arc<TableFile>, colouring: &Colouring) -> Self {
        Self { file, numbering: Numbering::new(colouring), cells: colouring.size.cells() }
    }

    /// For a walk that does not end at a goal arrangement.
    pub fn dead_end(&self) -> Error {
        self.file.damaged("no path leads to its goal")
    }

    pub fn greatest_distance(&self) -> usize {
        self.file.info.histogram().len().saturating_sub(1)
    }

    pub fn digit(&self, colour: u8) -> Digit {
        self.numbering.digit(colour)
    }

    /// From what stands on each cell.
    #[inline(always)]
    pub fn line(&self, digits: impl IntoIterator<Item = Digit>) -> Line {
        let rank = self.numbering.rank(digits);
        let first_word = (rank / GROUP as u64) as usize * self.cells;
        Line { first_word, bit: (rank % GROUP as u64) as u32 }
    }

    #[inline(always)]
    pub fn prefetch(&self, line: Line, blank: usize) {
        prefetch(self.file.data().as_ptr().wrapping_add(8 * (line.first_word + blank)));
    }

    /// One more than the distance modulo three.
    #[inline(always)]
    pub fn code(&self, line: Line, blank: usize) -> u16 {
        let word = self.file.data().as_chunks().0[line.first_word + blank];
        let word = u64::from_le_bytes(word) >> line.bit;
        (word & 1 | word >> 31 & 2) as u16
    }

    /// An entry's distance, given that of one which is at most a move away.
    #[inline(always)]
    pub fn distance(&self, line: Line, blank: usize, near: u16) -> u16 {
        (near + 1).saturating_sub((near + 5 - self.code(line, blank)) % 3)
    }
}

/// How many entries have each of the codes 1, 2 and 3.
pub(super) fn count_codes(data: &[u8]) -> [u128; 3] {
    data.as_chunks().0.iter().fold([0; 3], |counts, &word| {
        let word = u64::from_le_bytes(word);
        let (low, high) = (word as u32, (word >> 32) as u32);
        let own = [low & !high, high & !low, low & high];
        std::array::from_fn(|code| counts[code] + u128::from(own[code].count_ones()))
    })
}
