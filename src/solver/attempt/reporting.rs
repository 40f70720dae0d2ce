//! An attempt as the listener sees it.

use super::Attempt;
use crate::{
    Activity, Event, proof::Iteration, resources::Machine, schedule::cost, system::Instant,
};

impl Attempt {
    /// `iteration` is the bound and the seconds left of the one under way, if any, and `expanded` the
    /// nodes of the step so far.
    pub(super) fn report(
        &self,
        machine: &Machine,
        activity: Activity,
        iteration: Option<(u32, f64)>,
        expanded: u64,
    ) {
        let last_bound =
            self.bounds().upper().and_then(|upper| upper.checked_sub(self.bounds().stride()));
        let forecast = last_bound.and_then(|bound| self.history.foresight.forecasts.get(&bound));
        let last = forecast.map(|forecast| cost::to_seconds(forecast.cheapest().1, machine.cores));
        let proof_seconds_left = match iteration {
            Some((bound, left)) if Some(bound) == last_bound => Some(left),
            Some((_, left)) => last.map(|last| left + last),
            None => last,
        };
        machine.store.monitor.report(Event::Searching {
            lower_bound: self.bounds().lower(),
            best: self.bounds().upper(),
            bound: iteration.map(|(bound, _)| bound),
            expanded: self.work.counts.expanded + expanded,
            seconds: self.clock.seconds(),
            seconds_left: iteration.map(|(_, left)| left).filter(|left| left.is_finite()),
            activity,
            moves: self.bounds().best(),
            proof_seconds_left: proof_seconds_left.filter(|left| left.is_finite()),
        });
    }
}

/// Times the search of some of an iteration's units.
pub(super) struct Stopwatch<'a> {
    iteration: &'a Iteration<'a>,
    units: usize,
    pub started: Instant,
}

impl<'a> Stopwatch<'a> {
    pub fn start(iteration: &'a Iteration<'a>, units: usize) -> Self {
        Self { iteration, units, started: Instant::now() }
    }

    /// Given the nodes of earlier processes, and those since the start.
    pub fn seconds_left(&self, before: u64, expanded: u64) -> f64 {
        /// The largest units tend to come first, so those left are taken to be this much smaller.
        const LATER_UNITS: f64 = 0.25;
        let share = self.units as f64 / self.iteration.all_units().len().max(1) as f64;
        let (done, units_done) = ((before + expanded) as f64, self.iteration.units_done());
        // A tree can be larger than its estimate, and then the units that are left say more.
        let by_units =
            done * self.units.saturating_sub(units_done) as f64 / (units_done + 1) as f64;
        let by_units = LATER_UNITS * by_units.min(4.0 * done);
        let left = (share * self.iteration.expected() - done).max(by_units);
        left / expanded.max(1) as f64 * self.started.elapsed().as_secs_f64()
    }
}
