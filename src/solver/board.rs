//! The driver that takes one board to its end.

use super::{Attempt, Solution, Solver, classic, saving::Saver};
use crate::{
    Puzzle, Result,
    resources::Resources,
    schedule::{
        Aim,
        tuning::{DEFAULT_LIMIT, REACH},
    },
};

/// With no limit, every board that fits in a square of this side is proved.
const PROVED_SIDE: usize = 5;
/// In the multi-tile metric, or where only some tiles matter, so is every board of this many cells.
const PROVED_CELLS: usize = 16;

impl Solver {
    /// `attempt` is `None` for an unsolvable puzzle.
    pub(super) fn complete(
        &mut self,
        puzzle: &Puzzle,
        mut attempt: Option<Attempt>,
        mut saver: Option<&mut Saver>,
    ) -> Result<Solution> {
        let mut solution = Solution::unsolvable(puzzle);
        if let Some(attempt) = &mut attempt {
            self.take_turn(puzzle, attempt, saver.as_deref_mut())?;
            solution = attempt.solution(puzzle);
        }
        // A result that was cut short is shown, but is not the board's last word.
        if let Some(saver) = saver.filter(|_| self.monitor().check().is_ok()) {
            saver.record(attempt.as_ref().map(Attempt::standing).unwrap_or_default())?;
        }
        Ok(solution)
    }

    /// Works on a board until it is done or its time is up.
    pub(super) fn take_turn(
        &mut self,
        puzzle: &Puzzle,
        attempt: &mut Attempt,
        saver: Option<&mut Saver>,
    ) -> Result<()> {
        if self.options.algorithm.is_scheduled() || attempt.is_decided() {
            return self.take_scheduled_turn(puzzle, attempt, saver);
        }
        classic::run(self, puzzle, attempt)?;
        if attempt.is_decided() {
            return self.take_scheduled_turn(puzzle, attempt, None);
        }
        attempt.end_turn(&mut self.resources);
        Ok(())
    }

    /// The same, whatever the algorithm. The attempt may be on any board with the puzzle's goal.
    pub(super) fn take_scheduled_turn(
        &mut self,
        puzzle: &Puzzle,
        attempt: &mut Attempt,
        saver: Option<&mut Saver>,
    ) -> Result<()> {
        let mut result = Ok(());
        if !attempt.is_finished() {
            result = self.with_resources(|resources| {
                if !attempt.is_decided() {
                    drive(puzzle, attempt, resources, saver)?;
                }
                attempt.judge_first_moves(|next| drive(puzzle, next, resources, None))
            });
        }
        attempt.end_turn(&mut self.resources);
        result
    }
}

/// Runs an attempt to its limit, or to the default limit where a proof is out of reach.
fn drive(
    puzzle: &Puzzle,
    attempt: &mut Attempt,
    resources: &mut Resources,
    mut saver: Option<&mut Saver>,
) -> Result<()> {
    saver.as_mut().map_or(Ok(()), |saver| saver.restore(puzzle, attempt))?;
    if !attempt.select(puzzle, resources)? {
        return Ok(());
    }
    let mut run = |attempt: &mut Attempt, resources: &mut Resources| match &mut saver {
        Some(saver) => saver.run(attempt, resources),
        None => attempt.run(resources),
    };
    let size = puzzle.board().size();
    let is_large = match puzzle.is_standard() {
        true => size.rows().max(size.cols()) > PROVED_SIDE,
        false => size.cells() > PROVED_CELLS,
    };
    let is_doubtful = is_large && !attempt.history.is_within_reach;
    if is_doubtful && attempt.aim == Aim::Improve && !attempt.clock.is_limited() {
        attempt.clock.limit = Some(DEFAULT_LIMIT);
        run(attempt, resources)?;
        attempt.clock.limit = None;
        let proof = attempt.forecast_proof(resources)?;
        if attempt.clock.stop().is_due() {
            return Ok(());
        }
        if proof.is_some_and(|(_, forecast)| forecast.cheapest().1 > REACH) {
            resources.monitor().warn(format!(
                "a proof for this {size} board is out of reach, so it got the default limit of \
                 {DEFAULT_LIMIT:?}; a longer --time-limit finds shorter solutions"
            ));
            return Ok(());
        }
        attempt.history.note_more_time();
        attempt.history.is_within_reach = true;
    }
    run(attempt, resources)
}
