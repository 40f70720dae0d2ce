//! The tables and the automaton of an iteration that comes from a file.

use std::{path::Path, sync::Arc};

use crate::{
    Error, Result,
    heuristic::Loaded,
    proof::{Bounds, Iteration, Ledger, SavedIteration, Search},
    resources::Resources,
    search::{Automaton, Ties},
};

pub(super) struct Reopened<'a> {
    saved: &'a SavedIteration,
    /// The file, to blame if the iteration does not fit.
    path: &'a Path,
    pub search: Search,
    pub automaton: Arc<Automaton>,
}

impl<'a> Reopened<'a> {
    /// Builds the tables that are missing.
    pub fn new(
        saved: &'a SavedIteration,
        path: &'a Path,
        bounds: &Bounds,
        resources: &mut Resources,
    ) -> Result<Self> {
        let heuristic = saved.heuristic(bounds).map_err(|fault| Error::saved(path, fault))?;
        let position = bounds.position();
        let automaton =
            resources.exact_automaton(position.size, Ties::KeepFirst, saved.automaton_length())?;
        let heuristic = Loaded::open(heuristic, &resources.store)?;
        let search = Search::new(position, saved.direction(), heuristic, resources.simd)?;
        Ok(Self { saved, path, search, automaton })
    }

    pub fn resume(&self, ledger: Ledger) -> Result<Iteration<'_>> {
        let resumed = self.saved.resume(&self.search, &self.automaton, ledger);
        resumed.map_err(|fault| Error::saved(self.path, fault))
    }
}
