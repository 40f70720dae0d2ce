use std::fmt;

use super::{Label, Move, Numbering, Size};

/// Why a size, a board or a goal is not valid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// This text is not of the form `4x4`.
    #[error("`{0}` is not a size; write rows x columns, such as 4x4")]
    NotASize(String),
    /// A size is too small or too large.
    #[error("a {rows}x{cols} board is out of range: the limits are two cells and 64x64")]
    #[non_exhaustive]
    SizeOutOfRange {
        /// As given.
        rows: usize,
        /// As given.
        cols: usize,
    },
    /// There are too many or too few tiles.
    #[error("a {size} board has {} numbers, not {found}", size.cells())]
    #[non_exhaustive]
    WrongCount {
        /// The board's size.
        size: Size,
        /// How many numbers were given.
        found: usize,
    },
    /// A tile stands in for another.
    #[error("{} appears twice and {} is missing", name(*tile), name(*missing))]
    #[non_exhaustive]
    Doubled {
        /// The first that appears twice.
        tile: u16,
        /// The lowest that does not appear.
        missing: u16,
    },
    /// A number is too large for the board.
    #[error("a {size} board has no tile {tile}, and {} is missing", name(*missing))]
    #[non_exhaustive]
    UnknownTile {
        /// The board's size.
        size: Size,
        /// The number.
        tile: u16,
        /// The lowest tile that does not appear.
        missing: u16,
    },
    /// The goal is a board of another size.
    #[error("the goal is {goal} but the board is {board}")]
    #[non_exhaustive]
    GoalSize {
        /// The goal's size.
        goal: Size,
        /// The board's size.
        board: Size,
    },
    /// A [`GoalImage`](super::GoalImage) has another size than its goal, or cannot reach it.
    #[error("no solvable {size} board is its goal {image}")]
    #[non_exhaustive]
    NoImage {
        /// Its name.
        image: &'static str,
        /// The goal's size.
        size: Size,
    },
    /// This text names no [`Metric`](super::Metric).
    #[error("`{0}` is not a metric; write single or multi")]
    NotAMetric(String),
    /// This text cannot be read as an [`Only`](super::Only).
    #[error("`{0}` is not a list of tiles such as 1,2,3,4, and none of row, column, fringe")]
    NotTiles(String),
    /// A list of tiles has a number that is too large, or the blank's.
    #[error("a {size} board has no tile {tile}; its tiles are {} to {}", range[0], range[1])]
    #[non_exhaustive]
    NoSuchTile {
        /// The board's size.
        size: Size,
        /// The number.
        tile: u16,
        /// The lowest and the highest number of a tile.
        range: [i32; 2],
    },
    /// A list of tiles repeats this one.
    #[error("tile {0} is listed twice")]
    ListedTwice(Label),
    /// A grid of colours has another size than the board.
    #[error("the colours are {colours} but the board is {board}")]
    #[non_exhaustive]
    ColoursSize {
        /// The grid's size.
        colours: Size,
        /// The board's size.
        board: Size,
    },
    /// A grid of colours does not mark the goal's blank, and that alone.
    #[error("the colours need one `_`, where the goal has its blank: row {row}, column {column}")]
    #[non_exhaustive]
    ColoursBlank {
        /// From 1 on.
        row: usize,
        /// From 1 on.
        column: usize,
    },
    /// Of some tiles that look alike, not all are among the only ones that matter.
    #[error("only some of the tiles of one colour are listed; list all of them or none")]
    PartOfColour,
    /// This text cannot be read as a [`Label`].
    #[error("`{0}` is neither a number nor one letter")]
    NotALabel(String),
    /// A board of labels has this many blanks.
    #[error("a board has one blank, written as _ or 0, and here are {0}")]
    Blanks(usize),
    /// A board and its goal differ in how many tiles have a label.
    #[error("tile {label} appears {} in the goal, and {} on the board", times(*goal), times(*board))]
    #[non_exhaustive]
    OtherTiles {
        /// One of those that they differ in.
        label: Label,
        /// How many tiles of the board have it.
        board: usize,
        /// How many of the goal have.
        goal: usize,
    },
    /// A list of tiles has a label that the goal lacks.
    #[error("the goal has no tile {0}")]
    NoSuchLabel(Label),
    /// Colours tell apart the tiles with this label.
    #[error("the goal's tiles {0} look alike, so they need one colour")]
    SplitLabel(Label),
    /// The move with this index cannot be made.
    #[error("move {} leaves the board", .0 + 1)]
    LeavesBoard(usize),
    /// Moves that were given as a solution are none.
    #[error("the known moves do not end at the goal")]
    NoSolution,
}

fn times(count: usize) -> String {
    ["nowhere", "once", "twice"]
        .get(count)
        .map_or_else(|| format!("{count} times"), |&own| own.to_owned())
}

fn name(tile: u16) -> String {
    if tile == 0 { "the blank".to_owned() } else { format!("tile {tile}") }
}

/// Numbered tiles and one blank on a rectangle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    tiles: Vec<u16>,
}

impl Board {
    /// A board from its tiles, row by row: each number below `size.cells()` once, 0 for the blank.
    pub fn new(size: Size, tiles: Vec<u16>) -> Result<Self, BoardError> {
        if tiles.len() != size.cells() {
            return Err(BoardError::WrongCount { size, found: tiles.len() });
        }
        let mut seen = vec![false; tiles.len()];
        let mut stray = None;
        for &tile in &tiles {
            match seen.get_mut(usize::from(tile)) {
                Some(seen @ false) => *seen = true,
                _ => stray = stray.or(Some(tile)),
            }
        }
        let missing = seen.iter().position(|seen| !seen).map(|tile| tile as u16);
        match stray.zip(missing) {
            None => Ok(Self { size, tiles }),
            Some((tile, missing)) if usize::from(tile) < size.cells() => {
                Err(BoardError::Doubled { tile, missing })
            }
            Some((tile, missing)) => Err(BoardError::UnknownTile { size, tile, missing }),
        }
    }

    pub(crate) fn from_permutation(size: Size, tiles: Vec<u16>) -> Self {
        debug_assert!(Self::new(size, tiles.clone()).is_ok());
        Self { size, tiles }
    }

    /// The board's rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles row by row, with 0 for the blank.
    pub fn tiles(&self) -> &[u16] {
        &self.tiles
    }

    pub(crate) fn blank(&self) -> usize {
        self.tiles.iter().position(|&tile| tile == 0).expect("every board has a blank")
    }

    /// The cell of each tile.
    pub(crate) fn places(&self) -> Vec<u16> {
        invert(&self.tiles)
    }

    /// The board after `moves`, or the index of the first move that takes the blank off the board.
    pub fn after(&self, moves: &[Move]) -> Result<Self, usize> {
        let mut board = self.clone();
        self.size.play(&mut board.tiles, self.blank(), moves)?;
        Ok(board)
    }
}

pub(super) fn invert(permutation: &[u16]) -> Vec<u16> {
    let mut inverse = vec![0; permutation.len()];
    for (index, &value) in permutation.iter().enumerate() {
        inverse[usize::from(value)] = index as u16;
    }
    inverse
}

/// One line, `1 2 3/4 5 6/7 8 0`; with `{:#}`, an aligned grid. Both forms read back.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Numbering::default().board(self).fmt(f)
    }
}
