//! One additive table as plain numbers, for those who train on a table or compress it.

use std::sync::Arc;

use crate::{
    Board, BoardError, Error, Result, Size,
    puzzle::{CellSet, cells_of, set_of},
    table::{Layout, MAX_GROUP, check_size},
};

/// Numbering more sets of cells than this would take minutes.
const MAX_MAPS: u64 = 30_000_000;

/// The entries of the table of some tiles. Each is a place for every one of them, and the region of the
/// free cells that holds the blank. [`Call::distances`](crate::Call::distances) gives their values.
///
/// ```
/// use tilebase::{Goal, Options, Pattern, Request, Solver};
///
/// let goal = Goal::Last.board("3x3".parse()?)?;
/// let pattern = Pattern::new(&goal, &[1, 2])?;
/// let distances = Solver::new(Options::new())?.call(&Request::new())?.distances(&pattern)?;
/// let swapped = [2, 1, 3, 4, 5, 6, 8, 7, 0].map(Some);
/// assert_eq!((distances.len(), distances[pattern.rank(&swapped)?]), (pattern.entries(), 4));
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone)]
pub struct Pattern {
    pub(crate) goal: Board,
    /// In the order of their goal cells.
    tiles: Vec<u16>,
    pub(crate) homes: CellSet,
    pub(crate) layout: Arc<Layout>,
}

impl Pattern {
    /// Of one to eight tiles, on a board of up to 64 cells. No distance is worked out yet.
    pub fn new(goal: &Board, tiles: &[u16]) -> Result<Self> {
        let size = goal.size();
        check_size(size)?;
        let homes = homes_of_group(goal, tiles)?;
        if Layout::map_count(size, tiles.len()) > MAX_MAPS {
            let entries = Layout::placements(size, tiles.len()) as f64;
            return Err(Error::usage(format!(
                "a table of {entries:.1e} entries would not fit in memory"
            )));
        }
        let tiles = Vec::from_iter(cells_of(homes).map(|home| goal.tiles()[home]));
        Ok(Self { goal: goal.clone(), layout: Layout::shared(size, tiles.len()), tiles, homes })
    }

    /// That of its boards.
    pub fn size(&self) -> Size {
        self.goal.size()
    }

    /// How many entries it has.
    pub fn entries(&self) -> usize {
        self.layout.blocks * self.layout.orders()
    }

    /// The index of a board's entry, from its tiles row by row. It must have the blank, as 0, and each of
    /// the pattern's tiles once. Its other cells are not looked at.
    pub fn rank(&self, board: &[Option<u16>]) -> Result<usize> {
        if board.len() != self.size().cells() {
            return Err(BoardError::WrongCount { size: self.size(), found: board.len() }.into());
        }
        let cell = |&tile: &u16| {
            let cells = board
                .iter()
                .enumerate()
                .fold(0u64, |set, (cell, &own)| set | u64::from(own == Some(tile)) << cell);
            match cells.count_ones() {
                1 => Ok(cells.trailing_zeros() as u8),
                count => Err(Error::usage(format!(
                    "a board must have {tile} once, and not {count} times"
                ))),
            }
        };
        let mut cells = [0; MAX_GROUP];
        self.tiles
            .iter()
            .zip(&mut cells)
            .try_for_each(|(tile, own)| cell(tile).map(|found| *own = found))?;
        let (map, order) = Layout::locate(&cells[..self.tiles.len()]);
        Ok(self.layout.block(map, cell(&0)?.into()) * self.layout.orders() + order)
    }

    /// A board of the entry with this index: the pattern's tiles, and the blank on the first cell of its
    /// region.
    pub fn unrank(&self, index: usize) -> Result<Vec<Option<u16>>> {
        if index >= self.entries() {
            return Err(Error::usage(format!(
                "the table has {} entries, so none is number {index}",
                self.entries()
            )));
        }
        let (map, region) = self.layout.map_and_region(index / self.layout.orders());
        let (mut board, cells) = (vec![None; self.size().cells()], Vec::from_iter(cells_of(map)));
        for (&tile, slot) in
            self.tiles.iter().zip(Layout::slots(index % self.layout.orders(), self.tiles.len()))
        {
            board[cells[usize::from(slot)]] = Some(tile);
        }
        board[region.trailing_zeros() as usize] = Some(0);
        Ok(board)
    }
}

/// The goal cells of a user's group of tiles.
pub(crate) fn homes_of_group(goal: &Board, tiles: &[u16]) -> Result<CellSet> {
    let (size, places) = (goal.size(), goal.places());
    let refuse = |cause: String| Err(Error::usage(cause));
    if !(1..=MAX_GROUP).contains(&tiles.len()) {
        return refuse(format!("a group has 1 to {MAX_GROUP} tiles, not {}", tiles.len()));
    }
    for (nth, tile) in tiles.iter().enumerate() {
        if !(1..size.cells()).contains(&usize::from(*tile)) {
            return refuse(format!("a {size} board has no tile {tile}"));
        }
        if tiles[..nth].contains(tile) {
            return refuse(format!("tile {tile} is listed twice"));
        }
    }
    Ok(set_of(tiles.iter().map(|&tile| places[usize::from(tile)].into())))
}
