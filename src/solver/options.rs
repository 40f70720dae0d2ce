use std::{sync::Arc, time::Duration};

use bytesize::ByteSize;

use crate::{
    Cancel, Error, Event, Heuristic, Request, Result, Setting, TableFolder, TableStorage,
    system::Monitor, table::TableSource,
};

/// The machine that a [`Solver`](crate::Solver) may use. The defaults suit most uses.
#[derive(Clone, Default)]
#[must_use]
pub struct Options {
    pub(super) threads: Option<usize>,
    pub(super) memory: Option<u64>,
    disk: Option<u64>,
    pub(super) source: Option<TableSource>,
    pub(super) no_build: bool,
    pub(super) portable: bool,
    pub(super) monitor: Monitor,
    /// For the solver's methods that take none.
    pub(super) request: Request,
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// The [`Request::heuristic`](field@Request::heuristic) of the solver's methods that take no request.
    pub fn heuristic(self, heuristic: Heuristic) -> Self {
        Self { request: self.request.heuristic(heuristic), ..self }
    }

    /// Their [`Request::time_limit`](field@Request::time_limit).
    pub fn time_limit(self, limit: impl Into<Option<Duration>>) -> Self {
        Self { request: self.request.time_limit(limit), ..self }
    }

    /// Default: one for each core. No more than four for each core are started.
    pub fn threads(self, threads: impl Into<Option<usize>>) -> Self {
        Self { threads: threads.into(), ..self }
    }

    /// The most bytes to use, mapped tables included. Default: three quarters of what the machine
    /// and the process's cgroup have left.
    pub fn memory(self, bytes: impl Into<Option<u64>>) -> Self {
        Self { memory: bytes.into(), ..self }
    }

    /// The most bytes of tables that one call builds unasked. Default: `TILEBASE_DISK`, or else 4 GB or a
    /// quarter of the free space, whichever is less.
    pub fn disk(self, bytes: impl Into<Option<u64>>) -> Self {
        Self { disk: bytes.into(), ..self }
    }

    /// Default: [`TableFolder::from_environment`].
    pub fn tables(self, folder: TableFolder) -> Self {
        Self { source: Some(folder.into()), ..self }
    }

    /// Keeps the tables there, in place of a folder. A [`Study`](crate::Study) cannot use it.
    pub fn table_storage(self, storage: impl TableStorage + 'static) -> Self {
        Self { source: Some(TableSource::Storage(Arc::new(storage))), ..self }
    }

    /// Whether missing and damaged tables are built when they are needed. Default: yes.
    pub fn build_tables(self, allowed: bool) -> Self {
        Self { no_build: !allowed, ..self }
    }

    /// Keeps the search off the vector code, to compare speeds. Results are the same.
    pub fn portable(self, portable: bool) -> Self {
        Self { portable, ..self }
    }

    /// A switch that stops the solver.
    pub fn cancel(mut self, cancel: Cancel) -> Self {
        self.monitor.cancel = cancel;
        self
    }

    /// Is told of progress and warnings, from any thread.
    pub fn on_event(mut self, listener: impl Fn(Event<'_>) + Send + Sync + 'static) -> Self {
        self.monitor.listener = Some(Arc::new(listener));
        self
    }

    pub(super) fn check(&self) -> Result<()> {
        let fault = |name, cause: &str| Err(Error::Value(Setting::new(name), cause.into()));
        match (self.threads, self.memory) {
            (Some(0 | 4097..), _) => fault("threads", "it must be from 1 to 4096"),
            (_, Some(..1_000_000)) => fault("memory", "it is below 1 MB; give a unit, as in 512MB"),
            _ => Ok(()),
        }
    }

    pub(super) fn disk_or_environment(&self) -> Result<Option<u64>> {
        let text = std::env::var("TILEBASE_DISK")
            .ok()
            .filter(|text| self.disk.is_none() && !text.is_empty());
        let size = text.map(|text| text.parse::<ByteSize>()).transpose();
        let size = size.map_err(|cause| Error::usage(format!("TILEBASE_DISK: {cause}")))?;
        Ok(self.disk.or(size.map(|size| size.as_u64())))
    }
}
