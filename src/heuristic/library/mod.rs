//! Libraries: the tables of many compact groups, from which the planner chooses for each board.
//! docs/partitions.md describes their files.

mod covers;
mod generated;

use std::{collections::BTreeSet, ops::RangeInclusive};

use serde::Deserialize;
use toml::Spanned;

pub(crate) use covers::served_by;
pub(crate) use generated::{core, halves, largest_group, scheme};

use super::partition_file::{Fault, located, read_grid, read_size, read_toml};
use crate::{
    Result,
    puzzle::Size,
    table::{MAX_GROUP, TableKey},
};

/// Smaller boards are proved sooner than they are planned, and larger ones seldom at all.
const CELLS: RangeInclusive<usize> = 17..=25;

/// The first of a size is its standard library, and the next is the one that users are advised to add.
pub(super) const LISTED: [(&str, &str); 2] = [
    ("library", include_str!("../../../pdb/library.toml")),
    ("library-7", include_str!("../../../pdb/library-7.toml")),
];

/// Tables for the planner, as a file lists them.
#[derive(Clone, Debug)]
pub struct Library {
    pub(crate) name: String,
    pub(crate) size: Size,
    /// The most useful first.
    pub(crate) keys: Vec<TableKey>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    #[serde(rename = "version")]
    _version: Option<u32>,
    size: Spanned<String>,
    library: Tables,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Tables {
    #[serde(default)]
    groups: Vec<Spanned<String>>,
    #[serde(default)]
    connected: Vec<Spanned<usize>>,
}

impl Library {
    /// From the text of a library file. `name` is what errors call it.
    pub fn from_toml(name: &str, text: &str) -> Result<Self> {
        Self::read(name, text).map_err(|fault| located(name, text, fault))
    }

    fn read(name: &str, text: &str) -> Result<Self, Fault> {
        let Document { size: written, library, .. } = read_toml(text)?;
        let (size, mut keys) = (read_size(&written)?, Vec::new());
        if !serves(size) {
            return Err((written.span(), "a library is for boards of 17 to 25 cells".to_owned()));
        }
        for grid in &library.groups {
            let (blank, groups) = read_grid(size, grid, text, MAX_GROUP)?;
            keys.extend(groups.into_iter().map(|homes| TableKey::serving(size, homes, blank).0));
        }
        for tiles in &library.connected {
            if !(2..=MAX_GROUP).contains(tiles.get_ref()) {
                return Err((tiles.span(), format!("a group has 2 to {MAX_GROUP} tiles")));
            }
            keys.extend(generated::all_connected(size, *tiles.get_ref()));
        }
        let mut seen = BTreeSet::new();
        keys.retain(|&key| seen.insert(key));
        Ok(Self { name: name.to_owned(), size, keys })
    }

    /// The files in pdb/ that are for this size.
    pub(crate) fn listed(size: Size) -> impl Iterator<Item = Self> {
        let own =
            LISTED.iter().filter(move |(_, text)| text.contains(&format!("size = \"{size}\"")));
        own.map(|(name, text)| Self::from_toml(name, text).expect("the libraries are tested"))
    }
}

pub(crate) fn serves(size: Size) -> bool {
    CELLS.contains(&size.cells()) && !size.is_line()
}

/// Whether pdb/ has a library for the size. Its default tables are then tuned ones of that library.
pub(crate) fn is_listed(size: Size) -> bool {
    LISTED.iter().any(|(_, text)| text.contains(&format!("size = \"{size}\"")))
}

/// The tables that `auto` builds for the planner once they pay, the most useful first.
pub(crate) fn standard(size: Size) -> Vec<TableKey> {
    Library::listed(size).next().map_or_else(|| generated::whole(size), |listed| listed.keys)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_listed_library_has_every_group_that_a_partition_into_sixes_can_use() {
        let size = Size::new(5, 5).unwrap();
        assert_eq!(standard(size), generated::whole(size));
        let sevens = Library::listed(size).nth(1).unwrap().keys;
        assert_eq!(sevens.iter().filter(|key| key.tiles() == 7).count(), 24);
    }
}
