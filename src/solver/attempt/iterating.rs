//! The steps that raise the lower bound: a best-first search, and the one runner of IDA* iterations.

use std::{
    ops::ControlFlow,
    path::PathBuf,
    sync::{Arc, Mutex},
    time::Duration,
};

use super::{Attempt, Observer, in_time, node_cost, reporting::Stopwatch};
use crate::{
    Activity, Error, Move, Result, SavedFault,
    heuristic::Opened,
    kernel::{Automaton, Counts, Ties},
    proof::{Bounds, Cover, Direction, Iteration, Ledger, SavedIteration, Verdict},
    resources::GoalHandle,
    schedule::{
        IterateStep, Route, reach,
        tuning::{BYTES_PER_NODE_TO_GATHER, CHEAP_ITERATION_BYTES, FUTILE_MOVE_WORTH, SMALL_WORK},
    },
    search::{
        BestFirst, TracedIteration,
        ida::{Limits, Outcome, Sink},
    },
    system::{Periodic, Stop},
    table::Deadlines,
};
use rayon::prelude::*;

const REPORT_EVERY: Duration = Duration::from_millis(100);

/// An iteration from a file, and what has been done of it.
pub(super) struct Resumed {
    pub saved: SavedIteration,
    pub ledger: Ledger,
    /// The index of the assignment that it is of, if any.
    pub assignment: Option<usize>,
    /// To blame if the iteration does not fit.
    pub path: PathBuf,
}

/// What to search of an iteration.
#[derive(Clone)]
pub(in crate::solver) enum Scope<'a> {
    /// Every unit, up to the first solution.
    All,
    /// The same for these units.
    Units(Vec<usize>),
    /// Every unit to its end. The sink gets all solutions, and the automaton must leave them all.
    Listing(&'a Sink<'a>, Arc<Automaton>),
}

/// The search below an iteration's top, by this process.
pub(in crate::solver) struct Searched {
    pub expanded: u64,
    pub seconds: f64,
    /// Whether it came to a verdict, or to the end of a listing.
    pub is_complete: bool,
}

impl Attempt {
    pub(super) fn best_first(&mut self, allowance: f64, goal: &GoalHandle<'_>) -> Result<()> {
        self.history.has_tried_best_first = true;
        if self.is_by_assignments(goal) {
            return self.in_open_assignments(|own| {
                own.best_first(allowance, goal).map(|()| own.is_decided())
            });
        }
        let mut search = self.search(Direction::Forward, goal)?;
        if self.is_decided() {
            return Ok(());
        }
        let mut futile = self.bounds.futile_move();
        if self.has_backward(goal) {
            let backward = self.search(Direction::Backward, goal)?;
            let saving = if futile.is_some() { FUTILE_MOVE_WORTH } else { 0.0 };
            if backward.engine().root_mean() > search.engine().root_mean() + saving {
                (search, futile) = (backward, None);
            }
        }
        let mut run = search.engine().best_first(&BestFirst {
            automaton: &goal.automaton,
            lower: self.bounds.lower(),
            upper: self.upper(),
            futile,
            nodes: (allowance / node_cost(&search)) as usize,
            memory: goal.search_memory() / goal.machine.threads as u64,
            stop: &self.clock.stop(),
        });
        self.work.counts += run.counts;
        self.history.note_iteration(run.counts.expanded as f64 * node_cost(&search));
        self.history.note_exhausted(run.counts.expanded as f64 / 2.0);
        self.work.iterations.append(&mut run.iterations);
        self.bounds.take_run(run);
        Ok(())
    }

    pub fn iterate(
        &mut self,
        step: &IterateStep,
        scope: Scope<'_>,
        threads: usize,
        goal: &GoalHandle<'_>,
        observer: &mut dyn Observer,
    ) -> Result<Searched> {
        if self.is_by_assignments(goal) {
            return self.iterate_assignments(step, scope, threads, goal, observer);
        }
        let automaton =
            if let Scope::Listing(_, own) = &scope { own } else { &goal.automaton }.clone();
        let cover = self.cover(step, goal)?;
        let iteration = self.start(&*cover, &automaton, step.bound, step.cost, goal);
        self.search_units(&iteration, scope, (step.allowance, threads), goal, observer)
    }

    /// Takes up the iteration that was [restored](Self::restore). `None` if stopped before it began.
    pub fn resume(
        &mut self,
        scope: Scope<'_>,
        goal: &mut GoalHandle<'_>,
        observer: &mut dyn Observer,
    ) -> Result<Option<Searched>> {
        if let Some(index) = self.resumed.as_mut().and_then(|own| own.assignment.take()) {
            let searched = self.in_assignment(index, |own| own.resume(scope, goal, observer));
            self.gather();
            return searched;
        }
        let resumed = self.resumed.take().expect("one was restored");
        let Some(cover) = in_time(reopen(&resumed, &self.bounds, resumed.saved.bound, goal))?
        else {
            return Ok(None);
        };
        let (Resumed { saved, ledger, path, .. }, goal) = (*resumed, &*goal);
        self.clock.resume();
        let iteration = saved
            .resume(&*cover, &goal.automaton, ledger)
            .map_err(|fault| Error::saved(&path, fault))?;
        self.search_units(&iteration, scope, (f64::INFINITY, goal.machine.threads), goal, observer)
            .map(Some)
    }

    /// The iteration of a step, for other processes to search.
    pub fn share_out(
        &mut self,
        step: &IterateStep,
        goal: &GoalHandle<'_>,
    ) -> Result<SavedIteration> {
        let cover = self.cover(step, goal)?;
        Ok(SavedIteration::new(&self.start(&*cover, &goal.automaton, step.bound, step.cost, goal)))
    }

    /// Takes what other processes have found of the restored iteration: a solution, or else ledgers that
    /// cover it. Returns the next one to share out, unless the bounds have met.
    pub fn conclude_round<'a>(
        &mut self,
        found: Option<Vec<Move>>,
        ledgers: impl Iterator<Item = &'a Ledger>,
        goal: &mut GoalHandle<'_>,
    ) -> Result<Option<SavedIteration>> {
        let (last, before) = (self.resumed.take().expect("one was restored"), self.bounds.clone());
        let blame = |fault| Error::saved(&last.path, fault);
        last.saved.heuristics(&before).map_err(blame)?;
        match found {
            Some(moves) => self.bounds.offer(moves),
            None => self.bounds.exclude(
                last.saved.exhausted(&before, ledgers).ok_or(blame(SavedFault::Incomplete))?,
            ),
        }
        if self.bounds.have_met() {
            return Ok(None);
        }
        let (bound, nodes) = reach::next_round(&self.bounds, last.saved.bound, last.saved.expected);
        let cover = reopen(&last, &before, bound, goal)?;
        let cost = nodes * node_cost(&cover.searches()[0]);
        Ok(Some(SavedIteration::new(&self.start(&*cover, &goal.automaton, bound, cost, goal))))
    }

    /// The searches of a step.
    fn cover(&mut self, step: &IterateStep, goal: &GoalHandle<'_>) -> Result<Arc<dyn Cover>> {
        Ok(match &step.route {
            Route::OneWay(direction) => self.search(*direction, goal)?,
            Route::TwoWay(split) => Arc::new(self.two_way(split, step.bound, goal)?),
        })
    }

    /// Searches the top of an iteration that is likely to have this cost.
    fn start<'a>(
        &mut self,
        cover: &'a dyn Cover,
        automaton: &'a Automaton,
        bound: u32,
        cost: f64,
        goal: &GoalHandle<'_>,
    ) -> Iteration<'a> {
        let node_cost = node_cost(&cover.searches()[0]);
        // The top of a tree is searched without a look at the clock, so it has to suit the time.
        let expected = cost.min(100.0 * self.clock.time(goal.machine.cores).left) / node_cost;
        let expected =
            self.clock.stop().nodes_left().map_or(expected, |left| expected.min(left as f64));
        let iteration = Iteration::new(cover, automaton, bound, expected, goal.search_memory());
        self.work.counts += iteration.top_counts();
        self.clock.note_expanded(self.work.counts.expanded);
        self.history.note_iteration(iteration.top_counts().expanded as f64 * node_cost);
        iteration
    }

    /// Searches on so many threads until that has cost the allowance, and takes in the verdict.
    fn search_units(
        &mut self,
        iteration: &Iteration<'_>,
        scope: Scope<'_>,
        (allowance, threads): (f64, usize),
        goal: &GoalHandle<'_>,
        observer: &mut dyn Observer,
    ) -> Result<Searched> {
        let units = if let Scope::Units(units) = &scope {
            units.clone()
        } else {
            iteration.all_units().collect()
        };
        let (before, stopwatch) =
            (iteration.ledger().counts(), Stopwatch::start(iteration, units.len()));
        let (looks, observer) = (Periodic::new(REPORT_EVERY), Mutex::new(observer));
        let show = |is_last| observer.lock().expect("not poisoned").sees(self, iteration, is_last);
        let most = allowance / node_cost(iteration.search());
        let progress = |expanded: u64| {
            looks.run(|| {
                let under_way =
                    (iteration.bound(), stopwatch.seconds_left(before.expanded, expanded));
                self.report(
                    goal.machine,
                    Activity::Proving,
                    Some(under_way),
                    before.expanded + expanded,
                );
                show(false)
            })?;
            if expanded as f64 >= most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let mut memory = goal.search_memory();
        if allowance.is_finite() {
            memory = CHEAP_ITERATION_BYTES.min(memory / goal.machine.threads as u64);
        }
        let stop = self.clock.stop();
        if !self.clock.is_timed() {
            gather_huge_pages(iteration, &stop);
        }
        let limits = Limits { threads, memory, stop: &stop, progress: &progress };
        let seconds = || stopwatch.started.elapsed().as_secs_f64();
        if let Scope::Listing(sink, _) = scope {
            let Outcome { is_complete, counts } = iteration.list_solutions(&limits, sink)?;
            return Ok(Searched { expanded: counts.expanded, seconds: seconds(), is_complete });
        }
        let (verdict, mut counts) = iteration.run(units, &limits)?;
        looks.finish()?;
        let is_complete = !matches!(verdict, Verdict::Unfinished);
        let searched = Searched { expanded: counts.expanded, seconds: seconds(), is_complete };
        if matches!(scope, Scope::Units(_)) || !is_complete && stop.is_due() {
            _ = show(true)?;
        }
        counts += before;
        self.conclude(iteration, verdict, counts, allowance);
        Ok(searched)
    }

    /// `counts` are of the work below the top.
    fn conclude(
        &mut self,
        iteration: &Iteration<'_>,
        verdict: Verdict,
        mut counts: Counts,
        allowance: f64,
    ) {
        self.work.counts += counts;
        self.history.note_iteration(counts.expanded as f64 * node_cost(iteration.search()));
        counts += iteration.top_counts();
        let (bound, exhausted) =
            (iteration.bound(), matches!(verdict, Verdict::Exhausted(_) | Verdict::NoneFound));
        self.work.iterations.push(TracedIteration::new(
            bound,
            counts,
            iteration.started,
            exhausted,
        ));
        match verdict {
            Verdict::Found(moves) => self.bounds.offer(moves),
            Verdict::Exhausted(proof) => {
                self.bounds.exclude(proof);
                self.history.note_exhausted(counts.expanded as f64);
            }
            Verdict::NoneFound => {
                self.presumed = bound + self.bounds.stride();
                self.history.note_exhausted(counts.expanded as f64);
            }
            Verdict::Unfinished if self.clock.stop().is_due() => {}
            // It has used up its allowance or its memory. With no allowance, that is for good.
            Verdict::Unfinished => self.history.note_given_up(bound, allowance),
        }
    }
}

/// For the iteration's tables, if it is long enough to gain by that.
fn gather_huge_pages(iteration: &Iteration<'_>, stop: &Stop) {
    if iteration.expected() > SMALL_WORK {
        let files = Opened::distinct_files(iteration.heuristics());
        let bytes: u64 = files.iter().map(|file| file.info.bytes()).sum();
        if bytes as f64 <= BYTES_PER_NODE_TO_GATHER * iteration.expected() {
            files.par_iter().filter(|_| !stop.is_due()).for_each(|file| file.gather_huge_pages());
        }
    }
}

/// The searches of a saved iteration at some bound, whose automaton becomes the goal's. It builds the
/// tables that are missing.
fn reopen(
    Resumed { saved, path, .. }: &Resumed,
    bounds: &Bounds,
    bound: u32,
    goal: &mut GoalHandle<'_>,
) -> Result<Arc<dyn Cover>> {
    let (machine, mut opened) = (goal.machine, Vec::new());
    for (heuristic, target) in
        saved.heuristics(bounds).map_err(|fault| Error::saved(path, fault))?
    {
        opened.push(machine.using(heuristic.open(
            &target,
            &machine.store,
            Deadlines::default(),
        )?));
    }
    goal.exact_automaton(Ties::KeepFirst, saved.automaton_length())?;
    saved.cover(bounds.problem(), &opened, bound, machine.simd)
}
