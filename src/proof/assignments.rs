//! Bounds on each assignment of a problem whose tiles look alike.

use serde::{Deserialize, Serialize};

use super::{Bounds, search::fingerprint};
use crate::heuristic::Plain;

/// Every solution carries out one of the [assignments](crate::puzzle::Problem::assignments), so the least
/// of their lower bounds is one of the problem. That takes them all, so none can be left out or replaced.
pub(crate) struct Assignments {
    /// Of the problem.
    pub(super) fingerprint: u64,
    all: Vec<Bounds>,
}

/// Their lower bounds, as they are written to a file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SavedAssignments(Vec<u32>);

impl Assignments {
    pub fn new(whole: &Bounds) -> Self {
        let start = |problem| {
            let mut own = Bounds::new(problem);
            own.raise(whole.lower());
            own.raise_to_plain(Plain::Manhattan);
            own
        };
        let all = whole.problem().assignments().into_iter().map(start).collect();
        Self { fingerprint: fingerprint(whole.problem()), all }
    }

    pub fn all(&self) -> &[Bounds] {
        &self.all
    }

    /// Of their lower bounds.
    pub(super) fn least(&self) -> u32 {
        self.all.iter().map(Bounds::lower).min().expect("there is an assignment")
    }

    /// Takes newer bounds of one of them.
    pub fn update(&mut self, index: usize, bounds: Bounds) {
        assert!(bounds.problem() == self.all[index].problem(), "they are of another assignment");
        self.all[index] = bounds;
    }

    pub fn saved(&self) -> SavedAssignments {
        SavedAssignments(self.all.iter().map(Bounds::lower).collect())
    }
}

impl SavedAssignments {
    /// `None` if they cannot be those of this problem.
    pub fn restore(&self, whole: &Bounds) -> Option<Assignments> {
        let count = whole.problem().target().assignments();
        let mut own = (count == Some(self.0.len() as f64)).then(|| Assignments::new(whole))?;
        for (bounds, &lower) in own.all.iter_mut().zip(&self.0) {
            bounds.is_possible_length(lower).then(|| bounds.raise(lower))?;
        }
        whole.upper().is_none_or(|upper| own.least() <= upper).then_some(own)
    }
}
