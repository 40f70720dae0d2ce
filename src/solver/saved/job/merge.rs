//! The end of a round.

use super::{
    Job,
    round::{Gathered, Round, Task},
};
use crate::{Entry, Error, Result, Solution, Solver, solver::saved::sealed};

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
        for (&board, (ledger, seconds)) in reports.iter().flat_map(|report| &report.boards) {
            if let Some(task) = manifest.boards.get_mut(board) {
                task.standing.expanded += ledger.counts().expanded;
                task.standing.generated += ledger.counts().generated;
                task.standing.seconds += seconds;
            }
        }
        let Solver { pool, shop, .. } = solver;
        for (task, found) in manifest.boards.iter_mut().zip(found) {
            let (Some(plan), standing) = (task.plan.take(), &mut task.standing) else { continue };
            match &found {
                Some(moves) => standing.offer(moves),
                None => standing.lower_bound = plan.bound + 2,
            }
            let length = standing.length().unwrap_or(u32::MAX);
            if standing.lower_bound < length {
                // A solution at one bound says that the search was above the optimum, or at it.
                let bound = if found.is_some() { length - 2 } else { standing.lower_bound };
                let puzzle = &task.entry.puzzle;
                let (next, top) = pool.install(|| plan.at(shop, puzzle, bound, &path))?;
                standing.expanded += top.expanded;
                standing.generated += top.generated;
                task.plan = Some(next);
            }
        }
        if manifest.boards.iter().any(|task| task.plan.is_some()) {
            manifest.round += 1;
            let next = manifest.round;
            return manifest.deal_and_write(&self.folder).map(|()| Merged::NextRound(next));
        }
        let results = manifest.boards.into_iter().map(|Task { entry, standing, .. }| {
            let solution = standing.solution(&entry.puzzle);
            Ok((entry, solution.map_err(|fault| Error::saved(&path, fault))?))
        });
        results.collect::<Result<_>>().map(Merged::Finished)
    }
}
