//! The table file. docs/table-format.md describes it for other programs.

use std::{
    fs::File,
    path::{Path, PathBuf},
};

use bincode::config::{self, Config};
use memmap2::Mmap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::TableKey;
use crate::{
    Error, Result, TableFault,
    puzzle::{Size, cells_of},
    system::memory,
};

const MAGIC: [u8; 8] = *b"TILEBASE";
const VERSION: u32 = 1;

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

fn encoding() -> impl Config {
    config::standard().with_limit::<{ 16 * DATA_FROM }>()
}

/// Fills in the first page of a file image whose data is complete.
pub(super) fn seal(image: &mut [u8], key: TableKey, histogram: Vec<u64>) {
    let header = Header {
        rows: key.size.rows() as u8,
        cols: key.size.cols() as u8,
        homes: key.homes,
        blank: key.blank,
        data_bytes: (image.len() - DATA_FROM) as u64,
        histogram,
    };
    image[..DATA_FROM].fill(0);
    bincode::serde::encode_into_slice(header, &mut image[HEADER_FROM..DATA_FROM], encoding())
        .expect("a table that fits in memory has too few levels to fill the page");
    image[CHECKED_FROM..HEADER_FROM].copy_from_slice(&VERSION.to_le_bytes());
    let checksum = xxh3_64(&image[CHECKED_FROM..]);
    image[MAGIC.len()..CHECKED_FROM].copy_from_slice(&checksum.to_le_bytes());
    image[..MAGIC.len()].copy_from_slice(&MAGIC);
}

/// A mapped file whose checksum has been verified.
pub(super) struct TableFile {
    pub info: TableInfo,
    image: Mmap,
    /// As it was when the file was opened.
    checksum: u64,
}

impl TableFile {
    pub fn open(path: &Path) -> Result<Self> {
        let image = File::open(path).and_then(|file| memory::map_file(&file));
        let image = image.map_err(Error::storage(path))?;
        let (key, histogram) = decode(&image).map_err(|fault| Error::table(path, fault))?;
        let info = TableInfo { path: path.to_owned(), key, bytes: image.len() as u64, histogram };
        let named = path.file_name().and_then(|name| TableKey::from_file_name(name.to_str()?));
        if named.is_some_and(|named| named != key) {
            return Err(Error::table(path, TableFault::Damaged("it has another table's name")));
        }
        let checksum = image[MAGIC.len()..CHECKED_FROM].try_into().map_or(0, u64::from_le_bytes);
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

fn decode(image: &[u8]) -> Result<(TableKey, Vec<u64>), TableFault> {
    use TableFault::{Damaged, NewerFormat};
    let field = |from: usize, to: usize| image.get(from..to).ok_or(Damaged("it is cut short"));
    if field(0, MAGIC.len())? != MAGIC {
        return Err(Damaged("it does not start as a tilebase table does"));
    }
    let version = field(CHECKED_FROM, HEADER_FROM)?.try_into().map_or(0, u32::from_le_bytes);
    if field(MAGIC.len(), CHECKED_FROM)? != xxh3_64(&image[CHECKED_FROM..]).to_le_bytes() {
        return Err(Damaged("its checksum does not match, so it was changed or cut short"));
    }
    if version > VERSION {
        return Err(NewerFormat(version));
    }
    let header = bincode::serde::decode_from_slice(field(HEADER_FROM, DATA_FROM)?, encoding());
    let contents = header.ok().and_then(|(header, _): (Header, _)| {
        let size = Size::new(header.rows.into(), header.cols.into()).ok()?;
        let key = TableKey::checked(size, header.homes, header.blank)?;
        (header.data_bytes == (image.len() - DATA_FROM) as u64).then_some((key, header.histogram))
    });
    contents.ok_or(Damaged("its header makes no sense"))
}

/// What a table file holds.
#[derive(Clone, Debug)]
pub struct TableInfo {
    path: PathBuf,
    pub(super) key: TableKey,
    bytes: u64,
    histogram: Vec<u64>,
}

impl TableInfo {
    /// Reads a table file and verifies it: the checksum, and a recount of its bits against the
    /// histogram.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let file = TableFile::open(path.as_ref())?;
        let (words, rest) = file.data().as_chunks();
        let ones = words.iter().map(|&word| u64::from_ne_bytes(word).count_ones());
        let ones = ones.chain(rest.iter().map(|byte| byte.count_ones())).map(u128::from);
        let levels = file.info.histogram.iter().enumerate().filter(|(level, _)| level & 2 != 0);
        if ones.sum::<u128>() != levels.map(|(_, &count)| u128::from(count)).sum() {
            let fault = TableFault::Damaged("its bits do not add up to its histogram");
            return Err(Error::table(path.as_ref(), fault));
        }
        Ok(file.info)
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The size of the board. It has at least as many rows as columns, and serves its transpose.
    pub fn size(&self) -> Size {
        self.key.size
    }

    /// The goal cells of the table's tiles, counted row by row from 0.
    pub fn cells(&self) -> Vec<usize> {
        cells_of(self.key.homes).collect()
    }

    /// The lowest cell of the free region that holds the blank at the goal.
    pub fn blank(&self) -> usize {
        self.key.blank.into()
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
