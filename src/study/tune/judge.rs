//! The choice among the candidates.
//!
//! It adds partitions greedily, each with its mirror image, and then reconsiders them one by one.
//! Each choice is a race: all options are tried on a few boards, and the best go on to more.

use std::{
    collections::{BTreeSet, HashMap},
    ops::Range,
    sync::Arc,
};

use rayon::prelude::*;

use crate::{
    Error, Event, Result,
    engine::{Simd, with_tables},
    heuristic::{Additive, Partition, Scheme, View, pool::Pool},
    kernel::Automaton,
    plan::survey::Survey,
    puzzle::{CellSet, Position},
    search::sample::{Sampling, Tree},
    system::Monitor,
};

pub(super) const BOARDS: usize = 1536;
const SAMPLE_WIDTH: usize = 40;
/// A sample cannot tell apart the options that leave less than this share of it.
const LEAST_SHARE: f64 = 0.01;

pub(super) struct Judge<'a> {
    pub pool: &'a Pool,
    pub views: HashMap<CellSet, View>,
    pub automaton: Automaton,
    /// Each with its bound.
    pub boards: Vec<(Position, u32)>,
    pub monitor: &'a Monitor,
}

type Set = Vec<Partition>;

impl Judge<'_> {
    pub fn choose(&self, count: usize) -> Result<Set> {
        let (twins, singles) = (self.pool.twins(count.min(2)), self.pool.twins(1));
        let report = |races: usize| {
            self.monitor.report(Event::Studying { done: races as f64 / (2 * count + 1) as f64 });
        };
        let alone = |sets: &[&Set], board| sets.iter().map(|set| self.alone(set, board)).collect();
        let mut chosen = self.race(twins.iter().collect(), 12..BOARDS / 4, alone)?.clone();
        while chosen.len() < count {
            report(chosen.len());
            let (left, additions) =
                (count - chosen.len(), if count - chosen.len() > 1 { &twins } else { &singles });
            // The first choices must not use up the budget, or the last ones have nothing to choose.
            let (used, budget) = (self.pool.bytes(&chosen), self.pool.budget);
            let paced = used + (budget - used) / left.div_ceil(2) as u64;
            let options = [paced, budget].map(|most| self.options(&chosen, additions, most));
            let Some(options) = options.into_iter().find(|options| !options.is_empty()) else {
                break;
            };
            chosen.extend(self.best_addition(&chosen, options, 48)?.clone());
        }
        for nth in (0..chosen.len()).filter(|_| count > 1 && singles.len() > 1) {
            report(count + nth);
            let doubted = vec![chosen.remove(0)];
            if chosen.is_empty() {
                return Ok(doubted);
            }
            let mut best =
                self.best_addition(&chosen, self.options(&chosen, &singles, self.pool.budget), 48)?;
            // A race can be lost by bad luck, so its winner has to beat the holder on all boards.
            if *best != doubted {
                best = self.best_addition(&chosen, vec![&doubted, best], BOARDS)?;
            }
            chosen.extend(best.clone());
        }
        Ok(chosen)
    }

    /// The additions that are new to a set, and keep its tables within so many bytes.
    fn options<'s>(&self, set: &Set, additions: &'s [Set], most_bytes: u64) -> Vec<&'s Set> {
        let new = additions.iter().filter(|addition| addition.iter().all(|one| !set.contains(one)));
        new.filter(|addition| self.pool.bytes(&[&set[..], addition].concat()) <= most_bytes)
            .collect()
    }

    fn best_addition<'s>(
        &self,
        set: &Set,
        options: Vec<&'s Set>,
        first_heat: usize,
    ) -> Result<&'s Set> {
        self.race(options, first_heat..BOARDS, |options, board| self.added(set, options, board))
    }

    /// `heats` runs from the boards of the first heat to those of the last. Each heat doubles the
    /// boards and keeps a third of the options. Logarithms of the nodes are summed, or the hardest
    /// board would decide alone.
    fn race<'s>(
        &self,
        options: Vec<&'s Set>,
        heats: Range<usize>,
        nodes: impl Fn(&[&Set], usize) -> Result<Vec<f64>> + Sync,
    ) -> Result<&'s Set> {
        let mut scored: Vec<_> = options.into_iter().map(|option| (0.0, option)).collect();
        let mut boards = 0..heats.start;
        while scored.len() > 1 && boards.end <= heats.end {
            let options: Vec<_> = scored.iter().map(|&(_, option)| option).collect();
            let heat = boards.clone().into_par_iter().map(|board| nodes(&options, board));
            for nodes in heat.collect::<Result<Vec<_>>>()? {
                scored
                    .iter_mut()
                    .zip(nodes)
                    .for_each(|((score, _), nodes)| *score += nodes.ln_1p());
            }
            scored.sort_by(|a, b| a.0.total_cmp(&b.0));
            scored.truncate(scored.len().div_ceil(3).max(3));
            boards = boards.end..2 * boards.end;
        }
        Ok(scored[0].1)
    }

    fn alone(&self, set: &Set, board: usize) -> Result<f64> {
        Ok(self.sample(set, board)?.size.min(1e30))
    }

    /// The nodes with each of some additions to a set. They are judged on one sample of the set's
    /// tree, which is a hundred times faster than a sample for each, and fairer.
    fn added(&self, set: &Set, additions: &[&Set], board: usize) -> Result<Vec<f64>> {
        let ((position, bound), tree) = (&self.boards[board], self.sample(set, board)?);
        let groups =
            additions.iter().flat_map(|addition| addition.iter().flat_map(Partition::groups));
        let groups: BTreeSet<_> = groups.collect();
        let views = groups.into_par_iter().map(|group| &self.views[group]);
        let survey = Survey::new(position, &tree, *bound, views, &self.monitor.stop())?;
        let survey = survey.ok_or(Error::Interrupted)?;
        let total = survey.weights.total();
        let left = |addition: &&Set| {
            let (mut weights, mut pruned) = (survey.weights.clone(), 0.0);
            for (nth, partition) in addition.iter().enumerate() {
                pruned += f64::from(survey.pruned_weight(partition, &weights));
                if nth + 1 < addition.len() {
                    survey.prune(partition, &mut weights);
                }
            }
            (total - pruned).max(0.0) + LEAST_SHARE * total
        };
        Ok(additions.iter().map(left).collect())
    }

    fn sample(&self, set: &Set, board: usize) -> Result<Tree> {
        self.monitor.check()?;
        let ((position, bound), all) = (&self.boards[board], &self.pool.scheme);
        let scheme = Scheme::new(all.size, all.blank_home, set.iter().cloned());
        let tables = Arc::new(Additive::from_views(scheme, &self.views));
        let (automaton, stop) = (&self.automaton, &self.monitor.stop());
        let sampling = Sampling {
            left_out: 0,
            automaton,
            bound: *bound,
            width: SAMPLE_WIDTH,
            seed: board as u64,
            stop,
        };
        Ok(with_tables(&tables, position, Simd::IfAvailable)?.sample(&sampling))
    }
}
