use std::time::{Duration, Instant};

use crate::{Cancel, system::Stop, table::Store};

/// One puzzle's own time, which runs only while the puzzle is being worked on.
pub(super) struct Clock {
    cancel: Cancel,
    /// For this puzzle, table builds not counted.
    pub limit: Option<Duration>,
    /// For everything, table builds included.
    pub hard_deadline: Option<Instant>,
    used: Duration,
    running_since: Option<Instant>,
}

impl Clock {
    pub fn new(cancel: &Cancel, limit: Option<Duration>, hard_deadline: Option<Instant>) -> Self {
        Self {
            cancel: cancel.clone(),
            limit,
            hard_deadline,
            used: Duration::ZERO,
            running_since: None,
        }
    }

    /// Counts time that an earlier process spent.
    pub fn add(&mut self, seconds: f64) {
        self.used =
            self.used.saturating_add(Duration::try_from_secs_f64(seconds).unwrap_or_default());
    }

    pub fn resume(&mut self) {
        self.running_since.get_or_insert_with(Instant::now);
    }

    pub fn pause(&mut self) {
        self.used += self.running_since.take().map_or(Duration::ZERO, |since| since.elapsed());
    }

    pub fn seconds(&self) -> f64 {
        (self.used + self.running_since.map_or(Duration::ZERO, |since| since.elapsed()))
            .as_secs_f64()
    }

    pub fn stop(&self) -> Stop {
        let since = self.running_since.unwrap_or_else(Instant::now);
        let own = self.limit.and_then(|limit| since.checked_add(limit.saturating_sub(self.used)));
        Stop {
            cancel: self.cancel.clone(),
            deadline: own.into_iter().chain(self.hard_deadline).min(),
        }
    }

    /// Does something that may build tables, and takes the time of the builds off the clock.
    pub fn excusing_builds<T>(&mut self, store: &Store, work: impl FnOnce() -> T) -> T {
        let before = store.time_building();
        let result = work();
        if let Some(since) = &mut self.running_since {
            *since += store.time_building() - before;
        }
        result
    }

    /// The seconds that loading and building tables may take, with so many boards to come.
    pub fn table_budgets(&self, boards: f64) -> (f64, f64) {
        let hard = Stop { cancel: Cancel::new(), deadline: self.hard_deadline }.seconds_left();
        let own = self.limit.map_or(f64::INFINITY, |limit| limit.as_secs_f64() * boards);
        (self.stop().seconds_left() / 3.0, own.min(hard * 0.55))
    }
}
