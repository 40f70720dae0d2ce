//! A Python function as a heuristic.

use pyo3::{buffer::PyBuffer, exceptions::PyValueError, prelude::*, types::PyByteArray};
use tilebase::{CustomError, CustomHeuristic, Heuristic, Size};

struct Function(Py<PyAny>);

pub fn heuristic(function: &Bound<'_, PyAny>) -> PyResult<Heuristic> {
    let name = function.getattr_opt("__name__")?.map_or("function".into(), |name| name.to_string());
    Ok(Heuristic::custom(&name, Function(function.clone().unbind())))
}

impl Function {
    fn call(&self, py: Python<'_>, size: Size, boards: &[u16], values: &mut [f64]) -> PyResult<()> {
        let bytes = PyByteArray::new_with(py, size_of_val(boards), |bytes| {
            bytes
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(boards)
                .for_each(|(own, tile)| *own = tile.to_ne_bytes());
            Ok(())
        })?;
        let (numpy, count) = (py.import("numpy")?, values.len());
        let boards =
            numpy.call_method1("ndarray", ((count, size.rows(), size.cols()), "int16", bytes))?;
        let given =
            numpy.call_method1("asarray", (self.0.bind(py).call1((boards,))?, "float64"))?;
        let shape = given.getattr("shape")?;
        // A network's output often has a last axis of one.
        if !matches!(shape.extract::<Vec<usize>>()?[..], [own] | [own, 1] if own == count) {
            let fault = format!(
                "the heuristic must give {count} numbers for {count} boards, and gave shape {shape}"
            );
            return Err(PyValueError::new_err(fault));
        }
        PyBuffer::get(&given)?.copy_to_slice(py, values)
    }
}

impl CustomHeuristic for Function {
    fn values(&self, size: Size, boards: &[u16], values: &mut [f64]) -> Result<(), CustomError> {
        Ok(Python::try_attach(|py| self.call(py, size, boards, values))
            .ok_or("Python is shutting down")??)
    }
}
