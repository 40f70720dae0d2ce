//! Which blocks are one tile move apart. It depends on the layout alone, so tables share it.

use std::sync::Arc;

use rayon::prelude::*;

use super::rotation::Rotations;
use crate::{
    puzzle::{CellSet, cells_of},
    table::Layout,
};

const MAPS_PER_CHUNK: usize = 512;

/// Blocks have two colours, and every move joins one to the other. The search keeps each colour
/// in an array of its own, so that a level can write one while it reads the other.
pub(crate) struct Graph {
    pub(super) layout: Arc<Layout>,
    pub(super) rotations: Rotations,
    pub(super) chunks: Vec<Chunk>,
    /// Each block's index among the blocks of its colour.
    pub(super) index_in_colour: Vec<u32>,
    pub(super) colour_sizes: [usize; 2],
}

/// A run of consecutive blocks: one task for one thread.
pub(super) struct Chunk {
    pub blocks: usize,
    pub colours: [Targets; 2],
}

/// A chunk's blocks of one colour, and the moves that lead into them.
#[derive(Default)]
pub(super) struct Targets {
    pub blocks: Vec<Target>,
    /// For each edge, the source block's index in the other colour.
    pub sources: Vec<u32>,
    /// For each edge, its [`Rotations::id`].
    pub rotations: Vec<u8>,
}

#[derive(Clone, Copy)]
pub(super) struct Target {
    pub index_in_chunk: u16,
    /// The first `straight` edges keep the order, and the next `rotating` ones do not.
    pub straight: u8,
    pub rotating: u8,
}

impl Graph {
    pub fn new(layout: Arc<Layout>) -> Self {
        let mut index_in_colour = Vec::with_capacity(layout.blocks);
        let mut colour_sizes = [0; 2];
        let mut first_maps = Vec::new();
        let dark = cells_of(layout.grid.all).map(|cell| (layout.colour(1 << cell) as u64) << cell);
        let dark: CellSet = dark.sum();
        let colour_of = |map: CellSet| (map & dark).count_ones() as usize % 2;
        for (rank, map) in layout.all_maps().enumerate() {
            first_maps.extend((rank % MAPS_PER_CHUNK == 0).then_some((rank, map)));
            let end = layout.maps.get(rank + 1).map_or(layout.blocks, |next| next.first as usize);
            while index_in_colour.len() < end {
                index_in_colour.push(colour_sizes[colour_of(map)] as u32);
                colour_sizes[colour_of(map)] += 1;
            }
        }
        let link = |(rank, first): (usize, CellSet)| {
            let mut chunk = Chunk { blocks: 0, colours: Default::default() };
            for map in Layout::maps_from(first).take(MAPS_PER_CHUNK.min(layout.maps.len() - rank)) {
                for region in layout.regions(map) {
                    let edges = edges(&layout, map, region);
                    let edges = edges.map(|(block, rotation)| (index_in_colour[block], rotation));
                    chunk.colours[colour_of(map)].add(chunk.blocks, edges);
                    chunk.blocks += 1;
                }
            }
            chunk.colours.iter_mut().for_each(Targets::shrink);
            chunk
        };
        let (rotations, chunks) = rayon::join(
            || Rotations::new(layout.tiles),
            || first_maps.into_par_iter().map(link).collect(),
        );
        Self { layout, rotations, chunks, index_in_colour, colour_sizes }
    }

    /// A generous guess: a block has up to four edges a tile, and under three on average.
    pub fn bytes_per_block(tiles: usize) -> u64 {
        (8 + 3 * tiles * (size_of::<u32>() + size_of::<u8>())) as u64
    }
}

/// The moves that end with the tiles on `map` and the blank in `region`: source block, rotation.
fn edges(layout: &Layout, map: CellSet, region: CellSet) -> impl Iterator<Item = (usize, u8)> {
    cells_of(map).enumerate().flat_map(move |(slot, cell)| {
        cells_of(layout.grid.around(1 << cell) & region).map(move |origin| {
            let before = map ^ 1 << cell ^ 1 << origin;
            let slot_before = (before & !(!0 << origin)).count_ones() as usize;
            (layout.block(Layout::rank_of(before, 0), cell), Rotations::id(slot_before, slot))
        })
    })
}

impl Targets {
    fn add(&mut self, index_in_chunk: usize, edges: impl Iterator<Item = (u32, u8)>) {
        let start = self.sources.len();
        let mut straight = 0;
        edges.for_each(|(source, rotation)| {
            self.sources.push(source);
            self.rotations.push(rotation);
            if rotation == 0 {
                let last = self.sources.len() - 1;
                self.sources.swap(start + straight, last);
                self.rotations.swap(start + straight, last);
                straight += 1;
            }
        });
        self.blocks.push(Target {
            index_in_chunk: index_in_chunk as u16,
            straight: straight as u8,
            rotating: (self.sources.len() - start - straight) as u8,
        });
    }

    fn shrink(&mut self) {
        self.blocks.shrink_to_fit();
        self.sources.shrink_to_fit();
        self.rotations.shrink_to_fit();
    }
}
