//! One share of a round.

use std::{collections::BTreeMap, ops::ControlFlow, time::Instant};

use super::{
    Job,
    round::{Report, Round},
};
use crate::{
    Error, Event, Result, SavedFault, Solver,
    solver::{
        saved::{plan::Errand, sealed},
        workshop::Workshop,
    },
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
            return Err(Error::Usage(format!("this job has shares 1 to {shares}, not {share}")));
        }
        let mut report = Report { plan: round.checksum, share, boards: BTreeMap::new() };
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
        let Solver { pool, shop, .. } = solver;
        let mut boards = 0..round.manifest.boards.len();
        let worked =
            pool.install(|| boards.try_for_each(|board| search(shop, &round, board, &mut report)));
        shop.options.monitor.report(Event::SearchEnded);
        let partial = round.report_path(share, "partial");
        if let Err(error) = worked {
            // The first error is the one to tell.
            let _ = sealed::write(&partial, &report);
            return Err(error);
        }
        sealed::write(&round.report_path(share, "done"), &report)?;
        let _ = std::fs::remove_file(partial);
        Ok(Share {
            round: round.manifest.round,
            expanded: report.boards.values().map(|(ledger, _)| ledger.counts().expanded).sum(),
            seconds: report
                .boards
                .values()
                .map(|(_, seconds)| seconds)
                .fold(0.0, |sum, more| sum + more),
        })
    }
}

/// Searches the share's units of one board, unless some share finds a solution first.
fn search(shop: &mut Workshop, round: &Round, board: usize, report: &mut Report) -> Result<()> {
    let (task, monitor) = (&round.manifest.boards[board], shop.options.monitor.clone());
    let (mut ledger, earlier) = report.boards.get(&board).cloned().unwrap_or_default();
    let units = task.units_of(report.share);
    let is_open = !ledger.covers(units.iter().copied()) && round.found(board).is_none();
    let Some(plan) = task.plan.as_ref().filter(|_| is_open) else { return Ok(()) };
    let started = Instant::now();
    let seconds = || earlier + started.elapsed().as_secs_f64();
    let errand = Errand {
        units,
        source: &round.path,
        stop: &monitor.stop(),
        save: &|ledger| {
            let mut boards = report.boards.clone();
            boards.insert(board, (ledger, seconds()));
            sealed::write(
                &round.report_path(report.share, "partial"),
                &Report { boards, ..*report },
            )?;
            Ok(if round.found(board).is_some() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        },
        report: &|expanded, left| {
            monitor.report(Event::Searching {
                lower_bound: task.standing.lower_bound,
                best: task.standing.length(),
                bound: Some(plan.bound),
                expanded,
                seconds: seconds(),
                seconds_left: Some(left),
            });
        },
    };
    let found = plan.search(shop, &task.entry.puzzle, &mut ledger, &errand);
    report.boards.insert(board, (ledger, seconds()));
    found?.map_or(Ok(()), |moves| round.announce(board, &moves))?;
    monitor.check()
}
