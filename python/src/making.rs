//! Making boards, and counting them.

use std::mem;

use pyo3::{buffer::PyBuffer, prelude::*, types::PySlice};
use tilebase::{Board, GoalImage, Puzzle, RandomBoards, Size};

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

/// The goal, under the rules that the keywords give.
fn solved(mut shape: Shape, Settings { request, .. }: &Settings) -> Outcome<Puzzle> {
    shape.size = shape.size.or(request.size());
    Ok(request.apply(Puzzle::solved(size(&shape)?, &shape.goal.unwrap_or_default())?)?)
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

    fn of(py: Python<'py>, solved: &Puzzle, boards: &[Board]) -> PyResult<Bound<'py, PyAny>> {
        let mut all = Self::new(py, solved.board().size(), boards.len())?;
        boards.iter().try_for_each(|board| all.extend(board.tiles()))?;
        all.written_as(solved)
    }

    /// In the labels of a puzzle's goal, if it has any. Letters make it an array of strings.
    fn written_as(self, solved: &Puzzle) -> PyResult<Bound<'py, PyAny>> {
        if !solved.goal().is_labelled() {
            return Ok(self.array);
        }
        let (numbering, tiles) = (solved.numbering(), 0..solved.board().size().cells() as u16);
        let labels = Vec::from_iter(tiles.map(|tile| numbering.label(tile).to_string()));
        let kind = if numbering.has_letters() { "str" } else { "int16" };
        self.array.py().import("numpy")?.call_method1("array", (labels, kind))?.get_item(self.array)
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
    let solved = solved(shape, &settings)?;
    let (size, goal) = (solved.board().size(), solved.goal().clone());
    let census = keeper.run(py, settings, move |call| match depth {
        Some(depth) => call.census_to(size, &goal, depth),
        None => call.census(size, &goal),
    })?;
    Ok((census.counts, BoardArray::of(py, &solved, &census.deepest)?))
}

/// How far boards are to be from the goal.
#[derive(FromPyObject)]
pub enum Aim {
    Between(u32, u32),
    About(u32),
}

#[pyfunction]
pub fn boards_at(
    py: Python<'_>,
    keeper: Keeper,
    shape: Shape,
    settings: Settings,
    aim: Aim,
    count: usize,
    seed: u64,
) -> Outcome<Bound<'_, PyAny>> {
    /// About the tiles that the solver's thread hands over at once.
    const BATCH: usize = 1 << 10;
    let solved = solved(shape, &settings)?;
    let size = solved.board().size();
    let boards = RandomBoards::new(size, solved.goal(), seed)?;
    let mut all = BoardArray::new(py, size, count)?;
    let mut run = keeper.start(settings, move |call, batches| {
        let mut tiles = Vec::new();
        let emit = |board: Board, _| {
            tiles.extend_from_slice(board.tiles());
            if tiles.len() < BATCH { Ok(()) } else { batches.emit(mem::take(&mut tiles)) }
        };
        match aim {
            Aim::Between(first, last) => call.boards_at(boards, first..=last, count, emit)?,
            Aim::About(moves) => call.boards_about(boards, moves, count, emit)?,
        }
        batches.emit(tiles)
    })?;
    while let Some(tiles) = run.next(py)? {
        all.extend(&tiles)?;
    }
    Ok(all.written_as(&solved)?)
}

#[pyfunction]
pub fn scrambled(
    py: Python<'_>,
    shape: Shape,
    settings: Settings,
    moves: Written,
    is_undone: bool,
) -> Outcome<Bound<'_, PyAny>> {
    let solved = solved(shape, &settings)?;
    let (moves, goal) = (moves.0.of(&solved), solved.target());
    let board = if is_undone { moves.undo(goal) } else { moves.apply(goal) }?;
    Ok(BoardArray::of(py, &solved, &[board])?)
}

#[pyfunction]
pub fn goal_image<'py>(
    py: Python<'py>,
    shape: Shape,
    settings: Settings,
    name: &str,
) -> Outcome<Bound<'py, PyAny>> {
    let (solved, image) = (solved(shape, &settings)?, name.parse::<GoalImage>().map_err(usage)?);
    let (board, is_swapped) = image.of_puzzle(&solved)?;
    if is_swapped {
        log(py, "the two highest tiles are swapped, so that the board can be solved")?;
    }
    Ok(BoardArray::of(py, &solved, &[board])?)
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
    let solved = solved(shape, &settings)?;
    let size = solved.board().size();
    let mut boards = RandomBoards::new(size, solved.goal(), seed)?;
    if let Some(moves) = walk {
        boards = boards.walk(moves).metric(solved.metric());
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
    Ok(all.written_as(&solved)?)
}
