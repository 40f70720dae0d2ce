//! The heuristics held for one goal, and when better ones are worth getting.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
    time::Instant,
};

use super::cost;
use crate::{
    Error, Options, Result, TableFault,
    heuristic::{Additive, Fitted, Kind, Plain, Scheme, library, preset},
    puzzle::{Board, Position, Size},
    search::{Engine, Simd, planner::Candidates, with_plain, with_tables},
    system::Monitor,
    table::{Store, Table, TableKey},
};

/// The share of the memory limit that `auto` gives to tables. Beams get the rest.
const TABLE_SHARE: f64 = 0.7;

/// What a search is likely to cost if nothing changes, and what may be spent to change that.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    pub nodes: f64,
    pub load_budget: f64,
    pub build_budget: f64,
    /// Loading is priced as if from the page cache, and a disk can be far slower.
    pub load_by: Option<Instant>,
}

/// One step up from the heuristic before it.
struct Rung {
    scheme: Scheme,
    /// The scheme's tables, and on the top rung of 5x5 the planner's library as well.
    keys: BTreeSet<TableKey>,
    is_library: bool,
    loading: f64,
    building: f64,
}

pub(super) struct Shelf {
    pub goal: Board,
    /// The work done for this goal so far, in nodes.
    pub spent: f64,
    /// Counts the changes of heuristic.
    pub version: u32,
    plain: Plain,
    may_use_library: bool,
    tables: Option<Arc<Additive>>,
    /// The rungs not yet reached, lowest first. `None` until they are first wanted.
    ladder: Option<Vec<Rung>>,
    /// The tables that the planner may use, and its candidates for each home of the blank.
    library: HashMap<TableKey, Arc<Table>>,
    candidates: HashMap<usize, Option<Arc<Candidates>>>,
    pub table_bytes: u64,
}

impl Shelf {
    pub fn new(goal: Board, options: &Options, store: &Store) -> Result<Self> {
        let mut shelf = Self {
            goal,
            spent: 0.0,
            version: 0,
            plain: Plain::LinearConflict,
            may_use_library: !options.no_library,
            tables: None,
            ladder: Some(Vec::new()),
            library: HashMap::new(),
            candidates: HashMap::new(),
            table_bytes: 0,
        };
        match &options.heuristic.0 {
            Kind::Auto => shelf.ladder = None,
            Kind::Plain(plain) => shelf.plain = *plain,
            Kind::Partitions(file) => {
                let scheme = file.scheme(&shelf.goal)?;
                shelf.table_bytes = store.needs(&scheme.keys()).mapped;
                shelf.tables = Some(Arc::new(Additive::open(scheme, store)?));
            }
        }
        Ok(shelf)
    }

    pub fn engine(&self, position: &Position, simd: Simd) -> Result<Box<dyn Engine>> {
        match &self.tables {
            Some(tables) => with_tables(tables, position, simd),
            None => Ok(with_plain(self.plain, position)),
        }
    }

    pub fn fitted(&self) -> Fitted {
        let tables = |tables: &Arc<Additive>| Fitted::Tables(tables.scheme.clone());
        self.tables.as_ref().map_or(Fitted::Plain(self.plain), tables)
    }

    /// The engine for a reversed position, where that needs no other tables.
    pub fn reversed_engine(
        &self,
        position: &Position,
        simd: Simd,
    ) -> Result<Option<Box<dyn Engine>>> {
        let fits = self.tables.is_none() || position.blank == position.blank_home();
        fits.then(|| self.engine(&position.reversed(), simd)).transpose()
    }

    pub fn can_climb(&self) -> bool {
        self.ladder.as_ref().is_none_or(|ladder| !ladder.is_empty())
    }

    pub fn can_plan(&self) -> bool {
        !self.library.is_empty()
    }

    /// The planner's choices around one cell, if the tables held make up any.
    pub fn candidates(
        &mut self,
        blank_home: usize,
        store: &Store,
    ) -> Result<Option<Arc<Candidates>>> {
        if !self.candidates.contains_key(&blank_home) {
            let scheme = library::scheme(self.goal.size(), blank_home)
                .restricted(|key| self.library.contains_key(&key));
            let candidates =
                (!scheme.partitions.is_empty()).then(|| Candidates::open(scheme, store));
            self.candidates.insert(blank_home, candidates.transpose()?.map(Arc::new));
        }
        Ok(self.candidates[&blank_home].clone())
    }

    /// Takes the highest rung that costs less than going on without it.
    pub fn climb(&mut self, outlook: Outlook, store: &Store, monitor: &Monitor) -> Result<()> {
        let worth = self.spent + outlook.nodes;
        // Even looking at the prices is too much for an easy board, or in a hurry.
        if worth < cost::TRIFLE / 4.0 || outlook.load_budget < cost::TRIFLE {
            return Ok(());
        }
        // Only the default tables can tell whether a board is worth building the library.
        let (may_use_library, may_build_library) = (self.may_use_library, self.can_plan());
        let pays = |rung: &Rung| {
            (!rung.is_library || may_use_library && (may_build_library || rung.building == 0.0))
                && rung.loading + rung.building <= worth
                && rung.loading <= outlook.load_budget
                && rung.building <= outlook.build_budget
        };
        let (goal, size) = (self.goal.clone(), self.goal.size());
        while let Some(highest) =
            self.ladder.get_or_insert_with(|| ladder(&goal, store)).iter().rposition(pays)
        {
            let mut ladder = self.ladder.take().unwrap_or_default();
            let taken = self.take(&ladder[highest], store, outlook.load_by);
            // The next board can go on with a load that time ran out on.
            if !matches!(taken, Err(Error::Interrupted)) {
                ladder.remove(highest);
            }
            if taken.is_ok() {
                ladder.drain(..highest);
                ladder.iter_mut().for_each(|rung| _ = rung.appraise(size, store));
            }
            let has_fallback = self.tables.is_some() || ladder.iter().any(|rung| !rung.is_library);
            self.ladder = Some(ladder);
            match taken {
                Err(Error::Table { fault: TableFault::Missing, .. }) if has_fallback => {}
                // A search with neither tables nor a deadline could go on for years.
                Err(error) if !has_fallback && outlook.load_budget.is_infinite() => {
                    return Err(error);
                }
                Err(
                    error @ (Error::Table { fault: TableFault::Missing, .. }
                    | Error::Storage { .. }
                    | Error::NoRoom { .. }),
                ) => {
                    monitor.warn(&format!("{error}; going on with a weaker heuristic"));
                }
                taken => taken?,
            }
        }
        Ok(())
    }

    fn take(&mut self, rung: &Rung, store: &Store, load_by: Option<Instant>) -> Result<()> {
        let opened = store.open_by(&rung.keys, load_by)?;
        self.tables = Some(Arc::new(Additive::open(rung.scheme.clone(), store)?));
        self.table_bytes = store.needs(&rung.keys).mapped;
        if library::serves(self.goal.size())
            && rung.keys.iter().all(|key| key.tiles() == library::GROUP)
        {
            self.library = opened;
            self.candidates.clear();
        }
        self.version += 1;
        Ok(())
    }
}

impl Rung {
    /// Sets the prices, and says whether the rung fits in memory at all.
    fn appraise(&mut self, size: Size, store: &Store) -> bool {
        let needs = store.needs(&self.keys);
        (self.loading, self.building) = (cost::loading(&needs), cost::building(&needs, size));
        needs.mapped as f64 <= TABLE_SHARE * store.memory as f64
            && needs.build_memory <= store.memory
    }
}

fn ladder(goal: &Board, store: &Store) -> Vec<Rung> {
    let rung = |scheme: Scheme| Rung {
        keys: scheme.keys(),
        scheme,
        is_library: false,
        loading: 0.0,
        building: 0.0,
    };
    let mut ladder: Vec<_> = preset::ladder(goal).into_iter().map(rung).collect();
    if let Some(top) = ladder.last().filter(|_| library::serves(goal.size())) {
        let mut all = Rung { is_library: true, ..rung(top.scheme.clone()) };
        let each = store.needs(&all.keys).mapped / all.keys.len() as u64;
        let room = ((TABLE_SHARE * store.memory as f64) as u64 / each) as usize;
        for key in library::keys(goal.size()) {
            if all.keys.len() < room {
                all.keys.insert(key);
            }
        }
        ladder.push(all);
    }
    ladder.retain_mut(|rung| rung.appraise(goal.size(), store));
    ladder
}
