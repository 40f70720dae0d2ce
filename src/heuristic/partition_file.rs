//! The TOML form of presets and of users' own partitions and colourings. See docs/partitions.md.

use std::{collections::BTreeMap, ops::Range};

use serde::{Deserialize, de::DeserializeOwned};
use toml::Spanned;

use super::{
    Colourings, Description, MAX_COLOURINGS, MAX_PARTITIONS, Partition, Scheme,
    partition::with_blank_moved,
};
use crate::{
    Error, Result,
    error::check_standard,
    puzzle::{Board, CellSet, Puzzle, Size, Symmetry, set_of},
    table::{MAX_GROUP, check_size},
};

/// Of all three formats: a file has partitions, colourings or a library.
const VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    #[serde(rename = "version")]
    _version: Option<u32>,
    size: Spanned<String>,
    mirror: Option<bool>,
    partition: Option<Spanned<Vec<Spanned<Entry>>>>,
    colouring: Option<Spanned<Vec<Spanned<Entry>>>>,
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
    Grid { blank: usize, groups: Vec<CellSet> },
    /// Tile numbers, which stand wherever the goal has them.
    Tiles(Vec<Vec<usize>>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PartitionFile {
    pub name: String,
    pub size: Size,
    pub mirror: bool,
    /// Whether its groups are colours, and not the groups of partitions.
    pub has_colourings: bool,
    drawn: Vec<Drawn>,
}

/// A mistake, and the bytes of the file that it is in.
pub(super) type Fault = (Range<usize>, String);

pub(super) fn located(name: &str, text: &str, (span, cause): Fault) -> Error {
    Error::input(name, 1 + text[..span.start].matches('\n').count(), cause)
}

/// The version comes first, since a later format may have any fields.
pub(super) fn read_toml<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    let fault = |e: toml::de::Error| (e.span().unwrap_or(0..0), e.message().to_owned());
    let Versioned { version } = toml::from_str(text).map_err(fault)?;
    if let Some(version) = version.filter(|version| *version.get_ref() > VERSION) {
        return Err((version.span(), format!("format version {version} is too new; upgrade")));
    }
    toml::from_str(text).map_err(fault)
}

pub(super) fn read_size(text: &Spanned<String>) -> Result<Size, Fault> {
    let size = text.get_ref().parse().map_err(Error::from);
    let size = size.and_then(|size| check_size(size).map(|()| size));
    size.map_err(|error| (text.span(), error.to_string()))
}

impl PartitionFile {
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        Self::read(name, text).map_err(|fault| located(name, text, fault))
    }

    fn read(name: &str, text: &str) -> Result<Self, Fault> {
        let document: Document = read_toml(text)?;
        let size = read_size(&document.size)?;
        let has_colourings = document.colouring.is_some();
        let (entries, what, most, largest) = match (document.partition, document.colouring) {
            (Some(entries), None) => (entries, "partition", MAX_PARTITIONS, MAX_GROUP),
            (None, Some(entries)) => (entries, "colouring", MAX_COLOURINGS, size.cells()),
            (_, colourings) => {
                let span = colourings.map_or(0..0, |entries| entries.span());
                return Err((
                    span,
                    "give either [[partition]] or [[colouring]] entries".to_owned(),
                ));
            }
        };
        if !(1..=most).contains(&entries.get_ref().len()) {
            return Err((entries.span(), format!("give 1 to {most} {what}s")));
        }
        let drawn = entries.get_ref().iter().map(|entry| match entry.get_ref() {
            Entry { grid: Some(grid), tiles: None } => read_grid(size, grid, text, largest)
                .map(|(blank, groups)| Drawn::Grid { blank, groups }),
            Entry { grid: None, tiles: Some(groups) } => read_tiles(size, groups, largest),
            _ => Err((entry.span(), format!("a {what} needs either `grid` or `tiles`"))),
        });
        let (drawn, mirror) = (drawn.collect::<Result<_, _>>()?, document.mirror.unwrap_or(true));
        Ok(Self { name: name.to_owned(), size, mirror, has_colourings, drawn })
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

    /// What it holds, as that applies to a puzzle's goal and metric.
    pub fn describe(&self, puzzle: &Puzzle) -> Result<Description> {
        if !self.has_colourings {
            check_standard(puzzle, format!("the partitions of {}", self.name))?;
            return self.scheme(puzzle.target()).map(|scheme| (&scheme).into());
        }
        let colourings = Colourings::new(puzzle.goal_set(), self.groups(puzzle.target())?);
        colourings.as_ref().map(Into::into).ok_or_else(|| {
            Error::usage(format!(
                "{} has over {MAX_COLOURINGS} colourings with their mirror images, or one whose \
                 table would take terabytes; drop some, or use fewer colours",
                self.name
            ))
        })
    }

    /// The groups of each entry and of its mirror image, as homes of this goal.
    fn groups(&self, goal: &Board) -> Result<Vec<Vec<CellSet>>> {
        let (size, blank_home, places) = (goal.size(), goal.blank(), goal.places());
        let unfit =
            || Error::usage(format!("{} is for {} boards, not {size}", self.name, self.size));
        let mut all = Vec::new();
        for drawn in &self.drawn {
            let (blank, groups) = match drawn {
                Drawn::Grid { blank, groups } => (*blank, groups.clone()),
                Drawn::Tiles(_) if size != self.size => return Err(unfit()),
                Drawn::Tiles(groups) => {
                    let homes =
                        |group: &Vec<usize>| set_of(group.iter().map(|&t| places[t].into()));
                    (blank_home, groups.iter().map(homes).collect())
                }
            };
            let gap = |symmetry: &Symmetry| size.distance(symmetry.cell(blank), blank_home);
            let nearest =
                Symmetry::between(self.size, size).map(|s| gap(&s)).min().ok_or_else(unfit)?;
            let fitting = Symmetry::between(self.size, size).filter(|s| gap(s) == nearest);
            all.extend(fitting.take(if self.mirror { 2 } else { 1 }).map(|symmetry| {
                let turned = groups.iter().map(|&group| symmetry.cells(group)).collect();
                with_blank_moved(turned, size, symmetry.cell(blank), blank_home)
            }));
        }
        Ok(all)
    }

    /// The partitions as they apply to a goal.
    pub fn scheme(&self, goal: &Board) -> Result<Scheme> {
        let partitions = self.groups(goal)?.into_iter().map(Partition::new);
        let scheme = Scheme::new(goal.size(), goal.blank(), partitions);
        if scheme.partitions.len() > MAX_PARTITIONS {
            return Err(Error::usage(format!(
                "{} has over {MAX_PARTITIONS} partitions with their mirror images; \
                 drop some, or set `mirror = false`",
                self.name
            )));
        }
        Ok(scheme)
    }
}

/// The blank's cell, and the groups.
pub(super) fn read_grid(
    size: Size,
    grid: &Spanned<String>,
    text: &str,
    largest: usize,
) -> Result<(usize, Vec<CellSet>), Fault> {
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
            if groups.get(&mark).is_some_and(|group| group.count_ones() as usize > largest) {
                return fault(format!("group {mark} has more than {largest} tiles"));
            }
        }
    }
    let blank =
        blank.ok_or((grid.span(), "the grid has no blank; mark its cell `_`".to_owned()))?;
    Ok((blank, groups.into_values().collect()))
}

fn read_tiles(
    size: Size,
    groups: &[Spanned<Vec<Spanned<usize>>>],
    largest: usize,
) -> Result<Drawn, Fault> {
    let mut used = vec![false; size.cells()];
    for group in groups {
        if group.get_ref().len() > largest {
            return Err((group.span(), format!("this group has more than {largest} tiles")));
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
