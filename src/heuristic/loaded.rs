//! A heuristic that is ready for a search.

use std::{collections::HashSet, sync::Arc};

use super::{Additive, Fitted, Plain};
use crate::{Result, table::Store};

/// A [`Fitted`] heuristic with its tables open.
#[derive(Clone)]
pub(crate) enum Loaded {
    Plain(Plain),
    Tables(Arc<Additive>),
}

impl Loaded {
    /// Builds the tables that are missing.
    pub fn open(heuristic: Fitted, store: &Store) -> Result<Self> {
        Ok(match heuristic {
            Fitted::Plain(plain) => Self::Plain(plain),
            Fitted::Tables(scheme) => Self::Tables(Arc::new(Additive::open(scheme, store)?)),
        })
    }

    pub fn tables(&self) -> Option<&Arc<Additive>> {
        if let Self::Tables(tables) = self { Some(tables) } else { None }
    }

    /// Fails if one of its tables has changed since it was opened.
    pub fn verify_again(&self) -> Result<()> {
        let views = self.tables().into_iter().flat_map(|tables| tables.views.iter().flatten());
        let mut seen = HashSet::new();
        let mut distinct = views.filter(|view| seen.insert(Arc::as_ptr(&view.table)));
        distinct.try_for_each(|view| view.table.verify_again())
    }
}
