//! A board as a *field*: for each cell, which way its tile has to go.

use crate::puzzle::{Move, Position, Size};

/// With its walls, a larger board has more cells than a byte can number.
pub(super) const MAX_SIDE: usize = 14;

/// Codes below `BLANK` are `5 * (rows + 2) + (cols + 2)`, for a tile's way home with both parts
/// cut off at two steps.
pub(super) const CODES: usize = 27;
pub(crate) const BLANK: u8 = 25;
pub(crate) const WALL: u8 = 26;

pub(crate) const fn code(rows: i32, cols: i32) -> u8 {
    const fn cut(steps: i32) -> i32 {
        if steps.abs() > 2 { 2 * steps.signum() } else { steps }
    }
    (5 * (cut(rows) + 2) + cut(cols) + 2) as u8
}

/// The inverse of [`code`].
pub(super) fn decode(code: u8) -> (i32, i32) {
    (i32::from(code / 5) - 2, i32::from(code % 5) - 2)
}

/// From one cell to another, as `32 * (rows + 16) + (cols + 16)`.
#[derive(Clone, Copy)]
pub(super) struct Offset(usize);

/// The code and the steps of each way.
static OFFSETS: [(u8, u8); Offset::COUNT] = {
    let (mut ways, mut index) = ([(0, 0); Offset::COUNT], 0);
    while index < Offset::COUNT {
        let (rows, cols) = Offset(index).parts();
        ways[index] = (code(rows, cols), (rows.abs() + cols.abs()) as u8);
        index += 1;
    }
    ways
};

impl Offset {
    pub const COUNT: usize = 1024;

    pub fn all() -> [Self; Self::COUNT] {
        std::array::from_fn(Self)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 % Self::COUNT
    }

    pub const fn parts(self) -> (i32, i32) {
        (self.0 as i32 / 32 - 16, self.0 as i32 % 32 - 16)
    }

    #[inline(always)]
    pub fn code(self) -> u8 {
        OFFSETS[self.index()].0
    }

    #[inline(always)]
    pub fn steps(self) -> u16 {
        OFFSETS[self.index()].1.into()
    }
}

/// How a field is laid out. Cells are numbered with a wall all round the board, one column of
/// which serves both sides. A field is four planes of a byte for each cell:
///
/// ```text
/// by_cell   the code of the tile that stands there
/// by_home   the code of the tile that belongs there, seen from its home
/// homes     the home of the tile that stands there
/// by_column `homes` again, with cells and homes numbered column by column
/// ```
///
/// `by_home` is the `by_cell` of the reversed position, which is just as far from its goal.
pub(super) struct Frame {
    pub size: Size,
    pub stride: u8,
    pub cells: usize,
    pub blank_home: u8,
    /// Each cell's `32 * row + column`.
    places: [u16; 256],
    /// For each cell, a bit for each [`Move`] that stays on the board.
    exits: [u8; 256],
    by_column: [u8; 256],
}

/// Each plane is seen as longer than it is, so that a sum of two bytes needs no bounds check.
pub(super) type Plane = [u8; 512];
/// The bytes that must follow a field for it to be viewed.
pub(super) const OVERRUN: usize = 3 * size_of::<Plane>();

#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub by_cell: &'a Plane,
    pub by_home: &'a Plane,
    pub homes: &'a Plane,
    pub by_column: &'a Plane,
}

impl Frame {
    pub fn new(position: &Position) -> Self {
        let (size, stride) = (position.size, position.size.cols() + 1);
        let places = std::array::from_fn(|cell| (32 * (cell / stride) + cell % stride) as u16);
        let cells = Self::cells_for(size);
        let mut frame = Self {
            size,
            stride: stride as u8,
            cells,
            blank_home: 0,
            places,
            exits: [0; _],
            by_column: [0; _],
        };
        for cell in 0..size.cells() {
            let exits = Move::ALL.into_iter().filter(|&own| size.step(cell, own).is_some());
            let (own, (row, col)) = (usize::from(frame.cell(cell)), size.row_col(cell));
            frame.exits[own] = exits.map(|direction| 1 << direction as u8).sum();
            frame.by_column[own] = (col * size.rows() + row) as u8;
        }
        Self { blank_home: frame.cell(position.blank_home()), ..frame }
    }

    fn cells_for(size: Size) -> usize {
        (size.rows() + 2) * (size.cols() + 1) + 1
    }

    pub fn bytes_for(size: Size) -> usize {
        3 * Self::cells_for(size) + size.cells()
    }

    pub fn bytes(&self) -> usize {
        3 * self.cells + self.size.cells()
    }

    /// The frame's number for one of the board's cells.
    pub fn cell(&self, on_board: usize) -> u8 {
        let (row, col) = self.size.row_col(on_board);
        ((row + 1) * usize::from(self.stride) + col + 1) as u8
    }

    #[inline(always)]
    pub fn exits(&self, cell: u8) -> u8 {
        self.exits[usize::from(cell)]
    }

    /// It may be a wall.
    #[inline(always)]
    pub fn step(&self, cell: u8, direction: Move) -> u8 {
        let stride = self.stride as i8;
        cell.wrapping_add_signed([-stride, -1, 1, stride][direction as usize])
    }

    /// The row and the column on the board.
    #[inline(always)]
    pub fn coordinates(&self, cell: u8) -> (u8, u8) {
        let place = self.places[usize::from(cell)];
        ((place / 32 - 1) as u8, (place % 32 - 1) as u8)
    }

    #[inline(always)]
    pub fn offset(&self, from: u8, to: u8) -> Offset {
        let place = |cell: u8| usize::from(self.places[usize::from(cell)]);
        Offset(32 * 16 + 16 + place(to) - place(from))
    }

    /// The codes from the one above and left of a cell on, and the distance between their rows.
    #[inline(always)]
    pub fn corner<'a>(&self, plane: &'a Plane, cell: u8) -> (&'a [u8], usize) {
        // The remainder changes nothing, but shows that no index passes the end.
        (&plane[usize::from(cell - self.stride - 1)..], usize::from(self.stride % 16))
    }

    /// A cell's number if the board is read column by column, with no walls.
    #[inline(always)]
    pub fn by_column(&self, cell: u8) -> u8 {
        self.by_column[usize::from(cell)]
    }

    /// With its overrun.
    pub fn field_of(&self, position: &Position) -> Vec<u8> {
        let mut bytes = vec![WALL; self.bytes() + OVERRUN];
        for (cell, home) in position.tiles() {
            self.put(&mut bytes, self.cell(cell), self.cell(home));
        }
        bytes[usize::from(self.cell(position.blank))] = BLANK;
        bytes[self.cells + usize::from(self.blank_home)] = BLANK;
        bytes
    }

    #[inline(always)]
    pub fn view<'a>(&self, bytes: &'a [u8]) -> Field<'a> {
        let (bytes, cells) = (&bytes[..OVERRUN], self.cells % 256);
        let plane =
            |nth: usize| bytes[nth * cells..].first_chunk().expect("it is within the overrun");
        Field { by_cell: plane(0), by_home: plane(1), homes: plane(2), by_column: plane(3) }
    }

    /// Slides the tile on `from` to the blank's cell, `to`, and returns its home.
    #[inline(always)]
    pub fn slide(&self, bytes: &mut [u8], from: u8, to: u8) -> u8 {
        let home = self.home_at(bytes, from);
        bytes[usize::from(from)] = BLANK;
        self.put(bytes, to, home);
        home
    }

    /// It means nothing where there is no tile.
    #[inline(always)]
    pub fn home_at(&self, bytes: &[u8], cell: u8) -> u8 {
        bytes[2 * self.cells + usize::from(cell)]
    }

    #[inline(always)]
    pub fn put(&self, bytes: &mut [u8], cell: u8, home: u8) {
        bytes[usize::from(cell)] = self.offset(cell, home).code();
        bytes[self.cells + usize::from(home)] = self.offset(home, cell).code();
        bytes[2 * self.cells + usize::from(cell)] = home;
        bytes[3 * self.cells + usize::from(self.by_column(cell))] = self.by_column(home);
    }
}
