//! A heuristic that is ready for a search.

use std::{collections::HashSet, sync::Arc};

use super::{Additive, Fitted, Plain, Projected};
use crate::{Result, table::Store};

/// A [`Fitted`] heuristic with its tables open.
#[derive(Clone)]
pub(crate) enum Loaded {
    Plain(Plain),
    Tables(Arc<Additive>),
    Projections(Arc<Projected>),
}

impl Loaded {
    /// Builds the tables that are missing.
    pub fn open(heuristic: Fitted, store: &Store) -> Result<Self> {
        Ok(match heuristic {
            Fitted::Plain(plain) => Self::Plain(plain),
            Fitted::Tables(scheme) => Self::Tables(Arc::new(Additive::open(scheme, store)?)),
            Fitted::Projections(own) => Self::Projections(Arc::new(Projected::open(own, store)?)),
        })
    }

    pub fn tables(&self) -> Option<&Arc<Additive>> {
        if let Self::Tables(tables) = self { Some(tables) } else { None }
    }

    /// Fails if one of its tables has changed since it was opened.
    pub fn verify_again(&self) -> Result<()> {
        match self {
            Self::Plain(_) => Ok(()),
            Self::Tables(own) => distinct(own.views.iter().flatten().map(|view| &view.table))
                .try_for_each(|table| table.verify_again()),
            Self::Projections(own) => distinct(own.views.iter().map(|view| &view.table))
                .try_for_each(|table| table.verify_again()),
        }
    }
}

fn distinct<'a, T: 'a>(
    tables: impl Iterator<Item = &'a Arc<T>>,
) -> impl Iterator<Item = &'a Arc<T>> {
    let mut seen = HashSet::new();
    tables.filter(move |table| seen.insert(Arc::as_ptr(table)))
}
