//! What an attempt hands over when its work is saved or shared, and takes back.

use serde::{Deserialize, Serialize};

use super::Attempt;
use crate::{
    heuristic::Fitted,
    puzzle::Move,
    search::Counts,
    solver::{cost, workshop::Workshop},
};

/// The work so far, in nodes. It only steers what is tried next, and proves nothing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::solver) struct Effort {
    spent: f64,
    on_beams: f64,
    /// The widest beam in each direction.
    widest: [f64; 2],
    is_within_reach: bool,
}

impl Attempt {
    pub fn effort(&self) -> Effort {
        Effort {
            spent: self.spent,
            on_beams: self.beams.spent,
            widest: self.beams.widest,
            is_within_reach: self.is_within_reach,
        }
    }

    pub fn restore(
        &mut self,
        lower: u32,
        best: Option<Vec<Move>>,
        counts: Counts,
        seconds: f64,
        effort: &Effort,
    ) {
        self.raise(lower);
        best.into_iter().for_each(|moves| self.offer(moves));
        (self.counts, self.spent) = (counts, effort.spent);
        self.is_within_reach = effort.is_within_reach;
        self.clock.add(seconds);
        self.beams.restore(effort.on_beams, effort.widest);
    }

    /// Settles how the iteration at this bound is to be run by its processes: whether reversed,
    /// under which heuristic, and with how many nodes. The workshop is left with its automaton.
    pub fn settle(&mut self, shop: &mut Workshop, bound: u32) -> (bool, Fitted, f64) {
        let (cost, processes) = (self.iteration_cost(shop, bound), self.processes);
        let each = (cost / processes as f64).max(cost.min(cost::BATCH_AUTOMATON));
        self.improve_automaton(shop, each + if processes == 1 { shop.shelf().spent } else { 0.0 });
        let (expected, side) = (self.proof_size(shop, bound), self.cheaper_side(shop, bound));
        (self.sides[side].is_reversed, self.sides[side].heuristic.clone(), expected)
    }

    /// Takes the outcome of an iteration that was run elsewhere, and was not stopped.
    pub fn take_iteration(
        &mut self,
        bound: u32,
        counts: Counts,
        found: Option<Vec<Move>>,
        is_complete: bool,
    ) {
        self.counts += counts;
        self.spent += counts.expanded as f64;
        match found {
            Some(moves) => self.offer(moves),
            None if is_complete => self.exclude(bound, counts),
            None => self.too_large = Some((bound, f64::INFINITY)),
        }
    }
}
