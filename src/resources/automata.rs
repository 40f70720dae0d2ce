//! The automata that have been built, by board size.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{
    Error, Result,
    kernel::{Automaton, Ties},
    puzzle::Size,
    system::Stop,
};

/// Each with the length of the strings that it knows.
#[derive(Default)]
pub(super) struct Automata(FxHashMap<(Size, Ties), (usize, Arc<Automaton>)>);

impl Automata {
    /// One must have been built.
    pub fn get(&self, size: Size, ties: Ties) -> (usize, &Automaton) {
        let (length, automaton) = &self.0[&(size, ties)];
        (*length, automaton)
    }

    /// Makes sure of one that is at least this long.
    pub fn lengthen(&mut self, size: Size, ties: Ties, length: usize, stop: &Stop) -> Result<()> {
        let held = self.0.get(&(size, ties)).map_or(0, |(held, _)| *held);
        self.exactly(size, ties, length.max(held), stop).map(drop)
    }

    pub fn exactly(
        &mut self,
        size: Size,
        ties: Ties,
        length: usize,
        stop: &Stop,
    ) -> Result<Arc<Automaton>> {
        if self.0.get(&(size, ties)).is_none_or(|(held, _)| *held != length) {
            let automaton = Automaton::new(size, length, ties, stop).ok_or(Error::Interrupted)?;
            self.0.insert((size, ties), (length, Arc::new(automaton)));
        }
        Ok(self.0[&(size, ties)].1.clone())
    }
}
