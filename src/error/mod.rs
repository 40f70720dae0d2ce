//! The one error type.

mod message;

use std::{
    io,
    path::{Path, PathBuf},
};

use bytesize::ByteSize;

pub(crate) use message::message;
pub use message::{Message, Setting};

use crate::puzzle::{BoardError, Puzzle};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Everything that can go wrong. Each message names the cause, and the remedy where there is one.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A size, board or goal is not valid.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// A file of boards, answers or partitions cannot be understood.
    #[error("{}", self.message())]
    #[non_exhaustive]
    Input {
        /// What the input is called.
        name: String,
        /// Counted from 1.
        line: usize,
        /// What is wrong there.
        cause: Message,
    },
    /// The first option cannot be used with the second.
    #[error("{}", self.message())]
    Clash(Setting, Setting),
    /// The first option makes sense only with the second.
    #[error("{}", self.message())]
    Needs(Setting, Setting),
    /// An option's value is not valid, for this reason.
    #[error("{}", self.message())]
    Value(Setting, Message),
    /// The request cannot be carried out, for another reason.
    #[error("{0}")]
    Usage(Message),
    /// A table file cannot be used.
    #[error("{}", self.message())]
    #[non_exhaustive]
    Table {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        fault: TableFault,
    },
    /// A file of a checkpoint or a job cannot be used.
    #[error("{}: {fault}{}", path.display(), fault.remedy(path, *line))]
    #[non_exhaustive]
    Saved {
        /// The file.
        path: PathBuf,
        /// In a file of many lines, the first that cannot be used, counted from 1.
        line: Option<usize>,
        /// What is wrong with it.
        fault: SavedFault,
    },
    /// A folder or a file in it cannot be read or written.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Storage {
        /// The folder or the file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// Tables do not fit in memory or on the disk.
    #[error(
        "the tables need {} of {resource}, and only {} is available",
        ByteSize(*needed).display().si(),
        ByteSize(*available).display().si()
    )]
    #[non_exhaustive]
    NoRoom {
        /// What is short, in words.
        resource: &'static str,
        /// In bytes.
        needed: u64,
        /// In bytes.
        available: u64,
    },
    /// The caller's [`CustomHeuristic`](crate::CustomHeuristic) gave this error.
    #[error("the heuristic failed: {0}")]
    Custom(#[source] Box<dyn std::error::Error + Send + Sync>),
    /// The caller's [`Cancel`](crate::Cancel) was set.
    #[error("interrupted")]
    Interrupted,
}

/// What is wrong with a table file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableFault {
    /// It is needed, and building is forbidden.
    #[error("the table is missing")]
    Missing,
    /// Its contents are not what was written.
    #[error("the table is damaged: {0}")]
    Damaged(&'static str),
    /// It is intact, but was written by a later release.
    #[error("the table has format version {0}, which is too new; upgrade or use another folder")]
    NewerFormat(u32),
}

/// What is wrong with a file of a checkpoint or a job.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SavedFault {
    /// It is not there.
    #[error("the file is missing")]
    Missing,
    /// Its checksum does not match.
    #[error("the file is damaged or cut short")]
    Damaged,
    /// It is intact, but belongs to another search or share.
    #[error("the file belongs to another search or share")]
    Foreign,
    /// It lacks some of its share's units.
    #[error("the share was not searched to its end")]
    Incomplete,
    /// It is intact, but was written by a later release.
    #[error("the file has format version {0}, which is too new; upgrade")]
    NewerFormat(u32),
}

impl SavedFault {
    /// What to add to the message about a file, whose extension says what it holds.
    fn remedy(&self, path: &Path, line: Option<usize>) -> String {
        const AGAIN: &str = "and run the same command again";
        match (self, path.extension().and_then(|extension| extension.to_str()), line) {
            (Self::Missing | Self::Incomplete | Self::NewerFormat(_), ..) => String::new(),
            // `work` replaces a share's files.
            (_, Some("done" | "partial"), _) => String::new(),
            (_, Some("job"), _) => "; delete this file and run `tilebase split` again".to_owned(),
            (_, _, Some(line @ 2..)) => {
                format!("; delete line {line} and all below it, or else this whole file, {AGAIN}")
            }
            _ => format!("; delete this file {AGAIN}"),
        }
    }
}

/// Refuses a puzzle that does not count single moves to one goal board. `what` is what needs that.
pub(crate) fn check_standard(puzzle: &Puzzle, what: impl Into<Message>) -> Result<()> {
    let cause = || match puzzle.goal_set() {
        own if own.is_whole() => message![Setting::of("metric", "multi")],
        own if own.has_free_tiles() => message![Setting::new("only")],
        _ if puzzle.colours().is_some() => message![Setting::new("colours")],
        _ => message!["tiles that look alike"],
    };
    let refusal = || Error::Usage(message![what, " cannot be used with ", cause()]);
    puzzle.is_standard().then_some(()).ok_or_else(refusal)
}

impl Error {
    /// What it displays, for a front end that has its own way to spell options.
    pub fn message(&self) -> Message {
        match self {
            Self::Input { name, line, cause } => {
                message![format!("{name}:{line}: "), cause.clone()]
            }
            Self::Clash(one, other) => {
                message![one.clone(), " cannot be used with ", other.clone()]
            }
            Self::Needs(one, other) => message![one.clone(), " needs ", other.clone()],
            Self::Value(option, cause) => message![option.clone(), ": ", cause.clone()],
            Self::Usage(message) => message.clone(),
            Self::Table { path, fault } => {
                let text = message![format!("{}: {fault}", path.display())];
                let remedy =
                    message!["; run `tilebase build`, or leave out ", Setting::new("no-build")];
                if *fault == TableFault::Missing { text.then(remedy) } else { text }
            }
            other => other.to_string().into(),
        }
    }

    /// Whether the fault is with tables, saved work or the disk, and not with what was asked.
    pub fn is_of_storage(&self) -> bool {
        matches!(
            self,
            Self::Table { .. } | Self::Saved { .. } | Self::Storage { .. } | Self::NoRoom { .. }
        )
    }

    pub(crate) fn usage(cause: impl Into<Message>) -> Self {
        Self::Usage(cause.into())
    }

    pub(crate) fn saved(path: &Path, fault: SavedFault) -> Self {
        Self::Saved { path: path.to_owned(), line: None, fault }
    }

    pub(crate) fn saved_line(path: &Path, line: usize, fault: SavedFault) -> Self {
        Self::Saved { path: path.to_owned(), line: Some(line), fault }
    }

    pub(crate) fn storage(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Storage { path: path.to_owned(), cause }
    }

    pub(crate) fn table(path: &Path, fault: TableFault) -> Self {
        Self::Table { path: path.to_owned(), fault }
    }

    pub(crate) fn input(name: &str, line: usize, cause: impl Into<Message>) -> Self {
        Self::Input { name: name.to_owned(), line, cause: cause.into() }
    }
}
