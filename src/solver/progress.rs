//! What an iteration under way tells the listener.

use std::time::Duration;

use crate::{proof::Iteration, system::Instant};

pub(super) const REPORT_EVERY: Duration = Duration::from_millis(100);

/// Times the search of some of an iteration's units.
pub(super) struct Stopwatch<'a> {
    iteration: &'a Iteration<'a>,
    units: usize,
    /// By earlier processes.
    pub expanded_before: u64,
    started: Instant,
}

impl<'a> Stopwatch<'a> {
    pub fn start(iteration: &'a Iteration<'a>, units: usize) -> Self {
        let expanded_before = iteration.ledger().counts().expanded;
        Self { iteration, units, expanded_before, started: Instant::now() }
    }

    /// Given the nodes since the start.
    pub fn seconds_left(&self, expanded: u64) -> f64 {
        /// The largest units tend to come first, so those left are taken to be this much smaller.
        const LATER_UNITS: f64 = 0.25;
        let share = self.units as f64 / self.iteration.all_units().len().max(1) as f64;
        let (done, units_done) =
            ((self.expanded_before + expanded) as f64, self.iteration.units_done());
        // A tree can be larger than its estimate, and then the units that are left say more.
        let by_units =
            done * self.units.saturating_sub(units_done) as f64 / (units_done + 1) as f64;
        let by_units = LATER_UNITS * by_units.min(4.0 * done);
        let left = (share * self.iteration.expected() - done).max(by_units);
        left / expanded.max(1) as f64 * self.started.elapsed().as_secs_f64()
    }
}
