//! Nodes from the layers of a narrow beam, labelled by looking ahead.

use std::sync::Arc;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::super::{
    Learned, PARTS,
    field::{Frame, WALL},
    guess::{Guess, Weights},
    layers::{Course, Head, Layers},
    network::{self, SYMMETRIES},
    windows,
};
use crate::{
    puzzle::{Metric, Move, Position},
    system::Stop,
};

pub(super) const GROUP: usize = 6;
const PATIENCE: u32 = 30;

/// The beam whose nodes are labelled, and the one that labels each.
#[derive(Clone, Copy)]
pub(super) struct Beams {
    pub width: usize,
    pub lookahead_width: usize,
    pub lookahead_depth: u32,
}

pub(super) struct Example {
    /// The indices of its windows' weights.
    pub features: Vec<u16>,
    pub inputs: Vec<u16>,
    /// In moves.
    pub label: f32,
}

/// Nodes of one layer.
pub(super) struct Group {
    pub examples: [Example; GROUP],
    /// The network's [`weight_indices`](network::weight_indices) for their size.
    pub indices: Arc<[[u16; SYMMETRIES]]>,
}

/// `shared` maps the index of a window's weight to the one that is trained.
pub(super) fn groups(
    weights: &Weights,
    shared: &[u16],
    position: Position,
    beams: Beams,
    rng: &mut ChaCha8Rng,
) -> Vec<Group> {
    let guess = &Guess::new(weights, Frame::new(&position));
    let (frame, stop) = (&guess.frame, &Stop::default());
    let (head, field) = Learned::new(position).root(guess);
    let course = Course { guess, metric: Metric::Single, bound: u32::MAX, stop };
    let [mut beam, mut ahead] = [(); 2].map(|()| Layers::new(beams.width * field.len()).unwrap());
    let indices: Arc<[_]> = network::weight_indices(frame).into();
    let (mut groups, mut nearest) = (Vec::new(), (head.manhattan, 0));
    beam.start(course, head, &field);
    while beam.solution().is_none() && beam.children() > 0 && beam.depth < nearest.1 + PATIENCE {
        beam.advance(course, beams.width);
        nearest = nearest.min((beam.heads()[0].manhattan, beam.depth));
        // A large board has many more layers, and should not count for more.
        if rng.random_range(0..frame.size.cells()) >= 16 {
            continue;
        }
        let examples = [(); GROUP].map(|()| {
            let index = rng.random_range(0..beam.heads().len());
            let mut field = beam.field(frame, index);
            let head = strayed(guess, beam.heads()[index], &mut field, rng);
            let features = windows::features(frame, frame.view(&field));
            Example {
                features: features.into_iter().map(|index| shared[index]).collect(),
                inputs: network::inputs(frame, frame.view(&field)),
                label: look_ahead(course, beams, &mut ahead, head, &field),
            }
        });
        groups.push(Group { examples, indices: indices.clone() });
    }
    groups
}

/// Up to two random moves, so that nodes the beam would drop are seen too.
fn strayed(guess: &Guess<'_>, mut head: Head, field: &mut [u8], rng: &mut ChaCha8Rng) -> Head {
    for _ in 0..rng.random_range(0..3) {
        let direction = Move::ALL[rng.random_range(0..4)];
        if field[usize::from(guess.frame.step(head.blank, direction))] != WALL {
            head = head.play(guess, field, direction);
        }
    }
    head
}

fn look_ahead(
    course: Course<'_>,
    beams: Beams,
    layers: &mut Layers,
    head: Head,
    field: &[u8],
) -> f32 {
    if head.manhattan == 0 {
        return 0.0;
    }
    layers.start(course, head, field);
    while layers.depth < beams.lookahead_depth && layers.children() > 0 {
        if let Some(moves) = layers.solution() {
            return moves.len() as f32;
        }
        layers.advance(course, beams.lookahead_width);
    }
    let best = layers.heads().iter().map(|head| course.guess.value(&head.terms)).min().unwrap();
    layers.depth as f32 + (best as f32 / PARTS as f32).max(1.0)
}
