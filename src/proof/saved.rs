//! An iteration written down, so that any process can search any of its units.

use serde::{Deserialize, Serialize};

use super::{Bounds, Cover, Direction, Exhausted, Iteration, Ledger, Search, TwoWay};
use crate::{
    Result, SavedFault,
    engine::Simd,
    heuristic::{Colourings, Fitted, Loaded, Plain, Scheme},
    kernel::{Automaton, half::WasteLimit},
    puzzle::{CellSet, Problem},
    search::ida::Cut,
};

/// JSON has no infinity.
const MAX_EXPECTED: f64 = 1e30;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SavedIteration {
    search: SavedSearch,
    bound: u32,
    /// The estimated nodes.
    expected: f64,
    /// Of the only tree, or of the forward half's.
    cut: Cut,
}

/// All that decides a tree but its position and bound.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedSearch {
    /// See [`Cut::SEARCH_VERSION`]. The first release wrote none.
    #[serde(default = "first_version")]
    version: u32,
    is_reversed: bool,
    heuristic: SavedHeuristic,
    /// The longest move strings that it knows.
    automaton: usize,
}

fn first_version() -> u32 {
    1
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum SavedHeuristic {
    Plain(Plain),
    Partitions(Groups),
    Colourings(Groups),
    /// A release that does not know this name refuses the file, and so never takes a half's ledger
    /// for a whole tree's.
    TwoWay {
        forward: Groups,
        backward: Groups,
        limit: WasteLimit,
        backward_cut: Cut,
    },
}

/// Each partition's groups, or each colouring's colours, as sets of homes.
type Groups = Vec<Vec<CellSet>>;

impl SavedIteration {
    /// `automaton` is the length of the strings that the iteration's automaton knows.
    pub fn new(iteration: &Iteration<'_>, automaton: usize) -> Self {
        let groups = |search: &Search| {
            let partitions =
                search.heuristic().tables().into_iter().flat_map(|t| &t.scheme.partitions);
            partitions.map(|one| one.groups().to_vec()).collect()
        };
        let (first, searches) = (iteration.search(), iteration.cover.searches());
        let (version, heuristic) = match (iteration.cover.two_way(), first.heuristic()) {
            (None, Loaded::Plain(plain)) => (1, SavedHeuristic::Plain(*plain)),
            (None, Loaded::Tables(_)) => (1, SavedHeuristic::Partitions(groups(first))),
            (None, Loaded::Projections(own)) => {
                (1, SavedHeuristic::Colourings(own.colourings.groups()))
            }
            (Some(&TwoWay { limit, .. }), _) => {
                let (forward, backward) = (groups(first), groups(&searches[1]));
                let backward_cut = iteration.trees[1].cut();
                (2, SavedHeuristic::TwoWay { forward, backward, limit, backward_cut })
            }
        };
        let is_reversed = first.direction() == Direction::Backward;
        Self {
            search: SavedSearch { version, is_reversed, heuristic, automaton },
            bound: iteration.bound(),
            expected: iteration.expected().min(MAX_EXPECTED),
            cut: iteration.trees[0].cut(),
        }
    }

    pub fn bound(&self) -> u32 {
        self.bound
    }

    pub fn expected(&self) -> f64 {
        self.expected
    }

    pub fn units(&self) -> usize {
        self.cuts().iter().map(|cut| cut.units()).sum()
    }

    fn cuts(&self) -> Vec<&Cut> {
        match &self.search.heuristic {
            SavedHeuristic::TwoWay { backward_cut, .. } => vec![&self.cut, backward_cut],
            _ => vec![&self.cut],
        }
    }

    fn direction(&self) -> Direction {
        if self.search.is_reversed { Direction::Backward } else { Direction::Forward }
    }

    pub fn automaton_length(&self) -> usize {
        self.search.automaton
    }

    /// The heuristic of each of its searches, if this release can run them and they fit the bounds.
    pub fn heuristics(&self, bounds: &Bounds) -> Result<Vec<Fitted>, SavedFault> {
        if self.search.version > Cut::SEARCH_VERSION {
            return Err(SavedFault::NewerFormat(self.search.version));
        }
        let is_sound = (2..=20).contains(&self.search.automaton)
            && bounds.is_possible_length(self.bound)
            && bounds.upper().is_none_or(|upper| self.bound < upper);
        let problem = bounds.problem();
        if !is_sound || self.search.is_reversed && !problem.target().is_whole() {
            return Err(SavedFault::Foreign);
        }
        let scheme = |direction: Direction, groups: &Groups| {
            let start = direction.start(problem.standard()?);
            Scheme::checked(start.size, start.blank_home(), groups)
        };
        let heuristics = match &self.search.heuristic {
            SavedHeuristic::Plain(plain) => Some(vec![Fitted::Plain(*plain)]),
            SavedHeuristic::Partitions(groups) => {
                scheme(self.direction(), groups).map(|scheme| vec![Fitted::Tables(scheme)])
            }
            SavedHeuristic::Colourings(groups) => {
                let colourings =
                    Colourings::new(self.direction().problem(problem).target(), groups.clone());
                colourings.map(|colourings| vec![Fitted::Projections(colourings)])
            }
            SavedHeuristic::TwoWay { forward, backward, .. } => {
                let halves = Direction::BOTH.into_iter().zip([forward, backward]);
                let halves =
                    halves.map(|(way, groups)| scheme(way, groups).filter(Scheme::suits_half));
                halves.map(|scheme| scheme.map(Fitted::Tables)).collect()
            }
        };
        heuristics.ok_or(SavedFault::Foreign)
    }

    /// Its searches, for its own bound or another, given its [heuristics](Self::heuristics) loaded.
    pub fn cover(
        &self,
        problem: &Problem,
        heuristics: &[Loaded],
        bound: u32,
        simd: Simd,
    ) -> Result<Box<dyn Cover>> {
        let SavedHeuristic::TwoWay { mut limit, .. } = self.search.heuristic else {
            return Ok(Box::new(Search::new(
                problem,
                self.direction(),
                heuristics[0].clone(),
                simd,
            )?));
        };
        // The halves share the change.
        let change = (i64::from(bound) - i64::from(self.bound)) / 2;
        limit.waste = limit.waste.saturating_add_signed(change as i16);
        let tables = [0, 1].map(|half| heuristics[half].tables().expect("it has tables").clone());
        let position = problem.standard().expect("its tables add up");
        Ok(Box::new(TwoWay::new(position, tables, bound, limit, simd)?))
    }

    /// Takes the iteration up again. It fails unless the searches have the very same units.
    pub fn resume<'a>(
        &self,
        cover: &'a dyn Cover,
        automaton: &'a Automaton,
        ledger: Ledger,
    ) -> Result<Iteration<'a>, SavedFault> {
        let (Self { bound, expected, .. }, cuts) = (self, self.cuts());
        let granularities = cuts.iter().map(|cut| cut.granularity);
        let iteration = Iteration::with_granularities(
            cover,
            automaton,
            *bound,
            *expected,
            granularities,
            ledger,
        );
        let is_same = iteration.trees.iter().zip(cuts).all(|(tree, cut)| tree.cut() == *cut);
        if is_same { Ok(iteration) } else { Err(SavedFault::Foreign) }
    }

    /// The proof, if these ledgers of the iteration together cover all its units.
    pub fn exhausted<'a>(
        &self,
        bounds: &Bounds,
        ledgers: impl IntoIterator<Item = &'a Ledger>,
    ) -> Option<Exhausted> {
        Exhausted::by_ledgers(bounds.problem(), self.bound, self.units(), ledgers)
    }
}
