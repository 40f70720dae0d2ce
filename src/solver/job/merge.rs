//! The end of a round.

use std::path::Path;

use super::Job;
use crate::{
    Entry, Error, Move, Result, SavedFault, Solution, Solver,
    persist::{
        round::{Gathered, Report, Round, Task},
        sealed,
    },
    proof::{Iteration, SavedIteration},
    resources::Resources,
    schedule::tuning::ITERATION_GROWTH,
    solver::reopened::Reopened,
};

/// Where a job stands.
#[derive(Debug)]
#[non_exhaustive]
pub enum Merged {
    /// Every board is answered. A solution's time is that of all its shares together.
    Finished(Vec<(Entry, Solution)>),
    /// These shares have to be done, or done again. Each comes with what is wrong with its file.
    Lacking(Vec<(usize, Error)>),
    /// The round with this number is needed, and has been prepared.
    NextRound(u32),
}

impl Job {
    /// Puts the shares of the present round together. A bound counts as proved only when every unit
    /// of its iteration is in the report of the share that it was dealt to.
    pub fn merge(&self, solver: &mut Solver) -> Result<Merged> {
        // Read once before the lock, which would create a mistyped folder.
        Round::read(&self.folder)?;
        let (_lock, round) = (sealed::lock(&self.folder)?, Round::read(&self.folder)?);
        let Gathered { found, reports, lacking } = round.gather()?;
        if !lacking.is_empty() {
            return Ok(Merged::Lacking(lacking));
        }
        let Round { mut manifest, path, .. } = round;
        for (board, (task, found)) in manifest.boards.iter_mut().zip(found).enumerate() {
            solver.with_resources(|resources| {
                advance(task, board, found, &reports, &path, resources)
            })?;
        }
        if manifest.boards.iter().any(|task| task.iteration.is_some()) {
            manifest.round += 1;
            let next = manifest.round;
            return manifest.deal_and_write(&self.folder).map(|()| Merged::NextRound(next));
        }
        let results = manifest.boards.into_iter().map(|Task { entry, standing, .. }| {
            Solution::restored(&entry.puzzle, &standing, &path).map(|solution| (entry, solution))
        });
        results.collect::<Result<_>>().map(Merged::Finished)
    }
}

/// Moves a board's bounds by what the round has shown, and gives it its next iteration if they have
/// not met. `path` is the manifest's.
fn advance(
    task: &mut Task,
    board: usize,
    found: Option<Vec<Move>>,
    reports: &[Report],
    path: &Path,
    resources: &mut Resources,
) -> Result<()> {
    let (Some(saved), standing) = (task.iteration.take(), &mut task.standing) else {
        return Ok(());
    };
    let work = reports.iter().filter_map(|report| report.boards.get(&board));
    for (ledger, seconds) in work.clone() {
        standing.add_counts(ledger.counts());
        standing.seconds += seconds;
    }
    let blame = |fault| Error::saved(path, fault);
    let before = standing.bounds(&task.entry.puzzle).map_err(blame)?;
    saved.heuristics(&before).map_err(blame)?;
    let (mut bounds, stride) = (before.clone(), before.stride());
    let next_bound = match found {
        // A solution at one bound says that the search was above the optimum, or at it.
        Some(moves) => {
            let length = moves.len() as u32;
            bounds.offer(moves);
            length.saturating_sub(stride)
        }
        None => {
            let proof = saved.exhausted(&bounds, work.map(|(ledger, _)| ledger));
            bounds.exclude(proof.ok_or(blame(SavedFault::Incomplete))?);
            bounds.lower()
        }
    };
    standing.bounds = bounds.saved();
    if !bounds.have_met() {
        let Reopened { cover, automaton, .. } =
            Reopened::new(&saved, path, &before, next_bound, resources)?;
        let steps = (f64::from(next_bound) - f64::from(saved.bound())) / f64::from(stride);
        let expected = saved.expected() * ITERATION_GROWTH.powf(steps);
        let next =
            Iteration::new(&*cover, &automaton, next_bound, expected, resources.search_memory());
        standing.add_counts(next.top_counts());
        task.iteration = Some(SavedIteration::new(&next, saved.automaton_length()));
    }
    Ok(())
}
