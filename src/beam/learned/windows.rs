//! The linear part of the guess: a sum of learned weights for what can be seen in a board's field.
//!
//! Most of it comes from *windows* of 2x2 cells, which show whether neighbouring tiles can circle
//! together or are in each other's way. A window's weight does not depend on where it is.

use wide::u8x16;

use super::field::{BLANK, CODES, Field, Frame, MAX_SIDE, Offset, decode};

/// Codes with both parts cut off at one step, the blank and the wall.
const COARSE_CODES: usize = 11;

/// Where each kind of weight starts.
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

#[cfg(any(test, feature = "train"))]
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

fn by_steps(offset: Offset) -> usize {
    let [rows, cols] =
        [offset.parts().0, offset.parts().1].map(|steps| steps.unsigned_abs() as usize);
    (rows.max(cols) * MAX_SIDE + rows.min(cols)).min(MAX_SIDE * MAX_SIDE - 1)
}

/// The index of each weight in a field's sum, as often as it counts.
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
            all.push(at::BLANK + by_steps(frame.offset(cell, frame.blank_home)));
        } else {
            all.push(at::TILE + by_steps(frame.offset(cell, home)));
            let lines = [Axis::ROW, Axis::COLUMN].into_iter().filter(|line| line.holds(code));
            conflicts += lines.map(|line| line.conflicts(frame, field, cell, home)).sum::<i32>();
        }
    }
    all.extend((0..conflicts / 2).map(|_| at::CONFLICT));
    all
}

/// A row or a column, as a bit for each code of a tile whose home is in the one it stands in.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Axis(u32);

impl Axis {
    const ROW: Self = Self(0b00000_00000_11111_00000_00000);
    const COLUMN: Self = Self(0b00100_00100_00100_00100_00100);

    #[inline(always)]
    fn holds(self, code: u8) -> bool {
        self.0 >> (code % 32) & 1 == 1
    }

    /// The tiles that one on `cell` has to pass, given that this is its home line.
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

    /// The same, with a lane for each cell of the line.
    #[inline(always)]
    fn conflicts_at_once(self, frame: &Frame, field: Field<'_>, cell: u8, home: u8) -> i32 {
        let (row, col) = frame.coordinates(cell);
        let (homes, cell, home, place, count) = if self == Self::ROW {
            (field.homes, cell, home, col, frame.size.cols())
        } else {
            (field.by_column, frame.by_column(cell), frame.by_column(home), row, frame.size.rows())
        };
        let first = cell.wrapping_sub(place);
        let homes = u8x16::from_array(*homes[first.into()..].first_chunk().expect("runs are long"));
        let places = homes - u8x16::splat(first);
        let up_to = |last: u8| places.min(u8x16::splat(last)).simd_eq(places).to_bitmask();
        let (own, all) = (1 << (place % 16), (1 << (count % 16)) - 1);
        let reversed = up_to(home.wrapping_sub(first)) ^ (own - 1);
        (reversed & up_to(count as u8 - 1) & all & !own).count_ones() as i32
    }
}

/// A window's slot is its top pair of codes plus this many times its bottom pair, each read as one
/// `u16`. It is the least factor that gives every window a slot of its own.
const BOTTOM_FACTOR: u32 = 795;
const WINDOW_SLOTS: usize = 1 << 20;

#[inline(always)]
fn slot(top: u32, bottom: u32) -> usize {
    top.wrapping_add(BOTTOM_FACTOR.wrapping_mul(bottom)) as usize % WINDOW_SLOTS
}

pub(crate) struct Windows {
    weights: Vec<i16>,
    /// The weights of a tile and of the blank, by their ways home.
    tile: [i16; Offset::COUNT],
    blank: [i16; Offset::COUNT],
    conflict: i32,
    /// Each window's terms added up, by its [`slot`].
    sums: Box<[i16; WINDOW_SLOTS]>,
}

impl Windows {
    pub fn new(weights: Vec<i16>) -> Self {
        let mut sums = vec![0; WINDOW_SLOTS];
        // A beam of ten milliseconds waits for this, so it goes a row of top left codes at a time.
        // Each term's index is a sum of one part for that code and one for the other three.
        let first = terms([0; 4]);
        let shifts: [_; CODES] = std::array::from_fn(|code| terms([code as u8, 0, 0, 0]));
        let shifts = shifts.map(|own| [0, 1, 3, 5].map(|nth| own[nth] - first[nth]));
        for rest in 0..CODES.pow(3) {
            let [b, c, d] = [1, CODES, CODES * CODES].map(|place| (rest / place % CODES) as u8);
            let [square, top, bottom, left, right, falling, rising] = terms([0, b, c, d]);
            let common = weights[bottom] + weights[right] + weights[rising];
            let start = slot(u32::from(b) << 8, u16::from_le_bytes([c, d]).into());
            for (sum, shift) in sums[start..][..CODES].iter_mut().zip(&shifts) {
                let own = [square, top, left, falling].into_iter().zip(shift);
                *sum = common + own.map(|(term, shift)| weights[term + shift]).sum::<i16>();
            }
        }
        let [tile, blank] = [at::TILE, at::BLANK]
            .map(|first| Offset::all().map(|way| weights[first + by_steps(way)]));
        let conflict = weights[at::CONFLICT].into();
        Self { weights, conflict, tile, blank, sums: sums.try_into().expect("of that length") }
    }

    pub(super) fn of(&self, frame: &Frame, field: Field<'_>) -> i32 {
        features(frame, field).into_iter().map(|index| i32::from(self.weights[index])).sum()
    }

    /// What the windows of a block gain when each of its pairs of codes grows by a shift. A pair is a
    /// code with the one to its right.
    #[inline(always)]
    fn shifted<const ROWS: usize, const COLS: usize>(
        &self,
        block: &[u8],
        stride: usize,
        shifts: [[i32; COLS]; ROWS],
    ) -> i32 {
        let pair = |row: usize, col: usize| {
            u16::from_le_bytes(*block[row * stride + col..].first_chunk().expect("planes are long"))
        };
        let mut gain = 0;
        for row in 0..ROWS - 1 {
            #[allow(clippy::needless_range_loop, reason = "iterators are not always unrolled")]
            for col in 0..COLS {
                let old = slot(pair(row, col).into(), pair(row + 1, col).into());
                let new = old + slot(shifts[row][col] as u32, shifts[row + 1][col] as u32);
                gain += i32::from(self.sums[new % WINDOW_SLOTS]) - i32::from(self.sums[old]);
            }
        }
        gain
    }

    /// What the windows gain where a tile slides, and its code changes from `old` to `new`. The block
    /// starts above and left of the earlier of its two cells.
    #[inline(always)]
    pub fn slid<const ROWS: i8, const COLS: i8>(
        &self,
        block: &[u8],
        stride: usize,
        [old, new]: [u8; 2],
    ) -> i32 {
        let (left, entered) = (i32::from(BLANK - old), i32::from(new) - i32::from(BLANK));
        let (low, high) = if ROWS + COLS < 0 { (left, entered) } else { (entered, left) };
        if ROWS == 0 {
            self.shifted(block, stride, [[0; 3], [low << 8, low + (high << 8), high], [0; 3]])
        } else {
            self.shifted(block, stride, [[0; 2], [low << 8, low], [high << 8, high], [0; 2]])
        }
    }

    /// The same at the tile's home, from where its way is seen in reverse.
    #[inline(always)]
    pub fn recoded(&self, block: &[u8], stride: usize, [old, new]: [u8; 2]) -> i32 {
        let shift = i32::from(old) - i32::from(new);
        self.shifted(block, stride, [[0; 2], [shift << 8, shift], [0; 2]])
    }

    /// What the sum gains when the tile on `from` slides to the blank's cell, `to`. The blank
    /// moves by `ROWS` and `COLS`: constants let each direction have straight code.
    #[inline(always)]
    pub(super) fn change<const ROWS: i8, const COLS: i8>(
        &self,
        frame: &Frame,
        field: Field<'_>,
        from: u8,
        to: u8,
    ) -> i32 {
        let home = field.homes[usize::from(from)];
        let (was, is) = (frame.offset(from, home), frame.offset(to, home));
        let (codes, line) =
            ([was.code(), is.code()], if ROWS == 0 { Axis::COLUMN } else { Axis::ROW });
        let (block, stride) = frame.corner(field.by_cell, if ROWS + COLS < 0 { from } else { to });
        let mut change = self.slid::<ROWS, COLS>(block, stride, codes)
            + self.recoded(frame.corner(field.by_home, home).0, stride, codes);
        let blank = |cell: u8| i32::from(self.blank[frame.offset(cell, frame.blank_home).index()]);
        change +=
            i32::from(self.tile[is.index()] - self.tile[was.index()]) + blank(from) - blank(to);

        let (leaves, enters) = (line.holds(was.code()), line.holds(is.code()));
        // Half of all moves do one or the other, so a branch would cost more than it saves.
        let cell = std::hint::select_unpredictable(enters, to, from);
        let conflicts = line.conflicts_at_once(frame, field, cell, home);
        change + (i32::from(enters) - i32::from(leaves)) * conflicts * self.conflict
    }
}

#[test]
fn every_window_has_a_slot_of_its_own() {
    let pair = |left: u8, right: u8| u16::from_le_bytes([left, right]).into();
    let slots = all_windows().map(|[a, b, c, d]| slot(pair(a, b), pair(c, d)));
    assert_eq!(slots.collect::<rustc_hash::FxHashSet<_>>().len(), CODES.pow(4));
}
