//! The two directions of a search, their heuristics, and the planning of those.

use std::collections::BTreeMap;

use super::{Attempt, PLAN_SHARE, Step, proving::GROWTH};
use crate::{
    Result,
    heuristic::Fitted,
    search::{Engine, Ties, planner::Planner, sample::Sampling, with_tables},
    solver::{cost, workshop::Workshop},
};

/// The vector kernel's lanes. Four and sixteen are no faster.
const PARTITIONS: usize = 8;
const MAX_PLAN_ROUNDS: u32 = 9;

pub(super) struct Side {
    pub engine: Box<dyn Engine>,
    pub heuristic: Fitted,
    pub is_reversed: bool,
    planner: Option<Planner>,
    /// The estimated size of iterations by bound, each with the width of its sample.
    sizes: BTreeMap<u32, (f64, usize)>,
}

impl Side {
    fn new(
        engine: Box<dyn Engine>,
        heuristic: Fitted,
        is_reversed: bool,
        planner: Option<Planner>,
    ) -> Self {
        Self { engine, heuristic, is_reversed, planner, sizes: BTreeMap::new() }
    }

    pub fn forget_sizes(&mut self) {
        self.sizes.clear();
    }
}

impl Attempt {
    /// Takes up the shelf's heuristic if it has changed.
    pub(super) fn equip(&mut self, shop: &Workshop) -> Result<()> {
        if self.version != Some(shop.shelf().version) {
            let engine = shop.shelf().engine(&self.position, shop.options.simd())?;
            self.raise(engine.root_value());
            self.sides = vec![Side::new(engine, shop.shelf().fitted(), false, None)];
            self.last_iteration /= if self.version.is_some() { GROWTH } else { 1.0 };
            (self.version, self.too_large, self.plan_rounds) =
                (Some(shop.shelf().version), None, 0);
            self.beams.reconsider();
        }
        Ok(())
    }

    /// Adds the backward search, if the heuristic at hand serves it too.
    pub(super) fn add_reverse(&mut self, shop: &Workshop) {
        if self.sides.len() == 1
            && let Ok(Some(engine)) =
                shop.shelf().reversed_engine(&self.position, shop.options.simd())
        {
            self.raise(engine.root_value());
            self.sides.push(Side::new(engine, shop.shelf().fitted(), true, None));
        }
    }

    pub(super) fn node_cost(&self) -> f64 {
        cost::node(self.sides[0].engine.node_bytes())
    }

    /// The estimated nodes of an iteration. A larger tree is sampled more finely, as long as that
    /// is a small part of the work so far.
    pub(super) fn size(&mut self, shop: &Workshop, side: usize, bound: u32) -> f64 {
        let stop = self.clock.stop();
        let per_width = f64::from(bound.clamp(1, 1000)) * self.node_cost();
        let finest = (self.spent / 50.0 / per_width).clamp(32.0, 8000.0) as usize;
        let Side { engine, sizes, .. } = &mut self.sides[side];
        loop {
            let known = sizes.get(&bound).copied();
            let wanted = known.map_or(32, |(size, _)| ((size / 3000.0) as usize).clamp(32, finest));
            match known {
                Some((size, width)) if 3 * width > wanted || size > 1e15 => return size,
                _ => {
                    let automaton = shop.automaton(Ties::KeepFirst);
                    let sampling =
                        Sampling { automaton, bound, width: wanted, seed: 0, stop: &stop };
                    sizes.insert(bound, (engine.sample(&sampling).size, wanted));
                }
            }
        }
    }

    /// The estimated nodes of the cheaper side, with the automaton as it is now.
    pub(in crate::solver) fn proof_size(&mut self, shop: &Workshop, bound: u32) -> f64 {
        let side = self.cheaper_side(shop, bound);
        self.sides[side].sizes.remove(&bound);
        self.size(shop, side, bound)
    }

    pub(super) fn cheaper_side(&mut self, shop: &Workshop, bound: u32) -> usize {
        usize::from(self.sides.len() > 1 && self.size(shop, 1, bound) < self.size(shop, 0, bound))
    }

    fn plan_width(&self) -> usize {
        40 << self.plan_rounds.min(6)
    }

    /// Another round of planning, if it is likely to pay in an iteration of this cost. The first
    /// round cuts the tree to a quarter or so, and each later one by a few percent.
    pub(super) fn plan_step(&self, shop: &Workshop, bound: u32, iteration: f64) -> Option<Step> {
        let cost = 2.0 * cost::PLAN_ROUND * self.plan_width() as f64;
        let share = if self.plan_rounds == 0 { 10.0 * PLAN_SHARE } else { PLAN_SHARE };
        let pays = self.plan_spent * f64::from(self.plan_rounds.min(1)) + cost <= share * iteration;
        let has_time = cost <= self.affordable(shop) / 8.0;
        (shop.shelf().can_plan() && pays && has_time && self.plan_rounds < MAX_PLAN_ROUNDS)
            .then_some(Step::Plan { bound, cost })
    }

    pub(super) fn plan(&mut self, shop: &mut Workshop, bound: u32) -> Result<()> {
        let (simd, stop, width) = (shop.options.simd(), self.clock.stop(), self.plan_width());
        let positions = [self.position.clone(), self.position.reversed()];
        let mut planners = Vec::new();
        if self.plan_rounds == 0 {
            for (is_reversed, position) in [false, true].into_iter().zip(&positions) {
                let (shelf, store) = shop.shelf_and_store();
                let candidates = shelf.candidates(position.blank_home(), store)?;
                planners.extend(
                    candidates.map(|all| (is_reversed, Planner::new(all, position.clone(), simd))),
                );
            }
        } else {
            let sizes: Vec<_> =
                (0..self.sides.len()).map(|side| self.size(shop, side, bound)).collect();
            let contender = 2.0 * sizes.iter().copied().fold(f64::INFINITY, f64::min);
            for (side, _) in self.sides.iter().zip(sizes).filter(|&(_, size)| size <= contender) {
                planners.extend(side.planner.clone().map(|planner| (side.is_reversed, planner)));
            }
        }
        self.plan_rounds += 1;
        for (is_reversed, mut planner) in planners {
            let (automaton, seed) = (shop.automaton(Ties::KeepFirst), self.plan_rounds.into());
            let sampling = Sampling { automaton, bound, width, seed, stop: &stop };
            if self.plan_rounds == 1 {
                planner.improve(1, 3, &Sampling { width: width / 2, ..sampling })?;
            }
            planner.improve(
                if self.plan_rounds == 1 { 2 } else { PARTITIONS / 2 },
                PARTITIONS,
                &sampling,
            )?;
            self.plan_spent += cost::PLAN_ROUND * width as f64;
            self.spent += cost::PLAN_ROUND * width as f64;
            let tables = planner.heuristic();
            let engine = with_tables(&tables, &positions[usize::from(is_reversed)], simd)?;
            self.raise(engine.root_value());
            let heuristic = Fitted::Tables(tables.scheme.clone());
            self.adopt(shop, Side::new(engine, heuristic, is_reversed, Some(planner)), bound);
        }
        Ok(())
    }

    /// Replaces the side of the same direction, unless the sample has misled the planner.
    fn adopt(&mut self, shop: &Workshop, side: Side, bound: u32) {
        let (old, new) = (usize::from(side.is_reversed), self.sides.len());
        self.sides.push(side);
        if old < new {
            let is_better = self.size(shop, new, bound) < 1.05 * self.size(shop, old, bound);
            let side = self.sides.pop().expect("just pushed");
            if is_better {
                self.sides[old] = side;
            } else if self.sides[old].planner.is_none() {
                self.sides[old].planner = side.planner;
            }
        }
    }
}
