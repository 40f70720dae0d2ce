//! The partitions and colourings in pdb/, and which partitions suit a board.

use std::ops::RangeInclusive;

use super::{PartitionFile, Scheme, generate};
use crate::{
    puzzle::{Board, MAX_SET_CELLS},
    table::{Layout, MAX_GROUP},
};

macro_rules! presets {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../pdb/", $name, ".toml")))),*] };
}

pub(crate) const PRESETS: [(&str, &str); 10] = presets![
    "3x3",
    "5-5-5",
    "6-6-3",
    "7-8",
    "6-6-6-6",
    "5x5",
    "7-7-6-4",
    "8-6-6-4",
    "4x4-multi",
    "4x4-multi-large"
];

pub(crate) fn named(name: &str) -> Option<PartitionFile> {
    let (_, text) = PRESETS.iter().find(|(preset, _)| *preset == name)?;
    Some(PartitionFile::parse(name, text).expect("the presets are tested"))
}

/// The schemes that `auto` can use for a goal, from the cheapest to build to the strongest.
pub(crate) fn defaults(goal: &Board) -> Vec<Scheme> {
    let (size, blank_home) = (goal.size(), goal.blank());
    if size.cells() > MAX_SET_CELLS || size.is_line() {
        return Vec::new();
    }
    let preset = |name| named(name).and_then(|file| file.scheme(goal).ok()).expect("it fits");
    let generated = |largest, count| generate::scheme(size, blank_home, largest, count);
    let in_corner = size.neighbours(blank_home).count() == 2;
    let largest_within = |entries: u64| {
        let fits = |&tiles: &usize| Layout::placements(size, tiles) <= entries;
        (2..=MAX_GROUP.min(size.cells() - 1)).take_while(fits).last().unwrap_or(2)
    };
    let mut schemes = match (size.rows(), size.cols()) {
        (3, 3) => vec![preset("3x3")],
        (4, 4) => vec![generated(5, 4), preset("6-6-3"), preset("7-8")],
        (5, 5) if in_corner => vec![generated(4, 4), preset("5x5")],
        _ => {
            vec![generated(largest_within(2_000_000), 4), generated(largest_within(200_000_000), 8)]
        }
    };
    schemes.dedup();
    schemes
}

/// Schemes that take less memory than the strongest of the [`defaults`], the best first. Each one's
/// largest group has a number of tiles in this range.
pub(crate) fn substitutes(
    goal: &Board,
    tiles: RangeInclusive<usize>,
) -> impl Iterator<Item = Scheme> {
    // Korf and Felner's partition needs only two tables.
    let sixes = std::iter::once_with(|| named("6-6-6-6")?.scheme(goal).ok()).flatten();
    let smaller = (*tiles.start().max(&2)..*tiles.end()).rev();
    let generated = smaller.map(|largest| generate::scheme(goal.size(), goal.blank(), largest, 8));
    sixes.chain(generated).filter(move |scheme| tiles.contains(&scheme.largest_group()))
}
