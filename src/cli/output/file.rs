//! Files that a command writes. Each replaces only a file of its own kind, so that a slip such as
//! `--svg *.txt` loses nothing.

use std::{
    fmt,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use clap::builder::{
    IntoResettable, PathBufValueParser, Resettable, TypedValueParser, ValueParser,
};

/// How much of a file is read to tell its kind.
const HEAD_BYTES: u64 = 1 << 20;

/// As an option's `value_parser`, a kind gives an [`OutputFile`] before any work starts.
#[derive(Clone, Copy)]
pub enum FileKind {
    Svg,
    Partitions,
    ManPage,
}

impl FileKind {
    fn name(self) -> &'static str {
        match self {
            Self::Svg => "an SVG picture",
            Self::Partitions => "a partition file",
            Self::ManPage => "a man page",
        }
    }

    fn describes(self, text: &str) -> bool {
        match self {
            // The first tag after the XML declaration and the comments.
            Self::Svg => (text.trim_start().strip_prefix('<'))
                .and_then(|tags| tags.split('<').find(|tag| !tag.starts_with(['?', '!'])))
                .is_some_and(|root| root.starts_with("svg")),
            Self::Partitions => {
                text.parse::<toml::Table>().is_ok_and(|file| file.contains_key("partition"))
            }
            Self::ManPage => text.lines().any(|line| line.starts_with(".TH ")),
        }
    }

    fn check(self, path: &Path) -> io::Result<()> {
        // Opening a pipe could block, and writing to one loses nothing.
        if !path.is_file() {
            return Ok(());
        }
        let mut head = Vec::new();
        File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
        let text = String::from_utf8_lossy(&head);
        if text.is_empty() || self.describes(text.trim_start_matches('\u{feff}')) {
            return Ok(());
        }
        let kind = self.name();
        Err(io::Error::other(format!("it is not {kind}, and would be lost; name another file")))
    }
}

impl IntoResettable<ValueParser> for FileKind {
    fn into_resettable(self) -> Resettable<ValueParser> {
        let parser = PathBufValueParser::new();
        Resettable::Value(parser.try_map(move |path| OutputFile::new(path, self)).into())
    }
}

/// A place that has no file, an empty one, or one of the same kind.
#[derive(Clone)]
pub struct OutputFile {
    path: PathBuf,
    kind: FileKind,
}

impl OutputFile {
    pub fn new(path: PathBuf, kind: FileKind) -> io::Result<Self> {
        kind.check(&path).map(|()| Self { path, kind })
    }

    /// Looks at the place again, since the command itself may have put a checkpoint's file there.
    pub fn write(&self, contents: impl AsRef<[u8]>) -> io::Result<()> {
        let written = self.kind.check(&self.path).and_then(|()| fs::write(&self.path, contents));
        written.map_err(naming(&self.path))
    }
}

impl fmt::Display for OutputFile {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.display().fmt(out)
    }
}

/// Puts a file's name into its error.
pub fn naming(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |cause| io::Error::other(format!("{}: {cause}", path.display()))
}
