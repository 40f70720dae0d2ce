//! One share of a round.

use std::{collections::BTreeMap, ops::ControlFlow};

use super::Job;
use crate::{
    Activity, Error, Event, Result, SavedFault, Solver,
    persist::{
        round::{Report, Round},
        sealed,
    },
    proof::Verdict,
    resources::Resources,
    search::ida::Limits,
    solver::{
        progress::{REPORT_EVERY, Stopwatch},
        reopened::Reopened,
        saving::SAVE_LEDGER_EVERY,
    },
    system::{Instant, Periodic},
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
        let mut boards = 0..round.manifest.boards.len();
        let worked = solver.with_resources(|resources| {
            boards.try_for_each(|board| search(resources, &round, board, &mut report))
        });
        solver.monitor().report(Event::SearchEnded);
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
fn search(
    resources: &mut Resources,
    round: &Round,
    board: usize,
    report: &mut Report,
) -> Result<()> {
    let task = &round.manifest.boards[board];
    let (ledger, earlier) = report.boards.get(&board).cloned().unwrap_or_default();
    let units = task.units_of(report.share);
    let is_open = !ledger.covers(units.iter().copied()) && round.found(board).is_none();
    let Some(saved) = task.iteration.as_ref().filter(|_| is_open) else { return Ok(()) };
    let started = Instant::now();
    let seconds = || earlier + started.elapsed().as_secs_f64();
    let bounds = task.standing.bounds(&task.entry.puzzle);
    let bounds = bounds.map_err(|fault| Error::saved(&round.path, fault))?;
    let reopened = Reopened::new(saved, &round.path, &bounds, saved.bound(), resources)?;
    let iteration = reopened.resume(ledger)?;

    let (stopwatch, saves) =
        (Stopwatch::start(&iteration, units.len()), Periodic::new(SAVE_LEDGER_EVERY));
    let reports = Periodic::new(REPORT_EVERY);
    let tell = |expanded: u64| {
        resources.monitor().report(Event::Searching {
            moves: None,
            lower_bound: bounds.lower(),
            best: bounds.upper(),
            bound: Some(saved.bound()),
            expanded: stopwatch.expanded_before + expanded,
            seconds: seconds(),
            seconds_left: Some(stopwatch.seconds_left(expanded)),
            activity: Activity::Proving,
            proof_seconds_left: None,
        });
        Ok(ControlFlow::Continue(()))
    };
    let save = || {
        let mut boards = report.boards.clone();
        boards.insert(board, (iteration.ledger(), seconds()));
        sealed::write(&round.report_path(report.share, "partial"), &Report { boards, ..*report })?;
        Ok(if round.found(board).is_some() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        })
    };
    let ran = iteration.run(
        units,
        &Limits {
            threads: resources.threads,
            memory: resources.search_memory(),
            stop: &resources.monitor().stop(),
            progress: &|expanded| {
                reports.run(|| tell(expanded))?;
                saves.run(save)
            },
        },
    );
    report.boards.insert(board, (iteration.ledger(), seconds()));
    if let (Verdict::Found(moves), _) = ran? {
        round.announce(board, &moves)?;
    }
    saves.finish().and(resources.monitor().check())
}
