//! A heuristic for one goal, as plain data that can be saved.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Additive, Colourings, Opened, Plain, Projected, Scheme};
use crate::{
    Result,
    puzzle::{CellSet, Target},
    table::{Deadlines, Keys, Store},
};

/// Each partition's groups, or each colouring's colours, as sets of homes.
pub(crate) type Groups = Vec<Vec<CellSet>>;

/// Its serde form is part of the format of checkpoints and jobs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Description {
    Plain(Plain),
    Partitions(Groups),
    Colourings(Groups),
}

impl From<&Scheme> for Description {
    fn from(scheme: &Scheme) -> Self {
        Self::Partitions(scheme.partitions.iter().map(|one| one.groups().to_vec()).collect())
    }
}

impl From<&Colourings> for Description {
    fn from(colourings: &Colourings) -> Self {
        Self::Colourings(colourings.list().iter().map(|one| one.classes().split_off(1)).collect())
    }
}

impl Description {
    /// If it is a sum of tables, and a lower bound for the target.
    pub fn scheme(&self, target: &Target) -> Option<Scheme> {
        let Self::Partitions(groups) = self else { return None };
        Scheme::checked(target.size, target.blank_home, groups).filter(|_| target.is_standard())
    }

    /// The same, if it is a maximum of projection tables.
    pub fn colourings(&self, target: &Target) -> Option<Colourings> {
        let Self::Colourings(groups) = self else { return None };
        Colourings::new(target, groups.clone())
    }

    /// Whether it can be opened for the target. Only one from a file may not.
    pub fn fits(&self, target: &Target) -> bool {
        matches!(self, Self::Plain(_))
            || self.scheme(target).is_some()
            || self.colourings(target).is_some()
    }

    pub fn keys(&self, target: &Target) -> Keys {
        Keys {
            additive: self.scheme(target).map(|own| own.keys()).unwrap_or_default(),
            projections: self.colourings(target).map(|own| own.keys()).unwrap_or_default(),
        }
    }

    /// Builds the tables that are missing.
    pub fn open(&self, target: &Target, store: &Store, deadlines: Deadlines) -> Result<Opened> {
        Ok(match (self, self.scheme(target), self.colourings(target)) {
            (Self::Plain(plain), ..) => Opened::Plain(*plain),
            (_, Some(own), _) => Opened::Additive(Arc::new(Additive::open(own, store, deadlines)?)),
            (.., Some(own)) => Opened::Projected(Arc::new(Projected::open(own, store, deadlines)?)),
            _ => panic!("the heuristic is for another goal"),
        })
    }
}
