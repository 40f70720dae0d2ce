//! Additive tables: the moves that one group of tiles needs, where all other tiles move for free.

mod build;
mod key;
mod layout;
mod lookup;
#[cfg(test)]
mod tests;

use std::{io, path::Path, sync::Arc};

pub(crate) use build::distances;
use build::{Builder, Graph, block_bytes};
pub(crate) use key::{TableKey, check_size};
use layout::FACTORIAL;
pub(crate) use layout::{Layout, MAX_GROUP, MapBlocks};
pub(crate) use lookup::{Table, Walk, rises};

use super::{
    TableFile, TableKind,
    file::DATA_FROM,
    kind::{Contents, Footprint, entries_at},
};
use crate::{
    puzzle::{MAX_SET_CELLS, Metric, Size, cells_of, set_of},
    system::Stop,
};

impl TableKind for TableKey {
    type Table = Table;
    /// Rows, columns, homes and blank.
    type Header = (u8, u8, u64, u8);
    type Family = (Size, usize);
    type Builder = Builder;

    const MAGIC: [u8; 8] = *b"TILEBASE";
    const VERSION: u32 = 1;

    /// Such as `5x5-0.1.2.5.6.7-b3.tbl`.
    fn file_name(self) -> String {
        let homes: Vec<_> = cells_of(self.homes).map(|cell| cell.to_string()).collect();
        format!("{}-{}-b{}.tbl", self.size, homes.join("."), self.blank)
    }

    fn from_file_name(name: &str) -> Option<Self> {
        let (size, rest) = name.strip_suffix(".tbl")?.split_once('-')?;
        let (homes, blank) = rest.split_once("-b")?;
        let cell = |text: &str| text.parse().ok().filter(|&cell| cell < MAX_SET_CELLS);
        let homes = set_of(homes.split('.').map(cell).collect::<Option<Vec<_>>>()?);
        let key = Self::checked(size.parse().ok()?, homes, blank.parse().ok()?)?;
        (key.file_name() == name).then_some(key)
    }

    fn header(self) -> Self::Header {
        (self.size.rows() as u8, self.size.cols() as u8, self.homes, self.blank)
    }

    fn from_header((rows, cols, homes, blank): Self::Header) -> Option<Self> {
        Self::checked(Size::new(rows.into(), cols.into()).ok()?, homes, blank)
    }

    fn contents(self) -> Contents {
        let Self { size, homes, blank } = self;
        Contents {
            size,
            homes,
            blank: blank.into(),
            metric: Metric::Single,
            colouring: None,
            walking: None,
        }
    }

    fn family(self) -> Self::Family {
        (self.size, self.tiles())
    }

    fn footprint(self) -> Footprint {
        let (size, tiles) = self.family();
        let (blocks, maps) = (Layout::estimate_blocks(size, tiles), Layout::map_count(size, tiles));
        let (file, shared) = (file_bytes(tiles, blocks), maps * size_of::<MapBlocks>() as u64);
        // The builder pads small groups, and later makes the file where it kept what it has seen.
        let output = blocks * block_bytes(tiles) as u64;
        let least = file.max(output) + shared + blocks * Graph::bytes_per_block(tiles);
        // Blocks are numbered in 32 bits. No machine yet has the memory to get that far.
        let least_build_memory = if blocks >> 32 == 0 { least } else { least.max(1 << 60) };
        // A long board has more levels to search.
        let build_work = file as f64 / 5.0 + blocks as f64 * (size.rows() + size.cols()) as f64;
        let (shared_work, build_memory) = (maps as f64 / 2.0, least + output);
        Footprint { file, shared, shared_work, build_work, build_memory, least_build_memory }
    }

    fn builder(self, spill: Option<&Path>) -> io::Result<Builder> {
        Builder::new(Graph::new(Layout::shared(self.size, self.tiles())), spill.map(Into::into))
    }

    fn build<'a>(
        self,
        builder: &'a mut Builder,
        stop: &Stop,
        progress: impl Fn(f64),
    ) -> io::Result<Option<&'a [u8]>> {
        builder.build(self, stop, progress)
    }

    fn adds_up(data: &[u8], histogram: &[u64]) -> bool {
        let (words, rest) = data.as_chunks();
        let ones = words.iter().map(|&word| u64::from_ne_bytes(word).count_ones());
        let ones = ones.chain(rest.iter().map(|byte| byte.count_ones())).map(u128::from);
        ones.sum::<u128>() == entries_at(histogram, |distance| distance & 2 != 0)
    }

    fn open(self, file: Arc<TableFile>) -> Option<Table> {
        let layout = Layout::shared(self.size, self.tiles());
        (file.data().len() == layout.data_bytes()).then_some(Table { file, key: self, layout })
    }
}

/// A file has a row for each order of the tiles, and a row has a bit for each block, in whole words.
fn file_bytes(tiles: usize, blocks: u64) -> u64 {
    DATA_FROM as u64 + blocks.next_multiple_of(64) / 8 * FACTORIAL[tiles] as u64
}

/// The size of a table's file. Where counting its blocks would be slow, it is a little too high.
pub(crate) fn table_bytes(size: Size, tiles: usize) -> u64 {
    if Layout::map_count(size, tiles) <= 500_000 {
        (DATA_FROM + Layout::new(size, tiles).data_bytes()) as u64
    } else {
        file_bytes(tiles, Layout::estimate_blocks(size, tiles) / 20 * 21)
    }
}
