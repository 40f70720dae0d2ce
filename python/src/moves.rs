//! Moves as text, and what the methods of a result need.

use pyo3::prelude::*;
use tilebase::{Board, Move, Mover, Scramble};

use crate::{
    boards::Shape,
    failure::{Failure, Outcome},
    settings::Settings,
};

/// From a pair: the text, and the value of the keyword `moves`.
pub struct Written(pub Scramble);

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
    Ok(puzzle.animation(&moves.0.steps(puzzle.board())?)?)
}

/// A letter for each of the blank's steps.
#[pyfunction]
pub fn blank_steps(size: &str, board: &str, moves: Written) -> Outcome<String> {
    Ok(Move::letters(&moves.0.steps(&Board::parse(board, Some(size.parse()?))?)?))
}
