//! Progress out, cancellation in. The library itself never prints.

use std::{
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicI64, Ordering::Relaxed},
    },
};

use bytesize::ByteSize;

use super::Instant;
use crate::{Error, Message, Move, Result, error::message};

/// A switch that stops a build or a search from another thread. Clones share the switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<Switch>);

#[derive(Debug, Default)]
struct Switch {
    is_set: AtomicBool,
    /// Others that stop the same work.
    linked: Vec<Cancel>,
}

impl Cancel {
    /// A switch that is not set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks all work that holds this switch to stop, for good.
    pub fn cancel(&self) {
        self.0.is_set.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_set.load(Relaxed) || self.0.linked.iter().any(Self::is_cancelled)
    }

    /// A switch that counts as set when either is.
    pub(crate) fn or(&self, other: &Self) -> Self {
        Self(Arc::new(Switch { linked: vec![self.clone(), other.clone()], ..Switch::default() }))
    }
}

/// What a solver is doing for a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activity {
    /// Getting tables or an automaton ready.
    Loading,
    /// Looking for a shorter solution, by a beam search or row by row.
    Beam,
    /// Estimating the proof, or choosing partitions for it.
    Planning,
    /// Running an IDA* iteration.
    Proving,
}

/// News from long-running work.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// Tables are about to be built.
    #[non_exhaustive]
    BuildPlanned {
        /// How many.
        tables: usize,
        /// About how many bytes they take on disk.
        disk: u64,
        /// About how many bytes of memory building them takes.
        memory: u64,
        /// Where they go.
        folder: &'a Path,
    },
    /// The planned build has got further.
    #[non_exhaustive]
    Building {
        /// The share that is done, from 0 to 1.
        done: f64,
    },
    /// The planned build has ended, well or not.
    BuildEnded,
    /// The search for one board has got further.
    #[non_exhaustive]
    Searching {
        /// No solution is shorter than this.
        lower_bound: u32,
        /// The length of the best solution so far.
        best: Option<u32>,
        /// The bound of the IDA* iteration under way, if one is.
        bound: Option<u32>,
        /// Nodes expanded for this board.
        expanded: u64,
        /// Seconds spent on this board.
        seconds: f64,
        /// The estimated seconds until the iteration ends.
        seconds_left: Option<f64>,
        /// What is being done.
        activity: Activity,
        /// The estimated seconds until the best solution is proved shortest. A shorter solution
        /// brings that much nearer.
        proof_seconds_left: Option<f64>,
        /// The blank's steps in the best solution so far.
        moves: Option<&'a [Move]>,
    },
    /// A comparison or a tuning has got further.
    #[non_exhaustive]
    Studying {
        /// The share that is done, from 0 to 1.
        done: f64,
    },
    /// A census has got further.
    #[non_exhaustive]
    Counting {
        /// The share of the boards that has been counted, from 0 to 1.
        done: f64,
    },
    /// The search, study or census that was reported on has ended.
    SearchEnded,
    /// Something the user should know, though the work goes on.
    Warning(&'a Message),
}

impl Event<'_> {
    /// A line for the user, unless the event is mere progress.
    pub fn notice(&self) -> Option<Message> {
        let bytes = |bytes: u64| ByteSize(bytes).display().si();
        match *self {
            Self::Warning(text) => Some(message!["warning: ", text.clone()]),
            Self::BuildPlanned { tables, disk, memory, folder } => Some(
                format!(
                    "building {tables} table{} in {}: {} of disk, {} of memory",
                    if tables == 1 { "" } else { "s" },
                    folder.display(),
                    bytes(disk),
                    bytes(memory),
                )
                .into(),
            ),
            _ => None,
        }
    }
}

type Listener = dyn Fn(Event<'_>) + Send + Sync;

/// The caller's side of long-running work.
#[derive(Clone, Default)]
pub(crate) struct Monitor {
    pub cancel: Cancel,
    pub listener: Option<Arc<Listener>>,
}

impl Monitor {
    pub fn report(&self, event: Event<'_>) {
        if let Some(listener) = &self.listener {
            listener(event);
        }
    }

    pub fn warn(&self, message: impl Into<Message>) {
        self.report(Event::Warning(&message.into()));
    }

    /// With no deadline.
    pub fn stop(&self) -> Stop {
        Stop { cancel: self.cancel.clone(), ..Stop::default() }
    }

    pub fn check(&self) -> Result<()> {
        if self.cancel.is_cancelled() { Err(Error::Interrupted) } else { Ok(()) }
    }
}

/// When a search has to end: on cancellation, at a deadline, or after so many nodes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stop {
    pub cancel: Cancel,
    pub deadline: Option<Instant>,
    /// Those that may still be expanded. Clones share them.
    pub nodes: Option<Arc<AtomicI64>>,
}

impl Stop {
    pub fn is_due(&self) -> bool {
        self.cancel.is_cancelled()
            || self.deadline.is_some_and(|end| Instant::now() >= end)
            || self.nodes_left() == Some(0)
    }

    pub fn nodes(limit: u64) -> Arc<AtomicI64> {
        Arc::new(AtomicI64::new(limit.try_into().unwrap_or(i64::MAX)))
    }

    pub fn nodes_left(&self) -> Option<u64> {
        self.nodes.as_ref().map(|left| left.load(Relaxed).max(0) as u64)
    }

    /// Whether so many more may be expanded. If not, none are left.
    #[inline]
    pub fn take_nodes(&self, count: usize) -> bool {
        self.nodes.as_ref().is_none_or(|left| left.fetch_sub(count as i64, Relaxed) >= count as i64)
    }

    pub fn seconds_left(&self) -> f64 {
        let left = |end: Instant| end.saturating_duration_since(Instant::now()).as_secs_f64();
        self.deadline.map_or(f64::INFINITY, left)
    }
}
