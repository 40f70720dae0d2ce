//! Making boards, and counting them.

use pyo3::{prelude::*, types::PyByteArray};
use tilebase::{Board, RandomBoards, Size};

use crate::{
    boards::Shape,
    failure::{Outcome, usage},
    moves::Written,
    runner::Keeper,
    settings::Settings,
};

fn size(shape: &Shape) -> Outcome<Size> {
    shape.size.ok_or_else(|| usage("give a size, as in \"4x4\""))
}

/// The rows, the columns, and the tiles of each board.
type Boards = (usize, usize, Vec<Vec<u16>>);

fn listed(size: Size, boards: &[Board]) -> Boards {
    (size.rows(), size.cols(), boards.iter().map(|board| board.tiles().to_vec()).collect())
}

/// The counts, and the farthest boards.
#[pyfunction]
pub fn census(
    py: Python<'_>,
    keeper: Keeper,
    shape: Shape,
    settings: Settings,
) -> Outcome<(Vec<u64>, Boards)> {
    let (size, goal) = (size(&shape)?, shape.goal.unwrap_or_default());
    let census =
        keeper.run(py, settings, move |solver| solver.census(size, &goal, shape.metric))?;
    Ok((census.counts, listed(size, &census.deepest)))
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
) -> Outcome<Boards> {
    let size = size(&shape)?;
    let boards =
        RandomBoards::new(size, &shape.goal.unwrap_or_default(), seed)?.metric(shape.metric);
    keeper.run(py, settings, move |solver| {
        let mut all = Vec::new();
        solver.boards_at(boards, distances.0..=distances.1, count, |board, _| {
            all.push(board);
            Ok::<(), tilebase::Error>(())
        })?;
        Ok(listed(size, &all))
    })
}

#[pyfunction]
pub fn scrambled(shape: Shape, moves: Written, is_undone: bool) -> Outcome<Boards> {
    let size = size(&shape)?;
    let goal = shape.goal.unwrap_or_default().board(size)?;
    Ok(listed(size, &[if is_undone { moves.0.undo(&goal) } else { moves.0.apply(&goal) }?]))
}

/// The rows, the columns, and all tiles as 16-bit numbers.
#[pyfunction]
pub fn generate(
    py: Python<'_>,
    shape: Shape,
    count: usize,
    seed: u64,
    walk: Option<u64>,
) -> Outcome<(usize, usize, Bound<'_, PyByteArray>)> {
    /// About the cells and moves between two looks for Ctrl-C.
    const STRETCH: usize = 1 << 20;
    let size = size(&shape)?;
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
