//! Walking distance tables (Takahashi): the vertical moves that a board needs, where each row is a bag
//! of tiles that are known only by their home rows. The transposed size's table serves the columns.
//!
//! A tile *escapes* when it leaves its home row. A table with escapes (Spiegel) also has, for each row and
//! each number of escapes, the fewest moves that include so many from that row.

mod build;
mod entry;
mod numbering;

use std::{io, path::Path, sync::Arc};

use entry::EntryLayout;
pub(crate) use entry::Escapes;
use numbering::Numbering;
pub(crate) use numbering::Spreads;

use super::{
    TableFile, TableKind,
    file::DATA_FROM,
    kind::{Contents, Footprint},
};
use crate::{
    puzzle::{Metric, Size, set_of},
    system::{Stop, memory},
};

/// A number below 16 for each of up to eight rows, in four bits each, the first row lowest.
type ByRow = u32;

#[inline(always)]
fn of_row(numbers: ByRow, row: usize) -> u32 {
    numbers >> (4 * row) & 15
}

/// All that a table's contents depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct WalkingKey {
    size: Size,
    /// The blank's home row, which is in the upper half.
    blank_row: u8,
    pub has_escapes: bool,
    pub states: u32,
}

impl WalkingKey {
    /// The table for a goal, and whether it sees that upside down. `None` if it would be too large.
    pub fn serving(size: Size, blank_row: usize, has_escapes: bool) -> Option<(Self, bool)> {
        let (states, upper) = (
            Numbering::new(size).filter(|_| EntryLayout::serves(size))?.states,
            blank_row.min(size.rows() - 1 - blank_row),
        );
        Some((Self { size, blank_row: upper as u8, has_escapes, states }, upper != blank_row))
    }

    fn layout(self) -> EntryLayout {
        EntryLayout::new(self.size, self.has_escapes)
    }

    fn numbering(self) -> Numbering {
        Numbering::new(self.size).expect("a key's size has one")
    }

    fn data_bytes(self) -> usize {
        self.states as usize * self.layout().bytes + entry::PADDING
    }

    /// Where [`Spreads`] have the tiles of a home row. Those of the blank's come last.
    #[inline(always)]
    fn slot(self, home_row: usize) -> usize {
        let blank_row = usize::from(self.blank_row);
        if home_row == blank_row {
            self.size.rows() - 1
        } else {
            home_row - usize::from(home_row > blank_row)
        }
    }

    fn heuristic(self) -> &'static str {
        if self.has_escapes { "walking-distance:escapes" } else { "walking-distance" }
    }
}

impl TableKind for WalkingKey {
    type Table = Walking;
    /// The file's name.
    type Header = String;
    type Family = Self;
    type Builder = Option<memory::Zeroed>;

    const MAGIC: [u8; 8] = *b"TILEWALK";
    const VERSION: u32 = 1;

    /// Such as `5x5-escapes-b0.wlk`.
    fn file_name(self) -> String {
        let kind = if self.has_escapes { "escapes" } else { "plain" };
        format!("{}-{kind}-b{}.wlk", self.size, self.blank_row)
    }

    fn from_file_name(name: &str) -> Option<Self> {
        let (size, rest) = name.strip_suffix(".wlk")?.split_once('-')?;
        let (size, (kind, row)) = (size.parse::<Size>().ok()?, rest.split_once("-b")?);
        let row = row.parse().ok().filter(|&row| row < size.rows())?;
        let (key, _) = Self::serving(size, row, kind == "escapes")?;
        (key.file_name() == name).then_some(key)
    }

    fn header(self) -> String {
        self.file_name()
    }

    fn from_header(name: String) -> Option<Self> {
        Self::from_file_name(&name)
    }

    fn contents(self) -> Contents {
        let (size, blank) = (self.size, usize::from(self.blank_row) * self.size.cols());
        let homes = set_of((0..size.cells()).filter(|&cell| cell != blank));
        let walking = Some(self.heuristic());
        Contents { size, homes, blank, metric: Metric::Single, colouring: None, walking }
    }

    fn family(self) -> Self {
        self
    }

    fn footprint(self) -> Footprint {
        let states = u64::from(self.states);
        let file = (DATA_FROM + entry::PADDING) as u64 + states * self.layout().bytes as u64;
        let memory = file + build::bytes_besides_the_file(states);
        Footprint {
            file,
            shared: Numbering::bytes(self.size),
            shared_work: Numbering::bytes(self.size) as f64 / 50.0,
            build_work: states as f64 * if self.has_escapes { 2.0 } else { 1.0 },
            build_memory: memory,
            least_build_memory: memory,
        }
    }

    fn builder(self, _: Option<&Path>) -> io::Result<Self::Builder> {
        Ok(None)
    }

    fn build<'a>(
        self,
        image: &'a mut Self::Builder,
        stop: &Stop,
        progress: impl Fn(f64),
    ) -> io::Result<Option<&'a [u8]>> {
        *image = build::image(self, stop, progress)?;
        Ok(image.as_deref())
    }

    fn adds_up(data: &[u8], histogram: &[u64]) -> bool {
        let entries = &data[..data.len().saturating_sub(entry::PADDING)];
        let states = histogram.iter().fold(0, |sum: u64, &more| sum.saturating_add(more));
        let bytes = (entries.len() as u64).checked_div(states).unwrap_or(0);
        bytes > 0 && entry::histogram(entries, bytes as usize) == histogram
    }

    fn open(self, file: Arc<TableFile>) -> Option<Walking> {
        let (numbering, layout) = (self.numbering(), self.layout());
        (file.data().len() == self.data_bytes()).then_some(Walking {
            file,
            key: self,
            numbering,
            layout,
        })
    }
}

/// A table ready for lookups.
pub(crate) struct Walking {
    pub file: Arc<TableFile>,
    pub key: WalkingKey,
    numbering: Numbering,
    layout: EntryLayout,
}

impl Walking {
    /// From the home row and the row of every tile.
    pub fn spreads(&self, tiles: impl Iterator<Item = (usize, usize)>) -> Spreads {
        let mut counts = [0; _];
        tiles.for_each(|(home_row, row)| counts[self.key.slot(home_row)] += 1 << (4 * row));
        self.numbering.spreads(counts)
    }

    /// After one tile has gone to the next row or the one before.
    #[inline(always)]
    pub fn moved(&self, spreads: Spreads, home_row: usize, from: usize, to: usize) -> Spreads {
        self.numbering.moved(spreads, self.key.slot(home_row), from, to)
    }

    /// The index of an entry, which starts to load.
    #[inline(always)]
    pub fn locate(&self, spreads: Spreads, blank_row: usize) -> u32 {
        let state = self.numbering.rank(spreads, blank_row);
        memory::prefetch(
            self.file.data().as_ptr().wrapping_add(state as usize * self.layout.bytes),
        );
        state
    }

    #[inline(always)]
    pub fn with_escapes(&self, escapes: Escapes, row: usize, count: u32) -> Escapes {
        self.layout.with_escapes(escapes, row, count)
    }

    #[inline(always)]
    pub fn distance(&self, state: u32, escapes: Escapes) -> u32 {
        let entry = self.file.data()[state as usize * self.layout.bytes..].first_chunk();
        self.layout.distance(u64::from_le_bytes(*entry.expect("the data is padded")), escapes)
    }
}
