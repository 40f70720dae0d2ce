//! Plays a game by following hints that take 40 ms each: `hints [SIZE] [SEED]`.
//!
//! A fresh search after each move can lead round in circles. So each hint starts from the rest of the
//! last solution, which then gets shorter with every move.

use std::time::Duration;

use tilebase::{Error, Goal, Options, Puzzle, RandomBoards, Solver};

fn main() -> Result<(), Error> {
    let mut arguments = std::env::args().skip(1);
    let size = arguments.next().as_deref().unwrap_or("5x5").parse()?;
    let seed = arguments.next().map_or(1, |seed| seed.parse().expect("the seed is a number"));
    let board = RandomBoards::new(size, &Goal::Last, seed)?.next().expect("they never end");

    let mut solver = Solver::new(Options::new().time_limit(Duration::from_millis(40)))?;
    let (mut puzzle, mut played) = (Puzzle::new(board, Goal::Last)?, 0);
    while let Some([hint, rest @ ..]) = solver.solve(&puzzle)?.moves.as_deref() {
        let board = puzzle.board().after(&[*hint]).expect("a hint stays on the board");
        puzzle = Puzzle::new(board, Goal::Last)?.with_known(rest.to_vec())?;
        played += 1;
    }
    println!("{played} hints led to {}", puzzle.board());
    Ok(())
}
