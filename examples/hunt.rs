//! Hunts for the boards that are farthest from the goal: `hunt [SIZE] [SECONDS] [SEED]`.
//!
//! It starts from images of the goal, and always takes the board with the longest solution. That gets
//! more time until it is proved, and then it is changed a little in many ways. Each board that is proved
//! to need more moves than any before it is printed. The hardest board of the size needs at least that many.

use std::{
    collections::{BinaryHeap, HashSet},
    time::{Duration, Instant},
};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tilebase::{Board, Error, Goal, GoalImage, Move, Options, Puzzle, Request, Solver, Status};

/// The time for a new board. Each later look at it is four times as long.
const FIRST_LOOK: Duration = Duration::from_millis(2);
/// No look takes more than this share of the hunt.
const LONGEST_LOOK: f64 = 0.03;
const CHANGES: usize = 24;
/// A board counts as one move less after it has been changed so many times.
const CHANGES_PER_MOVE: usize = 2 * CHANGES;

/// The one that is highest comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    promise: usize,
    /// The time of its next look, if it needs one.
    look: Option<Duration>,
    moves: Vec<Move>,
    tiles: Vec<u16>,
}

fn main() -> Result<(), Error> {
    let argument = |nth: usize| std::env::args().nth(nth);
    let goal = Goal::Last.board(argument(1).as_deref().unwrap_or("3x4").parse()?)?;
    let number =
        |nth: usize, default| argument(nth).map_or(default, |own| own.parse().expect("a number"));
    let (time, rng) =
        (Duration::from_secs(number(2, 5)), &mut ChaCha8Rng::seed_from_u64(number(3, 1)));

    // With limits this short, it would never stop to build tables.
    let mut solver = Solver::new(Options::new())?;
    solver.build(goal.size(), &Goal::Last, &"auto".parse()?)?;
    let images = GoalImage::ALL.into_iter().filter_map(|image| image.of(&goal).ok());
    let puzzles = images.map(|(board, _)| Puzzle::new(board, Goal::Last));
    let (mut puzzles, mut look) = (puzzles.collect::<Result<Vec<_>, _>>()?, FIRST_LOOK);
    let (mut queue, mut seen, mut record, started) =
        (BinaryHeap::new(), HashSet::new(), 0, Instant::now());
    while started.elapsed() < time {
        solver.call(&Request::new().time_limit(look))?.solve_batch(
            puzzles.drain(..),
            |answered| {
                let (entry, solution) = answered?.into_parts()?;
                let (board, moves) =
                    (entry.puzzle.board(), solution.moves.expect("it is solvable"));
                if let Some(bound) = solution.lower_bound.filter(|&bound| bound > record) {
                    let seconds = started.elapsed().as_secs_f64();
                    println!(
                        "at least {bound} and at most {} moves, after {seconds:.1} s: {board}",
                        moves.len()
                    );
                    record = bound;
                }
                let is_open = solution.status != Status::Optimal;
                let look =
                    Some(4 * look).filter(|&next| is_open && next < time.mul_f64(LONGEST_LOOK));
                queue.push(Candidate {
                    promise: CHANGES_PER_MOVE * moves.len(),
                    look,
                    moves,
                    tiles: board.tiles().into(),
                });
                Ok::<(), Error>(())
            },
        )?;

        let best = queue.pop().expect("a board is put back, or solved again");
        let board = Board::new(goal.size(), best.tiles.clone())?;
        look = best.look.unwrap_or(FIRST_LOOK);
        if best.look.is_some() {
            puzzles.push(Puzzle::new(board, Goal::Last)?.with_known(best.moves)?);
            continue;
        }
        for other in
            (0..CHANGES).map(|_| changed(&board, rng)).filter(|other| seen.insert(other.clone()))
        {
            puzzles.push(Puzzle::new(other, Goal::Last)?);
        }
        queue.push(Candidate { promise: best.promise.saturating_sub(CHANGES), ..best });
    }
    Ok(())
}

/// A solvable board after a move of the blank, or after a few swaps of tiles that are near each other.
fn changed(board: &Board, rng: &mut ChaCha8Rng) -> Board {
    let (size, mut tiles) = (board.size(), board.tiles().to_vec());
    let apart = |a: usize, b: usize| {
        (a / size.cols()).abs_diff(b / size.cols()) + (a % size.cols()).abs_diff(b % size.cols())
    };
    loop {
        let (a, b) = (rng.random_range(0..size.cells()), rng.random_range(0..size.cells()));
        if (1..=rng.random_range(1..=3)).contains(&apart(a, b)) {
            tiles.swap(a, b);
            let other = Board::new(size, tiles.clone()).expect("it has the same tiles");
            if Puzzle::new(other.clone(), Goal::Last).is_ok_and(|puzzle| puzzle.is_solvable()) {
                return other;
            }
        }
    }
}
