//! One IDA* iteration, which can be stopped, resumed, or shared out among processes.

use std::{
    ops::ControlFlow,
    sync::{Mutex, MutexGuard},
    time::Duration,
};

use super::{Ledger, Search, search::fingerprint};
use crate::{
    Result,
    puzzle::{Move, Position},
    search::{
        Automaton, Counts,
        ida::{Cut, Granularity, Limits, Outcome, Sink, Units, until_found},
    },
    system::{Instant, Periodic},
};

/// One wrong bit in a table spoils every value below it. So a search that lasts this long hashes
/// its tables again, each time this has passed and once more at its end.
const VERIFY_EVERY: Duration = Duration::from_secs(60);

/// The proof that a position has no solution of up to `bound` moves. Only ledgers that cover every
/// unit of an iteration make one.
#[derive(Debug)]
pub(crate) struct Exhausted {
    fingerprint: u64,
    bound: u32,
}

impl Exhausted {
    fn if_covered<'a>(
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

    /// For an iteration whose units were searched elsewhere.
    pub(super) fn by_ledgers<'a>(
        position: &Position,
        bound: u32,
        cut: &Cut,
        ledgers: impl IntoIterator<Item = &'a Ledger>,
    ) -> Option<Self> {
        Self::if_covered(fingerprint(position), bound, cut.units(), ledgers)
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
    /// A solution within the bound.
    Found(Vec<Move>),
    Exhausted(Exhausted),
    /// Some units have yet to be searched.
    Unfinished,
}

pub(crate) struct Iteration<'a> {
    search: &'a Search,
    pub(super) units: Box<dyn Units + 'a>,
    bound: u32,
    /// A guess at its nodes.
    expected: f64,
    ledger: Mutex<Ledger>,
    pub(super) verify_every: Duration,
}

impl<'a> Iteration<'a> {
    /// Searches the top of the tree, and cuts the rest into units that suit `expected` nodes.
    pub fn new(
        search: &'a Search,
        automaton: &'a Automaton,
        bound: u32,
        expected: f64,
        memory: u64,
    ) -> Self {
        let granularity = Granularity::new(expected, search.engine().node_bytes(), memory);
        Self::with_granularity(search, automaton, bound, expected, granularity, Ledger::default())
    }

    pub(super) fn with_granularity(
        search: &'a Search,
        automaton: &'a Automaton,
        bound: u32,
        expected: f64,
        granularity: Granularity,
        ledger: Ledger,
    ) -> Self {
        let units = search.engine().units(automaton, bound, expected, granularity);
        let (ledger, verify_every) = (Mutex::new(ledger), VERIFY_EVERY);
        Self { search, units, bound, expected, ledger, verify_every }
    }

    pub fn search(&self) -> &Search {
        self.search
    }

    pub fn bound(&self) -> u32 {
        self.bound
    }

    pub fn expected(&self) -> f64 {
        self.expected
    }

    pub fn all_units(&self) -> std::ops::Range<usize> {
        0..self.units.count()
    }

    /// The work in the top of the tree, which no ledger holds.
    pub fn top_counts(&self) -> Counts {
        self.units.top_counts()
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
        let part_done = |unit, counts, is_last| self.lock_ledger().add_part(unit, counts, is_last);
        let (found, outcome) = until_found(|sink| {
            self.verifying(limits, |limits| self.units.search(open, limits, &part_done, sink))
        });
        let outcome = outcome.inspect_err(|_| *self.lock_ledger() = Ledger::default())?;
        let verdict = match found {
            Some(path) => Verdict::Found(self.search.direction().solution(&path)),
            None => {
                let (fingerprint, ledger) = (self.search.fingerprint(), self.lock_ledger());
                Exhausted::if_covered(fingerprint, self.bound, self.units.count(), [&*ledger])
                    .map_or(Verdict::Unfinished, Verdict::Exhausted)
            }
        };
        Ok((verdict, outcome.counts))
    }

    /// Hands `sink` every solution within the bound that the automaton leaves. It proves no bound.
    pub fn list_solutions(&self, limits: &Limits<'_>, sink: &Sink<'_>) -> Result<Outcome> {
        let sink = |path: &[Move]| sink(&self.search.direction().solution(path));
        self.verifying(limits, |limits| self.units.search_all(limits, &sink))
    }

    fn verifying(
        &self,
        limits: &Limits<'_>,
        search: impl FnOnce(&Limits<'_>) -> Outcome,
    ) -> Result<Outcome> {
        let (heuristic, started) = (self.search.heuristic(), Instant::now());
        let is_resumed = self.lock_ledger().finished().next().is_some();
        let checks = Periodic::new(self.verify_every);
        let progress = |expanded: u64| {
            checks.run(|| heuristic.verify_again().map(ControlFlow::Continue))?;
            (limits.progress)(expanded)
        };
        let outcome = search(&Limits { progress: &progress, ..*limits });
        checks.finish()?;
        // How long a resumed iteration has taken in all is not known.
        if is_resumed || started.elapsed() >= self.verify_every {
            heuristic.verify_again()?;
        }
        Ok(outcome)
    }
}
