//! Solving, reviewing and evaluating boards.

use pyo3::{
    prelude::*,
    types::{PyByteArray, PyString, PyType},
};
use pythonize::pythonize;
use tilebase::{Answered, Entry, Error, Record, Review};

use crate::{
    boards::Shape,
    failure::{Outcome, spelled, usage},
    moves::Written,
    runner::{Keeper, Run},
    settings::Settings,
};

/// The record of each result, as it becomes known.
#[pyclass]
pub struct Results {
    run: Run<Record>,
    #[pyo3(get)]
    count: usize,
}

#[pymethods]
impl Results {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> Outcome<Option<Bound<'py, PyAny>>> {
        let record = self.run.next(py)?.map(|record| pythonize(py, &record));
        Ok(record.transpose().map_err(PyErr::from)?)
    }
}

/// `boards` is one board unless it `is_batch`.
#[pyfunction]
pub fn solve(
    keeper: Keeper,
    boards: &Bound<'_, PyAny>,
    is_batch: bool,
    shape: Shape,
    settings: Settings,
    known: Option<Bound<'_, PyAny>>,
) -> Outcome<Results> {
    let (shape, request) = (shape.under(&settings.request), settings.request.clone());
    let mut entries = match is_batch.then(|| shape.read_many(boards)).transpose()? {
        Some(entries) => entries,
        None if request.keep_going => {
            vec![shape.read_one(boards).map(Ok).or_else(|own| own.of_input(boards.py()).map(Err))?]
        }
        None => vec![Ok(shape.read_one(boards)?)],
    };
    // All boards are checked before the first is solved.
    for entry in entries.iter_mut().flatten().filter(|_| !request.keep_going) {
        entry.puzzle = request.apply(entry.puzzle.clone())?;
    }
    if let Some(known) = known {
        let [Ok(Entry { puzzle, .. })] = &mut entries[..] else {
            return Err(usage("known needs exactly one board"));
        };
        let steps = known.extract::<Written>()?.steps(puzzle)?;
        *puzzle = request.apply(puzzle.clone())?.with_known(steps)?;
    }
    let (count, mut index) = (entries.len(), 0);
    let run = keeper.start(settings, move |call, results| {
        let emit = |answered: Result<Answered<'_>, Error>| {
            index += 1;
            let (entry, solution) = match answered {
                Err(error) if request.keep_going => {
                    return results.emit(Record::invalid(
                        index,
                        spelled(&error.message()),
                        &request,
                    ));
                }
                answered => answered?.into_parts()?,
            };
            let mut record = Record::new(index, &entry, &solution, &request);
            record.board = Some(entry.puzzle.written_board());
            results.emit(record)
        };
        match entries.iter().all(Result::is_ok) {
            true => call.solve_batch(entries.into_iter().flatten(), emit),
            false => call.solve_all(entries, emit),
        }
    })?;
    Ok(Results { run, count })
}

/// That of a review. It is drawn only when `str` asks for it, since that takes longer than a small review.
#[pyclass(frozen)]
pub struct Animation(Review);

#[pymethods]
impl Animation {
    fn __str__(&self) -> Outcome<String> {
        Ok(self.0.animation()?)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Outcome<(Bound<'py, PyType>, (String,))> {
        Ok((py.get_type::<PyString>(), (self.__str__()?,)))
    }
}

/// The record, and an animation.
#[pyfunction]
pub fn review<'py>(
    keeper: Keeper,
    board: &Bound<'py, PyAny>,
    moves: Written,
    shape: Shape,
    settings: Settings,
) -> Outcome<(Bound<'py, PyAny>, Animation)> {
    let (entry, request) =
        (shape.under(&settings.request).read_one(board)?, settings.request.clone());
    let steps = moves.steps(&request.apply(entry.puzzle.clone())?)?;
    let (record, svg) = keeper.run(board.py(), settings, move |call| {
        let review = call.review(&entry.puzzle, &steps)?;
        let mut record = review.record(&request);
        (record.solution.board, record.solution.id) =
            (Some(entry.puzzle.written_board()), entry.id);
        Ok((record, Animation(review)))
    })?;
    Ok((pythonize(board.py(), &record).map_err(PyErr::from)?, svg))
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
    let puzzles: Vec<_> = shape
        .under(&settings.request)
        .read_many(boards)?
        .into_iter()
        .flatten()
        .map(|entry| entry.puzzle)
        .collect();
    let tiles: Option<Vec<_>> =
        tiles.map(|bytes| bytes.as_chunks().0.iter().map(|&own| u16::from_ne_bytes(own)).collect());
    let values = keeper.run(boards.py(), settings, move |call| match tiles {
        Some(tiles) => call.evaluate_tiles(&puzzles[0], &tiles),
        None => call.evaluate(&puzzles),
    })?;
    let bytes: Vec<_> = values.into_iter().flat_map(u32::to_ne_bytes).collect();
    Ok(PyByteArray::new(boards.py(), &bytes))
}
