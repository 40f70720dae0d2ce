//! The folder of a batch that can be killed at any moment and taken up again.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Identifier, Identity, Standing, journal::Journal, sealed};
use crate::{
    Error, Result, SavedFault,
    proof::{Confirmed, Ledger, SavedAssignments, SavedIteration},
    schedule::SavedEffort,
};

/// The work on the board in hand.
pub(crate) struct InHand {
    pub standing: Standing,
    pub effort: SavedEffort,
    /// The iteration under way, if it is a long one. `standing` leaves out its ledger's nodes.
    pub iteration: Option<(SavedIteration, Ledger)>,
    /// Where alike tiles' assignments are searched: their bounds, and the one that the iteration is of.
    pub assignments: Option<(SavedAssignments, Option<usize>)>,
}

/// What has been done since the last save.
#[derive(Default)]
pub(crate) struct Progress {
    /// Each with its place in the input, from 0 on.
    pub finished: Vec<(usize, Standing)>,
    /// On the board after all that are finished.
    pub in_hand: Option<InHand>,
}

#[derive(Serialize, Deserialize)]
struct Current {
    run: u64,
    index: usize,
    standing: Standing,
    effort: SavedEffort,
    iteration: Option<(SavedIteration, Ledger)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    assignments: Option<(SavedAssignments, Option<usize>)>,
}

pub(crate) struct Checkpoint {
    pub journal: Journal,
    /// The checksum of the identity.
    run: u64,
    pub current_path: PathBuf,
    /// As it was found, until its board comes up.
    found: Option<Current>,
}

impl Checkpoint {
    /// Refuses a folder that holds other work, and changes nothing in it.
    pub fn open(folder: &Path, identifier: &Identifier) -> Result<Self> {
        let (lock, path) = (sealed::lock(folder)?, folder.join("tilebase.checkpoint"));
        let (saved, run) = match sealed::read::<Identity>(&path)? {
            Some(found) => found,
            None => {
                sealed::write(&path, &identifier.identity())?;
                sealed::read(&path)?.ok_or(Error::saved(&path, SavedFault::Missing))?
            }
        };
        identifier.must_be(&saved, folder)?;
        let current_path = folder.join("tilebase.current");
        let found = sealed::read::<Current>(&current_path)?.map(|(current, _)| current);
        if found.as_ref().is_some_and(|current| current.run != run) {
            return Err(Error::saved(&current_path, SavedFault::Foreign));
        }
        let journal = Journal::open(folder.join("tilebase.finished"), run, lock)?;
        Ok(Self { journal, run, current_path, found })
    }

    /// What an earlier process had done for the board with this index, if that was its last.
    pub fn take_in_hand(&mut self, index: usize) -> Option<InHand> {
        let Current { standing, effort, iteration, assignments, .. } =
            self.found.take_if(|current| current.index == index)?;
        Some(InHand { standing, effort, iteration, assignments })
    }

    pub fn save(&mut self, progress: Confirmed<Progress>) -> Result<()> {
        let Progress { finished, in_hand } = progress.into_inner();
        self.journal.add(finished)?;
        let Some(InHand { standing, effort, iteration, assignments }) = in_hand else {
            return Ok(());
        };
        let (run, index) = (self.run, self.journal.boards);
        sealed::write(
            &self.current_path,
            &Current { run, index, standing, effort, iteration, assignments },
        )
    }
}
