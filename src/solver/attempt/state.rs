//! An attempt as `schedule` sees it.

use super::{Attempt, node_cost};
use crate::{
    beam::learned::Learned,
    proof::{Direction, Search},
    puzzle::{Metric, Target},
    resources::GoalHandle,
    schedule::{
        Ranking, Rankings, State,
        tuning::{LEARNED_FROM_CELLS, LEARNED_SLIDES_FROM_CELLS},
    },
};

impl Attempt {
    pub(super) fn has_backward(&self, goal: &GoalHandle<'_>) -> bool {
        let problem = self.bounds.problem();
        self.searches.held[Direction::Backward as usize].is_some()
            || problem.target().is_whole() && goal.heuristic_for(problem.blank()).is_some()
    }

    /// What beams on this board mostly rank by.
    pub(super) fn ranking(&self, goal: &GoalHandle<'_>) -> Ranking {
        let is_whole = Learned::serves(self.bounds.problem().size());
        if is_whole && self.may_learn(goal) { Ranking::Learned } else { Ranking::Heuristic }
    }

    fn may_learn(&self, goal: &GoalHandle<'_>) -> bool {
        let Target { size, metric, .. } = *self.bounds.problem().target();
        let from =
            if metric == Metric::Single { LEARNED_FROM_CELLS } else { LEARNED_SLIDES_FROM_CELLS };
        goal.is_heuristic_free()
            && self.bounds.problem().target().is_whole()
            && size.cells() >= from
            && Learned::serves_part(size)
    }

    pub(super) fn state<'a>(&'a self, forward: &Search, goal: &'a GoalHandle<'_>) -> State<'a> {
        let (bounds, is_learned) = (&self.bounds, self.may_learn(goal));
        let Target { size, metric, .. } = *bounds.problem().target();
        State {
            aim: self.aim,
            cells: size.cells(),
            lower: bounds.lower(),
            upper: self.upper(),
            stride: bounds.stride(),
            is_standard: bounds.problem().standard().is_some(),
            node_cost: node_cost(forward),
            processes: self.processes,
            memory: goal.search_memory(),
            time: self.clock.time(goal.machine.cores),
            history: &self.history,
            rankings: Rankings {
                has_backward: self.has_backward(goal),
                heuristic_bytes: forward.engine().bytes_per_width(),
                learned_bytes: is_learned.then(|| Learned::bytes_for(size, metric, bounds.lower())),
                is_learned_partial: is_learned && !Learned::serves(size),
            },
            available: goal.available(),
            workload: goal.workload(self.waiting),
        }
    }
}
