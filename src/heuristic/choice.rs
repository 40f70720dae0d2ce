use std::{fmt, io::Read, path::Path, str::FromStr};

use super::{Colourings, PartitionFile, Plain, Scheme, preset};
use crate::{Board, Error, Goal, Puzzle, Result, Size};

const PLAIN: [(&str, Plain); 3] = [
    ("hamming", Plain::Hamming),
    ("manhattan", Plain::Manhattan),
    ("linear-conflict", Plain::LinearConflict),
];

const MAX_FILE_BYTES: u64 = 1 << 20;

/// The lower bound that guides a search. Parse one from `auto` (the default), `hamming`,
/// `manhattan`, `linear-conflict`, the name of a preset, or the path of a file of partitions or
/// colourings. The last two may end in `:no-mirror` or `:mirror`, to leave out or add their mirror images.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Heuristic(pub(crate) Kind);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    #[default]
    Auto,
    Plain(Plain),
    Partitions(PartitionFile),
}

/// A heuristic as it applies to one goal.
#[derive(Clone)]
pub(crate) enum Fitted {
    Plain(Plain),
    Tables(Scheme),
    Projections(Colourings),
}

impl Fitted {
    pub fn scheme(&self) -> Option<&Scheme> {
        if let Self::Tables(scheme) = self { Some(scheme) } else { None }
    }
}

impl Heuristic {
    /// From the text of a partition file. `name` is what results and errors call it.
    pub fn from_toml(name: &str, text: &str) -> Result<Self> {
        Ok(Self(Kind::Partitions(PartitionFile::parse(name, text)?)))
    }

    /// `auto` gives the strongest of its default tables.
    pub(crate) fn fitted(&self, goal: &Board) -> Result<Fitted> {
        Ok(match &self.0 {
            Kind::Auto => preset::ladder(goal)
                .pop()
                .map_or(Fitted::Plain(Plain::LinearConflict), Fitted::Tables),
            Kind::Plain(plain) => Fitted::Plain(*plain),
            Kind::Partitions(file) => Fitted::Tables(file.scheme(goal)?),
        })
    }

    /// For a puzzle of any metric and goal. `None` for `auto`.
    pub(crate) fn named_for(&self, puzzle: &Puzzle) -> Result<Option<Fitted>> {
        Ok(Some(match &self.0 {
            Kind::Auto => return Ok(None),
            Kind::Plain(Plain::Manhattan) => Fitted::Plain(Plain::Manhattan),
            Kind::Plain(plain) => {
                puzzle.check_standard(&format!("--heuristic {self}"))?;
                Fitted::Plain(*plain)
            }
            Kind::Partitions(file) => file.fitted(puzzle)?,
        }))
    }

    /// The name, or for a user's file, which may move or change, what it holds.
    pub(crate) fn identity(&self) -> String {
        let base = |name: &str| preset::named(name.split(':').next().unwrap_or(name));
        let own = match &self.0 {
            Kind::Partitions(file) if base(&file.name).is_none() => {
                let goal =
                    Goal::Last.board(file.size).and_then(|goal| Puzzle::new(goal, Goal::Last));
                goal.ok().and_then(|goal| file.fitted(&goal).ok())
            }
            _ => None,
        };
        match own {
            Some(Fitted::Tables(scheme)) => scheme.grids().join(","),
            Some(Fitted::Projections(own)) => {
                own.list().iter().map(|one| one.grid("/")).collect::<Vec<_>>().join(",")
            }
            _ => self.to_string(),
        }
    }

    /// The board size that a preset or a partition file is drawn for.
    pub fn size(&self) -> Option<Size> {
        if let Kind::Partitions(file) = &self.0 { Some(file.size) } else { None }
    }
}

impl FromStr for Heuristic {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        if let Some((base, ending @ ("mirror" | "no-mirror"))) = name.rsplit_once(':') {
            let Self(Kind::Partitions(mut file)) = base.parse()? else {
                return Err(Error::usage(format!("`{base}` has no mirror images to choose")));
            };
            (file.name, file.mirror) = (name.to_owned(), ending == "mirror");
            return Ok(Self(Kind::Partitions(file)));
        }
        if matches!(name, "auto" | "default") {
            return Ok(Self(Kind::Auto));
        }
        if let Some(&(_, plain)) = PLAIN.iter().find(|(known, _)| *known == name) {
            return Ok(Self(Kind::Plain(plain)));
        }
        let file = preset::named(name).map_or_else(|| read_file(name), Ok)?;
        Ok(Self(Kind::Partitions(file)))
    }
}

fn read_file(name: &str) -> Result<PartitionFile> {
    if !Path::new(name).exists() {
        let names = PLAIN.iter().map(|plain| plain.0).chain(preset::PRESETS.map(|preset| preset.0));
        let names = names.collect::<Vec<_>>().join(", ");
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
    PartitionFile::parse(name, &text)
}

impl fmt::Display for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match &self.0 {
            Kind::Auto => "auto",
            Kind::Plain(plain) => {
                PLAIN.iter().find(|(_, known)| known == plain).map_or("", |p| p.0)
            }
            Kind::Partitions(file) => &file.name,
        })
    }
}
