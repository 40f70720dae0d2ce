//! Steers the blank from one waypoint to the next.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::board::{Cell, Committed, FREE, lines, square, steps};

/// A waypoint is the best of about so many random tiles: its tile's distance from home, less this share
/// of the average distance for each step that the blank has to go.
const CANDIDATES: usize = 32;
const DETOUR: f64 = 0.05;
/// The layers that the blank gets to reach a waypoint and work there, beyond the straight way.
const SPARE_LAYERS: i32 = 35;
/// Scores are in this many parts of a squared step.
const PARTS: f64 = 16.0;

/// What is added to a node's score for where its blank is, on the way to one waypoint.
pub(super) struct Waypoint {
    /// By row, and by column.
    bias: [[i32; 128]; 2],
    pub layers_left: i32,
}

impl Waypoint {
    /// Tiles near an edge mostly have to go inwards, so the blank gains by going outwards, and
    /// loses as much on its return. The bias cancels this. It also pulls towards a tile that is far from
    /// home, or the blank would stay where it has done all there is to do.
    pub fn new(committed: &Committed, blank: Cell, width: usize, rng: &mut ChaCha8Rng) -> Self {
        let Committed { board, sides, flows, .. } = committed;
        let (spread, cells_per_tile) = (committed.spread(), sides[0] * sides[1] / committed.tiles);
        let candidates = (0..CANDIDATES * cells_per_tile as usize).map(|_| {
            let [row, col] = sides.map(|side| rng.random_range(1..=side as Cell));
            let (cell, home) = (128 * row + col, board.home(128 * row + col));
            let detour = DETOUR * spread * f64::from(steps(blank, cell));
            let worth = f64::from(square(cell, home)).sqrt() - detour;
            (if home == FREE { f64::MIN } else { worth }, cell)
        });
        let (_, target) = candidates.max_by(|a, b| a.0.total_cmp(&b.0)).expect("there are some");
        // In average steps home. A narrow beam on a large board is the likeliest to stay put.
        let pull = 0.25 + 2.0 / width as f64 + f64::from(sides[0] * sides[1]).sqrt() / 150.0;
        let mut bias = [[0; _]; 2];
        for (axis, bias) in bias.iter_mut().enumerate() {
            let mut drift = 0;
            for line in 1..=sides[axis] as usize {
                let away = (line as i32 - lines(target)[axis]).abs().max(1);
                let pulled = 2.0 * spread * pull * f64::from(away);
                bias[line] =
                    (PARTS * (pulled - f64::from(drift) / f64::from(sides[1 - axis]))) as i32;
                drift += flows[axis][line] + flows[axis][line + 1];
            }
        }
        Self { bias, layers_left: steps(blank, target) + SPARE_LAYERS }
    }

    pub fn score(&self, squares: i32, blank: Cell) -> i32 {
        let [row, col] = lines(blank).map(|line| line as usize % 128);
        PARTS as i32 * squares + self.bias[0][row] + self.bias[1][col]
    }
}
