//! An attempt as `schedule` sees it.

use super::{Attempt, node_cost};
use crate::{
    proof::{Direction, Search},
    resources::Resources,
    schedule::{Ranking, Rankings, State, tuning::LEARNED_FROM_CELLS},
    search::beam::learned::Learned,
};

impl Attempt {
    pub(super) fn has_backward(&self, resources: &Resources) -> bool {
        self.searches.held[Direction::Backward as usize].is_some()
            || resources.heuristic_for(self.bounds.position().blank).is_some()
    }

    /// What beams on this board mostly rank by.
    pub fn ranking(&self, resources: &Resources) -> Ranking {
        let is_whole = Learned::serves(self.bounds.position().size);
        if is_whole && self.may_learn(resources) { Ranking::Learned } else { Ranking::Heuristic }
    }

    fn may_learn(&self, resources: &Resources) -> bool {
        let size = self.bounds.position().size;
        resources.is_heuristic_free()
            && size.cells() >= LEARNED_FROM_CELLS
            && Learned::serves_part(size)
    }

    pub(super) fn state<'a>(&'a self, forward: &Search, resources: &'a Resources) -> State<'a> {
        let (bounds, is_learned) = (&self.bounds, self.may_learn(resources));
        State {
            aim: self.aim,
            cells: bounds.position().size.cells(),
            lower: bounds.lower(),
            upper: bounds.upper(),
            stride: bounds.stride(),
            node_cost: node_cost(forward),
            processes: self.processes,
            memory: resources.search_memory(),
            time: self.clock.time(resources.cores),
            history: &self.history,
            rankings: Rankings {
                has_backward: self.has_backward(resources),
                heuristic_bytes: forward.engine().bytes_per_width(),
                learned_bytes: is_learned
                    .then(|| Learned::bytes_for(bounds.position().size, bounds.lower())),
                is_learned_partial: is_learned && !Learned::serves(bounds.position().size),
            },
            supply: resources.supply(),
            workload: resources.workload(self.waiting),
        }
    }
}
