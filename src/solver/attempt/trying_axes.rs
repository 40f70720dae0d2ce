//! The step that adds the heuristics by axis to a deep board's searches, if a sample says that they pay.

use std::sync::Arc;

use super::{Attempt, Searches, node_cost};
use crate::{
    Result,
    heuristic::Axes,
    proof::Direction,
    resources::GoalHandle,
    schedule::{Depth, cost},
};

impl Attempt {
    pub(super) fn try_axes(&mut self, width: usize, goal: &GoalHandle<'_>) -> Result<()> {
        if self.is_by_assignments(goal) {
            return self.try_axes_in_assignments(width, goal);
        }
        let (position, mut upgrades) = (self.position().clone(), Vec::new());
        let (depth, blanks) = (Depth::of(&position), [position.blank_home(), position.blank]);
        let mut axes =
            blanks.map(|blank| goal.axes(blank).filter(|_| depth.is_far || depth.is_inverted));
        if axes[0].is_none() && depth.is_inverted {
            axes = blanks.map(|blank| Some(Arc::new(Axes::without_tables(position.size, blank))));
        }
        // Then the backward search would only be the image of the forward one.
        let is_own_reverse = position.reversing_symmetry().is_some();
        axes[1].take_if(|_| is_own_reverse);
        if axes[0].is_some() {
            self.take_if_cheaper(axes, width, goal)?;
        }
        if depth.is_far || self.searches.axes[0].is_some() {
            let wanted = &blanks[..if is_own_reverse { 1 } else { 2 }];
            upgrades
                .extend(wanted.iter().filter_map(|&blank| Some((blank, goal.axes_price(blank)?))));
        }
        self.history.foresight.axes_upgrades = Some(upgrades);
        Ok(())
    }

    /// `axes` are by [`Direction`].
    fn take_if_cheaper(
        &mut self,
        axes: [Option<Arc<Axes>>; 2],
        width: usize,
        goal: &GoalHandle<'_>,
    ) -> Result<()> {
        let before = self.bounds.lower();
        let mut rivals =
            Searches { generation: self.searches.generation, axes, ..Searches::default() };
        for (index, direction) in Direction::BOTH.into_iter().enumerate() {
            if let Some((held, axes)) =
                self.searches.held[index].as_ref().zip(rivals.axes[index].clone())
            {
                let heuristic = goal.machine.using(held.heuristic().with_axes(Some(axes)));
                let search = self.new_search(direction, heuristic, goal)?;
                self.bounds.raise_to_root(&search);
                rivals.held[index] = Some(Arc::new(search));
            }
        }
        let (lower, stride) = (self.bounds.lower(), self.bounds.stride());
        self.history.note_skipped(lower - before);
        let bound = (lower + 2 * stride)
            .min(self.upper().unwrap_or(u32::MAX).saturating_sub(stride))
            .max(lower);
        let cost = |own: &mut Self| {
            let node = node_cost(&*own.search(Direction::Forward, goal)?);
            own.history.note_iteration(2.0 * cost::sample(bound, width, node));
            own.sample(bound, width, goal).map(|forecast| node * forecast.cheapest().1)
        };
        let without = cost(self)?;
        std::mem::swap(&mut self.searches, &mut rivals);
        if cost(self)? < without {
            self.history.note_new_heuristic(self.ranking(goal));
        } else {
            self.searches = rivals;
            self.history.foresight.forecasts.remove(&bound);
        }
        Ok(())
    }
}
