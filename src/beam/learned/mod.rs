//! A beam that ranks boards by a learned guess. From 5x5 up it finds shorter solutions than a beam
//! on the tables that fit in memory, and it needs none.

mod alike;
mod field;
mod guess;
mod layers;
mod network;
mod slides;
#[cfg(test)]
mod tests;
#[cfg(feature = "train")]
pub(crate) mod training;
#[cfg(any(test, feature = "train"))]
mod trials;
mod visited;
mod windows;

pub(super) use alike::Alike;
pub(super) use field::{BLANK as BLANK_CODE, WALL as WALL_CODE, code};
use field::{Frame, MAX_SIDE};
use guess::Guess;
pub(super) use guess::Weights;
use layers::{FieldHead, LayerContext, Layers};
pub(super) use visited::{BoardKey, RecentBoards};
pub(super) use windows::Windows;

use super::{
    Beam,
    on_guess::{Descent, PATIENCE},
    width::WidthControl,
};
use crate::{
    kernel::Counts,
    puzzle::{Metric, Position, Problem, Size, Target, sort_by_rank},
};

/// Within this many steps of the goal the guess is good, and a timed beam needs less width.
const TAPER: u32 = 80;
/// The most assignments that a beam chooses its starts from.
const MAX_ASSIGNMENTS: f64 = 3000.0;
/// Weights, sums and guesses are in this many parts of one.
const PARTS: i32 = 256;

pub(super) struct Learned {
    /// They differ only in which tile has which home.
    starts: Vec<Position>,
    target: Target,
}

impl Learned {
    /// Whether a board is small enough for the guess.
    pub fn serves(size: Size) -> bool {
        size.rows().max(size.cols()) <= MAX_SIDE
    }

    /// It starts from the best assignments if they are few, and else from one that has the tiles near their
    /// homes. Its layers are moves of the problem's metric.
    pub fn new(problem: &Problem) -> Self {
        let target = problem.target().clone();
        let mut all = match target.assignments().is_some_and(|count| count <= MAX_ASSIGNMENTS) {
            true => problem.assignments(),
            false => vec![problem.to_near_goal()],
        };
        sort_by_rank(&mut all, |own| own.manhattan().into());
        let starts =
            all.iter().take(layers::BATCH).map(|own| own.narrowed().expect("it is solvable"));
        Self { starts: starts.collect(), target }
    }

    /// The memory of a beam for each unit of its width, from about this far from the goal.
    pub fn bytes_for(size: Size, metric: Metric, distance: u32) -> usize {
        // The opening of a larger board takes next to none.
        let [rows, cols] = [size.rows(), size.cols()].map(|side| side.min(MAX_SIDE));
        let size = Size::new(rows, cols).expect("it is no larger");
        let distance = distance.min(MAX_SIDE.pow(3) as u32);
        // Two layers, the children, and a trail for every fifteenth layer, or every third of slides.
        let by_metric = match metric {
            Metric::Single => 96 + distance as usize,
            Metric::Multi => 24 * (size.rows() + size.cols()) + 12 * distance as usize,
        };
        2 * (Frame::bytes_for(size) + size_of::<FieldHead>())
            + by_metric
            + RecentBoards::BYTES_PER_NODE
            + 40
    }

    pub fn descend(&self, weights: &Weights, beam: &Beam<'_>, counts: &mut Counts) -> Descent {
        let Some(mut layers) =
            Layers::new(beam.width.max(self.starts.len()) * Frame::bytes_for(self.target.size))
        else {
            return Descent::DiedOut;
        };
        let guess = &Guess::new(weights, Frame::new(&self.starts[0]));
        let roots = Vec::from_iter(self.starts.iter().map(|start| root(start, guess)));
        let least = roots.iter().map(|(head, _)| head.manhattan).min().expect("there is one");
        if least == 0 {
            return Descent::Solved(Vec::new());
        }
        let metric = self.target.metric;
        let alike = Alike::serves(&self.target).then(|| Alike::new(&self.target, &guess.frame));
        let context = LayerContext {
            guess,
            metric,
            alike: alike.as_ref(),
            bound: beam.bound,
            stop: beam.stop,
        };
        let mut control =
            WidthControl::new(beam).tapered(if metric == Metric::Single { TAPER } else { 0 });
        let mut nearest = (least, Vec::new());
        layers
            .start(context, &Vec::from_iter(roots.iter().map(|(head, field)| (*head, &field[..]))));
        loop {
            counts.expanded += layers.heads().len() as u64;
            counts.generated += layers.children() as u64;
            (beam.progress)(layers.heads().len() as u64);
            if let Some(solution) = layers.solution() {
                return Descent::Solved(solution);
            }
            if layers.children() == 0 {
                return Descent::DiedOut;
            }
            let first = layers.heads()[0];
            if first.manhattan < nearest.0 {
                nearest = (first.manhattan, layers.path_to(&first));
            } else if layers.depth as usize > metric.length(&nearest.1) + PATIENCE {
                return Descent::Lost(nearest.1);
            }
            let layers_left = self.likely_moves(first.manhattan).min(beam.bound - layers.depth);
            layers.advance(context, control.next_width(layers.heads().len(), layers_left));
            if beam.stop.is_due() {
                return Descent::Lost(nearest.1);
            }
        }
    }

    /// About how many layers a beam still takes. On a large board it makes more detours, and is
    /// likelier to need a new start.
    fn likely_moves(&self, manhattan: u16) -> u32 {
        let size = self.target.size;
        let excess = (size.rows().max(size.cols()) as u32).saturating_sub(7);
        let manhattan = u32::from(manhattan);
        let steps = manhattan * 5 / 4 + 4 * excess * manhattan.isqrt() + 12;
        if self.target.metric == Metric::Multi { steps * 3 / 5 } else { steps }
    }
}

fn root(position: &Position, guess: &Guess<'_>) -> (FieldHead, Vec<u8>) {
    let (frame, field) = (&guess.frame, guess.frame.field_of(position));
    let terms = guess.terms(frame.view(&field));
    (FieldHead::root(frame, terms, position.manhattan(), frame.cell(position.blank)), field)
}
