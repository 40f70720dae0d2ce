//! A beam for boards that are too large for the learned guess. It first sorts a board coarsely, and then
//! finishes its outer lines one by one.

mod board;
mod committed;
mod edges;
mod guess;
mod layer;
mod sorting;
#[cfg(test)]
mod tests;
mod waypoint;

use board::{Cell, WalledBoard};
use committed::Committed;
use edges::Edges;
use guess::CoarseGuess;
use layer::CoarseLayer;
use sorting::Sorting;
use waypoint::Waypoint;

use super::{Beam, learned::Windows, width::WidthControl};
use crate::{
    kernel::Counts,
    puzzle::{Move, Problem},
    system::Instant,
};

/// A narrower beam saves little time.
const MIN_WIDTH: usize = 4;
/// Until its speed is known.
const FIRST_WIDTH: usize = 8;
/// From this width on a leg takes long, so each of its layers looks at the clock.
const WATCHED_WIDTH: usize = 100;
/// A waypoint pulls twice as hard after so many moves that gained nothing, and at most so many times.
const IDLE_PER_PULL: f64 = 60.0;
const MAX_URGENCY: f64 = 4.0;

/// A stretch of layers in which the blank is drawn to one cell.
struct Leg {
    target: Cell,
    pull: f64,
    layers: usize,
}

/// What a beam is run for.
trait Stage {
    /// The stage's moves end where this is least.
    fn measure(&self, committed: &Committed) -> usize;

    /// `idle` is the number of moves since then.
    fn is_over(&self, committed: &Committed, idle: usize) -> bool;

    /// Beyond those that the caller has allowed for.
    fn layers_left(&self, committed: &Committed) -> f64;

    /// How many times the beam's width it gets.
    fn widening(&self) -> usize;

    /// From the board of the best node. It may suit the guess to the leg.
    fn next_leg(
        &mut self,
        committed: &Committed,
        best: &WalledBoard,
        width: usize,
        guess: &mut CoarseGuess<'_>,
    ) -> Leg;
}

pub(super) struct CoarseBeam<'a> {
    beam: &'a Beam<'a>,
    windows: &'a Windows,
    control: WidthControl,
    width: usize,
    pub counts: Counts,
}

impl<'a> CoarseBeam<'a> {
    pub fn new(beam: &'a Beam<'a>, windows: &'a Windows) -> Self {
        let (control, width) = (WidthControl::new(beam), beam.width.min(FIRST_WIDTH));
        Self { beam, windows, control, width, counts: Counts::default() }
    }

    /// The stages end at once from then on.
    pub fn is_due(&self) -> bool {
        self.beam.stop.is_due() || self.beam.due.is_some_and(|due| Instant::now() > due)
    }

    /// Moves that bring the tiles near their homes. Time is kept back for so many layers after them.
    pub fn sort(&mut self, problem: &Problem, later: f64) -> Vec<Move> {
        let (mut stage, guess) =
            (Sorting::new(self.beam.width as u64), CoarseGuess::new(self.windows));
        self.run(&mut stage, &mut Committed::new(problem), guess, later)
    }

    /// Moves that finish one of the [next lines](crate::reduce::next_lines) or nearly, and its axis.
    pub fn finish_line(&mut self, problem: &Problem, later: f64) -> (Vec<Move>, usize) {
        let (mut edges, mut committed) = (Edges::new(problem), Committed::new(problem));
        let guess = edges.guess(&committed, self.windows);
        let moves = self.run(&mut edges, &mut committed, guess, later);
        (moves, edges.nearest(&committed).0)
    }

    fn run(
        &mut self,
        stage: &mut impl Stage,
        committed: &mut Committed,
        mut guess: CoarseGuess<'_>,
        later: f64,
    ) -> Vec<Move> {
        let mut layer = CoarseLayer::new(committed.board.clone());
        let (mut best, mut idle) = ((stage.measure(committed), 0), 0);
        while !stage.is_over(committed, idle) && !self.is_due() {
            let width = (stage.widening() * self.width).max(MIN_WIDTH);
            let leg = stage.next_leg(committed, layer.best_board(), width, &mut guess);
            let urgency = (1.0 + idle as f64 / IDLE_PER_PULL).min(MAX_URGENCY);
            let waypoint = Waypoint::new(committed, leg.target, urgency * leg.pull);
            let mut expanded = 0;
            for _ in 0..leg.layers {
                expanded += layer.len();
                self.counts.generated += layer.expand(&guess) as u64;
                if let Some(direction) = layer.choose(&waypoint, width) {
                    committed.play(direction);
                    best = best.min((stage.measure(committed), committed.moves.len()));
                }
                if best.0 == 0 || width >= WATCHED_WIDTH && self.is_due() {
                    break;
                }
            }
            idle = committed.moves.len() - best.1;
            self.counts.expanded += expanded as u64;
            (self.beam.progress)(expanded as u64);
            let layers_left = stage.layers_left(committed) + later;
            self.width = self.control.next_width(expanded, layers_left as u32);
        }
        committed.moves[..best.1].to_vec()
    }
}
