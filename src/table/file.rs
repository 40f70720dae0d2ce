//! The table file. docs/table-format.md describes it for other programs.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
};

use bincode::config::{self, Config};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    FileKey, TableKey,
    projection::{ProjectionKey, count_codes},
};
use crate::{
    Error, Result, TableFault,
    puzzle::{Metric, Size, cells_of},
    system::memory,
};

/// The magic and the version of each format.
const ADDITIVE: ([u8; 8], u32) = (*b"TILEBASE", 1);
const PROJECTION: ([u8; 8], u32) = (*b"TILEPROJ", 1);
const MAGIC_BYTES: usize = 8;

/// The magic, then the checksum of all that follows, then the version. Every format will start
/// so, which tells a damaged file from a newer one.
const CHECKED_FROM: usize = 16;
const HEADER_FROM: usize = 20;
pub(super) const DATA_FROM: usize = 4096;

#[derive(Serialize, Deserialize)]
struct Header {
    rows: u8,
    cols: u8,
    homes: u64,
    blank: u8,
    data_bytes: u64,
    histogram: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
struct ProjectionHeader {
    /// The file's name, which holds the size, the metric and the colouring.
    name: String,
    data_bytes: u64,
    histogram: Vec<u64>,
}

fn encoding() -> impl Config {
    config::standard().with_limit::<{ 16 * DATA_FROM }>()
}

/// Fills in the first page of a file image whose data is complete.
pub(super) fn seal(image: &mut [u8], key: FileKey, histogram: Vec<u64>) -> io::Result<()> {
    use bincode::serde::encode_into_slice;
    let data_bytes = (image.len() - DATA_FROM) as u64;
    image[..DATA_FROM].fill(0);
    let page = &mut image[HEADER_FROM..DATA_FROM];
    let ((magic, version), written) = match key {
        FileKey::Additive(TableKey { size, homes, blank }) => {
            let (rows, cols) = (size.rows() as u8, size.cols() as u8);
            let header = Header { rows, cols, homes, blank, data_bytes, histogram };
            (ADDITIVE, encode_into_slice(header, page, encoding()))
        }
        FileKey::Projection(key) => {
            let header = ProjectionHeader { name: key.file_name(), data_bytes, histogram };
            (PROJECTION, encode_into_slice(header, page, encoding()))
        }
    };
    written.map_err(|_| io::Error::other("the table has too many distances for its header"))?;
    image[CHECKED_FROM..HEADER_FROM].copy_from_slice(&version.to_le_bytes());
    let checksum = xxh3_64(&image[CHECKED_FROM..]);
    image[MAGIC_BYTES..CHECKED_FROM].copy_from_slice(&checksum.to_le_bytes());
    image[..MAGIC_BYTES].copy_from_slice(&magic);
    Ok(())
}

/// A mapped file whose checksum has been verified.
pub(super) struct TableFile {
    pub info: TableInfo,
    image: memory::Frozen,
    /// As it was when the file was opened.
    checksum: u64,
}

impl TableFile {
    pub fn open(path: &Path) -> Result<Self> {
        let image = File::open(path).and_then(|file| memory::map_file(&file));
        Self::verify(path, image.map_err(Error::storage(path))?)
    }

    /// `path` is where the bytes are from.
    pub fn verify(path: &Path, image: memory::Frozen) -> Result<Self> {
        let (key, histogram) = decode(&image).map_err(|fault| Error::table(path, fault))?;
        let info = TableInfo { path: path.to_owned(), key, bytes: image.len() as u64, histogram };
        let named = path.file_name().and_then(|name| FileKey::from_file_name(name.to_str()?));
        if named.is_some_and(|named| named != key) {
            return Err(Error::table(path, TableFault::Damaged("it has another table's name")));
        }
        let checksum = image[MAGIC_BYTES..CHECKED_FROM].try_into().map_or(0, u64::from_le_bytes);
        Ok(Self { info, image, checksum })
    }

    /// Fails if the mapped bytes are no longer those that were opened.
    pub fn verify_again(&self) -> Result<()> {
        if xxh3_64(&self.image[CHECKED_FROM..]) == self.checksum {
            return Ok(());
        }
        let fault = TableFault::Damaged("it changed while in use, so that search proves nothing");
        Err(Error::table(&self.info.path, fault))
    }

    #[inline(always)]
    pub fn data(&self) -> &[u8] {
        &self.image[DATA_FROM..]
    }
}

fn decode(image: &[u8]) -> Result<(FileKey, Vec<u64>), TableFault> {
    use TableFault::{Damaged, NewerFormat};
    use bincode::serde::decode_from_slice;
    let field = |from: usize, to: usize| image.get(from..to).ok_or(Damaged("it is cut short"));
    let magic = field(0, MAGIC_BYTES)?;
    let format = [ADDITIVE, PROJECTION].into_iter().find(|(known, _)| known == magic);
    let format = format.ok_or(Damaged("it does not start as a tilebase table does"))?;
    let version = field(CHECKED_FROM, HEADER_FROM)?.try_into().map_or(0, u32::from_le_bytes);
    if field(MAGIC_BYTES, CHECKED_FROM)? != xxh3_64(&image[CHECKED_FROM..]).to_le_bytes() {
        return Err(Damaged("its checksum does not match, so it was changed or cut short"));
    }
    if version > format.1 {
        return Err(NewerFormat(version));
    }
    let page = field(HEADER_FROM, DATA_FROM)?;
    let additive = || {
        let (header, _): (Header, _) = decode_from_slice(page, encoding()).ok()?;
        let size = Size::new(header.rows.into(), header.cols.into()).ok()?;
        let key = TableKey::checked(size, header.homes, header.blank)?;
        Some((key.into(), header.data_bytes, header.histogram))
    };
    let projection = || {
        let (header, _): (ProjectionHeader, _) = decode_from_slice(page, encoding()).ok()?;
        let key = ProjectionKey::from_file_name(&header.name)?;
        Some((key.into(), header.data_bytes, header.histogram))
    };
    match if format == ADDITIVE { additive() } else { projection() } {
        Some((key, bytes, histogram)) if bytes == (image.len() - DATA_FROM) as u64 => {
            Ok((key, histogram))
        }
        _ => Err(Damaged("its header makes no sense")),
    }
}

/// What a table file holds.
#[derive(Clone, Debug)]
pub struct TableInfo {
    path: PathBuf,
    pub(super) key: FileKey,
    bytes: u64,
    histogram: Vec<u64>,
}

impl TableInfo {
    /// Reads a table file and verifies it: the checksum, and a recount of its bits against the
    /// histogram.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let file = TableFile::open(path.as_ref())?;
        let entries = |is_counted: &dyn Fn(usize) -> bool| {
            let levels = file.info.histogram.iter().enumerate().filter(|&(at, _)| is_counted(at));
            levels.map(|(_, &count)| u128::from(count)).sum::<u128>()
        };
        let adds_up = match file.info.key {
            FileKey::Additive(_) => {
                let (words, rest) = file.data().as_chunks();
                let ones = words.iter().map(|&word| u64::from_ne_bytes(word).count_ones());
                let ones = ones.chain(rest.iter().map(|byte| byte.count_ones())).map(u128::from);
                ones.sum::<u128>() == entries(&|level| level & 2 != 0)
            }
            FileKey::Projection(_) => {
                count_codes(file.data())
                    == [0, 1, 2].map(|rest| entries(&|level| level % 3 == rest))
            }
        };
        if !adds_up {
            let fault = TableFault::Damaged("its bits do not add up to its histogram");
            return Err(Error::table(path.as_ref(), fault));
        }
        Ok(file.info)
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The size of the board. The table serves its transpose too.
    pub fn size(&self) -> Size {
        self.key.size()
    }

    /// The goal cells of the table's tiles, counted row by row from 0. In a projection table, those
    /// are the tiles that have a [colour](Self::colouring).
    pub fn cells(&self) -> Vec<usize> {
        let homes = match self.key {
            FileKey::Additive(key) => key.homes,
            FileKey::Projection(key) => key.colouring.classes()[1..].iter().sum(),
        };
        cells_of(homes).collect()
    }

    /// The lowest cell in which the table lets the blank end.
    pub fn blank(&self) -> usize {
        match self.key {
            FileKey::Additive(key) => key.blank.into(),
            FileKey::Projection(key) => key.colouring.classes()[0].trailing_zeros() as usize,
        }
    }

    /// The metric of its distances.
    pub fn metric(&self) -> Metric {
        if let FileKey::Projection(key) = self.key { key.metric } else { Metric::Single }
    }

    /// For a projection table, its goal, such as `0ab/aab/ccc`. Each letter is a colour of tiles, and
    /// the blank may end on any `0`.
    pub fn colouring(&self) -> Option<String> {
        if let FileKey::Projection(key) = self.key { Some(key.colouring.grid("/")) } else { None }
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
