//! The walking distance tables that are held for the deep boards of one goal.

use std::{collections::HashMap, sync::Arc};

use super::disk::DiskAllowance;
use crate::{
    Error, Result,
    heuristic::{Axes, AxisKind},
    puzzle::Target,
    schedule::{Upgrade, cost},
    table::{Deadlines, Needs, Store},
};

const KIND: AxisKind = AxisKind::InversionsOrEscapes;

#[derive(Default)]
pub(super) struct AxesTables {
    /// By the cell that a search takes the blank to: the goal's, or that of a board.
    pub held: HashMap<usize, Arc<Axes>>,
    pub bytes: u64,
    has_failed: bool,
}

impl AxesTables {
    /// Of those that are held, with those for the goal and for a board with this blank.
    fn needs(&self, target: &Target, blank: usize, store: &Store) -> Needs {
        let blanks = self.held.keys().copied().chain([target.blank_home, blank]);
        store.needs(&blanks.flat_map(|blank| KIND.keys(target.size, blank)).collect())
    }

    /// `None` if they are held, or cannot be had within so much memory.
    pub fn price(
        &self,
        target: &Target,
        blank: usize,
        store: &Store,
        room: u64,
    ) -> Option<Upgrade> {
        if self.has_failed || self.held.contains_key(&blank) {
            return None;
        }
        let needs = self.needs(target, blank, store);
        let fits =
            needs.mapped + needs.build_memory <= room && (store.may_build || needs.missing == 0);
        let (loading, building) = (cost::loading(&needs), cost::building(&needs));
        (fits && needs.mapped > 0).then_some(Upgrade {
            loading,
            building,
            bytes: needs.mapped,
            is_slight: false,
        })
    }

    /// If the disk or the memory does not allow it, the search goes on without them.
    pub fn load(
        &mut self,
        (target, blank): (&Target, usize),
        store: &Store,
        disk: &mut DiskAllowance,
        deadlines: Deadlines,
    ) -> Result<()> {
        let needs = self.needs(target, blank, store);
        if needs.to_build > disk.left(store) {
            disk.warn(needs.to_build, store);
            return Ok(());
        }
        let open =
            |blank| Ok((blank, Arc::new(Axes::open(KIND, target.size, blank, store, deadlines)?)));
        let opened: Result<Vec<_>> = [target.blank_home, blank].into_iter().map(open).collect();
        disk.spent += needs.to_build.saturating_sub(self.needs(target, blank, store).to_build);
        match opened {
            Ok(opened) => {
                self.held.extend(opened);
                self.bytes = needs.mapped;
            }
            Err(error @ (Error::Storage { .. } | Error::NoRoom { .. })) => {
                store.monitor.warn(error.message().then("; going on with a weaker heuristic"));
                self.has_failed = true;
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }
}
