//! The end of a round.

use super::Job;
use crate::{
    Entry, Error, Request, Result, Solution, Solver,
    persist::{
        round::{Gathered, Manifest, Round, Task},
        sealed,
    },
    proof::Ledger,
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
        let mut call = solver.call(&Request::new())?;
        let in_use = call.watch_tables();
        for (board, (task, found)) in manifest.boards.iter_mut().zip(found).enumerate() {
            let work = reports.iter().filter_map(|report| report.boards.get(&board));
            for (ledger, seconds) in work.clone() {
                task.standing.expanded += ledger.counts().expanded;
                task.standing.generated += ledger.counts().generated;
                task.standing.seconds += seconds;
            }
            let Some(mut attempt) = call.take_up(task, Ledger::default(), &path)? else { continue };
            let ledgers = work.map(|(ledger, _)| ledger);
            let next = call.turn(&task.entry.puzzle, &mut attempt, |attempt, goal| {
                attempt.conclude_round(found, ledgers, goal)
            })?;
            (task.iteration, task.standing) =
                (next.ok_or(Error::Interrupted)?, attempt.standing(false));
        }
        if manifest.boards.iter().any(|task| task.iteration.is_some()) {
            manifest.round += 1;
            let next = Merged::NextRound(manifest.round);
            return Manifest::deal_and_write(in_use.confirm(manifest)?, &self.folder)
                .map(|()| next);
        }
        let results = manifest.boards.into_iter().map(|Task { entry, standing, .. }| {
            Solution::restored(&entry.puzzle, standing, &path).map(|solution| (entry, solution))
        });
        results.collect::<Result<_>>().map(Merged::Finished)
    }
}
