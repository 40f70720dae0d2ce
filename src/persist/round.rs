//! The files of a job: the manifest of the present round, and what the workers have made of it.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, BinaryHeap},
    fs, io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::{Identity, Standing, sealed};
use crate::{
    Entry, Error, Move, Result, SavedFault,
    proof::{self, Confirmed, Ledger, SavedIteration},
};

/// A board is cut into pieces about this many times smaller than a share, which evens shares out.
const PIECES_PER_SHARE: f64 = 4.0;

#[derive(Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub identity: Identity,
    pub round: u32,
    pub shares: usize,
    pub boards: Vec<Task>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Task {
    #[serde(flatten)]
    pub entry: Entry,
    pub standing: Standing,
    /// `None` once the board is answered.
    #[serde(rename = "plan")]
    pub iteration: Option<SavedIteration>,
    /// The share of each piece. Of `n` pieces, piece `i` has units `i`, `i + n` and so on.
    pieces: Vec<usize>,
}

/// What one share has done: a ledger and the seconds spent, by board.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Report {
    /// The manifest's checksum.
    #[serde(rename = "plan")]
    pub manifest: u64,
    pub share: usize,
    pub boards: BTreeMap<usize, (Ledger, f64)>,
}

/// All that has come in.
pub(crate) struct Gathered {
    /// By board: the solution found in this round, if any.
    pub found: Vec<Option<Vec<Move>>>,
    pub reports: Vec<Report>,
    /// The shares that some board with no such solution needs, and what is wrong with each.
    pub lacking: Vec<(usize, Error)>,
}

impl Task {
    pub fn new(entry: &Entry, standing: Standing, iteration: Option<SavedIteration>) -> Self {
        Self { entry: entry.clone(), standing, iteration, pieces: Vec::new() }
    }

    pub fn units_of(&self, share: usize) -> Vec<usize> {
        let units = self.iteration.as_ref().map_or(0, SavedIteration::units);
        let own = self.pieces.iter().enumerate().filter(|&(_, &owner)| owner == share);
        own.flat_map(|(piece, _)| (piece..units).step_by(self.pieces.len())).collect()
    }
}

impl Manifest {
    pub fn path(folder: &Path) -> PathBuf {
        folder.join("tilebase.job")
    }

    pub fn deal_and_write(manifest: Confirmed<Self>, folder: &Path) -> Result<()> {
        let mut manifest = manifest.into_inner();
        manifest.deal();
        sealed::write(&Self::path(folder), &manifest)
    }

    /// Deals the iterations' pieces, the largest first, each to the share that has least so far.
    fn deal(&mut self) {
        let cost = |task: &Task| task.iteration.as_ref().map_or(0.0, |own| own.expected.max(1.0));
        let mean = self.boards.iter().map(cost).sum::<f64>() / self.shares as f64;
        let mut pieces = Vec::new();
        for (board, task) in self.boards.iter_mut().enumerate() {
            let most = task.iteration.as_ref().map_or(0, SavedIteration::units).min(self.shares);
            let count = ((PIECES_PER_SHARE * cost(task) / mean).ceil() as usize).min(most);
            pieces.extend((0..count).map(|_| (cost(task) / count as f64, board)));
            task.pieces.clear();
        }
        pieces.sort_by(|a, b| b.0.total_cmp(&a.0));
        // Positive floats are ordered as their bits are.
        let mut loads: BinaryHeap<_> = (1..=self.shares).map(|share| Reverse((0, share))).collect();
        for (cost, board) in pieces {
            let Reverse((load, share)) = &mut *loads.peek_mut().expect("at least one share");
            self.boards[board].pieces.push(*share);
            *load = (f64::from_bits(*load) + cost).to_bits();
        }
    }
}

pub(crate) struct Round {
    pub manifest: Manifest,
    pub checksum: u64,
    /// The manifest's.
    pub path: PathBuf,
    folder: PathBuf,
}

impl Round {
    pub fn read(folder: &Path) -> Result<Self> {
        let path = Manifest::path(folder);
        let read = sealed::read::<Manifest>(&path)?;
        let (manifest, checksum) = read.ok_or(Error::saved(&path, SavedFault::Missing))?;
        let is_dealt = |task: &Task| {
            task.iteration.as_ref().is_none_or(|own| own.units() == 0 || !task.pieces.is_empty())
        };
        if !manifest.boards.iter().all(is_dealt) {
            return Err(Error::saved(&path, SavedFault::Foreign));
        }
        let folder = folder.join(format!("round-{}", manifest.round));
        Ok(Self { manifest, checksum, path, folder })
    }

    /// `kind` is `done` for a report that is final, and `partial` for one that is not.
    pub fn report_path(&self, share: usize, kind: &str) -> PathBuf {
        self.folder.join(format!("share-{share}.{kind}"))
    }

    pub fn write_report(&self, report: Confirmed<Report>, kind: &str) -> Result<()> {
        let report = report.into_inner();
        sealed::write(&self.report_path(report.share, kind), &report)
    }

    pub fn report(&self, share: usize, kind: &str) -> Result<Report> {
        let path = self.report_path(share, kind);
        match sealed::read::<Report>(&path)? {
            None => Err(Error::saved(&path, SavedFault::Missing)),
            Some((report, _)) if (report.manifest, report.share) == (self.checksum, share) => {
                Ok(report)
            }
            Some(_) => Err(Error::saved(&path, SavedFault::Foreign)),
        }
    }

    fn found_path(&self, board: usize) -> PathBuf {
        self.folder.join(format!("board-{}.found", board + 1))
    }

    pub fn announce(&self, board: usize, moves: &[Move]) -> Result<()> {
        sealed::write(&self.found_path(board), &Move::letters(moves))
    }

    /// A solution within this round's bound. It speaks for itself, so a bad file is just ignored:
    /// its finder's share is then incomplete, and finds it again.
    pub fn found(&self, board: usize) -> Option<Vec<Move>> {
        let Task { entry, iteration, standing, .. } = &self.manifest.boards[board];
        let bound = iteration.as_ref()?.bound;
        let (letters, _): (String, _) = sealed::read(&self.found_path(board)).ok()??;
        let lengths = standing.bounds(&entry.puzzle).ok()?.lower() as usize..=bound as usize;
        let moves = proof::replayed(&letters, &entry.puzzle);
        moves.filter(|moves| lengths.contains(&moves.len()))
    }

    pub fn gather(&self) -> Result<Gathered> {
        // A folder that cannot be read is not the same as one with nothing in it yet.
        if let Err(cause) = fs::read_dir(&self.folder)
            && cause.kind() != io::ErrorKind::NotFound
        {
            return Err(Error::storage(&self.folder)(cause));
        }
        let tasks = &self.manifest.boards;
        let found: Vec<_> = (0..tasks.len()).map(|board| self.found(board)).collect();
        let mut boards_of = BTreeMap::<usize, BTreeSet<usize>>::new();
        for (board, task) in tasks.iter().enumerate() {
            task.pieces
                .iter()
                .for_each(|&share| _ = boards_of.entry(share).or_default().insert(board));
        }
        let (mut reports, mut lacking) = (Vec::new(), Vec::new());
        for (share, mut boards) in boards_of {
            boards.retain(|&board| found[board].is_none());
            let covers = |report: &Report, board: &usize| {
                let units = tasks[*board].units_of(share).into_iter();
                report.boards.get(board).is_some_and(|(ledger, _)| ledger.covers(units))
            };
            match self.report(share, "done") {
                Ok(report) if boards.iter().all(|board| covers(&report, board)) => {
                    reports.push(report)
                }
                Ok(_) => {
                    let path = self.report_path(share, "done");
                    lacking.push((share, Error::saved(&path, SavedFault::Incomplete)));
                }
                Err(error) => lacking.extend((!boards.is_empty()).then_some((share, error))),
            }
        }
        Ok(Gathered { found, reports, lacking })
    }
}
