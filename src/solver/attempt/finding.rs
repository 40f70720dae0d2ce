//! Lowering the best length: reduction first, then ever wider beams from both ends.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::{Duration, Instant},
};

use super::Attempt;
use crate::{
    puzzle::Move,
    search::{
        Ties,
        beam::{Beam, Finder, learned::Learned},
        reduce::reduce,
    },
    solver::{cost, workshop::Workshop},
};

/// On larger boards no beam that can be afforded does better than reduction.
const MAX_BEAM_CELLS: usize = 400;
const FIRST_WIDTH: f64 = 100.0;

#[derive(Default)]
pub(super) struct Beams {
    pub spent: f64,
    /// Of that, what was spent with the present ranking.
    pub spent_lately: f64,
    /// Forward and backward, where the learned guess serves.
    learned: Option<[Learned; 2]>,
    /// The last beam's width, as if it were on tables, and what each unit of that cost.
    width: f64,
    cost_per_width: f64,
    /// The widest beam run in each direction with the present ranking.
    pub widest: [f64; 2],
    /// Whether those were run by an earlier process, whose tables this one has yet to load.
    is_restored: bool,
    count: u64,
    reductions: u64,
}

impl Beams {
    pub fn restore(&mut self, spent: f64, widest: [f64; 2]) {
        (self.spent, self.spent_lately, self.widest) = (spent, spent, widest);
        (self.width, self.is_restored) = (widest[0].max(widest[1]), true);
    }

    /// A better heuristic makes narrow beams worth another try.
    pub fn reconsider(&mut self) {
        if self.learned.is_none() && !self.is_restored {
            (self.width, self.widest, self.spent_lately) = (self.width / 8.0, [0.0; 2], 0.0);
        }
    }
}

impl Attempt {
    /// The length of the best solution, after finding one if need be.
    pub(in crate::solver) fn ensure_solution(&mut self) -> u32 {
        if self.best.is_none() {
            self.reduce_again();
        }
        self.upper().expect("reduction always succeeds")
    }

    fn reduce_again(&mut self) {
        let (moves, counts) = reduce(&self.position, self.beams.reductions);
        self.beams.reductions += 1;
        self.spent += counts.expanded as f64 / 4.0;
        self.offer(moves);
    }

    /// The directions that beams can take: 1 or 2.
    fn directions(&self) -> usize {
        self.beams.learned.as_ref().map_or(self.sides.len(), |both| both.len())
    }

    /// What runs a beam, and how much wider than a beam on tables it can be for the same cost.
    fn finder(&self, direction: usize, prefers_tables: bool) -> (&dyn Finder, f64) {
        match &self.beams.learned {
            Some(both) if !prefers_tables || direction >= self.sides.len() => {
                (&both[direction], cost::LEARNED_WIDENING)
            }
            _ => (&*self.sides[direction].engine, 1.0),
        }
    }

    fn beam_node_cost(&self) -> f64 {
        cost::BEAM_NODE * self.node_cost()
    }

    fn cost_per_width(&self, upper: u32) -> f64 {
        let guess = f64::from(upper) * self.beam_node_cost();
        if self.beams.cost_per_width > 0.0 { self.beams.cost_per_width } else { guess }
    }

    fn widest_beam(&self, shop: &Workshop) -> f64 {
        let widest = |prefers_tables| {
            let (finder, widening) = self.finder(0, prefers_tables);
            finder.widest(shop.spare_memory()) as f64 / widening
        };
        widest(false).min(widest(shop.shelf().can_plan()))
    }

    /// The cost of the next beam, or `None` if none that fits could do better than those before.
    pub(super) fn beam_cost(
        &mut self,
        shop: &Workshop,
        upper: u32,
        affordable: f64,
    ) -> Option<f64> {
        if self.position.size.cells() > MAX_BEAM_CELLS {
            let cost = self.spent / self.beams.reductions as f64;
            return (cost < affordable && self.beams.reductions < 10_000).then_some(cost);
        }
        self.add_reverse(shop);
        if self.beams.learned.is_none() && shop.learns(self.position.size) {
            let both = [self.position.clone(), self.position.reversed()];
            self.beams.learned = Some(both.map(Learned::new));
        }
        let (per_width, sides) = (self.cost_per_width(upper), self.directions() as f64);
        let narrower =
            self.beams.widest[..self.directions()].iter().copied().fold(f64::INFINITY, f64::min);
        let mut width = (self.beams.width * if sides > 1.0 { 1.8 } else { 3.0 }).max(FIRST_WIDTH);
        // Before a deadline, one wide beam each way beats the rest of the series.
        let time_allows = 0.93 * affordable / per_width;
        if time_allows < 12.0 * width {
            let is_last = narrower * 3.0 < self.beams.width;
            width = if is_last { time_allows } else { time_allows / sides };
        }
        width = width.min(self.widest_beam(shop));
        (width >= 1.0 && width > 1.2 * narrower).then_some(width * per_width)
    }

    pub(super) fn beam(&mut self, shop: &Workshop, cost: f64) {
        if self.position.size.cells() > MAX_BEAM_CELLS {
            return self.reduce_again();
        }
        let upper = self.ensure_solution();
        let paid_width = cost / self.cost_per_width(upper);
        let (stop, mut due, mut width) = (self.clock.stop(), None, paid_width);
        if stop.deadline.is_some() && cost > self.affordable(shop) / 3.0 {
            // One of the last beams. It starts too wide, and narrows to fill its time exactly.
            due = Some(
                Instant::now() + Duration::from_secs_f64(cost::to_seconds(cost, shop.threads)),
            );
            width = (2.0 * width).min(self.widest_beam(shop));
        }
        let turn =
            usize::from(self.directions() > 1 && self.beams.widest[1] < self.beams.widest[0]);
        // The guess ranks better, but tables prune at the bound and go wrong on other boards. So
        // each direction takes turns with both, until the last beams before a deadline.
        let is_tables_turn = matches!(self.beams.count % 4, 1 | 2) && due.is_none();
        let (finder, widening) = self.finder(turn, is_tables_turn && shop.shelf().can_plan());
        let expanded = AtomicU64::new(0);
        let progress = |more: u64| {
            let done = expanded.fetch_add(more, Relaxed) + more;
            if more >= 10_000 {
                self.report(&shop.options.monitor, None, done);
            }
        };
        let automaton = shop.automaton(Ties::KeepFirst);
        let beam = Beam {
            automaton,
            bound: upper - 2,
            width: (width * widening) as usize,
            due,
            stop: &stop,
            progress: &progress,
        };
        let started = self.clock.seconds();
        let (moves, counts) = finder.beam(&beam);
        let mut spent = counts.expanded as f64 * self.beam_node_cost() / widening;
        if stop.deadline.is_some() {
            // The next beam has to fit the clock, whatever the speed of this machine and heuristic.
            spent = cost::of_seconds(self.clock.seconds() - started, shop.threads);
        }
        if let Some(moves) = moves {
            self.offer(Move::oriented(&moves, turn == 1));
        }
        self.counts += counts;
        self.spent += spent;
        self.beams.is_restored = false;
        self.beams.count += 1;
        self.beams.spent += spent;
        self.beams.spent_lately += spent;
        // A beam that was narrowed counts as the width it was paid for.
        self.beams.cost_per_width = spent.max(1.0) / paid_width;
        (self.beams.width, self.beams.widest[turn]) = (paid_width, paid_width);
    }
}
