//! A beam that ranks boards by a learned guess. From 5x5 up it finds shorter solutions than a beam
//! on the tables that fit in memory, and it needs none.

mod field;
mod guess;
mod layers;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod training;

use field::{Frame, MAX_SIDE};
use guess::Guess;
use layers::{Course, Head, Layers};

use super::{Beam, Finder, Found, pace::Pace};
use crate::{
    puzzle::{Position, Size},
    search::{Counts, reduce::reduce},
};

/// A beam that has come no nearer for this many layers is lost, as narrow ones get on large
/// boards. Then, or when it is stopped, reduction finishes the nearest board that it reached.
const PATIENCE: usize = 60;

pub(crate) struct Learned {
    position: Position,
    frame: Frame,
}

impl Learned {
    /// The sizes that the guess was trained on.
    pub fn serves(size: Size) -> bool {
        [size.rows(), size.cols()].iter().all(|side| (3..=MAX_SIDE).contains(side))
    }

    pub fn new(position: Position) -> Self {
        assert!(Self::serves(position.size));
        Self { frame: Frame::new(&position), position }
    }

    /// The memory of a beam for each unit of its width, from about this far from the goal.
    pub fn bytes_for(size: Size, distance: u32) -> usize {
        // Two layers, the children, and a trail for every fifteenth layer.
        2 * (Frame::bytes_for(size) + size_of::<Head>()) + 64 + distance as usize + 40
    }

    fn root(&self, guess: &Guess) -> (Head, Vec<u8>) {
        let Self { position, frame } = self;
        let field = frame.field_of(position);
        let guess = guess.of(frame, frame.view(&field));
        (Head::root(guess, position.manhattan(), frame.cell(position.blank)), field)
    }

    fn search(&self, guess: &Guess, beam: &Beam<'_>) -> Found {
        let (mut counts, (head, field)) = (Counts::default(), self.root(guess));
        if head.manhattan == 0 {
            return (Some(Vec::new()), counts);
        }
        let Some(mut layers) = Layers::new(beam.width * self.frame.bytes()) else {
            return (None, counts);
        };
        let course = Course { frame: &self.frame, guess, bound: beam.bound, stop: beam.stop };
        let (mut pace, mut nearest) = (Pace::new(beam), (head.manhattan, Vec::new()));
        layers.start(course, head, &field);
        loop {
            counts.expanded += layers.heads().len() as u64;
            counts.generated += layers.children() as u64;
            (beam.progress)(layers.heads().len() as u64);
            let solution = layers.solution();
            if solution.is_some() || layers.children() == 0 {
                return (solution, counts);
            }
            let first = layers.heads()[0];
            if first.manhattan < nearest.0 {
                nearest = (first.manhattan, layers.path_to(&first));
            } else if layers.depth as usize > nearest.1.len() + PATIENCE {
                break;
            }
            let likely_left = u32::from(first.manhattan) * 5 / 4 + 12;
            let layers_left = likely_left.min(beam.bound - layers.depth);
            layers.advance(course, pace.width(layers.heads().len(), layers_left));
            if beam.stop.is_due() {
                break;
            }
        }
        let (_, mut moves) = nearest;
        moves.extend(reduce(&self.position.after(&moves), 0).0);
        (Some(moves).filter(|moves| moves.len() <= beam.bound as usize), counts)
    }
}

impl Finder for Learned {
    fn beam(&self, beam: &Beam<'_>) -> Found {
        self.search(Guess::learned(self.position.size), beam)
    }

    fn bytes_per_width(&self) -> usize {
        Self::bytes_for(self.position.size, self.position.manhattan())
    }
}
