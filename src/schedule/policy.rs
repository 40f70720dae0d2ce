//! The choice between iterations, beams and planning, and of what to get ready first.

use super::{
    Aim, IterateStep, Preparation, Ranking, State, Step, Upgrade,
    beams::Gains,
    cost,
    forecast::Sampled,
    preparation::{get_automaton, get_tables},
    tuning::*,
};

/// `None` if nothing is left to do, or nothing more can be done within the limits.
pub(crate) fn next_step(state: &State<'_>) -> Option<Step> {
    if state.upper == Some(state.lower) && state.aim != Aim::Enumerate {
        return None;
    }
    state.prepared_step().unwrap_or_else(Some)
}

impl State<'_> {
    /// The next search, unless better tables or a longer automaton pay for it and what follows.
    fn prepared_step(&self) -> Sampled<Option<Step>> {
        let search = self.search()?;
        if let Some(step) = self.try_axes(search) {
            return Ok(Some(step));
        }
        if self.history.is_preparation_late {
            return Ok(search);
        }
        let spent = self.history.spent_for_tables();
        if self.available.has_more() {
            let proof = match search {
                // The first plan has shown what the tables held can do.
                Some(Step::Plan { bound, .. }) if !self.available.has_far_better() => {
                    Some(self.forecast(bound)?.1).filter(|_| self.history.foresight.plan_rounds > 0)
                }
                _ => self.proof_in_reach(search)?,
            };
            let work =
                spent + proof.unwrap_or(0.0).max(self.table_work(search)).min(self.time.left);
            let mut most_bytes = u64::MAX;
            let is_for_bound = self.beam_gains() == Gains::Stopped;
            if proof.is_none()
                && !is_for_bound
                && self.rankings.guess_bytes.is_some()
                && self.time.left.is_finite()
            {
                most_bytes = (INCIDENTAL_MEMORY * self.memory as f64) as u64;
            }
            if let Some(step) =
                get_tables(&self.available, &self.workload, &self.time, work, most_bytes)
            {
                return Ok(Some(step));
            }
        }
        if let Some(step) = self.get_axes(search)? {
            return Ok(Some(step));
        }
        let Some(Step::Iterate(iteration)) = search.filter(|_| self.aim != Aim::Enumerate) else {
            return Ok(search);
        };
        Ok(get_automaton(self, spent, iteration.cost).or(search))
    }

    /// Once for each set of tables, as soon as the trial is a small part of the work.
    fn try_axes(&self, search: Option<Step>) -> Option<Step> {
        let work = self.history.spent + search?.cost();
        let affordable = (AXES_TRIAL_SHARE * work).min(AXES_TRIAL_TIME * self.time.left);
        let width = (affordable / 4.0 / cost::sample(self.lower, 1, self.node_cost)) as usize;
        let is_due = self.is_standard
            && self.is_heuristic_free
            && self.history.foresight.axes_upgrades.is_none();
        (is_due && width >= MIN_SAMPLE_WIDTH && !self.is_huge()).then(|| Step::TryAxes {
            width: (width.isqrt() * MIN_SAMPLE_WIDTH.isqrt())
                .clamp(MIN_SAMPLE_WIDTH, MIN_SPLIT_WIDTH),
        })
    }

    /// The step to a deep board's walking distance tables, if its proof or its time would repay them.
    fn get_axes(&self, search: Option<Step>) -> Sampled<Option<Step>> {
        let Some(upgrades) =
            self.history.foresight.axes_upgrades.as_ref().filter(|own| !own.is_empty())
        else {
            return Ok(None);
        };
        let mut ahead = search.map_or(0.0, Step::cost);
        if let Some(upper) = self.upper.filter(|_| self.history.beams.count > 0) {
            ahead = ahead.max(self.likely_proof(upper)?);
        }
        let work = self.history.spent + ahead.min(self.time.left);
        let step = |&(blank, upgrade): &(usize, Upgrade)| {
            let step =
                self.time.upgrade(Preparation::Axes(blank), upgrade, work, &self.workload)?;
            // Far cheaper tables come first, since they may show that the proof is small.
            let cheaper = BEFORE_AXES * (upgrade.loading + upgrade.building);
            get_tables(&self.available, &self.workload, &self.time, cheaper, u64::MAX)
                .or(Some(step))
        };
        Ok(upgrades.iter().rev().find_map(step))
    }

    fn search(&self) -> Sampled<Option<Step>> {
        if let Some(step) = self.best_first() {
            return Ok(Some(step));
        }
        // This proves one tile sooner than an iteration on such large nodes would.
        if self.aim == Aim::Improve && self.upper.is_none() && !self.is_standard && self.is_huge() {
            return Ok(Some(Step::Reduce { cost: 0.0 }));
        }
        let bound = self.upper.filter(|_| self.aim == Aim::Enumerate).unwrap_or(self.lower);
        let next = self.iteration(bound)?;
        let in_order = self.plan(bound, next.cost.min(self.time.left));
        let in_order = Some(in_order.unwrap_or(Step::Iterate(next)));
        match (self.aim, self.upper) {
            _ if next.is_incidental => Ok(Some(Step::Iterate(next))),
            (Aim::Improve, None) => Ok(Some(Step::Reduce { cost: 0.0 })),
            (Aim::Improve, Some(upper)) if self.is_lower_bound_next(next, upper)? => Ok(in_order),
            (Aim::Improve, Some(upper)) => match self.next_try(upper)? {
                Some(attempt) => self.try_or_prove(attempt, upper).map(Some),
                // The rounds of a job keep the first one's plan and route, so those are made for the proof.
                None if self.processes > 1 && self.are_beams_settled() => {
                    let proof = self.iteration(upper - self.stride)?;
                    Ok(self.plan(proof.bound, proof.cost).or(Some(Step::Iterate(proof))))
                }
                // With no wider beam to be had, the best solution may be well off, so go up in order.
                None => Ok(in_order.filter(|_| next.cost.is_finite())),
            },
            _ if self.history.given_up.is_some_and(|(_, cost)| cost.is_infinite()) => Ok(None),
            _ => Ok(in_order),
        }
    }

    /// Where there is no time for the proof and beams have stopped gaining, each iteration that fits is run.
    fn is_lower_bound_next(&self, next: IterateStep, upper: u32) -> Sampled<bool> {
        let may_be_planned = self.plan(next.bound, next.cost.min(self.time.left)).is_some();
        let fits = next.cost <= self.time.left * if may_be_planned { PLAN_GAIN } else { 1.0 };
        Ok(fits
            && self.beam_gains() == Gains::Stopped
            && self.forecast(upper - self.stride)?.1 > self.time.left)
    }

    /// Most small boards are proved by one search that keeps its nodes, once they have their tables.
    fn best_first(&self) -> Option<Step> {
        let is_due = self.aim == Aim::Improve
            && self.is_standard
            && self.cells <= QUICK_CELLS
            && !self.available.has_far_better()
            && !self.history.has_tried_best_first;
        let allowance = BEST_FIRST_WORK.min(BEST_FIRST_TIME * self.time.left);
        is_due.then_some(Step::BestFirst { allowance })
    }

    /// Tries for a shorter solution until that has had its share, and then proves the best one.
    fn try_or_prove(&self, attempt: Step, upper: u32) -> Sampled<Step> {
        let beams = &self.history.beams;
        if beams.count == 0 && matches!(attempt, Step::Beam(_)) {
            return Ok(attempt);
        }
        let proof = self.iteration(upper - self.stride)?;
        let plan = self.plan(proof.bound, proof.cost.min(PLAN_GAIN * self.time.left));
        let is_early =
            |plan: &Step| plan.cost() + self.history.plan_spent <= PLANS_PER_BEAMS * beams.spent;
        if let Some(plan) = plan.filter(is_early) {
            return Ok(plan);
        }
        let two_shares = 2.0 * proof.cost / self.processes as f64;
        let for_beams = (if self.is_within { BEAM_SHARE_WITHIN } else { BEAM_SHARE } * proof.cost)
            .min(SHARED_BEAMS.max(two_shares));
        let is_in_reach = proof.cost.is_finite() && proof.cost <= self.time.left;
        if !is_in_reach || beams.spent + attempt.cost() / 2.0 < for_beams {
            return Ok(attempt);
        }
        Ok(plan.unwrap_or(Step::Iterate(proof)))
    }

    fn iteration(&self, bound: u32) -> Sampled<IterateStep> {
        let ((route, cost), spent) = (self.forecast(bound)?, self.history.spent);
        let is_quick = self.cells <= QUICK_CELLS;
        let time = self.time.left * if is_quick { INCIDENTAL_TIME_QUICK } else { INCIDENTAL_TIME };
        let small = if self.is_within { SMALL_BEAM } else { SMALL_WORK };
        let is_incidental = cost <= small.max(INCIDENTAL_SHARE * spent).min(time);
        let mut allowance = f64::INFINITY;
        if cost <= SMALL_WORK.max(spent / 2.0) || self.is_weighted && cost <= WEIGHTED_TRIES_UP_TO {
            allowance = (OVERRUN * cost).max(2.0 * SMALL_WORK);
        }
        if is_incidental && self.aim == Aim::Improve {
            allowance = allowance.min(1.5 * time);
        }
        Ok(IterateStep { bound, route, cost, allowance, is_incidental })
    }

    /// Another round of planning, if it is likely to pay in an iteration of this cost.
    fn plan(&self, bound: u32, iteration: f64) -> Option<Step> {
        let (rounds, tables) = (self.history.foresight.plan_rounds, self.available.planner_tables);
        if tables == 0 || rounds >= MAX_PLAN_ROUNDS {
            return None;
        }
        let in_memory = (self.memory as f64 / cost::plan_bytes(bound, tables)) as usize;
        let width = (FIRST_PLAN_WIDTH << rounds).min(MAX_PLAN_WIDTH).min(in_memory);
        let cost = 2.0 * cost::plan_round(width, tables, rounds);
        let pays = match rounds {
            0 => cost <= FIRST_PLAN_SHARE * iteration,
            _ => self.history.plan_spent + cost <= PLAN_SHARE * iteration,
        };
        let fits = width >= FIRST_PLAN_WIDTH && cost <= PLAN_TIME * self.time.left;
        (pays && fits).then_some(Step::Plan { bound, width, cost })
    }

    /// The likely cost of the proof, if beams have shown it and better tables could fit it in the time.
    fn proof_in_reach(&self, search: Option<Step>) -> Sampled<Option<f64>> {
        let (beams, is_library_next) = (&self.history.beams, self.available.planner_tables > 0);
        let fair = FAIR_BEAMS * if is_library_next { FAIR_BEAMS_FOR_LIBRARY } else { 1.0 };
        let is_last_beam = matches!(search, Some(Step::Beam(beam)) if beam.timed_up_to.is_some());
        let has_had_beams = beams.count > 0 && (beams.spent_lately >= fair || is_last_beam);
        let Some(upper) = self.upper.filter(|_| has_had_beams) else { return Ok(None) };
        Ok(Some(self.likely_proof(upper)?).filter(|&proof| proof <= TABLE_GAIN * self.time.left))
    }

    /// The part of a step's work that speaks for better tables.
    fn table_work(&self, search: Option<Step>) -> f64 {
        match search {
            Some(Step::Beam(beam))
                if beam.ranking == Ranking::Heuristic || self.values_projections() =>
            {
                beam.cost
            }
            Some(step @ (Step::Beam(_) | Step::Reduce { .. })) => INCIDENTAL_SHARE * step.cost(),
            step => step.map_or(0.0, Step::cost),
        }
    }
}
