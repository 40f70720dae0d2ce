//! Making boards, and counting them.

use std::mem;

use pyo3::{buffer::PyBuffer, prelude::*, types::PySlice};
use tilebase::{Board, GoalImage, RandomBoards, Size};

use crate::{
    boards::Shape,
    failure::{Outcome, usage},
    moves::Written,
    runner::{Keeper, log},
    settings::Settings,
};

pub fn size(shape: &Shape) -> Outcome<Size> {
    shape.size.ok_or_else(|| usage("give a size, as in \"4x4\""))
}

/// NumPy's `int16` array of shape (count, rows, columns). NumPy makes it before any work starts, so a
/// count that is too large is a `MemoryError`, and the boards are never held twice.
struct BoardArray<'py> {
    array: Bound<'py, PyAny>,
    /// The same memory in one row, of the type that a board has.
    tiles: Bound<'py, PyAny>,
    filled: isize,
}

impl<'py> BoardArray<'py> {
    fn new(py: Python<'py>, size: Size, count: usize) -> PyResult<Self> {
        let shape = (count, size.rows(), size.cols());
        let array = py.import("numpy")?.call_method1("empty", (shape, "int16"))?;
        let tiles = array.call_method0("ravel")?.call_method1("view", ("uint16",))?;
        Ok(Self { array, tiles, filled: 0 })
    }

    fn of(py: Python<'py>, size: Size, boards: &[Board]) -> PyResult<Bound<'py, PyAny>> {
        let mut all = Self::new(py, size, boards.len())?;
        boards.iter().try_for_each(|board| all.extend(board.tiles()))?;
        Ok(all.array)
    }

    fn extend(&mut self, tiles: &[u16]) -> PyResult<()> {
        let (py, start) = (self.array.py(), self.filled);
        self.filled += tiles.len() as isize;
        let slots = self.tiles.get_item(PySlice::new(py, start, self.filled, 1))?;
        PyBuffer::get(&slots)?.copy_from_slice(py, tiles)
    }
}

/// The counts, and the farthest boards.
#[pyfunction]
pub fn census(
    py: Python<'_>,
    keeper: Keeper,
    shape: Shape,
    settings: Settings,
    depth: Option<u32>,
) -> Outcome<(Vec<u64>, Bound<'_, PyAny>)> {
    let (size, goal) = (size(&shape)?, shape.goal.unwrap_or_default());
    let census = keeper.run(py, settings, move |call| match depth {
        Some(depth) => call.census_to(size, &goal, depth),
        None => call.census(size, &goal),
    })?;
    Ok((census.counts, BoardArray::of(py, size, &census.deepest)?))
}

#[pyfunction]
pub fn boards_at(
    py: Python<'_>,
    keeper: Keeper,
    shape: Shape,
    settings: Settings,
    distances: (u32, u32),
    count: usize,
    seed: u64,
) -> Outcome<Bound<'_, PyAny>> {
    /// About the tiles that the solver's thread hands over at once.
    const BATCH: usize = 1 << 10;
    let size = size(&shape)?;
    let boards = RandomBoards::new(size, &shape.goal.unwrap_or_default(), seed)?;
    let mut all = BoardArray::new(py, size, count)?;
    let mut run = keeper.start(settings, move |call, batches| {
        let mut tiles = Vec::new();
        call.boards_at(boards, distances.0..=distances.1, count, |board, _| {
            tiles.extend_from_slice(board.tiles());
            if tiles.len() < BATCH { Ok(()) } else { batches.emit(mem::take(&mut tiles)) }
        })?;
        batches.emit(tiles)
    })?;
    while let Some(tiles) = run.next(py)? {
        all.extend(&tiles)?;
    }
    Ok(all.array)
}

#[pyfunction]
pub fn scrambled(
    py: Python<'_>,
    shape: Shape,
    moves: Written,
    is_undone: bool,
) -> Outcome<Bound<'_, PyAny>> {
    let size = size(&shape)?;
    let goal = shape.goal.unwrap_or_default().board(size)?;
    let board = if is_undone { moves.0.undo(&goal) } else { moves.0.apply(&goal) }?;
    Ok(BoardArray::of(py, size, &[board])?)
}

#[pyfunction]
pub fn goal_image<'py>(py: Python<'py>, shape: Shape, name: &str) -> Outcome<Bound<'py, PyAny>> {
    let (size, image) = (size(&shape)?, name.parse::<GoalImage>().map_err(usage)?);
    let (board, is_swapped) = image.of(&shape.goal.unwrap_or_default().board(size)?)?;
    if is_swapped {
        log(py, "the two highest tiles are swapped, so that the board can be solved")?;
    }
    Ok(BoardArray::of(py, size, &[board])?)
}

#[pyfunction]
pub fn generate(
    py: Python<'_>,
    shape: Shape,
    settings: Settings,
    count: usize,
    seed: u64,
    walk: Option<u64>,
) -> Outcome<Bound<'_, PyAny>> {
    /// About the cells and moves between two looks for Ctrl-C.
    const BATCH: usize = 1 << 20;
    let size = size(&shape)?;
    let mut boards = RandomBoards::new(size, &shape.goal.unwrap_or_default(), seed)?;
    if let Some(moves) = walk {
        boards = boards.walk(moves).metric(settings.request.metric.unwrap_or_default());
    }
    let at_once = BATCH.div_ceil(size.cells() + walk.unwrap_or(0) as usize);
    let (mut all, mut tiles) = (BoardArray::new(py, size, count)?, Vec::new());
    for first in (0..count).step_by(at_once) {
        let batch = boards.by_ref().take(at_once.min(count - first));
        py.detach(|| batch.for_each(|board| tiles.extend_from_slice(board.tiles())));
        all.extend(&tiles)?;
        tiles.clear();
        py.check_signals()?;
    }
    Ok(all.array)
}
