//! A guess at a board's distance: a sum of learned weights for what can be seen in its field.
//!
//! Most of it comes from *windows* of 2x2 cells, which show whether neighbouring tiles can circle
//! together or are in each other's way. A window's weight does not depend on where it is, so the
//! same weights serve every size and goal. The guess may overestimate, so it only orders a beam.

use std::sync::LazyLock;

use super::field::{BLANK, CODES, Field, Frame, MAX_SIDE, Run, Way, decode};
use crate::puzzle::Size;

/// Weights and guesses are in this many parts of a move.
#[cfg(test)]
pub(super) const PARTS: f32 = 256.0;

/// Codes with both parts cut off at one step, the blank and the wall.
const COARSE_CODES: usize = 11;

/// Where each kind of weight starts in a `.bin` file, which is a list of little-endian `i16`.
pub(super) mod at {
    use super::{COARSE_CODES, CODES, MAX_SIDE};

    /// By a tile's steps home along its longer axis, then its shorter.
    pub const TILE: usize = 0;
    /// The same for the blank.
    pub const BLANK: usize = TILE + MAX_SIDE * MAX_SIDE;
    /// For two tiles in their home row or column that have to pass each other.
    pub const CONFLICT: usize = BLANK + MAX_SIDE * MAX_SIDE;
    /// By two codes: side by side, one above the other, and on either diagonal.
    pub const PAIRS: usize = CONFLICT + 1;
    /// By a window's four coarse codes.
    pub const SQUARES: usize = PAIRS + 4 * CODES * CODES;
    pub const END: usize = SQUARES + COARSE_CODES.pow(4);
}

/// Top left, top right, bottom left, bottom right.
pub(super) type Window = [u8; 4];

#[cfg(test)]
pub(super) fn all_windows() -> impl Iterator<Item = Window> {
    let digit = |index: usize, nth: u32| (index / CODES.pow(nth) % CODES) as u8;
    (0..CODES.pow(4)).map(move |index| [0, 1, 2, 3].map(|nth| digit(index, nth)))
}

/// The weights that a window adds up: its square, top, bottom, left, right and two diagonals.
#[inline]
pub(super) fn terms(window @ [a, b, c, d]: Window) -> [usize; 7] {
    let coarse = |code: u8| match decode(code) {
        _ if code >= BLANK => usize::from(code - BLANK) + 9,
        (rows, cols) => (3 * rows.signum() + cols.signum() + 4) as usize,
    };
    let square = window.iter().fold(0, |index, &code| index * COARSE_CODES + coarse(code));
    let pair = |kind: usize, first: u8, second: u8| {
        at::PAIRS + (kind * CODES + usize::from(first)) * CODES + usize::from(second)
    };
    let square = at::SQUARES + square;
    [
        square,
        pair(0, a, b),
        pair(0, c, d),
        pair(1, a, c),
        pair(1, b, d),
        pair(2, a, d),
        pair(3, b, c),
    ]
}

fn by_steps(way: Way) -> usize {
    let [rows, cols] = [way.parts().0, way.parts().1].map(|steps| steps.unsigned_abs() as usize);
    (rows.max(cols) * MAX_SIDE + rows.min(cols)).min(MAX_SIDE * MAX_SIDE - 1)
}

/// The index of each weight in a field's guess, as often as it counts.
pub(super) fn features(frame: &Frame, field: Field<'_>) -> Vec<usize> {
    let (stride, mut all) = (usize::from(frame.stride), Vec::new());
    for codes in [field.by_cell, field.by_home] {
        let corners = 0..frame.cells - stride - 1;
        let window = |corner: usize| [0, 1, stride, stride + 1].map(|step| codes[corner + step]);
        all.extend(corners.flat_map(|corner| terms(window(corner))));
    }
    let mut conflicts = 0;
    for cell in (0..frame.size.cells()).map(|cell| frame.cell(cell)) {
        let (code, home) = (field.by_cell[usize::from(cell)], field.homes[usize::from(cell)]);
        if code == BLANK {
            all.push(at::BLANK + by_steps(frame.way(cell, frame.blank_home)));
        } else {
            all.push(at::TILE + by_steps(frame.way(cell, home)));
            let lines = [Line::ROW, Line::COLUMN].into_iter().filter(|line| line.holds(code));
            conflicts += lines.map(|line| line.conflicts(frame, field, cell, home)).sum::<i32>();
        }
    }
    all.extend((0..conflicts / 2).map(|_| at::CONFLICT));
    all
}

/// A row or a column, as a bit for each code of a tile whose home is in the one it stands in.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Line(u32);

impl Line {
    const ROW: Self = Self(0b00000_00000_11111_00000_00000);
    const COLUMN: Self = Self(0b00100_00100_00100_00100_00100);

    #[inline(always)]
    fn holds(self, code: u8) -> bool {
        self.0 >> (code % 32) & 1 == 1
    }

    /// The tiles that one on `cell` has to pass, given that this is its home line.
    #[inline(always)]
    fn conflicts(self, frame: &Frame, field: Field<'_>, cell: u8, home: u8) -> i32 {
        let (row, col) = frame.coordinates(cell);
        let (mut other, step, count) = if self == Self::ROW {
            (cell - col, 1, frame.size.cols())
        } else {
            (cell - row * frame.stride, frame.stride, frame.size.rows())
        };
        let mut conflicts = 0;
        for _ in 0..count {
            let is_reversed = (other < cell) != (field.homes[usize::from(other)] < home);
            conflicts += i32::from(self.holds(field.by_cell[usize::from(other)]) & is_reversed);
            other += step;
        }
        conflicts
    }
}

/// More than the windows there are, so that masking an index replaces the bounds check.
const WINDOW_SLOTS: usize = CODES.pow(4).next_power_of_two();

pub(super) struct Guess {
    weights: Vec<i16>,
    /// The weights of a tile and of the blank, by their ways home.
    tile: [i16; Way::COUNT],
    blank: [i16; Way::COUNT],
    /// Each window's terms added up, by its codes as digits, the top left lowest.
    windows: Box<[i16; WINDOW_SLOTS]>,
}

impl Guess {
    /// 5x5 has weights of its own, which are worth a beam half as wide again.
    pub fn learned(size: Size) -> &'static Self {
        static GENERAL: LazyLock<Guess> =
            LazyLock::new(|| Guess::read(include_bytes!("general.bin")));
        static FIVE: LazyLock<Guess> = LazyLock::new(|| Guess::read(include_bytes!("5x5.bin")));
        if (size.rows(), size.cols()) == (5, 5) { &FIVE } else { &GENERAL }
    }

    fn read(bytes: &[u8; 2 * at::END]) -> Self {
        Self::new(bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect())
    }

    pub fn new(weights: Vec<i16>) -> Self {
        let mut windows = vec![0; WINDOW_SLOTS];
        // A beam of ten milliseconds waits for this, so it goes a row of top left codes at a time.
        // Each term's index is a sum of one part for that code and one for the other three.
        let first = terms([0; 4]);
        let shifts: [_; CODES] = std::array::from_fn(|code| terms([code as u8, 0, 0, 0]));
        let shifts = shifts.map(|own| [0, 1, 3, 5].map(|nth| own[nth] - first[nth]));
        for (row, rest) in windows.chunks_mut(CODES).zip(0..CODES.pow(3)) {
            let [b, c, d] = [1, CODES, CODES * CODES].map(|place| (rest / place % CODES) as u8);
            let [square, top, bottom, left, right, falling, rising] = terms([0, b, c, d]);
            let common = weights[bottom] + weights[right] + weights[rising];
            for (sum, shift) in row.iter_mut().zip(&shifts) {
                let own = [square, top, left, falling].into_iter().zip(shift);
                *sum = common + own.map(|(term, shift)| weights[term + shift]).sum::<i16>();
            }
        }
        let [tile, blank] =
            [at::TILE, at::BLANK].map(|first| Way::all().map(|way| weights[first + by_steps(way)]));
        Self { weights, tile, blank, windows: windows.try_into().expect("of that length") }
    }

    pub fn of(&self, frame: &Frame, field: Field<'_>) -> i32 {
        features(frame, field).into_iter().map(|index| i32::from(self.weights[index])).sum()
    }

    /// What the guess gains when the tile on `from` slides to the blank's cell, `to`. The blank
    /// moves by `ROWS` and `COLS`: constants let each direction have straight code.
    #[inline(always)]
    pub fn change<const ROWS: i8, const COLS: i8>(
        &self,
        frame: &Frame,
        field: Field<'_>,
        from: u8,
        to: u8,
    ) -> i32 {
        const RIGHT: i32 = CODES as i32;
        const DOWN: i32 = RIGHT * RIGHT;
        let (stride, home) = (frame.stride, field.homes[usize::from(from)]);
        let (was, is) = (frame.way(from, home), frame.way(to, home));
        let (old, new) = (i32::from(was.code()), i32::from(is.code()));
        // A window's weight when its index has grown by `shift`, less its weight now.
        let shifted = |codes: &Run, corner: u8, shift: i32| {
            let pair = |left: u8| {
                i32::from(codes[usize::from(left)])
                    + RIGHT * i32::from(codes[usize::from(left) + 1])
            };
            let index = pair(corner) + DOWN * pair(corner + stride);
            let weight = |index: i32| i32::from(self.windows[index as usize % WINDOW_SLOTS]);
            weight(index + shift) - weight(index)
        };

        // Six windows hold one of the two cells or both: three on either side of the move.
        let (left, entered) = (i32::from(BLANK) - old, new - i32::from(BLANK));
        let (low, at_low, at_high) =
            if ROWS + COLS < 0 { (from, left, entered) } else { (to, entered, left) };
        let ((step, along), (aside, across), line) = match ROWS {
            0 => ((1, RIGHT), (stride, DOWN), Line::COLUMN),
            _ => ((stride, DOWN), (1, RIGHT), Line::ROW),
        };
        let side = |corner: u8, place: i32| {
            shifted(field.by_cell, corner - step, place * at_low * along)
                + shifted(field.by_cell, corner, place * (at_low + at_high * along))
                + shifted(field.by_cell, corner + step, place * at_high)
        };
        let at_home =
            |back: u8, place: i32| shifted(field.by_home, home - back, place * (old - new));
        let blank = |cell: u8| i32::from(self.blank[frame.way(cell, frame.blank_home).index()]);
        let mut change = side(low, 1) + side(low - aside, across);
        change += at_home(0, 1) + at_home(1, RIGHT);
        change += at_home(stride, DOWN) + at_home(stride + 1, DOWN * RIGHT);
        change +=
            i32::from(self.tile[is.index()] - self.tile[was.index()]) + blank(from) - blank(to);

        let (leaves, enters) = (line.holds(was.code()), line.holds(is.code()));
        if leaves | enters {
            let (cell, sign) = if enters { (to, 1) } else { (from, -1) };
            let conflicts = line.conflicts(frame, field, cell, home);
            change += sign * conflicts * i32::from(self.weights[at::CONFLICT]);
        }
        change
    }
}
