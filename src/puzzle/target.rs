//! The set of goal boards, and what a move is.

use std::{hash::Hash, sync::Arc};

use super::{Board, Metric, Position, Problem, Size, sort_by_rank};

/// Where a search has to get to. Tiles are named by their homes, and each home has a *colour*. A board
/// is solved when every cell holds something of its own colour.
///
/// The tiles that share the blank's colour are *free*. Those that share any other are *alike*.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Target {
    pub size: Size,
    pub blank_home: usize,
    pub metric: Metric,
    /// Unless all differ. A colour is named by the blank's home if it has that, and else by its first.
    colours: Option<Arc<[u16]>>,
}

impl Target {
    /// One goal board.
    pub fn whole(size: Size, blank_home: usize, metric: Metric) -> Self {
        Self { size, blank_home, metric, colours: None }
    }

    /// The same, where the homes with one `label` have one colour.
    pub fn coloured<L: Eq + Hash>(&self, label: impl Fn(usize) -> L) -> Self {
        let mut names = rustc_hash::FxHashMap::default();
        names.insert(label(self.blank_home), self.blank_home as u16);
        let name = |home: usize| *names.entry(label(home)).or_insert(home as u16);
        let colours: Arc<[u16]> = (0..self.size.cells()).map(name).collect();
        Self { colours: (names.len() < colours.len()).then_some(colours), ..*self }
    }

    pub fn with_metric(&self, metric: Metric) -> Self {
        Self { metric, ..self.clone() }
    }

    pub fn is_whole(&self) -> bool {
        self.colours.is_none()
    }

    /// Single moves to one goal board.
    pub fn is_standard(&self) -> bool {
        self.metric == Metric::Single && self.is_whole()
    }

    /// It is one of the homes that have it.
    #[inline]
    pub fn colour(&self, home: usize) -> usize {
        self.colours.as_ref().map_or(home, |colours| colours[home].into())
    }

    /// Whether the tile with this home may end on a cell.
    #[inline]
    pub fn suits(&self, cell: usize, home: usize) -> bool {
        self.colour(cell) == self.colour(home)
    }

    /// Whether the tile with this home matters. The blank may end on all other cells.
    #[inline]
    pub fn requires(&self, home: usize) -> bool {
        self.colour(home) != self.blank_home
    }

    /// The homes of the tiles that matter.
    pub fn required(&self) -> impl Iterator<Item = usize> {
        (0..self.size.cells()).filter(|&home| self.requires(home))
    }

    pub fn has_free_tiles(&self) -> bool {
        !self.is_whole() && self.required().count() + 1 < self.size.cells()
    }

    pub fn has_alike_tiles(&self) -> bool {
        !self.is_whole() && self.required().any(|home| self.colour(home) != home)
    }

    /// The homes of the tiles that may swap them, for each colour that has several. The free tiles count,
    /// but not the blank.
    pub fn classes(&self) -> Vec<Vec<usize>> {
        let Some(colours) = &self.colours else { return Vec::new() };
        let mut homes = Vec::from_iter((0..colours.len()).filter(|&home| home != self.blank_home));
        sort_by_rank(&mut homes, |&home| colours[home].into());
        let classes = homes.chunk_by(|&a, &b| colours[a] == colours[b]);
        classes.filter(|homes| homes.len() > 1).map(Vec::from).collect()
    }

    /// The board whose cells have these [colours](Self::colour), with the blank on one of them. Of those
    /// that look like it, it is always the same one, and one that reaches `goal` itself if any does.
    pub fn board_of(&self, goal: &Board, colours: &[u16], blank: usize) -> Board {
        let size = self.size;
        let mut cells = Vec::from_iter((0..size.cells()).filter(|&cell| cell != blank));
        let mut own = Vec::from_iter((0..size.cells()).filter(|&home| home != self.blank_home));
        sort_by_rank(&mut cells, |&cell| colours[cell].into());
        sort_by_rank(&mut own, |&home| self.colour(home) as u64);
        let mut homes = vec![self.blank_home as u16; size.cells()];
        cells.into_iter().zip(own).for_each(|(cell, home)| homes[cell] = home as u16);
        let start = Position { size, homes, blank };
        let start = Problem::new(start.clone(), self.clone()).narrowed().unwrap_or(start);
        let tiles = start.homes.iter().map(|&home| goal.tiles()[usize::from(home)]);
        Board::from_permutation(size, tiles.collect())
    }

    /// How many [assignments](super::Problem::assignments) a board has. `None` unless they make up its
    /// problem: there are alike tiles, they can pass each other, and the blank has one cell to end on.
    pub fn assignments(&self) -> Option<f64> {
        let orders = |homes: &Vec<usize>| (1..=homes.len()).map(|nth| nth as f64).product::<f64>();
        (self.has_alike_tiles() && !self.has_free_tiles() && !self.size.is_line())
            .then(|| self.classes().iter().map(orders).product::<f64>() / 2.0)
    }
}
