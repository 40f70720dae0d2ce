//! The work on one puzzle: a best solution and a lower bound, pushed together until they meet.
//!
//! Beams lower the best length, `U`. IDA* iterations raise the lower bound, and the one at `U - 2`
//! ends the matter. Each iteration is about eight times the one before, so a beam that misses the
//! optimum is dear, and beams get a fixed share of what that last iteration would cost.

mod finding;
mod proving;
mod resuming;
mod sides;

use finding::Beams;
pub(super) use proving::GROWTH;
pub(super) use resuming::Effort;
use sides::Side;

use super::{Algorithm, Solution, clock::Clock, cost, workshop::Workshop};
use crate::{
    Error, Result,
    puzzle::{Move, Position, Puzzle},
    search::{Counts, Ties},
};

const BEAM_SHARE: f64 = 0.1;
/// Where a proof is shared out, beams get at least this much, and more only up to two shares of it.
const SHARED_BEAMS: f64 = 3e7;
const PLAN_SHARE: f64 = 0.03;
/// Iterations below the last one only show progress, so they get this share of the work so far.
const PROGRESS_SHARE: f64 = 0.06;

/// What to do next, and about how many nodes that costs.
#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    Iterate {
        bound: u32,
        cost: f64,
    },
    Beam {
        cost: f64,
    },
    Plan {
        bound: u32,
        cost: f64,
    },
    /// Nothing more can be done within the limits.
    Rest,
}

impl Step {
    pub fn cost(self) -> f64 {
        match self {
            Self::Iterate { cost, .. } | Self::Beam { cost } | Self::Plan { cost, .. } => cost,
            Self::Rest => 0.0,
        }
    }
}

pub(super) struct Attempt {
    puzzle: Puzzle,
    position: Position,
    pub lower: u32,
    pub best: Option<Vec<Move>>,
    pub counts: Counts,
    pub clock: Clock,
    /// The forward search, and the backward one where there are tables for it.
    sides: Vec<Side>,
    /// The version of the shelf that `sides` came from.
    version: Option<u32>,
    /// The size of the last iteration that was run at the lower bound.
    last_iteration: f64,
    /// An iteration that was given up, and is known to be at least so large.
    too_large: Option<(u32, f64)>,
    beams: Beams,
    plan_rounds: u32,
    plan_spent: f64,
    /// All the work so far, in nodes.
    pub spent: f64,
    /// The most that one step may cost, where others are waiting for their turn.
    pub step_limit: f64,
    /// How many will share the last iteration. Beams are not shared, so they then get less.
    pub processes: usize,
    /// Whether a large board has been judged worth proving, with no limit given.
    pub is_within_reach: bool,
}

impl Attempt {
    /// `puzzle` must be solvable.
    pub fn new(puzzle: &Puzzle, clock: Clock) -> Self {
        let position = puzzle.position();
        Self {
            lower: position.rounded_up(0),
            puzzle: puzzle.clone(),
            position,
            best: None,
            counts: Counts::default(),
            clock,
            sides: Vec::new(),
            version: None,
            last_iteration: 0.0,
            too_large: None,
            beams: Beams::default(),
            plan_rounds: 0,
            plan_spent: 0.0,
            spent: 0.0,
            step_limit: f64::INFINITY,
            processes: 1,
            is_within_reach: false,
        }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    fn upper(&self) -> Option<u32> {
        self.best.as_ref().map(|moves| moves.len() as u32)
    }

    /// By how many moves the best solution may still be too long.
    pub fn gap(&self) -> u32 {
        self.upper().map_or(u32::MAX, |upper| upper - self.lower)
    }

    pub fn offer(&mut self, moves: Vec<Move>) {
        if self.best.as_ref().is_none_or(|best| moves.len() < best.len()) {
            self.best = Some(moves);
        }
    }

    fn raise(&mut self, bound: u32) {
        self.lower = self.lower.max(self.position.rounded_up(bound));
    }

    /// Under `auto`, makes sure that there is some solution, however little time is left.
    pub fn secure(&mut self, algorithm: Algorithm) {
        if self.gap() > 0 && algorithm == Algorithm::Auto {
            self.clock.resume();
            self.ensure_solution();
            self.raise(self.position.manhattan());
            self.clock.pause();
        }
    }

    pub fn finish(mut self, algorithm: Algorithm) -> Solution {
        self.secure(algorithm);
        Solution::new(&self.puzzle, self.best, self.lower, self.counts, self.clock.seconds())
    }

    /// Runs the small iterations, on this thread alone and with the tables at hand. That is all
    /// that most boards of a batch need.
    pub fn try_quickly(&mut self, shop: &Workshop) -> Result<()> {
        self.clock.resume();
        self.equip(shop)?;
        while self.gap() > 0
            && !self.clock.stop().is_due()
            && self.too_large.is_none()
            && self.next_guess() <= cost::TRIFLE
        {
            self.iterate(shop, self.lower, self.next_guess(), 1);
        }
        self.clock.pause();
        Ok(())
    }

    /// Goes on until the puzzle is proved, the time is up, or `wants` turns a step down.
    pub fn run(
        &mut self,
        shop: &mut Workshop,
        waiting: usize,
        mut wants: impl FnMut(&Self, Step) -> bool,
    ) -> Result<()> {
        self.clock.resume();
        let mut result = Ok(true);
        while self.gap() > 0 && !self.clock.stop().is_due() && matches!(result, Ok(true)) {
            result = self.advance(shop, waiting, &mut wants);
        }
        self.clock.pause();
        shop.options.monitor.report(crate::Event::SearchEnded);
        match result {
            Ok(_) | Err(Error::Interrupted) => Ok(()),
            Err(error) => Err(error),
        }
    }

    /// After a run that the clock ended, which may have left no engine, or samples cut short.
    pub fn prepare_to_judge(&mut self, shop: &mut Workshop) -> Result<()> {
        shop.turn_to(self.puzzle.target(), &mut self.clock)?;
        self.sides.iter_mut().for_each(Side::forget_sizes);
        self.equip(shop)
    }

    /// Takes one step, and says whether there may be another.
    fn advance(
        &mut self,
        shop: &mut Workshop,
        waiting: usize,
        wants: &mut impl FnMut(&Self, Step) -> bool,
    ) -> Result<bool> {
        shop.turn_to(self.puzzle.target(), &mut self.clock)?;
        self.equip(shop)?;
        if self.gap() == 0 {
            return Ok(false);
        }
        let step = self.choose(shop);
        let need = step.cost().max(self.likely_need(shop));
        if self.prepare(shop, need, waiting)? {
            return Ok(true);
        }
        if self.gap() == 0 || !wants(self, step) {
            return Ok(false);
        }
        let before = self.spent;
        match step {
            Step::Iterate { bound, cost } => {
                self.improve_automaton(
                    shop,
                    shop.shelf().spent + cost * (1 + waiting.min(1)) as f64,
                );
                self.iterate(shop, bound, cost, shop.threads);
            }
            Step::Beam { cost } => self.beam(shop, cost),
            Step::Plan { bound, .. } => self.plan(shop, bound)?,
            Step::Rest => return Ok(false),
        }
        shop.charge(self.spent - before);
        Ok(true)
    }

    fn improve_automaton(&self, shop: &mut Workshop, ahead: f64) {
        shop.improve_automaton(
            Ties::KeepFirst,
            ahead.min(self.affordable(shop)),
            &self.clock.stop(),
        );
    }

    /// Whether an iteration is so small a part of the work that it is run just to raise the bound.
    pub fn is_incidental(&self, cost: f64) -> bool {
        cost <= cost::TRIFLE.max(self.spent * PROGRESS_SHARE)
    }

    /// Gets better tables if they pay for work of this size, and says whether it did.
    fn prepare(&mut self, shop: &mut Workshop, need: f64, waiting: usize) -> Result<bool> {
        let version = shop.shelf().version;
        shop.prepare(need, waiting, &mut self.clock)?;
        Ok(shop.shelf().version != version)
    }

    /// The nodes that the time left would pay for.
    fn affordable(&self, shop: &Workshop) -> f64 {
        cost::of_seconds(self.clock.stop().seconds_left(), shop.threads).min(self.step_limit)
    }

    /// A cautious guess at the whole proof: the iteration halfway between the bounds.
    fn likely_need(&mut self, shop: &Workshop) -> f64 {
        // Until beams have had a fair try, the best solution says little about the optimum.
        let fair_try = if shop.shelf().can_plan() { 4.0 * cost::TRIFLE } else { cost::TRIFLE };
        match self.upper() {
            Some(upper) if self.beams.spent_lately >= fair_try && shop.shelf().can_climb() => {
                self.iteration_cost(shop, self.lower + (upper - self.lower) / 4 * 2)
            }
            _ => 0.0,
        }
    }

    fn choose(&mut self, shop: &Workshop) -> Step {
        let affordable = self.affordable(shop);
        let next = self.iteration_cost(shop, self.lower);
        let next_iteration = Step::Iterate { bound: self.lower, cost: next };
        if self.is_incidental(next) && next <= affordable / 8.0 {
            return next_iteration;
        }
        if self.too_large.is_some_and(|(_, cost)| cost.is_infinite())
            && shop.options.algorithm == Algorithm::Ida
        {
            return Step::Rest;
        }
        if shop.options.algorithm == Algorithm::Ida {
            return self
                .plan_step(shop, self.lower, next.min(affordable))
                .unwrap_or(next_iteration);
        }
        let upper = self.ensure_solution();
        if upper == self.lower {
            return Step::Rest;
        }
        let last = self.iteration_cost(shop, upper - 2);
        let plan = self.plan_step(shop, upper - 2, last.min(affordable * 4.0));
        if let Some(plan) =
            plan.filter(|plan| plan.cost() + self.plan_spent <= 3.0 * self.beams.spent)
        {
            return plan;
        }
        let beam = self.beam_cost(shop, upper, affordable);
        let is_in_reach = last <= affordable;
        let for_beams =
            (BEAM_SHARE * last).min(SHARED_BEAMS.max(2.0 * last / self.processes as f64));
        match beam {
            Some(cost) if !is_in_reach || self.beams.spent + cost / 2.0 < for_beams => {
                Step::Beam { cost }
            }
            Some(_) => plan.unwrap_or(Step::Iterate { bound: upper - 2, cost: last }),
            // With no wider beam to be had, the best solution may be well off, so go up in order.
            None if next.is_finite() => plan.unwrap_or(next_iteration),
            None => Step::Rest,
        }
    }
}
