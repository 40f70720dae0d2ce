//! Limits for some calls of a solver, which leave its tables and threads as they are.

use std::{
    ops::{Deref, DerefMut},
    time::Duration,
};

use super::Solver;
use crate::Cancel;

/// Limits for [`Solver::within`]. What is not set here stays as the solver's
/// [`Options`](crate::Options) have it.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    time_limit: Option<Option<Duration>>,
    total_time: Option<Option<Duration>>,
    cancel: Option<Cancel>,
    first_moves: Option<bool>,
}

impl Limits {
    /// Limits that change nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces [`Options::time_limit`](crate::Options::time_limit). `None` lifts it.
    pub fn time_limit(self, limit: impl Into<Option<Duration>>) -> Self {
        Self { time_limit: Some(limit.into()), ..self }
    }

    /// Replaces [`Options::total_time`](crate::Options::total_time). `None` lifts it.
    pub fn total_time(self, budget: impl Into<Option<Duration>>) -> Self {
        Self { total_time: Some(budget.into()), ..self }
    }

    /// Replaces [`Options::first_moves`](crate::Options::first_moves).
    pub fn first_moves(self, first_moves: bool) -> Self {
        Self { first_moves: Some(first_moves), ..self }
    }

    /// A switch that stops only these calls. The solver's own still stops them too.
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }
}

/// A [`Solver`] under [`Limits`], until this is dropped.
#[must_use]
pub struct Limited<'a> {
    solver: &'a mut Solver,
    /// The solver's own time limit, total time, choice of first moves, and switch.
    own: (Option<Duration>, Option<Duration>, bool, Cancel),
}

impl Solver {
    /// This solver under other limits, for one call or several.
    ///
    /// ```
    /// use std::time::Duration;
    /// use tilebase::{Goal, Limits, Options, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::new("1 2 3/5 0 6/7 8 4".parse()?, Goal::Last)?;
    /// let mut solver = Solver::new(Options::new())?;
    /// let hurry = Limits::new().time_limit(Duration::from_millis(40));
    /// assert!(solver.within(hurry).solve(&puzzle)?.moves.is_some());
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn within(&mut self, limits: Limits) -> Limited<'_> {
        let (options, cancel) = (&mut self.options, &mut self.resources.store.monitor.cancel);
        let own = (options.time_limit, options.total_time, options.first_moves, cancel.clone());
        options.first_moves = limits.first_moves.unwrap_or(options.first_moves);
        options.time_limit = limits.time_limit.unwrap_or(options.time_limit);
        options.total_time = limits.total_time.unwrap_or(options.total_time);
        if let Some(other) = limits.cancel {
            *cancel = cancel.or(&other);
        }
        Limited { solver: self, own }
    }
}

impl Deref for Limited<'_> {
    type Target = Solver;

    fn deref(&self) -> &Solver {
        self.solver
    }
}

impl DerefMut for Limited<'_> {
    fn deref_mut(&mut self) -> &mut Solver {
        self.solver
    }
}

impl Drop for Limited<'_> {
    fn drop(&mut self) {
        let Solver { options, resources, .. } = self.solver;
        let cancel = &mut resources.store.monitor.cancel;
        (options.time_limit, options.total_time, options.first_moves, *cancel) = self.own.clone();
    }
}
