//! Options that several commands share.

use std::path::PathBuf;

use bytesize::ByteSize;
use clap::ValueEnum;
use tilebase::{BoardReader, Goal, Notation, Options, Request, Size, Solver, TableFolder};

use crate::cli::{failure::Outcome, input::Source, progress::Progress, signals::cancel_on_signals};

#[derive(clap::Args)]
#[command(next_help_heading = "Machine")]
pub struct Machine {
    /// The table folder [default: $TILEBASE_TABLES, or else the platform's cache folder]
    #[arg(long, global = true, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// How many to use [default: one for each core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<usize>,
    /// The most to use, such as 512MB or 12GB [default: three quarters of what is free]
    #[arg(long, global = true, value_name = "SIZE")]
    pub memory: Option<ByteSize>,
    /// The most tables to build unasked [default: $TILEBASE_DISK, or else 4GB or a quarter of the free
    /// space, whichever is less]
    #[arg(long, global = true, value_name = "SIZE")]
    disk: Option<ByteSize>,
}

impl Machine {
    pub fn folder(&self) -> Outcome<TableFolder> {
        Ok(self
            .tables
            .as_ref()
            .map_or_else(TableFolder::from_environment, |path| Ok(TableFolder::new(path)))?)
    }

    /// Options that show progress and stop at Ctrl-C.
    pub fn options(&self) -> Outcome<Options> {
        let progress = Progress::default();
        Ok(Options::new()
            .tables(self.folder()?)
            .threads(self.threads)
            .memory(self.memory.map(|bytes| bytes.as_u64()))
            .disk(self.disk.map(|bytes| bytes.as_u64()))
            .cancel(cancel_on_signals())
            .on_event(move |event| progress.show(event)))
    }

    pub fn solver(&self, building: Building) -> Outcome<Solver> {
        Ok(Solver::new(self.options()?.build_tables(!building.no_build))?)
    }
}

#[derive(clap::Args)]
pub struct Shape {
    /// last (1 2 … 0), first (0 1 2 …), snail, a board, or a file with one. A board may have
    /// letters, and repeat the tiles that look alike [default: last]
    #[arg(long)]
    goal: Option<String>,
    /// Rows by columns, such as 4x4
    #[arg(long, value_name = "RxC")]
    pub size: Option<Size>,
}

impl Shape {
    /// The goal, and the size given or else that of a goal that is a board.
    pub fn read(&self) -> Outcome<(Option<Goal>, Option<Size>)> {
        self.added_to(Notation::default()).map(|notation| (notation.goal, notation.size))
    }

    /// The goal, and a size from these options or else from the request's colours.
    pub fn read_for(mut self, request: &Request) -> Outcome<(Goal, Option<Size>)> {
        self.size = self.size.or(request.oblong_size());
        self.read().map(|(goal, size)| (goal.unwrap_or_default(), size.or(request.size())))
    }

    /// The goal is written in that notation.
    pub fn added_to(&self, mut notation: Notation) -> Outcome<Notation> {
        notation.size = self.size;
        notation.goal = match self.goal_file() {
            Some(path) => {
                let (name, text) = Source::File(path).open()?;
                Some(BoardReader::new(&name, text).notation(notation.clone()).into_goal()?)
            }
            None => self.goal.as_ref().map(|text| notation.parse_goal(text)).transpose()?,
        };
        notation.size = notation.goal.as_ref().and_then(Goal::size).or(notation.size);
        Ok(notation)
    }

    /// A file called `first` does not hide the goal of that name. Many a file's name could be letters.
    fn goal_file(&self) -> Option<PathBuf> {
        let text = self
            .goal
            .as_ref()
            .filter(|text| !Goal::parse(text, self.size).is_ok_and(|goal| !goal.is_labelled()));
        text.map(PathBuf::from).filter(|path| path.exists())
    }
}

#[derive(Clone, Copy, Default, clap::Args)]
pub struct Building {
    /// Never build a table
    #[arg(long)]
    no_build: bool,
}

/// The formats of everything but solutions.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ReportFormat {
    Text,
    /// One object a line
    Json,
    Csv,
}

pub fn count(text: &str) -> Result<u64, String> {
    let count = text.parse().ok().filter(|count: &f64| *count >= 0.0);
    count.map(|count| count as u64).ok_or_else(|| "give a number, such as 5000 or 1e9".to_owned())
}
