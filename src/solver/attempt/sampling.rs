//! The steps that estimate an iteration, by each route that it could take.

use super::Attempt;
use crate::{
    Result,
    plan::split,
    proof::{Direction, Search},
    resources::Resources,
    schedule::{
        Aim, Forecast, Step,
        tuning::{MIN_SAMPLE_WIDTH, MIN_SPLIT_WIDTH, SPLIT_FROM},
    },
    search::sample::{Sampling, Tree},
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
        let tree = |search: &Search| self.tree(search, bound, width, resources);
        let trees = match backward {
            // The narrowest samples are also taken beside other boards, which hold the threads.
            Some(backward) if width > MIN_SAMPLE_WIDTH => {
                rayon::join(|| Some(tree(&forward)), || Some(tree(&backward))).into()
            }
            backward => [Some(tree(&forward)), backward.as_deref().map(tree)],
        };
        let forecast = self.forecast(&trees, bound, width, resources)?;
        self.history.forecasts.insert(bound, forecast);
        Ok(forecast)
    }

    /// Samples the iteration that would prove the best solution, whatever time is left. Returns its
    /// bound and forecast, unless the solution is proved already.
    pub fn forecast_proof(&mut self, resources: &Resources) -> Result<Option<(u32, Forecast)>> {
        self.secure();
        self.search(Direction::Forward, resources)?;
        let Some(upper) = self.upper().filter(|_| !self.is_decided()) else {
            return Ok(None);
        };
        let bound = upper - self.bounds.stride();
        let limit = self.clock.limit.take();
        let forecast = self.sample_finely(bound, resources);
        self.clock.limit = limit;
        Ok(Some((bound, forecast?)).filter(|_| !self.is_decided()))
    }

    pub(super) fn known_or_sampled(
        &mut self,
        bound: u32,
        resources: &Resources,
    ) -> Result<Forecast> {
        // A sample that the clock cut short says nothing.
        let known = self.history.forecasts.get(&bound).filter(|one| one.cheapest().1.is_finite());
        known.copied().map_or_else(|| self.sample(bound, MIN_SAMPLE_WIDTH, resources), Ok)
    }

    fn sample_finely(&mut self, bound: u32, resources: &Resources) -> Result<Forecast> {
        let mut forecast = self.known_or_sampled(bound, resources)?;
        let forward = self.search(Direction::Forward, resources)?;
        while let Some(Step::Sample { width, .. }) =
            self.state(&forward, resources).sample_for(bound)
        {
            forecast = self.sample(bound, width, resources)?;
        }
        Ok(forecast)
    }

    pub(super) fn tree(
        &self,
        search: &Search,
        bound: u32,
        width: usize,
        resources: &Resources,
    ) -> Tree {
        let (automaton, stop) = (resources.automaton(), &self.clock.stop());
        search.engine().sample(&Sampling { automaton, bound, width, seed: 0, stop })
    }

    /// From samples of the searches held, by [`Direction`].
    pub(super) fn forecast(
        &self,
        trees: &[Option<Tree>; 2],
        bound: u32,
        width: usize,
        resources: &Resources,
    ) -> Result<Forecast> {
        let nodes = trees.each_ref().map(|tree| tree.as_ref().map_or(f64::INFINITY, |t| t.size));
        let Some(position) = self.bounds.problem().standard() else {
            return Ok(Forecast { nodes, split: None, width });
        };
        let starts = Direction::BOTH.map(|direction| direction.start(position));
        let side = |index: usize| {
            let tables = self.searches.held[index].as_ref()?.heuristic().tables()?;
            let tree = trees[index].as_ref().filter(|tree| tree.size.is_finite())?;
            tables.scheme.suits_half().then_some((&starts[index], &**tables, tree))
        };
        let is_wanted = self.aim != Aim::Enumerate
            && resources.is_heuristic_free()
            && width >= MIN_SPLIT_WIDTH
            && nodes[0].min(nodes[1]) >= SPLIT_FROM;
        let split = match side(0).zip(side(1)).filter(|_| is_wanted) {
            Some(sides) => split::best(sides.into(), bound, &self.clock.stop())?,
            None => None,
        };
        Ok(Forecast { nodes, split, width })
    }
}
