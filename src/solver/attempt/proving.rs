//! Raising the lower bound with IDA* iterations.

use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{Attempt, Step};
use crate::{
    Event, Result,
    puzzle::Move,
    search::{
        Counts, Ties,
        ida::{Iteration, Outcome, Sink, until_found},
    },
    solver::{cost, workshop::Workshop},
    system::Monitor,
};

/// About how much larger an iteration is than the one before.
pub(in crate::solver) const GROWTH: f64 = 7.0;

/// Nodes between two progress reports.
const REPORT_EVERY: u64 = 1 << 19;

impl Attempt {
    /// The cost of the iteration at the lower bound, judged by the one before.
    pub(super) fn next_guess(&self) -> f64 {
        self.last_iteration * GROWTH * self.node_cost()
    }

    /// Notes that a whole iteration has found nothing.
    pub(super) fn exclude(&mut self, bound: u32, counts: Counts) {
        self.raise(bound + 2);
        self.last_iteration = counts.expanded as f64;
    }

    pub(in crate::solver) fn iteration_cost(&mut self, shop: &Workshop, bound: u32) -> f64 {
        let at_least =
            self.too_large.filter(|&(from, _)| bound >= from).map_or(0.0, |(_, cost)| cost);
        let guess = self.next_guess();
        if bound == self.lower && at_least == 0.0 && guess <= cost::TRIFLE / 4.0 {
            return guess;
        }
        let side = self.cheaper_side(shop, bound);
        at_least.max(self.size(shop, side, bound) * self.node_cost())
    }

    /// What it would cost to prove the best solution shortest. It needs an engine.
    pub(in crate::solver) fn proof_cost(&mut self, shop: &Workshop) -> f64 {
        let upper = self.ensure_solution();
        if upper == self.lower { 0.0 } else { self.iteration_cost(shop, upper - 2) }
    }

    /// Looks for a solution of at most `bound` moves, and so either finds one or proves a bound.
    pub(super) fn iterate(&mut self, shop: &Workshop, bound: u32, cost: f64, threads: usize) {
        // A guess can be far out, so a step that was taken as cheap is not allowed to get dear.
        let is_modest = cost <= cost::TRIFLE.max(self.spent / 2.0);
        let allowance =
            if is_modest { (10.0 * cost).max(2.0 * cost::TRIFLE) } else { f64::INFINITY };
        let (found, outcome) = until_found(|sink| {
            self.search(shop, Ties::KeepFirst, (bound, cost, allowance), threads, sink)
        });
        if let Some(moves) = found {
            self.offer(moves);
        } else if outcome.is_complete {
            self.exclude(bound, outcome.counts);
        } else if !self.clock.stop().is_due() {
            let spent = outcome.counts.expanded as f64 * self.node_cost();
            // Short of its allowance, it can only have run out of memory.
            self.too_large = Some((bound, if spent >= allowance { spent } else { f64::INFINITY }));
        }
    }

    /// Hands `sink` every solution of the proved length. Says whether it got to the end.
    pub(in crate::solver) fn enumerate(
        &mut self,
        shop: &mut Workshop,
        sink: &Sink<'_>,
    ) -> Result<bool> {
        self.clock.resume();
        let bound = self.lower;
        let cost = loop {
            self.equip(shop)?;
            let side = self.cheaper_side(shop, bound);
            let cost = self.size(shop, side, bound) * self.node_cost();
            match self.plan_step(shop, bound, cost) {
                _ if self.prepare(shop, cost, 0)? => {}
                Some(Step::Plan { .. }) => self.plan(shop, bound)?,
                _ => break cost,
            }
        };
        shop.improve_automaton(Ties::KeepAll, 0.0, &crate::system::Stop::default());
        let outcome =
            self.search(shop, Ties::KeepAll, (bound, cost, f64::INFINITY), shop.threads, sink);
        shop.options.monitor.report(Event::SearchEnded);
        Ok(outcome.is_complete)
    }

    /// Runs one iteration, given its bound, its expected cost and the most it may cost.
    pub(in crate::solver) fn search(
        &mut self,
        shop: &Workshop,
        ties: Ties,
        (bound, cost, allowance): (u32, f64, f64),
        threads: usize,
        sink: &Sink<'_>,
    ) -> Outcome {
        // The automaton may have improved since the cost was estimated.
        let is_long = cost > 100.0 * cost::TRIFLE && allowance.is_infinite();
        let expected = if is_long { self.proof_size(shop, bound) } else { cost / self.node_cost() };
        let side = if cost > cost::TRIFLE / 4.0 { self.cheaper_side(shop, bound) } else { 0 };
        let (side, stop, started) = (&self.sides[side], self.clock.stop(), self.clock.seconds());
        let (expanded, most) = (AtomicU64::new(0), allowance / self.node_cost());
        let progress = |more: u64| {
            let done = expanded.fetch_add(more, Relaxed) + more;
            if done / REPORT_EVERY != (done - more) / REPORT_EVERY {
                let left =
                    (expected / done as f64 - 1.0).max(0.0) * (self.clock.seconds() - started);
                self.report(&shop.options.monitor, Some((bound, left)), done);
            }
            if done as f64 >= most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let (automaton, memory) = (shop.automaton(ties), shop.spare_memory());
        let iteration = Iteration {
            automaton,
            bound,
            expected,
            threads,
            memory,
            stop: &stop,
            progress: &progress,
        };
        let outcome = side
            .engine
            .iterate(&iteration, &|moves| sink(&Move::oriented(moves, side.is_reversed)));
        self.counts += outcome.counts;
        self.spent += outcome.counts.expanded as f64 * self.node_cost();
        outcome
    }

    /// `iteration` is the bound and the seconds left of the one under way, if any.
    pub(in crate::solver) fn report(
        &self,
        monitor: &Monitor,
        iteration: Option<(u32, f64)>,
        expanded: u64,
    ) {
        monitor.report(Event::Searching {
            lower_bound: self.lower,
            best: self.upper(),
            bound: iteration.map(|(bound, _)| bound),
            expanded: self.counts.expanded + expanded,
            seconds: self.clock.seconds(),
            seconds_left: iteration.map(|(_, left)| left).filter(|left| left.is_finite()),
        });
    }
}
