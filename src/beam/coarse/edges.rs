//! The second stage on a large board: the tiles of an outer line are brought home.

use super::{
    Leg, Stage,
    board::{WalledBoard, Way, cell_at},
    committed::Committed,
    guess::{CoarseGuess, UNIT},
};
use crate::{
    beam::learned::Windows,
    puzzle::{Metric, Problem},
    reduce::next_lines,
};

/// The tiles of the line count this much more than others, and those of each further line this share of that.
const EDGE_WEIGHT: f64 = 0.75;
const FADING: f64 = 0.57;
/// The weights of the windows of the board, and of its inverse.
const WINDOWS: [f64; 2] = [2.3, 1.1];
/// In the units of a tile's term: a waypoint's pull, and a turn of the blank where slides are counted.
const PULL: f64 = 600.0;
const PER_TURN: i32 = 600;
/// After so many layers, the nearest tile of the line that is not at home becomes the waypoint.
const LEG_LAYERS: usize = 15;
/// It is lost after so many moves that gained nothing, and the blank's way across the board.
const PATIENCE: usize = 110;

/// The row or the column that reduction would finish next, or both: each as its axis and its line.
pub(super) struct Edges(Vec<(usize, usize)>);

impl Edges {
    pub fn new(problem: &Problem) -> Self {
        Self(next_lines(problem).map(|(axis, line)| (axis, line + 1)).collect())
    }

    /// The axis of the one that is nearest to being finished, and its tiles' steps.
    pub fn nearest(&self, committed: &Committed) -> (usize, i32) {
        self.steps(committed).min_by_key(|&(_, steps)| steps).expect("there is one")
    }

    fn steps(&self, committed: &Committed) -> impl Iterator<Item = (usize, i32)> {
        self.0.iter().map(|&(axis, line)| (axis, committed.by_home_line[axis][line]))
    }

    pub fn guess<'a>(&self, committed: &Committed, windows: &'a Windows) -> CoarseGuess<'a> {
        let mut guess = CoarseGuess::new(windows);
        guess.window_weights =
            WINDOWS.map(|own| (f64::from(UNIT) * own * committed.density()) as i32);
        guess.turn = if committed.metric == Metric::Multi { UNIT * PER_TURN } else { 0 };
        for &(axis, edge) in &self.0 {
            for line in 1..=committed.sides[axis] {
                let extra = EDGE_WEIGHT * FADING.powi(line.abs_diff(edge) as i32);
                guess.tile_weights[axis][line] = (f64::from(UNIT) * (1.0 + extra)) as u8;
            }
        }
        guess
    }
}

impl Stage for Edges {
    fn measure(&self, committed: &Committed) -> usize {
        let all: i32 = self.steps(committed).map(|(_, steps)| steps).sum();
        if self.nearest(committed).1 == 0 { 0 } else { all as usize }
    }

    fn is_over(&self, committed: &Committed, idle: usize) -> bool {
        self.measure(committed) == 0 || idle > PATIENCE + committed.sides[0] + committed.sides[1]
    }

    fn layers_left(&self, _: &Committed) -> f64 {
        0.0
    }

    fn widening(&self) -> usize {
        2
    }

    fn next_leg(
        &mut self,
        committed: &Committed,
        best: &WalledBoard,
        _: usize,
        _: &mut CoarseGuess<'_>,
    ) -> Leg {
        let homes = self.0.iter().flat_map(|&(axis, line)| {
            let places = 1..=committed.sides[1 - axis];
            places.map(move |place| cell_at(if axis == 0 { [line, place] } else { [place, line] }))
        });
        let away = homes.filter_map(|home| best.place(home).filter(|&cell| cell != home));
        let nearest = away.min_by_key(|&cell| Way::new(best.blank, cell).steps());
        let pull = if nearest.is_some() { PULL } else { 0.0 };
        Leg { target: nearest.unwrap_or(best.blank), pull, layers: LEG_LAYERS }
    }
}
