//! How best to split a proof between the two halves of a two-way search.
//!
//! A half's tree is, but for its thin end, the part of a one-way tree that keeps a waste limit. So
//! one sample in each direction prices every pair of partitions and every limit.

use rayon::prelude::*;

use super::survey::Survey;
use crate::{
    Result,
    heuristic::{Additive, View},
    kernel::half::WasteLimit,
    puzzle::Position,
    search::sample::Tree,
    system::Stop,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Split {
    /// For each direction, the index of the partition that measures waste, unless axes do.
    pub partitions: [usize; 2],
    /// The forward half's, unless the proof is folded.
    pub limit: Option<WasteLimit>,
    /// Of both halves.
    pub nodes: f64,
}

/// One direction's start, its heuristic, and a sample of its tree.
pub(crate) type Side<'a> = (&'a Position, &'a Additive, &'a Tree);

/// `sides` are forward, then backward. `None` if stopped, or if no limit leaves each half a part.
pub(crate) fn best(sides: [Side<'_>; 2], bound: u32, stop: &Stop) -> Result<Option<Split>> {
    let wastes = |own: usize| Wastes::new(sides[own], sides[1 - own].1, bound, stop);
    let (Some(forward), Some(backward)) = (wastes(0)?, wastes(1)?) else { return Ok(None) };
    let split = |partitions @ [ahead, behind]: [usize; 2]| {
        let progress = (forward.values[ahead] + backward.values[behind]) / 2;
        let waste = bound.checked_sub(progress)? as usize;
        let halves = [
            forward.nodes_by_limit(ahead, behind, waste),
            backward.nodes_by_limit(behind, ahead, waste),
        ];
        let nodes = halves[0].iter().zip(halves[1].iter().rev()).map(|(a, b)| a + b);
        let (waste, nodes) = nodes.enumerate().min_by(|a, b| a.1.total_cmp(&b.1))?;
        let limit = WasteLimit { waste: waste as u16, progress: progress as u16 / 2 };
        Some(Split { partitions, limit: Some(limit), nodes })
    };
    // One partition at a time is exchanged for the best, which mostly finds the best pair.
    let mut best = None::<Split>;
    for side in [0, 1, 0] {
        let held = best.map_or([0, 0], |best| best.partitions);
        let pairs = (0..sides[side].1.views.len()).into_par_iter().map(|partition| {
            std::array::from_fn(|own| if own == side { partition } else { held[own] })
        });
        best = pairs.filter_map(split).min_by_key(|one| (one.nodes.to_bits(), one.partitions));
    }
    Ok(best)
}

/// What the paths of a sampled tree have wasted: by partition, then by node.
struct Wastes {
    ahead: Vec<Vec<u8>>,
    behind: Vec<Vec<u8>>,
    weights: Vec<f32>,
    /// Of the partitions ahead, at the root.
    values: Vec<u32>,
}

impl Wastes {
    fn new(
        (start, ahead, tree): Side<'_>,
        behind: &Additive,
        bound: u32,
        stop: &Stop,
    ) -> Result<Option<Self>> {
        let mut depths = vec![0u8];
        tree.nodes
            .iter()
            .for_each(|node| depths.push(depths[node.parent as usize].wrapping_add(1)));
        let wastes = |tables: &Additive, is_behind: bool| {
            let turned = |view: &View| match is_behind {
                true => view.towards_start(start),
                false => view.clone(),
            };
            let views: Vec<Vec<_>> =
                tables.views.iter().map(|views| views.iter().map(turned).collect()).collect();
            let mut distinct: Vec<_> = views.iter().flatten().collect();
            distinct.sort_unstable_by_key(|view| view.homes);
            distinct.dedup_by_key(|view| view.homes);
            let survey = Survey::new(start, tree, bound, distinct.into_par_iter(), stop)?;
            Result::<_>::Ok(survey.map(|survey| {
                let sums = views.iter().map(|views| survey.sums(views.iter().map(|one| one.homes)));
                let waste = |sums: Vec<u8>| {
                    let gains = sums.iter().map(|sum| sum.wrapping_sub(sums[0]));
                    let gains =
                        gains.map(|gain| if is_behind { gain.wrapping_neg() } else { gain });
                    gains.zip(&depths).map(|(gain, depth)| depth.wrapping_add(gain) / 2).collect()
                };
                sums.map(waste).collect()
            }))
        };
        let values = ahead.sums(start)?.iter().map(|sum| sum.total).collect();
        let weights = [1.0].into_iter().chain(tree.nodes.iter().map(|node| node.weight)).collect();
        let both = wastes(ahead, false)?.zip(wastes(behind, true)?);
        Ok(both.map(|(ahead, behind)| Self { ahead, behind, weights, values }))
    }

    /// The size of the tree under each limit below `limits`.
    fn nodes_by_limit(&self, ahead: usize, behind: usize, limits: usize) -> Vec<f64> {
        let mut nodes = [0.0; 256];
        let wastes = self.ahead[ahead].iter().zip(&self.behind[behind]).map(|(a, b)| a + b);
        for (waste, &weight) in wastes.zip(&self.weights) {
            nodes[usize::from(waste)] += f64::from(weight);
        }
        let totals = nodes.iter().scan(0.0, |total, more| {
            *total += more;
            Some(*total)
        });
        totals.take(limits).collect()
    }
}
