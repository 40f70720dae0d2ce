//! Moves as text, and what the methods of a result need.

use pyo3::prelude::*;
use tilebase::{Board, Move, Scramble};

use crate::{
    boards::Shape,
    failure::{Failure, Outcome},
};

/// From a pair: the text, and the value of the keyword `moves`.
pub struct Written(pub Scramble);

impl FromPyObject<'_, '_> for Written {
    type Error = Failure;

    fn extract(pair: Borrowed<'_, '_, PyAny>) -> Outcome<Self> {
        let (text, mover): (String, String) = pair.extract()?;
        Ok(Self(match mover.as_str() {
            "numbers" => Scramble::of_tiles(&text)?,
            "tile" => {
                Vec::from_iter(Move::parse_all(&text)?.into_iter().map(Move::opposite)).into()
            }
            _ => Move::parse_all(&text)?.into(),
        }))
    }
}

#[pyfunction]
pub fn animation(board: &Bound<'_, PyAny>, shape: Shape, moves: Written) -> Outcome<String> {
    let puzzle = shape.with_rules(shape.read_one(board)?)?.puzzle;
    Ok(puzzle.animation(&moves.0.steps(puzzle.board())?)?)
}

/// A letter for each of the blank's steps.
#[pyfunction]
pub fn blank_steps(size: &str, board: &str, moves: Written) -> Outcome<String> {
    Ok(Move::letters(&moves.0.steps(&Board::parse(board, Some(size.parse()?))?)?))
}

#[pyfunction]
pub fn tiles_moved(size: &str, board: &str, blank_steps: &str) -> Outcome<Vec<u16>> {
    Ok(Board::parse(board, Some(size.parse()?))?.tiles_moved(&Move::parse_all(blank_steps)?))
}
