//! The part of the guess that sees the whole board: one hidden layer, whose sums are kept up move
//! by move, as in the NNUE of chess programs (Nasu, 2018).
//!
//! It has a few *filters*, each of which looks at the board in all eight ways of flipping and
//! turning it. So a board and its mirror image get the same guess, and teach the same weights.

use wide::{i16x8, i32x4};

use super::{
    PARTS,
    field::{BLANK, CODES, Field, Frame, MAX_SIDE, WALL, code, decode},
};
use crate::puzzle::Move;

pub(super) const FILTERS: usize = 4;
pub(super) const SYMMETRIES: usize = 8;
const UNITS: usize = FILTERS * SYMMETRIES;
/// Along a longer side than this, neighbouring cells share their weights.
const ZONES: usize = 7;

/// One weight for each filter.
pub(super) type Weight = [i16; FILTERS];
/// What the units have added up. They wrap, so a sum that comes back into range is right again.
pub(super) type Sums = [i16x8; UNITS / 8];
const NONE: Sums = [i16x8::ZERO; _];

/// Where each kind of [`Weight`] starts.
pub(super) mod at {
    use super::{CODES, MAX_SIDE, ZONES};

    /// Always zero: for what is at its home.
    pub const NOTHING: usize = 0;
    /// What a unit's sum counts, if it is positive.
    pub const OUTPUT: usize = 1;
    /// By a zone and a code: for the field's `by_cell`, then for its `by_home`.
    pub const CODED: usize = 2;
    /// By a tile's row and its home's, then by the two columns.
    pub const LINES: usize = CODED + 2 * ZONES * ZONES * CODES;
    pub const END: usize = LINES + 2 * MAX_SIDE * MAX_SIDE;
}

/// The *inputs* of a frame are the facts that may hold in it, numbered in this order:
///
/// ```text
/// by axis, line and line   a tile in this row or column has its home in that one
/// by cell, plane and code    this cell has that code in `by_cell` or `by_home`
/// ```
const LINE_INPUTS: usize = 2 * MAX_SIDE * MAX_SIDE;

fn line_input(axis: usize, line: u8, home_line: u8) -> usize {
    (axis * MAX_SIDE + usize::from(line)) * MAX_SIDE + usize::from(home_line)
}

fn code_input(cell: u8, plane: usize, code: u8) -> usize {
    LINE_INPUTS + (2 * usize::from(cell) + plane) * CODES + usize::from(code)
}

fn tile_inputs(frame: &Frame, cell: u8, home: u8) -> [usize; 4] {
    let ((row, col), (home_row, home_col)) = (frame.coordinates(cell), frame.coordinates(home));
    [
        code_input(cell, 0, frame.offset(cell, home).code()),
        code_input(home, 1, frame.offset(home, cell).code()),
        line_input(0, row, home_row),
        line_input(1, col, home_col),
    ]
}

/// The inputs that hold.
pub(super) fn inputs(frame: &Frame, field: Field<'_>) -> Vec<u16> {
    let mut all = Vec::with_capacity(4 * frame.size.cells());
    for cell in (0..frame.size.cells()).map(|cell| frame.cell(cell)) {
        if field.by_cell[usize::from(cell)] == BLANK {
            all.extend(
                [code_input(cell, 0, BLANK), code_input(frame.blank_home, 1, BLANK)]
                    .map(|n| n as u16),
            );
        } else {
            all.extend(tile_inputs(frame, cell, field.homes[usize::from(cell)]).map(|n| n as u16));
        }
    }
    all
}

/// For each input, the index of its weight under each symmetry.
pub(super) fn weight_indices(frame: &Frame) -> Vec<[u16; SYMMETRIES]> {
    let mut indices = vec![[at::NOTHING as u16; SYMMETRIES]; LINE_INPUTS + 2 * frame.cells * CODES];
    let sides = [frame.size.rows(), frame.size.cols()];
    #[allow(clippy::needless_range_loop, reason = "it is the inner index")]
    for symmetry in 0..SYMMETRIES {
        // Bits 0 and 1 flip the rows and the columns, and bit 2 then swaps the two axes.
        let is_flipped = |axis: usize| symmetry >> axis & 1 == 1;
        let seen = |axis: usize, line: u8| match is_flipped(axis) {
            true => sides[axis] - 1 - usize::from(line),
            false => usize::from(line),
        };
        let (first, second) = (symmetry / 4, 1 - symmetry / 4);
        for axis in 0..2 {
            let lines = 0..sides[axis] as u8;
            for (line, home) in lines.clone().flat_map(|a| lines.clone().map(move |b| (a, b))) {
                let own = line_input(axis ^ first, seen(axis, line) as u8, seen(axis, home) as u8);
                let index = if line == home { at::NOTHING } else { at::LINES + own };
                indices[line_input(axis, line, home)][symmetry] = index as u16;
            }
        }
        let codes: [_; WALL as usize] = std::array::from_fn(|own| {
            let way: [_; 2] = decode(own as u8).into();
            let steps = |axis: usize| if is_flipped(axis) { -way[axis] } else { way[axis] };
            if own as u8 == BLANK { BLANK } else { code(steps(first), steps(second)) }
        });
        for cell in (0..frame.size.cells()).map(|cell| frame.cell(cell)) {
            let lines: [_; 2] = frame.coordinates(cell).into();
            let zone = |axis: usize| seen(axis, lines[axis]) * ZONES / sides[axis].max(ZONES);
            for plane in 0..2 {
                let start =
                    at::CODED + ((plane * ZONES + zone(first)) * ZONES + zone(second)) * CODES;
                for own in (0..WALL).filter(|&own| own != code(0, 0)) {
                    let index = start + usize::from(codes[usize::from(own)]);
                    indices[code_input(cell, plane, own)][symmetry] = index as u16;
                }
            }
        }
    }
    indices
}

/// It fills a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct AlignedSums(Sums);

/// The weights laid out for one frame.
pub(super) struct Network {
    /// What each input adds to the sums.
    by_input: Vec<Sums>,
    /// What a tile adds by moving right, and by moving down: by its home, then the cell it leaves.
    by_move: Vec<[AlignedSums; 2]>,
    output: Sums,
}

impl Network {
    pub fn new(weights: &[Weight], frame: &Frame) -> Self {
        let spread = |indices: [u16; SYMMETRIES]| -> Sums {
            let weights = indices.map(|index| weights[usize::from(index)]);
            std::array::from_fn(|nth| i16x8::from_array(weights.as_flattened().as_chunks().0[nth]))
        };
        let by_input: Vec<_> = weight_indices(frame).into_iter().map(spread).collect();
        let size = frame.size;
        let mut cells: Vec<_> = (0..size.cells()).map(|cell| frame.cell(cell)).collect();
        cells.sort_unstable_by_key(|&cell| frame.by_column(cell));
        let mut by_move = Vec::with_capacity(size.cells().pow(2));
        for &home in &cells {
            // What this tile adds on a cell, less what the blank would.
            let on = |&cell: &u8| {
                let tile = tile_inputs(frame, cell, home).into_iter().map(|input| by_input[input]);
                minus(tile.fold(NONE, plus), by_input[code_input(cell, 0, BLANK)])
            };
            let on: Vec<_> = cells.iter().map(on).collect();
            let to = |from: usize, step: usize| {
                AlignedSums(minus(on[(from + step).min(on.len() - 1)], on[from]))
            };
            by_move.extend((0..on.len()).map(|from| [to(from, size.rows()), to(from, 1)]));
        }
        Self { by_input, by_move, output: spread([at::OUTPUT as u16; SYMMETRIES]) }
    }

    pub fn sums(&self, frame: &Frame, field: Field<'_>) -> Sums {
        inputs(frame, field)
            .into_iter()
            .map(|input| self.by_input[usize::from(input)])
            .fold(NONE, plus)
    }

    /// The sums after the tile with this `home` slides from `from` to `to`.
    #[inline(always)]
    pub fn slide(
        &self,
        sums: Sums,
        frame: &Frame,
        [from, to, home]: [u8; 3],
        direction: Move,
    ) -> Sums {
        let is_forward = matches!(direction, Move::Up | Move::Left);
        let [first, home] = [if is_forward { from } else { to }, home]
            .map(|cell| usize::from(frame.by_column(cell)));
        let AlignedSums(gain) =
            self.by_move[home * frame.size.cells() + first][usize::from(direction.is_vertical())];
        let sign = i16x8::splat(if is_forward { 1 } else { -1 });
        plus(sums, [gain[0] * sign, gain[1] * sign, gain[2] * sign, gain[3] * sign])
    }

    #[inline(always)]
    pub fn output(&self, sums: &Sums) -> i32 {
        let mut total = i32x4::ZERO;
        for (sums, weights) in sums.iter().zip(self.output) {
            total += sums.max(i16x8::ZERO).dot(weights);
        }
        total.reduce_add() >> PARTS.ilog2()
    }
}

#[inline(always)]
fn plus([a, b, c, d]: Sums, [e, f, g, h]: Sums) -> Sums {
    [a + e, b + f, c + g, d + h]
}

#[inline(always)]
fn minus([a, b, c, d]: Sums, [e, f, g, h]: Sums) -> Sums {
    [a - e, b - f, c - g, d - h]
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::{super::tests::random_position, *};

    #[test]
    fn the_vectors_give_what_plain_sums_do() {
        let rng = &mut rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let weights: Vec<Weight> =
            (0..at::END).map(|_| [(); FILTERS].map(|()| rng.random_range(-99..99))).collect();
        for (size, seed) in ["3x5", "7x7", "14x9"].into_iter().zip(0..) {
            let position = random_position(size.parse().unwrap(), seed);
            let frame = &Frame::new(&position);
            let (field, indices) = (frame.field_of(&position), weight_indices(frame));
            let inputs = inputs(frame, frame.view(&field));
            let unit = |unit: usize| {
                let weight = |index: usize| i32::from(weights[index][unit % FILTERS]);
                let own = inputs.iter().map(|&n| indices[usize::from(n)][unit / FILTERS].into());
                own.map(weight).sum::<i32>().max(0) * weight(at::OUTPUT)
            };
            let network = Network::new(&weights, frame);
            let output = network.output(&network.sums(frame, frame.view(&field)));
            assert_eq!(output, (0..UNITS).map(unit).sum::<i32>().div_euclid(PARTS));
        }
    }
}
