//! Boards kept in a temporary file, so that even standard input can be read twice, in flat memory.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, BufWriter, Seek, Write},
    sync::Arc,
};

use tilebase::{Entry, Error};

use crate::cli::failure::Outcome;

pub struct Spool(Arc<File>);

impl Spool {
    pub fn new(entries: impl Iterator<Item = Result<Entry, Error>>) -> Outcome<Self> {
        let file = tempfile::tempfile()?;
        let mut out = BufWriter::new(&file);
        for entry in entries {
            writeln!(out, "{}", serde_json::to_string(&entry?).map_err(io::Error::from)?)?;
        }
        out.into_inner().map_err(io::IntoInnerError::into_error)?;
        Ok(Self(Arc::new(file)))
    }

    /// From the start. An earlier reading cannot go on after this.
    pub fn entries(&self) -> impl Iterator<Item = Result<Entry, Error>> + Send + use<> {
        let mut file = self.0.clone();
        let lines = file.rewind().err().map(Err).into_iter().chain(BufReader::new(file).lines());
        lines.map(|line| {
            let line = line.and_then(|line| Ok(serde_json::from_str(&line)?));
            line.map_err(|cause| {
                Error::Usage(format!("the temporary copy of the input: {cause}").into())
            })
        })
    }
}
