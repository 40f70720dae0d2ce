//! Gets tables ready for use: maps what the folder has, and builds what it lacks.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    io,
    path::PathBuf,
    sync::{Arc, Mutex, Weak},
    time::Duration,
};

use rayon::prelude::*;

use super::{TableFile, TableKind, TableSource, source::WriteAccess};
use crate::{
    Error, Result, TableFault,
    system::{Event, Instant, Monitor, Stop, memory},
};

/// When getting tables is given up, as if cancelled.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Deadlines {
    /// For reading those that are there.
    pub load: Option<Instant>,
    pub build: Option<Instant>,
    /// For waiting on another process that is building tables.
    pub lock: Option<Instant>,
}

/// What getting some tables would take. Work is in nodes of a search.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Needs {
    /// The memory that the tables take while in use.
    pub mapped: u64,
    /// The bytes of those that are on disk, but not yet mapped and verified.
    pub to_load: u64,
    pub numbering_work: f64,
    pub missing: usize,
    /// The bytes of the missing ones.
    pub to_build: u64,
    pub build_work: f64,
    /// What building would take if all were missing.
    pub work_of_all: f64,
    /// With the builder's output in memory, and with it mapped from a file, which is slower.
    pub build_memory: u64,
    pub least_build_memory: u64,
}

impl Needs {
    /// With those of some more tables.
    pub(super) fn with<K: TableKind>(mut self, keys: &BTreeSet<K>, store: &Store) -> Self {
        for family in families(keys.iter().copied()) {
            let each = family[0].footprint();
            self.mapped += each.shared + each.file * family.len() as u64;
            self.work_of_all += each.build_work * family.len() as f64;
            self.numbering_work += each.shared_work;
            let closed = family.iter().map(|key| key.file_name());
            for name in closed.filter(|name| store.opened(name).is_none()) {
                if store.source.has(&name) {
                    self.to_load += each.file;
                    continue;
                }
                self.missing += 1;
                self.to_build += each.file;
                self.build_work += each.build_work;
                self.build_memory = self.build_memory.max(each.build_memory);
                self.least_build_memory = self.least_build_memory.max(each.least_build_memory);
            }
        }
        self
    }
}

fn families<K: TableKind>(keys: impl IntoIterator<Item = K>) -> Vec<Vec<K>> {
    let mut families = BTreeMap::<_, Vec<_>>::new();
    keys.into_iter().for_each(|key| families.entry(key.family()).or_default().push(key));
    families.into_values().collect()
}

pub(crate) struct Store {
    pub source: TableSource,
    pub memory: u64,
    pub may_build: bool,
    /// Whether tables are dearer while they are not in memory. That changes from run to run.
    pub heeds_page_cache: bool,
    pub monitor: Monitor,
    /// By name. Weak, so that tables nobody uses any more stop counting against the memory limit.
    open: Mutex<HashMap<String, Weak<TableFile>>>,
    /// Those that a load had verified when its time ran out, for the next to go on from.
    unclaimed: Mutex<Vec<Arc<TableFile>>>,
    time_building: Mutex<Duration>,
}

impl Store {
    pub fn new(
        source: impl Into<TableSource>,
        memory: u64,
        may_build: bool,
        monitor: Monitor,
    ) -> Self {
        let (source, (open, unclaimed, time_building)) = (source.into(), Default::default());
        Self {
            source,
            memory,
            may_build,
            heeds_page_cache: true,
            monitor,
            open,
            unclaimed,
            time_building,
        }
    }

    /// All the time that has gone into building tables.
    pub fn time_building(&self) -> Duration {
        *self.time_building.lock().expect("not poisoned")
    }

    pub fn needs(&self, keys: &BTreeSet<impl TableKind>) -> Needs {
        Needs::default().with(keys, self)
    }

    /// About how many of their bytes are in files, but not in memory.
    pub fn bytes_to_read(&self, keys: &BTreeSet<impl TableKind>) -> u64 {
        let Some(folder) = self.source.folder().filter(|_| self.heeds_page_cache) else { return 0 };
        let closed =
            keys.iter().map(|key| key.file_name()).filter(|name| self.opened(name).is_none());
        closed.map(|name| memory::bytes_on_disk(&folder.path().join(name))).sum()
    }

    /// Refuses tables that cannot be held at once within the memory limit.
    pub fn check_room(&self, needs: Needs) -> Result<Needs> {
        check_room("memory", needs.mapped, self.memory).map(|()| needs)
    }

    /// The tables, verified and mapped. Missing and damaged ones are built first.
    pub fn open<K: TableKind>(
        &self,
        keys: &BTreeSet<K>,
        deadlines: Deadlines,
    ) -> Result<HashMap<K, Arc<K::Table>>> {
        let opened = keys.iter().map(|&key| Some((key, self.opened(&key.file_name())?)));
        let files =
            opened.collect::<Option<_>>().map_or_else(|| self.load_all(keys, deadlines), Ok)?;
        let table = |key: K| match key.open(files[&key].clone()) {
            Some(table) => Ok((key, Arc::new(table))),
            None => Err(files[&key].damaged("its length is wrong")),
        };
        // One thread to a family, whose first table makes the numbering for all.
        let families = families(keys.iter().copied()).into_par_iter();
        families.flat_map_iter(|family| family.into_iter().map(table)).collect()
    }

    fn load_all<K: TableKind>(
        &self,
        keys: &BTreeSet<K>,
        deadlines: Deadlines,
    ) -> Result<HashMap<K, Arc<TableFile>>> {
        if self.check_room(self.needs(keys))?.missing > 0
            && self.may_build
            && deadlines.lock.is_some()
        {
            // Better to learn of a wait before the work of loading the rest.
            self.lock(deadlines)?;
        }
        let stop = self.stop(deadlines.load);
        let in_time = keys.par_iter().filter(|_| !stop.is_due());
        let found = in_time.map(|&key| Ok((key, self.load_if_sound(&key.file_name(), deadlines)?)));
        let found: Vec<_> = found.collect::<Result<_>>()?;
        if found.len() < keys.len() {
            let verified = found.into_iter().filter_map(|(_, file)| file);
            self.unclaimed.lock().expect("not poisoned").extend(verified);
            return Err(Error::Interrupted);
        }
        self.unclaimed.lock().expect("not poisoned").clear();
        let missing = found.iter().filter(|(_, file)| file.is_none());
        self.build(&missing.map(|&(key, _)| key).collect(), deadlines)?;
        let file = |(key, file): (K, Option<_>)| {
            Ok((key, file.map_or_else(|| self.load(&key.file_name()), Ok)?))
        };
        found.into_par_iter().map(file).collect()
    }

    /// Makes sure that the folder holds these tables, and returns their files.
    pub fn provide<K: TableKind>(&self, keys: &BTreeSet<K>) -> Result<Vec<PathBuf>> {
        let (mut missing, deadlines) = (BTreeSet::new(), Deadlines::default());
        for (key, name) in keys.iter().map(|&key| (key, key.file_name())) {
            self.monitor.check()?;
            if self.if_sound(&name, self.source.open(&name), deadlines)?.is_none() {
                missing.insert(key);
            }
        }
        self.build(&missing, deadlines)?;
        Ok(keys.iter().map(|key| self.source.path().join(key.file_name())).collect())
    }

    fn stop(&self, deadline: Option<Instant>) -> Stop {
        Stop { deadline, ..self.monitor.stop() }
    }

    fn lock(&self, deadlines: Deadlines) -> Result<WriteAccess<'_>> {
        self.source.lock(&self.monitor, &self.stop(deadlines.lock))
    }

    fn opened(&self, name: &str) -> Option<Arc<TableFile>> {
        self.open.lock().expect("not poisoned").get(name)?.upgrade()
    }

    fn load(&self, name: &str) -> Result<Arc<TableFile>> {
        self.monitor.check()?;
        let file = Arc::new(self.source.open(name)?);
        self.open.lock().expect("not poisoned").insert(name.to_owned(), Arc::downgrade(&file));
        Ok(file)
    }

    fn load_if_sound(&self, name: &str, deadlines: Deadlines) -> Result<Option<Arc<TableFile>>> {
        self.if_sound(name, self.opened(name).map_or_else(|| self.load(name), Ok), deadlines)
    }

    /// Turns the failures that building mends into `None`, if building is allowed.
    fn if_sound<T>(
        &self,
        name: &str,
        opened: Result<T>,
        deadlines: Deadlines,
    ) -> Result<Option<T>> {
        match opened {
            Err(Error::Storage { path, cause }) if cause.kind() == io::ErrorKind::NotFound => {
                self.may_build.then_some(None).ok_or(Error::table(&path, TableFault::Missing))
            }
            Err(error @ Error::Table { fault: TableFault::Damaged(_), .. }) if self.may_build => {
                self.monitor.warn(format!("{error}; building it again"));
                let access = self.lock(deadlines)?;
                // Another process may have mended it meanwhile.
                if let Err(Error::Table { .. }) = self.source.open(name) {
                    self.source.remove(name, &access)?;
                }
                Ok(None)
            }
            opened => opened.map(Some),
        }
    }

    fn build(&self, keys: &BTreeSet<impl TableKind>, deadlines: Deadlines) -> Result<()> {
        let needs = self.needs(keys);
        if needs.missing == 0 {
            return Ok(());
        }
        check_room("memory", needs.least_build_memory, self.memory)?;
        check_room("disk space", needs.to_build, self.source.free_space().unwrap_or(u64::MAX))?;
        let is_tight = needs.build_memory > self.memory;
        self.monitor.report(Event::BuildPlanned {
            tables: needs.missing,
            disk: needs.to_build,
            memory: if is_tight { needs.least_build_memory } else { needs.build_memory },
            folder: self.source.path(),
        });
        let start = Instant::now();
        let built = self.build_each(keys, needs.build_work, deadlines);
        *self.time_building.lock().expect("not poisoned") += start.elapsed();
        self.monitor.report(Event::BuildEnded);
        built
    }

    fn build_each<K: TableKind>(
        &self,
        keys: &BTreeSet<K>,
        work: f64,
        deadlines: Deadlines,
    ) -> Result<()> {
        let (mut finished, stop) = (0.0, self.stop(deadlines.build));
        for family in families(keys.iter().copied()) {
            let (each, mut held) = (family[0].footprint(), None);
            let spill = self.source.folder().filter(|_| each.build_memory > self.memory);
            for (key, name) in family.into_iter().map(|key| (key, key.file_name())) {
                let (access, path) = (self.lock(deadlines)?, self.source.path().join(&name));
                if !self.source.has(&name) {
                    let progress = |share: f64| {
                        let done = ((finished + share * each.build_work) / work).min(1.0);
                        self.monitor.report(Event::Building { done });
                    };
                    let builder =
                        held.take().map_or_else(|| key.builder(spill.map(|own| own.path())), Ok);
                    let image =
                        builder.and_then(|own| key.build(held.insert(own), &stop, progress));
                    let image = image.map_err(Error::storage(&path))?.ok_or(Error::Interrupted)?;
                    self.source.publish(&name, image, &access)?;
                }
                finished += each.build_work;
            }
        }
        Ok(())
    }
}

pub(super) fn check_room(resource: &'static str, needed: u64, available: u64) -> Result<()> {
    if needed > available { Err(Error::NoRoom { resource, needed, available }) } else { Ok(()) }
}
