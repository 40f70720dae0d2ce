//! The steps for a board on which a few tiles look alike. Each assignment of homes to them is an ordinary
//! problem, with the ordinary tables. The schedule sees one board, and its steps are taken in each
//! assignment that could still have a shorter solution.

use std::{collections::BTreeMap, mem::swap, sync::Arc};

use super::{Attempt, Observer, Scope, Searches, iterating::Searched, node_cost};
use crate::{
    Result,
    proof::{Assignments, Bounds, Direction, SavedAssignments, Search},
    puzzle::sort_by_rank,
    resources::GoalHandle,
    schedule::{Forecast, Foresight, IterateStep, Route},
    search::TracedIteration,
};

/// With more assignments than this, only some are sampled, and only those keep their searches.
const FEW: usize = 60;
/// Those with this share of the largest tree are planned, and those with this share are sampled anew.
const PLANNED_FROM: f64 = 0.25;
const SAMPLED_FROM: f64 = 0.02;

pub(super) struct Assigned {
    bounds: Assignments,
    /// Of those that have been searched with the present tables.
    held: BTreeMap<usize, Held>,
    /// The forward search of one of them, which stands for all.
    leader: Option<Arc<Search>>,
    /// While the attempt works on one of them: its index, and the board's own bounds.
    current: Option<(usize, Bounds)>,
}

#[derive(Default)]
struct Held {
    searches: Searches,
    foresight: Foresight,
}

impl Assigned {
    pub fn new(bounds: Assignments) -> Box<Self> {
        Box::new(Self { bounds, held: BTreeMap::new(), leader: None, current: None })
    }

    /// With the index of the one in hand.
    pub fn saved(&self) -> (SavedAssignments, Option<usize>) {
        (self.bounds.saved(), self.current.as_ref().map(|own| own.0))
    }

    /// The board's own bounds, while an assignment has their place.
    pub fn set_aside(&self) -> Option<&Bounds> {
        self.current.as_ref().map(|own| &own.1)
    }

    pub fn are_many(&self) -> bool {
        self.bounds.all().len() > FEW
    }

    pub fn forget_searches(&mut self) {
        (self.held, self.leader) = Default::default();
    }

    /// Those that may have a solution within a bound, the most promising first.
    fn open(&self, bound: u32) -> Vec<usize> {
        let all = self.bounds.all();
        let mut open = Vec::from_iter((0..all.len()).filter(|&own| all[own].lower() <= bound));
        let rank =
            |own: &Bounds| u64::from(own.lower()) << 32 | u64::from(own.problem().manhattan());
        sort_by_rank(&mut open, |&own| rank(&all[own]));
        open
    }

    fn forecast(&self, index: usize, bound: u32) -> Option<Forecast> {
        self.held.get(&index)?.foresight.forecasts.get(&bound).copied()
    }

    fn nodes(&self, index: usize, bound: u32) -> f64 {
        self.forecast(index, bound).map_or(0.0, |own| own.cheapest().1)
    }

    /// Of the open ones, those whose trees have this share of the largest.
    fn largest(&self, bound: u32, share: f64) -> Vec<usize> {
        let mut open = self.open(bound);
        let most = open.iter().map(|&own| self.nodes(own, bound)).fold(0.0, f64::max);
        open.retain(|&own| self.nodes(own, bound) >= share * most);
        open
    }
}

impl Attempt {
    /// Whether a step has to be taken in each assignment.
    pub(super) fn is_by_assignments(&self, goal: &GoalHandle<'_>) -> bool {
        goal.target().is_whole() && !self.bounds.problem().target().is_whole()
    }

    fn assigned(&mut self) -> &mut Assigned {
        self.assigned.get_or_insert_with(|| Assigned::new(Assignments::new(&self.bounds)))
    }

    /// Does some work as if one assignment were the board. A solution counts at once, but the lower bound
    /// waits for [`gather`](Self::gather).
    pub(super) fn in_assignment<T>(
        &mut self,
        index: usize,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let ceiling = self.best();
        let ceiling = std::mem::replace(&mut self.ceiling, ceiling);
        let own = self.assigned().bounds.all()[index].clone();
        let whole = std::mem::replace(&mut self.bounds, own);
        self.assigned().current = Some((index, whole));
        let mut held = self.assigned().held.remove(&index).unwrap_or_default();
        let mut exchange = |own: &mut Self| {
            swap(&mut own.searches, &mut held.searches);
            swap(&mut own.history.foresight, &mut held.foresight);
        };
        exchange(self);
        let done = work(self);
        exchange(self);
        let (_, whole) = self.assigned().current.take().expect("it is in hand");
        let own = std::mem::replace(&mut self.bounds, whole);
        own.best()
            .into_iter()
            .for_each(|moves| self.bounds.offer(self.bounds.problem().shortened(moves.to_vec())));
        self.ceiling = ceiling;
        let assigned = self.assigned();
        assigned.bounds.update(index, own);
        if !assigned.are_many() || !held.foresight.forecasts.is_empty() {
            assigned.held.insert(index, held);
        }
        done
    }

    pub(super) fn gather(&mut self) {
        self.assigned.iter().for_each(|own| self.bounds.raise_to_least(&own.bounds));
    }

    /// The bound below which a solution would be of interest.
    fn last_bound(&self) -> u32 {
        self.upper().map_or(u32::MAX, |upper| upper.saturating_sub(1))
    }

    /// Raises the lower bound to the least value of the heuristic, and gives the search that has it.
    pub(super) fn leading_search(&mut self, goal: &GoalHandle<'_>) -> Result<Arc<Search>> {
        if let Some(leader) = &self.assigned().leader {
            return Ok(leader.clone());
        }
        let mut leader: Option<(u32, Arc<Search>)> = None;
        for index in self.assigned().open(u32::MAX) {
            let known = self.assigned().bounds.all()[index].lower();
            if leader.as_ref().is_some_and(|own| own.0 <= known || self.clock.stop().is_due()) {
                break;
            }
            let own = self.in_assignment(index, |own| {
                own.search(Direction::Forward, goal).map(|search| (own.bounds.lower(), search))
            })?;
            leader = leader.into_iter().chain([own]).min_by_key(|own| own.0);
        }
        self.gather();
        Ok(self.assigned().leader.insert(leader.expect("there is an assignment").1).clone())
    }

    /// Takes a step in the most promising assignments that are still open, as long as it says to go on.
    pub(super) fn in_open_assignments(
        &mut self,
        mut step: impl FnMut(&mut Self) -> Result<bool>,
    ) -> Result<()> {
        let (bound, traced) = (self.last_bound(), self.work.iterations.len());
        for index in self.assigned().open(bound) {
            let is_open = self.assigned().bounds.all()[index].lower() <= self.last_bound();
            if is_open && !self.in_assignment(index, &mut step)? || self.clock.stop().is_due() {
                break;
            }
        }
        self.gather();
        self.merge_trace(traced);
        Ok(())
    }

    pub(super) fn try_axes_in_assignments(
        &mut self,
        width: usize,
        goal: &GoalHandle<'_>,
    ) -> Result<()> {
        let mut upgrades = Vec::new();
        if !self.assigned().are_many() {
            self.in_open_assignments(|own| {
                own.try_axes(width, goal)?;
                upgrades.extend(own.history.foresight.axes_upgrades.take().unwrap_or_default());
                Ok(true)
            })?;
        }
        self.history.foresight.axes_upgrades = Some(upgrades);
        Ok(())
    }

    pub(super) fn sample_assignments(
        &mut self,
        bound: u32,
        width: usize,
        goal: &GoalHandle<'_>,
    ) -> Result<Forecast> {
        let is_finer = self.history.foresight.forecasts.contains_key(&bound);
        let chosen = self.assigned().largest(bound, if is_finer { SAMPLED_FROM } else { 0.0 });
        for &index in chosen.iter().step_by(chosen.len().div_ceil(FEW).max(1)) {
            self.in_assignment(index, |own| own.sample(bound, width, goal))?;
        }
        Ok(self.sum_forecasts(bound, width))
    }

    pub(super) fn plan_assignments(
        &mut self,
        bound: u32,
        width: usize,
        goal: &GoalHandle<'_>,
    ) -> Result<()> {
        let before = self.known_or_sampled(bound, goal)?;
        for index in self.assigned().largest(bound, PLANNED_FROM) {
            self.in_assignment(index, |own| own.plan(bound, width, goal))?;
        }
        self.history.note_plan(0.0);
        self.history.foresight.forecasts.clear();
        self.sum_forecasts(bound, before.width);
        Ok(())
    }

    /// Those that have no sample are taken to be like the others.
    fn sum_forecasts(&mut self, bound: u32, width: usize) -> Forecast {
        self.gather();
        let (open, assigned) = (self.assigned().open(bound), self.assigned());
        let known = Vec::from_iter(open.iter().filter_map(|&own| assigned.forecast(own, bound)));
        let sum: f64 = known.iter().map(|own| own.cheapest().1).sum();
        let nodes = [sum * open.len().max(1) as f64 / known.len().max(1) as f64, f64::INFINITY];
        let forecast = Forecast { nodes, split: None, width };
        self.history.foresight.forecasts.insert(bound, forecast);
        forecast
    }

    /// It ends at the first solution, unless it lists them.
    pub(super) fn iterate_assignments(
        &mut self,
        step: &IterateStep,
        scope: Scope<'_>,
        threads: usize,
        goal: &GoalHandle<'_>,
        observer: &mut dyn Observer,
    ) -> Result<Searched> {
        let (open, node) =
            (self.assigned().open(step.bound), node_cost(&*self.leading_search(goal)?));
        let (traced, before, upper) =
            (self.work.iterations.len(), self.work.counts.expanded, self.bounds.upper());
        let mut all = Searched { expanded: 0, seconds: 0.0, is_complete: true };
        for &index in &open {
            let shared = (Route::OneWay(Direction::Forward), step.cost / node / open.len() as f64);
            let (route, nodes) =
                self.assigned().forecast(index, step.bound).map_or(shared, |own| own.cheapest());
            let allowance = step.allowance - (self.work.counts.expanded - before) as f64 * node;
            let own_step = IterateStep { route, cost: nodes * node, allowance, ..*step };
            all.is_complete = allowance > 0.0 && !self.clock.stop().is_due();
            if all.is_complete {
                self.in_assignment(index, |own| {
                    own.search(Direction::Forward, goal)?;
                    if own.bounds.lower() <= step.bound {
                        let Searched { expanded, seconds, is_complete } =
                            own.iterate(&own_step, scope.clone(), threads, goal, observer)?;
                        all = Searched {
                            expanded: all.expanded + expanded,
                            seconds: all.seconds + seconds,
                            is_complete,
                        };
                    }
                    Result::<()>::Ok(())
                })?;
            }
            if !all.is_complete || self.bounds.upper() != upper {
                break;
            }
        }
        self.gather();
        self.merge_trace(traced);
        if self.bounds.lower() > step.bound {
            self.history.note_exhausted((self.work.counts.expanded - before) as f64);
        } else if !all.is_complete && !self.clock.stop().is_due() {
            self.history.note_given_up(step.bound, step.allowance);
        }
        Ok(all)
    }

    /// Leaves one row for each bound, of the iterations from this one on.
    fn merge_trace(&mut self, first: usize) {
        let mut rows = BTreeMap::<u32, TracedIteration>::new();
        for own in self.work.iterations.drain(first..) {
            let exhausted = own.bound < self.bounds.lower();
            let empty =
                TracedIteration { expanded: 0, generated: 0, seconds: 0.0, exhausted, ..own };
            let row = rows.entry(own.bound).or_insert(empty);
            row.expanded += own.expanded;
            row.generated += own.generated;
            row.seconds += own.seconds;
        }
        self.work.iterations.extend(rows.into_values());
    }
}
