use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{
    Frame, Guess, LayerContext, Layers, Weights,
    guess::WEIGHT_COUNT,
    root,
    trials::{mean_length, scrambled_position, solve},
};
use crate::{Metric, Size, puzzle::Position, reduce::reduce, system::Stop};

pub(super) fn random_position(size: Size, seed: u64) -> Position {
    scrambled_position(size, seed, None)
}

#[test]
fn a_guess_kept_up_move_by_move_equals_a_fresh_one() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let weights = Weights::new((0..WEIGHT_COUNT).map(|_| rng.random_range(-1000..1000)).collect());
    let sizes = ["3x3", "3x14", "14x3", "6x7", "14x14"].into_iter().zip(0..);
    for ((size, seed), metric) in sizes.flat_map(|n| [(n, Metric::Single), (n, Metric::Multi)]) {
        let position = random_position(size.parse().unwrap(), seed);
        let guess = &Guess::new(&weights, Frame::new(&position));
        let ((head, field), frame, stop) = (root(&position, guess), &guess.frame, &Stop::default());
        let context = LayerContext { guess, metric, alike: None, bound: 10_000, stop };
        let mut layers = Layers::new(100 * field.len()).unwrap();
        layers.start(context, &[(head, &field)]);
        for _ in 0..40 {
            layers.advance(context, 100);
            assert!(!layers.heads().is_empty());
            for (index, head) in layers.heads().iter().enumerate() {
                assert_eq!(head.terms, guess.terms(frame.view(&layers.field(frame, index))));
            }
        }
    }
}

#[test]
fn a_board_and_its_mirror_images_get_the_same_guess() {
    for (size, seed) in ["5x5", "4x6", "7x7", "9x12"].into_iter().zip(0..) {
        let position = random_position(size.parse().unwrap(), seed);
        let (rows, cols) = (position.size.rows(), position.size.cols());
        let value = |size: Size, image: &dyn Fn(usize, usize) -> usize| {
            let image = |cell: usize| image(cell / cols, cell % cols);
            let mut homes = position.homes.clone();
            for (cell, &home) in position.homes.iter().enumerate() {
                homes[image(cell)] = image(home.into()) as u16;
            }
            let turned = Position { size, homes, blank: image(position.blank) };
            let guess = Guess::new(Weights::learned(size), Frame::new(&turned));
            guess.value(&root(&turned, &guess).0.terms)
        };
        let own = value(position.size, &|row, col| row * cols + col);
        assert_eq!(value(position.size, &|row, col| row * cols + cols - 1 - col), own);
        assert_eq!(value(Size::new(cols, rows).unwrap(), &|row, col| col * rows + row), own);
    }
}

#[test]
fn a_narrow_beam_is_far_shorter_than_reduction_on_every_shape() {
    for size in [
        "3x9", "12x4", "5x5", "6x6", "7x7", "10x10", "14x14", "16x5", "22x25", "3x40", "2x13",
        "40x2",
    ]
    .map(|size| size.parse().unwrap())
    {
        let reduced: usize =
            (0..4).map(|nth| reduce(&random_position(size, !nth).into(), 0).0.len()).sum();
        let length = mean_length(Weights::learned(size), size, 500, 4);
        assert!(length < 0.75 * reduced as f64 / 4.0, "{size}: {length} against {}", reduced / 4);
    }
}

#[test]
fn a_wide_beam_is_the_same_on_any_number_of_threads() {
    let position = random_position(Size::new(5, 6).unwrap(), 3);
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| solve(Weights::learned(position.size), &position, 7000, 400)).unwrap()
    });
    assert_eq!(one, three);
}

#[test]
fn a_beam_so_narrow_that_it_meets_its_own_track_still_ends_at_the_goal() {
    let size = Size::new(6, 6).unwrap();
    for (seed, width) in (0..40).zip((1..4).cycle()) {
        let moves = solve(Weights::learned(size), &random_position(size, seed), width, 10_000);
        assert!(moves.is_some(), "board {seed} at width {width}");
    }
}
