//! One table as numbers. Arrays come and go as bytes, in the machine's order.

use pyo3::{exceptions::PyIndexError, prelude::*, types::PyByteArray};

use crate::{
    boards::Shape,
    failure::{Outcome, usage},
    making::size,
    runner::Keeper,
    settings::Settings,
};

#[pyclass(frozen)]
pub struct Pattern(tilebase::Pattern);

/// Owns bytes that NumPy uses in place, so that a large table is never held twice.
#[pyclass(frozen)]
pub struct Lent {
    _bytes: Vec<u8>,
    #[pyo3(get)]
    address: usize,
}

#[pymethods]
impl Pattern {
    #[new]
    fn new(py: Python<'_>, shape: Shape, tiles: Vec<u16>) -> Outcome<Self> {
        let goal = shape.goal.clone().unwrap_or_default().board(size(&shape)?)?;
        Ok(Self(py.detach(|| tilebase::Pattern::new(&goal, &tiles))?))
    }

    fn __len__(&self) -> usize {
        self.0.entries()
    }

    fn sides(&self) -> (usize, usize) {
        (self.0.size().rows(), self.0.size().cols())
    }

    fn distances(&self, py: Python<'_>, settings: Settings) -> Outcome<Lent> {
        let pattern = self.0.clone();
        let mut bytes =
            Keeper::default().run(py, settings, move |call| call.distances(&pattern))?;
        Ok(Lent { address: bytes.as_mut_ptr().expose_provenance(), _bytes: bytes })
    }

    /// From 16-bit numbers, which are negative for other tiles, to 64-bit ones.
    fn rank<'py>(&self, py: Python<'py>, tiles: &[u8]) -> Outcome<Bound<'py, PyByteArray>> {
        let (mut board, mut ranks) = (Vec::new(), Vec::new());
        for (nth, tiles) in tiles.as_chunks().0.chunks(self.0.size().cells()).enumerate() {
            board.clear();
            board.extend(tiles.iter().map(|&tile| u16::try_from(i16::from_ne_bytes(tile)).ok()));
            let rank =
                self.0.rank(&board).map_err(|cause| usage(format!("boards[{nth}]: {cause}")))?;
            ranks.extend((rank as u64).to_ne_bytes());
            py.check_signals()?;
        }
        Ok(PyByteArray::new(py, &ranks))
    }

    /// The inverse.
    fn unrank<'py>(&self, py: Python<'py>, indices: &[u8]) -> PyResult<Bound<'py, PyByteArray>> {
        let mut tiles = Vec::new();
        for &index in indices.as_chunks().0 {
            let board = self.0.unrank(u64::from_ne_bytes(index) as usize);
            let board = board.map_err(|cause| PyIndexError::new_err(cause.to_string()))?;
            tiles.extend(
                board.iter().flat_map(|tile| tile.map_or(-1, |tile| tile as i16).to_ne_bytes()),
            );
            py.check_signals()?;
        }
        Ok(PyByteArray::new(py, &tiles))
    }

    /// The tiles of boards in any form that `solve_many` takes.
    #[staticmethod]
    fn read(boards: &Bound<'_, PyAny>, shape: Shape) -> Outcome<Vec<Vec<u16>>> {
        let entries = shape.read_many(boards)?.into_iter().flatten();
        Ok(entries.map(|entry| entry.puzzle.board().tiles().to_vec()).collect())
    }
}
