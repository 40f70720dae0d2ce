//! An iteration written down, so that any process can search any of its units.

use serde::{Deserialize, Serialize};

use super::{Bounds, Direction, Exhausted, Iteration, Ledger, Search};
use crate::{
    SavedFault,
    heuristic::{Fitted, Loaded, Plain, Scheme},
    puzzle::CellSet,
    search::{Automaton, ida::Cut},
};

/// JSON has no infinity.
const MAX_EXPECTED: f64 = 1e30;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SavedIteration {
    search: SavedSearch,
    bound: u32,
    /// The estimated nodes.
    expected: f64,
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
    /// Each one's groups, as sets of homes.
    Partitions(Vec<Vec<CellSet>>),
}

impl SavedIteration {
    /// `automaton` is the length of the strings that the iteration's automaton knows.
    pub fn new(iteration: &Iteration<'_>, automaton: usize) -> Self {
        let heuristic = match iteration.search().heuristic() {
            Loaded::Plain(plain) => SavedHeuristic::Plain(*plain),
            Loaded::Tables(tables) => SavedHeuristic::Partitions(
                tables.scheme.partitions.iter().map(|one| one.groups().to_vec()).collect(),
            ),
        };
        let is_reversed = iteration.search().direction() == Direction::Backward;
        Self {
            search: SavedSearch { version: Cut::SEARCH_VERSION, is_reversed, heuristic, automaton },
            bound: iteration.bound(),
            expected: iteration.expected().min(MAX_EXPECTED),
            cut: iteration.units.cut(),
        }
    }

    pub fn bound(&self) -> u32 {
        self.bound
    }

    pub fn expected(&self) -> f64 {
        self.expected
    }

    pub fn units(&self) -> usize {
        self.cut.units()
    }

    pub fn direction(&self) -> Direction {
        if self.search.is_reversed { Direction::Backward } else { Direction::Forward }
    }

    pub fn automaton_length(&self) -> usize {
        self.search.automaton
    }

    /// The heuristic to search with, if this release can run the iteration and it fits the bounds.
    pub fn heuristic(&self, bounds: &Bounds) -> Result<Fitted, SavedFault> {
        if self.search.version > Cut::SEARCH_VERSION {
            return Err(SavedFault::NewerFormat(self.search.version));
        }
        let is_sound = (2..=20).contains(&self.search.automaton)
            && bounds.is_possible_length(self.bound)
            && bounds.upper().is_none_or(|upper| self.bound < upper);
        let start = self.direction().start(bounds.position());
        let heuristic = match &self.search.heuristic {
            SavedHeuristic::Plain(plain) => Some(Fitted::Plain(*plain)),
            SavedHeuristic::Partitions(groups) => {
                Scheme::checked(start.size, start.blank_home(), groups).map(Fitted::Tables)
            }
        };
        heuristic.filter(|_| is_sound).ok_or(SavedFault::Foreign)
    }

    /// Takes the iteration up again. It fails unless the search has the very same units.
    pub fn resume<'a>(
        &self,
        search: &'a Search,
        automaton: &'a Automaton,
        ledger: Ledger,
    ) -> Result<Iteration<'a>, SavedFault> {
        let Self { bound, expected, ref cut, .. } = *self;
        let iteration = Iteration::with_granularity(
            search,
            automaton,
            bound,
            expected,
            cut.granularity,
            ledger,
        );
        if iteration.units.cut() == *cut { Ok(iteration) } else { Err(SavedFault::Foreign) }
    }

    /// The proof, if these ledgers of the iteration together cover all its units.
    pub fn exhausted<'a>(
        &self,
        bounds: &Bounds,
        ledgers: impl IntoIterator<Item = &'a Ledger>,
    ) -> Option<Exhausted> {
        Exhausted::by_ledgers(bounds.position(), self.bound, &self.cut, ledgers)
    }
}
