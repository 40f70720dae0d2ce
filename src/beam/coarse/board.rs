//! A large board, laid out so that a move is quick to make and to take back.

use crate::{
    beam::learned::{BLANK_CODE, WALL_CODE, code},
    puzzle::Problem,
};

/// `STRIDE * (row + 1) + (column + 1)`, which leaves a wall all round the board.
pub(super) type Cell = u16;
pub(super) const STRIDE: usize = 128;
const CELLS: usize = STRIDE * STRIDE;
pub(super) const WALL: Cell = 0;
/// Stands for the home of a tile that does not matter. No board comes near it.
pub(super) const FREE: Cell = cell_at([100, 100]);
pub(super) const STEPS: [i16; 4] = [-(STRIDE as i16), -1, 1, STRIDE as i16];

/// A [`code`] for each cell. It is long enough to read a block around any of them unchecked.
pub(super) type Plane = [u8; CELLS + 4 * STRIDE];

pub(super) const fn cell_at([row, col]: [usize; 2]) -> Cell {
    (STRIDE * row + col) as Cell
}

/// Its row and its column.
#[inline(always)]
pub(super) fn lines(cell: Cell) -> [usize; 2] {
    [usize::from(cell) / STRIDE % STRIDE, usize::from(cell) % STRIDE]
}

#[inline(always)]
pub(super) fn index(cell: Cell) -> usize {
    usize::from(cell) % CELLS
}

/// From a cell to a tile's home: the rows and the columns, each plus [`Way::NONE`].
#[derive(Clone, Copy)]
pub(super) struct Way(pub [usize; 2]);

impl Way {
    pub const NONE: usize = STRIDE / 2;

    #[inline(always)]
    pub fn new(from: Cell, home: Cell) -> Self {
        let to = std::hint::select_unpredictable(home == FREE, from, home);
        Self(lines(to.wrapping_sub(from).wrapping_add(cell_at([Self::NONE; 2]))))
    }

    pub fn steps(self) -> i32 {
        self.0.iter().map(|part| part.abs_diff(Self::NONE) as i32).sum()
    }

    pub fn square(self) -> i32 {
        self.0.iter().map(|part| part.abs_diff(Self::NONE).pow(2) as i32).sum()
    }

    #[inline(always)]
    pub fn code(self) -> u8 {
        /// What the rows and the columns add to it.
        static PARTS: [[u8; STRIDE]; 2] = {
            let (mut parts, mut part) = ([[0; STRIDE]; 2], 0);
            while part < STRIDE {
                let steps = part as i32 - Way::NONE as i32;
                (parts[0][part], parts[1][part]) = (code(steps, -2), code(-2, steps));
                part += 1;
            }
            parts
        };
        PARTS[0][self.0[0]] + PARTS[1][self.0[1]]
    }
}

#[derive(Clone)]
struct Planes {
    /// By cell.
    homes: [Cell; CELLS],
    /// By home.
    places: [Cell; CELLS],
    by_cell: Plane,
    by_home: Plane,
}

#[derive(Clone)]
pub(super) struct WalledBoard {
    planes: Box<Planes>,
    pub blank: Cell,
    /// The last moves made on it.
    pub path: u64,
}

impl WalledBoard {
    pub fn new(problem: &Problem) -> Self {
        let size = problem.size();
        let cell = |cell: usize| cell_at([cell / size.cols() + 1, cell % size.cols() + 1]);
        let (homes, places, codes) = ([WALL; _], [WALL; _], [WALL_CODE; _]);
        let planes = Box::new(Planes { homes, places, by_cell: codes, by_home: codes });
        let mut board = Self { planes, blank: cell(problem.blank()), path: 0 };
        for own in (0..size.cells()).map(cell) {
            board.put(own, FREE);
            board.planes.by_home[index(own)] = code(0, 0);
        }
        problem.required().for_each(|(own, home)| board.put(cell(own), cell(home)));
        board.planes.by_cell[index(board.blank)] = BLANK_CODE;
        board.planes.by_home[index(cell(problem.target().blank_home))] = BLANK_CODE;
        board
    }

    #[inline(always)]
    pub fn home(&self, cell: Cell) -> Cell {
        self.planes.homes[index(cell)]
    }

    /// Of the tile with this home, if it matters.
    pub fn place(&self, home: Cell) -> Option<Cell> {
        Some(self.planes.places[index(home)]).filter(|&cell| cell != WALL)
    }

    /// The codes of the tiles where they stand, and as they are seen from their homes.
    #[inline(always)]
    pub fn codes(&self) -> [&Plane; 2] {
        [&self.planes.by_cell, &self.planes.by_home]
    }

    #[inline(always)]
    fn put(&mut self, cell: Cell, home: Cell) {
        let (planes, own) = (&mut *self.planes, Way::new(cell, home).code());
        (planes.homes[index(cell)], planes.places[index(home)]) = (home, cell);
        (planes.by_cell[index(cell)], planes.by_home[index(home)]) = (own, code(2, 2) - own);
    }

    #[inline(always)]
    pub fn play(&mut self, direction: u64) {
        let from = self.blank.wrapping_add_signed(STEPS[direction as usize % 4]);
        self.put(self.blank, self.home(from));
        self.planes.by_cell[index(from)] = BLANK_CODE;
        self.blank = from;
    }

    /// Takes back moves and makes others, until it is at the end of a path of the same length.
    #[inline(always)]
    pub fn go_to(&mut self, path: u64) {
        let differing = (u64::BITS - (self.path ^ path).leading_zeros()).div_ceil(2);
        // A direction's opposite is its complement.
        for age in 0..differing {
            self.play(!self.path >> (2 * age));
        }
        for age in (0..differing).rev() {
            self.play(path >> (2 * age));
        }
        self.path = path;
    }
}
