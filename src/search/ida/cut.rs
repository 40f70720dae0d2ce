//! How a tree is cut into units, and a long unit into *parts*, so that little is lost when it is
//! interrupted. A cut is defined by whole numbers alone, so every processor and kernel agrees on it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Smaller iterations are over before a second thread could help.
const SPLIT_FROM: f64 = 30_000.0;
/// A unit ends in a tail of batches that are not full, so it should not be much smaller.
const NODES_PER_UNIT: f64 = 10_000.0;
const NODES_PER_PART: f64 = 200_000.0;
const MAX_UNITS: usize = 1 << 14;
const ROOTS_PER_UNIT: usize = 4;
const ROOTS_PER_PART: usize = 8;
const MIN_WIDTH: usize = 64;
const MAX_FRONTIER_BYTES: u64 = 16 << 20;
/// While a frontier grows, it takes up to this many times its final size.
const FRONTIER_OVERHEAD: u64 = 8;

/// The top is `width` wide, and unit `u` is its roots from `u * roots_per_unit` on. A unit's own top
/// is `unit_width` wide, and a part is `roots_per_part` of that one's roots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Granularity {
    pub(super) width: usize,
    roots_per_unit: usize,
    pub(super) unit_width: usize,
    roots_per_part: usize,
}

impl Granularity {
    /// For a tree of about `expected` nodes of this size, with so much memory to spare.
    pub fn new(expected: f64, node_bytes: usize, memory: u64) -> Self {
        let roots_per_part = ROOTS_PER_PART;
        if expected < SPLIT_FROM {
            return Self { width: 1, roots_per_unit: 1, unit_width: 0, roots_per_part };
        }
        let widest = MAX_FRONTIER_BYTES.min(memory / FRONTIER_OVERHEAD) as usize / node_bytes;
        let units = ((expected / NODES_PER_UNIT).min(expected.sqrt()) as usize).min(MAX_UNITS);
        let width = (ROOTS_PER_UNIT * units).max(MIN_WIDTH).min(widest.max(1));
        let parts = expected / units as f64 / NODES_PER_PART;
        let unit_width = ((parts * ROOTS_PER_PART as f64) as usize).min(widest / 4);
        Self {
            width,
            roots_per_unit: ROOTS_PER_UNIT.max(width / units),
            unit_width,
            roots_per_part,
        }
    }

    pub(super) fn units(&self, roots: usize) -> usize {
        roots.div_ceil(self.roots_per_unit.max(1))
    }

    pub(super) fn roots_of_unit(&self, unit: usize, roots: usize) -> Range<usize> {
        run(unit, self.roots_per_unit, roots)
    }

    pub(super) fn parts(&self, roots: usize) -> usize {
        roots.div_ceil(self.roots_per_part.max(1)).max(1)
    }

    pub(super) fn roots_of_part(&self, part: usize, roots: usize) -> Range<usize> {
        run(part, self.roots_per_part, roots)
    }
}

fn run(nth: usize, length: usize, total: usize) -> Range<usize> {
    let end_of = |runs: usize| runs.saturating_mul(length.max(1)).min(total);
    end_of(nth)..end_of(nth + 1)
}

/// The units of one tree, as they are written down.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cut {
    #[serde(flatten)]
    pub granularity: Granularity,
    pub(super) roots: usize,
    /// Of the paths to the roots. It shows that another process has found the same ones.
    pub(super) fingerprint: u64,
}

impl Cut {
    pub fn units(&self) -> usize {
        self.granularity.units(self.roots)
    }
}
