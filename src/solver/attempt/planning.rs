//! The steps that estimate an iteration, and choose partitions that make it smaller.

use std::sync::Arc;

use super::Attempt;
use crate::{
    Activity, Result,
    heuristic::Loaded,
    proof::{Direction, Search},
    resources::Resources,
    schedule::{
        Forecast, Step, cost,
        tuning::{CONTENDER, MIN_SAMPLE_WIDTH, PLAN_PARTITIONS, PLAN_TOLERANCE},
    },
    search::{planner::Planner, sample::Sampling},
};

impl Attempt {
    pub(super) fn sample(
        &mut self,
        bound: u32,
        width: usize,
        resources: &Resources,
    ) -> Result<Forecast> {
        let forward = self.search(Direction::Forward, resources)?;
        let backward = self
            .has_backward(resources)
            .then(|| self.search(Direction::Backward, resources))
            .transpose()?;
        let size = |search: &Search| self.tree_size(search, bound, width, resources);
        let nodes = match backward {
            // The narrowest samples are also taken beside other boards, which hold the threads.
            Some(backward) if width > MIN_SAMPLE_WIDTH => {
                rayon::join(|| size(&forward), || size(&backward)).into()
            }
            Some(backward) => [size(&forward), size(&backward)],
            None => [size(&forward), f64::INFINITY],
        };
        let forecast = Forecast { nodes, width };
        self.history.forecasts.insert(bound, forecast);
        Ok(forecast)
    }

    /// Samples the iteration that would prove the best solution, whatever time is left. Returns its
    /// bound and forecast, unless the solution is proved already.
    pub fn forecast_proof(&mut self, resources: &Resources) -> Result<Option<(u32, Forecast)>> {
        self.secure();
        self.search(Direction::Forward, resources)?;
        let Some(upper) = self.bounds.upper().filter(|_| !self.bounds.have_met()) else {
            return Ok(None);
        };
        let bound = upper - self.bounds.stride();
        let limit = self.clock.limit.take();
        let forecast = self.sample_finely(bound, resources);
        self.clock.limit = limit;
        Ok(Some((bound, forecast?)).filter(|_| !self.bounds.have_met()))
    }

    fn sample_finely(&mut self, bound: u32, resources: &Resources) -> Result<Forecast> {
        // A sample that the clock cut short says nothing.
        let known = self.history.forecasts.get(&bound).copied();
        let known = known.filter(|known| known.cheaper().1.is_finite());
        let mut forecast =
            known.map_or_else(|| self.sample(bound, MIN_SAMPLE_WIDTH, resources), Ok)?;
        let forward = self.search(Direction::Forward, resources)?;
        while let Some(Step::Sample { width, .. }) =
            self.state(&forward, resources).sample_for(bound)
        {
            forecast = self.sample(bound, width, resources)?;
        }
        Ok(forecast)
    }

    fn tree_size(&self, search: &Search, bound: u32, width: usize, resources: &Resources) -> f64 {
        let (automaton, stop) = (resources.automaton(), &self.clock.stop());
        search.engine().sample(&Sampling { automaton, bound, width, seed: 0, stop }).size
    }

    /// One round of planning, in each direction that may turn out the cheaper.
    pub(super) fn plan(
        &mut self,
        bound: u32,
        width: usize,
        resources: &mut Resources,
    ) -> Result<()> {
        self.report(resources, Activity::Planning, None, 0);
        let known = self.history.forecasts.get(&bound).copied();
        let mut forecast =
            known.map_or_else(|| self.sample(bound, MIN_SAMPLE_WIDTH, resources), Ok)?;
        let (round, least) = (self.history.plan_rounds, forecast.cheaper().1);
        let mut spent = 0.0;
        for direction in Direction::BOTH {
            let (index, start) = (direction as usize, direction.start(self.bounds.position()));
            let planner = match round {
                0 => (resources.candidates(start.blank_home())?)
                    .map(|candidates| Planner::new(candidates, start, resources.simd)),
                _ if forecast.nodes[index] > CONTENDER * least => None,
                _ => self.searches.planners[index].clone(),
            };
            let Some(mut planner) = planner else { continue };
            let (automaton, stop) = (resources.automaton(), &self.clock.stop());
            let sampling = Sampling { automaton, bound, width, seed: u64::from(round) + 1, stop };
            if round == 0 {
                planner.improve(1, 3, &Sampling { width: width / 2, ..sampling })?;
            }
            planner.improve(
                if round == 0 { 2 } else { PLAN_PARTITIONS / 2 },
                PLAN_PARTITIONS,
                &sampling,
            )?;
            spent += cost::PLAN_ROUND * width as f64;

            let heuristic = Loaded::Tables(planner.heuristic());
            let search = Search::new(self.bounds.position(), direction, heuristic, resources.simd)?;
            self.bounds.raise_to_root(&search);
            // The planner's own sample may have misled it.
            let nodes = self.tree_size(&search, bound, forecast.width, resources);
            let is_better = nodes < PLAN_TOLERANCE * forecast.nodes[index];
            if is_better {
                (self.searches.held[index], forecast.nodes[index]) =
                    (Some(Arc::new(search)), nodes);
            }
            if is_better || round == 0 {
                self.searches.planners[index] = Some(planner);
            }
        }
        self.history.note_plan(spent);
        self.history.forecasts = [(bound, forecast)].into();
        Ok(())
    }
}
