//! A beam that ranks boards by a learned guess. From 5x5 up it finds shorter solutions than a beam
//! on the tables that fit in memory, and it needs none.

mod field;
mod guess;
mod layers;
mod network;
mod opening;
mod slides;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod training;
mod visited;
mod windows;

use field::{Frame, MAX_SIDE};
use guess::{Guess, Weights};
use layers::{Course, Head, Layers};
use opening::opening;
use visited::Visited;

use super::{Beam, Finder, Found, pace::Pace};
use crate::{
    kernel::Counts,
    puzzle::{Metric, Move, Position, Size},
    reduce::{finish_lines, reduce},
};

/// A beam that has come no nearer for this many layers is lost, as narrow ones get on large boards.
const PATIENCE: usize = 60;
/// Within this many steps of the goal the guess is good, and a timed beam needs less width.
const TAPER: u32 = 80;
const MIN_SIDE: usize = 3;
/// Weights, sums and guesses are in this many parts of one.
const PARTS: i32 = 256;

pub(crate) struct Learned {
    position: Position,
    metric: Metric,
}

/// How one descent of a beam ends.
enum End {
    Solved(Vec<Move>),
    /// No board is left within the bound.
    DiedOut,
    /// It was lost or stopped, with this path to the nearest board that it reached.
    Short(Vec<Move>),
}

impl Learned {
    /// The sizes that the guess was trained on.
    pub fn serves(size: Size) -> bool {
        Self::serves_part(size) && size.rows().max(size.cols()) <= MAX_SIDE
    }

    /// Those and the sizes that can be reduced to them.
    pub fn serves_part(size: Size) -> bool {
        size.rows().min(size.cols()) >= MIN_SIDE
    }

    pub fn new(position: Position) -> Self {
        assert!(Self::serves_part(position.size));
        Self { position, metric: Metric::Single }
    }

    /// Its layers are then moves of this metric.
    pub fn counting(self, metric: Metric) -> Self {
        Self { metric, ..self }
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
        2 * (Frame::bytes_for(size) + size_of::<Head>()) + by_metric + Visited::BYTES_PER_NODE + 40
    }

    fn root(&self, guess: &Guess<'_>) -> (Head, Vec<u8>) {
        let (position, frame) = (&self.position, &guess.frame);
        let field = frame.field_of(position);
        let terms = guess.terms(frame.view(&field));
        (Head::root(frame, terms, position.manhattan(), frame.cell(position.blank)), field)
    }

    /// Each time the beam is lost, reduction finishes a line, and a new beam takes on the rest.
    fn search(&self, weights: &Weights, beam: &Beam<'_>) -> Found {
        let mut counts = Counts::default();
        let (mut moves, mut rest) = opening(&self.position, beam, &mut counts);
        let Some(mut layers) = Layers::new(beam.width * Frame::bytes_for(rest.size)) else {
            return (None, counts);
        };
        while let Some(bound) = beam.bound.checked_sub(self.metric.length(&moves) as u32) {
            let stage = Self::new(rest).counting(self.metric);
            let path =
                match stage.descend(weights, &Beam { bound, ..*beam }, &mut layers, &mut counts) {
                    End::Solved(path) => return (Some([moves, path].concat()), counts),
                    End::DiedOut => break,
                    End::Short(path) => path,
                };
            let nearest = stage.position.after(&path);
            moves.extend(path);
            if beam.stop.is_due() || nearest.size.cells() == MIN_SIDE * MIN_SIDE {
                moves.extend(reduce(&nearest, 0).0);
                let is_within = self.metric.length(&moves) <= beam.bound as usize;
                return (is_within.then_some(moves), counts);
            }
            let (line, smaller, _) = finish_lines(&nearest, 0, |_, moves| moves > 0);
            moves.extend(line);
            rest = smaller;
        }
        (None, counts)
    }

    fn descend(
        &self,
        weights: &Weights,
        beam: &Beam<'_>,
        layers: &mut Layers,
        counts: &mut Counts,
    ) -> End {
        let guess = &Guess::new(weights, Frame::new(&self.position));
        let (head, field) = self.root(guess);
        if head.manhattan == 0 {
            return End::Solved(Vec::new());
        }
        let metric = self.metric;
        let course = Course { guess, metric, bound: beam.bound, stop: beam.stop };
        let mut pace = Pace::new(beam).tapered(if metric == Metric::Single { TAPER } else { 0 });
        let mut nearest = (head.manhattan, Vec::new());
        layers.start(course, head, &field);
        loop {
            counts.expanded += layers.heads().len() as u64;
            counts.generated += layers.children() as u64;
            (beam.progress)(layers.heads().len() as u64);
            if let Some(solution) = layers.solution() {
                return End::Solved(solution);
            }
            if layers.children() == 0 {
                return End::DiedOut;
            }
            let first = layers.heads()[0];
            if first.manhattan < nearest.0 {
                nearest = (first.manhattan, layers.path_to(&first));
            } else if layers.depth as usize > metric.length(&nearest.1) + PATIENCE {
                return End::Short(nearest.1);
            }
            let layers_left = self.likely_moves(first.manhattan).min(beam.bound - layers.depth);
            layers.advance(course, pace.width(layers.heads().len(), layers_left));
            if beam.stop.is_due() {
                return End::Short(nearest.1);
            }
        }
    }

    /// About how many layers a beam still takes. On a large board it makes more detours, and is
    /// likelier to need a new start.
    fn likely_moves(&self, manhattan: u16) -> u32 {
        let size = self.position.size;
        let excess = (size.rows().max(size.cols()) as u32).saturating_sub(7);
        let manhattan = u32::from(manhattan);
        let steps = manhattan * 5 / 4 + 4 * excess * manhattan.isqrt() + 12;
        if self.metric == Metric::Multi { steps * 3 / 5 } else { steps }
    }
}

impl Finder for Learned {
    fn beam(&self, beam: &Beam<'_>) -> Found {
        self.search(Weights::learned(self.position.size), beam)
    }

    fn bytes_per_width(&self) -> usize {
        Self::bytes_for(self.position.size, self.metric, self.position.manhattan())
    }
}
