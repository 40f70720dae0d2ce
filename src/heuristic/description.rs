//! A heuristic for one goal, as plain data that can be saved.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Additive, Axes, AxisKind, ByAxes, Colourings, Custom, Function, Opened, Plain, Projected,
    Scheme,
};
use crate::{
    Result,
    puzzle::{Board, CellSet, Target},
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
    /// The larger of the axes' value and that of the partitions, of which there may be none.
    ByAxes(AxisKind, Groups),
    /// With the goal, whose numbers it is shown. No request saves this.
    #[serde(skip)]
    Custom(Function, Board),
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
    /// With axes too. It must be a sum of tables, or else it is left out.
    pub fn with_axes(self, kind: AxisKind) -> Self {
        Self::ByAxes(kind, if let Self::Partitions(groups) = self { groups } else { Groups::new() })
    }

    /// If it has sums of tables, and those are a lower bound for the target.
    pub fn scheme(&self, target: &Target) -> Option<Scheme> {
        let (Self::Partitions(groups) | Self::ByAxes(_, groups)) = self else { return None };
        Scheme::checked(target.size, target.blank_home, groups).filter(|_| target.is_standard())
    }

    /// The same, if it is a maximum of projection tables.
    pub fn colourings(&self, target: &Target) -> Option<Colourings> {
        let Self::Colourings(groups) = self else { return None };
        Colourings::new(target, groups.clone())
    }

    /// Whether it can be opened for the target. Only one from a file may not.
    pub fn fits(&self, target: &Target) -> bool {
        match self {
            Self::Plain(_) => true,
            Self::Custom(..) => target.is_standard(),
            Self::Partitions(_) => self.scheme(target).is_some(),
            Self::Colourings(_) => self.colourings(target).is_some(),
            Self::ByAxes(kind, groups) => {
                let has_sums = groups.is_empty() || self.scheme(target).is_some();
                target.is_standard() && kind.serves(target.size) && has_sums
            }
        }
    }

    /// Whether it can measure the waste in a half of a two-way search.
    pub fn suits_half(&self, target: &Target) -> bool {
        match self {
            Self::ByAxes(kind, _) => kind.suits_half() && self.fits(target),
            _ => self.scheme(target).is_some_and(|own| own.suits_half()),
        }
    }

    pub fn keys(&self, target: &Target) -> Keys {
        Keys {
            additive: self.scheme(target).map(|own| own.keys()).unwrap_or_default(),
            projections: self.colourings(target).map(|own| own.keys()).unwrap_or_default(),
            walking: match self {
                Self::ByAxes(kind, _) => kind.keys(target.size, target.blank_home),
                _ => Default::default(),
            },
        }
    }

    /// Builds the tables that are missing.
    pub fn open(&self, target: &Target, store: &Store, deadlines: Deadlines) -> Result<Opened> {
        let additive = self.scheme(target).map(|own| Additive::open(own, store, deadlines));
        Ok(match (self, additive.transpose()?.map(Arc::new), self.colourings(target)) {
            (Self::Plain(plain), ..) => Opened::Plain(*plain),
            (Self::Custom(function, goal), ..) => {
                Opened::Custom(Arc::new(Custom::new(function.clone(), goal.clone())))
            }
            (Self::ByAxes(kind, _), additive, _) => {
                let axes =
                    Arc::new(Axes::open(*kind, target.size, target.blank_home, store, deadlines)?);
                Opened::ByAxes(Arc::new(ByAxes { axes, additive }))
            }
            (_, Some(own), _) => Opened::Additive(own),
            (.., Some(own)) => Opened::Projected(Arc::new(Projected::open(own, store, deadlines)?)),
            _ => panic!("the heuristic is for another goal"),
        })
    }
}
