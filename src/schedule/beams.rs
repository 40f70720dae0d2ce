//! The next beam: ever wider ones from both ends, and before a deadline one or two that fill it.

use super::{BeamStep, Ranking, State, Step, cost, forecast::Sampled, tuning::*};
use crate::proof::Direction;

/// Whether wider beams still find shorter solutions, within a time limit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gains {
    /// On larger boards they always do, and a short time is better spent on them in one go.
    Assumed,
    /// They widen step by step, to find out.
    Watched,
    Stopped,
}

impl State<'_> {
    pub(super) fn beam_gains(&self) -> Gains {
        let (beams, left) = (&self.history.beams, self.time.left);
        let patience = (PATIENCE * beams.spent_at_gain).min(PATIENCE_TIME * (left + beams.spent));
        let is_long = (WATCHED_FROM..f64::INFINITY).contains(&(left + self.history.spent));
        if !is_long
            || self.cells > WATCHED_CELLS
            || !self.is_standard
            || self.history.is_bound_unwanted
        {
            Gains::Assumed
        } else if beams.spent < patience.max(PATIENCE_TIME * WATCHED_FROM) {
            Gains::Watched
        } else {
            Gains::Stopped
        }
    }

    /// Whether beams have been wide, and the widest have found nothing shorter.
    pub(super) fn are_beams_settled(&self) -> bool {
        let beams = &self.history.beams;
        beams.spent >= SHARED_BEAMS.max(SETTLED * beams.spent_at_gain)
    }

    /// The next try at a shorter solution, unless none that fits could do better than those before.
    pub(super) fn next_try(&self, upper: u32) -> Sampled<Option<Step>> {
        let (cost, reductions) = (self.history.reduction_cost, self.history.reductions);
        let has_room = match self.time.left.is_finite() {
            true => self.time.left > HUGE_BEAM_FROM_REDUCTIONS * cost,
            false => self.history.beams.count < MAX_HUGE_BEAMS,
        };
        if self.is_huge() && !(has_room && self.rankings.guess_bytes.is_some()) {
            let most =
                if self.time.left.is_finite() { MAX_REDUCTIONS_TIMED } else { MAX_REDUCTIONS };
            return Ok(
                (cost < self.time.left && reductions < most).then_some(Step::Reduce { cost })
            );
        }
        // Beams on the heuristic often get lost on a long board, and then these are all there is.
        let may_get_lost = self.rankings.guess_bytes.is_none() && self.cells > LEARNED_FROM_CELLS;
        if may_get_lost && reductions < MAX_REDUCTIONS && cost < FIRST_BEAM_TIME * self.time.left {
            return Ok(Some(Step::Reduce { cost }));
        }
        Ok(self.next_beam(upper)?.map(Step::Beam))
    }

    pub(super) fn is_huge(&self) -> bool {
        self.cells > MAX_HEURISTIC_BEAM_CELLS
    }

    /// On a small board, or where many tiles are free, projection tables guide a beam about as well
    /// as the guess does, and go wrong on other boards.
    pub(super) fn values_projections(&self) -> bool {
        self.rankings.guess_bytes.is_some() && !self.has_backward_guess()
    }

    fn has_backward_guess(&self) -> bool {
        self.rankings.has_backward_guess && self.cells > QUICK_CELLS
    }

    /// Whether every other beam ranks by those tables, up to the deadline.
    fn alternates(&self) -> bool {
        self.values_projections() && self.rankings.is_projected
    }

    fn next_beam(&self, upper: u32) -> Sampled<Option<BeamStep>> {
        let (beams, rankings) = (&self.history.beams, &self.rankings);
        let is_guess_direct = rankings.guess_bytes.is_some() && !rankings.has_opening;
        let is_two_way = rankings.has_backward || self.has_backward_guess();
        let [forward, backward] = beams.widest;
        // Beyond 5x5, the backward beam tends to be the better.
        let is_backward_first = is_guess_direct && self.cells > LEARNED_FROM_CELLS;
        let is_backward =
            is_two_way && (backward < forward || is_backward_first && backward == forward);
        let direction = Direction::BOTH[usize::from(is_backward)];
        let node_cost = if rankings.guess_bytes.is_some() { 1.0 } else { self.node_cost };
        let guess = f64::from(upper) * cost::BEAM_NODE * node_cost;
        let mut per_width = beams.cost_per_width.unwrap_or(guess);
        let mut in_time = BEAM_FILL * self.time.left / per_width;
        if rankings.has_opening {
            // An opening that runs out of time is ended by a reduction, which it has still shortened.
            let time = (BEAM_FILL * self.time.left - self.history.reduction_cost).max(0.0);
            per_width = per_width.min(time).max(1.0);
            in_time = time / per_width;
        }

        let widening = if is_two_way { WIDENING_BOTH_WAYS } else { WIDENING_ONE_WAY };
        let mut width = (widening * beams.width).max(FIRST_WIDTH.min(FIRST_BEAM_TIME * in_time));
        let may_be_proved = beams.count > 0 && self.may_be_proved(upper)?;
        let is_timed = match beams.count {
            0 => width < MIN_FIRST_WIDTH,
            _ => {
                !may_be_proved && self.beam_gains() != Gains::Watched
                    || in_time < LAST_BEAMS_FROM * width
            }
        };
        if is_timed {
            // The first of two beams can lead to a proof.
            let is_for_proof = may_be_proved && self.time.left >= TWO_LAST_BEAMS_FROM;
            let least_half = match self.cells >= ERRATIC_CELLS {
                // Over the many moves of an opening, luck evens out.
                _ if rankings.has_opening => None,
                true => Some(ERRATIC_MIN_WIDTH * self.cells as f64),
                false => is_guess_direct.then_some(TWO_WIDE_BEAMS_FROM),
            };
            let is_for_luck = least_half.is_some_and(|least| in_time / 2.0 >= least);
            let is_halved = !beams.was_timed
                && (is_two_way && (is_for_proof || is_for_luck) || self.alternates());
            width = if is_halved { in_time / 2.0 } else { in_time };
        }

        let ranking = self.ranking(direction, is_timed);
        let widest = self.widest(ranking);
        let (timed_up_to, cost) = match is_timed {
            true => (Some(widest.min(TIMED_HEADROOM * width)), width * per_width),
            false => (None, width.min(widest) * per_width),
        };
        let width = width.min(widest);
        // The second of two last beams need not be wider, if it has the other ranking.
        let widening = if is_timed && self.alternates() { 0.5 } else { MIN_WIDENING };
        let is_wider = width >= 1.0 && width > widening * beams.widest[direction as usize];
        let has_opening = rankings.has_opening;
        Ok(is_wider.then_some(BeamStep {
            direction,
            ranking,
            has_opening,
            width,
            cost,
            timed_up_to,
        }))
    }

    /// The guess ranks better, but planned tables prune at the bound and go wrong on other boards.
    /// So each direction takes turns with both, until the last beams before a deadline.
    fn ranking(&self, direction: Direction, is_timed: bool) -> Ranking {
        let beams = &self.history.beams;
        let is_tables_turn = matches!(beams.count % 4, 1 | 2)
            && !is_timed
            && self.available.planner_tables > 0
            && (direction == Direction::Forward || self.rankings.has_backward)
            && self.widest(Ranking::Heuristic) > WIDENING_ONE_WAY * beams.width;
        match self.rankings.guess_bytes {
            _ if self.alternates() && beams.was_guessed => Ranking::Heuristic,
            Some(_) if !is_tables_turn => Ranking::Guess,
            _ => Ranking::Heuristic,
        }
    }

    fn widest(&self, ranking: Ranking) -> f64 {
        let bytes = match (ranking, self.rankings.guess_bytes) {
            (Ranking::Guess, Some(bytes)) => bytes as f64 * cost::LEARNED_WIDENING,
            _ => self.rankings.heuristic_bytes as f64,
        };
        self.memory as f64 / bytes
    }
}
