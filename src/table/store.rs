//! Gets tables ready for use: maps what the folder has, and builds what it lacks.

use std::{
    any::Any,
    collections::{BTreeSet, HashMap},
    hash::Hash,
    io,
    sync::{Arc, Mutex, Weak},
    time::Duration,
};

use rayon::prelude::*;

use super::{
    FileKey, Layout, Needs, Source, Table, TableKey,
    build::{Builder, Graph},
    needs::{file_bytes, layout_bytes, projection_bytes},
    projection::{self, Projection, ProjectionKey},
    source::Turn,
};
use crate::{
    Error, Result, TableFault,
    puzzle::Size,
    system::{Event, Instant, Monitor, Stop},
};

/// What additive tables have in common that share a layout and a builder.
type Shape = (Size, usize);

fn shape(key: FileKey) -> Option<Shape> {
    if let FileKey::Additive(key) = key { Some((key.size, key.tiles())) } else { None }
}

/// The key of one kind of table.
pub(crate) trait Key: Copy + Ord + Hash + Send + Sync + Into<FileKey> {
    type Table: Any + Send + Sync;
}

impl Key for TableKey {
    type Table = Table;
}

impl Key for ProjectionKey {
    type Table = Projection;
}

/// The [`Key::Table`] of either kind.
type AnyTable = dyn Any + Send + Sync;

/// When getting tables is given up, as if cancelled.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Deadlines {
    /// For reading those that are there.
    pub load: Option<Instant>,
    pub build: Option<Instant>,
    /// For waiting on another process that is building tables.
    pub lock: Option<Instant>,
}

pub(crate) struct Store {
    pub source: Source,
    pub memory: u64,
    pub may_build: bool,
    pub monitor: Monitor,
    /// Weak, so that tables nobody uses any more stop counting against the memory limit.
    open: Mutex<HashMap<FileKey, Weak<AnyTable>>>,
    /// Those that a load had verified when its time ran out, for the next to go on from.
    unclaimed: Mutex<Vec<Arc<AnyTable>>>,
    layouts: Mutex<HashMap<Shape, Weak<Layout>>>,
    time_building: Mutex<Duration>,
}

impl Store {
    pub fn new(source: impl Into<Source>, memory: u64, may_build: bool, monitor: Monitor) -> Self {
        let (open, unclaimed, layouts, time_building) = Default::default();
        let source = source.into();
        Self { source, memory, may_build, monitor, open, unclaimed, layouts, time_building }
    }

    /// All the time that has gone into building tables.
    pub fn time_building(&self) -> Duration {
        *self.time_building.lock().expect("not poisoned")
    }

    pub fn needs<K: Copy + Into<FileKey>>(&self, keys: &BTreeSet<K>) -> Needs {
        let mut needs = Needs::default();
        let mut block_counts = HashMap::new();
        for key in keys.iter().map(|&key| key.into()) {
            let is_open = self.opened(key).is_some();
            let is_missing = !is_open && !self.source.has(key);
            let bytes = match key {
                FileKey::Additive(key) => {
                    let (size, tiles) = (key.size, key.tiles());
                    let blocks = *block_counts.entry((size, tiles)).or_insert_with(|| {
                        needs.mapped += layout_bytes(key);
                        needs.maps += Layout::map_count(size, tiles);
                        Layout::estimate_blocks(size, tiles)
                    });
                    if is_missing {
                        needs.add_missing(key, blocks);
                    }
                    file_bytes(tiles, blocks)
                }
                FileKey::Projection(key) => {
                    if is_missing {
                        needs.add_missing_projection(key);
                    }
                    projection_bytes(key)
                }
            };
            needs.mapped += bytes;
            needs.to_load += if is_open || is_missing { 0 } else { bytes };
        }
        needs
    }

    /// Refuses tables that cannot be held at once within the memory limit.
    pub fn check_room_to_open(&self, keys: &BTreeSet<impl Key>) -> Result<Needs> {
        let needs = self.needs(keys);
        check_room("memory", needs.mapped, self.memory).map(|()| needs)
    }

    /// Refuses a build that is too big for the memory limit or the disk.
    fn check_room_to_build(&self, needs: &Needs) -> Result<()> {
        check_room("memory", needs.least_build_memory, self.memory)?;
        // Blocks are numbered in 32 bits. No machine yet has the memory to get that far.
        check_room("memory", needs.build_memory, Graph::bytes_per_block(1) << 32)?;
        check_room("disk space", needs.to_build, self.source.free_space().unwrap_or(u64::MAX))
    }

    /// The tables, verified and mapped. Missing and damaged ones are built first.
    pub fn open<K: Key>(&self, keys: &BTreeSet<K>) -> Result<HashMap<K, Arc<K::Table>>> {
        self.open_by(keys, Deadlines::default())
    }

    pub fn open_by<K: Key>(
        &self,
        keys: &BTreeSet<K>,
        deadlines: Deadlines,
    ) -> Result<HashMap<K, Arc<K::Table>>> {
        let tables = match keys.iter().map(|&key| self.opened(key.into())).collect() {
            Some(all) => all,
            None => {
                let needs = self.check_room_to_open(keys)?;
                self.load_all(
                    &Vec::from_iter(keys.iter().map(|&key| key.into())),
                    &needs,
                    deadlines,
                )?
            }
        };
        let tables = tables.into_iter().map(|table| table.downcast().expect("of its key's kind"));
        Ok(keys.iter().copied().zip(tables).collect())
    }

    /// In the order of their keys.
    fn load_all(
        &self,
        keys: &[FileKey],
        needs: &Needs,
        deadlines: Deadlines,
    ) -> Result<Vec<Arc<AnyTable>>> {
        if needs.missing > 0 && self.may_build && deadlines.lock.is_some() {
            // Better to learn of a wait before the work of loading the rest.
            self.lock(deadlines)?;
        }
        let shapes: BTreeSet<_> = keys.iter().copied().filter_map(shape).collect();
        let _layouts: Vec<_> = shapes.into_par_iter().map(|shape| self.layout(shape)).collect();
        let stop = self.stop(deadlines.load);
        let in_time = keys.par_iter().filter(|_| !stop.is_due());
        let found = in_time.map(|&key| Ok((key, self.load_if_sound(key, deadlines)?)));
        let found: Vec<_> = found.collect::<Result<_>>()?;
        if found.len() < keys.len() {
            let verified = found.into_iter().filter_map(|(_, table)| table);
            self.unclaimed.lock().expect("not poisoned").extend(verified);
            return Err(Error::Interrupted);
        }
        self.unclaimed.lock().expect("not poisoned").clear();
        let missing = found.iter().filter(|(_, table)| table.is_none());
        self.build(&missing.map(|&(key, _)| key).collect(), deadlines)?;
        found.into_par_iter().map(|(key, table)| table.map_or_else(|| self.load(key), Ok)).collect()
    }

    /// Makes sure that the folder holds these tables.
    pub fn provide<K: Copy + Into<FileKey>>(&self, keys: &BTreeSet<K>) -> Result<()> {
        let (mut missing, deadlines) = (BTreeSet::new(), Deadlines::default());
        for key in keys.iter().map(|&key| key.into()) {
            self.monitor.check()?;
            if self.if_sound(key, self.source.open(key), deadlines)?.is_none() {
                missing.insert(key);
            }
        }
        self.build(&missing, deadlines)
    }

    fn stop(&self, deadline: Option<Instant>) -> Stop {
        Stop { deadline, ..self.monitor.stop() }
    }

    fn lock(&self, deadlines: Deadlines) -> Result<Turn<'_>> {
        self.source.lock(&self.monitor, &self.stop(deadlines.lock))
    }

    fn opened(&self, key: FileKey) -> Option<Arc<AnyTable>> {
        self.open.lock().expect("not poisoned").get(&key)?.upgrade()
    }

    fn layout(&self, shape: Shape) -> Arc<Layout> {
        let known = self.layouts.lock().expect("not poisoned").get(&shape).and_then(Weak::upgrade);
        known.unwrap_or_else(|| {
            let layout = Arc::new(Layout::new(shape.0, shape.1));
            self.layouts.lock().expect("not poisoned").insert(shape, Arc::downgrade(&layout));
            layout
        })
    }

    fn load(&self, key: FileKey) -> Result<Arc<AnyTable>> {
        self.monitor.check()?;
        let file = self.source.open(key)?;
        let table: Arc<AnyTable> = match key {
            FileKey::Additive(key) => {
                Arc::new(Table::new(file, key, self.layout((key.size, key.tiles())))?)
            }
            FileKey::Projection(key) => Arc::new(Projection::new(file, key)?),
        };
        self.open.lock().expect("not poisoned").insert(key, Arc::downgrade(&table));
        Ok(table)
    }

    fn load_if_sound(&self, key: FileKey, deadlines: Deadlines) -> Result<Option<Arc<AnyTable>>> {
        self.if_sound(key, self.opened(key).map_or_else(|| self.load(key), Ok), deadlines)
    }

    /// Turns the failures that building mends into `None`, if building is allowed.
    fn if_sound<T>(
        &self,
        key: FileKey,
        opened: Result<T>,
        deadlines: Deadlines,
    ) -> Result<Option<T>> {
        match opened {
            Err(Error::Storage { path, cause }) if cause.kind() == io::ErrorKind::NotFound => {
                if self.may_build {
                    Ok(None)
                } else {
                    Err(Error::table(&path, TableFault::Missing))
                }
            }
            Err(Error::Table { path, fault: fault @ TableFault::Damaged(_) }) if self.may_build => {
                self.monitor.warn(format!("{}; building it again", Error::table(&path, fault)));
                let turn = self.lock(deadlines)?;
                // Another process may have mended it meanwhile.
                if let Err(Error::Table { .. }) = self.source.open(key) {
                    self.source.remove(key, &turn)?;
                }
                Ok(None)
            }
            opened => opened.map(Some),
        }
    }

    fn build(&self, keys: &BTreeSet<FileKey>, deadlines: Deadlines) -> Result<()> {
        let needs = self.needs(keys);
        if needs.missing == 0 {
            return Ok(());
        }
        self.check_room_to_build(&needs)?;
        self.monitor.report(Event::BuildPlanned {
            tables: needs.missing,
            disk: needs.to_build,
            memory: if needs.build_memory > self.memory {
                needs.least_build_memory
            } else {
                needs.build_memory
            },
            folder: self.source.path(),
        });
        let start = Instant::now();
        let built = self.build_each(keys, deadlines);
        *self.time_building.lock().expect("not poisoned") += start.elapsed();
        self.monitor.report(Event::BuildEnded);
        built
    }

    fn build_each(&self, keys: &BTreeSet<FileKey>, deadlines: Deadlines) -> Result<()> {
        let mut keys: Vec<_> = keys.iter().copied().collect();
        keys.sort_by_key(|&key| shape(key));
        let weight = |key: &FileKey| match key {
            FileKey::Additive(key) => Layout::placements(key.size, key.tiles()) as f64,
            FileKey::Projection(key) => key.colouring.entries(),
        };
        let (total, mut finished) = (keys.iter().map(weight).sum::<f64>(), 0.0);
        for alike in keys.chunk_by(|&a, &b| shape(a) == shape(b)) {
            let mut builder = None;
            for key in alike {
                let progress = |share: f64| {
                    let done = (finished + share * weight(key)) / total;
                    self.monitor.report(Event::Building { done });
                };
                self.build_one(*key, &mut builder, deadlines, progress)?;
                finished += weight(key);
            }
        }
        Ok(())
    }

    fn build_one(
        &self,
        key: FileKey,
        builder: &mut Option<Builder>,
        deadlines: Deadlines,
        progress: impl Fn(f64),
    ) -> Result<()> {
        let turn = self.lock(deadlines)?;
        if self.source.has(key) {
            return Ok(());
        }
        let (stop, projected) = (self.stop(deadlines.build), &mut None);
        let image = match key {
            FileKey::Additive(key) => {
                self.builder(key, builder).and_then(|builder| builder.build(key, &stop, progress))
            }
            FileKey::Projection(key) => projection::image(key, &stop, progress)
                .map(|image| image.map(|image| &projected.insert(image)[..])),
        };
        let image = image.map_err(Error::storage(&self.source.file(key)))?;
        self.source.publish(key, image.ok_or(Error::Interrupted)?, &turn)
    }

    /// The one that is `held`, or else a new one.
    fn builder<'a>(
        &self,
        key: TableKey,
        held: &'a mut Option<Builder>,
    ) -> io::Result<&'a mut Builder> {
        Ok(match held {
            Some(builder) => builder,
            None => {
                let graph = Graph::new(self.layout((key.size, key.tiles())));
                let is_tight = Needs::to_build(key).build_memory > self.memory;
                let spill = self.source.folder().filter(|_| is_tight);
                held.insert(Builder::new(graph, spill.map(|folder| folder.path().to_owned()))?)
            }
        })
    }
}

pub(super) fn check_room(resource: &'static str, needed: u64, available: u64) -> Result<()> {
    if needed > available { Err(Error::NoRoom { resource, needed, available }) } else { Ok(()) }
}
