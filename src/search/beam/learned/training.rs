//! Makes `general.bin` and `5x5.bin`, from seeded random boards alone:
//!
//! ```sh
//! cargo test --release --lib -- --ignored retrain
//! ```
//!
//! It is value iteration. A narrow beam solves boards with the present guess. Nodes from its layers
//! are labelled by looking a dozen moves ahead, and the weights are moved towards those labels.
//! A beam only compares the nodes of one layer, so what is fitted is the difference of two such.

use std::ops::RangeInclusive;

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::{
    Learned,
    field::{BLANK, MAX_SIDE, WALL, code, decode},
    guess::{Guess, PARTS, Window, all_windows, at, features, terms},
    layers::{Course, Head, Layers},
    tests::{mean_length, random_position},
};
use crate::{
    puzzle::{Move, Size},
    system::Stop,
};

const ROUNDS: u64 = 400;
/// Boards start at 3x3 and grow by one after so many rounds: a beam that never reaches the goal
/// has nothing to learn from.
const ROUNDS_PER_SIDE: u64 = 4;
const BOARDS_PER_ROUND: u64 = 16;
const PAIRS_PER_STEP: usize = 100;
const WIDTH: usize = 50;
const LOOKAHEAD_WIDTH: usize = 8;
const LOOKAHEAD_DEPTH: u32 = 12;
const RATE: f32 = 0.006;
/// How much a node's own error counts, beside that of the difference.
const LEVEL_WEIGHT: f32 = 0.001;

struct Example {
    features: Vec<usize>,
    /// In moves.
    label: f32,
}

/// Draws the range that a board's rows and columns come from.
type Sides = fn(&mut ChaCha8Rng) -> RangeInclusive<usize>;

#[test]
#[ignore = "takes a few minutes, and rewrites general.bin"]
fn retrain_general() {
    let sides: Sides = |rng| if rng.random_bool(0.85) { 6..=7 } else { 3..=MAX_SIDE };
    train("general.bin", sides, (7, 310.0));
}

#[test]
#[ignore = "takes a minute, and rewrites 5x5.bin"]
fn retrain_5x5() {
    train("5x5.bin", |_| 5..=5, (5, 107.0));
}

/// Writes the file only if narrow beams on boards of this `side` stay below this mean length.
fn train(file: &str, sides: Sides, (side, longest): (usize, f64)) {
    let mut model = Model::new();
    for round in 0..ROUNDS {
        let guess = Guess::new(model.rounded());
        let seeds = round * BOARDS_PER_ROUND..(round + 1) * BOARDS_PER_ROUND;
        let largest = (3 + round / ROUNDS_PER_SIDE).min(MAX_SIDE as u64) as usize;
        let mut pairs: Vec<_> = seeds
            .into_par_iter()
            .flat_map_iter(|seed| examples(&guess, sides, largest, seed))
            .collect();
        pairs.shuffle(&mut ChaCha8Rng::seed_from_u64(round));
        let rate = RATE * (1.02 - round as f32 / ROUNDS as f32);
        pairs.chunks(PAIRS_PER_STEP).for_each(|pairs| model.step(pairs, rate));
    }
    let (weights, size) = (model.rounded(), Size::new(side, side).unwrap());
    let length = mean_length(&Guess::new(weights.clone()), size, 500, 100);
    assert!(length < longest, "the training went astray: {length} moves");
    let file = format!("{}/src/search/beam/learned/{file}", env!("CARGO_MANIFEST_DIR"));
    std::fs::write(file, weights.iter().flat_map(|w| w.to_le_bytes()).collect::<Vec<_>>()).unwrap();
}

/// Pairs of nodes from the layers of one beam.
fn examples(guess: &Guess, sides: Sides, largest: usize, seed: u64) -> Vec<[Example; 2]> {
    const PATIENCE: u32 = 30;
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let sides = sides(rng);
    let [rows, cols] = [(); 2].map(|()| rng.random_range(sides.clone()).min(largest));
    let finder = Learned::new(random_position(Size::new(rows, cols).unwrap(), seed));
    let (stop, (head, field)) = (&Stop::default(), finder.root(guess));
    let course = Course {
        frame: &finder.frame,
        guess,
        metric: crate::Metric::Single,
        bound: u32::MAX,
        stop,
    };
    let [mut beam, mut ahead] = [(); 2].map(|()| Layers::new(WIDTH * field.len()).unwrap());
    let (mut pairs, mut nearest) = (Vec::new(), (head.manhattan, 0));
    beam.start(course, head, &field);
    while beam.solution().is_none() && beam.children() > 0 && beam.depth < nearest.1 + PATIENCE {
        beam.advance(course, WIDTH);
        nearest = nearest.min((beam.heads()[0].manhattan, beam.depth));
        // A large board has many more layers, and should not count for more.
        if rng.random_range(0..rows * cols) < 50 {
            pairs.push([(); 2].map(|()| {
                let index = rng.random_range(0..beam.heads().len());
                let mut field = beam.field(course.frame, index);
                let head = strayed(course, beam.heads()[index], &mut field, rng);
                let label = look_ahead(course, &mut ahead, head, &field);
                Example { features: features(course.frame, course.frame.view(&field)), label }
            }));
        }
    }
    pairs
}

/// Up to two random moves, so that nodes the beam would drop are seen too.
fn strayed(course: Course<'_>, mut head: Head, field: &mut [u8], rng: &mut ChaCha8Rng) -> Head {
    let Course { frame, guess, .. } = course;
    for _ in 0..rng.random_range(0..3) {
        let direction = Move::ALL[rng.random_range(0..4)];
        let (from, to) = (frame.step(head.blank, direction), head.blank);
        if field[usize::from(from)] != WALL {
            head = head.after(frame, direction, frame.slide(field, from, to));
        }
    }
    head.guess = guess.of(frame, frame.view(field));
    head
}

fn look_ahead(course: Course<'_>, layers: &mut Layers, head: Head, field: &[u8]) -> f32 {
    if head.manhattan == 0 {
        return 0.0;
    }
    layers.start(course, head, field);
    while layers.depth < LOOKAHEAD_DEPTH && layers.children() > 0 {
        if let Some(moves) = layers.solution() {
            return moves.len() as f32;
        }
        layers.advance(course, LOOKAHEAD_WIDTH);
    }
    let best = layers.heads().iter().map(|head| head.guess).min().unwrap();
    layers.depth as f32 + (best as f32 / PARTS).max(1.0)
}

/// The weights in moves, with the running means that Adam (Kingma and Ba, 2015) steps by.
struct Model {
    /// For each weight, the one that stands for it and for all its mirror images.
    shared: Vec<usize>,
    /// Those that occur at the goal stay zero.
    is_fixed: Vec<bool>,
    weights: Vec<f32>,
    moments: Vec<(f32, f32)>,
}

impl Model {
    fn new() -> Self {
        let mut is_fixed = vec![false; at::END];
        let is_solved = |window: &Window| window.iter().all(|&c| c == code(0, 0) || c >= BLANK);
        let at_goal = all_windows().filter(is_solved).flat_map(terms);
        at_goal.chain([at::TILE, at::BLANK]).for_each(|index| is_fixed[index] = true);
        let mut weights = vec![0.0; at::END];
        for (index, weight) in weights[at::TILE..at::BLANK].iter_mut().enumerate() {
            let steps = (index / MAX_SIDE + index % MAX_SIDE) as f32;
            *weight = steps + 0.05 * steps * steps;
        }
        Self { shared: mirror_classes(), is_fixed, weights, moments: vec![(0.0, 1e-9); at::END] }
    }

    fn rounded(&self) -> Vec<i16> {
        self.shared.iter().map(|&index| (self.weights[index] * PARTS).round() as i16).collect()
    }

    fn step(&mut self, pairs: &[[Example; 2]], rate: f32) {
        let mut gradient = vec![0.0; at::END];
        for pair in pairs {
            let errors = pair.each_ref().map(|Example { features, label }| {
                label - features.iter().map(|&index| self.weights[self.shared[index]]).sum::<f32>()
            });
            for (own, example) in pair.iter().enumerate() {
                let error = errors[own] - errors[1 - own] + LEVEL_WEIGHT * errors[own];
                example.features.iter().for_each(|&index| gradient[self.shared[index]] += error);
            }
        }
        for index in (0..at::END).filter(|&index| !self.is_fixed[index]) {
            let (slope, (mean, square)) =
                (gradient[index] / pairs.len() as f32, self.moments[index]);
            let (mean, square) = (0.8 * mean + 0.2 * slope, 0.99 * square + 0.01 * slope * slope);
            let pace = if index < at::PAIRS { 3.0 * rate } else { rate };
            self.weights[index] += pace * mean / (square.sqrt() + 1e-3);
            // Left to decay, they would become subnormal, which is slow.
            self.moments[index] = (if mean.abs() < 1e-12 { 0.0 } else { mean }, square.max(1e-12));
        }
    }
}

/// For each weight, the lowest that a flip or a turn of the board makes of it.
fn mirror_classes() -> Vec<usize> {
    let turned = |turn: fn((i32, i32)) -> (i32, i32)| {
        move |cell: u8| {
            if cell < BLANK { code(turn(decode(cell)).0, turn(decode(cell)).1) } else { cell }
        }
    };
    let mut classes: Vec<_> = (0..at::END).collect();
    // Each of the eight symmetries is at most four of these two.
    for window @ [a, b, c, d] in (0..4).flat_map(|_| all_windows()) {
        let flipped = terms([b, a, d, c].map(turned(|(rows, cols)| (rows, -cols))));
        let transposed = terms([a, c, b, d].map(turned(|(rows, cols)| (cols, rows))));
        for (images, order) in
            [(flipped, [0, 1, 2, 4, 3, 6, 5]), (transposed, [0, 3, 4, 1, 2, 5, 6])]
        {
            for (term, image) in terms(window).into_iter().zip(order.map(|nth| images[nth])) {
                let lowest = classes[term].min(classes[image]);
                (classes[term], classes[image]) = (lowest, lowest);
            }
        }
    }
    classes
}
