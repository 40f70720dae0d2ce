//! Forbids move strings that have a better twin (Taylor and Korf, 1993).
//!
//! A string is forbidden when another has the same effect, is shorter or comes first in the move
//! order, and keeps the blank inside the first one's bounding box, so that it can be played
//! wherever the first can. The first shortest path to any board contains no such string.

mod words;

use rustc_hash::FxHashMap;

use words::{Word, explore};

use crate::{
    puzzle::{Move, Size},
    system::Stop,
};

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

    #[inline(always)]
    pub fn allowed(self) -> u8 {
        self.0 as u8 & 15
    }
}

pub(crate) struct Automaton {
    pub start: State,
    next: Vec<[State; 4]>,
}

impl Automaton {
    /// Knows all forbidden strings of up to `length` moves. `None` if stopped.
    pub fn new(size: Size, length: usize, ties: Ties, stop: &Stop) -> Option<Self> {
        assert!((2..=20).contains(&length));
        let rows = transitions(&explore(size, length, ties, stop)?);
        let (next, start) = minimised(&rows, stop)?;
        Some(Self { start, next })
    }

    /// Forbids only undoing the last move.
    pub fn no_reversals(size: Size) -> Self {
        Self::new(size, 2, Ties::KeepAll, &Stop::default()).expect("never stopped")
    }

    #[inline(always)]
    pub fn next(&self, state: State, direction: Move) -> State {
        self.next[state.0 as usize >> 4][direction as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, state: State) {
        crate::system::memory::prefetch(self.next.as_ptr().wrapping_add(state.0 as usize >> 4));
    }
}

/// For each state and move, the next state. A state is the longest suffix of the moves so far that
/// leads to a ban, as in Aho and Corasick's string matching. State 0 is the start.
fn transitions(words: &[Word]) -> Vec<[Option<u32>; 4]> {
    let has_state = |(index, word): &(usize, &Word)| *index == 0 || word.leads_to_ban;
    let (mut state_of, mut states) = (Vec::<u32>::with_capacity(words.len()), 0);
    for word in words.iter().enumerate() {
        state_of.push(if has_state(&word) { states } else { state_of[word.1.suffix as usize] });
        states += u32::from(has_state(&word));
    }
    let row =
        |word: &Word| std::array::from_fn(|m| word.child(m).map(|child| state_of[child as usize]));
    words.iter().enumerate().filter(has_state).map(|(_, word)| row(word)).collect()
}

/// Merges the states that behave alike, which keeps the table in cache.
fn minimised(rows: &[[Option<u32>; 4]], stop: &Stop) -> Option<(Vec<[State; 4]>, State)> {
    let (mut class, mut classes) = (vec![0u32; rows.len()], 0);
    loop {
        if stop.is_due() {
            return None;
        }
        let mut known = FxHashMap::default();
        let refined = rows.iter().map(|row| {
            let fresh = known.len() as u32;
            *known.entry(row.map(|next| next.map(|state| class[state as usize]))).or_insert(fresh)
        });
        class = refined.collect();
        if std::mem::replace(&mut classes, known.len()) == known.len() {
            break;
        }
    }
    let packed = |state: u32| {
        let moves = rows[state as usize].iter().rev();
        State(moves.fold(class[state as usize], |bits, next| bits << 1 | u32::from(next.is_some())))
    };
    let mut next = vec![[State::DEAD; 4]; classes];
    for (row, &class) in rows.iter().zip(&class) {
        next[class as usize] = row.map(|state| state.map_or(State::DEAD, packed));
    }
    Some((next, packed(0)))
}
