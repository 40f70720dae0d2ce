//! Makes a board small enough for the guess: sorts it coarsely, and finishes its outer lines.

use std::time::Duration;

use super::{
    Beam,
    coarse::{likely_length, sort_coarsely},
    learned::Learned,
};
use crate::{
    kernel::Counts,
    puzzle::{Move, Problem},
    reduce::finish_lines,
    system::Instant,
};

/// At this size the coarse sort gets half of a beam's time, and on larger boards more.
const EVEN_CELLS: f64 = 300.0;
const MAX_COARSE_TIME: f64 = 0.85;
/// Other ways to finish the lines are tried until this further share of the time is gone.
const LINES_TIME: f64 = 0.08;
const WIDTH_PER_VARIANT: u64 = 16;
const MAX_VARIANTS: u64 = 256;

/// The moves, and the board that they leave.
pub(super) fn opening(
    problem: &Problem,
    beam: &Beam<'_>,
    counts: &mut Counts,
) -> (Vec<Move>, Problem) {
    let (started, cells) = (Instant::now(), problem.size().cells() as f64);
    let share = (cells / (cells + EVEN_CELLS)).min(MAX_COARSE_TIME);
    let time = beam.due.map(|due| due.saturating_duration_since(started));
    let due = time.map(|time| started + time.mul_f64(share));
    let moves = sort_coarsely(problem, &Beam { due, ..*beam }, counts);

    let (sorted, started) = (problem.after(&moves), Instant::now());
    let metric = problem.target().metric;
    let for_lines = time.map_or(Duration::MAX, |time| time.mul_f64(LINES_TIME));
    let (lines, rest, _) = (0..(beam.width as u64 / WIDTH_PER_VARIANT).clamp(1, MAX_VARIANTS))
        .take_while(|&nth| nth == 0 || !beam.stop.is_due() && started.elapsed() < for_lines)
        .map(|nth| finish_lines(&sorted, nth, |size, _| Learned::serves(size)))
        .min_by_key(|(lines, rest, _)| {
            likely_length(metric, metric.length(lines), rest.manhattan())
        })
        .expect("the first is always made");
    (Move::joined(&moves, &lines), rest)
}
