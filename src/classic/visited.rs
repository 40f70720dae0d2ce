//! The boards that a search has seen, and how it got to each.

use std::hash::BuildHasher;

use hashbrown::{HashTable, hash_table::Entry};
use rustc_hash::FxBuildHasher;

use super::Budget;
use crate::{
    kernel::Counts,
    puzzle::{Move, Position, Size},
    search::Run,
};

/// Boards are numbered in the order they were first seen, from 0 for the start.
pub(super) type Id = u32;

#[derive(Clone, Copy)]
pub(super) struct Link {
    parent: Id,
    pub depth: u32,
    pub blank: u16,
    direction: Move,
}

/// Every board's [`Position::homes`], end to end, in blocks. One list would be held twice as it
/// grows, past a memory limit.
struct Boards {
    cells: usize,
    /// A block has two to this power of boards.
    shift: u32,
    blocks: Vec<Vec<u16>>,
}

impl Boards {
    const BLOCK_CELLS: usize = 1 << 15;

    fn new(cells: usize) -> Self {
        Self { cells, shift: (Self::BLOCK_CELLS / cells).max(1).ilog2(), blocks: Vec::new() }
    }

    fn get(&self, id: Id) -> &[u16] {
        let (block, nth) = (id >> self.shift, id % (1 << self.shift));
        &self.blocks[block as usize][nth as usize * self.cells..][..self.cells]
    }

    fn push(&mut self, homes: &[u16]) {
        let room = self.cells << self.shift;
        if self.blocks.last().is_none_or(|block| block.len() == room) {
            self.blocks.push(Vec::with_capacity(room));
        }
        self.blocks.last_mut().expect("there is a block").extend_from_slice(homes);
    }
}

pub(super) struct Visited<'a> {
    size: Size,
    budget: &'a Budget<'a>,
    boards: Boards,
    /// The board that was reached last.
    reached: Vec<u16>,
    links: Vec<Link>,
    /// Each board's number and its hash, so that growing a table reads no boards. One table for
    /// all would hold up the search for too long when it grows, past a time limit.
    index: [HashTable<(Id, u32)>; 64],
    counts: Counts,
}

impl<'a> Visited<'a> {
    pub fn new(start: &Position, budget: &'a Budget<'a>) -> Self {
        let link = Link { parent: 0, depth: 0, blank: start.blank as u16, direction: Move::Up };
        let (index, counts) = (std::array::from_fn(|_| HashTable::new()), Counts::default());
        let (size, reached) = (start.size, start.homes.clone());
        let (boards, links) = (Boards::new(size.cells()), Vec::new());
        let mut visited = Self { size, budget, boards, reached, links, index, counts };
        visited.keep_if_new(link);
        visited
    }

    pub fn len(&self) -> usize {
        self.links.len()
    }

    pub fn homes(&self, id: Id) -> &[u16] {
        self.boards.get(id)
    }

    pub fn link(&self, id: Id) -> Link {
        self.links[id as usize]
    }

    pub fn is_goal(&self, id: Id) -> bool {
        self.homes(id).is_sorted()
    }

    /// The share of the memory limit in use, given what the search holds besides.
    pub fn fullness(&self, other_bytes: usize) -> f64 {
        // While the index doubles, it is up to 3.5 slots of nine bytes a board.
        let per_board = 2 * self.size.cells() + size_of::<Link>() + 32;
        let bytes = (self.len() * per_board + other_bytes) as f64;
        (bytes / self.budget.memory as f64).max(self.len() as f64 / f64::from(Id::MAX - 4))
    }

    /// Counts one more expansion, unless the time, the nodes or the memory are used up.
    pub fn may_expand(&mut self, other_bytes: usize) -> bool {
        let is_late = self.counts.expanded.is_multiple_of(64) && self.budget.stop.is_due();
        let may = !is_late && self.fullness(other_bytes) < 1.0 && self.budget.stop.take_nodes(1);
        self.counts.expanded += u64::from(may);
        may
    }

    /// The board after a move, and whether it is new. `None` if the move is off the board.
    pub fn step(&mut self, parent: Id, direction: Move) -> Option<(Id, bool)> {
        let Link { blank, depth, .. } = self.link(parent);
        let target = self.size.step(blank.into(), direction)?;
        self.counts.generated += 1;
        self.reached.copy_from_slice(self.boards.get(parent));
        self.reached.swap(blank.into(), target);
        Some(self.keep_if_new(Link { parent, depth: depth + 1, blank: target as u16, direction }))
    }

    fn keep_if_new(&mut self, link: Link) -> (Id, bool) {
        let (board, fresh) = (self.reached.as_slice(), self.links.len() as Id);
        let hash = FxBuildHasher.hash_one(board);
        let (index, hash) = (&mut self.index[(hash >> 58) as usize], hash as u32);
        let widened = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let is_same = |&(id, theirs): &(Id, u32)| theirs == hash && self.boards.get(id) == board;
        match index.entry(widened(hash), is_same, |&(_, hash)| widened(hash)) {
            Entry::Occupied(known) => (known.get().0, false),
            Entry::Vacant(slot) => {
                slot.insert((fresh, hash));
                self.boards.push(board);
                self.links.push(link);
                (fresh, true)
            }
        }
    }

    /// Makes `parent` the way to `id` if that is shorter, and says whether it was.
    pub fn shorten(&mut self, id: Id, parent: Id, direction: Move) -> bool {
        let (depth, known) = (self.link(parent).depth + 1, self.link(id));
        if depth < known.depth {
            self.links[id as usize] = Link { parent, depth, direction, ..known };
        }
        depth < known.depth
    }

    pub fn finish(self, goal: Option<Id>, lower_bound: u32) -> Run {
        let moves = goal.map(|goal| {
            let ids = std::iter::successors(Some(goal), |&id| Some(self.link(id).parent));
            let mut moves: Vec<_> =
                ids.take_while(|&id| id != 0).map(|id| self.link(id).direction).collect();
            moves.reverse();
            moves
        });
        let (homes, blank) = (self.homes(0).to_vec(), self.link(0).blank.into());
        let run = Run::new(Position { size: self.size, homes, blank });
        Run { moves, lower_bound, counts: self.counts, stored: self.len() as u64, ..run }
    }
}
