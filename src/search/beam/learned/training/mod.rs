//! Makes the files in `weights/`, from seeded random boards alone:
//!
//! ```sh
//! cargo test --release --lib -- --ignored --nocapture retrain
//! ```
//!
//! It is value iteration. A narrow beam solves boards with the present guess. Nodes from its layers
//! are labelled by looking ahead, and the weights are moved towards those labels. A beam only
//! compares the nodes of one layer, so what is fitted is the differences within a group of such.

mod examples;
mod model;

use std::ops::RangeInclusive;

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::{
    MIN_SIDE,
    field::MAX_SIDE,
    guess::Weights,
    tests::{mean_length, scrambled_position},
};
use crate::puzzle::Size;
use examples::{Beams, Group, groups};
use model::Model;

/// The longest side that each file serves, its rounds, and then those for wide beams. Each starts
/// from the last one's windows.
const SMALL_FILES: [(usize, u64, u64); 3] = [(5, 400, 140), (6, 400, 120), (7, 700, 120)];
/// The longest side grows by one after so many rounds: a beam that never reaches the goal has
/// nothing to learn from.
const ROUNDS_PER_SIDE: u64 = 8;
const SQUARE_SHARE: f64 = 0.85;
const WALK_PER_CELL: RangeInclusive<u64> = 4..=24;
const GROUPS_PER_STEP: usize = 128;

struct Training {
    beams: Beams,
    boards_per_round: u64,
    /// Of the model's own rate, at the start.
    rate: f32,
    /// Whether half of the boards are scrambled by a random walk, which leaves tiles nearer home.
    has_walks: bool,
}

/// For the same work, a deep and narrow look teaches more than a wide one.
const FIRST: Training = Training {
    beams: Beams { width: 50, lookahead_width: 4, lookahead_depth: 24 },
    boards_per_round: 32,
    rate: 1.0,
    has_walks: false,
};
const WIDE: Training = Training {
    beams: Beams { width: 600, lookahead_width: 40, lookahead_depth: 28 },
    boards_per_round: 20,
    rate: 0.7,
    has_walks: false,
};

/// On a large board, a detour shows its cost only much later.
const DEEP: Training =
    Training { beams: Beams { width: 150, lookahead_width: 8, lookahead_depth: 64 }, ..WIDE };

#[test]
#[ignore = "takes up to an hour on two cores, and rewrites the files of weights"]
fn retrain() {
    let (mut model, mut shortest) = (Model::new(), MIN_SIDE);
    for (longest, rounds, wide_rounds) in SMALL_FILES {
        model.renew_network();
        train(&mut model, &FIRST, shortest..=longest, rounds);
        save(for_wide_beams(&model.rounded(), longest, wide_rounds), longest);
        shortest = longest + 1;
    }
    model.renew_network();
    train(&mut model, &FIRST, shortest..=MAX_SIDE, 300);
    save(model.rounded(), MAX_SIDE);
    let mut model = Model::from_rounded(&model.rounded());
    train(&mut model, &DEEP, shortest..=10, 250);
    save(model.rounded(), 10);
}

/// Writes the file that serves boards up to this side, unless it is much worse than the present one.
fn save(weights: Vec<i16>, longest: usize) {
    let size = Size::new(longest, longest).unwrap();
    let bytes: Vec<_> = weights.iter().flat_map(|weight| weight.to_le_bytes()).collect();
    let [new, old] = [&Weights::new(weights), Weights::learned(size)]
        .map(|weights| mean_length(weights, size, 300, 200));
    println!("{size}: narrow beams take {new} moves, and took {old}");
    assert!(new < 1.05 * old, "the training went astray");
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/search/beam/learned/weights");
    std::fs::write(format!("{folder}/{longest}.bin"), bytes).unwrap();
}

/// Beams on smaller boards are so wide that they get round much of what a narrow look counts as a
/// cost.
fn for_wide_beams(weights: &[i16], side: usize, rounds: u64) -> Vec<i16> {
    let mut model = Model::from_rounded(weights);
    train(&mut model, &Training { has_walks: side > 5, ..WIDE }, side..=side, rounds);
    model.add_manhattan(0.2);
    model.rounded()
}

/// `sides` is the range of the boards' longer sides.
fn train(model: &mut Model, training: &Training, sides: RangeInclusive<usize>, rounds: u64) {
    let (shortest, longest) = sides.into_inner();
    let (shared, mut recent) = (model.shared.clone(), <[Vec<Group>; 3]>::default());
    for round in 0..rounds {
        let (weights, first) = (Weights::new(model.rounded()), (longest as u64) << 32 | round << 8);
        let longest = longest.min(shortest + (round / ROUNDS_PER_SIDE) as usize);
        let label = |seed: u64| {
            let rng = &mut ChaCha8Rng::seed_from_u64(seed);
            let size = random_size(shortest, longest, rng);
            let is_walked = training.has_walks && rng.random_bool(0.5);
            let walk = is_walked.then(|| size.cells() as u64 * rng.random_range(WALK_PER_CELL));
            let position = scrambled_position(size, seed, walk);
            groups(&weights, &shared, position, training.beams, rng)
        };
        // The last few rounds' groups are fitted while this one's are made.
        let fit = || {
            let mut groups: Vec<_> = recent.iter().flatten().collect();
            groups.shuffle(&mut ChaCha8Rng::seed_from_u64(round));
            let rate = training.rate * (1.02 - round as f32 / rounds as f32);
            groups.chunks_exact(GROUPS_PER_STEP).for_each(|groups| model.step(groups, rate));
        };
        let seeds = (first..first + training.boards_per_round).into_par_iter();
        let ((), new) = rayon::join(fit, || seeds.flat_map_iter(label).collect());
        recent[round as usize % recent.len()] = new;
    }
}

fn random_size(shortest: usize, longest: usize, rng: &mut ChaCha8Rng) -> Size {
    // Smaller squares than 5x5 are proved without beams.
    let side = rng.random_range(shortest.max(5).min(longest)..=longest);
    let other =
        if rng.random_bool(SQUARE_SHARE) { side } else { rng.random_range(MIN_SIDE..=side) };
    Size::new(side, other).unwrap()
}
