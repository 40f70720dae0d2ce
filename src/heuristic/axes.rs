//! Heuristics that count the vertical and the horizontal moves apart, so that the two add up.
//!
//! Unlike additive tables, they see what the blank's travel costs, which matters on boards that are
//! turned or reversed. Each [`Axis`] is one half.

use std::{collections::BTreeSet, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Additive,
    axis::{Axis, AxisState},
};
use crate::{
    Result,
    puzzle::{Move, Position, Size, Symmetry},
    table::{Deadlines, Store, TableFile, WalkingKey},
};

/// `auto` has no table for an axis of more states. Stored jobs depend on this number.
const MAX_STATES_UNASKED: u32 = 100_000_000;

/// What each axis is worth. Its serde form is part of the format of checkpoints and jobs.
///
/// All but the first change by exactly one with every move, as a two-way search needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum AxisKind {
    Inversions,
    Walking,
    Escapes,
    /// The larger of the inversion distance and the tiles' steps, with the parity of those.
    InversionsOrSteps,
    /// The same, with the walking distance with escapes in place of the steps where its table is small. Long
    /// lines then do without inversions.
    InversionsOrEscapes,
}

impl AxisKind {
    pub fn counts_inversions(self) -> bool {
        !matches!(self, Self::Walking | Self::Escapes)
    }

    pub fn suits_half(self) -> bool {
        self != Self::Inversions
    }

    /// Whether it gives a position and its image the same value. A mirror changes the reading order.
    pub fn respects(self, symmetry: Symmetry) -> bool {
        !self.counts_inversions() || symmetry.flips_both_or_neither()
    }

    /// Whether the tables that it cannot do without are small enough to be numbered.
    pub fn serves(self, size: Size) -> bool {
        self.counts_inversions()
            || size.is_line()
            || self.keys_by_axis(size, 0).iter().all(Option::is_some)
    }

    pub fn keys(self, size: Size, blank_home: usize) -> BTreeSet<WalkingKey> {
        self.keys_by_axis(size, blank_home).into_iter().flatten().map(|(key, _)| key).collect()
    }

    fn keys_by_axis(self, size: Size, blank_home: usize) -> [Option<(WalkingKey, bool)>; 2] {
        let (row, col) = size.row_col(blank_home);
        [(size, row), (size.transposed(), col)].map(|(size, line)| match self {
            Self::Inversions | Self::InversionsOrSteps => None,
            Self::Walking | Self::Escapes => WalkingKey::serving(size, line, self == Self::Escapes),
            Self::InversionsOrEscapes => WalkingKey::serving(size, line, true)
                .filter(|(key, _)| key.states <= MAX_STATES_UNASKED),
        })
    }
}

/// One kind for one goal, with its tables open.
#[derive(Clone)]
pub(crate) struct Axes {
    pub kind: AxisKind,
    pub size: Size,
    pub blank_home: usize,
    /// For the vertical moves, and for the horizontal ones.
    pub both: [Axis; 2],
}

impl Axes {
    /// Builds the tables that are missing.
    pub fn open(
        kind: AxisKind,
        size: Size,
        blank_home: usize,
        store: &Store,
        deadlines: Deadlines,
    ) -> Result<Self> {
        let keys = kind.keys_by_axis(size, blank_home);
        let tables =
            store.open(&keys.iter().flatten().map(|&(key, _)| key).collect(), deadlines)?;
        let axis = |nth: usize| {
            let table = keys[nth].map(|(key, is_flipped)| (tables[&key].clone(), is_flipped));
            Axis::new(kind, size, nth == 0, blank_home, table)
        };
        Ok(Self { kind, size, blank_home, both: [0, 1].map(axis) })
    }

    /// The strongest kind that needs no table.
    pub fn without_tables(size: Size, blank_home: usize) -> Self {
        let kind = AxisKind::InversionsOrSteps;
        let both =
            [true, false].map(|is_vertical| Axis::new(kind, size, is_vertical, blank_home, None));
        Self { kind, size, blank_home, both }
    }

    /// The index of the axis that a move is along.
    #[inline(always)]
    pub fn along(direction: Move) -> usize {
        usize::from(!direction.is_vertical())
    }

    pub fn states(&self, position: &Position) -> [AxisState; 2] {
        assert_eq!(
            (self.size, self.blank_home),
            (position.size, position.blank_home()),
            "the tables are for another size or another goal"
        );
        self.both.each_ref().map(|axis| axis.state(position))
    }

    pub fn value(&self, position: &Position) -> u32 {
        self.states(position).iter().map(|state| state.value).sum()
    }

    /// Those that were made for `position.reversed()`, with the tiles named as `position` names them.
    /// They measure the way back to that position.
    pub fn towards_start(&self, position: &Position) -> Self {
        assert_eq!(self.blank_home, position.blank, "the tables are for another goal");
        let both = self.both.each_ref().map(|axis| axis.renamed(&position.places()));
        Self { both, blank_home: position.blank_home(), ..*self }
    }

    /// Gives each turned position the value that this gives it unturned.
    pub fn turned(&self, symmetry: Symmetry) -> Self {
        let both =
            [0, 1].map(|nth| self.both[nth ^ usize::from(symmetry.transposes())].turned(symmetry));
        Self { both, blank_home: symmetry.cell(self.blank_home), ..*self }
    }

    pub fn files(&self) -> impl Iterator<Item = &Arc<TableFile>> {
        self.both.iter().filter_map(Axis::file)
    }
}

/// The larger of the axes' value and, if it has any, that of additive tables.
pub(crate) struct ByAxes {
    pub axes: Arc<Axes>,
    pub additive: Option<Arc<Additive>>,
}
