//! Moves as text, and what the methods of a result need.

use pyo3::prelude::*;
use tilebase::{Move, Mover, Puzzle, Scramble};

use crate::{
    boards::Shape,
    failure::{Failure, Outcome},
    settings::Settings,
};

/// From a pair: the text, and the value of the keyword `moves`.
pub struct Written(pub Scramble);

impl Written {
    /// The blank's steps from a puzzle's board on.
    pub fn steps(self, puzzle: &Puzzle) -> Outcome<Vec<Move>> {
        Ok(self.0.of(puzzle).steps(puzzle.board())?)
    }
}

impl FromPyObject<'_, '_> for Written {
    type Error = Failure;

    fn extract(pair: Borrowed<'_, '_, PyAny>) -> Outcome<Self> {
        let (text, mover): (String, String) = pair.extract()?;
        Ok(Self(mover.parse::<Mover>()?.read(&text)?))
    }
}

#[pyfunction]
pub fn animation(
    board: &Bound<'_, PyAny>,
    shape: Shape,
    settings: Settings,
    moves: Written,
) -> Outcome<String> {
    let puzzle = settings.request.apply(shape.read_one(board)?.puzzle)?;
    Ok(puzzle.animation(&moves.steps(&puzzle)?)?)
}

/// A letter for each of the blank's steps.
#[pyfunction]
pub fn blank_steps(board: &Bound<'_, PyAny>, shape: Shape, moves: Written) -> Outcome<String> {
    Ok(Move::letters(&moves.steps(&shape.read_one(board)?.puzzle)?))
}
