//! The steps that estimate an iteration, by each route that it could take.

use super::{Attempt, While};
use crate::{
    Result,
    kernel::Weight,
    proof::{Direction, Search},
    resources::GoalHandle,
    schedule::{
        Aim, Forecast, IterateStep, Step,
        tuning::{MIN_SAMPLE_WIDTH, MIN_SPLIT_WIDTH, SPLIT_FROM},
    },
    search::sample::Tree,
};

impl Attempt {
    pub(super) fn sample(
        &mut self,
        bound: u32,
        width: usize,
        goal: &GoalHandle<'_>,
    ) -> Result<Forecast> {
        if self.is_by_assignments(goal) {
            return self.sample_assignments(bound, width, goal);
        }
        let forward = self.search(Direction::Forward, goal)?;
        let backward =
            self.has_backward(goal).then(|| self.search(Direction::Backward, goal)).transpose()?;
        let tree = |search: &Search| self.tree(search, bound, width, goal);
        let trees = match backward {
            // The narrowest samples are also taken beside other boards, which hold the threads.
            Some(backward) if width > MIN_SAMPLE_WIDTH => {
                rayon::join(|| Some(tree(&forward)), || Some(tree(&backward))).into()
            }
            backward => [Some(tree(&forward)), backward.as_deref().map(tree)],
        };
        let forecast = self.forecast(&trees, bound, width, goal)?;
        self.history.foresight.forecasts.insert(bound, forecast);
        Ok(forecast)
    }

    /// Samples the iteration that would prove the best solution. Returns its bound
    /// and forecast, unless the solution is proved already.
    pub fn forecast_proof(&mut self, goal: &GoalHandle<'_>) -> Result<Option<(u32, Forecast)>> {
        self.secure();
        self.search(Direction::Forward, goal)?;
        let Some(upper) = self.upper().filter(|_| !self.is_decided()) else {
            return Ok(None);
        };
        let bound = upper - self.bounds.stride();
        let forecast = self.sample_finely(bound, goal)?;
        Ok(Some((bound, forecast)).filter(|_| !self.is_decided()))
    }

    /// Looks for a short solution for `effort`, or up to the time limit if there is one, but stops at the
    /// first step that `is_proof`. From then on the attempt has no limit.
    pub fn stop_short(
        &mut self,
        is_proof: impl Fn(&IterateStep) -> bool + Send,
        mut effort: f64,
        goal: &mut GoalHandle<'_>,
    ) -> Result<Option<IterateStep>> {
        let (is_limited, mut proof) = (self.clock.is_limited(), None);
        let found = &mut proof;
        self.history.is_bound_unwanted = true;
        let goes_on = move |step: &Step| {
            effort -= step.cost();
            if let Step::Iterate(step) = step
                && is_proof(step)
            {
                *found = Some(*step);
            }
            found.is_none() && (is_limited || effort >= 0.0)
        };
        self.run(goal, &mut While(goes_on))?;
        self.clock.limit = None;
        Ok(proof)
    }

    pub(super) fn known_or_sampled(
        &mut self,
        bound: u32,
        goal: &GoalHandle<'_>,
    ) -> Result<Forecast> {
        // A sample that the clock cut short says nothing.
        let known =
            self.history.foresight.forecasts.get(&bound).filter(|one| one.cheapest().1.is_finite());
        known.copied().map_or_else(|| self.sample(bound, MIN_SAMPLE_WIDTH, goal), Ok)
    }

    fn sample_finely(&mut self, bound: u32, goal: &GoalHandle<'_>) -> Result<Forecast> {
        let mut forecast = self.known_or_sampled(bound, goal)?;
        let forward = self.search(Direction::Forward, goal)?;
        while let Some(Step::Sample { width, .. }) = self.state(&forward, goal).sample_for(bound) {
            forecast = self.sample(bound, width, goal)?;
        }
        Ok(forecast)
    }

    pub(super) fn tree(
        &self,
        search: &Search,
        bound: u32,
        width: usize,
        goal: &GoalHandle<'_>,
    ) -> Tree {
        search.sample(&goal.automaton, bound, width, &self.clock.stop())
    }

    /// From samples of the searches held, by [`Direction`].
    pub(super) fn forecast(
        &self,
        trees: &[Option<Tree>; 2],
        bound: u32,
        width: usize,
        goal: &GoalHandle<'_>,
    ) -> Result<Forecast> {
        let nodes = trees.each_ref().map(|tree| tree.as_ref().map_or(f64::INFINITY, |t| t.size));
        let is_wanted = self.aim != Aim::Enumerate
            && self.bounds.problem().standard().is_some()
            && goal.is_heuristic_free()
            && self.weight == Weight::ONE
            && width >= MIN_SPLIT_WIDTH
            && nodes[0].min(nodes[1]) >= SPLIT_FROM;
        let split = is_wanted.then(|| self.best_split(trees, (bound, width), goal));
        Ok(Forecast { nodes, split: split.transpose()?.flatten(), width })
    }
}
