//! One IDA* iteration written down, so that any process can search any of its units.

use std::{
    collections::BTreeMap,
    ops::ControlFlow,
    path::Path,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};

use crate::{
    Error, Move, Puzzle, Result, SavedFault,
    heuristic::{Additive, Fitted, Plain, Scheme},
    puzzle::{CellSet, Position},
    search::{
        Counts, Engine,
        ida::{Assignment, Cut, Iteration, until_found},
        with_plain, with_tables,
    },
    solver::{attempt::Attempt, workshop::Workshop},
    system::Stop,
};

/// Between two saves of a ledger.
const SAVE_EVERY: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Plan {
    search: Search,
    pub bound: u32,
    /// The estimated nodes.
    pub expected: f64,
    cut: Cut,
}

/// All that decides a tree but its bound.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Search {
    is_reversed: bool,
    heuristic: Guide,
    /// The longest move strings that it knows.
    automaton: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Guide {
    Plain(Plain),
    /// Each one's groups, as sets of homes.
    Partitions(Vec<Vec<CellSet>>),
}

/// The work done on a plan, by unit. It lists only finished parts that held no solution.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Ledger(BTreeMap<usize, Unit>);

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Unit {
    parts: usize,
    is_done: bool,
    expanded: u64,
    generated: u64,
}

impl Ledger {
    pub fn covers(&self, mut units: impl Iterator<Item = usize>) -> bool {
        units.all(|unit| self.0.get(&unit).is_some_and(|unit| unit.is_done))
    }

    pub fn counts(&self) -> Counts {
        let sum = |count: fn(&Unit) -> u64| self.0.values().map(count).sum();
        Counts {
            expanded: sum(|unit| unit.expanded),
            generated: sum(|unit| unit.generated),
            lookups: 0,
        }
    }
}

/// Some units of a plan, and who to tell about them.
pub(super) struct Errand<'a> {
    pub units: Vec<usize>,
    /// The file that the plan came from, to blame if it does not fit.
    pub source: &'a Path,
    pub stop: &'a Stop,
    /// Called every second or so. It can end the search.
    pub save: &'a (dyn Fn(Ledger) -> Result<ControlFlow<()>> + Sync),
    /// Takes the nodes expanded so far, and the estimated seconds left.
    pub report: &'a (dyn Fn(u64, f64) + Sync),
}

impl Plan {
    /// The iteration that an attempt would run at this bound, and the work in its top. The
    /// automaton is the one that pays for each of its processes.
    pub fn new(attempt: &mut Attempt, shop: &mut Workshop, bound: u32) -> Result<(Self, Counts)> {
        let (is_reversed, fitted, expected) = attempt.settle(shop, bound);
        let heuristic = match fitted {
            Fitted::Plain(plain) => Guide::Plain(plain),
            Fitted::Tables(scheme) => Guide::Partitions(
                scheme.partitions.iter().map(|one| one.groups().to_vec()).collect(),
            ),
        };
        let search = Search { is_reversed, heuristic, automaton: shop.automaton_length() };
        search.plan(shop, attempt.puzzle(), bound, expected, Path::new(""))
    }

    /// The same search at another bound.
    pub fn at(
        &self,
        shop: &mut Workshop,
        puzzle: &Puzzle,
        bound: u32,
        source: &Path,
    ) -> Result<(Self, Counts)> {
        let steps = (f64::from(bound) - f64::from(self.bound)) / 2.0;
        let expected = self.expected * crate::solver::attempt::GROWTH.powf(steps);
        self.search.clone().plan(shop, puzzle, bound, expected, source)
    }

    pub fn units(&self) -> usize {
        self.cut.units()
    }

    /// Searches what the ledger lacks of some units, until that is done, a solution is found or the
    /// search is stopped. Only the ledger tells whether it is done.
    pub fn search(
        &self,
        shop: &mut Workshop,
        puzzle: &Puzzle,
        ledger: &mut Ledger,
        errand: &Errand<'_>,
    ) -> Result<Option<Vec<Move>>> {
        let engine = self.search.open(shop, puzzle, errand.source)?;
        let progress = |&unit: &usize| (unit, ledger.0.get(&unit).copied().unwrap_or_default());
        let open = errand.units.iter().map(progress).filter(|(_, unit)| !unit.is_done);
        let units: Vec<_> = open.map(|(number, unit)| (number, unit.parts)).collect();
        let share = errand.units.len() as f64 / self.units().max(1) as f64;
        let (before, started) = (ledger.counts().expanded, Instant::now());

        let ledger = Mutex::new(ledger);
        let part_done = |unit: usize, counts: Counts, is_last: bool| {
            let mut ledger = ledger.lock().expect("not poisoned");
            let unit = ledger.0.entry(unit).or_default();
            (unit.parts, unit.is_done) = (unit.parts + 1, is_last);
            unit.expanded += counts.expanded;
            unit.generated += counts.generated;
        };
        let (expanded, saving) = (AtomicU64::new(0), Mutex::new((started, Ok(()))));
        let progress = |more: u64| {
            let done = expanded.fetch_add(more, Relaxed) + more;
            // One thread saves, and the others go on.
            let Ok(mut saving) = saving.try_lock() else { return ControlFlow::Continue(()) };
            if saving.0.elapsed() < SAVE_EVERY {
                return ControlFlow::Continue(());
            }
            let left = (share * self.expected - (before + done) as f64).max(0.0) / done as f64;
            (errand.report)(before + done, left * started.elapsed().as_secs_f64());
            let copy = ledger.lock().expect("not poisoned").clone();
            let flow = (errand.save)(copy);
            saving.0 = Instant::now();
            flow.unwrap_or_else(|error| {
                saving.1 = Err(error);
                ControlFlow::Break(())
            })
        };
        let iteration = Iteration {
            expected: self.expected,
            threads: shop.threads,
            memory: shop.spare_memory(),
            progress: &progress,
            ..Iteration::new(shop.automaton_for(puzzle.board().size()), self.bound, errand.stop)
        };
        let assignment = Assignment { cut: &self.cut, units, part_done: &part_done };
        let (found, outcome) =
            until_found(|sink| engine.iterate_some(&iteration, assignment, sink));
        outcome.ok_or_else(|| Error::saved(errand.source, SavedFault::Foreign))?;
        saving.into_inner().expect("not poisoned").1?;
        Ok(found.map(|moves| Move::oriented(&moves, self.search.is_reversed)))
    }
}

impl Search {
    fn plan(
        self,
        shop: &mut Workshop,
        puzzle: &Puzzle,
        bound: u32,
        expected: f64,
        source: &Path,
    ) -> Result<(Plan, Counts)> {
        let (engine, stop) = (self.open(shop, puzzle, source)?, Stop::default());
        let whole = Iteration::new(shop.automaton_for(puzzle.board().size()), bound, &stop);
        // JSON has no infinity.
        let expected = expected.min(1e30);
        let (cut, top) = engine.cut(&Iteration { expected, ..whole });
        Ok((Plan { search: self, bound, expected, cut }, top))
    }

    /// Gets the tables, and the workshop its automaton.
    fn open(&self, shop: &mut Workshop, puzzle: &Puzzle, source: &Path) -> Result<Box<dyn Engine>> {
        let forward = puzzle.position();
        let position @ Position { size, .. } =
            &if self.is_reversed { forward.reversed() } else { forward };
        let foreign = || Error::saved(source, SavedFault::Foreign);
        if !(2..=20).contains(&self.automaton) {
            return Err(foreign());
        }
        shop.fix_automaton(*size, self.automaton)?;
        match &self.heuristic {
            Guide::Plain(plain) => Ok(with_plain(*plain, position)),
            Guide::Partitions(groups) => {
                let scheme =
                    Scheme::checked(*size, position.blank_home(), groups).ok_or_else(foreign)?;
                with_tables(
                    &Arc::new(Additive::open(scheme, &shop.store)?),
                    position,
                    shop.options.simd(),
                )
            }
        }
    }
}
