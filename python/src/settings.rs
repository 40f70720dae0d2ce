//! The keywords that a solver is made from.

use std::{path::PathBuf, time::Duration};

use bytesize::ByteSize;
use pyo3::prelude::*;
use tilebase::{Algorithm, Heuristic, Limits, Options, TableFolder};

use crate::failure::{Failure, Outcome, usage};

pub struct Settings {
    pub solver: SolverSettings,
    /// These hold for one call, so other limits need no other solver.
    time_limit: Option<Duration>,
    total_time: Option<Duration>,
    first_moves: bool,
}

/// With files and the environment read, so that equal settings make equal solvers.
#[derive(PartialEq)]
pub struct SolverSettings {
    algorithm: Algorithm,
    heuristic: Heuristic,
    threads: Option<usize>,
    memory: Option<ByteSize>,
    tables: TableFolder,
    no_build: bool,
    weight: Option<f64>,
    width: Option<usize>,
}

impl Settings {
    pub fn has_total_time(&self) -> bool {
        self.total_time.is_some()
    }

    pub fn limits(&self) -> Limits {
        Limits::new()
            .time_limit(self.time_limit)
            .total_time(self.total_time)
            .first_moves(self.first_moves)
    }
}

impl SolverSettings {
    pub fn options(&self) -> Options {
        Options::new()
            .algorithm(self.algorithm)
            .heuristic(self.heuristic.clone())
            .threads(self.threads)
            .memory(self.memory.map(|bytes| bytes.as_u64()))
            .tables(self.tables.clone())
            .build_tables(!self.no_build)
            .weight(self.weight)
            .width(self.width)
    }
}

/// From a dictionary, in which `None` means the default.
impl FromPyObject<'_, '_> for Settings {
    type Error = Failure;

    fn extract(keywords: Borrowed<'_, '_, PyAny>) -> Outcome<Self> {
        let get = |key: &str| keywords.call_method1("get", (key,));
        let text = |key: &str| -> PyResult<Option<String>> {
            Some(get(key)?)
                .filter(|value| !value.is_none())
                .map(|value| value.str()?.extract())
                .transpose()
        };
        let seconds = |key: &str| -> Outcome<Option<Duration>> {
            let seconds = get(key)?.extract::<Option<f64>>()?.filter(|&s| s != f64::INFINITY);
            let refusal = |_| usage(format!("{key}: give a number of seconds, such as 10 or 0.5"));
            seconds.map(Duration::try_from_secs_f64).transpose().map_err(refusal)
        };
        // The library refuses zero, and says what the range is.
        let count = |key: &str| -> PyResult<Option<usize>> {
            Ok(get(key)?.extract::<Option<isize>>()?.map(|count| count.max(0) as usize))
        };
        let tables = get("tables")?.extract::<Option<PathBuf>>()?.map(TableFolder::new);
        let tables = tables.map_or_else(TableFolder::from_environment, Ok)?;
        let solver = SolverSettings {
            algorithm: text("algorithm")?.map_or(Ok(Algorithm::Auto), |name| name.parse())?,
            heuristic: text("heuristic")?.as_deref().unwrap_or("auto").parse()?,
            threads: count("threads")?,
            memory: text("memory")?
                .map(|size| size.parse())
                .transpose()
                .map_err(|cause| usage(format!("memory: {cause}")))?,
            tables,
            no_build: get("no_build")?.is_truthy()?,
            weight: get("weight")?.extract()?,
            width: count("width")?,
        };
        let (time_limit, total_time) = (seconds("time_limit")?, seconds("total_time")?);
        let first_moves = get("first_moves")?.is_truthy()?;
        if first_moves {
            // A call's limits are not checked as a solver's options are.
            solver.algorithm.proves().then_some(()).ok_or_else(|| {
                usage(
                    "first_moves needs an algorithm that proves: auto, ida, astar, bfs or textbook",
                )
            })?;
        }
        Ok(Self { solver, time_limit, total_time, first_moves })
    }
}
