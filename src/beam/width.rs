//! Fits a beam's width to the time and the nodes that it has, so that it ends when it is due and is not cut off.

use super::Beam;
use crate::system::{Instant, Stop};

/// Fewer nodes than this say too little about the speed.
const ENOUGH_TO_TIME: f64 = 100.0;
/// What a layer's speed still counts after the next. Narrow layers are slower for each node.
const DECAY: f64 = 0.9;
/// A narrower beam gets lost, which takes longer than it saves.
const MIN_WIDTH: usize = 4;
/// A narrow beam needs its width to the end. From this one on, each doubling tapers more layers.
const TAPERED_FROM: f64 = 64.0;
const TAPER_PER_DOUBLING: f64 = 10.0;
const SPARE_LAYERS: u64 = 5;

pub(super) struct WidthControl {
    due: Option<Instant>,
    stop: Stop,
    widest: usize,
    taper: u32,
    last_layer: Instant,
    /// Of the recent layers.
    nodes: f64,
    seconds: f64,
}

impl WidthControl {
    pub fn new(beam: &Beam<'_>) -> Self {
        Self {
            due: beam.due,
            stop: beam.stop.clone(),
            widest: beam.width,
            taper: 0,
            last_layer: Instant::now(),
            nodes: 0.0,
            seconds: 0.0,
        }
    }

    /// Over up to so many last layers, the width falls with the square of the number left.
    pub fn tapered(self, layers: u32) -> Self {
        Self { taper: layers, ..self }
    }

    /// The width of the next layer, after one of so many nodes.
    pub fn next_width(&mut self, nodes: usize, layers_left: u32) -> usize {
        self.stop.take_nodes(nodes);
        // The layers left are only a guess, so some nodes are kept back.
        let share = |left: u64| (left / (u64::from(layers_left) + SPARE_LAYERS)).max(1) as usize;
        self.in_time(nodes, layers_left).min(self.stop.nodes_left().map_or(usize::MAX, share))
    }

    fn in_time(&mut self, nodes: usize, layers_left: u32) -> usize {
        let Some(due) = self.due else { return self.widest };
        let now = Instant::now();
        let seconds = (now - std::mem::replace(&mut self.last_layer, now)).as_secs_f64();
        let is_first = self.nodes < ENOUGH_TO_TIME;
        let kept = if self.nodes < 2.0 * ENOUGH_TO_TIME { 1.0 } else { DECAY };
        (self.nodes, self.seconds) =
            (kept * self.nodes + nodes as f64, kept * self.seconds + seconds);
        if is_first {
            return self.widest;
        }
        let left = due.saturating_duration_since(now).as_secs_f64();
        let (nodes_left, layers) = (self.nodes / self.seconds * left, f64::from(layers_left + 1));
        let tapered = (TAPER_PER_DOUBLING * (nodes_left / layers / TAPERED_FROM).log2())
            .clamp(0.0, layers_left.min(self.taper).into());
        // A tapered stretch has a third of the nodes of one that keeps its first width.
        let width = nodes_left / (layers - 2.0 / 3.0 * tapered);
        (width as usize).max(MIN_WIDTH).min(self.widest)
    }
}
