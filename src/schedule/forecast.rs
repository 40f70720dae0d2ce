//! What an iteration will cost: guessed from the last one where that will do, and else sampled.

use super::{Route, State, Step, cost, tuning::*};
use crate::proof::Direction;

/// A result, or the sample that has to be taken first.
pub(super) type Sampled<T> = Result<T, Step>;

impl State<'_> {
    /// The cheapest route for the iteration at `bound`, and its cost.
    pub(super) fn forecast(&self, bound: u32) -> Sampled<(Route, f64)> {
        self.forecast_for(false, bound)
    }

    /// One that the user has asked for is finer than steering needs.
    fn forecast_for(&self, is_for_user: bool, bound: u32) -> Sampled<(Route, f64)> {
        let given_up = self.history.given_up.filter(|&(from, _)| bound >= from);
        let at_least = given_up.map_or(0.0, |(_, cost)| cost);
        let guess = self.guess(bound).max(at_least);
        if bound == self.lower
            && self.upper != Some(bound)
            && guess <= GUESSED_UP_TO
            && given_up.is_none()
        {
            return Ok((Route::OneWay(Direction::Forward), guess));
        }
        let per_width = cost::sample(bound, 1, self.node_cost);
        let directions = if self.rankings.has_backward { 2.0 } else { 1.0 };
        let in_time = SAMPLE_TIME * self.time.left / per_width / directions;
        let Some(known) = self.history.foresight.forecasts.get(&bound) else {
            return match in_time >= MIN_SAMPLE_WIDTH as f64 {
                true => Err(Step::Sample { bound, width: MIN_SAMPLE_WIDTH }),
                false => Ok((Route::OneWay(Direction::Forward), guess)),
            };
        };
        // A larger tree is sampled more finely, as long as that is a small part of the work.
        let (route, nodes) = known.cheapest();
        let width = (nodes / NODES_PER_SAMPLE_WIDTH)
            .min(if is_for_user { f64::INFINITY } else { SAMPLE_WIDTH_PER_ROOT * nodes.sqrt() })
            .min(SAMPLE_SHARE * self.history.spent / per_width)
            .min(in_time)
            .min(self.memory as f64 / cost::sample_bytes(bound, self.node_cost));
        let is_far_off = !is_for_user && nodes > FAR_OFF * self.time.left;
        let width =
            (width as usize).min(if is_far_off { MIN_SPLIT_WIDTH } else { MAX_SAMPLE_WIDTH });
        if width >= SAMPLE_REFINEMENT * known.width && nodes <= REFINED_UP_TO {
            return Err(Step::Sample { bound, width });
        }
        Ok((route, at_least.max(nodes * self.node_cost)))
    }

    /// The sample that an estimate for `bound` still wants, if any.
    pub fn sample_for(&self, bound: u32) -> Option<Step> {
        self.forecast_for(true, bound).err()
    }

    fn guess(&self, bound: u32) -> f64 {
        let moves = self.stride + bound.saturating_sub(self.lower);
        let growth = ITERATION_GROWTH.powf(f64::from(moves) / 2.0);
        self.history.last_iteration.max(1.0) * growth * self.node_cost
    }

    /// A cautious guess at the whole proof: the iteration halfway between the bounds.
    pub(super) fn likely_proof(&self, upper: u32) -> Sampled<f64> {
        let steps = (upper - self.lower) / self.stride / 2;
        Ok(self.forecast(self.lower + steps * self.stride)?.1)
    }

    /// Whether wider beams and better tables could still lead to a proof in the time left.
    pub(super) fn may_be_proved(&self, upper: u32) -> Sampled<bool> {
        let gain = BEAM_GAIN * if self.available.has_far_better() { TABLE_GAIN } else { 1.0 };
        Ok(self.time.left.is_infinite() || self.likely_proof(upper)? <= gain * self.time.left)
    }
}
