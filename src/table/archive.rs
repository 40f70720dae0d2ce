//! A whole table folder as one zstd stream, to build once and copy anywhere.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use bincode::config::{self, Config};
use serde::{Deserialize, Serialize};

use super::{TableFolder, TableKey, file::TableFile, store::check_room};
use crate::{
    Error, Result,
    system::{Monitor, Stop, memory::HUGE_PAGE},
};

const MAGIC: [u8; 8] = *b"TILEPACK";
const VERSION: u32 = 1;

/// Follows the magic and the version. The files' bytes come after it, in this order.
#[derive(Serialize, Deserialize)]
struct Manifest {
    names_and_lengths: Vec<(String, u64)>,
}

fn encoding() -> impl Config {
    config::standard().with_limit::<{ 16 << 20 }>()
}

impl TableFolder {
    /// Writes every table of the folder into one archive, and returns how many there were.
    /// The archive appears whole or not at all, and a damaged table fails it.
    pub fn pack(&self, archive: impl AsRef<Path>) -> Result<usize> {
        let (archive, files) = (archive.as_ref(), self.files(None)?);
        if files.is_empty() {
            return Err(Error::Usage(format!("there are no tables in {}", self.path().display())));
        }
        let describe = |path: &Path| {
            let file = TableFile::open(path)?;
            Ok((file.info.key.file_name(), file.info.bytes()))
        };
        let names_and_lengths = files.iter().map(|path| describe(path)).collect::<Result<_>>()?;
        let write = || {
            let beside = archive.parent().unwrap_or(Path::new("."));
            let create = |path: &Path| File::create_new(path);
            let partial = tempfile::Builder::new().suffix(".partial").make_in(beside, create)?;
            let mut stream = zstd::Encoder::new(partial, zstd::DEFAULT_COMPRESSION_LEVEL)?;
            stream.include_checksum(true)?;
            stream.write_all(&[&MAGIC[..], &VERSION.to_le_bytes()].concat())?;
            bincode::serde::encode_into_std_write(
                Manifest { names_and_lengths },
                &mut stream,
                encoding(),
            )
            .map_err(io::Error::other)?;
            for path in &files {
                io::copy(&mut File::open(path)?, &mut stream)?;
            }
            let partial = stream.finish()?;
            partial.as_file().sync_all()?;
            partial.persist(archive).map_err(|failure| failure.error)
        };
        write().map_err(Error::storage(archive))?;
        Ok(files.len())
    }

    /// Adds an archive's tables to the folder, and returns how many there were. Unless the whole
    /// archive is sound, no table changes.
    pub fn unpack(&self, archive: impl AsRef<Path>) -> Result<usize> {
        let archive = archive.as_ref();
        let stream = File::open(archive).and_then(zstd::Decoder::new);
        let mut stream = stream.map_err(Error::storage(archive))?;
        let damaged = |cause: io::Error| {
            Error::storage(archive)(io::Error::other(format!(
                "not a sound tilebase archive: {cause}"
            )))
        };
        let tables = read_manifest(&mut stream).map_err(damaged)?;
        let total = tables.iter().fold(0u64, |total, &(_, bytes)| total.saturating_add(bytes));
        check_room("disk space", total, self.free_space().unwrap_or(u64::MAX))?;

        let lock = self.lock(&Monitor::default(), &Stop::default())?;
        let mut staged = Vec::new();
        for &(key, bytes) in &tables {
            let mut file = lock.stage(key)?;
            let mut rest = stream.by_ref().take(bytes);
            let mut page = Vec::new();
            while rest.by_ref().take(HUGE_PAGE as u64).read_to_end(&mut page).map_err(damaged)? > 0
            {
                file.write(&page)?;
                page.clear();
            }
            file.close()?;
            if !TableFile::open(&file.partial).is_ok_and(|table| table.info.key == key) {
                return Err(damaged(io::Error::other(format!(
                    "{} is damaged, or too new",
                    key.file_name()
                ))));
            }
            staged.push(file);
        }
        // Reading to the end is what makes zstd verify its checksum.
        if stream.read(&mut [0]).map_err(damaged)? > 0 {
            return Err(damaged(io::Error::other("it goes on after its last table")));
        }
        staged.into_iter().try_for_each(|file| file.publish())?;
        Ok(tables.len())
    }
}

/// Only tables' own names are accepted, so nothing can be written outside the folder.
fn read_manifest(stream: &mut impl Read) -> io::Result<Vec<(TableKey, u64)>> {
    let (mut magic, mut version) = ([0; 8], [0; 4]);
    stream.read_exact(&mut magic)?;
    stream.read_exact(&mut version)?;
    if magic != MAGIC {
        return Err(io::Error::other("it holds something else"));
    }
    if u32::from_le_bytes(version) > VERSION {
        return Err(io::Error::other("its format is too new; upgrade"));
    }
    let manifest: Manifest =
        bincode::serde::decode_from_std_read(stream, encoding()).map_err(io::Error::other)?;
    let table = |(name, bytes): (String, u64)| {
        let key = TableKey::from_file_name(&name);
        key.map(|key| (key, bytes))
            .ok_or_else(|| io::Error::other(format!("{name:?} is not a table's name")))
    };
    manifest.names_and_lengths.into_iter().map(table).collect()
}
