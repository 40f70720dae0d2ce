//! Solving, reviewing and evaluating boards.

use std::{ops::ControlFlow, path::PathBuf};

use pyo3::{prelude::*, types::PyByteArray};
use tilebase::{Entry, Error, Move, Solver, Status};

use crate::{
    boards::Shape,
    failure::{Outcome, usage},
    moves::Written,
    results::Fields,
    runner::{Keeper, Run},
    settings::Settings,
};

/// The fields of each result, as it becomes known.
#[pyclass]
pub struct Results {
    run: Run<Fields>,
    #[pyo3(get)]
    count: usize,
}

#[pymethods]
impl Results {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> Outcome<Option<Fields>> {
        self.run.next(py)
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Request {
    is_batch: bool,
    all: bool,
    checkpoint: Option<PathBuf>,
}

/// `boards` is one board unless the request `is_batch`.
#[pyfunction]
pub fn solve(
    keeper: Keeper,
    boards: &Bound<'_, PyAny>,
    shape: Shape,
    settings: Settings,
    request: Request,
    known: Option<Bound<'_, PyAny>>,
) -> Outcome<Results> {
    let Request { is_batch, all, checkpoint } = request;
    if all && (checkpoint.is_some() || settings.has_total_time()) {
        return Err(usage("all cannot be used with checkpoint or total_time"));
    }
    let entries = if is_batch { shape.read_many(boards)? } else { vec![shape.read_one(boards)?] };
    let entries = entries.into_iter().map(|entry| shape.with_rules(entry));
    let mut entries = entries.collect::<Outcome<Vec<_>>>()?;
    if let Some(known) = known {
        let [Entry { puzzle, .. }] = &mut entries[..] else {
            return Err(usage("known needs exactly one board"));
        };
        *puzzle =
            puzzle.clone().with_known(known.extract::<Written>()?.0.steps(puzzle.board())?)?;
    }
    let count = entries.len();
    let run = keeper.start(settings, move |solver, results| {
        let emit = |entry, solution| results.emit(Fields::new(entry, solution, None));
        match checkpoint {
            _ if all => {
                entries.into_iter().try_for_each(|one| results.emit(list_all(solver, one)?))
            }
            Some(folder) => {
                solver.solve_all_saving(folder, || entries.clone().into_iter().map(Ok), emit)
            }
            None => solver.solve_batch(entries, emit),
        }
    })?;
    Ok(Results { run, count })
}

fn list_all(solver: &mut Solver, entry: Entry) -> Result<Fields, Error> {
    let (solution, mut all) = (solver.solve(&entry.puzzle)?, Vec::new());
    let is_complete = match solution.status {
        Status::Optimal => solver.all_shortest(&entry.puzzle, &solution, |moves| {
            all.push(Move::letters(moves));
            ControlFlow::Continue(())
        })?,
        status => status == Status::Unsolvable,
    };
    all.sort();
    Ok(Fields::new(entry, solution, Some((all, is_complete))))
}

#[derive(IntoPyObject)]
pub struct Reviewed {
    solution: Fields,
    distances: Vec<Option<u32>>,
    /// The index, the moves lost, the board before it, and the steps of a better move.
    mistakes: Vec<(usize, u32, String, String)>,
    svg: String,
}

#[pyfunction]
pub fn review(
    keeper: Keeper,
    board: &Bound<'_, PyAny>,
    moves: Written,
    shape: Shape,
    settings: Settings,
) -> Outcome<Reviewed> {
    let entry = shape.with_rules(shape.read_one(board)?)?;
    let steps = moves.0.steps(entry.puzzle.board())?;
    keeper.run(board.py(), settings, move |solver| {
        let (review, puzzle) = (solver.review(&entry.puzzle, &steps)?, &entry.puzzle);
        let mistakes = review.mistakes.iter().map(|own| {
            let before = puzzle.metric().moves(&steps).take(own.index).map(<[_]>::len).sum();
            let board = puzzle.board().after(&steps[..before]).expect("they have been played");
            (own.index, own.lost, board.to_string(), Move::letters(&own.better))
        });
        let (mistakes, svg) = (mistakes.collect(), review.animation()?);
        let solution = Fields::new(entry, review.solution, None);
        Ok(Reviewed { solution, distances: review.distances, mistakes, svg })
    })
}

/// Gives 32-bit numbers. With `tiles`, which are all boards as 16-bit numbers, `boards` need only have
/// the first.
#[pyfunction]
pub fn heuristic<'py>(
    keeper: Keeper,
    boards: &Bound<'py, PyAny>,
    tiles: Option<&[u8]>,
    shape: Shape,
    settings: Settings,
) -> Outcome<Bound<'py, PyByteArray>> {
    let puzzles: Vec<_> = shape.read_many(boards)?.into_iter().map(|entry| entry.puzzle).collect();
    let tiles: Option<Vec<_>> =
        tiles.map(|bytes| bytes.as_chunks().0.iter().map(|&own| u16::from_ne_bytes(own)).collect());
    let values = keeper.run(boards.py(), settings, move |solver| match tiles {
        Some(tiles) => solver.evaluate_tiles(puzzles[0].target(), &tiles),
        None => solver.evaluate(&puzzles),
    })?;
    let bytes: Vec<_> = values.into_iter().flat_map(u32::to_ne_bytes).collect();
    Ok(PyByteArray::new(boards.py(), &bytes))
}
