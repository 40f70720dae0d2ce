//! Chooses, for one position, the partitions that shrink its tree most.
//!
//! Each round drops a few of the chosen partitions, samples the tree of the rest, and refills the
//! set greedily with the partitions that prune most of that sample.

use std::{
    collections::{BinaryHeap, HashMap},
    sync::Arc,
};

use rayon::prelude::*;

use super::{
    Simd,
    sample::Sampling,
    survey::{Survey, Weights},
    with_tables,
};
use crate::{
    Result,
    heuristic::{Additive, Scheme, View},
    puzzle::{CellSet, Position},
};

/// The partitions that can be chosen around one blank cell, with their tables open.
pub(crate) struct Candidates {
    scheme: Scheme,
    views: HashMap<CellSet, View>,
}

impl Candidates {
    /// `views` has every group of the scheme.
    pub fn new(scheme: Scheme, views: HashMap<CellSet, View>) -> Self {
        Self { scheme, views }
    }

    fn heuristic(&self, chosen: &[usize]) -> Arc<Additive> {
        let partitions = chosen.iter().map(|&index| self.scheme.partitions[index].clone());
        let scheme = Scheme::new(self.scheme.size, self.scheme.blank_home, partitions);
        Arc::new(Additive::from_views(scheme, &self.views))
    }
}

#[derive(Clone)]
pub(crate) struct Planner {
    candidates: Arc<Candidates>,
    position: Position,
    /// Indices of candidates, the longest unquestioned first.
    chosen: Vec<usize>,
    simd: Simd,
}

impl Planner {
    pub fn new(candidates: Arc<Candidates>, position: Position, simd: Simd) -> Self {
        Self { candidates, position, chosen: vec![0], simd }
    }

    pub fn heuristic(&self) -> Arc<Additive> {
        self.candidates.heuristic(&self.chosen)
    }

    /// Keeps `keep` partitions and chooses others, up to `count` in all. If stopped, changes nothing.
    pub fn improve(&mut self, keep: usize, count: usize, sampling: &Sampling<'_>) -> Result<()> {
        let mut chosen = self.chosen[self.chosen.len().saturating_sub(keep)..].to_vec();
        let engine = with_tables(&self.candidates.heuristic(&chosen), &self.position, self.simd)?;
        let tree = engine.sample(sampling);
        if tree.size.is_infinite() {
            return Ok(());
        }
        let views = self.candidates.views.par_iter().map(|(_, view)| view);
        let Some(survey) =
            Survey::new(&self.position, &tree, sampling.bound, views, sampling.stop)?
        else {
            return Ok(());
        };

        // A partition's gain only falls as others are chosen, so stale gains are upper bounds.
        let (partitions, mut weights) =
            (&self.candidates.scheme.partitions, survey.weights.clone());
        let gain = |index: usize, weights: &Weights| {
            (survey.pruned_weight(&partitions[index], weights).to_bits(), index)
        };
        let fresh = (0..partitions.len()).into_par_iter().filter(|index| !chosen.contains(index));
        let mut queue =
            BinaryHeap::from(fresh.map(|index| gain(index, &weights)).collect::<Vec<_>>());
        while chosen.len() < count
            && let Some((_, index)) = queue.pop()
        {
            let current = gain(index, &weights);
            if queue.peek().is_some_and(|rival| *rival > current) {
                queue.push(current);
                continue;
            }
            chosen.push(index);
            survey.prune(&partitions[index], &mut weights);
        }
        self.chosen = chosen;
        Ok(())
    }
}
