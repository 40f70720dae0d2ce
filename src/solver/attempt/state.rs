//! An attempt as `schedule` sees it.

use super::{Attempt, node_cost};
use crate::{
    beam::GuessBeam,
    heuristic::Opened,
    kernel::Weight,
    proof::{Direction, Search},
    resources::GoalHandle,
    schedule::{
        Aim, Ranking, Rankings, State,
        tuning::{LEARNED_FROM_CELLS, LEARNED_VARIANTS_FROM_CELLS},
    },
};

impl Attempt {
    pub(super) fn has_backward(&self, goal: &GoalHandle<'_>) -> bool {
        let problem = self.bounds.problem();
        self.searches.held[Direction::Backward as usize].is_some()
            || goal.target().is_whole()
                && (self.aim == Aim::Improve || goal.may_search_backward())
                && self.searches.may_have(Direction::Backward)
                && goal.heuristic_for(problem.blank()).is_some()
    }

    /// What beams on this board mostly rank by.
    pub(super) fn ranking(&self, goal: &GoalHandle<'_>) -> Ranking {
        let is_direct = !GuessBeam::needs_opening(self.bounds.problem().target());
        if is_direct && self.may_guess(goal) { Ranking::Guess } else { Ranking::Heuristic }
    }

    fn may_guess(&self, goal: &GoalHandle<'_>) -> bool {
        let target = goal.target();
        let from =
            if target.is_standard() { LEARNED_FROM_CELLS } else { LEARNED_VARIANTS_FROM_CELLS };
        goal.is_heuristic_free() && target.size.cells() >= from && !target.size.is_line()
    }

    pub(super) fn state<'a>(&'a self, forward: &Search, goal: &'a GoalHandle<'_>) -> State<'a> {
        let (bounds, has_guess) = (&self.bounds, self.may_guess(goal));
        let target = bounds.problem().target();
        // Where only some tiles matter, the lower bound says little about the length.
        let distance =
            bounds.upper().filter(|_| !goal.target().is_whole()).unwrap_or(bounds.lower());
        // An opening saves time, but not nodes. More threads do not help so narrow a beam.
        let has_opening = || {
            GuessBeam::needs_opening(target)
                || GuessBeam::prefers_opening(bounds.problem(), self.clock.seconds_allowed())
        };
        State {
            aim: self.aim,
            cells: target.size.cells(),
            lower: self.lower(),
            upper: self.upper(),
            stride: bounds.stride(),
            is_standard: goal.target().is_standard(),
            is_weighted: self.weight != Weight::ONE,
            is_within: self.within > 0.0,
            is_heuristic_free: goal.is_heuristic_free(),
            node_cost: node_cost(forward),
            processes: self.processes,
            memory: goal.search_memory(),
            time: self.clock.time(goal.machine.cores),
            history: &self.history,
            rankings: Rankings {
                has_backward: self.has_backward(goal),
                heuristic_bytes: forward.engine().bytes_per_width(),
                guess_bytes: has_guess.then(|| GuessBeam::bytes_for(target, distance)),
                has_opening: has_guess && has_opening(),
                is_projected: matches!(forward.heuristic(), Opened::Projected(_)),
                has_backward_guess: has_guess && GuessBeam::has_backward(target),
            },
            available: goal.available(),
            workload: goal.workload(self.waiting),
        }
    }
}
