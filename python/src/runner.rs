//! Runs the solver without the GIL, stops it at Ctrl-C, and keeps it for the next call.

use std::{
    panic, process,
    sync::{
        Mutex,
        mpsc::{self, Receiver},
    },
    thread,
    time::Duration,
};

use pyo3::prelude::*;
use tilebase::{Cancel, Error, Solver};

use crate::{
    failure::Outcome,
    settings::{Settings, SolverSettings},
};

const POLL: Duration = Duration::from_millis(50);

/// The solver of the last call. With it, a loop over boards opens its tables once, and the work
/// done so far counts towards better ones. A call takes it out, so Python threads never share it.
static IDLE: Mutex<Option<Runner>> = Mutex::new(None);

struct Runner {
    settings: SolverSettings,
    process: u32,
    solver: Solver,
    notices: Receiver<String>,
}

impl Runner {
    fn reuse_or_new(settings: SolverSettings) -> Outcome<Self> {
        match IDLE.lock().expect("not poisoned").take() {
            // A forked process has none of the threads, so it can neither use nor stop them.
            Some(inherited) if inherited.process != process::id() => std::mem::forget(inherited),
            Some(idle) if idle.settings == settings => return Ok(idle),
            _ => {}
        }
        let (sender, notices) = mpsc::channel();
        let options = settings.options().on_event(move |event| {
            event.notice().into_iter().for_each(|notice| _ = sender.send(notice));
        });
        Ok(Self { settings, process: process::id(), solver: Solver::new(options)?, notices })
    }
}

pub fn log(py: Python<'_>, notice: &str) -> PyResult<()> {
    let logger = py.import("logging")?.call_method1("getLogger", ("tilebase",))?;
    logger.call_method1("warning", ("%s", notice)).map(drop)
}

pub fn run<T: Send>(
    py: Python<'_>,
    settings: Settings,
    work: impl FnOnce(&mut Solver) -> Result<T, Error> + Send,
) -> Outcome<T> {
    let cancel = Cancel::new();
    let limits = settings.limits().cancel(cancel.clone());
    let mut runner = Runner::reuse_or_new(settings.solver)?;
    let Runner { solver, notices, .. } = &mut runner;
    let (alive, ended) = mpsc::channel::<()>();
    let ended = Mutex::new(ended);
    let result = thread::scope(|scope| {
        // Python handles signals only on its own thread, which therefore just waits.
        let worker = scope.spawn(move || {
            let _alive = alive;
            work(&mut solver.within(limits))
        });
        let wait = || ended.lock().expect("not poisoned").recv_timeout(POLL);
        let watch = || loop {
            let has_ended = py.detach(wait) == Err(mpsc::RecvTimeoutError::Disconnected);
            py.check_signals()?;
            notices.try_iter().try_for_each(|notice| log(py, &notice))?;
            if has_ended {
                return PyResult::Ok(());
            }
        };
        let watched = watch().inspect_err(|_| cancel.cancel());
        let result =
            py.detach(|| worker.join()).unwrap_or_else(|cause| panic::resume_unwind(cause));
        watched.map(|()| result)
    });
    *IDLE.lock().expect("not poisoned") = Some(runner);
    Ok(result??)
}
