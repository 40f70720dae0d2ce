//! The first round: each board is taken as far as its one large iteration.

use super::Job;
use crate::{
    Call, Entry, Error, Result,
    error::check_standard,
    persist::{
        Identifier, Standing,
        round::{Manifest, Task},
        sealed,
    },
    proof::SavedIteration,
    resources::GoalHandle,
    schedule::tuning::{ESTIMATE_EFFORT, MAX_JOB_NODES},
    solver::Attempt,
};

impl Job {
    /// Plans the proofs of some boards, and deals them into shares of about equal cost. The easiest
    /// are answered at once. If the folder holds this very job already, it is left as it is.
    ///
    /// The call's request may name a heuristic.
    pub fn split(&self, mut call: Call<'_>, entries: &[Entry], shares: usize) -> Result<()> {
        if !(1..=Self::MAX_SHARES).contains(&shares) {
            return Err(Error::usage(format!("ask for 1 to {} shares", Self::MAX_SHARES)));
        }
        call.request.check_for("a job", &["heuristic"])?;
        entries.iter().try_for_each(|entry| check_standard(&entry.puzzle, "a job"))?;
        let mut identifier = Identifier::new(&call.request);
        entries.iter().for_each(|entry| identifier.add(&entry.puzzle));
        let _lock = sealed::lock(&self.folder)?;
        if let Some((saved, _)) = sealed::read::<Manifest>(&Manifest::path(&self.folder))? {
            identifier.must_be(&saved.identity, &self.folder)?;
            let other =
                format!("{} holds this job in {} shares", self.folder.display(), saved.shares);
            return if saved.shares == shares { Ok(()) } else { Err(Error::usage(other)) };
        }
        let in_use = call.watch_tables();
        let task = |(index, entry): (usize, &Entry)| {
            let Some(mut attempt) = call.start(&entry.puzzle, None) else {
                return Ok(Task::new(entry, Standing::default(), None));
            };
            attempt.expect(entries.len() - index - 1, shares);
            let iteration = call.turn(&entry.puzzle, &mut attempt, |attempt, goal| {
                large_iteration(attempt, goal, index + 1)
            })?;
            Ok(Task::new(entry, attempt.standing(false), iteration.ok_or(Error::Interrupted)?))
        };
        let boards = entries.iter().enumerate().map(task).collect::<Result<_>>()?;
        let manifest = Manifest { identity: identifier.identity(), round: 1, shares, boards };
        Manifest::deal_and_write(in_use.confirm(manifest)?, &self.folder)
    }
}

/// `None` if the board is proved without one. `number` is what an error calls the board.
fn large_iteration(
    attempt: &mut Attempt,
    goal: &mut GoalHandle<'_>,
    number: usize,
) -> Result<Option<SavedIteration>> {
    let out_of_reach =
        || Error::usage(format!("the proof for board {number} is out of reach of any cluster"));
    let mut step = None;
    // A first look spares a hopeless board its share of beams.
    for effort in [ESTIMATE_EFFORT, f64::INFINITY] {
        step = attempt.stop_short(|step| !step.is_incidental, effort, goal)?;
        let proof = attempt.forecast_proof(goal)?;
        goal.monitor().check()?;
        match proof {
            None => return Ok(None),
            Some((_, forecast)) if forecast.cheapest().1 > MAX_JOB_NODES => {
                return Err(out_of_reach());
            }
            Some(_) => {}
        }
    }
    attempt.share_out(&step.ok_or_else(out_of_reach)?, goal).map(Some)
}
