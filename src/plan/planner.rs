//! Chooses, for one position, the groups whose sums shrink its tree most for their lookups.
//!
//! Each round drops half of the chosen partitions, samples the tree of the rest, and refills the set
//! greedily. A partition is charged only for the groups that it adds, so the plan takes in the sums
//! that its groups make up anyway. It is complete when no partition saves more than it costs.

use std::{
    collections::{BTreeSet, BinaryHeap, HashMap},
    sync::Arc,
};

use rayon::prelude::*;

use super::survey::Survey;
use crate::{
    Result,
    heuristic::{Additive, MAX_PARTITIONS, Partition, Scheme, View},
    puzzle::{CellSet, Position, sort_by_rank},
    search::sample::{Sampling, Tree},
};

/// What a node costs, in lookups a move: before any partition, for axes, and for each partition beyond
/// its lookups.
const NODE_PRICE: f64 = 3.0;
const AXES_PRICE: f64 = 12.0;
const PARTITION_PRICE: f64 = 0.08;
const MIN_SHORTLIST: usize = 200;
/// A two-way search needs the last for itself.
const MOST_PARTITIONS: usize = MAX_PARTITIONS - 1;

/// What a node costs under a scheme, in lookups a move.
pub(crate) fn node_price(scheme: &Scheme, has_axes: bool) -> f64 {
    let tiles: u32 = scheme.groups().iter().map(|group| group.count_ones()).sum();
    let lookups = f64::from(tiles) / (scheme.size.cells() - 1) as f64;
    let axes = if has_axes { AXES_PRICE } else { 0.0 };
    NODE_PRICE + axes + PARTITION_PRICE * scheme.partitions.len() as f64 + lookups
}

/// How many of a round's groups the next still looks at. That plans as well as all of them do.
pub(crate) fn shortlist(groups: usize) -> usize {
    (groups / 2).max(MIN_SHORTLIST).min(groups)
}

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

    fn scheme_of(&self, chosen: &[usize]) -> Scheme {
        let partitions = chosen.iter().map(|&index| self.scheme.partitions[index].clone());
        Scheme::new(self.scheme.size, self.scheme.blank_home, partitions)
    }

    fn heuristic(&self, chosen: &[usize]) -> Arc<Additive> {
        Arc::new(Additive::from_views(self.scheme_of(chosen), &self.views))
    }
}

#[derive(Clone)]
pub(crate) struct Planner {
    candidates: Arc<Candidates>,
    position: Position,
    /// Indices of candidates: those still looked at, and those chosen, the longest unquestioned first.
    listed: Vec<usize>,
    chosen: Vec<usize>,
    has_axes: bool,
}

/// The tree that a plan is for, under some partitions.
pub(crate) type SampleUnder<'a> = dyn Fn(Arc<Additive>, &Sampling<'_>) -> Result<Tree> + 'a;

impl Planner {
    pub fn new(candidates: Arc<Candidates>, position: Position, has_axes: bool) -> Self {
        let listed = (0..candidates.scheme.partitions.len()).collect();
        Self { candidates, position, listed, chosen: vec![0], has_axes }
    }

    pub fn heuristic(&self) -> Arc<Additive> {
        self.candidates.heuristic(&self.chosen)
    }

    /// One round. If stopped, it changes nothing.
    pub fn improve(&mut self, sampling: &Sampling<'_>, sample: &SampleUnder<'_>) -> Result<()> {
        // The tree of one arbitrary partition says little, so a rough choice comes first.
        if self.chosen.len() == 1 {
            self.refill(3, &Sampling { width: sampling.width / 2, ..*sampling }, sample)?;
        }
        if let Some(gains) = self.refill(MOST_PARTITIONS, sampling, sample)? {
            self.shorten_list(&gains);
        }
        Ok(())
    }

    fn partition(&self, index: usize) -> &Partition {
        &self.candidates.scheme.partitions[index]
    }

    fn groups_of(&self, indices: &[usize]) -> BTreeSet<CellSet> {
        indices.iter().flat_map(|&index| self.partition(index).groups()).copied().collect()
    }

    /// Returns the nodes that each listed partition would have pruned as the first addition.
    fn refill(
        &mut self,
        most: usize,
        sampling: &Sampling<'_>,
        sample: &SampleUnder<'_>,
    ) -> Result<Option<Vec<f32>>> {
        let mut chosen = self.chosen[self.chosen.len() / 2..].to_vec();
        let tree = sample(self.candidates.heuristic(&chosen), sampling)?;
        if tree.size.is_infinite() {
            return Ok(None);
        }
        let groups = self.groups_of(&self.listed);
        let views = groups.par_iter().map(|group| &self.candidates.views[group]);
        let survey = Survey::new(&self.position, &tree, sampling.bound, views, sampling.stop)?;
        let Some(survey) = survey else { return Ok(None) };
        let gain = |&index: &usize| survey.pruned_weight(self.partition(index), &survey.weights);
        let gains: Vec<_> = self.listed.par_iter().map(gain).collect();
        self.add_greedily(&mut chosen, most, &survey, gains.clone());
        self.chosen = chosen;
        Ok(Some(gains))
    }

    /// A partition's gain only falls as others are chosen, so stale `gains` are upper bounds.
    fn add_greedily(
        &self,
        chosen: &mut Vec<usize>,
        most: usize,
        survey: &Survey,
        mut gains: Vec<f32>,
    ) {
        let (mut weights, tiles) =
            (survey.weights.clone(), self.position.size.cells() as f64 - 1.0);
        let lookups = |group: &CellSet| f64::from(group.count_ones()) / tiles;
        while chosen.len() < most {
            let (groups, nodes) = (Vec::from_iter(self.groups_of(chosen)), weights.total());
            let node = node_price(&self.candidates.scheme_of(chosen), self.has_axes);
            // About the logarithm of what it saves, over that of what it costs.
            let worth = |nth: usize, gain: f32| {
                let own = self.partition(self.listed[nth]).groups().iter();
                let fresh = own.filter(|group| !groups.contains(group));
                let price = PARTITION_PRICE + fresh.map(lookups).sum::<f64>();
                let saved = f64::from(gain) / nodes.max(1.01 * f64::from(gain));
                ((saved / (1.0 - saved / 2.0) * node / price).to_bits(), nth)
            };
            let useful = gains.iter().enumerate().filter(|(_, gain)| **gain > 0.0);
            let mut queue: BinaryHeap<_> = useful.map(|(nth, &gain)| worth(nth, gain)).collect();
            let pays = |(worth, _): &(u64, usize)| *worth > 1f64.to_bits();
            let index = loop {
                let Some((_, nth)) = queue.pop().filter(pays) else { return };
                gains[nth] = survey.pruned_weight(self.partition(self.listed[nth]), &weights);
                let current = worth(nth, gains[nth]);
                if gains[nth] > 0.0 && pays(&current) {
                    if queue.peek().is_none_or(|rival| *rival < current) {
                        break self.listed[nth];
                    }
                    queue.push(current);
                }
            };
            chosen.push(index);
            survey.prune(self.partition(index), &mut weights);
        }
    }

    /// Keeps the groups of the chosen and of the best partitions, and all that they make up.
    fn shorten_list(&mut self, gains: &[f32]) {
        let (most, mut groups) =
            (shortlist(self.groups_of(&self.listed).len()), self.groups_of(&self.chosen));
        let mut ranked: Vec<_> = gains.iter().zip(&self.listed).collect();
        sort_by_rank(&mut ranked, |(gain, _)| (!gain.to_bits()).into());
        for (_, &index) in ranked {
            if groups.len() < most {
                groups.extend(self.partition(index).groups());
            }
        }
        let partitions = &self.candidates.scheme.partitions;
        self.listed.retain(|&index| partitions[index].groups().iter().all(|g| groups.contains(g)));
    }
}
