//! Forbids move strings that have a better twin (Taylor and Korf, 1993).
//!
//! A string is forbidden when another has the same effect, is shorter or comes first in the move
//! order, and keeps the blank inside the first one's bounding box, so that it can be played
//! wherever the first can. The first shortest path to any board contains no such string.

mod effect;
#[cfg(test)]
mod tests;
mod words;

use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use words::Trie;

use crate::{
    puzzle::{Move, Size},
    system::Stop,
};

const MAX_LENGTH: usize = 20;
/// The words or states of one task, between two looks at the clock.
const CHUNK: usize = 1 << 14;

/// What to do with paths of equal length to the same board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ties {
    KeepFirst,
    KeepAll,
}

/// Bits 0 to 3: the moves allowed next, by [`Move`] number. The rest: the state's index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct State(u32);

impl State {
    /// Allows no move.
    pub const DEAD: Self = Self(0);

    /// Allows every move. Like the next, it belongs to no automaton.
    pub const FREE: Self = Self(0b1111);

    /// Allows the two moves at right angles to this one.
    #[inline(always)]
    pub fn across(direction: Move) -> Self {
        Self(if direction.is_vertical() { 0b0110 } else { 0b1001 })
    }

    #[inline(always)]
    pub fn allowed(self) -> u8 {
        self.0 as u8 & 15
    }

    pub fn without(self, direction: Move) -> Self {
        Self(self.0 & !(1 << direction as u8))
    }

    /// Allows no move but those with a bit in `moves`.
    #[inline(always)]
    pub fn only(self, moves: u8) -> Self {
        Self(self.0 & (!15 | u32::from(moves)))
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.0 as usize >> 4
    }
}

pub(crate) struct Automaton {
    pub start: State,
    /// A twin that fits on this board may not fit on another.
    pub size: Size,
    /// Of the longest strings that it knows.
    pub length: usize,
    pub ties: Ties,
    next: Vec<[State; 4]>,
}

impl Automaton {
    /// Knows all forbidden strings of up to `length` moves. `None` if stopped. A large one is
    /// built on all threads of the current pool.
    pub fn new(size: Size, length: usize, ties: Ties, stop: &Stop) -> Option<Self> {
        assert!((2..=MAX_LENGTH).contains(&length));
        let rows = rows(&Trie::explore(size, length, ties, stop)?, stop)?;
        let (next, start) = minimised(&rows, length, stop)?;
        Some(Self { start, size, length, ties, next })
    }

    /// Forbids only undoing the last move.
    pub fn no_reversals(size: Size) -> Self {
        Self::new(size, 2, Ties::KeepAll, &Stop::default()).expect("never stopped")
    }

    #[inline(always)]
    pub fn transitions(&self) -> Transitions<'_> {
        Transitions(&self.next)
    }

    #[inline(always)]
    pub fn next(&self, state: State, direction: Move) -> State {
        self.transitions().next(state, direction)
    }
}

/// An automaton's table, as a value that a loop can keep in registers.
#[derive(Clone, Copy)]
pub(crate) struct Transitions<'a>(&'a [[State; 4]]);

impl Transitions<'_> {
    #[inline(always)]
    pub fn next(self, state: State, direction: Move) -> State {
        self.0[state.index()][direction as usize]
    }

    #[inline(always)]
    pub fn prefetch(self, state: State) {
        crate::system::memory::prefetch(self.0.as_ptr().wrapping_add(state.index()));
    }
}

/// The results of `work` on the chunks of a range, in order. `None` if stopped. A range of one chunk
/// needs no other thread, and never looks at the clock.
fn in_chunks<T: Send>(
    range: Range<usize>,
    chunk: usize,
    stop: &Stop,
    work: impl Fn(Range<usize>) -> T + Sync,
) -> Option<Vec<T>> {
    if range.len() <= chunk {
        return Some(vec![work(range)]);
    }
    let end = range.end;
    let starts = range.into_par_iter().step_by(chunk);
    starts.map(|start| (!stop.is_due()).then(|| work(start..end.min(start + chunk)))).collect()
}

/// For each move, the next state.
type Row = [Option<u32>; 4];

/// A state is the longest suffix of the moves so far that leads to a ban, as in Aho and Corasick's
/// string matching. State 0 is the start.
fn rows(trie: &Trie, stop: &Stop) -> Option<Vec<Row>> {
    let (mut state_of, mut words) = (Vec::with_capacity(trie.words.len()), Vec::new());
    for (index, (word, &leads_to_ban)) in trie.words.iter().zip(&trie.leads_to_ban).enumerate() {
        if index == 0 || leads_to_ban {
            state_of.push(words.len() as u32);
            words.push(index);
        } else {
            state_of.push(state_of[word.suffix as usize]);
        }
    }
    let row = |state: usize| {
        std::array::from_fn(|m| trie.child(words[state], m).map(|child| state_of[child as usize]))
    };
    Some(in_chunks(0..words.len(), CHUNK, stop, |some| Vec::from_iter(some.map(row)))?.concat())
}

/// Merges the states that behave alike, which keeps the table in cache.
fn minimised(rows: &[Row], length: usize, stop: &Stop) -> Option<(Vec<[State; 4]>, State)> {
    // After `n` rounds, a state's hash is of the strings of up to `n` moves that it allows.
    let mut hashes = vec![1; rows.len()];
    loop {
        for _ in 0..length {
            if stop.is_due() {
                return None;
            }
            let of = |next: Option<u32>| next.map_or(0, |state| hashes[state as usize]);
            let hash = |row: &Row| xxh3_64(row.map(of).map(u64::to_le_bytes).as_flattened());
            let some = |some: Range<usize>| Vec::from_iter(rows[some].iter().map(hash));
            hashes = in_chunks(0..rows.len(), CHUNK, stop, some)?.concat();
        }
        let mut classes = FxHashMap::default();
        let states = Vec::from_iter(rows.iter().zip(&hashes).map(|(row, hash)| {
            let fresh = classes.len() as u32;
            let class = *classes.entry(hash).or_insert(fresh);
            State(row.iter().rev().fold(class, |bits, next| bits << 1 | u32::from(next.is_some())))
        }));
        // Hashes only propose the classes. They stand if all states of a class have the same row.
        let mut table = Vec::with_capacity(classes.len());
        let is_exact = rows.iter().zip(&states).all(|(row, state)| {
            let row = row.map(|next| next.map_or(State::DEAD, |next| states[next as usize]));
            if state.index() == table.len() {
                table.push(row);
            }
            table[state.index()] == row
        });
        if is_exact {
            return Some((table, states[0]));
        }
    }
}
