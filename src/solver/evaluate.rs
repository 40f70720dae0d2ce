//! Heuristic values, with no search.

use rayon::prelude::*;

use super::{Call, Solver};
use crate::{
    Board, BoardError, Error, Evaluator, Goal, Heuristic, Puzzle, Result, Size,
    error::check_standard,
    heuristic::{Description, Opened, Plain, preset},
    table::Deadlines,
};

const OPTIONS: &[&str] = &["heuristic", "metric", "only", "colours"];
/// The boards between two looks at the switch.
const CHUNK: usize = 256;

/// A heuristic, opened for the goal of a puzzle.
pub(super) struct Evaluated(Heuristic, Puzzle, Opened);

fn have_one_goal(one: &Puzzle, other: &Puzzle) -> bool {
    (one.target(), one.goal_set()) == (other.target(), other.goal_set())
}

impl Solver {
    /// An evaluator on the small tables that `auto` starts with, which take only a moment to build.
    pub fn small_evaluator(&self, size: Size, goal: &Goal) -> Result<Evaluator> {
        let solved = Puzzle::solved(size, goal)?;
        check_standard(&solved, "an evaluator")?;
        let smallest = preset::defaults(solved.target()).first().map(Description::from);
        let opened =
            self.open(&smallest.unwrap_or(Description::Plain(Plain::Manhattan)), &solved)?;
        Ok(Evaluator::new(solved.target().clone(), &opened))
    }

    fn open(&self, heuristic: &Description, puzzle: &Puzzle) -> Result<Opened> {
        self.install(|| heuristic.open(puzzle.goal_set(), self.store(), Deadlines::default()))
    }
}

impl Call<'_> {
    /// Opens the request's heuristic for one size and goal, and builds the tables that are missing.
    /// `auto` stands for the default tables of the size, or linear conflict where it has none.
    pub fn evaluator(&mut self, size: Size, goal: &Goal) -> Result<Evaluator> {
        self.request.check_for("an evaluator", &["heuristic"])?;
        self.evaluator_for(&Puzzle::solved(size, goal)?)
    }

    /// That heuristic's lower bound for each puzzle, in its metric and for the tiles that matter. They are
    /// worked out on all threads.
    pub fn evaluate(&mut self, puzzles: &[Puzzle]) -> Result<Vec<u32>> {
        self.request.check_for("a heuristic's values", OPTIONS)?;
        let mut values = Vec::with_capacity(puzzles.len());
        for alike in puzzles.chunk_by(have_one_goal) {
            let tiles: Vec<_> = alike.iter().flat_map(|one| one.board().tiles()).copied().collect();
            values.extend(self.evaluate_tiles(&alike[0], &tiles)?);
        }
        Ok(values)
    }

    /// The same for boards in one flat array: the tiles of each, row by row, with 0 for the blank. They
    /// have the goal, the metric and the chosen tiles of `like`.
    pub fn evaluate_tiles(&mut self, like: &Puzzle, tiles: &[u16]) -> Result<Vec<u32>> {
        self.request.check_for("a heuristic's values", OPTIONS)?;
        let (like, size) = (self.request.apply(like.clone())?, like.board().size());
        if !tiles.len().is_multiple_of(size.cells()) {
            return Err(BoardError::WrongCount { size, found: tiles.len() % size.cells() }.into());
        }
        let (opened, mut values) = (self.opened_for(&like)?, vec![0; tiles.len() / size.cells()]);
        let is_sum = like.is_standard() && !matches!(opened, Opened::Projected(_));
        let evaluator = is_sum.then(|| Evaluator::new(like.target().clone(), &opened));
        let general = |tiles: &[u16]| {
            let board = Board::new(size, tiles.into())?;
            match like.problem_of(&board) {
                problem if problem.is_solvable() || matches!(opened, Opened::Plain(_)) => {
                    opened.value(&problem)
                }
                _ => Err(Error::usage(format!("the board {board} is unsolvable"))),
            }
        };
        let chunks = tiles.par_chunks(CHUNK * size.cells()).zip(values.par_chunks_mut(CHUNK));
        self.solver.install(|| {
            chunks.try_for_each(|(tiles, values)| {
                self.monitor().check()?;
                let Some(evaluator) = &evaluator else {
                    let mut boards = tiles.chunks(size.cells()).zip(values);
                    return boards
                        .try_for_each(|(tiles, value)| general(tiles).map(|own| *value = own));
                };
                evaluator.values(tiles, values)
            })
        })?;
        Ok(values)
    }

    pub(super) fn evaluator_for(&mut self, puzzle: &Puzzle) -> Result<Evaluator> {
        check_standard(puzzle, "an evaluator")?;
        self.request.heuristic.check_adds_up()?;
        Ok(Evaluator::new(puzzle.target().clone(), &self.opened_for(puzzle)?))
    }

    fn opened_for(&mut self, puzzle: &Puzzle) -> Result<Opened> {
        let named = &self.request.heuristic;
        let held = self
            .solver
            .evaluated
            .take()
            .filter(|own| own.0 == *named && have_one_goal(&own.1, puzzle));
        let opened = match held {
            Some(Evaluated(.., opened)) => opened,
            None => self.solver.open(&named.describe(puzzle)?, puzzle)?,
        };
        self.solver.evaluated = Some(Evaluated(named.clone(), puzzle.clone(), opened.clone()));
        Ok(self.solver.resources.machine.using(opened))
    }
}
