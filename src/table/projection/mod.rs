//! Projection tables: the distance of every arrangement of coloured tiles, counting all moves.
//!
//! Tiles of one colour look alike. An arrangement is the blank's cell, and the *sequence* of the
//! tiles' colours, row by row. A move along a row leaves that sequence as it is, so the entries that
//! such moves connect are kept side by side:
//!
//! ```text
//! word      rank / 32 * cells + the blank's cell        a little-endian u64
//! bits      rank % 32 and 32 + rank % 32                low and high bit of the code
//! code      1 + distance % 3, or 0 if no goal can be reached
//! ```

mod build;
mod colouring;
mod lookup;
mod numbering;
#[cfg(test)]
mod tests;

use std::{io, path::Path, sync::Arc};

pub(crate) use build::{breadth_first, build_bytes};
pub(crate) use colouring::{Colouring, ProjectionKey};
pub(crate) use lookup::{Line, Projection};
pub(crate) use numbering::Digit;

use super::{
    TableFile, TableKind,
    file::DATA_FROM,
    kind::{Contents, Footprint, entries_at},
};
use crate::{
    puzzle::{MAX_SET_CELLS, Size},
    system::{Stop, memory},
};

/// The ranks that share a word.
const GROUP: usize = 32;

impl TableKind for ProjectionKey {
    type Table = Projection;
    /// The file's name, which holds the size, the metric and the colouring.
    type Header = String;
    type Family = Self;
    type Builder = Option<memory::Zeroed>;

    const MAGIC: [u8; 8] = *b"TILEPROJ";
    const VERSION: u32 = 1;

    /// Such as `3x3-multi-0ab.aab.ccc.prj`.
    fn file_name(self) -> String {
        format!("{}-{}-{}.prj", self.colouring.size, self.metric, self.colouring.grid("."))
    }

    fn from_file_name(name: &str) -> Option<Self> {
        let (size, rest) = name.strip_suffix(".prj")?.split_once('-')?;
        let (size, (metric, grid)) = (size.parse::<Size>().ok()?, rest.split_once('-')?);
        let marks: Vec<_> = grid.bytes().filter(|&mark| mark != b'.').collect();
        if marks.len() != size.cells() || size.cells() > MAX_SET_CELLS || !marks.contains(&b'0') {
            return None;
        }
        let colouring = Colouring::new(size, |cell| (marks[cell] ^ b'0').into());
        let key = Self::serving(&colouring, metric.parse().ok()?).0;
        (colouring.entries() <= Colouring::MAX_ENTRIES && key.file_name() == name).then_some(key)
    }

    fn header(self) -> String {
        self.file_name()
    }

    fn from_header(name: String) -> Option<Self> {
        Self::from_file_name(&name)
    }

    fn contents(self) -> Contents {
        let (Self { colouring, metric }, classes) = (self, self.colouring.classes());
        let (homes, blank) = (classes[1..].iter().sum(), classes[0].trailing_zeros() as usize);
        Contents {
            size: colouring.size,
            homes,
            blank,
            metric,
            colouring: Some(colouring.grid("/")),
            walking: None,
        }
    }

    fn family(self) -> Self {
        self
    }

    fn footprint(self) -> Footprint {
        let (file, memory) =
            (DATA_FROM as u64 + build::data_bytes(&self.colouring), build_bytes(&self.colouring));
        let (build_work, build_memory, least_build_memory) = (file as f64, memory, memory);
        Footprint { file, build_work, build_memory, least_build_memory, ..Footprint::default() }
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
        lookup::count_codes(data) == [0, 1, 2].map(|rest| entries_at(histogram, |d| d % 3 == rest))
    }

    fn open(self, file: Arc<TableFile>) -> Option<Projection> {
        let is_whole = file.data().len() as u64 == build::data_bytes(&self.colouring);
        is_whole.then(|| Projection::new(file, &self.colouring))
    }
}
