//! A heuristic that is ready for a search.

use std::{collections::HashSet, sync::Arc};

use super::{Additive, Description, Plain, Projected};
use crate::{Result, puzzle::Problem, table::TableFile};

/// A [`Description`] with its tables open. Clones share them.
#[derive(Clone)]
pub(crate) enum Opened {
    Plain(Plain),
    Additive(Arc<Additive>),
    Projected(Arc<Projected>),
}

impl Opened {
    pub fn description(&self) -> Description {
        match self {
            Self::Plain(plain) => Description::Plain(*plain),
            Self::Additive(own) => (&own.scheme).into(),
            Self::Projected(own) => (&own.colourings).into(),
        }
    }

    pub fn additive(&self) -> Option<&Arc<Additive>> {
        if let Self::Additive(tables) = self { Some(tables) } else { None }
    }

    /// The problem must be solvable, and have the target that this was opened for.
    pub fn value(&self, problem: &Problem) -> Result<u32> {
        let values = match self {
            Self::Plain(plain) => vec![plain.bound(problem)],
            Self::Additive(own) => {
                let sums = own.sums(problem.standard().expect("its tables add up"))?;
                sums.iter().map(|sum| sum.total).collect()
            }
            Self::Projected(own) => own.distances(problem)?.into_iter().map(u32::from).collect(),
        };
        Ok(values.into_iter().max().unwrap_or(0))
    }

    /// The files of some heuristics' tables, each once.
    pub fn distinct_files<'a>(all: impl IntoIterator<Item = &'a Self>) -> Vec<&'a Arc<TableFile>> {
        let mut seen = HashSet::new();
        all.into_iter()
            .flat_map(Self::files)
            .filter(|file| seen.insert(Arc::as_ptr(file)))
            .collect()
    }

    /// Those of its tables, some of them more than once.
    pub fn files(&self) -> Vec<&Arc<TableFile>> {
        match self {
            Self::Plain(_) => Vec::new(),
            Self::Additive(own) => {
                own.views.iter().flatten().map(|view| &view.table.file).collect()
            }
            Self::Projected(own) => own.views.iter().map(|view| &view.table.file).collect(),
        }
    }

    /// If it has tables: an address that only its clones share, and how many of them there are.
    pub fn sharing(&self) -> Option<(usize, usize)> {
        match self {
            Self::Plain(_) => None,
            Self::Additive(own) => Some((Arc::as_ptr(own).addr(), Arc::strong_count(own))),
            Self::Projected(own) => Some((Arc::as_ptr(own).addr(), Arc::strong_count(own))),
        }
    }
}
