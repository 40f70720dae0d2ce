//! Finds the forbidden strings, by breadth-first search over all strings that are still allowed.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::Ties;
use crate::{puzzle::Size, system::Stop};

/// An allowed string, as a node of a trie whose root is word 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Word {
    /// Two bits a move, the last move lowest.
    moves: u64,
    length: u8,
    /// How far the blank strays from its start, by move number.
    reach: [u8; 4],
    parent: u32,
    /// The string without its first move.
    pub suffix: u32,
    /// The word before it whose effect has the same hash, or `NONE`.
    twin: u32,
    first_child: u32,
    /// A bit for each move that leads to an allowed string that fits on the board.
    child_moves: u8,
    /// Whether a forbidden string starts with this one.
    pub leads_to_ban: bool,
}

const NONE: u32 = u32::MAX;

impl Word {
    pub fn child(&self, direction: usize) -> Option<u32> {
        let earlier = (self.child_moves & ((1 << direction) - 1)).count_ones();
        (self.child_moves >> direction & 1 == 1).then_some(self.first_child + earlier)
    }
}

const SIDE: usize = 64;
const CENTRE: usize = SIDE * SIDE / 2 + SIDE / 2;

/// A board so large that the blank never meets an edge.
struct Plane {
    /// The cell that each cell's content started on.
    origins: Vec<u16>,
    blank: usize,
    hash: u64,
    /// The cells that the blank has left, in order.
    visited: Vec<usize>,
}

impl Plane {
    fn new() -> Self {
        let origins = (0..(SIDE * SIDE) as u16).collect();
        Self { origins, blank: CENTRE, hash: 0, visited: Vec::new() }
    }

    fn target(&self, direction: usize) -> usize {
        self.blank.wrapping_add_signed([-(SIDE as isize), -1, 1, SIDE as isize][direction])
    }

    /// The hash covers every tile's cell, and so the blank's too.
    fn hash_after(&self, direction: usize) -> u64 {
        let (from, to) = (self.target(direction), self.blank);
        let key = |cell: usize| {
            let mixed = ((cell as u64) << 16 | u64::from(self.origins[from]))
                .wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
        };
        self.hash ^ key(from) ^ key(to)
    }

    /// Starts afresh and plays a string.
    fn play(&mut self, word: &Word) {
        for cell in self.visited.drain(..).chain([self.blank]) {
            self.origins[cell] = cell as u16;
        }
        (self.blank, self.hash) = (CENTRE, 0);
        for direction in (0..word.length).rev().map(|nth| (word.moves >> (2 * nth) & 3) as usize) {
            let next = self.target(direction);
            self.hash = self.hash_after(direction);
            self.origins.swap(self.blank, next);
            self.visited.push(std::mem::replace(&mut self.blank, next));
        }
    }

    fn equals(&self, other: &Self) -> bool {
        let mut touched =
            self.visited.iter().chain(&other.visited).chain([&self.blank, &other.blank]);
        touched.all(|&cell| self.origins[cell] == other.origins[cell])
    }
}

/// All allowed strings of up to `length` moves, shortest first and then in move order.
pub(super) fn explore(size: Size, length: usize, ties: Ties, stop: &Stop) -> Option<Vec<Word>> {
    let mut words = vec![Word { twin: NONE, ..Word::default() }];
    // Half a hash is enough, since twins are compared exactly.
    let mut latest_by_hash = FxHashMap::<u32, u32>::from_iter([(0, 0)]);
    let (mut plane, mut ours, mut theirs) = (Plane::new(), Plane::new(), Plane::new());
    for index in 0.. {
        let Some(&word) = words.get(index).filter(|word| usize::from(word.length) < length) else {
            break;
        };
        if index % 4096 == 4095 && stop.is_due() {
            return None;
        }
        plane.play(&word);
        words[index].first_child = words.len() as u32;
        for direction in 0..4 {
            let suffix =
                if index == 0 { Some(0) } else { words[word.suffix as usize].child(direction) };
            let Some(mut child) =
                suffix.and_then(|suffix| longer(size, &word, &plane, direction, suffix))
            else {
                continue;
            };
            child.parent = index as u32;
            let slot = latest_by_hash.entry((plane.hash_after(direction) >> 32) as u32);
            if let Entry::Occupied(latest) = &slot {
                child.twin = *latest.get();
            }
            let twins = std::iter::successors(words.get(child.twin as usize), |w| {
                words.get(w.twin as usize)
            });
            let is_banned = twins.into_iter().any(|twin| {
                (twin.length < child.length || ties == Ties::KeepFirst)
                    && twin.reach.iter().zip(child.reach).all(|(&theirs, ours)| theirs <= ours)
                    && {
                        ours.play(&child);
                        theirs.play(twin);
                        ours.equals(&theirs)
                    }
            });
            if is_banned {
                let mut prefix = index;
                while !std::mem::replace(&mut words[prefix].leads_to_ban, true) {
                    prefix = words[prefix].parent as usize;
                }
            } else {
                slot.insert_entry(words.len() as u32);
                words[index].child_moves |= 1 << direction;
                words.push(child);
            }
        }
    }
    Some(words)
}

/// `word`, which `plane` has played, with one more move, if that still fits on the board.
fn longer(size: Size, word: &Word, plane: &Plane, direction: usize, suffix: u32) -> Option<Word> {
    let cell = plane.target(direction);
    let (row, col, centre) = (cell / SIDE, cell % SIDE, SIDE / 2);
    let strays = [(centre, row), (centre, col), (col, centre), (row, centre)];
    let reach: [u8; 4] = std::array::from_fn(|side| {
        word.reach[side].max(strays[side].0.saturating_sub(strays[side].1) as u8)
    });
    let [up, left, right, down] = reach.map(usize::from);
    let (moves, length) = (word.moves << 2 | direction as u64, word.length + 1);
    (up + down < size.rows() && left + right < size.cols()).then_some(Word {
        moves,
        length,
        reach,
        suffix,
        twin: NONE,
        ..Word::default()
    })
}
