//! The steps that raise the lower bound: an IDA* iteration, or a best-first search.

use std::{ops::ControlFlow, sync::Arc};

use super::{Attempt, node_cost};
use crate::{
    Activity, Result,
    kernel::{Automaton, Counts},
    proof::{Cover, Direction, Iteration, TwoWay, Verdict},
    resources::Resources,
    schedule::{
        IterateStep, Route,
        tuning::{CHEAP_ITERATION_BYTES, FUTILE_MOVE_WORTH},
    },
    search::{BestFirst, TracedIteration, ida::Limits},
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
    pub(super) fn best_first(&mut self, allowance: f64, resources: &Resources) -> Result<()> {
        let mut search = self.search(Direction::Forward, resources)?;
        let mut futile = self.bounds.futile_move();
        if self.has_backward(resources) {
            let backward = self.search(Direction::Backward, resources)?;
            let saving = if futile.is_some() { FUTILE_MOVE_WORTH } else { 0.0 };
            if backward.engine().root_mean() > search.engine().root_mean() + saving {
                (search, futile) = (backward, None);
            }
        }
        let mut run = search.engine().best_first(&BestFirst {
            automaton: resources.automaton(),
            position: self.position(),
            lower: self.bounds.lower(),
            upper: self.upper(),
            futile,
            nodes: (allowance / node_cost(&search)) as usize,
            memory: resources.search_memory() / resources.threads as u64,
            stop: &self.clock.stop(),
        });
        run.moves = run.moves.map(|path| search.direction().solution(&path));
        self.counts += run.counts;
        self.history.note_iteration(run.counts.expanded as f64 * node_cost(&search));
        self.history.note_exhausted(run.counts.expanded as f64 / 2.0);
        self.history.has_tried_best_first = true;
        self.iterations.append(&mut run.iterations);
        self.bounds.take_run(run);
        Ok(())
    }

    pub(super) fn iterate(
        &mut self,
        step: &IterateStep,
        threads: usize,
        resources: &Resources,
    ) -> Result<()> {
        let cover = self.cover(step, resources)?;
        let iteration = self.start_iteration(&*cover, resources.automaton(), step, resources);
        let allowance = Allowance { cost: step.allowance, threads };
        let (verdict, counts) = self.with_limits(&iteration, allowance, resources, |limits| {
            iteration.run(iteration.all_units(), limits)
        })?;
        self.conclude(&iteration, verdict, counts, allowance);
        Ok(())
    }

    /// The searches of a step.
    pub fn cover(&mut self, step: &IterateStep, resources: &Resources) -> Result<Arc<dyn Cover>> {
        let split = match step.route {
            Route::OneWay(direction) => return Ok(self.search(direction, resources)?),
            Route::TwoWay(split) => split,
        };
        let mut tables = |direction: Direction| {
            let search = self.search(direction, resources)?;
            let tables = search.heuristic().tables().expect("only tables are split");
            Result::<_>::Ok(Arc::new(tables.with_first(split.partitions[direction as usize])))
        };
        let tables = [tables(Direction::Forward)?, tables(Direction::Backward)?];
        Ok(Arc::new(TwoWay::new(self.position(), tables, step.bound, split.limit, resources.simd)?))
    }

    pub fn start_iteration<'a>(
        &mut self,
        cover: &'a dyn Cover,
        automaton: &'a Automaton,
        step: &IterateStep,
        resources: &Resources,
    ) -> Iteration<'a> {
        let node_cost = node_cost(&cover.searches()[0]);
        // The top of a tree is searched without a look at the clock, so it has to suit the time.
        let expected = step.cost.min(100.0 * self.clock.time(resources.cores).left) / node_cost;
        let iteration =
            Iteration::new(cover, automaton, step.bound, expected, resources.search_memory());
        self.counts += iteration.top_counts();
        self.history.note_iteration(iteration.top_counts().expanded as f64 * node_cost);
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
        let (all, exhausted) =
            ([counts, iteration.top_counts()], matches!(verdict, Verdict::Exhausted(_)));
        let (bound, all) = (iteration.bound(), all.into_iter().sum::<Counts>());
        self.iterations.push(TracedIteration::new(bound, all, iteration.started, exhausted));
        match verdict {
            Verdict::Found(moves) => self.bounds.offer(moves),
            Verdict::Exhausted(proof) => {
                self.bounds.exclude(proof);
                self.history.note_exhausted(all.expanded as f64);
            }
            Verdict::Unfinished if self.clock.stop().is_due() => {}
            // It has used up its allowance or its memory. With no allowance, that is for good.
            Verdict::Unfinished => self.history.note_given_up(bound, allowance.cost),
        }
    }
}
