//! The finished boards of a checkpoint: a file that only grows, by one sealed line a board.

use std::{
    collections::HashMap,
    fs::File,
    io::{self, BufRead, BufReader, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::{sealed, standing::Standing};
use crate::{Error, Result, SavedFault, system::files};

#[derive(Serialize, Deserialize)]
struct Line {
    run: u64,
    index: usize,
    /// Whether it replaces an earlier line.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    again: bool,
    standing: Standing,
}

pub(crate) struct Journal {
    pub path: PathBuf,
    /// The checksum of the checkpoint's identity.
    run: u64,
    pub boards: usize,
    /// Where the last whole line ends. A crash can leave a torn one after it.
    length: u64,
    /// By index, the boards that have several lines.
    replaced: HashMap<usize, Standing>,
    lock: sealed::FolderLock,
}

impl Journal {
    /// Checks the whole file, and changes nothing in it.
    pub fn open(path: PathBuf, run: u64, lock: sealed::FolderLock) -> Result<Self> {
        files::create_shared_file(&path).map_err(Error::storage(&path))?;
        let (mut boards, mut length, mut replaced) = (0, 0, HashMap::new());
        for (line, number) in lines(&path).map_err(Error::storage(&path))?.zip(1..) {
            let line = line.map_err(Error::storage(&path))?;
            match sealed::unseal::<Line>(&line).map(|(own, _)| own) {
                Err(_) if !line.ends_with(b"\n") => break,
                Err(fault) => return Err(Error::saved_line(&path, number, fault)),
                Ok(own) if own.run == run && own.index == boards && !own.again => boards += 1,
                Ok(own) if own.run == run && own.index < boards && own.again => {
                    _ = replaced.insert(own.index, own.standing)
                }
                Ok(_) => return Err(Error::saved_line(&path, number, SavedFault::Foreign)),
            }
            length += line.len() as u64;
        }
        Ok(Self { path, run, boards, length, replaced, lock })
    }

    /// The latest of each board.
    pub fn standings(&mut self) -> Result<impl Iterator<Item = Result<Standing>> + use<>> {
        let (path, mut replaced) = (self.path.clone(), std::mem::take(&mut self.replaced));
        let standings = lines(&path).map_err(Error::storage(&path))?.filter_map(move |line| {
            let line = line.map_err(Error::storage(&path));
            match line
                .and_then(|line| sealed::unseal(&line).map_err(|fault| Error::saved(&path, fault)))
            {
                Ok((Line { again: true, .. }, _)) => None,
                Ok((Line { index, standing, .. }, _)) => {
                    Some(Ok(replaced.remove(&index).unwrap_or(standing)))
                }
                Err(error) => Some(Err(error)),
            }
        });
        Ok(standings.take(self.boards))
    }

    /// Each board is the next, or an earlier one that has been solved again.
    pub(super) fn add(&mut self, finished: Vec<(usize, Standing)>) -> Result<()> {
        self.lock.check()?;
        let (mut text, mut boards) = (String::new(), self.boards);
        for (index, standing) in finished {
            text += &sealed::seal(&Line { run: self.run, index, again: index < boards, standing });
            boards = boards.max(index + 1);
        }
        let mut write = || {
            // This drops a torn line.
            let mut file = File::options().write(true).open(&self.path)?;
            file.set_len(self.length)?;
            file.seek(SeekFrom::End(0))?;
            file.write_all(text.as_bytes())?;
            (self.boards, self.length) = (boards, self.length + text.len() as u64);
            file.sync_data()
        };
        if text.is_empty() { Ok(()) } else { write().map_err(Error::storage(&self.path)) }
    }
}

/// Each with its line break.
fn lines(path: &Path) -> io::Result<impl Iterator<Item = io::Result<Vec<u8>>> + use<>> {
    let mut reader = BufReader::new(File::open(path)?);
    Ok(std::iter::from_fn(move || {
        let mut line = Vec::new();
        reader.read_until(b'\n', &mut line).map(|bytes| (bytes > 0).then_some(line)).transpose()
    }))
}
