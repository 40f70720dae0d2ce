//! An attempt as the listener sees it.

use super::Attempt;
use crate::{Activity, Event, resources::Resources, schedule::cost};

impl Attempt {
    /// `iteration` is the bound and the seconds left of the one under way, if any, and `expanded` the
    /// nodes of the step so far.
    pub(super) fn report(
        &self,
        resources: &Resources,
        activity: Activity,
        iteration: Option<(u32, f64)>,
        expanded: u64,
    ) {
        let last_bound =
            self.bounds.upper().and_then(|upper| upper.checked_sub(self.bounds.stride()));
        let forecast = last_bound.and_then(|bound| self.history.forecasts.get(&bound));
        let last =
            forecast.map(|forecast| cost::to_seconds(forecast.cheapest().1, resources.cores));
        let proof_seconds_left = match iteration {
            Some((bound, left)) if Some(bound) == last_bound => Some(left),
            Some((_, left)) => last.map(|last| left + last),
            None => last,
        };
        resources.monitor().report(Event::Searching {
            lower_bound: self.bounds.lower(),
            best: self.bounds.upper(),
            bound: iteration.map(|(bound, _)| bound),
            expanded: self.counts.expanded + expanded,
            seconds: self.clock.seconds(),
            seconds_left: iteration.map(|(_, left)| left).filter(|left| left.is_finite()),
            activity,
            moves: self.bounds.best(),
            proof_seconds_left: proof_seconds_left.filter(|left| left.is_finite()),
        });
    }
}
