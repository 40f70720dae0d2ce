//! The TOML form of presets and of users' own partitions. See docs/partitions.md.

use std::{collections::BTreeMap, ops::Range};

use serde::Deserialize;
use toml::Spanned;

use super::{MAX_PARTITIONS, Partition, Scheme};
use crate::{
    Error, Result,
    puzzle::{Board, CellSet, Size, Symmetry, set_of},
    table::{MAX_GROUP, check_size},
};

const VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    #[serde(rename = "version")]
    _version: Option<u32>,
    size: Spanned<String>,
    mirror: Option<bool>,
    partition: Spanned<Vec<Spanned<Entry>>>,
}

#[derive(Deserialize)]
struct Versioned {
    version: Option<Spanned<u32>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    grid: Option<Spanned<String>>,
    tiles: Option<Vec<Spanned<Vec<Spanned<usize>>>>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Drawn {
    /// Shapes on the board, which are turned to suit the goal.
    Grid { blank: usize, partition: Partition },
    /// Tile numbers, which stand wherever the goal has them.
    Tiles(Vec<Vec<usize>>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PartitionFile {
    pub name: String,
    pub size: Size,
    pub mirror: bool,
    drawn: Vec<Drawn>,
}

/// A mistake, and the bytes of the file that it is in.
type Fault = (Range<usize>, String);

impl PartitionFile {
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        Self::read(name, text).map_err(|(span, cause)| {
            Error::input(name, 1 + text[..span.start].matches('\n').count(), cause)
        })
    }

    fn read(name: &str, text: &str) -> Result<Self, Fault> {
        let located = |e: toml::de::Error| (e.span().unwrap_or(0..0), e.message().to_owned());
        let Versioned { version } = toml::from_str(text).map_err(located)?;
        if let Some(version) = version.filter(|version| *version.get_ref() > VERSION) {
            return Err((version.span(), format!("format version {version} is too new; upgrade")));
        }
        let document: Document = toml::from_str(text).map_err(located)?;
        let size = document.size.get_ref().parse::<Size>();
        let size = size.map_err(|error| (document.size.span(), error.to_string()))?;
        check_size(size).map_err(|error| (document.size.span(), error.to_string()))?;
        let entries = document.partition.get_ref();
        if !(1..=MAX_PARTITIONS).contains(&entries.len()) {
            return Err((
                document.partition.span(),
                format!("give 1 to {MAX_PARTITIONS} partitions"),
            ));
        }
        let drawn = entries.iter().map(|entry| match entry.get_ref() {
            Entry { grid: Some(grid), tiles: None } => read_grid(size, grid, text),
            Entry { grid: None, tiles: Some(groups) } => read_tiles(size, groups),
            _ => Err((entry.span(), "a partition needs either `grid` or `tiles`".to_owned())),
        });
        let drawn = drawn.collect::<Result<_, _>>()?;
        Ok(Self { name: name.to_owned(), size, mirror: document.mirror.unwrap_or(true), drawn })
    }

    /// A file that lists exactly these partitions.
    pub fn text_of(scheme: &Scheme) -> String {
        let mut text = format!("version = {VERSION}\nsize = \"{}\"\nmirror = false\n", scheme.size);
        for grid in scheme.grids() {
            let spaced = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(" ");
            let rows = grid.split('/').map(spaced).collect::<Vec<_>>().join("\n");
            text += &format!("\n[[partition]]\ngrid = \"\"\"\n{rows}\n\"\"\"\n");
        }
        text
    }

    /// The partitions as they apply to a goal.
    pub fn scheme(&self, goal: &Board) -> Result<Scheme> {
        let (size, blank_home, places) = (goal.size(), goal.blank(), goal.places());
        let unfit =
            || Error::Usage(format!("{} is for {} boards, not {size}", self.name, self.size));
        let mut partitions = Vec::new();
        for drawn in &self.drawn {
            let (blank, partition) = match drawn {
                Drawn::Grid { blank, partition } => (*blank, partition.clone()),
                Drawn::Tiles(_) if size != self.size => return Err(unfit()),
                Drawn::Tiles(groups) => {
                    let homes =
                        |group: &Vec<usize>| set_of(group.iter().map(|&t| places[t].into()));
                    (blank_home, Partition::new(groups.iter().map(homes)))
                }
            };
            let gap = |symmetry: &Symmetry| size.distance(symmetry.cell(blank), blank_home);
            let nearest =
                Symmetry::between(self.size, size).map(|s| gap(&s)).min().ok_or_else(unfit)?;
            let fitting = Symmetry::between(self.size, size).filter(|s| gap(s) == nearest);
            partitions.extend(fitting.take(if self.mirror { 2 } else { 1 }).map(|symmetry| {
                partition.turned(symmetry).with_blank_moved(size, symmetry.cell(blank), blank_home)
            }));
        }
        let scheme = Scheme::new(size, blank_home, partitions);
        if scheme.partitions.len() > MAX_PARTITIONS {
            return Err(Error::Usage(format!(
                "{} has over {MAX_PARTITIONS} partitions with their mirror images; \
                 drop some, or set `mirror = false`",
                self.name
            )));
        }
        Ok(scheme)
    }
}

fn read_grid(size: Size, grid: &Spanned<String>, text: &str) -> Result<Drawn, Fault> {
    let rows: Vec<_> =
        grid.get_ref().split(['\n', '/']).map(str::trim).filter(|r| !r.is_empty()).collect();
    if rows.len() != size.rows() {
        return Err((
            grid.span(),
            format!("the grid has {} rows, not {}", rows.len(), size.rows()),
        ));
    }
    let (mut groups, mut blank) = (BTreeMap::<char, CellSet>::new(), None);
    let mut place = grid.span().start..grid.span().start;
    for (row, line) in rows.iter().enumerate() {
        if let Some(offset) = text[place.end..grid.span().end].find(line) {
            place = place.end + offset..place.end + offset + line.len();
        }
        let fault = |cause: String| Err((place.clone(), cause));
        let marks: Vec<_> = line.chars().filter(|mark| !mark.is_whitespace()).collect();
        if marks.len() != size.cols() {
            return fault(format!("this row has {} cells, not {}", marks.len(), size.cols()));
        }
        for (mark, cell) in marks.into_iter().zip(row * size.cols()..) {
            match mark {
                '_' | '0' if blank.replace(cell).is_some() => {
                    return fault("a second blank".into());
                }
                '_' | '0' | '.' => {}
                _ if mark.is_alphabetic() => *groups.entry(mark).or_default() |= 1 << cell,
                _ => {
                    return fault(format!(
                        "`{mark}` is not a letter, `_` (blank) or `.` (no group)"
                    ));
                }
            }
            if groups.get(&mark).is_some_and(|group| group.count_ones() as usize > MAX_GROUP) {
                return fault(format!("group {mark} has more than {MAX_GROUP} tiles"));
            }
        }
    }
    let blank =
        blank.ok_or((grid.span(), "the grid has no blank; mark its cell `_`".to_owned()))?;
    Ok(Drawn::Grid { blank, partition: Partition::new(groups.into_values()) })
}

fn read_tiles(size: Size, groups: &[Spanned<Vec<Spanned<usize>>>]) -> Result<Drawn, Fault> {
    let mut used = vec![false; size.cells()];
    for group in groups {
        if group.get_ref().len() > MAX_GROUP {
            return Err((group.span(), format!("this group has more than {MAX_GROUP} tiles")));
        }
        for tile in group.get_ref() {
            match used.get_mut(*tile.get_ref()).filter(|_| *tile.get_ref() > 0) {
                None => return Err((tile.span(), format!("a {size} board has no tile {tile}"))),
                Some(true) => {
                    return Err((tile.span(), format!("tile {tile} is already in a group")));
                }
                Some(used) => *used = true,
            }
        }
    }
    let numbers =
        |group: &Spanned<Vec<Spanned<_>>>| group.get_ref().iter().map(|t| *t.get_ref()).collect();
    Ok(Drawn::Tiles(groups.iter().map(numbers).collect()))
}
