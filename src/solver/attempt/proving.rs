//! The step that raises the lower bound: an IDA* iteration.

use std::ops::ControlFlow;

use super::{Attempt, node_cost};
use crate::{
    Activity, Result,
    proof::{Iteration, Search, Verdict},
    resources::Resources,
    schedule::{IterateStep, tuning::CHEAP_ITERATION_BYTES},
    search::{Automaton, Counts, ida::Limits},
    solver::progress::{REPORT_EVERY, Stopwatch},
    system::Periodic,
};

/// What an iteration of an attempt may use.
#[derive(Clone, Copy)]
pub(in crate::solver) struct Allowance {
    pub cost: f64,
    pub threads: usize,
}

impl Attempt {
    pub(super) fn iterate(
        &mut self,
        step: &IterateStep,
        threads: usize,
        resources: &Resources,
    ) -> Result<()> {
        let search = self.search(step.direction, resources)?;
        let iteration = self.start_iteration(&search, resources.automaton(), step, resources);
        let allowance = Allowance { cost: step.allowance, threads };
        let (verdict, counts) = self.with_limits(&iteration, allowance, resources, |limits| {
            iteration.run(iteration.all_units(), limits)
        })?;
        self.conclude(&iteration, verdict, counts, allowance);
        Ok(())
    }

    pub fn start_iteration<'a>(
        &mut self,
        search: &'a Search,
        automaton: &'a Automaton,
        step: &IterateStep,
        resources: &Resources,
    ) -> Iteration<'a> {
        // The top of a tree is searched without a look at the clock, so it has to suit the time.
        let expected =
            step.cost.min(100.0 * self.clock.time(resources.cores).left) / node_cost(search);
        let iteration =
            Iteration::new(search, automaton, step.bound, expected, resources.search_memory());
        self.counts += iteration.top_counts();
        self.history.note_iteration(iteration.top_counts().expanded as f64 * node_cost(search));
        iteration
    }

    /// Gives `run` the limits of this attempt and of the allowance, which also report progress.
    pub fn with_limits<T>(
        &self,
        iteration: &Iteration<'_>,
        allowance: Allowance,
        resources: &Resources,
        run: impl FnOnce(&Limits<'_>) -> T,
    ) -> T {
        let (stopwatch, reports) =
            (Stopwatch::start(iteration, iteration.all_units().len()), Periodic::new(REPORT_EVERY));
        let most = allowance.cost / node_cost(iteration.search());
        let progress = |expanded: u64| {
            reports.run(|| {
                let under_way = Some((iteration.bound(), stopwatch.seconds_left(expanded)));
                self.report(
                    resources,
                    Activity::Proving,
                    under_way,
                    stopwatch.expanded_before + expanded,
                );
                Ok(ControlFlow::Continue(()))
            })?;
            if expanded as f64 >= most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let mut memory = resources.search_memory();
        if allowance.cost.is_finite() {
            memory = CHEAP_ITERATION_BYTES.min(memory / resources.threads as u64);
        }
        run(&Limits {
            threads: allowance.threads,
            memory,
            stop: &self.clock.stop(),
            progress: &progress,
        })
    }

    /// Takes in how an iteration ended, and its work below the top.
    pub fn conclude(
        &mut self,
        iteration: &Iteration<'_>,
        verdict: Verdict,
        counts: Counts,
        allowance: Allowance,
    ) {
        self.counts += counts;
        self.history.note_iteration(counts.expanded as f64 * node_cost(iteration.search()));
        match verdict {
            Verdict::Found(moves) => self.bounds.offer(moves),
            Verdict::Exhausted(proof) => {
                self.bounds.exclude(proof);
                self.history
                    .note_exhausted((counts.expanded + iteration.top_counts().expanded) as f64);
            }
            Verdict::Unfinished if self.clock.stop().is_due() => {}
            // It has used up its allowance or its memory. With no allowance, that is for good.
            Verdict::Unfinished => self.history.note_given_up(iteration.bound(), allowance.cost),
        }
    }
}
