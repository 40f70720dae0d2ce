//! The automata that have been built, by board size.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{
    Error, Result,
    kernel::{Automaton, Ties},
    puzzle::Size,
    system::Stop,
};

#[derive(Default)]
pub(super) struct Automata(FxHashMap<(Size, Ties), Arc<Automaton>>);

impl Automata {
    pub fn at_least(&mut self, size: Size, length: usize, stop: &Stop) -> Result<Arc<Automaton>> {
        let held = self.0.get(&(size, Ties::KeepFirst)).map_or(0, |held| held.length);
        self.exactly(size, Ties::KeepFirst, length.max(held), stop)
    }

    pub fn exactly(
        &mut self,
        size: Size,
        ties: Ties,
        length: usize,
        stop: &Stop,
    ) -> Result<Arc<Automaton>> {
        if self.0.get(&(size, ties)).is_none_or(|held| held.length != length) {
            let automaton = Automaton::new(size, length, ties, stop).ok_or(Error::Interrupted)?;
            self.0.insert((size, ties), Arc::new(automaton));
        }
        Ok(self.0[&(size, ties)].clone())
    }
}
