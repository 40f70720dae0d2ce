//! When better tables and longer automata are worth getting: once the work done and the work
//! foreseen, for this board and the others, exceed their price, and the limits leave time for them.

use super::{Preparation, State, Step, cost, tuning::*};

/// A set of better tables, and its price.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Upgrade {
    pub loading: f64,
    pub building: f64,
    /// The memory that they take while they are held.
    pub bytes: u64,
    /// Whether they would save only a part of the work, and not nearly all of it.
    pub is_slight: bool,
}

/// What is held for a goal, and what could be had.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Available<'a> {
    /// The better tables that fit in memory, the weakest first.
    pub upgrades: &'a [Upgrade],
    /// The cost of looking for further upgrades, if there may be any.
    pub pricing: Option<f64>,
    /// How many of the tables held the planner can choose from.
    pub planner_tables: usize,
    /// The length of the strings that the automaton knows.
    pub automaton: usize,
    /// Only single moves are pruned by it.
    pub is_automaton_used: bool,
}

impl Available<'_> {
    pub fn has_more(&self) -> bool {
        self.pricing.is_some() || !self.upgrades.is_empty()
    }

    pub(super) fn has_far_better(&self) -> bool {
        self.pricing.is_some() || self.upgrades.iter().any(|upgrade| !upgrade.is_slight)
    }
}

/// The other boards with the same goal.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Workload {
    pub done: usize,
    /// The work on those that speaks for better tables.
    pub spent: f64,
    pub waiting: usize,
}

impl Workload {
    /// The work on all boards, if the one in hand takes `own`.
    fn total(&self, own: f64) -> f64 {
        let (seen, own) = (self.done + 1, if own < NEEDS_NO_TABLE { 0.0 } else { own });
        let ahead = self.waiting.min(WAITING_PER_SEEN * seen);
        (self.spent + own) * (1.0 + ahead as f64 / seen as f64)
    }

    fn others(&self) -> f64 {
        (self.done + self.waiting) as f64
    }
}

/// The limits, in nodes. Infinite where there is none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Time {
    /// What the board in hand has left, by all limits.
    pub left: f64,
    /// The limit for each board.
    pub each: f64,
    /// What is left of the total time.
    pub total_left: f64,
}

impl Time {
    /// The step that gets something in time, if any does. `share` is how much of its time left the
    /// board in hand would give for it.
    fn step(&self, what: Preparation, cost: f64, share: f64, workload: &Workload) -> Option<Step> {
        let is_shared = self.left.is_finite()
            && workload.others() > 0.0
            && cost <= SHARED_TIME * self.each * workload.others()
            && cost <= TOTAL_TIME_FOR_TABLES * self.total_left;
        (is_shared || cost <= share * self.left).then_some(Step::Prepare { what, is_shared })
    }

    /// The step that gets some tables, if they pay for so much work and there is time for them.
    pub(super) fn upgrade(
        &self,
        what: Preparation,
        upgrade: Upgrade,
        work: f64,
        workload: &Workload,
    ) -> Option<Step> {
        let Upgrade { loading, building, is_slight, .. } = upgrade;
        let worth = if is_slight { SLIGHT_TABLES_SHARE * work } else { work };
        let pays = self.allows_build(building, workload) && loading + building <= worth;
        self.step(what, loading, LOAD_TIME, workload).filter(|_| pays)
    }

    /// A build is on no board's clock, but takes no longer than their limits together.
    fn allows_build(&self, cost: f64, workload: &Workload) -> bool {
        let limits = self.each * (1.0 + workload.others());
        cost <= limits.min(TOTAL_TIME_FOR_TABLES * self.total_left)
    }
}

/// The step towards the best tables that pay, if the board in hand takes `work` without them. They
/// may take up to `most_bytes`.
pub(crate) fn get_tables(
    available: &Available<'_>,
    workload: &Workload,
    time: &Time,
    work: f64,
    most_bytes: u64,
) -> Option<Step> {
    let step = |what, upgrade: Upgrade| {
        time.upgrade(what, upgrade, workload.total(work), workload)
            .filter(|_| upgrade.bytes <= most_bytes)
    };
    let pricing = available.pricing.map(|loading| Upgrade { loading, ..Upgrade::default() });
    let mut upgrades = available.upgrades.iter().enumerate().rev();
    let tables = upgrades.find_map(|(index, &upgrade)| step(Preparation::Tables(index), upgrade));
    tables.or_else(|| step(Preparation::Prices, pricing?))
}

/// The step to the longest automaton that pays before an iteration of this cost.
pub(super) fn get_automaton(state: &State<'_>, spent: f64, iteration: f64) -> Option<Step> {
    let State { workload, time, processes, .. } = state;
    if !state.available.is_automaton_used {
        return None;
    }
    let mut work = workload.total(spent + iteration).min(BATCH_AUTOMATON);
    if *processes > 1 {
        // Every process builds its own.
        work = work.max(iteration / *processes as f64);
    } else if iteration > SMALL_WORK {
        let boards = 1 + workload.waiting.min(1);
        work = work.max(workload.spent + spent + iteration * boards as f64);
    }
    let scale = cost::automaton_scale(state.cells);
    let longer =
        cost::AUTOMATA.iter().rev().take_while(|one| one.length > state.available.automaton);
    longer.filter(|one| one.memory * scale <= state.memory).find_map(|one| {
        let cost = one.cost * scale as f64;
        let step = time.step(Preparation::Automaton(one.length), cost, one.saving, workload);
        step.filter(|_| cost <= one.saving * work)
    })
}
