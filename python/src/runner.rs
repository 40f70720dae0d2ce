//! Runs the solver without the GIL, stops it at Ctrl-C, and keeps it for the next call.

use std::{
    panic::{self, AssertUnwindSafe},
    process,
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    thread,
    time::Duration,
};

use pyo3::prelude::*;
use tilebase::{Call, Cancel, Error, Options, Solver};

use crate::{
    failure::{Outcome, spelled},
    settings::{Machine, Settings},
};

const POLL: Duration = Duration::from_millis(50);
/// The results that may wait for Python to take them.
const BACKLOG: usize = 1024;

/// Holds the solver of the last call. With it, a loop over boards opens its tables once, and the work
/// done so far counts towards better ones. A call takes it out, so Python threads never share it.
#[pyclass(frozen, from_py_object)]
#[derive(Clone, Default)]
pub struct Keeper(Arc<Mutex<Option<Runner>>>);

struct Runner {
    settings: Machine,
    process: u32,
    options: Options,
    solver: Solver,
    notices: Arc<Mutex<Vec<String>>>,
}

#[pymethods]
impl Keeper {
    /// With settings, it makes their solver at once.
    #[new]
    #[pyo3(signature = (settings = None))]
    fn new(settings: Option<Settings>) -> Outcome<Self> {
        let keeper = Self::default();
        if let Some(settings) = settings {
            keeper.put(keeper.reuse_or_new(settings.machine)?);
        }
        Ok(keeper)
    }
}

impl Keeper {
    fn put(&self, runner: Runner) {
        *self.0.lock().expect("not poisoned") = Some(runner);
    }

    fn reuse_or_new(&self, settings: Machine) -> Outcome<Runner> {
        match self.0.lock().expect("not poisoned").take() {
            // A forked process has none of the threads, so it can neither use nor stop them.
            Some(inherited) if inherited.process != process::id() => std::mem::forget(inherited),
            Some(idle) if idle.settings == settings => return Ok(idle),
            _ => {}
        }
        let notices = Arc::<Mutex<Vec<String>>>::default();
        let heard = notices.clone();
        let options = settings.options().on_event(move |event| {
            event
                .notice()
                .into_iter()
                .for_each(|own| heard.lock().expect("not poisoned").push(spelled(&own)));
        });
        Ok(Runner {
            settings,
            process: process::id(),
            solver: Solver::new(options.clone())?,
            options,
            notices,
        })
    }

    /// Starts work on one of the solver's threads, since Python handles signals only on the main one.
    pub fn start<T: Send + 'static>(
        &self,
        settings: Settings,
        work: impl FnOnce(&mut Call<'_>, &Emitter<T>) -> Result<(), Error> + Send + 'static,
    ) -> Outcome<Run<T>> {
        let (cancel, keeper) = (Cancel::new(), self.clone());
        let (request, switch) = (settings.request, cancel.clone());
        let Runner { settings, process, options, solver, notices } =
            self.reuse_or_new(settings.machine)?;
        let ((sender, results), (ending, end)) =
            (mpsc::sync_channel(BACKLOG), mpsc::sync_channel(1));
        let run = Run {
            results: Mutex::new(results),
            end: Some(Mutex::new(end)),
            notices: notices.clone(),
            cancel,
        };
        solver.spawn(move |mut solver| {
            let emitter = Emitter(sender, options.clone().cancel(switch.clone()));
            _ = ending.send(panic::catch_unwind(AssertUnwindSafe(move || {
                let ended = solver
                    .call(&request)
                    .and_then(|call| work(&mut call.cancel(&switch), &emitter));
                keeper.put(Runner { settings, process, options, solver, notices });
                ended
            })));
        });
        Ok(run)
    }

    /// Does work that has one result.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        settings: Settings,
        work: impl FnOnce(&mut Call<'_>) -> Result<T, Error> + Send + 'static,
    ) -> Outcome<T> {
        self.start(settings, |call, results| results.emit(work(call)?))?.only(py)
    }
}

pub struct Emitter<T>(SyncSender<T>, Options);

impl<T> Emitter<T> {
    /// Those of the call, for work that needs a solver of its own.
    pub fn options(&self) -> Options {
        self.1.clone()
    }

    /// Fails if nobody wants the results any more.
    pub fn emit(&self, result: T) -> Result<(), Error> {
        self.0.send(result).map_err(|_| Error::Interrupted)
    }
}

/// With a result, or with a panic.
type Ended = thread::Result<Result<(), Error>>;

/// Work under way. Dropping it stops the work.
pub struct Run<T: Send> {
    results: Mutex<Receiver<T>>,
    /// Gets how the work has ended, unless that has been taken.
    end: Option<Mutex<Receiver<Ended>>>,
    notices: Arc<Mutex<Vec<String>>>,
    cancel: Cancel,
}

impl<T: Send> Run<T> {
    /// Waits for the next result, or for the end.
    pub fn next(&mut self, py: Python<'_>) -> Outcome<Option<T>> {
        let next = self.wait(py);
        if let Ok(Some(_)) = next {
            return Ok(next?);
        }
        let ended = py.detach(|| self.stop());
        next?;
        ended?;
        Ok(None)
    }

    /// Waits for the end of work that has one result.
    pub fn only(mut self, py: Python<'_>) -> Outcome<T> {
        let result = self.next(py)?;
        self.next(py)?;
        Ok(result.expect("the work has not failed"))
    }

    fn wait(&self, py: Python<'_>) -> PyResult<Option<T>> {
        loop {
            let results = || self.results.lock().expect("not poisoned");
            let ready = results().try_recv();
            let next = ready.or_else(|_| py.detach(|| results().recv_timeout(POLL)));
            py.check_signals()?;
            let notices = std::mem::take(&mut *self.notices.lock().expect("not poisoned"));
            notices.iter().try_for_each(|notice| log(py, notice))?;
            if !matches!(next, Err(RecvTimeoutError::Timeout)) {
                return Ok(next.ok());
            }
        }
    }

    fn stop(&mut self) -> Result<(), Error> {
        self.cancel.cancel();
        // Closing the channel frees a worker that waits for room in it.
        self.results = Mutex::new(mpsc::channel().1);
        let Some(end) = self.end.take() else { return Ok(()) };
        let ended =
            end.into_inner().expect("not poisoned").recv().expect("the work says how it ends");
        ended.unwrap_or_else(|cause| panic::resume_unwind(cause))
    }
}

impl<T: Send> Drop for Run<T> {
    /// The work may be waiting for the GIL, to call a function of the caller's.
    fn drop(&mut self) {
        self.cancel.cancel();
        Python::try_attach(|py| _ = py.detach(|| self.stop()));
    }
}

pub fn log(py: Python<'_>, notice: &str) -> PyResult<()> {
    let logger = py.import("logging")?.call_method1("getLogger", ("tilebase",))?;
    logger.call_method1("warning", ("%s", notice)).map(drop)
}
