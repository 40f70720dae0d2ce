//! The one loop: ask `schedule` for a step, and take it.

use std::ops::ControlFlow;

use super::{Attempt, Scope, in_time};
use crate::{
    Activity, Result, Setting,
    error::message,
    proof::{Direction, Iteration},
    resources::GoalHandle,
    schedule::{
        self, Aim, Preparation, Step, reach,
        tuning::{DEFAULT_LIMIT, OVERLAPPED_BYTES},
    },
    system::Instant,
    table::Deadlines,
};

/// Small steps are reported only once a board has had this many seconds.
const QUIET_SECONDS: f64 = 0.1;

/// A driver's say in an attempt's steps.
pub(in crate::solver) trait Observer: Send {
    /// Whether to take a step. If not, the loop ends and hands it back.
    fn allows(&mut self, _: &Attempt, _: &Step) -> Result<bool> {
        Ok(true)
    }

    /// Is shown an iteration now and then, and for the `last` time if that ends with no verdict. It can
    /// end the iteration.
    fn sees(&mut self, _: &Attempt, _: &Iteration<'_>, _last: bool) -> Result<ControlFlow<()>> {
        Ok(ControlFlow::Continue(()))
    }
}

impl Observer for () {}

/// Allows the steps that a function accepts.
pub(in crate::solver) struct While<F>(pub F);

impl<F: FnMut(&Step) -> bool + Send> Observer for While<F> {
    fn allows(&mut self, _: &Attempt, step: &Step) -> Result<bool> {
        Ok(self.0(step))
    }
}

/// Why the loop has ended, if there is a next step.
enum Pause {
    Refused(Step),
    /// The step changes the goal's tables, which the loop only reads.
    Prepare(Preparation, bool),
}

impl Attempt {
    /// Takes steps until the puzzle is proved, the time is up or nothing more can be done. Or else it
    /// returns the step that the observer has refused, and the clock goes on running.
    pub fn run(
        &mut self,
        goal: &mut GoalHandle<'_>,
        observer: &mut dyn Observer,
    ) -> Result<Option<Step>> {
        if self.resumed.is_some() && self.resume(Scope::All, goal, observer)?.is_none() {
            return Ok(None);
        }
        loop {
            match self.take_steps(goal, goal.machine.threads, observer)? {
                Some(Pause::Prepare(what, is_shared)) => self.prepare(what, is_shared, goal)?,
                Some(Pause::Refused(step)) => return Ok(Some(step)),
                None => return Ok(None),
            }
        }
    }

    /// Takes the steps that are best taken on one thread, beside other boards. That is all that most
    /// boards of a batch need. If it `may_overlap`, a harder board takes those that lead up to its proof too.
    pub fn take_small_steps(&mut self, goal: &GoalHandle<'_>, may_overlap: bool) -> Result<()> {
        let overlaps = may_overlap
            && reach::is_always_proved(self.bounds.problem().target())
            && goal.search_memory() / goal.machine.threads as u64 >= OVERLAPPED_BYTES;
        let takes = |step: &Step| step.is_small() || overlaps && step.is_overlapped();
        self.take_steps(goal, 1, &mut While(takes))?;
        self.clock.pause();
        if self.is_decided() || self.assigned.as_ref().is_some_and(|own| own.are_many()) {
            self.let_go();
        }
        self.judge_first_moves(|next| next.take_small_steps(goal, false))
    }

    /// Runs to its limit, or to the default limit where a proof is out of reach.
    pub fn finish(&mut self, goal: &mut GoalHandle<'_>, observer: &mut dyn Observer) -> Result<()> {
        if !self.is_decided() && self.is_worth_proving(goal, observer)? {
            self.run(goal, observer)?;
        }
        self.judge_first_moves(|next| next.finish(goal, &mut ()))
    }

    /// A large board with no limit gets the default one, and then its proof is estimated.
    fn is_worth_proving(
        &mut self,
        goal: &mut GoalHandle<'_>,
        observer: &mut dyn Observer,
    ) -> Result<bool> {
        let is_sure =
            self.history.is_within_reach || reach::is_always_proved(self.bounds.problem().target());
        if is_sure || self.aim != Aim::Improve || self.clock.is_limited() {
            return Ok(true);
        }
        self.clock.limit = Some(DEFAULT_LIMIT);
        self.run(goal, observer)?;
        self.clock.limit = None;
        let proof = self.forecast_proof(goal)?;
        if self.clock.stop().is_due() {
            return Ok(false);
        }
        self.history.is_within_reach =
            proof.is_none_or(|(_, proof)| reach::is_within_reach(&proof));
        self.history.note_more_time();
        if !self.history.is_within_reach {
            let size = self.bounds.problem().size();
            goal.monitor().warn(message![
                format!(
                    "a proof for this {size} board is out of reach, so it got the default limit of "
                ),
                format!("{DEFAULT_LIMIT:?}; a longer "),
                Setting::new("time-limit"),
                " finds shorter solutions",
            ]);
        }
        Ok(self.history.is_within_reach)
    }

    fn take_steps(
        &mut self,
        goal: &GoalHandle<'_>,
        threads: usize,
        observer: &mut dyn Observer,
    ) -> Result<Option<Pause>> {
        self.clock.resume();
        loop {
            let forward = self.search(Direction::Forward, goal)?;
            forward.heuristic().check()?;
            self.clock.note_expanded(self.work.counts.expanded);
            let is_due = self.clock.stop().is_due();
            let step = if is_due { None } else { schedule::next_step(&self.state(&forward, goal)) };
            let Some(step) = step else { break };
            if !observer.allows(self, &step)? {
                return Ok(Some(Pause::Refused(step)));
            }
            if !step.is_small() || self.clock.seconds() >= QUIET_SECONDS {
                self.report(goal.machine, activity(&step), None, 0);
            }
            match step {
                Step::Reduce { .. } => self.reduce(goal.machine.cores),
                Step::Beam(beam) => self.beam(&beam, goal)?,
                Step::Sample { bound, width } => _ = self.sample(bound, width, goal)?,
                Step::Plan { bound, width, .. } => self.plan(bound, width, goal)?,
                Step::TryAxes { width } => self.try_axes(width, goal)?,
                Step::BestFirst { allowance } => self.best_first(allowance, goal)?,
                Step::Iterate(step) => {
                    _ = self.iterate(&step, Scope::All, threads, goal, observer)?
                }
                Step::Prepare { what, is_shared } => {
                    return Ok(Some(Pause::Prepare(what, is_shared)));
                }
            }
        }
        self.clock.pause();
        Ok(None)
    }

    pub(super) fn prepare(
        &mut self,
        what: Preparation,
        is_shared: bool,
        goal: &mut GoalHandle<'_>,
    ) -> Result<()> {
        let store = &goal.machine.store;
        let (started, built_before) = (Instant::now(), store.time_building());
        let deadlines = Deadlines {
            load: if is_shared { self.clock.total_deadline } else { self.clock.stop().deadline },
            build: self.clock.total_deadline,
            // Another process's build may take any time.
            lock: self.clock.is_timed().then_some(started),
        };
        let prepared = goal.prepare(what, deadlines);
        self.clock.excuse(if is_shared {
            started.elapsed()
        } else {
            store.time_building() - built_before
        });
        match what {
            Preparation::Automaton(_) => self.history.foresight.forecasts.clear(),
            Preparation::Axes(blank) if goal.axes(blank).is_some() => {
                self.history.foresight.axes_upgrades = None
            }
            // They could not be had.
            Preparation::Axes(blank) => self
                .history
                .foresight
                .axes_upgrades
                .iter_mut()
                .for_each(|all| all.retain(|own| own.0 != blank)),
            Preparation::Prices | Preparation::Tables(_) => {}
        }
        self.history.is_preparation_late = in_time(prepared)?.is_none();
        Ok(())
    }
}

fn activity(step: &Step) -> Activity {
    match step {
        Step::Reduce { .. } | Step::Beam(_) => Activity::Beam,
        Step::Sample { .. } | Step::Plan { .. } | Step::TryAxes { .. } => Activity::Planning,
        Step::BestFirst { .. } | Step::Iterate(_) => Activity::Proving,
        Step::Prepare { .. } => Activity::Loading,
    }
}
