//! Comparing heuristics.

use pyo3::{prelude::*, types::PyString};
use pythonize::pythonize;
use tilebase::{Algorithm, Entry, Heuristic, Size, Study, cli};

use crate::{
    boards::Shape,
    failure::{Outcome, usage},
    function,
    runner::Keeper,
    settings::{Settings, text},
};

#[pyclass(frozen)]
pub struct Compared {
    comparison: tilebase::Comparison,
    entries: Vec<Entry>,
}

#[pymethods]
impl Compared {
    /// For each heuristic, its record and its overestimates.
    fn summary<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let all = self.comparison.heuristics.iter().map(|own| (own.record(), own.overestimates));
        Ok(pythonize(py, &Vec::from_iter(all))?)
    }

    /// For each board, its id, its size, its goal and each heuristic's record.
    fn boards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let all = self.entries.iter().enumerate().map(|(nth, Entry { id, puzzle, .. })| {
            (
                id,
                puzzle.board().size().to_string(),
                puzzle.written_goal(),
                Vec::from_iter(self.comparison.records(nth)),
            )
        });
        Ok(pythonize(py, &Vec::from_iter(all))?)
    }

    fn svg(&self) -> PyResult<String> {
        Ok(cli::comparison_svg(&self.comparison)?)
    }

    fn table(&self, format: &str) -> Option<String> {
        cli::summary_table(&self.comparison, format)
    }
}

/// From a function, a name or a path, or else lists of tiles.
fn heuristic(label: &str, given: &Bound<'_, PyAny>, size: Size) -> Outcome<Heuristic> {
    if given.is_callable() {
        return Ok(function::heuristic(given)?);
    }
    if given.is_instance_of::<PyString>() || given.hasattr("__fspath__")? {
        return Ok(text(given)?.parse()?);
    }
    let group = |tiles: PyResult<Bound<'_, PyAny>>| {
        tiles?.try_iter()?.map(|tile| tile?.extract()).collect()
    };
    let groups: PyResult<Vec<Vec<u16>>> = given.try_iter().and_then(|all| all.map(group).collect());
    let groups = groups
        .map_err(|_| usage(format!("`{label}` must be a name, a function or lists of tiles")))?;
    Ok(Heuristic::from_toml(
        label,
        &format!("size = '{size}'\npartition = [{{ tiles = {groups:?} }}]"),
    )?)
}

/// The settings may have an algorithm and a node limit.
#[pyfunction]
pub fn compare(
    boards: &Bound<'_, PyAny>,
    heuristics: Vec<(String, Bound<'_, PyAny>)>,
    nodes: u64,
    shape: Shape,
    settings: Settings,
) -> Outcome<Compared> {
    let entries = Vec::from_iter(shape.read_many(boards)?.into_iter().flatten());
    let puzzles = Vec::from_iter(entries.iter().map(|entry| entry.puzzle.clone()));
    let size = puzzles.first().ok_or_else(|| usage("there are no boards"))?.board().size();
    let named = heuristics.iter().map(|(label, given)| heuristic(label, given, size));
    let (named, request) = (named.collect::<Outcome<Vec<_>>>()?, settings.request.clone());
    if request.algorithm == Algorithm::Auto && request.node_limit.is_some() {
        return Err(usage("`node_limit` needs `algorithm`"));
    }
    let run = Keeper::default().start(settings, move |_, results| {
        let mut study = Study::new(results.options())?.nodes(nodes);
        if request.algorithm != Algorithm::Auto {
            study = study.algorithm(request.algorithm, request.node_limit)?;
        }
        results.emit(study.compare(&puzzles, &named)?)
    });
    let mut comparison = run?.only(boards.py())?;
    comparison.heuristics.iter_mut().zip(heuristics).for_each(|(own, (label, _))| own.name = label);
    Ok(Compared { comparison, entries })
}
