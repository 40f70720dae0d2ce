//! A guess at a board's distance: the sum of its windows' weights and of a network's output. It may
//! overestimate, so it only orders a beam.

use std::sync::OnceLock;

use super::{
    field::{Field, Frame, MAX_SIDE},
    network,
    network::{FILTERS, Network, Sums, Weight},
    windows,
    windows::Windows,
};
use crate::puzzle::{Move, Size};

/// A file of weights is a list of little-endian `i16`: the windows', then the network's.
pub(super) const WEIGHT_COUNT: usize = windows::at::END + FILTERS * network::at::END;

/// Each file serves the boards whose longer side is at most this.
const FILES: [(usize, &[u8; 2 * WEIGHT_COUNT]); 5] = [
    (5, include_bytes!("weights/5.bin")),
    (6, include_bytes!("weights/6.bin")),
    (7, include_bytes!("weights/7.bin")),
    (10, include_bytes!("weights/10.bin")),
    (14, include_bytes!("weights/14.bin")),
];

pub(crate) struct Weights {
    pub windows: Windows,
    network: Vec<Weight>,
}

impl Weights {
    pub fn learned(size: Size) -> &'static Self {
        static READ: [OnceLock<Weights>; FILES.len()] = [const { OnceLock::new() }; _];
        let longer = size.rows().max(size.cols()).min(MAX_SIDE);
        let nth = FILES.partition_point(|&(side, _)| side < longer);
        READ[nth].get_or_init(|| {
            Self::new(FILES[nth].1.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect())
        })
    }

    pub fn new(mut all: Vec<i16>) -> Self {
        let network = all.split_off(windows::at::END).as_chunks().0.to_vec();
        Self { windows: Windows::new(all), network }
    }
}

/// What is kept of a board, so that its children's guesses take only a few steps.
#[derive(Clone, Copy)]
#[cfg_attr(test, derive(Debug, PartialEq))]
pub(super) struct Terms {
    windows: i32,
    sums: Sums,
}

/// The guess for the boards of one frame.
pub(super) struct Guess<'a> {
    pub frame: Frame,
    windows: &'a Windows,
    network: Network,
}

impl<'a> Guess<'a> {
    pub fn new(weights: &'a Weights, frame: Frame) -> Self {
        Self { windows: &weights.windows, network: Network::new(&weights.network, &frame), frame }
    }

    pub fn terms(&self, field: Field<'_>) -> Terms {
        let Self { frame, windows, network } = self;
        Terms { windows: windows.of(frame, field), sums: network.sums(frame, field) }
    }

    #[inline(always)]
    pub fn value(&self, terms: &Terms) -> i32 {
        terms.windows + self.network.output(&terms.sums)
    }

    /// The terms once the blank has left its cell, `to`. The field is that before the move.
    #[inline(always)]
    pub fn after(&self, mut terms: Terms, field: Field<'_>, to: u8, direction: Move) -> Terms {
        let Self { frame, windows, .. } = self;
        let from = frame.step(to, direction);
        terms.windows += match direction {
            Move::Up => windows.change::<-1, 0>(frame, field, from, to),
            Move::Left => windows.change::<0, -1>(frame, field, from, to),
            Move::Right => windows.change::<0, 1>(frame, field, from, to),
            Move::Down => windows.change::<1, 0>(frame, field, from, to),
        };
        self.slide(&mut terms, [from, to, field.homes[usize::from(from)]], direction);
        terms
    }

    /// With [`Self::restore`], a quicker way to the terms of a board whose value is known.
    #[inline(always)]
    pub fn slide(&self, terms: &mut Terms, cells: [u8; 3], direction: Move) {
        terms.sums = self.network.slide(terms.sums, &self.frame, cells, direction);
    }

    #[inline(always)]
    pub fn restore(&self, terms: &mut Terms, value: i32) {
        terms.windows = value - self.network.output(&terms.sums);
    }
}
