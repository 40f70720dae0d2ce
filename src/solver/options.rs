use std::{fmt, str::FromStr, sync::Arc, time::Duration};

use crate::{
    Cancel, Error, Event, Heuristic, TableFolder, TableStorage, engine::Simd, system::Monitor,
    table::Source,
};

/// How to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// A solution at once, improved until it is proved shortest or the time is up.
    #[default]
    Auto,
    /// Iterative-deepening A* alone: a shortest solution or none.
    Ida,
    /// A*, which stores every board it sees.
    AStar,
    /// Breadth-first search.
    Bfs,
    /// Depth-first search with a visited set.
    Dfs,
    /// Best-first search that grows greedier as it goes. See [`Options::weight`].
    Weighted,
    /// One beam search. See [`Options::width`].
    Beam,
    /// A row and a column at a time, as people solve.
    Reduce,
    /// IDA* as papers count it: one thread, the order U, L, R, D, and no pruning but of the move back.
    Textbook,
}

impl Algorithm {
    const NAMES: [(&str, Self); 9] = [
        ("auto", Self::Auto),
        ("ida", Self::Ida),
        ("astar", Self::AStar),
        ("bfs", Self::Bfs),
        ("dfs", Self::Dfs),
        ("weighted", Self::Weighted),
        ("beam", Self::Beam),
        ("reduce", Self::Reduce),
        ("textbook", Self::Textbook),
    ];

    /// Whether it proves its solutions shortest, given the time.
    pub fn proves(self) -> bool {
        matches!(self, Self::Auto | Self::Ida | Self::AStar | Self::Bfs | Self::Textbook)
    }

    /// Whether it goes step by step, as `schedule` chooses. The others run in one go.
    pub(super) fn is_scheduled(self) -> bool {
        matches!(self, Self::Auto | Self::Ida)
    }
}

impl FromStr for Algorithm {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let known = Self::NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        known.map(|&(_, algorithm)| algorithm).ok_or_else(|| {
            Error::usage(format!(
                "`{name}` is none of {}",
                Self::NAMES.map(|(name, _)| name).join(", ")
            ))
        })
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            Self::NAMES.iter().find(|(_, known)| known == self).map_or("", |(name, _)| name),
        )
    }
}

/// The settings of a [`Solver`](crate::Solver). The defaults suit most uses.
#[derive(Clone, Default)]
#[must_use]
pub struct Options {
    pub(crate) algorithm: Algorithm,
    pub(crate) heuristic: Heuristic,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) total_time: Option<Duration>,
    pub(crate) threads: Option<usize>,
    pub(crate) memory: Option<u64>,
    pub(crate) source: Option<Source>,
    pub(crate) no_build: bool,
    /// Keeps `auto` to the default tables, whatever else the folder holds.
    pub(crate) no_library: bool,
    pub(crate) portable: bool,
    pub(crate) first_moves: bool,
    pub(crate) weight: Option<f64>,
    pub(crate) width: Option<usize>,
    pub(crate) monitor: Monitor,
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Default: [`Algorithm::Auto`].
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Default: `auto`, which spends on tables in proportion to the boards.
    pub fn heuristic(self, heuristic: Heuristic) -> Self {
        Self { heuristic, ..self }
    }

    /// The time for each board. Table builds are not counted, and nor is a load that serves several
    /// boards and takes under a quarter of the others' limits.
    ///
    /// With no limit, [`Algorithm::Auto`] proves every board that fits in 5x5, or of up to 16 cells
    /// in the multi-tile metric and where only some tiles matter. It stops after a second on any
    /// other whose proof is out of reach.
    pub fn time_limit(self, limit: impl Into<Option<Duration>>) -> Self {
        Self { time_limit: limit.into(), ..self }
    }

    /// One budget for a whole call of `solve` or `solve_all`, table builds included.
    pub fn total_time(self, budget: impl Into<Option<Duration>>) -> Self {
        Self { total_time: budget.into(), ..self }
    }

    /// Default: one for each core. No more than four for each core are started.
    pub fn threads(self, threads: impl Into<Option<usize>>) -> Self {
        Self { threads: threads.into(), ..self }
    }

    /// The most bytes to use, mapped tables included. Default: three quarters of what the machine
    /// and the process's cgroup have left.
    pub fn memory(self, bytes: impl Into<Option<u64>>) -> Self {
        Self { memory: bytes.into(), ..self }
    }

    /// Default: [`TableFolder::from_environment`].
    pub fn tables(self, folder: TableFolder) -> Self {
        Self { source: Some(folder.into()), ..self }
    }

    /// Keeps the tables there, in place of a folder. A [`Study`](crate::Study) cannot use it.
    pub fn table_storage(self, storage: impl TableStorage + 'static) -> Self {
        Self { source: Some(Source::Storage(Arc::new(storage))), ..self }
    }

    /// Whether missing and damaged tables are built when they are needed. Default: yes.
    pub fn build_tables(self, allowed: bool) -> Self {
        Self { no_build: !allowed, ..self }
    }

    /// Keeps the search off the vector code, to compare speeds. Results are the same.
    pub fn portable(self, portable: bool) -> Self {
        Self { portable, ..self }
    }

    /// Whether to find every move that starts a shortest solution, for
    /// [`Solution::first_moves`](crate::Solution::first_moves). A total time cannot be used with it.
    pub fn first_moves(self, first_moves: bool) -> Self {
        Self { first_moves, ..self }
    }

    /// Fixes the weight of the distance in [`Algorithm::Weighted`].
    pub fn weight(self, weight: impl Into<Option<f64>>) -> Self {
        Self { weight: weight.into(), ..self }
    }

    /// The most boards in a layer of [`Algorithm::Beam`]. Default: 10,000.
    pub fn width(self, width: impl Into<Option<usize>>) -> Self {
        Self { width: width.into(), ..self }
    }

    /// A switch that stops the solver.
    pub fn cancel(mut self, cancel: Cancel) -> Self {
        self.monitor.cancel = cancel;
        self
    }

    /// Is told of progress and warnings, from any thread.
    pub fn on_event(mut self, listener: impl Fn(Event<'_>) + Send + Sync + 'static) -> Self {
        self.monitor.listener = Some(Arc::new(listener));
        self
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let faults = [
            (
                self.threads.is_some_and(|threads| !(1..=4096).contains(&threads)),
                "the number of threads must be from 1 to 4096",
            ),
            (
                self.weight.is_some_and(|weight| !(0.0..=1e9).contains(&weight)),
                "the weight must be from 0 to 1e9",
            ),
            (
                self.weight.is_some() && self.algorithm != Algorithm::Weighted,
                "--weight needs --algorithm weighted",
            ),
            (
                self.width.is_some() && self.algorithm != Algorithm::Beam,
                "--width needs --algorithm beam",
            ),
            (
                self.first_moves && !self.algorithm.proves(),
                "--first-moves needs an algorithm that proves: auto, ida, astar, bfs or textbook",
            ),
            (self.width == Some(0), "the width must be at least 1"),
            (
                self.memory.is_some_and(|bytes| bytes < 1_000_000),
                "the memory limit is below 1 MB; give a unit, as in 512MB",
            ),
        ];
        let fault = faults.into_iter().find(|&(is_fault, _)| is_fault);
        fault.map_or(Ok(()), |(_, cause)| Err(Error::usage(cause.to_owned())))
    }

    /// The options that change results, as a checkpoint or a job records them.
    pub(super) fn identity(&self) -> String {
        let mut text =
            format!("--algorithm {} --heuristic {}", self.algorithm, self.heuristic.identity());
        text.extend(self.time_limit.map(|limit| format!(" --time-limit {}", limit.as_secs_f64())));
        text.extend(self.weight.map(|weight| format!(" --weight {weight}")));
        text.extend(self.width.map(|width| format!(" --width {width}")));
        text.extend(self.first_moves.then_some(" --first-moves"));
        text
    }

    /// The same machine, with the default way to search.
    pub(crate) fn for_study(self) -> Self {
        let Self { threads, memory, source, no_build, portable, monitor, .. } = self;
        Self {
            threads,
            memory,
            source,
            no_build,
            portable,
            monitor,
            no_library: true,
            ..Self::new()
        }
    }

    pub(crate) fn simd(&self) -> Simd {
        if self.portable { Simd::Never } else { Simd::IfAvailable }
    }
}
