//! A beam that ranks boards by a guess, and so needs no tables: the learned one, or where few tiles
//! matter the sparse one. Each time it is lost, reduction finishes a line, and a new *descent* takes
//! on the smaller board.

use super::{
    Beam, BeamResult, BeamSearch,
    learned::{Alike, Learned, Weights},
    opening::{is_small, opening},
    sparse,
};
use crate::{
    kernel::Counts,
    puzzle::{Metric, Move, Problem, Target},
    reduce::{finish_lines, reduce},
    system::Instant,
};

/// A descent that has come no nearer for this many layers is lost, as narrow ones get on large boards.
pub(super) const PATIENCE: usize = 60;
/// The limits of [`GuessBeam::has_backward`]. With more free tiles, choosing the goal board is slow.
const CELLS_PER_FREE_TILE: usize = 5;
const MAX_FREE_TILES: usize = 200;
/// A board is near its goal if its tiles are on average fewer than so many steps from home.
const NEAR_STEPS: usize = 2;
/// An opening pays with fewer seconds than these, times the cube of the Manhattan distance.
const LOST_BELOW: f64 = 1.2e-11;
const LOST_BELOW_IN_SLIDES: f64 = 2.8e-11;

pub(crate) struct GuessBeam {
    problem: Problem,
    has_opening: bool,
}

/// How a descent ends.
pub(super) enum Descent {
    Solved(Vec<Move>),
    /// No board is left within the bound.
    DiedOut,
    /// It was lost or stopped, with this path to the nearest board that it reached.
    Lost(Vec<Move>),
}

impl GuessBeam {
    /// The board must have two rows and two columns. One that needs no opening gets one if it prefers that.
    pub fn new(problem: Problem, prefers_opening: bool) -> Self {
        let is_large = Self::needs_opening(problem.target());
        // An opening would spoil a board that is scrambled only in one place.
        let problem = if is_large || prefers_opening { problem.cropped() } else { problem };
        let has_opening =
            if is_large { Self::needs_opening(problem.target()) } else { prefers_opening };
        Self { problem, has_opening }
    }

    /// Whether it has to start by sorting the board coarsely and finishing its outer lines.
    pub fn needs_opening(target: &Target) -> bool {
        !Learned::serves(target.size) && !sparse::serves(target)
    }

    /// Whether a board that needs no opening had better get one, because a beam that is narrow
    /// enough for that time would keep getting lost.
    pub fn prefers_opening(problem: &Problem, seconds: f64) -> bool {
        let target = problem.target();
        if !Learned::serves(target.size) || is_small(target.size, target.size.cells()) {
            return false;
        }
        let lost_below = match target.metric {
            Metric::Single => LOST_BELOW,
            Metric::Multi => LOST_BELOW_IN_SLIDES,
        };
        seconds < lost_below * f64::from(problem.manhattan()).powi(3)
            && !sparse::serves(target)
            && !is_near(&problem.to_near_goal())
    }

    /// Whether a beam loses little by starting from the goal. Few tiles may be free, and if many look
    /// alike, they gain more where they gather than where they part.
    pub fn has_backward(target: &Target) -> bool {
        let cells = target.size.cells();
        let free = cells - 1 - target.required().count();
        free <= (cells / CELLS_PER_FREE_TILE).min(MAX_FREE_TILES) && !Alike::serves(target)
    }

    /// The memory of a beam for each unit of its width, from about this far from the goal.
    pub fn bytes_for(target: &Target, distance: u32) -> usize {
        let learned = Learned::bytes_for(target.size, target.metric, distance);
        // Once some lines are finished, either may take over from the other.
        if target.is_whole() { learned } else { learned.max(sparse::bytes_for(target, distance)) }
    }

    pub(super) fn search(&self, weights: &Weights, beam: &Beam<'_>) -> BeamResult {
        let (target, mut counts) = (self.problem.target(), Counts::default());
        let (mut moves, mut rest) = match self.has_opening {
            true => opening(&self.problem, weights, beam, &mut counts),
            false => (Vec::new(), self.problem.clone()),
        };
        let last = loop {
            let Some(bound) = beam.bound.checked_sub(target.metric.length(&moves) as u32) else {
                return (None, counts);
            };
            let descent = if sparse::serves(rest.target()) || !Learned::serves(rest.size()) {
                sparse::descend(&rest, &Beam { bound, ..*beam }, &mut counts)
            } else {
                // It goes on to one goal board, and may pass another long before.
                let bound = if target.has_free_tiles() { 2 * bound } else { bound };
                Learned::new(&rest).descend(weights, &Beam { bound, ..*beam }, &mut counts)
            };
            let path = match descent {
                Descent::Solved(path) => break path,
                Descent::DiedOut => return (None, counts),
                Descent::Lost(path) => path,
            };
            let nearest = rest.after(&path);
            moves.extend(path);
            if beam.stop.is_due() || nearest.size().rows().max(nearest.size().cols()) <= 3 {
                break reduce(&nearest, 0).0;
            }
            let (line, smaller, _) = finish_lines(&nearest, 0, |_, moves| moves > 0);
            moves.extend(line);
            rest = smaller;
        };
        let moves = self.problem.shortened(Move::joined(&moves, &last));
        (Some(moves).filter(|moves| target.metric.length(moves) <= beam.bound as usize), counts)
    }
}

fn is_near(problem: &Problem) -> bool {
    (problem.manhattan() as usize) < NEAR_STEPS * problem.required().count()
}

impl BeamSearch for GuessBeam {
    fn beam(&self, beam: &Beam<'_>) -> BeamResult {
        let (problem, weights) = (&self.problem, Weights::learned(self.problem.size()));
        if problem.target().metric == Metric::Single || !is_near(problem) {
            return self.search(weights, beam);
        }
        // Few long slides may help, and then a beam of single moves sees further in the same time.
        let now = Instant::now();
        let due = beam.due.map(|due| now + due.saturating_duration_since(now) / 2);
        let single = Self::new(problem.with_metric(Metric::Single), false);
        let bound = beam.bound.saturating_mul(2).min(u32::MAX / 2);
        let (by_steps, mut counts) = single.search(weights, &Beam { due, bound, ..*beam });
        let (by_slides, more) = self.search(weights, beam);
        counts += more;
        let slides = |moves: &Vec<Move>| Metric::Multi.length(moves);
        let best = by_steps.into_iter().chain(by_slides).min_by_key(slides);
        (best.filter(|moves| slides(moves) <= beam.bound as usize), counts)
    }

    fn bytes_per_width(&self) -> usize {
        Self::bytes_for(self.problem.target(), self.problem.manhattan())
    }
}
