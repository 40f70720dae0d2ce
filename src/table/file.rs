//! The table file. docs/table-format.md describes it for other programs.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
};

use bincode::{
    config::{self, Config},
    serde::{decode_from_slice, encode_into_slice},
};
use xxhash_rust::xxh3::xxh3_64;

use super::{TableKind, kind::Contents, kinds::FORMATS};
use crate::{
    Error, Result, TableFault,
    puzzle::{Metric, Size, cells_of},
    system::memory,
};

const MAGIC_BYTES: usize = 8;

/// The magic, then the checksum of all that follows, then the version. Every format will start
/// so, which tells a damaged file from a newer one.
const CHECKED_FROM: usize = 16;
const HEADER_FROM: usize = 20;
pub(super) const DATA_FROM: usize = 4096;

/// How to read the files of one [`TableKind`].
pub(super) struct Format {
    magic: [u8; 8],
    version: u32,
    /// The size of the table that has this name, if any has.
    size_of_name: fn(&str) -> Option<Size>,
    read_header: fn(&[u8]) -> Option<Header>,
    adds_up: fn(&[u8], &[u64]) -> bool,
}

/// The table's own name, what it is of, the bytes of its data, and its histogram.
type Header = (String, Contents, u64, Vec<u64>);

impl Format {
    pub const fn of<K: TableKind>() -> Self {
        Self {
            magic: K::MAGIC,
            version: K::VERSION,
            size_of_name: |name| Some(K::from_file_name(name)?.contents().size),
            read_header: |page| {
                let ((key, bytes, histogram), _) = decode_from_slice(page, encoding()).ok()?;
                K::from_header(key).map(|key| (key.file_name(), key.contents(), bytes, histogram))
            },
            adds_up: K::adds_up,
        }
    }
}

/// `None` unless this is the name of a table's file.
pub(super) fn size_of_name(name: &str) -> Option<Size> {
    FORMATS.iter().find_map(|format| (format.size_of_name)(name))
}

fn encoding() -> impl Config {
    config::standard().with_limit::<{ 16 * DATA_FROM }>()
}

/// Fills in the first page of a file image whose data is complete.
pub(super) fn seal<K: TableKind>(image: &mut [u8], key: K, histogram: Vec<u64>) -> io::Result<()> {
    let header = (key.header(), (image.len() - DATA_FROM) as u64, histogram);
    image[..DATA_FROM].fill(0);
    let written = encode_into_slice(header, &mut image[HEADER_FROM..DATA_FROM], encoding());
    written.map_err(|_| io::Error::other("the table has too many distances for its header"))?;
    image[CHECKED_FROM..HEADER_FROM].copy_from_slice(&K::VERSION.to_le_bytes());
    let checksum = xxh3_64(&image[CHECKED_FROM..]);
    image[MAGIC_BYTES..CHECKED_FROM].copy_from_slice(&checksum.to_le_bytes());
    image[..MAGIC_BYTES].copy_from_slice(&K::MAGIC);
    Ok(())
}

/// A mapped file whose checksum has been verified.
pub(crate) struct TableFile {
    pub info: TableInfo,
    image: memory::Frozen,
    /// As it was when the file was opened.
    checksum: u64,
    format: &'static Format,
}

impl TableFile {
    pub fn open(path: &Path) -> Result<Self> {
        let image = File::open(path).and_then(|file| memory::map_file(&file));
        Self::verify(path, image.map_err(Error::storage(path))?)
    }

    /// `path` is where the bytes are from.
    pub fn verify(path: &Path, image: memory::Frozen) -> Result<Self> {
        let (format, (name, contents, _, histogram)) =
            decode(&image).map_err(|fault| Error::table(path, fault))?;
        let named = path.file_name().and_then(|name| name.to_str());
        if named.is_some_and(|named| named != name && size_of_name(named).is_some()) {
            return Err(Error::table(path, TableFault::Damaged("it has another table's name")));
        }
        let (path, bytes) = (path.to_owned(), image.len() as u64);
        let info = TableInfo { path, name, contents, bytes, histogram };
        let checksum = image[MAGIC_BYTES..CHECKED_FROM].try_into().map_or(0, u64::from_le_bytes);
        Ok(Self { info, image, checksum, format })
    }

    /// Fails if the mapped bytes are no longer those that were opened.
    pub fn verify_again(&self) -> Result<()> {
        if xxh3_64(&self.image[CHECKED_FROM..]) == self.checksum {
            return Ok(());
        }
        Err(self.damaged("it changed while in use, so that search proves nothing"))
    }

    /// Makes searches faster if it is not in huge pages yet, and otherwise takes next to no time.
    pub fn gather_huge_pages(&self) {
        memory::gather_huge_pages(&self.image);
    }

    pub fn damaged(&self, cause: &'static str) -> Error {
        Error::table(&self.info.path, TableFault::Damaged(cause))
    }

    #[inline(always)]
    pub fn data(&self) -> &[u8] {
        &self.image[DATA_FROM..]
    }
}

fn decode(image: &[u8]) -> Result<(&'static Format, Header), TableFault> {
    use TableFault::{Damaged, NewerFormat};
    let field = |from: usize, to: usize| image.get(from..to).ok_or(Damaged("it is cut short"));
    let magic = field(0, MAGIC_BYTES)?;
    let format = FORMATS.iter().find(|format| format.magic == magic);
    let format = format.ok_or(Damaged("it does not start as a tilebase table does"))?;
    let version = field(CHECKED_FROM, HEADER_FROM)?.try_into().map_or(0, u32::from_le_bytes);
    if field(MAGIC_BYTES, CHECKED_FROM)? != xxh3_64(&image[CHECKED_FROM..]).to_le_bytes() {
        return Err(Damaged("its checksum does not match, so it was changed or cut short"));
    }
    if version > format.version {
        return Err(NewerFormat(version));
    }
    let header = (format.read_header)(field(HEADER_FROM, DATA_FROM)?);
    let header = header.filter(|(_, _, bytes, _)| *bytes == (image.len() - DATA_FROM) as u64);
    Ok((format, header.ok_or(Damaged("its header makes no sense"))?))
}

/// What a table file holds.
#[derive(Clone, Debug)]
pub struct TableInfo {
    path: PathBuf,
    /// The one that the folder gives it.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "only archives need it"))]
    pub(super) name: String,
    contents: Contents,
    bytes: u64,
    histogram: Vec<u64>,
}

impl TableInfo {
    /// Reads a table file and verifies it: the checksum, and a recount of its bits against the
    /// histogram.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let file = TableFile::open(path.as_ref())?;
        if !(file.format.adds_up)(file.data(), &file.info.histogram) {
            return Err(file.damaged("its bits do not add up to its histogram"));
        }
        Ok(file.info)
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The size of the board. The table serves its transpose too.
    pub fn size(&self) -> Size {
        self.contents.size
    }

    /// The goal cells of the table's tiles, counted row by row from 0. In a projection table, those
    /// are the tiles that have a [colour](Self::colouring).
    pub fn cells(&self) -> Vec<usize> {
        cells_of(self.contents.homes).collect()
    }

    /// The lowest cell in which the table lets the blank end.
    pub fn blank(&self) -> usize {
        self.contents.blank
    }

    /// The metric of its distances.
    pub fn metric(&self) -> Metric {
        self.contents.metric
    }

    /// For a projection table, its goal, such as `0ab/aab/ccc`. Each letter is a colour of tiles, and
    /// the blank may end on any `0`.
    pub fn colouring(&self) -> Option<String> {
        self.contents.colouring.clone()
    }

    /// For a table of the moves along one axis, `walking-distance` or `walking-distance:escapes`. It counts
    /// the vertical moves of its [size](Self::size), with the blank ending in the row of [`blank`](Self::blank).
    pub fn walking(&self) -> Option<&str> {
        self.contents.walking
    }

    /// The length of the file.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// The number of entries at each distance from the goal.
    pub fn histogram(&self) -> &[u64] {
        &self.histogram
    }
}
