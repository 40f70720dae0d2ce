//! What has been done for a board, and learned on the way. It only steers, and proves nothing.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    BeamStep, Ranking, Route, Upgrade, cost,
    tuning::{INCIDENTAL_SHARE, ITERATION_GROWTH, WIDTH_AFTER_NEW_TABLES},
};
use crate::{plan::split::Split, proof::Direction};

#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    /// All the work so far, in nodes.
    pub(super) spent: f64,
    /// Of that, what better tables would not have made cheaper.
    spent_without_tables: f64,
    /// What spoke for better tables when the last turn ended.
    spent_in_earlier_turns: f64,
    /// The nodes of the last iteration that was finished.
    pub(super) last_iteration: f64,
    /// The bound of an iteration that was given up, and the least that it costs.
    pub(super) given_up: Option<(u32, f64)>,
    pub foresight: Foresight,
    pub has_tried_best_first: bool,
    /// Whether the time is only for finding a solution, as before an estimate.
    pub is_bound_unwanted: bool,
    pub(super) beams: Beams,
    pub reductions: u64,
    pub(super) reduction_cost: f64,
    pub(super) plan_spent: f64,
    /// Whether tables or an automaton could not be had in time, so that the board does without.
    pub is_preparation_late: bool,
    /// Whether a large board has been judged worth proving, with no limit given.
    pub is_within_reach: bool,
}

/// What holds only for the searches in hand.
#[derive(Clone, Debug, Default)]
pub(crate) struct Foresight {
    /// By bound, under the present heuristics and automaton.
    pub forecasts: BTreeMap<u32, Forecast>,
    pub plan_rounds: u32,
    /// Once the axes have been tried with the present tables: the [blanks](super::Preparation::Axes) whose
    /// tables would be worth another try, with their prices.
    pub axes_upgrades: Option<Vec<(usize, Upgrade)>>,
}

/// The size of an iteration, by a sample.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Forecast {
    /// By [`Direction`]. Infinite for one that cannot be searched.
    pub nodes: [f64; 2],
    /// The best two-way search, if one was looked for.
    pub split: Option<Split>,
    pub width: usize,
}

impl Forecast {
    /// With its nodes.
    pub fn cheapest(&self) -> (Route, f64) {
        let index = usize::from(self.nodes[1] < self.nodes[0]);
        match self.split.filter(|split| split.nodes * cost::TWO_WAY_NODE < self.nodes[index]) {
            Some(split) => (Route::TwoWay(split), split.nodes),
            None => (Route::OneWay(Direction::BOTH[index]), self.nodes[index]),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Beams {
    pub count: u64,
    pub spent: f64,
    /// Of that, what was spent with the present ranking.
    pub spent_lately: f64,
    /// What had been spent when one last found a shorter solution.
    pub spent_at_gain: f64,
    /// The last beam's width, and what each unit of that cost.
    pub width: f64,
    pub cost_per_width: Option<f64>,
    /// Whether the last beam was one that fills its time.
    pub was_timed: bool,
    /// Whether it ranked by a guess.
    pub was_guessed: bool,
    /// The widest beam run in each direction with the present ranking.
    pub widest: [f64; 2],
    /// Whether those were run by an earlier process, whose tables this one has yet to load.
    is_restored: bool,
}

/// What a checkpoint keeps of a [`History`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedEffort {
    spent: f64,
    on_beams: f64,
    widest: [f64; 2],
    is_within_reach: bool,
}

impl History {
    /// The work that speaks for better tables. Where those would only raise the lower bound, they
    /// get the share that iterations do for the same purpose.
    pub(super) fn spent_for_tables(&self) -> f64 {
        self.spent - (1.0 - INCIDENTAL_SHARE) * self.spent_without_tables
    }

    /// Forgets what held only for the turn's searches, and returns its work that speaks for tables.
    pub fn end_turn(&mut self) -> f64 {
        self.foresight = Foresight::default();
        let work = self.spent_for_tables();
        work - std::mem::replace(&mut self.spent_in_earlier_turns, work)
    }

    pub fn note_reduction(&mut self, cost: f64) {
        self.spent += cost;
        self.spent_without_tables += cost;
        (self.reductions, self.reduction_cost) = (self.reductions + 1, cost);
    }

    pub fn note_beam(&mut self, beam: &BeamStep, cost: f64, has_gained: bool) {
        let beams = &mut self.beams;
        self.spent += cost;
        if beam.ranking == Ranking::Guess {
            self.spent_without_tables += cost;
        }
        beams.is_restored = false;
        beams.count += 1;
        beams.spent += cost;
        beams.spent_lately += cost;
        beams.spent_at_gain = if has_gained { beams.spent } else { beams.spent_at_gain };
        // A beam that set its own width counts as the width it was paid for.
        beams.cost_per_width = Some(cost.max(1.0) / beam.width);
        (beams.width, beams.widest[beam.direction as usize]) = (beam.width, beam.width);
        beams.was_timed = beam.timed_up_to.is_some();
        beams.was_guessed = beam.ranking == Ranking::Guess;
    }

    pub fn note_plan(&mut self, cost: f64) {
        self.spent += cost;
        self.plan_spent += cost;
        self.foresight.plan_rounds += 1;
    }

    pub fn note_iteration(&mut self, cost: f64) {
        self.spent += cost;
    }

    pub fn note_exhausted(&mut self, nodes: f64) {
        self.last_iteration = nodes;
    }

    /// The lower bound has risen by so many moves with no iteration, and the next is larger for that.
    pub fn note_skipped(&mut self, moves: u32) {
        self.last_iteration =
            self.last_iteration.max(1.0) * ITERATION_GROWTH.powf(f64::from(moves) / 2.0);
    }

    pub fn note_given_up(&mut self, bound: u32, least_cost: f64) {
        self.given_up = Some((bound, least_cost));
    }

    /// A better heuristic makes trees smaller, and narrow beams that rank by it worth another try.
    pub fn note_new_heuristic(&mut self, ranking: Ranking) {
        self.last_iteration /= ITERATION_GROWTH;
        (self.given_up, self.foresight) = Default::default();
        let beams = &mut self.beams;
        if ranking == Ranking::Heuristic && !beams.is_restored {
            beams.width *= WIDTH_AFTER_NEW_TABLES;
            (beams.widest, beams.spent_lately) = ([0.0; 2], 0.0);
        }
    }

    /// The board has been given more time, after that ran out.
    pub fn note_more_time(&mut self) {
        self.foresight.forecasts.clear();
        (self.is_preparation_late, self.beams.was_timed) = (false, false);
    }

    pub fn saved(&self) -> SavedEffort {
        let Self { spent, is_within_reach, .. } = *self;
        SavedEffort {
            spent,
            on_beams: self.beams.spent,
            widest: self.beams.widest,
            is_within_reach,
        }
    }

    pub fn restored(
        &SavedEffort { spent, on_beams, widest, is_within_reach }: &SavedEffort,
    ) -> Self {
        let beams = Beams {
            count: u64::from(on_beams > 0.0),
            spent: on_beams,
            spent_lately: on_beams,
            spent_at_gain: on_beams,
            width: widest[0].max(widest[1]),
            widest,
            is_restored: true,
            ..Beams::default()
        };
        Self { spent, beams, is_within_reach, ..Self::default() }
    }
}
