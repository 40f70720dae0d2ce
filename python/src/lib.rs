//! `tilebase._native`. The Python beside it has the signatures, the docs and the arrays.

mod boards;
mod failure;
mod results;
mod runner;
mod settings;

use std::{ops::ControlFlow, path::PathBuf};

use pyo3::{prelude::*, types::PyByteArray};
use tilebase::{Board, Entry, Error, Move, RandomBoards, Solver, Status};

use boards::Shape;
use failure::{Outcome, usage};
use results::Fields;
use settings::Settings;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{animation, census, generate, heuristic, moves_of_tiles, solve, tiles_moved};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

/// `boards` is one board unless `is_batch`.
#[pyfunction]
fn solve(
    boards: &Bound<'_, PyAny>,
    is_batch: bool,
    shape: Shape,
    settings: Settings,
    lists_all: bool,
    checkpoint: Option<PathBuf>,
) -> Outcome<Vec<Fields>> {
    if lists_all && (checkpoint.is_some() || settings.has_total_time()) {
        return Err(usage("all cannot be used with checkpoint or total_time"));
    }
    let entries = if is_batch { shape.read_many(boards)? } else { vec![shape.read_one(boards)?] };
    let entries = entries.into_iter().map(|entry| shape.with_rules(entry));
    let entries = entries.collect::<Outcome<Vec<_>>>()?;
    runner::run(boards.py(), settings, |solver| {
        let mut results = Vec::new();
        let emit = |entry, solution| {
            results.push(Fields::new(entry, solution, None));
            Ok::<(), Error>(())
        };
        match checkpoint {
            _ if lists_all => return entries.into_iter().map(|e| list_all(solver, e)).collect(),
            Some(folder) => {
                solver.solve_all_saving(folder, || entries.clone().into_iter().map(Ok), emit)?
            }
            None => solver.solve_all(entries.into_iter().map(Ok), emit)?,
        }
        Ok(results)
    })
}

fn list_all(solver: &mut Solver, entry: Entry) -> Result<Fields, Error> {
    let (solution, mut all) = (solver.solve(&entry.puzzle)?, Vec::new());
    let is_complete = match solution.status {
        Status::Optimal => solver.all_shortest(&entry.puzzle, &solution, |moves| {
            all.push(results::letters(moves));
            ControlFlow::Continue(())
        })?,
        status => status == Status::Unsolvable,
    };
    all.sort();
    Ok(Fields::new(entry, solution, Some((all, is_complete))))
}

#[pyfunction]
fn heuristic(boards: &Bound<'_, PyAny>, shape: Shape, settings: Settings) -> Outcome<Vec<u32>> {
    let puzzles: Vec<_> = shape.read_many(boards)?.into_iter().map(|entry| entry.puzzle).collect();
    runner::run(boards.py(), settings, |solver| solver.evaluate(&puzzles))
}

/// The rows, the columns, the counts, and the tiles of the farthest boards.
type Counted = (usize, usize, Vec<u64>, Vec<Vec<u16>>);

#[pyfunction]
fn census(py: Python<'_>, shape: Shape, settings: Settings) -> Outcome<Counted> {
    let size = shape.size.ok_or_else(|| usage("give a size, as in \"3x3\""))?;
    let goal = shape.goal.unwrap_or_default();
    let census = runner::run(py, settings, |solver| solver.census(size, &goal, shape.metric))?;
    let deepest = census.deepest.iter().map(|board| board.tiles().to_vec()).collect();
    Ok((size.rows(), size.cols(), census.counts, deepest))
}

/// The rows, the columns, and all tiles as 16-bit numbers.
#[pyfunction]
fn generate(
    py: Python<'_>,
    shape: Shape,
    count: usize,
    seed: u64,
    walk: Option<u64>,
) -> Outcome<(usize, usize, Bound<'_, PyByteArray>)> {
    /// About the cells and moves between two looks for Ctrl-C.
    const STRETCH: usize = 1 << 20;
    let size = shape.size.ok_or_else(|| usage("give a size, as in \"4x4\""))?;
    let mut boards = RandomBoards::new(size, &shape.goal.unwrap_or_default(), seed)?;
    if let Some(moves) = walk {
        boards = boards.walk(moves).metric(shape.metric);
    }
    let board_bytes = size.cells() * size_of::<u16>();
    let at_once = STRETCH.div_ceil(size.cells() + walk.unwrap_or(0) as usize);
    let tiles = PyByteArray::new_with(py, count * board_bytes, |bytes| {
        bytes.chunks_mut(at_once * board_bytes).try_for_each(|stretch| {
            py.detach(|| {
                for (bytes, board) in stretch.chunks_mut(board_bytes).zip(&mut boards) {
                    let slots = bytes.as_chunks_mut().0.iter_mut();
                    slots.zip(board.tiles()).for_each(|(slot, tile)| *slot = tile.to_ne_bytes());
                }
            });
            py.check_signals()
        })
    })?;
    Ok((size.rows(), size.cols(), tiles))
}

/// Takes the fields of a result.
#[pyfunction]
fn animation(board: &Bound<'_, PyAny>, shape: Shape, blank_moves: &str) -> Outcome<String> {
    let puzzle = shape.with_rules(shape.read_one(board)?)?.puzzle;
    Ok(puzzle.animation(&moves(blank_moves)?)?)
}

/// Takes the fields of a result.
#[pyfunction]
fn tiles_moved(size: &str, board: &str, blank_moves: &str) -> Outcome<Vec<u16>> {
    Ok(Board::parse(board, Some(size.parse()?))?.tiles_moved(&moves(blank_moves)?))
}

/// Takes the fields of a result.
#[pyfunction]
fn moves_of_tiles(size: &str, board: &str, tiles: Vec<u16>) -> Outcome<String> {
    let moves = Board::parse(board, Some(size.parse()?))?.moves_of_tiles(&tiles);
    Ok(results::letters(&moves.map_err(|_| usage("a tile is not next to the blank"))?))
}

fn moves(letters: &str) -> Outcome<Vec<Move>> {
    let moves: Option<_> = letters.chars().map(Move::from_letter).collect();
    moves.ok_or_else(|| usage("the moves are L, R, U and D"))
}
