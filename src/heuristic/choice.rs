//! A heuristic as its user names it.

use std::{borrow::Cow, fmt, io::Read, path::Path, str::FromStr, sync::Arc};

use super::{
    AxisKind, Colourings, CustomHeuristic, Description, Function, Library, PartitionFile, Plain,
    library, preset,
};
use crate::{Error, Goal, Metric, Puzzle, Result, Setting, Size, error::check_standard};

const PLAIN: [(&str, Plain); 3] = [
    ("hamming", Plain::Hamming),
    ("manhattan", Plain::Manhattan),
    ("linear-conflict", Plain::LinearConflict),
];

const BY_AXES: [(&str, AxisKind); 3] = [
    ("inversion-distance", AxisKind::Inversions),
    ("walking-distance", AxisKind::Walking),
    ("walking-distance:escapes", AxisKind::Escapes),
];

fn find<T: Copy>(list: &[(&str, T)], name: &str) -> Option<T> {
    list.iter().find(|(known, _)| *known == name).map(|&(_, own)| own)
}

fn name_in<T: PartialEq>(list: &[(&'static str, T)], own: &T) -> &'static str {
    list.iter().find(|(_, known)| known == own).map_or("", |(name, _)| name)
}

const MAX_FILE_BYTES: u64 = 1 << 20;

/// The most assignments that are searched: as many as five alike tiles have.
const MAX_ASSIGNMENTS: f64 = 60.0;
/// The same in single moves on boards of up to so many cells. With more, an exact table fits.
const MAX_QUICK_ASSIGNMENTS: f64 = 20_000.0;
const QUICK_CELLS: usize = 16;

/// The lower bound that guides a search. Parse one from `auto` (the default), `hamming`,
/// `manhattan`, `linear-conflict`, the name of a preset, or the path of a file of partitions or
/// colourings. The last two may end in `:no-mirror` or `:mirror`, to leave out or add their mirror images.
///
/// `inversion-distance`, `walking-distance` and `walking-distance:escapes` suit the deepest boards. One of
/// them after partitions and a comma, as in `6-6-6-6,walking-distance`, gives the larger of the two.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Heuristic(Named);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum Named {
    #[default]
    Auto,
    Plain(Plain),
    File(Arc<PartitionFile>),
    /// With the partitions that it follows, if any.
    ByAxes(AxisKind, Option<Box<Heuristic>>),
    Custom(Function),
}

impl Heuristic {
    /// From the text of a partition file. `name` is what results and errors call it.
    pub fn from_toml(name: &str, text: &str) -> Result<Self> {
        Ok(Self(Named::File(Arc::new(PartitionFile::parse(name, text)?))))
    }

    /// Your own. `name` is what results and errors call it.
    pub fn custom(name: &str, code: impl CustomHeuristic + 'static) -> Self {
        Self(Named::Custom(Function { name: name.to_owned(), code: Arc::new(code) }))
    }

    pub(crate) fn is_custom(&self) -> bool {
        matches!(self.0, Named::Custom(_))
    }

    /// Whether it needs no table, and so may be used to count nodes as a caller's own would.
    pub(crate) fn is_plain_or_custom(&self) -> bool {
        matches!(self.0, Named::Plain(_) | Named::Custom(_))
    }

    pub(crate) fn is_auto(&self) -> bool {
        self.0 == Named::Auto
    }

    /// The puzzle whose tables serve this one. Where few tiles look alike, that has them told apart, and
    /// each of their assignments is searched.
    pub(crate) fn searched<'a>(&self, puzzle: &'a Puzzle) -> Cow<'a, Puzzle> {
        let target = puzzle.goal_set();
        let is_quick = target.metric == Metric::Single && target.size.cells() <= QUICK_CELLS;
        let most = if is_quick { MAX_QUICK_ASSIGNMENTS } else { MAX_ASSIGNMENTS };
        let suits = || match &self.0 {
            Named::Auto => !Colourings::is_exact_table_small(target),
            Named::File(file) => !file.has_colourings,
            Named::Custom(_) => false,
            Named::Plain(_) | Named::ByAxes(..) => true,
        };
        match target.assignments().is_some_and(|count| count <= most) && suits() {
            true => Cow::Owned(puzzle.uncoloured()),
            false => Cow::Borrowed(puzzle),
        }
    }

    /// For a puzzle's goal and metric. `auto` gives the strongest of its default tables.
    pub(crate) fn describe(&self, puzzle: &Puzzle) -> Result<Description> {
        let default = || match puzzle.is_standard() {
            true => preset::defaults(puzzle.target()).last().map(Into::into),
            false => Colourings::defaults(puzzle).last().map(Into::into),
        };
        match &self.0 {
            Named::Auto => Ok(default().unwrap_or(Description::Plain(Plain::LinearConflict))),
            Named::Plain(Plain::Manhattan) => Ok(Description::Plain(Plain::Manhattan)),
            Named::Plain(plain) => check_standard(puzzle, Setting::of("heuristic", self))
                .map(|()| Description::Plain(*plain)),
            Named::File(file) => file.describe(puzzle),
            Named::Custom(function) => check_standard(puzzle, "a heuristic of your own")
                .map(|()| Description::Custom(function.clone(), puzzle.target().clone())),
            Named::ByAxes(kind, partitions) => {
                check_standard(puzzle, Setting::of("heuristic", self))?;
                let size = puzzle.board().size();
                if !kind.serves(size) {
                    let name = name_in(&BY_AXES, kind);
                    return Err(Error::usage(format!(
                        "the tables of {name} would be too large for {size}; inversion-distance needs none"
                    )));
                }
                let partitions = partitions.as_ref().map(|own| own.describe(puzzle)).transpose()?;
                Ok(partitions.unwrap_or(Description::Partitions(Vec::new())).with_axes(*kind))
            }
        }
    }

    /// Refuses colourings, for work that cannot use them.
    pub(crate) fn check_adds_up(&self) -> Result<()> {
        match &self.0 {
            Named::File(file) if file.has_colourings => Err(Error::usage(format!(
                "{self} has colourings, which serve only to solve and check; give partitions"
            ))),
            _ => Ok(()),
        }
    }

    /// The name, or for a user's file, which may move or change, what it holds.
    pub(crate) fn identity(&self) -> String {
        if let Named::ByAxes(kind, Some(partitions)) = &self.0 {
            return format!("{},{}", partitions.identity(), name_in(&BY_AXES, kind));
        }
        let is_preset =
            |name: &str| preset::named(name.split(':').next().unwrap_or(name)).is_some();
        let grids = |size: Size| {
            let goal = Puzzle::new(Goal::Last.board(size).ok()?, Goal::Last).ok()?;
            let (own, target) = (self.describe(&goal).ok()?, goal.goal_set());
            let colourings =
                || Some(own.colourings(target)?.list().iter().map(|one| one.grid("/")).collect());
            own.scheme(target).map(|scheme| scheme.grids()).or_else(colourings)
        };
        let size = self.size().filter(|_| !is_preset(&self.to_string()));
        size.and_then(grids).map_or_else(|| self.to_string(), |grids| grids.join(","))
    }

    /// The board size that a preset or a partition file is drawn for.
    pub fn size(&self) -> Option<Size> {
        match &self.0 {
            Named::File(file) => Some(file.size),
            Named::ByAxes(_, Some(partitions)) => partitions.size(),
            _ => None,
        }
    }
}

impl FromStr for Heuristic {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        if let Some((first, last)) = name.rsplit_once(',')
            && let Some(kind) = find(&BY_AXES, last.trim())
        {
            let partitions: Self = first.parse()?;
            partitions.check_adds_up()?;
            return match partitions.0 {
                Named::Auto | Named::File(_) => {
                    Ok(Self(Named::ByAxes(kind, Some(partitions.into()))))
                }
                _ => Err(Error::usage(format!("only partitions can come before `,{last}`"))),
            };
        }
        if let Some((base, ending @ ("mirror" | "no-mirror"))) = name.rsplit_once(':') {
            let Self(Named::File(file)) = base.parse()? else {
                return Err(Error::usage(format!("`{base}` has no mirror images to choose")));
            };
            let mut file = Arc::unwrap_or_clone(file);
            (file.name, file.mirror) = (name.to_owned(), ending == "mirror");
            return Ok(Self(Named::File(Arc::new(file))));
        }
        if matches!(name, "auto" | "default") {
            return Ok(Self(Named::Auto));
        }
        let by_axes = find(&BY_AXES, name).map(|kind| Named::ByAxes(kind, None));
        if let Some(named) = find(&PLAIN, name).map(Named::Plain).or(by_axes) {
            return Ok(Self(named));
        }
        let preset = preset::named(name).map(|file| Ok(Self(Named::File(Arc::new(file)))));
        preset.unwrap_or_else(|| Self::from_toml(name, &read_file(name)?))
    }
}

fn read_file(name: &str) -> Result<String> {
    if !Path::new(name).exists() {
        let names = [
            &PLAIN.map(|own| own.0)[..],
            &BY_AXES.map(|own| own.0),
            &preset::PRESETS.map(|own| own.0),
        ]
        .concat()
        .join(", ");
        return Err(Error::usage(format!(
            "`{name}` is no partition file, and none of auto, {names}"
        )));
    }
    let mut text = String::new();
    std::fs::File::open(name)
        .map(|file| encoding_rs_io::DecodeReaderBytes::new(file).take(MAX_FILE_BYTES + 1))
        .and_then(|mut file| file.read_to_string(&mut text))
        .map_err(|cause| Error::usage(format!("{name}: {cause}")))?;
    if text.len() as u64 > MAX_FILE_BYTES {
        return Err(Error::usage(format!("{name}: a partition file is at most 1 MiB")));
    }
    Ok(text)
}

/// Which tables to build. Parse one from what names a [`Heuristic`], from `library` or `library-7`, or
/// from the path of a library file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum TableSet {
    /// Those of a heuristic. For `auto`, the default set of the size.
    Heuristic(Heuristic),
    /// The default set and the standard library of a size of 17 to 25 cells, with those of a file.
    Library(Option<Library>),
    /// The one table of these tiles.
    Group(Vec<u16>),
}

impl TableSet {
    /// The board size that it is drawn for, if any.
    pub fn size(&self) -> Option<Size> {
        match self {
            Self::Heuristic(heuristic) => heuristic.size(),
            Self::Library(library) => library.as_ref().map(|own| own.size),
            Self::Group(_) => None,
        }
    }
}

impl FromStr for TableSet {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let is_library =
            |text: &String| text.parse().is_ok_and(|own: toml::Table| own.contains_key("library"));
        let text = match library::LISTED.iter().position(|&(listed, _)| listed == name) {
            Some(0) => return Ok(Self::Library(None)),
            Some(nth) => library::LISTED[nth].1.to_owned(),
            None => match (name.parse(), Path::new(name).is_file().then(|| read_file(name))) {
                (Err(_), Some(Ok(text))) if is_library(&text) => text,
                (heuristic, _) => return heuristic.map(Self::Heuristic),
            },
        };
        Ok(Self::Library(Some(Library::from_toml(name, &text)?)))
    }
}

impl fmt::Display for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match &self.0 {
            Named::Auto => "auto",
            Named::Plain(plain) => name_in(&PLAIN, plain),
            Named::File(file) => &file.name,
            Named::Custom(function) => &function.name,
            Named::ByAxes(kind, None) => name_in(&BY_AXES, kind),
            Named::ByAxes(kind, Some(partitions)) => {
                return write!(f, "{partitions},{}", name_in(&BY_AXES, kind));
            }
        })
    }
}
