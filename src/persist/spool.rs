//! Boards kept in a temporary file, so that even standard input can be read twice, in flat memory.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, BufWriter, Seek, Write},
};

use crate::{Entry, Error, Result};

pub(crate) struct Spool(BufWriter<File>);

impl Spool {
    pub fn new() -> Result<Self> {
        Ok(Self(BufWriter::new(tempfile::tempfile().map_err(fault)?)))
    }

    pub fn push(&mut self, entry: &Entry) -> Result<()> {
        writeln!(self.0, "{}", serde_json::to_string(entry).expect("plain data")).map_err(fault)
    }

    pub fn into_entries(mut self) -> Result<impl Iterator<Item = Result<Entry>> + Send> {
        self.0.rewind().map_err(fault)?;
        let lines = BufReader::new(self.0.into_parts().0).lines();
        Ok(lines.map(|line| line.and_then(|line| Ok(serde_json::from_str(&line)?)).map_err(fault)))
    }
}

fn fault(cause: io::Error) -> Error {
    Error::storage(&std::env::temp_dir())(cause)
}
