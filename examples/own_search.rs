//! A textbook IDA*, with tilebase's tables as its heuristic.

use tilebase::{Board, Cursor, Error, Goal, Move, Options, Solver};

fn main() -> Result<(), Error> {
    let board: Board = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2".parse()?;
    let mut solver = Solver::new(Options::new().heuristic("6-6-3".parse()?))?;
    let evaluator = solver.evaluator(board.size(), &Goal::Last)?;

    let (mut cursor, mut path) = (evaluator.cursor(&board)?, Vec::new());
    let mut bound = cursor.value();
    while !search(&mut cursor, &mut path, bound) {
        println!("no solution has {bound} moves");
        // All solutions of a board have the parity of a table's value.
        bound += 2;
    }
    println!("{} moves: {}", path.len(), path.iter().map(|m| m.letter()).collect::<String>());
    Ok(())
}

/// Extends `path` to the goal within `bound` moves, or leaves it and the cursor as they were.
fn search(cursor: &mut Cursor<'_>, path: &mut Vec<Move>, bound: u32) -> bool {
    if path.len() as u32 + cursor.value() > bound {
        return false;
    }
    if cursor.value() == 0 {
        return true;
    }
    for direction in Move::ALL {
        if path.last() != Some(&direction.opposite()) && cursor.slide(direction) {
            path.push(direction);
            if search(cursor, path, bound) {
                return true;
            }
            path.pop();
            cursor.slide(direction.opposite());
        }
    }
    false
}
