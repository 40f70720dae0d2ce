//! The steps that look for a shorter solution.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use super::{Attempt, node_cost};
use crate::{
    Activity, Result,
    beam::{Beam, BeamSearch, GuessBeam},
    proof::Direction,
    puzzle::Problem,
    reduce::reduce,
    resources::GoalHandle,
    schedule::{BeamStep, Ranking, cost},
    system::Instant,
};

/// Nodes between two progress reports.
const REPORT_EVERY: u64 = 1 << 17;

/// Its paths are those of a search in that direction.
pub(in crate::solver) fn guess_beam(
    problem: &Problem,
    direction: Direction,
    has_opening: bool,
) -> GuessBeam {
    let problem = match direction == Direction::Backward && problem.target().has_free_tiles() {
        true => direction.problem(&problem.to_near_goal()),
        false => direction.problem(problem),
    };
    GuessBeam::new(problem, has_opening)
}

impl Attempt {
    pub(super) fn reduce(&mut self, cores: usize) {
        let started = Instant::now();
        let (moves, counts) = reduce(self.bounds.problem(), self.history.reductions);
        let cost = self.cost_since(started, cores, counts.expanded as f64 * cost::REDUCTION_NODE);
        self.history.note_reduction(cost);
        // It expands no nodes, but a limit on those has to end its repetitions.
        self.clock.stop().take_nodes(cost as usize);
        self.bounds.offer(moves);
        let lower = self.bounds.lower();
        self.bounds.raise_to_one_tile();
        if self.history.reductions == 1 {
            self.bounds.raise_to_axes();
            self.bounds.raise_to_matching();
        }
        self.history.note_skipped(self.bounds.lower() - lower);
    }

    pub(super) fn beam(&mut self, step: &BeamStep, goal: &GoalHandle<'_>) -> Result<()> {
        if step.ranking == Ranking::Heuristic && self.is_by_assignments(goal) {
            return self.in_open_assignments(|own| own.beam(step, goal).map(|()| false));
        }
        let (started, cores) = (Instant::now(), goal.machine.cores);
        let (guess, search);
        let (searcher, widening, per_node): (&dyn BeamSearch, _, _) = match step.ranking {
            Ranking::Guess => {
                guess = guess_beam(self.bounds.problem(), step.direction, step.has_opening);
                (&guess, cost::LEARNED_WIDENING, 1.0)
            }
            Ranking::Heuristic => {
                search = self.search(step.direction, goal)?;
                (search.engine(), 1.0, node_cost(&search))
            }
        };
        let Some(upper) = self.best().filter(|_| !self.is_decided()) else {
            return Ok(());
        };
        let expanded = AtomicU64::new(0);
        let progress = |more: u64| {
            let before = expanded.fetch_add(more, Relaxed);
            if before / REPORT_EVERY != (before + more) / REPORT_EVERY {
                self.report(goal.machine, Activity::Beam, None, before + more);
            }
        };
        let time = Duration::try_from_secs_f64(cost::to_seconds(step.cost, cores))
            .ok()
            .filter(|_| self.clock.is_timed());
        let (moves, counts) = searcher.beam(&Beam {
            automaton: &goal.automaton,
            bound: upper - self.bounds.stride(),
            width: (step.timed_up_to.unwrap_or(step.width) * widening) as usize,
            due: step.timed_up_to.and(time).and_then(|time| started.checked_add(time)),
            stop: &self.clock.stop(),
            progress: &progress,
        });
        let has_gained = moves.is_some();
        if let Some(path) = moves {
            self.bounds.offer(self.bounds.problem().shortened(step.direction.solution(&path)));
        }
        self.work.counts += counts;
        let (busy, by_nodes) = (
            cost::beam_cores(step.width, cores),
            counts.expanded as f64 * cost::BEAM_NODE * per_node / widening,
        );
        self.history.note_beam(step, self.cost_since(started, busy, by_nodes), has_gained);
        Ok(())
    }

    /// Under a time limit the next step has to fit the clock, whatever the speed of this machine.
    fn cost_since(&self, started: Instant, cores: usize, by_nodes: f64) -> f64 {
        let by_clock = cost::of_seconds(started.elapsed().as_secs_f64(), cores);
        if self.clock.is_timed() { by_clock } else { by_nodes }
    }
}
