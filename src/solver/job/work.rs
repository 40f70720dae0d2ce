//! One share of a round.

use std::{collections::BTreeMap, ops::ControlFlow};

use super::Job;
use crate::{
    Call, Error, Request, Result, SavedFault, Solver,
    persist::round::{Report, Round},
    proof::Iteration,
    solver::{
        Attempt,
        attempt::{Observer, Scope},
        checkpointing::Saves,
    },
    system::Instant,
};

/// What has been done of one share, by all the processes that have worked on it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Share {
    /// The round that it belongs to, counted from 1.
    pub round: u32,
    /// Nodes expanded.
    pub expanded: u64,
    /// The time of its searches, with the loading of their tables.
    pub seconds: f64,
}

impl Job {
    /// Does one share of the present round, counted from 1, or what is left of it. It builds the
    /// tables that it needs. Doing a share twice, even at once, is harmless.
    pub fn work(&self, solver: &mut Solver, share: usize) -> Result<Share> {
        let round = Round::read(&self.folder)?;
        let shares = round.manifest.shares;
        if !(1..=shares).contains(&share) {
            return Err(Error::usage(format!("this job has shares 1 to {shares}, not {share}")));
        }
        let mut report = Report { manifest: round.checksum, share, boards: BTreeMap::new() };
        for kind in ["partial", "done"] {
            match round.report(share, kind) {
                Ok(earlier) => report = earlier,
                Err(newer @ Error::Saved { fault: SavedFault::NewerFormat(_), .. }) => {
                    return Err(newer);
                }
                // Whatever else is wrong with it, doing the share mends it.
                Err(_) => {}
            }
        }
        let mut call = solver.call(&Request::new())?;
        let mut worker = Worker {
            round: &round,
            report,
            saves: Saves::new(&mut call),
            board: 0,
            since: Instant::now(),
        };
        let worked =
            (0..round.manifest.boards.len()).try_for_each(|board| worker.search(&mut call, board));
        worker.save(if worked.is_ok() { "done" } else { "partial" }).and(worked)?;
        let _ = std::fs::remove_file(round.report_path(share, "partial"));
        let boards = worker.report.boards.values();
        Ok(Share {
            round: round.manifest.round,
            expanded: boards.clone().map(|(ledger, _)| ledger.counts().expanded).sum(),
            seconds: boards.fold(0.0, |sum, (_, seconds)| sum + seconds),
        })
    }
}

struct Worker<'a> {
    round: &'a Round,
    report: Report,
    saves: Saves,
    /// The one in hand, and when the report last had its time.
    board: usize,
    since: Instant,
}

impl Worker<'_> {
    /// Searches the share's units of one board, unless some share finds a solution first.
    fn search(&mut self, call: &mut Call<'_>, board: usize) -> Result<()> {
        let (round, task) = (self.round, &self.round.manifest.boards[board]);
        let (ledger, _) = self.report.boards.get(&board).cloned().unwrap_or_default();
        let units = task.units_of(self.report.share);
        if ledger.covers(units.iter().copied()) || round.found(board).is_some() {
            return Ok(());
        }
        let Some(mut attempt) = call.take_up(task, ledger, &round.path)? else { return Ok(()) };
        let before = attempt.bounds().upper();
        (self.board, self.since) = (board, Instant::now());
        call.turn(&task.entry.puzzle, &mut attempt, |attempt, goal| {
            attempt.resume(Scope::Units(units), goal, self)
        })?;
        if let Some(moves) = attempt.bounds().best().filter(|_| attempt.bounds().upper() != before)
        {
            round.announce(board, moves)?;
        }
        call.monitor().check()
    }

    fn save(&mut self, kind: &str) -> Result<()> {
        self.round.write_report(self.saves.confirm(self.report.clone())?, kind)
    }
}

impl Observer for Worker<'_> {
    fn sees(
        &mut self,
        _: &Attempt,
        iteration: &Iteration<'_>,
        is_last: bool,
    ) -> Result<ControlFlow<()>> {
        if is_last || self.saves.is_due() {
            let (ledger, seconds) = self.report.boards.entry(self.board).or_default();
            *ledger = iteration.ledger();
            *seconds += std::mem::replace(&mut self.since, Instant::now()).elapsed().as_secs_f64();
        }
        if self.saves.is_due() {
            self.save("partial")?;
            if self.round.found(self.board).is_some() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}
