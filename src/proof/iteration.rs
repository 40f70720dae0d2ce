//! One IDA* iteration, which can be stopped, resumed, or shared out among processes.

use std::{
    ops::ControlFlow,
    sync::{Mutex, MutexGuard},
    time::Duration,
};

use super::{Cover, Ledger, Search, confirm::verify_again};
use crate::{
    Result,
    heuristic::Opened,
    kernel::{Automaton, Counts, Ties},
    puzzle::Move,
    search::{
        ida,
        ida::{Granularity, Limits, Outcome, PartDone, Parts, Sink, Units, until_found},
    },
    system::{Instant, Periodic},
};

/// A search that lasts this long hashes its tables again, each time this has passed and at its end.
const VERIFY_EVERY: Duration = Duration::from_secs(60);

/// The proof that a position has no solution of up to `bound` moves. Only ledgers that cover every
/// unit of an iteration make one.
#[derive(Debug)]
pub(crate) struct Exhausted {
    fingerprint: u64,
    bound: u32,
}

impl Exhausted {
    pub(super) fn if_covered<'a>(
        fingerprint: u64,
        bound: u32,
        units: usize,
        ledgers: impl IntoIterator<Item = &'a Ledger>,
    ) -> Option<Self> {
        let mut is_finished = vec![false; units];
        let finished = ledgers.into_iter().flat_map(Ledger::finished);
        finished.filter(|&unit| unit < units).for_each(|unit| is_finished[unit] = true);
        is_finished.iter().all(|&is| is).then_some(Self { fingerprint, bound })
    }

    pub(super) fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    pub fn bound(&self) -> u32 {
        self.bound
    }
}

#[derive(Debug)]
pub(crate) enum Verdict {
    /// A solution within the bound, times the search's weight.
    Found(Vec<Move>),
    Exhausted(Exhausted),
    /// It was searched to its end with no solution, under a heuristic that is not trusted.
    NoneFound,
    /// Some units have yet to be searched.
    Unfinished,
}

pub(crate) struct Iteration<'a> {
    pub(super) cover: &'a dyn Cover,
    pub(super) automaton: &'a Automaton,
    /// One for each of its searches. Units are numbered through them.
    pub(super) trees: Vec<Box<dyn Units + 'a>>,
    bound: u32,
    /// A guess at its nodes.
    expected: f64,
    ledger: Mutex<Ledger>,
    pub(super) verify_every: Duration,
    pub started: Instant,
}

impl<'a> Iteration<'a> {
    /// Searches the top of each tree, and cuts the rest into units that suit `expected` nodes in all.
    pub fn new(
        cover: &'a dyn Cover,
        automaton: &'a Automaton,
        bound: u32,
        expected: f64,
        memory: u64,
    ) -> Self {
        let searches = cover.searches();
        let (nodes, memory) = (expected / searches.len() as f64, memory / searches.len() as u64);
        let cuts =
            searches.iter().map(|one| Granularity::new(nodes, one.engine().node_bytes(), memory));
        Self::with_granularities(cover, automaton, bound, expected, cuts, Ledger::default())
    }

    pub(super) fn with_granularities(
        cover: &'a dyn Cover,
        automaton: &'a Automaton,
        bound: u32,
        expected: f64,
        granularities: impl ExactSizeIterator<Item = Granularity>,
        ledger: Ledger,
    ) -> Self {
        let (searches, started) = (cover.searches(), Instant::now());
        assert_eq!(granularities.len(), searches.len());
        assert!(
            cover.two_way().is_none_or(|own| own.bound == bound),
            "it is split for another bound"
        );
        let tree = |(search, granularity): (&'a Search, _)| {
            search.engine().units(
                search.rules(automaton, bound),
                expected / searches.len() as f64,
                granularity,
            )
        };
        let trees = searches.iter().zip(granularities).map(tree).collect();
        let (ledger, verify_every) = (Mutex::new(ledger), VERIFY_EVERY);
        Self { cover, automaton, trees, bound, expected, ledger, verify_every, started }
    }

    /// The first, if it has two.
    pub fn search(&self) -> &Search {
        &self.cover.searches()[0]
    }

    pub fn heuristics(&self) -> impl Iterator<Item = &Opened> {
        self.cover.searches().iter().map(Search::heuristic)
    }

    pub fn bound(&self) -> u32 {
        self.bound
    }

    pub fn expected(&self) -> f64 {
        self.expected
    }

    pub fn all_units(&self) -> std::ops::Range<usize> {
        0..self.trees.iter().map(|tree| tree.count()).sum()
    }

    /// The work in the tops of the trees, which no ledger holds.
    pub fn top_counts(&self) -> Counts {
        self.trees.iter().map(|tree| tree.top_counts()).sum()
    }

    /// As it stands. It may be asked for while the iteration runs.
    pub fn ledger(&self) -> Ledger {
        self.lock_ledger().clone()
    }

    /// The units that are done.
    pub fn units_done(&self) -> usize {
        self.lock_ledger().finished().count()
    }

    fn lock_ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().expect("not poisoned")
    }

    /// Searches what the ledger lacks of some units, up to the first solution. The counts are of
    /// this call alone.
    ///
    /// If a table has changed meanwhile, it fails and empties the ledger.
    pub fn run(
        &self,
        units: impl IntoIterator<Item = usize>,
        limits: &Limits<'_>,
    ) -> Result<(Verdict, Counts)> {
        let open = self.lock_ledger().open(units);
        let part_done = |unit, part| self.lock_ledger().add_part(unit, part);
        let (found, outcome) = until_found(|sink| {
            self.verifying(limits, |limits| self.search_units(&open, limits, &part_done, sink))
        });
        let outcome = outcome.inspect_err(|_| *self.lock_ledger() = Ledger::default())?;
        self.search().heuristic().check()?;
        let verdict = match found {
            Some(moves) => Verdict::Found(moves),
            None => {
                let (fingerprint, ledger) = (self.search().fingerprint(), self.lock_ledger());
                Exhausted::if_covered(fingerprint, self.bound, self.all_units().len(), [&*ledger])
                    .map_or(Verdict::Unfinished, |proof| {
                        if self.search().is_trusted() {
                            Verdict::Exhausted(proof)
                        } else {
                            Verdict::NoneFound
                        }
                    })
            }
        };
        Ok((verdict, outcome.counts))
    }

    /// Hands `sink` every solution within the bound. It proves no bound.
    pub fn list_solutions(&self, limits: &Limits<'_>, sink: &Sink<'_>) -> Result<Outcome> {
        assert!(self.cover.two_way().is_none(), "two halves can both meet one solution");
        assert_eq!(self.automaton.ties, Ties::KeepAll, "the automaton would hide solutions");
        let all: Vec<_> = self.all_units().map(|unit| (unit, Parts::default())).collect();
        self.verifying(limits, |limits| self.search_units(&all, limits, &|_, _| {}, sink))
    }

    fn search_units(
        &self,
        units: &[(usize, Parts)],
        limits: &Limits<'_>,
        part_done: &PartDone<'_>,
        sink: &Sink<'_>,
    ) -> Outcome {
        let trees: Vec<_> = self.trees.iter().map(|tree| &**tree as &dyn Units).collect();
        let searches = self.cover.searches();
        let sink = |tree: usize, path: &[Move]| sink(&searches[tree].direction().solution(path));
        ida::search(&trees, units, limits, part_done, &sink)
    }

    fn verifying(
        &self,
        limits: &Limits<'_>,
        search: impl FnOnce(&Limits<'_>) -> Outcome,
    ) -> Result<Outcome> {
        let (verify_again, started) = (|| verify_again(self.heuristics()), Instant::now());
        let checks = Periodic::new(self.verify_every);
        let progress = |expanded: u64| {
            checks.run(|| verify_again().map(ControlFlow::Continue))?;
            (limits.progress)(expanded)
        };
        let outcome = search(&Limits { progress: &progress, ..*limits });
        checks.finish()?;
        if started.elapsed() >= self.verify_every {
            verify_again()?;
        }
        Ok(outcome)
    }
}
