use std::fmt;

use super::taps::{Tap, Tapped, check_letters, read_taps};
use crate::{
    Board, Error, Metric, Move, Mover, Numbering, Puzzle, Result, Setting, error::message,
};

/// Moves as they are written, which a board gives their meaning. They can also stand for a board: the one
/// that they make of the goal, or the one that they solve.
///
/// ```
/// use tilebase::{Goal, Move, Mover, Scramble};
///
/// let goal = Goal::Last.board("2x2".parse()?)?;
/// assert_eq!(Scramble::from(Move::parse_all("LU")?).apply(&goal)?.to_string(), "0 2/1 3");
/// assert_eq!(Mover::Numbers.read("1 3")?.undo(&goal)?.to_string(), "0 2/1 3");
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scramble {
    written: Written,
    mover: Mover,
    numbering: Numbering,
    metric: Metric,
}

#[derive(Clone, Debug)]
pub(super) enum Written {
    Directions(Vec<Move>),
    Taps(Vec<Tap>),
}

/// A move that cannot be made. It is displayed as a sentence that says why.
#[derive(Clone, Debug)]
pub struct Misplay {
    /// From 1 on, in the metric.
    number: usize,
    /// The same in single steps, where those are what is written.
    step: usize,
    cause: Cause,
}

#[derive(Clone, Debug)]
enum Cause {
    LeavesBoard(Move),
    /// With where the tile would have to be.
    OutOfReach(Tap, &'static str),
    /// With the taps that it could mean.
    Ambiguous(Tap, Vec<Tap>),
}

/// `{:#}` leaves out what was written, unless the sentence needs it.
impl fmt::Display for Misplay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { number, step, cause } = self;
        let step = (step != number).then(|| format!("step {step}"));
        let (written, fault) = match cause {
            Cause::LeavesBoard(own) => {
                ((!f.alternate()).then(|| own.to_string()), "leaves the board".into())
            }
            Cause::OutOfReach(_, place) if f.alternate() => {
                (None, format!("is of no tile {place} the blank"))
            }
            Cause::OutOfReach(tap, place) => {
                (Some(format!("tile {tap}")), format!("is not {place} the blank"))
            }
            Cause::Ambiguous(tap, all) => {
                let count = all.len();
                let remedy =
                    format!("add the cell, as in {} or {}, or write directions", all[0], all[1]);
                (
                    Some(format!("tile {tap}")),
                    format!("could be any of {count} tiles that look alike; {remedy}"),
                )
            }
        };
        match Vec::from_iter(written.into_iter().chain(step)).join(", ").as_str() {
            "" => write!(f, "move {number} {fault}"),
            details => write!(f, "move {number} ({details}) {fault}"),
        }
    }
}

/// From the blank's steps.
impl From<Vec<Move>> for Scramble {
    fn from(steps: Vec<Move>) -> Self {
        Self::new(Written::Directions(steps), Mover::Blank)
    }
}

impl Scramble {
    pub(super) fn new(written: Written, mover: Mover) -> Self {
        Self { written, mover, numbering: Numbering::default(), metric: Metric::Single }
    }

    pub(super) fn of_taps(text: &str, mover: Mover) -> Result<Self> {
        Ok(Self::new(Written::Taps(read_taps(text).map_err(Error::usage)?), mover))
    }

    /// The same moves, with this puzzle's numbers for the tiles, and counted in its metric.
    #[must_use]
    pub fn of(self, puzzle: &Puzzle) -> Self {
        Self { numbering: puzzle.numbering().clone(), metric: puzzle.metric(), ..self }
    }

    /// The blank's steps from a board on, as far as the moves can be made, and the first that cannot.
    pub fn play(&self, board: &Board) -> (Vec<Move>, Option<Misplay>) {
        let taps = match &self.written {
            Written::Taps(taps) => taps,
            Written::Directions(own) => {
                let mut steps = self.mover.translate(own);
                let Err(nth) = board.after(&steps) else { return (steps, None) };
                steps.truncate(nth);
                let number = self.metric.length(&own[..=nth]);
                return (
                    steps,
                    Some(Misplay { number, step: nth + 1, cause: Cause::LeavesBoard(own[nth]) }),
                );
            }
        };
        let (mut board, mut steps) = (Tapped::new(board, &self.numbering), Vec::new());
        for (&tap, step) in taps.iter().zip(1..) {
            let all = match self.mover.tap(&mut board, tap, self.metric) {
                Ok(slide) => {
                    steps.extend(std::iter::repeat_n(slide.direction, slide.steps));
                    continue;
                }
                Err(all) => all,
            };
            let (number, place) = match self.mover {
                Mover::Clicks => (step, "in line with"),
                _ => (self.metric.length(&steps) + 1, "next to"),
            };
            let cause = if all.is_empty() {
                Cause::OutOfReach(tap, place)
            } else {
                Cause::Ambiguous(tap, all)
            };
            return (steps, Some(Misplay { number, step, cause }));
        }
        (steps, None)
    }

    /// The blank's steps from a board on. Fails at a move that cannot be made.
    pub fn steps(&self, board: &Board) -> Result<Vec<Move>> {
        if let Written::Taps(taps) = &self.written {
            check_letters(taps, &self.numbering).map_err(Error::usage)?;
        }
        let (steps, fault) = self.play(board);
        fault.map_or(Ok(steps), |fault| Err(Error::usage(format!("{fault:#}"))))
    }

    /// The board that these moves make of another.
    pub fn apply(&self, board: &Board) -> Result<Board> {
        Ok(board.after(&self.steps(board)?).expect("they have been played"))
    }

    /// The board that these moves turn into another. Tiles say too little for that if they look alike, and
    /// so do clicks in the multi-tile metric.
    pub fn undo(&self, board: &Board) -> Result<Board> {
        let refusal = |cause: &str| {
            let option = Setting::of("moves", self.mover);
            Err(Error::usage(message![
                option,
                format!(" cannot be undone, since {cause}; write directions")
            ]))
        };
        let (written, count) = match &self.written {
            Written::Directions(own) => (Written::Directions(Move::oriented(own, true)), own.len()),
            _ if self.numbering.repeats() > 0 => return refusal("some tiles look alike"),
            _ if self.mover == Mover::Clicks && self.metric == Metric::Multi => {
                return refusal("a click does not say where the blank was");
            }
            Written::Taps(own) => (Written::Taps(own.iter().rev().copied().collect()), own.len()),
        };
        let mover = if self.mover == Mover::Clicks { Mover::Numbers } else { self.mover };
        let (steps, fault) = Self { written, mover, ..self.clone() }.play(board);
        let Some(mut fault) = fault else {
            return Ok(board.after(&steps).expect("they have been played"));
        };
        fault.step = count + 1 - fault.step;
        fault.number = match &self.written {
            Written::Directions(own) => self.metric.length(&own[..fault.step]),
            Written::Taps(_) => fault.step,
        };
        Err(Error::usage(format!("undone from the goal, {fault:#}")))
    }
}
