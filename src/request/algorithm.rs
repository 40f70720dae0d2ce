use std::{fmt, str::FromStr};

use crate::Error;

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
    /// Best-first search that grows greedier as it goes. See [`Request::weight`](super::Request::weight).
    Weighted,
    /// One beam search. See [`Request::width`](super::Request::width).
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

    /// Whether it raises a bound in iterations.
    pub(crate) fn iterates(self) -> bool {
        matches!(self, Self::Auto | Self::Ida | Self::Textbook)
    }

    /// Whether it uses a heuristic of the caller's choice.
    pub(crate) fn is_guided(self) -> bool {
        self.iterates() || matches!(self, Self::AStar | Self::Beam)
    }

    /// Whether it goes step by step, as `schedule` chooses. The others run in one go.
    pub(crate) fn is_scheduled(self) -> bool {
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
