//! Which proofs are tried when no limit is given, and which iteration a job shares out next.

use super::{Forecast, tuning::*};
use crate::{
    proof::Bounds,
    puzzle::{Metric, Target},
};

/// Whether its boards are proved however long that takes. Others first get [`DEFAULT_LIMIT`].
pub(crate) fn is_always_proved(target: &Target) -> bool {
    let has_few_goals =
        target.is_whole() || target.assignments().is_some_and(|own| own <= PROVED_ASSIGNMENTS);
    let is_small = target.size.rows().max(target.size.cols()) <= PROVED_SIDE;
    target.metric == Metric::Single && has_few_goals && is_small
        || !target.is_standard() && target.size.cells() <= PROVED_CELLS
}

/// Whether such a board goes on to this proof afterwards.
pub(crate) fn is_within_reach(proof: &Forecast) -> bool {
    proof.cheapest().1 <= REACH
}

/// The bound and the nodes of the round that follows one at `bound`. The bounds must not have met.
pub(crate) fn next_round(bounds: &Bounds, bound: u32, nodes: f64) -> (u32, f64) {
    // A solution within the last bound says that the search was above the optimum, or at it.
    let found = bounds.upper().filter(|&upper| upper <= bound);
    let next = found.map_or(bounds.lower(), |upper| upper - bounds.stride());
    let steps = (f64::from(next) - f64::from(bound)) / f64::from(bounds.stride());
    (next, nodes * ITERATION_GROWTH.powf(steps))
}
