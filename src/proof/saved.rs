//! An iteration written down, so that any process can search any of its units.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Bounds, Cover, Direction, Ends, Exhausted, Iteration, Ledger, Mirrors, Search, TwoWay,
    search::fingerprint,
};
use crate::{
    Result, SavedFault,
    engine::Simd,
    heuristic::{AxisKind, Description, Groups, Opened},
    kernel::{Automaton, Ties, Weight, half::WasteLimit},
    puzzle::{Problem, Target},
    search::ida::Cut,
};

/// Version 2 adds the two-way search, and version 3 axes, symmetry and weights. The order of a tree's top must stay
/// as it is, since stored jobs name their units by it.
const VERSION: u32 = 3;
/// JSON has no infinity.
const MAX_EXPECTED: f64 = 1e30;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SavedIteration {
    search: SavedSearch,
    pub bound: u32,
    /// The estimated nodes.
    pub expected: f64,
    /// Of the only tree, or of the forward half's.
    cut: Cut,
}

/// All that decides a tree but its position and bound.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedSearch {
    /// Version 1 may leave it out.
    #[serde(default)]
    version: u32,
    is_reversed: bool,
    heuristic: SavedCover,
    /// The longest move strings that it knows.
    automaton: usize,
    /// Whether it leaves out the first moves that mirror others.
    #[serde(default)]
    is_mirrored: bool,
    #[serde(default)]
    weight: Weight,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum SavedCover {
    TwoWay {
        forward: Groups,
        backward: Groups,
        limit: WasteLimit,
        backward_cut: Cut,
        /// If both halves have axes.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        axes: Option<AxisKind>,
    },
    Folded(Description),
    #[serde(untagged)]
    OneWay(Description),
}

impl SavedIteration {
    pub fn new(iteration: &Iteration<'_>) -> Self {
        let described = iteration.cover.searches().iter().map(|one| one.heuristic().description());
        let heuristic = match (iteration.cover.two_way(), &Vec::from_iter(described)[..]) {
            (None, [only]) => SavedCover::OneWay(only.clone()),
            (Some(_), [only]) => SavedCover::Folded(only.clone()),
            (Some(&TwoWay { limit, .. }), [forward, backward]) => {
                let [(forward, axes), (backward, others)] =
                    [forward, backward].map(|own| match own.clone() {
                        Description::Partitions(groups) => (groups, None),
                        Description::ByAxes(kind, groups) => (groups, Some(kind)),
                        _ => unreachable!("it suits a half"),
                    });
                assert_eq!(axes, others, "the halves have different axes");
                SavedCover::TwoWay {
                    forward,
                    backward,
                    limit,
                    backward_cut: iteration.trees[1].cut(),
                    axes,
                }
            }
            _ => unreachable!("a cover has one search or two"),
        };
        let is_mirrored =
            iteration.cover.searches().iter().any(|own| own.left_out(Ties::KeepFirst) != 0);
        let (is_reversed, automaton) =
            (iteration.search().direction() == Direction::Backward, iteration.automaton.length);
        Self {
            search: SavedSearch {
                version: VERSION,
                is_reversed,
                heuristic,
                automaton,
                is_mirrored,
                weight: iteration.search().weight,
            },
            bound: iteration.bound(),
            expected: iteration.expected().min(MAX_EXPECTED),
            cut: iteration.trees[0].cut(),
        }
    }

    pub fn units(&self) -> usize {
        self.cuts().iter().map(|cut| cut.units()).sum()
    }

    fn cuts(&self) -> Vec<&Cut> {
        match &self.search.heuristic {
            SavedCover::TwoWay { backward_cut, .. } => vec![&self.cut, backward_cut],
            _ => vec![&self.cut],
        }
    }

    fn direction(&self) -> Direction {
        Direction::BOTH[usize::from(self.search.is_reversed)]
    }

    pub fn automaton_length(&self) -> usize {
        self.search.automaton
    }

    /// The heuristic and the target of each of its searches, if this release can run them and they fit
    /// the bounds.
    pub fn heuristics(&self, bounds: &Bounds) -> Result<Vec<(Description, Target)>, SavedFault> {
        if self.search.version > VERSION {
            return Err(SavedFault::NewerFormat(self.search.version));
        }
        let is_sound = (2..=20).contains(&self.search.automaton)
            && bounds.is_possible_length(self.bound)
            && bounds.upper().is_none_or(|upper| self.bound < upper);
        let target = |direction: Direction| match direction {
            Direction::Forward => Some(bounds.problem().target().clone()),
            Direction::Backward => Some(bounds.problem().reversed()?.target().clone()),
        };
        let half = |direction: Direction, own: Description| {
            let target = target(direction).filter(|_| self.bound <= TwoWay::MAX_BOUND)?;
            own.suits_half(&target).then_some((own, target))
        };
        let heuristics = match &self.search.heuristic {
            SavedCover::OneWay(own) => target(self.direction())
                .filter(|target| own.fits(target))
                .map(|target| vec![(own.clone(), target)]),
            SavedCover::Folded(own) => (bounds.problem().standard())
                .and_then(|position| position.reversing_symmetry())
                .and_then(|_| half(Direction::Forward, own.clone()))
                .map(|own| vec![own]),
            SavedCover::TwoWay { forward, backward, axes, .. } => {
                let ends =
                    [forward, backward].map(|groups| Description::Partitions(groups.clone()));
                let ends = ends.map(|own| axes.iter().fold(own, |own, &kind| own.with_axes(kind)));
                Direction::BOTH.into_iter().zip(ends).map(|(way, own)| half(way, own)).collect()
            }
        };
        heuristics.filter(|_| is_sound).ok_or(SavedFault::Foreign)
    }

    /// Its searches, for its own bound or another, given its [heuristics](Self::heuristics) opened.
    pub fn cover(
        &self,
        problem: &Problem,
        opened: &[Opened],
        bound: u32,
        simd: Simd,
    ) -> Result<Arc<dyn Cover>> {
        let mirrors = if self.search.is_mirrored { Mirrors::LeftOut } else { Mirrors::Searched };
        let ends = match self.search.heuristic {
            SavedCover::OneWay(_) => {
                let search = Search::new(problem, self.direction(), opened[0].clone(), simd)?;
                return Ok(Arc::new(search.with(mirrors).weighted(self.search.weight)));
            }
            SavedCover::Folded(_) => Ends::Folded(opened[0].clone()),
            SavedCover::TwoWay { mut limit, .. } => {
                // The halves share the change.
                let change = (i64::from(bound) - i64::from(self.bound)) / 2;
                limit.waste = limit.waste.saturating_add_signed(change as i16);
                Ends::Both([0, 1].map(|half| opened[half].clone()), limit)
            }
        };
        let position = problem.standard().expect("its values add up");
        Ok(Arc::new(TwoWay::new(position, ends, bound, mirrors, simd)?))
    }

    /// Takes the iteration up again. It fails unless the searches have the very same units.
    pub fn resume<'a>(
        &self,
        cover: &'a dyn Cover,
        automaton: &'a Automaton,
        ledger: Ledger,
    ) -> Result<Iteration<'a>, SavedFault> {
        let (&Self { bound, expected, .. }, cuts) = (self, self.cuts());
        let sizes = cuts.iter().map(|cut| cut.granularity);
        let iteration =
            Iteration::with_granularities(cover, automaton, bound, expected, sizes, ledger);
        let is_same = iteration.trees.iter().zip(cuts).all(|(tree, cut)| tree.cut() == *cut);
        if is_same { Ok(iteration) } else { Err(SavedFault::Foreign) }
    }

    /// The proof, if these ledgers of the iteration together cover all its units.
    pub fn exhausted<'a>(
        &self,
        bounds: &Bounds,
        ledgers: impl IntoIterator<Item = &'a Ledger>,
    ) -> Option<Exhausted> {
        Exhausted::if_covered(fingerprint(bounds.problem()), self.bound, self.units(), ledgers)
    }
}
