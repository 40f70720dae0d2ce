//! Labels random boards with their distances.

use tilebase::{Error, Goal, Options, Puzzle, RandomBoards, Solver};

fn main() -> Result<(), Error> {
    let boards = RandomBoards::new("4x4".parse()?, &Goal::Last, 1)?.take(10);
    let puzzles = boards.map(|board| Ok(Puzzle::new(board, Goal::Last)?));
    let options = Options::new().on_event(|event| {
        if let Some(notice) = event.notice() {
            eprintln!("{notice}");
        }
    });
    Solver::new(options)?.solve_all(puzzles, |puzzle, solution| {
        let moves: String = solution.moves.iter().flatten().map(|m| m.letter()).collect();
        println!("{}: {}, {} moves: {moves}", puzzle.board(), solution.status, moves.len());
        Ok(())
    })
}
