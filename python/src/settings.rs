//! The keywords that a solver and a request are made from.

use std::path::PathBuf;

use bytesize::ByteSize;
use pyo3::{prelude::*, types::PyDict};
use tilebase::{Error, Options, Request, Setting, TableFolder};

use crate::{
    failure::{Failure, Outcome},
    function,
};

pub struct Settings {
    pub machine: Machine,
    pub request: Request,
}

/// With the environment read, so that equal settings make equal solvers.
#[derive(PartialEq)]
pub struct Machine {
    threads: Option<usize>,
    memory: Option<u64>,
    disk: Option<u64>,
    tables: TableFolder,
    no_build: bool,
}

impl Machine {
    pub fn options(&self) -> Options {
        let options = Options::new().threads(self.threads).memory(self.memory).disk(self.disk);
        options.tables(self.tables.clone()).build_tables(!self.no_build)
    }
}

/// A value as it would be typed on the command line.
pub fn text(value: &Bound<'_, PyAny>) -> PyResult<String> {
    if let Ok(path) = value.extract::<PathBuf>() {
        return Ok(path.display().to_string());
    }
    let Ok(items) = value.try_iter() else { return value.str()?.extract() };
    Ok(items.map(|item| item?.str()?.extract()).collect::<PyResult<Vec<String>>>()?.join(","))
}

/// From a dictionary, in which `None` means the default.
impl FromPyObject<'_, '_> for Settings {
    type Error = Failure;

    fn extract(keywords: Borrowed<'_, '_, PyAny>) -> Outcome<Self> {
        let keywords = keywords.cast::<PyDict>().map_err(PyErr::from)?;
        // Most calls have few keywords, so it is quicker to go through those than to look each option up.
        let given = keywords.iter().filter(|(_, value)| !value.is_none());
        let given: Vec<_> =
            given.map(|(name, value)| (name.to_string().replace('_', "-"), value)).collect();
        let get = |name: &str| given.iter().find(|own| own.0 == name).map(|own| own.1.clone());
        let mut request = Request::new();
        for option in Request::OPTIONS {
            match get(option.name) {
                Some(value) if option.placeholder.is_empty() => {
                    request.set(option.name, &value.is_truthy()?.to_string())?
                }
                Some(value) if option.name == "heuristic" && value.is_callable() => {
                    request.heuristic = function::heuristic(&value)?
                }
                Some(value) => request.set(option.name, &text(&value)?)?,
                None => {}
            }
        }
        request.check()?;
        let bytes = |name: &'static str| -> Outcome<Option<u64>> {
            let size = get(name).as_ref().map(text).transpose()?.map(|own| own.parse::<ByteSize>());
            let size =
                size.transpose().map_err(|cause| Error::Value(Setting::new(name), cause.into()))?;
            Ok(size.map(|size| size.as_u64()))
        };
        // The library refuses zero, and says what the range is.
        let threads = get("threads").map(|own| own.extract::<isize>()).transpose()?;
        let tables = get("tables").map(|own| own.extract::<PathBuf>()).transpose()?;
        let machine = Machine {
            threads: threads.map(|count| count.max(0) as usize),
            memory: bytes("memory")?,
            disk: bytes("disk")?,
            tables: tables.map(TableFolder::new).map_or_else(TableFolder::from_environment, Ok)?,
            no_build: get("no-build").map_or(Ok(false), |own| own.is_truthy())?,
        };
        Ok(Self { machine, request })
    }
}
