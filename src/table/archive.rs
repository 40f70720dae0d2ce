//! A whole table folder as one zstd stream, to build once and copy anywhere.

use std::{
    collections::BTreeSet,
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use bincode::config::{self, Config};
use serde::{Deserialize, Serialize};

use super::{
    TableFolder,
    file::{TableFile, size_of_name},
    folder::is_kept,
    store::check_room,
};
use crate::{
    Cancel, Error, Result,
    system::{
        Monitor,
        files::{self, AtomicFile},
        memory::{self, HUGE_PAGE},
    },
};

const MAGIC: [u8; 8] = *b"TILEPACK";
/// Version 1 is the same, but never holds a projection table.
const VERSION: u32 = 2;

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
    /// The archive appears whole or not at all: a damaged table fails it, and so does `cancel`.
    /// It replaces only another archive, or an empty file.
    pub fn pack(&self, archive: impl AsRef<Path>, cancel: &Cancel) -> Result<usize> {
        let (archive, tables) = (archive.as_ref(), self.files(None)?);
        if tables.is_empty() {
            return Err(Error::usage(format!("there are no tables in {}", self.path().display())));
        }
        check_replaceable(archive)?;
        let monitor = watching(cancel);
        let describe = |path: &Path| {
            monitor.check()?;
            let file = TableFile::open(path)?;
            Ok((file.info.name.clone(), file.info.bytes()))
        };
        let names_and_lengths = tables.iter().map(|path| describe(path)).collect::<Result<_>>()?;
        archive.parent().into_iter().for_each(files::remove_abandoned);
        let unwritable = Error::storage(archive);
        let mut stream = start(archive, Manifest { names_and_lengths }).map_err(&unwritable)?;
        for path in &tables {
            let table = File::open(path).map_err(Error::storage(path))?;
            copy(table, Error::storage(path), &monitor, |page| {
                stream.write_all(page).map_err(&unwritable)
            })?;
        }
        let file = stream.finish().map_err(&unwritable)?;
        // Packing can take minutes, in which the place may have been taken.
        check_replaceable(archive)?;
        file.replace().map_err(unwritable)?;
        Ok(tables.len())
    }

    /// Adds an archive's tables to the folder, and returns how many there were. A sound table that
    /// the folder has already is left as it is. No table changes unless the whole archive is sound,
    /// nor once `cancel` is set.
    pub fn unpack(&self, archive: impl AsRef<Path>, cancel: &Cancel) -> Result<usize> {
        let (archive, monitor) = (archive.as_ref(), watching(cancel));
        let stream = File::open(archive).and_then(zstd::Decoder::new);
        let mut stream = stream.map_err(Error::storage(archive))?;
        let damaged = |cause: io::Error| {
            Error::storage(archive)(io::Error::other(format!(
                "not a sound tilebase archive: {cause}"
            )))
        };
        let tables = read_manifest(&mut stream).map_err(damaged)?;
        let lacking = self.lacking(tables.iter().map(|(name, _)| name), &monitor)?;
        let lock =
            (!lacking.is_empty()).then(|| self.lock(&monitor, &monitor.stop())).transpose()?;
        // The process that held the lock may have unpacked the same archive.
        let lacking = self.lacking(lacking, &monitor)?;
        let lengths = tables.iter().filter(|(name, _)| lacking.contains(name));
        let total = lengths.fold(0u64, |total, &(_, bytes)| total.saturating_add(bytes));
        check_room("disk space", total, memory::free_on_disk(self.path()).unwrap_or(u64::MAX))?;

        let mut staged = Vec::new();
        for (name, bytes) in &tables {
            let table = stream.by_ref().take(*bytes);
            let Some(lock) = lock.as_ref().filter(|_| lacking.contains(name)) else {
                copy(table, damaged, &monitor, |_| Ok(()))?;
                continue;
            };
            let mut file = lock.stage(name)?;
            copy(table, damaged, &monitor, |page| file.write(page))?;
            if !TableFile::open(file.close()?).is_ok_and(|table| table.info.name == *name) {
                return Err(damaged(io::Error::other(format!("{name} is damaged, or too new"))));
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

    /// Those of the tables that are missing or damaged.
    fn lacking<'a>(
        &self,
        names: impl IntoIterator<Item = &'a String>,
        monitor: &Monitor,
    ) -> Result<BTreeSet<&'a String>> {
        let names = names.into_iter().take_while(|_| monitor.check().is_ok());
        let lacking = names.filter(|name| !is_kept(&self.path().join(name))).collect();
        monitor.check().map(|()| lacking)
    }
}

fn watching(cancel: &Cancel) -> Monitor {
    Monitor { cancel: cancel.clone(), ..Monitor::default() }
}

/// Hands all of `source` to `write`, a huge page at a time.
fn copy(
    mut source: impl Read,
    unreadable: impl Fn(io::Error) -> Error,
    monitor: &Monitor,
    mut write: impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    let mut page = Vec::new();
    while source.by_ref().take(HUGE_PAGE as u64).read_to_end(&mut page).map_err(&unreadable)? > 0 {
        monitor.check()?;
        write(&page)?;
        page.clear();
    }
    Ok(())
}

/// Fails if an archive at this path would take the place of anything else.
fn check_replaceable(path: &Path) -> Result<()> {
    let Ok(found) = path.metadata() else { return Ok(()) };
    let is_archive = || {
        let stream = File::open(path).and_then(zstd::Decoder::new);
        stream.and_then(|mut stream| read_magic(&mut stream)).is_ok()
    };
    if found.is_file() && (found.len() == 0 || is_archive()) {
        return Ok(());
    }
    let path = path.display();
    Err(Error::usage(format!("{path} is not an archive, and would be lost; name another file")))
}

fn read_magic(stream: &mut impl Read) -> io::Result<()> {
    let mut magic = [0; MAGIC.len()];
    stream.read_exact(&mut magic)?;
    if magic == MAGIC { Ok(()) } else { Err(io::Error::other("it holds something else")) }
}

/// An archive that lacks only the tables' bytes.
fn start(archive: &Path, manifest: Manifest) -> io::Result<zstd::Encoder<'static, AtomicFile>> {
    let file = AtomicFile::create(archive)?;
    let mut stream = zstd::Encoder::new(file, zstd::DEFAULT_COMPRESSION_LEVEL)?;
    stream.include_checksum(true)?;
    stream.write_all(&[&MAGIC[..], &VERSION.to_le_bytes()].concat())?;
    bincode::serde::encode_into_std_write(manifest, &mut stream, encoding())
        .map_err(io::Error::other)?;
    Ok(stream)
}

/// Only tables' own names are accepted, so nothing can be written outside the folder.
fn read_manifest(stream: &mut impl Read) -> io::Result<Vec<(String, u64)>> {
    read_magic(stream)?;
    let mut version = [0; 4];
    stream.read_exact(&mut version)?;
    if u32::from_le_bytes(version) > VERSION {
        return Err(io::Error::other("its format is too new; upgrade"));
    }
    let manifest: Manifest =
        bincode::serde::decode_from_std_read(stream, encoding()).map_err(io::Error::other)?;
    match manifest.names_and_lengths.iter().find(|(name, _)| size_of_name(name).is_none()) {
        Some((name, _)) => Err(io::Error::other(format!("{name:?} is not a table's name"))),
        None => Ok(manifest.names_and_lengths),
    }
}
