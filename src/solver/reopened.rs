//! The tables and the automaton of an iteration that comes from a file.

use std::{path::Path, sync::Arc};

use crate::{
    Error, Result,
    heuristic::Loaded,
    kernel::{Automaton, Ties},
    proof::{Bounds, Cover, Iteration, Ledger, SavedIteration},
    resources::Resources,
};

pub(super) struct Reopened<'a> {
    saved: &'a SavedIteration,
    /// The file, to blame if the iteration does not fit.
    path: &'a Path,
    pub cover: Box<dyn Cover>,
    pub automaton: Arc<Automaton>,
}

impl<'a> Reopened<'a> {
    /// Builds the tables that are missing. Only at the saved `bound` can it be resumed.
    pub fn new(
        saved: &'a SavedIteration,
        path: &'a Path,
        bounds: &Bounds,
        bound: u32,
        resources: &mut Resources,
    ) -> Result<Self> {
        let heuristics = saved.heuristics(bounds).map_err(|fault| Error::saved(path, fault))?;
        let problem = bounds.problem();
        let automaton =
            resources.exact_automaton(problem.size(), Ties::KeepFirst, saved.automaton_length())?;
        let heuristics = heuristics.into_iter().map(|one| Loaded::open(one, &resources.store));
        let heuristics: Vec<_> = heuristics.collect::<Result<_>>()?;
        let cover = saved.cover(problem, &heuristics, bound, resources.simd)?;
        Ok(Self { saved, path, cover, automaton })
    }

    pub fn resume(&self, ledger: Ledger) -> Result<Iteration<'_>> {
        let resumed = self.saved.resume(&*self.cover, &self.automaton, ledger);
        resumed.map_err(|fault| Error::saved(self.path, fault))
    }
}
