//! The states of a walking distance table, numbered without gaps.
//!
//! A *spread* says how many tiles of one home row are in each row. A state is the blank's row, and a
//! spread for each home row but the blank's, whose tiles fill the cells that are left. States are in
//! the order of the blank's row, and then of those spreads.

use super::{ByRow, of_row};
use crate::puzzle::Size;

const MAX_ROWS: usize = 8;
const MAX_COLS: usize = 12;
/// The builder has a bit for each.
const MAX_CELLS: usize = 32;

/// A byte for each home row's spread, the first lowest.
pub(crate) type Spreads = u64;

pub(super) struct Numbering {
    rows: usize,
    pub states: u32,
    /// By spread, in rising order.
    counts: Vec<ByRow>,
    /// By spread, by the row that a tile leaves, and by whether it goes down.
    moved: Box<[[[u8; 2]; MAX_ROWS]; 256]>,
    /// A *node* stands for how many spreads have been taken, and how full they and the blank make each
    /// row. At a node plus a spread: the states below that node whose next spread is an earlier one.
    earlier: Vec<u32>,
    /// By the blank's row, the first node. By spread, what it adds to a node.
    first_nodes: [u32; MAX_ROWS],
    steps: Box<[u32; 256]>,
}

impl Numbering {
    /// `None` for a single row or column, and if the states would be too many.
    pub fn new(size: Size) -> Option<Self> {
        let (rows, cols) = (size.rows(), size.cols());
        if size.is_line() || rows > MAX_ROWS || cols > MAX_COLS || size.cells() > MAX_CELLS {
            return None;
        }
        let counts = spreads(rows, cols as u32);
        if counts.len() > 256 || Self::bytes(size) > 16 << 20 {
            return None;
        }
        // The last row's fill follows from the others'.
        let node = |fill: ByRow| {
            let digits = (0..rows - 1).map(|row| of_row(fill, row));
            digits.fold(0, |node, digit| node * (cols as u32 + 1) + digit) * counts.len() as u32
        };
        let level = nodes_per_level(size) as u32;
        let mut own = Self {
            rows,
            states: 0,
            moved: Box::new([[[0; _]; _]; _]),
            earlier: vec![0; level as usize * (rows - 1)],
            first_nodes: std::array::from_fn(|row| node(1 << (4 * row))),
            steps: Box::new(std::array::from_fn(|nth| {
                counts.get(nth).map_or(0, |&c| level + node(c))
            })),
            counts,
        };
        for (spread, &counts) in own.counts.iter().enumerate() {
            for row in (0..rows).filter(|&row| of_row(counts, row) > 0) {
                let after = |to: usize| own.spread(counts - (1 << (4 * row)) + (1 << (4 * to)));
                own.moved[spread][row] =
                    [row.saturating_sub(1), (row + 1).min(rows - 1)].map(after);
            }
        }
        let (mut below, mut states) = (vec![0; own.earlier.len() / own.counts.len()], 0);
        for row in 0..rows {
            let mut room = [cols as u8; MAX_ROWS];
            room[row] -= 1;
            let (node, before) = (own.first_nodes[row] as usize, states);
            states += own.count(node, u64::from_le_bytes(room), &mut below);
            own.earlier[node..][..own.counts.len()]
                .iter_mut()
                .for_each(|n| *n = n.wrapping_add(before as u32));
        }
        own.states = i32::try_from(states).ok()? as u32;
        Some(own)
    }

    /// The memory that one takes.
    pub fn bytes(size: Size) -> u64 {
        4 * nodes_per_level(size) * (size.rows() as u64 - 1)
    }

    /// Fills in `earlier` from a node on, and returns its states. `room` has a byte for each row.
    fn count(&mut self, node: usize, room: u64, below: &mut [u64]) -> u64 {
        const SIGNS: u64 = u64::from_le_bytes([128; 8]);
        let nth = node / self.counts.len();
        match below.get(nth) {
            None => return 1,
            Some(&known @ 1..) => return known,
            Some(0) => {}
        }
        for spread in 0..self.counts.len() {
            self.earlier[node + spread] = below[nth] as u32;
            let taken = std::array::from_fn(|row| of_row(self.counts[spread], row) as u8);
            let left = (room | SIGNS) - u64::from_le_bytes(taken);
            if left & SIGNS == SIGNS {
                below[nth] += self.count(node + self.steps[spread] as usize, left ^ SIGNS, below);
            }
        }
        below[nth]
    }

    fn spread(&self, counts: ByRow) -> u8 {
        self.counts.partition_point(|&own| own < counts) as u8
    }

    /// From each home row's counts. The last one's byte means nothing, and is never read.
    pub fn spreads(&self, counts: [ByRow; MAX_ROWS]) -> Spreads {
        Spreads::from_le_bytes(counts.map(|own| self.spread(own)))
    }

    #[inline(always)]
    pub fn counts(&self, spreads: Spreads, slot: usize) -> ByRow {
        self.counts[usize::from((spreads >> (8 * slot)) as u8)]
    }

    #[inline(always)]
    pub fn moved(&self, spreads: Spreads, slot: usize, from: usize, to: usize) -> Spreads {
        let before = (spreads >> (8 * slot)) as u8;
        let after = self.moved[usize::from(before)][from % MAX_ROWS][usize::from(to > from)];
        spreads ^ Spreads::from(before ^ after) << (8 * slot)
    }

    #[inline(always)]
    pub fn rank(&self, mut spreads: Spreads, blank_row: usize) -> u32 {
        let (mut node, mut rank) = (self.first_nodes[blank_row % MAX_ROWS], 0);
        for _ in 1..self.rows {
            let spread = usize::from(spreads as u8);
            rank += self.earlier[node as usize + spread];
            (node, spreads) = (node + self.steps[spread], spreads >> 8);
        }
        rank
    }

    /// The spreads and the blank's row.
    pub fn unrank(&self, mut rank: u32) -> (Spreads, usize) {
        let nodes = &self.first_nodes[..self.rows];
        let blank_row = nodes.partition_point(|&node| self.earlier[node as usize] <= rank) - 1;
        let (mut node, mut spreads) = (nodes[blank_row], 0);
        for slot in 0..self.rows - 1 {
            let earlier = &self.earlier[node as usize..][..self.counts.len()];
            // A spread that does not fit has no states, and so the number of the next.
            let spread = earlier.partition_point(|&states| states <= rank) - 1;
            (rank, node) = (rank - earlier[spread], node + self.steps[spread]);
            spreads |= (spread as Spreads) << (8 * slot);
        }
        (spreads, blank_row)
    }
}

/// All ways to put so many tiles in so many rows, in rising order.
fn spreads(rows: usize, tiles: u32) -> Vec<ByRow> {
    let with = |last: u32| {
        spreads(rows - 1, tiles - last).into_iter().map(move |rest| rest | last << (4 * (rows - 1)))
    };
    if rows == 1 { vec![tiles] } else { (0..=tiles).flat_map(with).collect() }
}

fn nodes_per_level(size: Size) -> u64 {
    let (rows, cols) = (size.rows() as u64, size.cols() as u64);
    let spreads = (1..rows).fold(1, |ways, nth| ways * (cols + nth) / nth);
    (cols + 1).pow(rows as u32 - 1) * spreads
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbering(size: &str) -> Option<Numbering> {
        Numbering::new(size.parse().unwrap())
    }

    /// MichaelKim/puzzle gives the first number, and mspiegel/A087725 the second.
    #[test]
    fn there_are_as_many_states_as_is_published() {
        assert_eq!(
            ["4x4", "5x5"].map(|size| numbering(size).unwrap().states),
            [24_964, 65_650_495]
        );
        assert!(
            ["1x5", "5x1", "9x2", "7x3", "8x4", "6x6", "64x64"]
                .iter()
                .all(|size| numbering(size).is_none())
        );
    }

    #[test]
    fn every_state_has_its_own_rank() {
        for own in ["2x2", "2x12", "5x2", "3x4", "4x4"].map(|size| numbering(size).unwrap()) {
            for rank in 0..own.states {
                let (spreads, blank_row) = own.unrank(rank);
                assert_eq!(own.rank(spreads, blank_row), rank);
            }
        }
    }
}
