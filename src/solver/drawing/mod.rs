//! Random boards at exact distances, or at about one.

mod about;
mod diameter;
mod draw;

use std::{ops::RangeInclusive, time::Duration};

use draw::Draw;

use super::{Answered, Call, Status};
use crate::{Board, Error, Puzzle, RandomBoards, Result, Setting, error::message, system::Instant};

/// How long it looks for one more board, if the request has no time limit.
const PATIENCE: Duration = Duration::from_secs(30);

impl Call<'_> {
    /// The goal with the request's metric and colours, and how long to look for one more board.
    fn start_drawing(&self, boards: &RandomBoards) -> Result<(Puzzle, Duration)> {
        self.request.check_for("drawing boards", &["metric", "colours", "time-limit", "moves"])?;
        Ok((self.request.apply(boards.solved())?, self.request.time_limit.unwrap_or(PATIENCE)))
    }

    /// Hands `emit` so many boards, each with its proved distance. The distances take turns from the
    /// lowest up. `boards` gives the size, the goal, the metric and the seed, and the same arguments
    /// give the same boards on every machine.
    ///
    /// Where a distance has few boards, they are drawn uniformly, and repeat only once all have been
    /// given. Other boards are scrambles that turned out to have their distance, and never repeat.
    ///
    /// It fails at once for a distance that no board is known to have. It also fails if no new board
    /// turns up within the request's time limit, or else 30 seconds.
    ///
    /// ```
    /// use tilebase::{Error, Goal, Options, RandomBoards, Request, Solver};
    ///
    /// let (boards, mut levels) = (RandomBoards::new("3x3".parse()?, &Goal::Last, 1)?, Vec::new());
    /// Solver::new(Options::new())?.call(&Request::new())?.boards_at(boards, 10..=12, 4, |_board, distance| {
    ///     levels.push(distance);
    ///     Ok::<(), Error>(())
    /// })?;
    /// assert_eq!(levels, [10, 11, 12, 10]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn boards_at<E: From<Error>>(
        &mut self,
        boards: RandomBoards,
        distances: RangeInclusive<u32>,
        count: usize,
        mut emit: impl FnMut(Board, u32) -> Result<(), E>,
    ) -> Result<(), E> {
        let (solved, patience) = self.start_drawing(&boards)?;
        self.request.time_limit = Some(patience);
        let mut draw = Draw::new(boards.metric(solved.metric()), solved.clone(), distances, count)?;
        let (mut left, mut in_vain) = (count, 0.0);
        while left > 0 {
            self.monitor().check()?;
            let awaited = match draw.next() {
                Ok((board, distance)) => {
                    left -= 1;
                    emit(board, distance)?;
                    continue;
                }
                Err(distance) => distance,
            };
            let started = Instant::now();
            let (candidates, aims): (Vec<_>, Vec<_>) = draw.candidates().into_iter().unzip();
            in_vain += started.elapsed().as_secs_f64();
            let puzzles = candidates.into_iter().map(|board| solved.with_board(board));
            let (mut aims, cancel) = (aims.into_iter(), self.monitor().cancel.clone());
            self.solve_batch(puzzles, |answered| {
                let Answered { entry, solution, .. } = answered?;
                let distance = solution.lower_bound.filter(|_| solution.status == Status::Optimal);
                let is_wanted = distance
                    .zip(aims.next())
                    .is_some_and(|(distance, aim)| draw.note(entry.puzzle.board(), aim, distance));
                in_vain = if is_wanted { 0.0 } else { in_vain + solution.seconds };
                // To skip a board that is not proved would make the next ones depend on the clock.
                match distance.is_none() || in_vain > patience.as_secs_f64() {
                    true if cancel.is_cancelled() => Err(Error::Interrupted),
                    true => Err(Error::Usage(message![
                        format!("no new board was proved to be at distance {awaited} within {patience:?}; "),
                        "they may be too rare or too hard, or a longer ", Setting::new("time-limit"), " may find one",
                    ])),
                    false => Ok(()),
                }
            })?;
        }
        Ok(())
    }
}
