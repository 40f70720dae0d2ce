//! The same search as a build, which keeps every entry's whole distance.

use std::{io, sync::Arc};

use rayon::prelude::*;

use super::{Builder, Graph, Output, block_bytes, search};
use crate::{
    system::Stop,
    table::{Layout, TableKey},
};

/// Of an entry from which the goal cannot be reached.
const UNREACHED: u8 = u8::MAX;

/// A byte for each entry, block by block, or `None` if stopped. The key need not be one that has a file.
pub(crate) fn distances(
    key: TableKey,
    layout: &Arc<Layout>,
    stop: &Stop,
) -> io::Result<Option<Vec<u8>>> {
    let Builder { graph, mut seen, output } = Builder::new(Graph::new(layout.clone()), None)?;
    let Output::InMemory(mut bits) = output else { unreachable!("it has no folder") };
    let (orders, bytes) = (layout.orders(), block_bytes(layout.tiles));
    let mut distances = Vec::new();
    distances.try_reserve_exact(layout.blocks * orders).map_err(io::Error::other)?;
    distances.par_extend(rayon::iter::repeat_n(UNREACHED, layout.blocks * orders));
    let colours =
        layout.all_maps().flat_map(|map| layout.regions(map).into_iter().map(move |_| map));
    let colours = Vec::from_iter(colours.map(|map| layout.colour(map) as u8));
    // For each byte, a byte of all ones for each of its bits that is clear.
    let unseen: [[u8; 8]; 256] = std::array::from_fn(|byte| {
        std::array::from_fn(|bit| (byte as u8 >> bit & 1).wrapping_sub(1))
    });
    let note = |level: usize, colour: usize, seen: &[u8], changed: &[bool]| {
        let blocks = distances.par_chunks_mut(orders).zip(&colours).zip(&graph.index_in_colour);
        blocks.for_each(|((block, &own), &index)| {
            if usize::from(own) == colour && changed[index as usize] {
                let seen = &seen[index as usize * bytes..][..bytes];
                let lower = |(distance, unseen): (&mut u8, u8)| {
                    *distance = (*distance).min(level as u8 | unseen)
                };
                let (eights, rest) = block.as_chunks_mut::<8>();
                for (eight, &byte) in eights.iter_mut().zip(seen) {
                    eight.iter_mut().zip(unseen[usize::from(byte)]).for_each(lower);
                }
                // A block has fewer than eight entries, or a multiple of eight.
                rest.iter_mut().zip(unseen[usize::from(seen[0])]).for_each(lower);
            }
        });
    };
    match search(&graph, key, &mut seen, &mut bits, stop, |_| {}, note) {
        Some(histogram) if histogram.len() > UNREACHED.into() => {
            Err(io::Error::other("its distances do not fit in a byte"))
        }
        histogram => Ok(histogram.map(|_| distances)),
    }
}
