//! The list of all kinds of table, for code that meets them mixed.

use std::{collections::BTreeSet, path::PathBuf};

use super::{Needs, Store, TableKey, WalkingKey, file::Format, projection::ProjectionKey};
use crate::Result;

pub(super) const FORMATS: [Format; 3] =
    [Format::of::<TableKey>(), Format::of::<ProjectionKey>(), Format::of::<WalkingKey>()];

/// Some tables of any kinds.
#[derive(Clone, Default)]
pub(crate) struct Keys {
    pub additive: BTreeSet<TableKey>,
    pub projections: BTreeSet<ProjectionKey>,
    pub walking: BTreeSet<WalkingKey>,
}

impl Keys {
    pub fn with(mut self, more: Self) -> Self {
        self.additive.extend(more.additive);
        self.projections.extend(more.projections);
        self.walking.extend(more.walking);
        self
    }

    pub fn needs(&self, store: &Store) -> Needs {
        store.needs(&self.additive).with(&self.projections, store).with(&self.walking, store)
    }

    /// Makes sure that the store's folder holds them, and returns their files.
    pub fn provide(&self, store: &Store) -> Result<Vec<PathBuf>> {
        Ok([
            store.provide(&self.additive)?,
            store.provide(&self.projections)?,
            store.provide(&self.walking)?,
        ]
        .concat())
    }
}
