//! One puzzle's own time, which runs only while the puzzle is being worked on, and its nodes.

use std::{
    sync::{
        Arc,
        atomic::{AtomicI64, Ordering::Relaxed},
    },
    time::Duration,
};

use crate::{
    Cancel,
    schedule::{Time, cost},
    system::{Instant, Stop},
};

#[derive(Clone)]
pub(super) struct Clock {
    cancel: Cancel,
    /// For this puzzle. What is [excused](Self::excuse) does not count.
    pub limit: Option<Duration>,
    /// For all puzzles. Everything counts.
    pub total_deadline: Option<Instant>,
    /// Under a total time: what this puzzle may have used when its present turn ends.
    turn_end: Option<Duration>,
    /// The limit on its nodes, and those that are left. Clones share these.
    nodes: Option<(u64, Arc<AtomicI64>)>,
    used: Duration,
    running_since: Option<Instant>,
}

impl Clock {
    pub fn new(cancel: &Cancel, limit: Option<Duration>, total_deadline: Option<Instant>) -> Self {
        let (turn_end, used, running_since) = Default::default();
        Self {
            cancel: cancel.clone(),
            limit,
            total_deadline,
            turn_end,
            nodes: None,
            used,
            running_since,
        }
    }

    pub fn with_node_limit(self, limit: Option<u64>) -> Self {
        Self { nodes: limit.map(|limit| (limit, Stop::nodes(limit))), ..self }
    }

    /// Searches take their nodes as they go. This makes up for any that they have not.
    pub fn note_expanded(&self, total: u64) {
        if let Some((limit, left)) = &self.nodes {
            left.fetch_min(limit.saturating_sub(total).try_into().unwrap_or(i64::MAX), Relaxed);
        }
    }

    /// Starts from the time that was spent elsewhere.
    pub fn set(&mut self, seconds: f64) {
        (self.used, self.running_since) =
            (Duration::try_from_secs_f64(seconds).unwrap_or_default(), None);
    }

    pub fn start_turn(&mut self, length: Duration, total_deadline: Instant) {
        self.total_deadline = Some(total_deadline);
        self.turn_end = Some(self.used.saturating_add(length));
    }

    pub fn resume(&mut self) {
        self.running_since.get_or_insert_with(Instant::now);
    }

    pub fn pause(&mut self) {
        self.used += self.running_since.take().map_or(Duration::ZERO, |since| since.elapsed());
    }

    /// Takes some of the time since it was resumed off the clock.
    pub fn excuse(&mut self, time: Duration) {
        self.running_since = self.running_since.map(|since| since + time);
    }

    pub fn seconds(&self) -> f64 {
        (self.used + self.running_since.map_or(Duration::ZERO, |since| since.elapsed()))
            .as_secs_f64()
    }

    pub fn is_limited(&self) -> bool {
        self.is_timed() || self.nodes.is_some()
    }

    /// If not, no choice may depend on the time.
    pub fn is_timed(&self) -> bool {
        self.limit.is_some() || self.total_deadline.is_some()
    }

    pub fn stop(&self) -> Stop {
        let since = self.running_since.unwrap_or_else(Instant::now);
        let limits = self.limit.into_iter().chain(self.turn_end);
        let own = limits.filter_map(|limit| since.checked_add(limit.saturating_sub(self.used)));
        let nodes = self.nodes.as_ref().map(|(_, left)| left.clone());
        Stop { cancel: self.cancel.clone(), deadline: own.chain(self.total_deadline).min(), nodes }
    }

    /// The time limit, or under a total time what is left of the turn. Infinite with neither.
    pub fn seconds_allowed(&self) -> f64 {
        match (self.limit, self.total_deadline) {
            (Some(limit), None) => limit.as_secs_f64(),
            _ => self.stop().seconds_left(),
        }
    }

    /// The limits as work on so many cores.
    pub fn time(&self, cores: usize) -> Time {
        let total = Stop { deadline: self.total_deadline, ..self.stop() };
        let each = self.limit.map_or(f64::INFINITY, |limit| limit.as_secs_f64());
        let [left, each, total_left] = [self.stop().seconds_left(), each, total.seconds_left()]
            .map(|seconds| cost::of_seconds(seconds, cores));
        let nodes = self
            .nodes
            .as_ref()
            .map(|(limit, left)| [left.load(Relaxed).max(0) as f64, *limit as f64]);
        let [nodes_left, nodes_each] = nodes.unwrap_or([f64::INFINITY; 2]);
        Time { left: left.min(nodes_left), each: each.min(nodes_each), total_left }
    }
}
