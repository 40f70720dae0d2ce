//! The best two-way search for an iteration, and its size.

use std::sync::Arc;

use rayon::prelude::*;

use super::Attempt;
use crate::{
    Result,
    heuristic::Opened,
    kernel::{Ties, half::WasteLimit},
    plan::split::{self, Split},
    proof::{Cover, Direction, Ends, Mirrors, Search, TwoWay},
    resources::GoalHandle,
    search::sample::Tree,
};

impl Attempt {
    /// Of the searches that are held.
    pub(super) fn two_way(
        &self,
        split: &Split,
        bound: u32,
        goal: &GoalHandle<'_>,
    ) -> Result<TwoWay> {
        let end = |index: usize| match self.searches.held[index]
            .as_ref()
            .expect("it was sampled")
            .heuristic()
        {
            Opened::Additive(tables) => {
                Opened::Additive(Arc::new(tables.with_first(split.partitions[index])))
            }
            other => other.clone(),
        };
        let ends = split
            .limit
            .map_or_else(|| Ends::Folded(end(0)), |limit| Ends::Both([0, 1].map(end), limit));
        TwoWay::new(self.position(), ends, bound, Mirrors::LeftOut, goal.machine.simd)
    }

    /// `trees` are samples of the searches held, by [`Direction`].
    pub(super) fn best_split(
        &self,
        trees: &[Option<Tree>; 2],
        (bound, width): (u32, usize),
        goal: &GoalHandle<'_>,
    ) -> Result<Option<Split>> {
        let position = self.position();
        let side = |index: usize| {
            let (search, tree) = self.searches.held[index].as_deref().zip(trees[index].as_ref())?;
            let suits = search.heuristic().suits_half();
            (suits && tree.size.is_finite() && bound <= TwoWay::MAX_BOUND).then_some((search, tree))
        };
        let Some(forward) = side(0) else { return Ok(None) };
        if position.reversing_symmetry().is_some() {
            let sums =
                forward.0.heuristic().additive().map(|own| own.sums(position)).transpose()?;
            let highest = sums.iter().flatten().enumerate().max_by_key(|(_, sum)| sum.total);
            let split = Split {
                partitions: [highest.map_or(0, |(nth, _)| nth), 0],
                limit: None,
                nodes: 0.0,
            };
            return Ok(Some(self.sampled(split, (bound, width), goal)?.0));
        }
        let Some(backward) = side(1) else { return Ok(None) };
        if forward.0.heuristic().axes().is_some() {
            return self.split_by_axes([forward.0, backward.0], (bound, width / 2), goal);
        }
        let (starts, sides) = (Direction::BOTH.map(|way| way.start(position)), [forward, backward]);
        let sides = [0, 1].map(|nth| {
            (
                &starts[nth],
                &**sides[nth].0.heuristic().additive().expect("it suits a half"),
                sides[nth].1,
            )
        });
        let best = split::best(sides, bound, &self.clock.stop())?;
        // Partitions are not symmetric, so the halves search the first moves that the samples left out.
        match best.filter(|_| forward.0.left_out(Ties::KeepFirst) != 0) {
            Some(split) => Ok(Some(self.sampled(split, (bound, width), goal)?.0)),
            None => Ok(best),
        }
    }

    /// Here a half is far smaller than a one-way tree, and so is sampled itself. The waste is shared evenly
    /// at first, and then the larger half gives up one at a time.
    fn split_by_axes(
        &self,
        ends: [&Search; 2],
        at: (u32, usize),
        goal: &GoalHandle<'_>,
    ) -> Result<Option<Split>> {
        let progress = TwoWay::progress(self.position(), ends.map(Search::heuristic))?;
        let Some(most) = at.0.checked_sub(progress + 1) else { return Ok(None) };
        let with = |waste: u32| {
            let limit = Some(WasteLimit { waste: waste as u16, progress: progress as u16 / 2 });
            self.sampled(Split { partitions: [0, 0], limit, nodes: 0.0 }, at, goal)
        };
        let (mut best, halves) = with(most / 2)?;
        let others = match halves[0] > halves[1] {
            true => Vec::from_iter((0..most / 2).rev()),
            false => Vec::from_iter(most / 2 + 1..=most),
        };
        for waste in others {
            match with(waste)? {
                (split, _) if split.nodes < best.nodes => best = split,
                _ => break,
            }
        }
        Ok(Some(best))
    }

    /// With its nodes filled in, and those of each half.
    fn sampled(
        &self,
        split: Split,
        (bound, width): (u32, usize),
        goal: &GoalHandle<'_>,
    ) -> Result<(Split, Vec<f64>)> {
        let (cover, stop) = (self.two_way(&split, bound, goal)?, self.clock.stop());
        let size = |half: &Search| half.sample(&goal.automaton, bound, width, &stop).size;
        let halves: Vec<_> = cover.searches().par_iter().map(size).collect();
        Ok((Split { nodes: halves.iter().sum(), ..split }, halves))
    }
}
