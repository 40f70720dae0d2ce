//! Boards kept in a temporary file, so that even standard input can be read twice, in flat memory.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, BufWriter, Seek, Write},
    sync::Arc,
};

use tilebase::{Board, Entry, Error, Goal, Puzzle, Size};

use crate::failure::Outcome;

/// The id, the size, the tiles and the goal.
type Line = (Option<String>, String, Vec<u16>, String);

pub struct Spool(Arc<File>);

impl Spool {
    pub fn new(entries: impl Iterator<Item = Result<Entry, Error>>) -> Outcome<Self> {
        let file = tempfile::tempfile()?;
        let mut out = BufWriter::new(&file);
        for entry in entries {
            let Entry { puzzle, id, .. } = entry?;
            let (board, goal) = (puzzle.board(), puzzle.goal().to_string());
            let line: Line = (id, board.size().to_string(), board.tiles().to_vec(), goal);
            writeln!(out, "{}", serde_json::to_string(&line).map_err(io::Error::from)?)?;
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
            let (id, size, tiles, goal): Line = line.map_err(|cause| {
                Error::Usage(format!("the temporary copy of the input: {cause}"))
            })?;
            let size: Size = size.parse()?;
            let puzzle = Puzzle::new(Board::new(size, tiles)?, Goal::parse(&goal, Some(size))?)?;
            let mut entry = Entry::from(puzzle);
            entry.id = id;
            Ok(entry)
        })
    }
}
