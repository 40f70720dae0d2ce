//! Something to do now and then during a search, on whichever of its threads gets there first.

use std::{ops::ControlFlow, sync::Mutex, time::Duration};

use super::Instant;
use crate::Result;

pub(crate) struct Periodic {
    interval: Duration,
    /// When it was last done, and how that went.
    last: Mutex<(Instant, Result<ControlFlow<()>>)>,
}

impl Periodic {
    pub fn new(interval: Duration) -> Self {
        Self { interval, last: Mutex::new((Instant::now(), Ok(ControlFlow::Continue(())))) }
    }

    /// Runs `action` if it is due, while the other threads go on. Once that has failed or asked to,
    /// this tells the search to end.
    pub fn run(&self, action: impl FnOnce() -> Result<ControlFlow<()>>) -> ControlFlow<()> {
        let Ok(mut last) = self.last.try_lock() else { return ControlFlow::Continue(()) };
        let flow = |result: &Result<_>| *result.as_ref().unwrap_or(&ControlFlow::Break(()));
        if flow(&last.1).is_continue() && last.0.elapsed() >= self.interval {
            let result = action();
            *last = (Instant::now(), result);
        }
        flow(&last.1)
    }

    /// The action's error, if it failed.
    pub fn finish(self) -> Result<()> {
        self.last.into_inner().expect("not poisoned").1.map(drop)
    }
}
