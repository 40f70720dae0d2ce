//! Breadth-first search outward from the goal, a whole block of orders at a time.

mod distances;
mod graph;
mod level;
mod rotation;
mod transpose;

use std::{io, path::PathBuf};

use rayon::prelude::*;

pub(crate) use distances::distances;
pub(super) use graph::Graph;
use level::{Level, Writable};
use rotation::{Rotations, WORD_BYTES};

use super::layout::FACTORIAL;
use crate::{
    puzzle::cells_of,
    system::{Stop, memory},
    table::{Layout, TableKey, file},
};

/// The search works on the 24 orders of four tiles at once, so smaller groups are padded.
pub(super) fn block_bytes(tiles: usize) -> usize {
    FACTORIAL[tiles.max(4)] / 8
}

/// How far past the last block of a colour the search may read.
fn overrun(block_bytes: usize) -> usize {
    Rotations::span(block_bytes / WORD_BYTES) + level::VECTOR
}

/// Builds tables of one layout, one after another, in the same working memory.
pub(crate) struct Builder {
    graph: Graph,
    /// For each colour, a bit for every entry reached so far. Afterwards, the file's image.
    seen: memory::Zeroed,
    /// Bit 1 of every entry's distance, block by block.
    output: Output,
}

enum Output {
    InMemory(memory::Zeroed),
    /// In a mapped file in this folder, which the system can write out when memory is short. It is
    /// only written to until the search ends, and only where a level has found something.
    Spilled(PathBuf),
}

impl Builder {
    /// With a folder to `spill` to, it needs half the memory.
    pub(super) fn new(graph: Graph, spill: Option<PathBuf>) -> io::Result<Self> {
        let layout = &graph.layout;
        let bytes = block_bytes(layout.tiles);
        let seen = memory::zeroed(file::DATA_FROM + layout.row_bits * bytes + 2 * overrun(bytes))?;
        let output = match spill {
            Some(folder) => Output::Spilled(folder),
            None => Output::InMemory(memory::zeroed(layout.blocks * bytes)?),
        };
        Ok(Self { seen, output, graph })
    }

    /// The image of the table's file, or `None` if stopped.
    pub fn build(
        &mut self,
        key: TableKey,
        stop: &Stop,
        progress: impl Fn(f64),
    ) -> io::Result<Option<&[u8]>> {
        let Self { graph, seen, output } = self;
        let clear = |memory: &mut memory::Zeroed| {
            memory.par_chunks_mut(memory::HUGE_PAGE).for_each(|page| page.fill(0));
        };
        let layout = &graph.layout;
        let bits = match output {
            Output::Spilled(folder) => {
                &mut memory::zeroed_on_disk(layout.blocks * block_bytes(layout.tiles), folder)?
            }
            Output::InMemory(bits) => {
                clear(bits);
                bits
            }
        };
        clear(seen);
        let Some(histogram) = search(graph, key, seen, bits, stop, progress, |_, _, _, _| {})
        else {
            return Ok(None);
        };
        let image = &mut seen[..file::DATA_FROM + layout.data_bytes()];
        transpose::transpose(layout, bits, &mut image[file::DATA_FROM..]);
        file::seal(image, key, histogram)?;
        Ok(Some(image))
    }
}

/// Fills `out`, and returns the number of entries at each distance. `note` is shown each level: its distance,
/// its colour, what has been seen of that colour, and which of those blocks it has changed.
fn search(
    graph: &Graph,
    key: TableKey,
    seen: &mut [u8],
    out: &mut [u8],
    stop: &Stop,
    progress: impl Fn(f64),
    mut note: impl FnMut(usize, usize, &[u8], &[bool]),
) -> Option<Vec<u64>> {
    let layout = &graph.layout;
    let (block_bytes, orders) = (block_bytes(layout.tiles), FACTORIAL[layout.tiles]);
    let light_bytes = graph.colour_sizes[0] * block_bytes + overrun(block_bytes);
    let mut seen: [_; 2] = seen[file::DATA_FROM..].split_at_mut(light_bytes).into();
    let mut changed = graph.colour_sizes.map(|blocks| vec![false; blocks]);
    let mut unseen = graph.colour_sizes.map(|blocks| vec![orders as u16; blocks]);

    let homes: Vec<_> = cells_of(key.homes).map(|cell| cell as u8).collect();
    let (rank, order) = Layout::locate(&homes);
    let goal = graph.index_in_colour[layout.block(rank, key.blank.into())] as usize;
    let mut colour = layout.colour(key.homes);
    seen[colour][goal * block_bytes + order / 8] = 1 << (order % 8);
    changed[colour][goal] = true;
    unseen[colour][goal] -= 1;

    let mut histogram = vec![1];
    loop {
        note(histogram.len() - 1, colour, seen[colour], &changed[colour]);
        colour ^= 1;
        let (seen, source) = own_and_other(&mut seen, colour);
        let (changed, source_changed) = own_and_other(&mut changed, colour);
        let level = Level {
            rotations: &graph.rotations,
            block_bytes,
            source,
            source_changed,
            sets_bit: histogram.len() & 2 != 0,
        };
        let mut rest = Writable { seen, changed, unseen: &mut unseen[colour], out };
        let tasks: Vec<_> = (graph.chunks.iter())
            .map(|chunk| (&chunk.colours[colour], rest.split_off(chunk, colour, block_bytes)))
            .collect();
        let found = (tasks.into_par_iter())
            .map(|(targets, part)| (!stop.is_due()).then(|| level.pull(targets, part)))
            .sum::<Option<u64>>()?;
        if found == 0 {
            return Some(histogram);
        }
        histogram.push(found);
        progress(histogram.iter().sum::<u64>() as f64 / (layout.blocks * orders) as f64);
    }
}

fn own_and_other<T>([light, dark]: &mut [T; 2], colour: usize) -> (&mut T, &T) {
    if colour == 0 { (light, dark) } else { (dark, light) }
}
