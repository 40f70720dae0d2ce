//! The first round: each board is taken as far as its one large iteration.

use super::Job;
use crate::{
    Algorithm, Entry, Error, Result, Solver,
    persist::{
        Identity, Standing,
        round::{Manifest, Task},
        sealed,
    },
    proof::SavedIteration,
    resources::Resources,
    schedule::{
        IterateStep,
        tuning::{ESTIMATE_EFFORT, MAX_JOB_NODES},
    },
    solver::Attempt,
};

impl Job {
    /// Plans the proofs of some boards, and deals them into shares of about equal cost. The easiest
    /// are answered at once. If the folder holds this very job already, it is left as it is.
    ///
    /// The solver's heuristic counts. It must have the default algorithm and no time limit.
    pub fn split(&self, solver: &mut Solver, entries: &[Entry], shares: usize) -> Result<()> {
        let options = &solver.options;
        if !(1..=Self::MAX_SHARES).contains(&shares) {
            return Err(Error::usage(format!("ask for 1 to {} shares", Self::MAX_SHARES)));
        }
        if options.algorithm != Algorithm::Auto
            || options.time_limit.or(options.total_time).is_some()
        {
            return Err(Error::usage("a job takes no algorithm and no time limit"));
        }
        entries.iter().try_for_each(|entry| entry.puzzle.check_standard("a job"))?;
        let identity = Identity::new(entries.iter().map(Ok), options.identity())?;
        let _lock = sealed::lock(&self.folder)?;
        if let Some((saved, _)) = sealed::read::<Manifest>(&Manifest::path(&self.folder))? {
            identity.must_equal(&saved.identity, &self.folder)?;
            let other =
                format!("{} holds this job in {} shares", self.folder.display(), saved.shares);
            return if saved.shares == shares { Ok(()) } else { Err(Error::usage(other)) };
        }
        let task = |(index, entry): (usize, &Entry)| {
            let Some(mut attempt) = solver.start(&entry.puzzle, None) else {
                return Ok(Task::new(entry, Standing::default(), None));
            };
            (attempt.processes, attempt.waiting) = (shares, entries.len() - index - 1);
            let iteration = solver.with_resources(|resources| {
                resources.select(&entry.puzzle, None)?;
                large_iteration(&mut attempt, resources, index + 1)
            });
            attempt.end_turn(&mut solver.resources);
            Ok(Task::new(entry, attempt.standing(), iteration?))
        };
        let boards = entries.iter().enumerate().map(task).collect::<Result<_>>()?;
        Manifest { identity, round: 1, shares, boards }.deal_and_write(&self.folder)
    }
}

/// `None` if the board is proved without one. `number` is what an error calls the board.
fn large_iteration(
    attempt: &mut Attempt,
    resources: &mut Resources,
    number: usize,
) -> Result<Option<SavedIteration>> {
    let is_large = |step: &IterateStep| !step.is_incidental;
    let out_of_reach =
        || Error::usage(format!("the proof for board {number} is out of reach of any cluster"));
    let mut step = None;
    // A first look spares a hopeless board its share of beams.
    for effort in [ESTIMATE_EFFORT, f64::INFINITY] {
        step = attempt.run_until(is_large, effort, resources)?;
        let proof = attempt.forecast_proof(resources)?;
        resources.monitor().check()?;
        match proof {
            None => return Ok(None),
            Some((_, forecast)) if forecast.cheapest().1 > MAX_JOB_NODES => {
                return Err(out_of_reach());
            }
            Some(_) => {}
        }
    }
    let step = step.ok_or_else(out_of_reach)?;
    let cover = attempt.cover(&step, resources)?;
    let iteration = attempt.start_iteration(&*cover, resources.automaton(), &step, resources);
    Ok(Some(SavedIteration::new(&iteration, resources.supply().automaton)))
}
