//! Breadth-first search back from the goal arrangements, on all threads.
//!
//! Each level takes two passes. The first makes the vertical moves of the frontier, one entry at a
//! time, and marks what they reach. The second makes the horizontal ones, 32 ranks at a time, and
//! writes the new entries. Besides its code, an entry takes one bit for each of those marks.

use std::{
    io,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use multiversion::multiversion;
use rayon::prelude::*;

use super::{
    Colouring, GROUP, ProjectionKey,
    numbering::{Numbering, Sequence},
};
use crate::{
    puzzle::{CellSet, Metric, cells_of},
    system::{Stop, memory},
    table::file::{DATA_FROM, seal},
};

/// The groups of one task, between two looks at the clock.
const CHUNK: usize = 1 << 10;
/// The most arrangements that are kept of the last level.
const DEEPEST: usize = 100;

/// What a search found.
pub(crate) struct Levels {
    /// The arrangements at each distance.
    pub counts: Vec<u64>,
    /// The first of the farthest ones: each cell's colour, or `None` for the blank.
    pub deepest: Vec<Vec<Option<u8>>>,
}

pub(super) fn data_bytes(colouring: &Colouring) -> u64 {
    let cells = colouring.size.cells() as u64;
    (colouring.entries() as u64 / cells).div_ceil(GROUP as u64) * cells * 8
}

/// The memory of a search.
pub(crate) fn build_bytes(colouring: &Colouring) -> u64 {
    2 * data_bytes(colouring)
}

/// The table's file. `None` if stopped. `progress` is told the share that is done.
pub(super) fn image(
    key: ProjectionKey,
    stop: &Stop,
    progress: impl Fn(f64),
) -> io::Result<Option<memory::Zeroed>> {
    let mut image = memory::zeroed(DATA_FROM + data_bytes(&key.colouring) as usize)?;
    let Some(levels) = search(key, u32::MAX, &mut image[DATA_FROM..], stop, progress) else {
        return Ok(None);
    };
    seal(&mut image, key, levels.counts)?;
    Ok(Some(image))
}

/// The same search, for its counts alone, up to a distance. The colouring need not be a table's own.
pub(crate) fn breadth_first(
    key: ProjectionKey,
    depth: u32,
    stop: &Stop,
    progress: impl Fn(f64),
) -> io::Result<Option<Levels>> {
    Ok(search(
        key,
        depth,
        &mut memory::zeroed(data_bytes(&key.colouring) as usize)?,
        stop,
        progress,
    ))
}

/// What all threads share.
struct Search {
    numbering: Numbering,
    metric: Metric,
    cells: usize,
    cols: usize,
    /// By word, as the codes are: the entries that have a code, or that a vertical move has reached.
    reached: Vec<AtomicU32>,
}

/// Entries that have just got their codes: how many, and the rank and blank of the first.
#[derive(Default)]
struct Settled {
    count: u64,
    first: Vec<(u64, usize)>,
}

fn search(
    key: ProjectionKey,
    depth: u32,
    data: &mut [u8],
    stop: &Stop,
    progress: impl Fn(f64),
) -> Option<Levels> {
    let (ProjectionKey { colouring, metric }, codes) = (key, data.as_chunks_mut::<8>().0);
    let (cells, cols) = (colouring.size.cells(), colouring.size.cols());
    let reached = (0..codes.len()).into_par_iter().map(|_| AtomicU32::new(0)).collect();
    let search = Search { numbering: Numbering::new(&colouring), metric, cells, cols, reached };
    for blank in cells_of(colouring.classes()[0]) {
        let tiles = colouring.colours().iter().enumerate().filter(|&(cell, _)| cell != blank);
        search.reach(
            search.numbering.rank(tiles.map(|(_, &own)| search.numbering.digit(own))),
            blank,
        );
    }
    let (mut frontier, chunk) = (vec![0; codes.len()], CHUNK * cells);
    let (mut counts, mut deepest) = (Vec::new(), Vec::new());
    let entries = search.numbering.sequences() * cells as u64;
    while counts.iter().sum::<u64>() < entries && counts.len() <= depth as usize {
        let expand = |(nth, frontier)| {
            (!stop.is_due()).then(|| vertical_moves(&search, nth * CHUNK, frontier))
        };
        frontier.par_chunks(chunk).enumerate().try_for_each(expand)?;
        let tasks = codes.par_chunks_mut(chunk).zip(frontier.par_chunks_mut(chunk)).enumerate();
        let settled = tasks
            .map(|(nth, (codes, frontier))| {
                settle(&search, counts.len(), nth * CHUNK, codes, frontier)
            })
            .reduce(Settled::default, |mut all, more| {
                all.first.extend(more.first.into_iter().take(DEEPEST - all.first.len()));
                Settled { count: all.count + more.count, ..all }
            });
        if settled.count == 0 {
            break;
        }
        counts.push(settled.count);
        deepest = settled.first;
        progress(counts.iter().sum::<u64>() as f64 / entries as f64);
    }
    let arrangement = |(rank, blank): (u64, usize)| {
        let mut sequence = Sequence::new(&search.numbering, cells - 1);
        sequence.advance(rank);
        let mut colours: Vec<_> = sequence.colours().map(Some).collect();
        colours.insert(blank, None);
        colours
    };
    Some(Levels { counts, deepest: deepest.into_iter().map(arrangement).collect() })
}

impl Search {
    #[inline(always)]
    fn reach(&self, rank: u64, blank: usize) {
        let word = &self.reached[rank as usize / GROUP * self.cells + blank];
        let bit = 1 << (rank as usize % GROUP);
        // Reading is far cheaper than the atomic write, and mostly enough.
        if word.load(Relaxed) & bit == 0 {
            word.fetch_or(bit, Relaxed);
        }
    }
}

/// A tile that moves up or down passes the tiles of one row in the sequence. The steps of a longer
/// move pass different tiles, so their changes to the rank add up.
#[multiversion(targets("x86_64+bmi1+bmi2+popcnt"))]
fn vertical_moves(search: &Search, first_group: usize, frontier: &[u32]) {
    let &Search { cells, cols, metric, .. } = search;
    let mut sequence = Sequence::new(&search.numbering, cells - 1);
    let mut blanks: [CellSet; GROUP] = [0; GROUP];
    for (words, group) in frontier.chunks_exact(cells).zip(first_group..) {
        let ranks = words.iter().fold(0, |any, word| any | word);
        if ranks == 0 {
            continue;
        }
        for (blank, &word) in words.iter().enumerate() {
            cells_of(word.into()).for_each(|bit| blanks[bit % GROUP] |= 1 << blank);
        }
        for bit in cells_of(ranks.into()) {
            let start = (group * GROUP + bit) as u64;
            sequence.advance(start);
            for blank in cells_of(std::mem::take(&mut blanks[bit % GROUP])) {
                let (mut rank, mut cell) = (start, blank);
                while cell + cols < cells && (cell == blank || metric == Metric::Multi) {
                    rank = rank.wrapping_add(sequence.rotation(cell, cols, true));
                    cell += cols;
                    search.reach(rank, cell);
                }
                (rank, cell) = (start, blank);
                while cell >= cols && (cell == blank || metric == Metric::Multi) {
                    cell -= cols;
                    rank = rank.wrapping_add(sequence.rotation(cell, cols, false));
                    search.reach(rank, cell);
                }
            }
        }
    }
}

/// Gives a distance to each entry that has none, if it was reached or is one horizontal move from an
/// entry that has one. Those whose vertical moves could reach anything new are the next frontier.
#[multiversion(targets("x86_64+bmi1+bmi2+popcnt"))]
fn settle(
    search: &Search,
    distance: usize,
    first_group: usize,
    codes: &mut [[u8; 8]],
    frontier: &mut [u32],
) -> Settled {
    let &Search { cells, cols, metric, .. } = search;
    let code = 1 + distance as u64 % 3;
    let (code, mut settled) = (code & 1 | code >> 1 << 32, Settled::default());
    let coded = |word: &[u8; 8]| {
        let word = u64::from_le_bytes(*word);
        (word | word >> 32) as u32
    };
    let rows = codes.chunks_exact_mut(cols).zip(frontier.chunks_exact_mut(cols));
    let rows = rows.zip(search.reached[first_group * cells..].chunks_exact(cols));
    for (((codes, frontier), reached), first) in rows.zip((first_group * cells..).step_by(cols)) {
        let (in_row, mut on_left) = (codes.iter().fold(0, |any, word| any | coded(word)), 0);
        for col in 0..cols {
            let (old, marked) = (coded(&codes[col]), reached[col].load(Relaxed));
            let on_right = codes.get(col + 1).map_or(0, coded);
            let beside = std::mem::replace(&mut on_left, old) | on_right;
            let new = (marked | if metric == Metric::Multi { in_row } else { beside }) & !old;
            // A move along a column has reached all of that column at once.
            let is_column_done = metric == Metric::Multi && distance > 0;
            frontier[col] = if is_column_done { new & !marked } else { new };
            codes[col] = (u64::from_le_bytes(codes[col]) | (u64::from(new) * code)).to_le_bytes();
            reached[col].store(marked | new, Relaxed);
            settled.count += u64::from(new.count_ones());
            if settled.first.len() < DEEPEST && new != 0 {
                let (group, blank) = (first / cells, first % cells + col);
                let own = cells_of(new.into()).map(|bit| ((group * GROUP + bit) as u64, blank));
                settled.first.extend(own.take(DEEPEST - settled.first.len()));
            }
        }
    }
    settled
}
