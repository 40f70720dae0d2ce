//! The finished boards of a checkpoint: a file that only grows, by one sealed line a board.

use std::{
    fs::File,
    io::{BufRead, BufReader, Seek, Write},
    path::PathBuf,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};

use super::{sealed, standing::Standing};
use crate::{Error, Result, SavedFault, system::files};

const SYNC_EVERY: Duration = Duration::from_secs(1);

#[derive(Serialize, Deserialize)]
struct Line {
    run: u64,
    index: usize,
    standing: Standing,
}

pub(crate) struct Journal {
    pub path: PathBuf,
    file: File,
    /// The checksum of the checkpoint's identity.
    run: u64,
    pub boards: usize,
    /// Where the last whole line ends. A crash can leave a torn one after it.
    length: u64,
    synced: Instant,
    lock: sealed::FolderLock,
}

impl Journal {
    /// Checks the whole file, and changes nothing in it.
    pub fn open(path: PathBuf, run: u64, lock: sealed::FolderLock) -> Result<Self> {
        files::create_shared_file(&path).map_err(Error::storage(&path))?;
        let file = File::options().read(true).append(true).open(&path);
        let file = file.map_err(Error::storage(&path))?;
        let (mut boards, mut length) = (0, 0);
        for line in lines(&file) {
            let line = line.map_err(Error::storage(&path))?;
            match sealed::unseal::<Line>(&line) {
                Err(_) if !line.ends_with(b"\n") => {}
                Err(fault) => return Err(Error::saved_line(&path, boards + 1, fault)),
                Ok((found, _)) if (found.run, found.index) != (run, boards) => {
                    return Err(Error::saved_line(&path, boards + 1, SavedFault::Foreign));
                }
                Ok(_) => (boards, length) = (boards + 1, length + line.len() as u64),
            }
        }
        Ok(Self { path, file, run, boards, length, synced: Instant::now(), lock })
    }

    pub fn standings(&self) -> impl Iterator<Item = Result<Standing>> {
        lines(&self.file).take(self.boards).map(|line| {
            let line = sealed::unseal::<Line>(&line.map_err(Error::storage(&self.path))?);
            Ok(line.map_err(|fault| Error::saved(&self.path, fault))?.0.standing)
        })
    }

    pub fn drop_torn_line(&mut self) -> Result<()> {
        self.lock.check()?;
        // Windows does not let a file be cut through a handle that appends.
        let file = File::options().write(true).open(&self.path);
        file.and_then(|file| file.set_len(self.length)).map_err(Error::storage(&self.path))
    }

    pub fn add(&mut self, standing: Standing) -> Result<()> {
        self.lock.check()?;
        let line = sealed::seal(&Line { run: self.run, index: self.boards, standing });
        self.file.write_all(line.as_bytes()).map_err(Error::storage(&self.path))?;
        self.boards += 1;
        if self.synced.elapsed() >= SYNC_EVERY { self.sync() } else { Ok(()) }
    }

    pub fn sync(&mut self) -> Result<()> {
        self.synced = Instant::now();
        self.file.sync_data().map_err(Error::storage(&self.path))
    }
}

/// From the start, each with its line break.
fn lines(mut file: &File) -> impl Iterator<Item = std::io::Result<Vec<u8>>> {
    let rewound = file.rewind().err().map(Err);
    let mut reader = BufReader::new(file);
    rewound.into_iter().chain(std::iter::from_fn(move || {
        let mut line = Vec::new();
        reader.read_until(b'\n', &mut line).map(|bytes| (bytes > 0).then_some(line)).transpose()
    }))
}
