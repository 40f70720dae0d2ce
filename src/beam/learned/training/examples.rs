//! Nodes from the layers of a beam, and the values that the guess should give them.

use std::sync::Arc;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::labels::{Labels, look_ahead, preferring_first};
use crate::{
    beam::learned::{
        self,
        field::{Frame, WALL},
        guess::{Guess, Weights},
        layers::{FieldHead, LayerContext, Layers},
        network,
        network::SYMMETRIES,
        windows,
    },
    puzzle::{Metric, Move, Position},
    system::Stop,
};

pub(super) const GROUP: usize = 6;
const SAMPLING_PATIENCE: u32 = 30;
/// A beam's first layers are not full, so its solution says nothing about their ranking.
const THIN_LAYERS: usize = 7;
/// Its last ones are easy to rank.
const EASY_LAYERS: usize = 17;

pub(super) struct Example {
    /// The indices of its windows' weights.
    pub features: Vec<u16>,
    pub inputs: Vec<u16>,
    /// In moves.
    pub label: f32,
}

/// Nodes of one layer.
pub(super) struct LayerExamples {
    pub examples: [Example; GROUP],
    /// The network's [`weight_indices`](network::weight_indices) for their size.
    pub indices: Arc<[[u16; SYMMETRIES]]>,
}

/// `shared` maps the index of a window's weight to the one that is trained.
pub(super) fn groups(
    weights: &Weights,
    shared: &[u16],
    position: Position,
    width: usize,
    labels: Labels,
    rng: &mut ChaCha8Rng,
) -> Vec<LayerExamples> {
    let guess = &Guess::new(weights, Frame::new(&position));
    let (frame, stop) = (&guess.frame, &Stop::default());
    let (head, field) = learned::root(&position, guess);
    let context =
        LayerContext { guess, metric: Metric::Single, alike: None, bound: u32::MAX, stop };
    let mut layers = Layers::new(width * field.len()).unwrap();
    let root = FieldNode { head, field };
    let samples = sample_beam(context, &mut layers, &root, width, rng);

    let indices: Arc<[_]> = network::weight_indices(frame).into();
    let group = |nodes: [FieldNode; GROUP], labels: [f32; GROUP]| LayerExamples {
        examples: std::array::from_fn(|nth| nodes[nth].example(frame, shared, labels[nth])),
        indices: indices.clone(),
    };
    match labels {
        Labels::Lookahead => {
            let labelled = |Sample { mut nodes, .. }| {
                let labels = nodes.each_mut().map(|node| {
                    node.perturb(guess, rng);
                    look_ahead(context, &mut layers, node.head, &node.field)
                });
                group(nodes, labels)
            };
            samples.into_iter().map(labelled).collect()
        }
        Labels::Solution => {
            let mut path = root.along(guess, &layers.solution().unwrap_or_default());
            path.truncate(path.len().saturating_sub(EASY_LAYERS));
            let labelled = |Sample { depth, mut nodes }| {
                nodes[0] = path.get(depth).filter(|_| depth > THIN_LAYERS)?.clone();
                let labels = preferring_first(guess, nodes.each_ref().map(|node| &node.head));
                Some(group(nodes, labels))
            };
            samples.into_iter().filter_map(labelled).collect()
        }
    }
}

struct Sample {
    depth: usize,
    nodes: [FieldNode; GROUP],
}

/// Runs a beam until it reaches the goal or is lost, and picks nodes from some of its layers.
fn sample_beam(
    context: LayerContext<'_>,
    beam: &mut Layers,
    root: &FieldNode,
    width: usize,
    rng: &mut ChaCha8Rng,
) -> Vec<Sample> {
    let (frame, mut samples) = (&context.guess.frame, Vec::new());
    let mut nearest = (root.head.manhattan, 0);
    beam.start(context, &[(root.head, &root.field)]);
    while beam.solution().is_none()
        && beam.children() > 0
        && beam.depth < nearest.1 + SAMPLING_PATIENCE
    {
        beam.advance(context, width);
        nearest = nearest.min((beam.heads()[0].manhattan, beam.depth));
        // A large board has many more layers, and should not count for more.
        if rng.random_range(0..frame.size.cells()) < 16 {
            let nodes = [(); GROUP].map(|()| {
                let index = rng.random_range(0..beam.heads().len());
                FieldNode { head: beam.heads()[index], field: beam.field(frame, index) }
            });
            samples.push(Sample { depth: beam.depth as usize, nodes });
        }
    }
    samples
}

#[derive(Clone)]
struct FieldNode {
    head: FieldHead,
    field: Vec<u8>,
}

impl FieldNode {
    fn play(&mut self, guess: &Guess<'_>, direction: Move) {
        self.head = self.head.play(guess, &mut self.field, direction);
    }

    /// This node, and the one after each move.
    fn along(mut self, guess: &Guess<'_>, moves: &[Move]) -> Vec<Self> {
        let mut path = vec![self.clone()];
        for &direction in moves {
            self.play(guess, direction);
            path.push(self.clone());
        }
        path
    }

    /// Up to two random moves, so that nodes the beam would drop are seen too.
    fn perturb(&mut self, guess: &Guess<'_>, rng: &mut ChaCha8Rng) {
        for _ in 0..rng.random_range(0..3) {
            let direction = Move::ALL[rng.random_range(0..4)];
            if self.field[usize::from(guess.frame.step(self.head.blank, direction))] != WALL {
                self.play(guess, direction);
            }
        }
    }

    fn example(&self, frame: &Frame, shared: &[u16], label: f32) -> Example {
        let features = windows::features(frame, frame.view(&self.field));
        Example {
            features: features.into_iter().map(|index| shared[index]).collect(),
            inputs: network::inputs(frame, frame.view(&self.field)),
            label,
        }
    }
}
