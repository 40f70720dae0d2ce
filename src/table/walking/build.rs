//! One breadth-first search from the goal finds the distances for every row and number of escapes.
//!
//! Each state has a word of bits. Bit `columns * row + n` is set once the moves so far can take it to
//! the goal with `n` escapes from that row, or more. A state is in a level if it has gained a bit.
//! It needs bits only for fewer escapes than the row has tiles at home, and no other bit leads to those.

use std::{
    io,
    sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed},
};

use rayon::prelude::*;

use super::{ByRow, WalkingKey, entry, entry::EntryLayout, numbering::Numbering, of_row};
use crate::{
    puzzle::cells_of,
    system::{Stop, memory},
    table::file::{DATA_FROM, seal},
};

/// A task takes the states of so many words of a level.
const WORDS_PER_TASK: usize = 256;

pub(super) fn bytes_besides_the_file(states: u64) -> u64 {
    4 * states + 2 * states / 8
}

/// `None` if stopped.
pub(super) fn image(
    key: WalkingKey,
    stop: &Stop,
    progress: impl Fn(f64),
) -> io::Result<Option<memory::Zeroed>> {
    let (mut image, states) = (memory::zeroed(DATA_FROM + key.data_bytes())?, key.states as usize);
    let no_states = || Vec::from_iter((0..states.div_ceil(64)).map(|_| AtomicU64::new(0)));
    let mut search = Search {
        key,
        numbering: key.numbering(),
        layout: key.layout(),
        bits: (0..states).into_par_iter().map(|_| AtomicU32::new(0)).collect(),
        next_level: no_states(),
    };
    search.reach_goal();
    let (mut level, bytes, mut seen) = (no_states(), search.layout.bytes, 0);
    let entries = &mut image[DATA_FROM..][..states * bytes];
    for moves in 0..=u8::MAX {
        std::mem::swap(&mut level, &mut search.next_level);
        if level.iter().all(|word| word.load(Relaxed) == 0) {
            break;
        }
        let tasks = level
            .par_chunks(WORDS_PER_TASK)
            .zip(entries.par_chunks_mut(64 * WORDS_PER_TASK * bytes));
        let visit = |(task, (words, entries))| {
            search.visit(64 * WORDS_PER_TASK * task, words, entries, moves)
        };
        seen += tasks.enumerate().filter(|_| !stop.is_due()).map(visit).sum::<usize>();
        if stop.is_due() {
            return Ok(None);
        }
        progress(seen as f64 / states as f64);
    }
    assert_eq!(seen, states, "some states were not reached");
    let histogram = entry::histogram(entries, bytes);
    seal(&mut image, key, histogram).map(|()| Some(image))
}

struct Search {
    key: WalkingKey,
    numbering: Numbering,
    layout: EntryLayout,
    /// By state. A move changes the blank's row, so a level never writes to the states that it reads.
    bits: Vec<AtomicU32>,
    next_level: Vec<AtomicU64>,
}

impl Search {
    fn reach_goal(&self) {
        let (size, mut counts) = (self.key.size, [0; _]);
        (0..size.rows())
            .for_each(|row| counts[self.key.slot(row)] = (size.cols() as ByRow) << (4 * row));
        let goal = self.numbering.rank(self.numbering.spreads(counts), self.key.blank_row.into());
        self.reach(goal, (0..size.rows()).map(|row| 1 << (size.cols() * row)).sum());
    }

    #[inline]
    fn reach(&self, state: u32, bits: u32) {
        let own = &self.bits[state as usize];
        if bits & !own.load(Relaxed) != 0 {
            own.fetch_or(bits, Relaxed);
            self.next_level[state as usize / 64].fetch_or(1 << (state % 64), Relaxed);
        }
    }

    /// Takes the states of some `words` out of the level. Returns how many of them are new.
    fn visit(&self, first: usize, words: &[AtomicU64], entries: &mut [u8], moves: u8) -> usize {
        let (cols, bytes, mut new) = (self.key.size.cols(), self.layout.bytes, 0);
        let mut neighbours = Vec::new();
        for (nth, word) in words.iter().enumerate().filter(|(_, word)| word.load(Relaxed) != 0) {
            for offset in cells_of(word.swap(0, Relaxed)).map(|bit| 64 * nth + bit) {
                let (bits, entry) = (
                    self.bits[first + offset].load(Relaxed),
                    &mut entries[offset * bytes..][..bytes],
                );
                let before =
                    entry.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte));
                let escapes =
                    (0..).map(|row| (bits >> (cols * row) & ((1 << cols) - 1)).ilog2() as usize);
                let after = self.layout.noted(before, moves, escapes).to_le_bytes();
                entry.iter_mut().zip(after).for_each(|(byte, own)| *byte = own);
                new += usize::from(before == 0);
                self.list_neighbours((first + offset) as u32, bits, &mut neighbours);
            }
            neighbours.drain(..).for_each(|(state, bits)| self.reach(state, bits));
        }
        new
    }

    /// Appends each state that is one move away, with the bits that it gets from this one's.
    #[inline]
    fn list_neighbours(&self, state: u32, bits: u32, neighbours: &mut Vec<(u32, u32)>) {
        let (rows, cols) = (self.key.size.rows(), self.key.size.cols());
        let (spreads, to) = self.numbering.unrank(state);
        let mut counts = [0; 8];
        counts[rows - 1] =
            (0..rows).map(|row| (cols as ByRow) << (4 * row)).sum::<ByRow>() - (1 << (4 * to));
        for slot in 0..rows - 1 {
            counts[slot] = self.numbering.counts(spreads, slot);
            counts[rows - 1] -= counts[slot];
        }
        for from in [to.wrapping_sub(1), to + 1].into_iter().filter(|&from| from < rows) {
            let is_there =
                |home: usize| u64::from(of_row(counts[self.key.slot(home)], from) > 0) << home;
            for home in cells_of((0..rows).map(is_there).sum()) {
                let slot = self.key.slot(home);
                let at_home = of_row(counts[slot], home);
                let own = bits & ((1 << at_home) - 1) << (cols * home);
                let bits = match self.key.has_escapes {
                    // The way back is an escape.
                    true if home == to => bits | own << 1,
                    true if home == from && at_home > 1 => {
                        bits & !(1 << (cols * home + at_home as usize - 1))
                    }
                    _ => bits,
                };
                let state =
                    self.numbering.rank(self.numbering.moved(spreads, slot, from, to), from);
                memory::prefetch(self.bits.as_ptr().wrapping_add(state as usize));
                neighbours.push((state, bits));
            }
        }
    }
}
