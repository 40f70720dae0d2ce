//! Makes the files in `weights/`, from seeded random boards alone:
//!
//! ```sh
//! cargo run --release --features train --bin train-guess
//! ```
//!
//! A beam solves boards with the present guess, nodes from its layers are labelled, and the weights
//! are moved towards those labels. A beam only compares the nodes of one layer, so what is fitted is
//! the differences within a group of such.
//!
//! The first phase is value iteration: it labels a node by looking ahead, which works even while
//! beams get lost. But a wide beam gets round much of what a narrow look counts as a cost. So the
//! second phase runs wider beams, and learns to prefer the nodes that their solutions go through.

mod examples;
mod labels;
mod model;

use std::{io, ops::RangeInclusive, path::Path};

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::{
    field::MAX_SIDE,
    guess::Weights,
    trials::{mean_length, scrambled_position},
};
use crate::puzzle::Size;
use examples::{LayerExamples, groups};
use labels::Labels;
use model::Model;

/// The guess also serves boards two cells wide, but is not trained on them.
const MIN_SIDE: usize = 3;
/// Each first phase, which starts from the last one's windows, and the second phases that make a
/// file each from it. The numbers are the longer sides, rounds, beam width and boards in a round.
const PHASES: [(Phase, &[Phase]); 4] = [
    (Phase::first(MIN_SIDE..=5, 400), &[Phase::second(5..=5, 140, 1500, 50)]),
    (Phase::first(6..=6, 400), &[Phase::second(6..=6, 200, 1500, 50)]),
    (Phase::first(7..=7, 700), &[Phase::second(7..=7, 200, 1200, 40)]),
    (
        Phase::first(8..=MAX_SIDE, 300),
        &[Phase::second(8..=10, 240, 500, 30), Phase::second(11..=MAX_SIDE, 200, 300, 16)],
    ),
];
/// The longest side grows by one after so many rounds: a beam that never reaches the goal has
/// nothing to learn from.
const ROUNDS_PER_SIDE: u64 = 8;
const ROUNDS_PER_REPORT: u64 = 20;
const SQUARE_SHARE: f64 = 0.85;
const WALK_PER_CELL: RangeInclusive<u64> = 4..=24;
const GROUPS_PER_STEP: usize = 128;

struct Phase {
    /// The range of the boards' longer sides.
    sides: RangeInclusive<usize>,
    rounds: u64,
    /// Of the beam whose nodes are labelled.
    width: usize,
    boards_per_round: u64,
    labels: Labels,
    /// Of the model's own rate, at the start.
    rate: f32,
    /// Whether half of the boards are scrambled by a random walk, which leaves tiles nearer home.
    has_walks: bool,
}

impl Phase {
    const fn first(sides: RangeInclusive<usize>, rounds: u64) -> Self {
        let labels = Labels::Lookahead;
        Self { sides, rounds, width: 50, boards_per_round: 32, labels, rate: 1.0, has_walks: false }
    }

    const fn second(
        sides: RangeInclusive<usize>,
        rounds: u64,
        width: usize,
        boards_per_round: u64,
    ) -> Self {
        let (labels, has_walks) = (Labels::Solution, *sides.end() > 5);
        Self { sides, rounds, width, boards_per_round, labels, rate: 0.7, has_walks }
    }
}

/// Trains all the weights, and writes their files to a folder. Each line of progress goes to `report`.
pub fn train_guess(folder: &Path, report: &dyn Fn(String)) -> io::Result<()> {
    // A wrong folder should not show only after the first phase.
    folder.read_dir()?;
    let mut model = Model::new();
    for (first, seconds) in PHASES {
        model.renew_network();
        train(&mut model, &first, report);
        for second in seconds {
            let mut model = Model::from_rounded(&model.rounded());
            train(&mut model, second, report);
            save(model.rounded(), *second.sides.end(), folder, report)?;
        }
    }
    Ok(())
}

/// Writes the file that serves boards up to this side, unless it is much worse than the present one.
fn save(
    weights: Vec<i16>,
    longest: usize,
    folder: &Path,
    report: &dyn Fn(String),
) -> io::Result<()> {
    let size = Size::new(longest, longest).unwrap();
    let bytes: Vec<_> = weights.iter().flat_map(|weight| weight.to_le_bytes()).collect();
    let [new, old] = [&Weights::new(weights), Weights::learned(size)]
        .map(|weights| mean_length(weights, size, 300, 200));
    report(format!("{size}: narrow beams take {new} moves, and took {old}"));
    if new >= 1.05 * old {
        return Err(io::Error::other("the new weights are worse than the built-in ones"));
    }
    std::fs::write(folder.join(format!("{longest}.bin")), bytes)
}

fn train(model: &mut Model, phase: &Phase, report: &dyn Fn(String)) {
    let (shortest, longest) = phase.sides.clone().into_inner();
    let (shared, mut recent) = (model.shared.clone(), <[Vec<LayerExamples>; 3]>::default());
    for round in 0..phase.rounds {
        let (weights, first) = (Weights::new(model.rounded()), (longest as u64) << 32 | round << 8);
        let longest = longest.min(shortest + (round / ROUNDS_PER_SIDE) as usize);
        let label = |seed: u64| {
            let rng = &mut ChaCha8Rng::seed_from_u64(seed);
            let size = random_size(shortest, longest, rng);
            let is_walked = phase.has_walks && rng.random_bool(0.5);
            let walk = is_walked.then(|| size.cells() as u64 * rng.random_range(WALK_PER_CELL));
            let position = scrambled_position(size, seed, walk);
            groups(&weights, &shared, position, phase.width, phase.labels, rng)
        };
        // The last few rounds' groups are fitted while this one's are made.
        let fit = || {
            let mut groups: Vec<_> = recent.iter().flatten().collect();
            groups.shuffle(&mut ChaCha8Rng::seed_from_u64(round));
            let rate = phase.rate * (1.02 - round as f32 / phase.rounds as f32);
            groups.chunks_exact(GROUPS_PER_STEP).for_each(|groups| model.step(groups, rate));
        };
        let seeds = (first..first + phase.boards_per_round).into_par_iter();
        let ((), new) = rayon::join(fit, || seeds.flat_map_iter(label).collect());
        if round % ROUNDS_PER_REPORT == 0 {
            let Phase { sides, labels, rounds, .. } = phase;
            report(format!(
                "sides {sides:?}, labels by {labels:?}: round {} of {rounds}",
                round + 1
            ));
        }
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
