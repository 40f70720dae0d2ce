//! The ways a command can end badly, and their exit codes.

use std::io;

use tilebase::{BoardError, Error};

use crate::cli::{progress::note, signals};

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Library(#[from] Error),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    #[error("wrong answers: {0}")]
    WrongAnswers(usize),
    #[error("damaged tables: {0}; `tilebase build` or the next solve builds them again")]
    DamagedTables(usize),
    #[error("unfinished boards: {0}")]
    Unfinished(usize),
    #[error(
        "these shares are missing or damaged: {0}; run `tilebase work` on each, and merge again"
    )]
    LackingShares(String),
    #[error("round {0} is needed and prepared; run `tilebase work` on its shares, and merge again")]
    NextRound(u32),
}

impl Failure {
    pub fn usage(cause: impl ToString) -> Self {
        Error::Usage(cause.to_string().into()).into()
    }

    pub fn report(self) -> u8 {
        let code = match &self {
            // Whoever was reading has seen enough.
            Self::Output(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {
                return 0;
            }
            Self::WrongAnswers(_) => 1,
            Self::Library(error) if error.is_of_storage() => 3,
            Self::DamagedTables(_) | Self::LackingShares(_) | Self::Output(_) => 3,
            Self::Unfinished(_) | Self::NextRound(_) => 4,
            Self::Library(Error::Interrupted) => signals::exit_code(),
            Self::Library(_) => 2,
        };
        note(&self);
        code
    }
}

impl From<BoardError> for Failure {
    fn from(error: BoardError) -> Self {
        Self::Library(error.into())
    }
}
