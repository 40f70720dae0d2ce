//! A heuristic that is ready for a search.

use std::{collections::HashSet, sync::Arc};

use super::{Additive, Axes, ByAxes, Custom, Description, Plain, Projected};
use crate::{
    Result,
    puzzle::{Problem, Symmetry},
    table::TableFile,
};

/// A [`Description`] with its tables open. Clones share them.
#[derive(Clone)]
pub(crate) enum Opened {
    Plain(Plain),
    Additive(Arc<Additive>),
    Projected(Arc<Projected>),
    ByAxes(Arc<ByAxes>),
    Custom(Arc<Custom>),
}

impl Opened {
    pub fn description(&self) -> Description {
        match self {
            Self::Plain(plain) => Description::Plain(*plain),
            Self::Additive(own) => (&own.scheme).into(),
            Self::Custom(own) => Description::Custom(own.function.clone(), own.goal.clone()),
            Self::Projected(own) => (&own.colourings).into(),
            Self::ByAxes(own) => self.with_axes(None).description().with_axes(own.axes.kind),
        }
    }

    pub fn additive(&self) -> Option<&Arc<Additive>> {
        match self {
            Self::Additive(tables) => Some(tables),
            Self::ByAxes(own) => own.additive.as_ref(),
            _ => None,
        }
    }

    pub fn custom(&self) -> Option<&Custom> {
        if let Self::Custom(own) = self { Some(own) } else { None }
    }

    /// Whether it is the caller's own, and has failed.
    pub fn has_failed(&self) -> bool {
        self.custom().is_some_and(Custom::has_failed)
    }

    /// Fails if it is the caller's own, and has failed.
    pub fn check(&self) -> Result<()> {
        self.custom().map_or(Ok(()), Custom::check)
    }

    pub fn axes(&self) -> Option<&Arc<Axes>> {
        if let Self::ByAxes(own) = self { Some(&own.axes) } else { None }
    }

    /// Its additive tables, with these axes in place of any that it has. Linear conflict stands in for
    /// having neither.
    pub fn with_axes(&self, axes: Option<Arc<Axes>>) -> Self {
        match (axes, self.additive().cloned()) {
            (Some(axes), additive) => Self::ByAxes(Arc::new(ByAxes { axes, additive })),
            (None, Some(tables)) => Self::Additive(tables),
            (None, None) => Self::Plain(Plain::LinearConflict),
        }
    }

    /// Whether it can measure the waste in a half of a two-way search.
    pub fn suits_half(&self) -> bool {
        match self {
            Self::ByAxes(own) => own.axes.kind.suits_half(),
            Self::Additive(own) => own.scheme.suits_half(),
            _ => false,
        }
    }

    /// Gives each turned position the value that this gives it unturned. It must have additive tables or
    /// axes.
    pub fn turned(&self, symmetry: Symmetry) -> Self {
        let tables = self.additive().map(|own| Self::Additive(Arc::new(own.turned(symmetry))));
        tables
            .as_ref()
            .unwrap_or(self)
            .with_axes(self.axes().map(|own| Arc::new(own.turned(symmetry))))
    }

    /// A lower bound. The problem must be solvable, and have the target that this was opened for.
    pub fn value(&self, problem: &Problem) -> Result<u32> {
        let values = match self {
            Self::Plain(plain) => vec![plain.bound(problem)],
            Self::Custom(_) => Vec::new(),
            Self::Additive(own) => {
                let sums = own.sums(problem.standard().expect("its tables add up"))?;
                sums.iter().map(|sum| sum.total).collect()
            }
            Self::Projected(own) => own.distances(problem)?.into_iter().map(u32::from).collect(),
            Self::ByAxes(own) => {
                let sums = own.additive.clone().map(|tables| Self::Additive(tables).value(problem));
                let position = problem.standard().expect("its axes add up");
                vec![own.axes.value(position), sums.transpose()?.unwrap_or(0)]
            }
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
        if let Self::Projected(own) = self {
            return own.views.iter().map(|view| &view.table.file).collect();
        }
        let views = self.additive().into_iter().flat_map(|own| own.views.iter().flatten());
        let axes = self.axes().into_iter().flat_map(|own| own.files());
        views.map(|view| &view.table.file).chain(axes).collect()
    }

    /// If it has tables: an address that only its clones share, and how many of them there are.
    pub fn sharing(&self) -> Option<(usize, usize)> {
        match self {
            Self::Plain(_) | Self::Custom(_) => None,
            Self::Additive(own) => Some((Arc::as_ptr(own).addr(), Arc::strong_count(own))),
            Self::ByAxes(own) => Some((Arc::as_ptr(own).addr(), Arc::strong_count(own))),
            Self::Projected(own) => Some((Arc::as_ptr(own).addr(), Arc::strong_count(own))),
        }
    }
}
