//! The first stage on a large board: every tile is brought near its home.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{
    Leg, Stage,
    board::{FREE, WalledBoard, Way, cell_at},
    committed::Committed,
    guess::{CoarseGuess, SQUARE, STEP, UNIT},
};
use crate::puzzle::Metric;

/// It ends with the tiles on average so many steps from home. Nearer, it would leave islands of
/// unfinished cells, which the blank cannot get to without harm.
const NEAR_STEPS: f64 = 1.7;
/// About how many layers it takes for each step of Manhattan distance: as a rule, and at most.
const LAYERS_PER_STEP: f64 = 1.35;
const MAX_LAYERS_PER_STEP: f64 = 4.0;
/// A waypoint is the best of about so many random tiles: its distance from home, less this share of the
/// tiles' spread for each step that the blank has to go.
const CANDIDATES: usize = 32;
const DETOUR: f64 = 0.07;
/// The layers that the blank gets to reach a waypoint and work there, beyond the straight way.
const SPARE_LAYERS: usize = 20;
/// The terms of a waypoint's pull, in typical steps home.
const PULL: f64 = 0.1;
const PULL_BY_NARROWNESS: f64 = 3.0;
const PULL_PER_LINE: f64 = 0.004;
/// The windows' weight grows with the spread, as the gain of a step does.
const WINDOWS: f64 = 1.6;
const WINDOWS_PER_SPREAD: f64 = 0.4;
/// Where slides are counted, each turn of the blank costs so many typical steps.
const STEPS_PER_TURN: f64 = 2.5;

pub(super) struct Sorting(ChaCha8Rng);

impl Sorting {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    fn steps_left(committed: &Committed) -> f64 {
        f64::from(committed.manhattan) - NEAR_STEPS * committed.tiles as f64
    }
}

impl Stage for Sorting {
    /// About the length of a solution that goes on line by line.
    fn measure(&self, committed: &Committed) -> usize {
        let per_step = if committed.metric == Metric::Single { 5 } else { 4 };
        committed.length + per_step * committed.manhattan as usize
    }

    fn is_over(&self, committed: &Committed, idle: usize) -> bool {
        Self::steps_left(committed) <= 0.0
            || idle > committed.cells() + committed.manhattan as usize
    }

    fn layers_left(&self, committed: &Committed) -> f64 {
        // Slides and free tiles make a sort slower, so it goes by its own pace once that is known.
        let (prior, gained) = (committed.cells() as f64, f64::from(committed.gained().max(0)));
        let pace = (committed.moves.len() as f64 + LAYERS_PER_STEP * prior) / (gained + prior);
        pace.min(MAX_LAYERS_PER_STEP) * Self::steps_left(committed).max(0.0)
    }

    fn widening(&self) -> usize {
        1
    }

    fn next_leg(
        &mut self,
        committed: &Committed,
        best: &WalledBoard,
        width: usize,
        guess: &mut CoarseGuess<'_>,
    ) -> Leg {
        let (spread, cells) = (committed.spread(), committed.cells());
        let detour = DETOUR * (spread + 1.0);
        let candidates = (0..CANDIDATES * (cells / committed.tiles)).map(|_| {
            let cell = cell_at(committed.sides.map(|side| self.0.random_range(1..=side)));
            let (home, walk) = (best.home(cell), Way::new(best.blank, cell).steps());
            let worth = f64::from(Way::new(cell, home).steps()) - detour * f64::from(walk);
            (if home == FREE { f64::MIN } else { worth }, cell, walk)
        });
        let (_, target, walk) = candidates.max_by(|a, b| a.0.total_cmp(&b.0)).expect("it has some");
        // What a typical step home gains.
        let step = f64::from(2 * SQUARE) * spread + f64::from(STEP);
        // A narrow beam on a large board is the likeliest to stay put.
        let pull = PULL + PULL_BY_NARROWNESS / width as f64 + (cells as f64).sqrt() * PULL_PER_LINE;
        let windows = committed.density() * (WINDOWS + WINDOWS_PER_SPREAD * spread);
        guess.window_weights[0] = (f64::from(UNIT) * windows) as i32;
        if committed.metric == Metric::Multi {
            guess.turn = (STEPS_PER_TURN * f64::from(UNIT) * step) as i32;
        }
        Leg { target, pull: pull * step, layers: walk as usize + SPARE_LAYERS }
    }
}
