//! Options that several commands share.

use std::{path::PathBuf, time::Duration};

use bytesize::ByteSize;
use clap::ValueEnum;
use tilebase::{
    BoardError, BoardReader, Cancel, Entry, Error, Goal, Heuristic, Metric, Only, Options, Puzzle,
    Size, TableFolder,
};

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
}

impl Machine {
    pub fn folder(&self) -> Outcome<TableFolder> {
        Ok(self
            .tables
            .as_ref()
            .map_or_else(TableFolder::from_environment, |path| Ok(TableFolder::new(path)))?)
    }

    /// Options that show progress and stop at Ctrl-C.
    pub fn options(&self) -> Outcome<(Options, Cancel)> {
        let (cancel, progress) = (cancel_on_signals(), Progress::default());
        let options = Options::new()
            .tables(self.folder()?)
            .threads(self.threads)
            .memory(self.memory.map(|bytes| bytes.as_u64()))
            .cancel(cancel.clone())
            .on_event(move |event| progress.show(event));
        Ok((options, cancel))
    }
}

#[derive(clap::Args)]
pub struct Shape {
    /// last (1 2 … 0), first (0 1 2 …), snail, a board, or a file with one [default: last]
    #[arg(long)]
    goal: Option<String>,
    /// Rows by columns, such as 4x4
    #[arg(long, value_name = "RxC")]
    pub size: Option<Size>,
}

impl Shape {
    /// The goal, and the size given or else that of a goal that is a board. `positions` is how such
    /// a board is written.
    pub fn read(&self, positions: bool) -> Outcome<(Option<Goal>, Option<Size>)> {
        let goal = match (self.goal_file(), &self.goal) {
            (Some(path), _) => {
                let (name, text) = Source::File(path).open()?;
                BoardReader::new(&name, text).size(self.size).positions(positions).into_goal()?
            }
            (None, Some(text)) if positions => Goal::parse_positions(text, self.size)?,
            (None, Some(text)) => Goal::parse(text, self.size)?,
            (None, None) => return Ok((None, self.size)),
        };
        let size = if let Goal::Board(board) = &goal { Some(board.size()) } else { self.size };
        Ok((Some(goal), size))
    }

    /// A file called `first` does not hide the goal of that name.
    fn goal_file(&self) -> Option<PathBuf> {
        let text = self.goal.as_ref().filter(|text| Goal::parse(text, self.size).is_err());
        text.map(PathBuf::from).filter(|path| path.exists())
    }
}

#[derive(Clone, Copy, clap::Args)]
pub struct Counting {
    /// What one move slides: a single tile, or under multi any number of tiles in a line
    /// [default: single]
    #[arg(long, value_name = "single|multi")]
    pub metric: Option<Metric>,
}

/// What solves a board, and how that is counted.
#[derive(Clone, clap::Args)]
pub struct Rules {
    #[command(flatten)]
    pub counting: Counting,
    /// Only these tiles have to reach their goal cells: a list such as 1,2,3,4, or row, column or
    /// fringe
    #[arg(long, value_name = "TILES")]
    only: Option<Only>,
}

impl Rules {
    pub fn apply(&self, puzzle: Puzzle) -> Result<Puzzle, BoardError> {
        let puzzle = puzzle.with_metric(self.counting.metric.unwrap_or_default());
        self.only.iter().try_fold(puzzle, Puzzle::with_only)
    }

    pub fn apply_to_all<I: Iterator<Item = Result<Entry, Error>>>(
        &self,
        entries: I,
    ) -> impl Iterator<Item = Result<Entry, Error>> + use<I> {
        let rules = self.clone();
        entries.map(move |entry| {
            let mut entry = entry?;
            entry.puzzle = rules.apply(entry.puzzle)?;
            Ok(entry)
        })
    }
}

#[derive(clap::Args)]
pub struct Guidance {
    /// auto, hamming, manhattan, linear-conflict, a preset (3x3, 5-5-5, 6-6-3, 7-8, 6-6-6-6, 5x5,
    /// 7-7-6-4, 8-6-6-4, 4x4-multi), or a file of partitions or colourings
    #[arg(long, value_name = "NAME", default_value = "auto")]
    pub heuristic: Heuristic,
    /// Never build a table
    #[arg(long)]
    no_build: bool,
}

impl Guidance {
    pub fn apply(self, options: Options) -> Options {
        options.heuristic(self.heuristic).build_tables(!self.no_build)
    }
}

/// The formats of everything but solutions.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ReportFormat {
    Text,
    /// One object a line
    Json,
    Csv,
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds =
        text.trim_end_matches('s').parse().ok().and_then(|s| Duration::try_from_secs_f64(s).ok());
    seconds.ok_or_else(|| "give a number of seconds, such as 10 or 0.5".to_owned())
}

pub fn count(text: &str) -> Result<u64, String> {
    let count = text.parse().ok().filter(|count: &f64| *count >= 0.0);
    count.map(|count| count as u64).ok_or_else(|| "give a number, such as 5000 or 1e9".to_owned())
}
