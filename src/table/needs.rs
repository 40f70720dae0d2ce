//! What tables take, worked out before any is touched.

use super::{
    Layout, TableKey,
    build::{Graph, block_bytes},
    file::DATA_FROM,
    layout::{FACTORIAL, MapBlocks},
    projection::{self, ProjectionKey},
};
use crate::puzzle::Size;

/// What getting some tables would take. Sizes are estimates, good to a few percent.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Needs {
    /// The memory that the tables take while in use.
    pub mapped: u64,
    /// The bytes of those that are on disk, but not yet mapped and verified.
    pub to_load: u64,
    /// The maps of their layouts, which have to be numbered first.
    pub maps: u64,
    pub missing: usize,
    /// The bytes of the missing ones.
    pub to_build: u64,
    /// The blocks of the missing ones, which decide the time when groups are small.
    pub blocks_to_build: u64,
    /// Of the bytes to build, those of projection tables, which take longer.
    pub projections_to_build: u64,
    /// With the builder's output in memory, and with it mapped from a file, which is slower.
    pub build_memory: u64,
    pub least_build_memory: u64,
}

impl Needs {
    /// For one table that is missing.
    pub fn to_build(key: TableKey) -> Self {
        let mut needs = Self::default();
        needs.add_missing(key, Layout::estimate_blocks(key.size, key.tiles()));
        needs
    }

    pub(super) fn add_missing(&mut self, key: TableKey, blocks: u64) {
        let (bytes, graph) = (file_bytes(key.tiles(), blocks), Graph::bytes_per_block(key.tiles()));
        // The builder pads small groups, and later makes the file where it kept what it has seen.
        let output = blocks * block_bytes(key.tiles()) as u64;
        let least = bytes.max(output) + layout_bytes(key) + blocks * graph;
        self.missing += 1;
        self.to_build += bytes;
        self.blocks_to_build += blocks;
        self.build_memory = self.build_memory.max(least + output);
        self.least_build_memory = self.least_build_memory.max(least);
    }

    pub(super) fn add_missing_projection(&mut self, key: ProjectionKey) {
        let memory = projection::build_bytes(&key.colouring);
        self.missing += 1;
        self.to_build += projection_bytes(key);
        self.projections_to_build += projection_bytes(key);
        self.build_memory = self.build_memory.max(memory);
        self.least_build_memory = self.least_build_memory.max(memory);
    }
}

pub(super) fn projection_bytes(key: ProjectionKey) -> u64 {
    DATA_FROM as u64 + projection::data_bytes(&key.colouring)
}

/// A file has a row for each order of the tiles, and a row has a bit for each block, in whole words.
pub(super) fn file_bytes(tiles: usize, blocks: u64) -> u64 {
    DATA_FROM as u64 + blocks.next_multiple_of(64) / 8 * FACTORIAL[tiles] as u64
}

pub(super) fn layout_bytes(key: TableKey) -> u64 {
    Layout::map_count(key.size, key.tiles()) * size_of::<MapBlocks>() as u64
}

/// The size of a table's file. Where counting its blocks would be slow, it is a little too high.
pub(crate) fn table_bytes(size: Size, tiles: usize) -> u64 {
    if Layout::map_count(size, tiles) <= 500_000 {
        (DATA_FROM + Layout::new(size, tiles).data_bytes()) as u64
    } else {
        file_bytes(tiles, Layout::estimate_blocks(size, tiles) / 20 * 21)
    }
}
