//! Which tiles look alike, and the one table that serves a colouring and its turned twins.

use crate::puzzle::{CellSet, MAX_SET_CELLS, Metric, Size, Symmetry, set_of};

/// A colour for each cell of the goal, numbered from 1 in the order of their first cells.
///
/// Colour 0 is the blank's. If several cells have it, the blank may end on any of them, and the
/// others hold tiles that look alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Colouring {
    pub size: Size,
    colours: [u8; MAX_SET_CELLS],
}

impl Colouring {
    /// No table is larger, which also keeps it to 16 colours.
    pub const MAX_ENTRIES: f64 = 2e13;

    /// `label` gives 0 for the blank's cells, of which there must be one, and else any number.
    pub fn new(size: Size, label: impl Fn(usize) -> usize) -> Self {
        let (mut colours, mut labels) = ([0; MAX_SET_CELLS], vec![0]);
        for (cell, colour) in colours[..size.cells()].iter_mut().enumerate() {
            let own = label(cell);
            *colour = labels.iter().position(|&known| known == own).unwrap_or_else(|| {
                labels.push(own);
                labels.len() - 1
            }) as u8;
        }
        Self { size, colours }
    }

    pub fn colours(&self) -> &[u8] {
        &self.colours[..self.size.cells()]
    }

    /// The cells of each colour, from 0 on.
    pub fn classes(&self) -> Vec<CellSet> {
        let cells = |colour| (0..self.size.cells()).filter(move |&c| self.colours[c] == colour);
        (0..=self.colours.into_iter().max().unwrap_or(0))
            .map(|colour| set_of(cells(colour)))
            .collect()
    }

    /// How many tiles have each colour.
    pub(super) fn counts(&self) -> Vec<usize> {
        let cells = self.classes().into_iter().map(|class| class.count_ones() as usize);
        cells.enumerate().map(|(colour, cells)| cells - usize::from(colour == 0)).collect()
    }

    /// The number of arrangements.
    pub fn entries(&self) -> f64 {
        let ordinals = self.counts().into_iter().flat_map(|count| 1..=count);
        let factors =
            ordinals.zip(1..).map(|(of_colour, of_all)| (of_colour as f64, f64::from(of_all)));
        let sequences = factors.fold(1.0, |ways, (of_colour, of_all)| ways * of_all / of_colour);
        sequences.round() * self.size.cells() as f64
    }

    pub fn turned(&self, symmetry: Symmetry) -> Self {
        let mut turned = [0; MAX_SET_CELLS];
        self.colours()
            .iter()
            .enumerate()
            .for_each(|(cell, &own)| turned[symmetry.cell(cell)] = own);
        let size = if symmetry.transposes() { self.size.transposed() } else { self.size };
        Self::new(size, |cell| turned[cell].into())
    }

    /// A letter for each cell, or `0` for the blank's colour, with `separator` between rows.
    pub fn grid(&self, separator: &str) -> String {
        let mark = |&colour: &u8| if colour == 0 { '0' } else { char::from(b'a' + colour - 1) };
        let rows =
            self.colours().chunks(self.size.cols()).map(|row| row.iter().map(mark).collect());
        rows.collect::<Vec<String>>().join(separator)
    }
}

/// All that a projection table's contents depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ProjectionKey {
    pub colouring: Colouring,
    pub metric: Metric,
}

impl ProjectionKey {
    /// The table for a colouring, and the symmetry that takes the colouring to the table's.
    pub fn serving(colouring: &Colouring, metric: Metric) -> (Self, Symmetry) {
        // Moves along a row are the cheap ones, so rows are the longer lines.
        let size = colouring.size;
        let wide = if size.rows() > size.cols() { size.transposed() } else { size };
        let turned = Symmetry::between(size, wide)
            .map(|s| (Self { colouring: colouring.turned(s), metric }, s));
        turned.min_by_key(|&(key, _)| key).expect("some symmetry makes a board wide")
    }
}
