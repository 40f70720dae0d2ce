//! The step that chooses partitions which make an iteration cheaper.

use std::sync::Arc;

use super::Attempt;
use crate::{
    Result,
    heuristic::{Additive, Opened},
    plan::planner::{Planner, node_price},
    proof::{Direction, Search},
    resources::GoalHandle,
    schedule::{
        Forecast, Route, cost,
        tuning::{CONTENDER, PLAN_TOLERANCE, TWO_WAY_CONTENDER},
    },
    search::sample::{Sampling, Tree},
};

/// A round of planning, and what was foreseen before it.
#[derive(Clone, Copy)]
struct Round {
    number: u32,
    bound: u32,
    width: usize,
    before: Forecast,
}

/// A planner after its round, its search, and a sample of that search's tree.
type Planned = (Planner, Arc<Search>, Tree);

impl Attempt {
    /// One round of planning, in each direction that the proof may turn out to use.
    pub(super) fn plan(&mut self, bound: u32, width: usize, goal: &GoalHandle<'_>) -> Result<()> {
        if self.is_by_assignments(goal) {
            return self.plan_assignments(bound, width, goal);
        }
        let (before, number) =
            (self.known_or_sampled(bound, goal)?, self.history.foresight.plan_rounds);
        let (round, planners) =
            (Round { number, bound, width, before }, self.planners(&before, goal)?);
        let each = cost::plan_round(width, goal.available().planner_tables, number);
        let spent = each * planners.iter().flatten().count() as f64;
        let planned = self.improve(planners, &round, goal)?;
        let forecast = self.keep_if_better(planned, &round, goal)?;
        self.history.note_plan(spent);
        self.history.foresight.forecasts = [(bound, forecast)].into();
        Ok(())
    }

    /// By [`Direction`], for those that are still worth planning.
    fn planners(&self, before: &Forecast, goal: &GoalHandle<'_>) -> Result<[Option<Planner>; 2]> {
        let (route, least) = before.cheapest();
        let for_half = if let Route::TwoWay(_) = route { TWO_WAY_CONTENDER * least } else { 0.0 };
        let most = for_half.max(CONTENDER * before.nodes[0].min(before.nodes[1]));
        let mut planners = [None, None];
        for (index, direction) in Direction::BOTH.into_iter().enumerate() {
            let start = direction.start(self.position());
            let is_contender = before.nodes[index] <= most;
            planners[index] = match self.history.foresight.plan_rounds {
                _ if !self.searches.may_have(direction) => None,
                0 => (goal.candidates(start.blank_home())?).map(|candidates| {
                    Planner::new(candidates, start, self.searches.axes[index].is_some())
                }),
                _ => self.searches.planners[index].clone().filter(|_| is_contender),
            };
        }
        Ok(planners)
    }

    fn improve(
        &mut self,
        [forward, backward]: [Option<Planner>; 2],
        &Round { number, bound, width, before }: &Round,
        goal: &GoalHandle<'_>,
    ) -> Result<[Option<Planned>; 2]> {
        let (automaton, stop) = (&*goal.automaton, &self.clock.stop());
        let sampling =
            Sampling { automaton, bound, left_out: 0, width, seed: u64::from(number) + 1, stop };
        let improve = |direction: Direction, mut planner: Planner| {
            let under = |tables: Arc<Additive>| {
                let heuristic = Opened::Additive(tables)
                    .with_axes(self.searches.axes[direction as usize].clone());
                self.new_search(direction, heuristic, goal)
            };
            planner.improve(&sampling, &|tables, sampling| {
                let search = under(tables)?;
                Ok(search
                    .engine()
                    .sample(&Sampling { left_out: search.left_out(automaton.ties), ..*sampling }))
            })?;
            let search = under(planner.heuristic())?;
            goal.machine.using(search.heuristic().clone());
            let tree = self.tree(&search, bound, before.width, goal);
            Result::<_>::Ok((planner, Arc::new(search), tree))
        };
        let planned = rayon::join(
            || forward.map(|planner| improve(Direction::Forward, planner)).transpose(),
            || backward.map(|planner| improve(Direction::Backward, planner)).transpose(),
        );
        let planned = [planned.0?, planned.1?];
        planned.iter().flatten().for_each(|(_, search, _)| self.bounds.raise_to_root(search));
        Ok(planned)
    }

    /// A planner's own sample may have misled it, so another one judges its plan.
    fn keep_if_better(
        &mut self,
        planned: [Option<Planned>; 2],
        &Round { number, bound, before, .. }: &Round,
        goal: &GoalHandle<'_>,
    ) -> Result<Forecast> {
        let mut trees = [None, None];
        for (index, planned) in planned.into_iter().enumerate() {
            let Some((planner, search, tree)) = planned else { continue };
            let held =
                before.nodes[index] * self.searches.held[index].as_deref().map_or(1.0, price);
            let is_better = tree.size * price(&search) < PLAN_TOLERANCE * held;
            if is_better {
                (self.searches.held[index], trees[index]) = (Some(search), Some(tree));
            }
            if is_better || number == 0 {
                self.searches.planners[index] = Some(planner);
            }
        }
        if trees.iter().all(Option::is_none) {
            return Ok(before);
        }
        for (tree, held) in trees.iter_mut().zip(&self.searches.held).filter(|(t, _)| t.is_none()) {
            *tree = held.as_ref().map(|search| self.tree(search, bound, before.width, goal));
        }
        self.forecast(&trees, bound, before.width, goal)
    }
}

/// Of a node.
fn price(search: &Search) -> f64 {
    let heuristic = search.heuristic();
    heuristic
        .additive()
        .map_or(1.0, |tables| node_price(&tables.scheme, heuristic.axes().is_some()))
}
