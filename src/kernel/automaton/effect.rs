//! What a string of moves does to a board so large that the blank never meets an edge.

const SIDE: u16 = 64;
const CENTRE: u16 = SIDE * SIDE / 2 + SIDE / 2;
/// What each move adds to the blank's cell.
const STEPS: [u16; 4] = [SIDE.wrapping_neg(), 1u16.wrapping_neg(), 1, SIDE];

/// A string of moves, with a summary of its effect.
#[derive(Clone, Copy)]
pub(super) struct Effect {
    /// A one bit, then two bits a move, the last move lowest.
    moves: u64,
    /// Of every tile's cell, and so of the blank's too.
    pub hash: u32,
    /// How far the blank strays from its start, by move number.
    pub reach: [u8; 4],
    blank: u16,
}

impl Effect {
    pub const NONE: Self = Self { moves: 1, hash: 0, reach: [0; 4], blank: CENTRE };

    pub fn length(&self) -> usize {
        self.moves.ilog2() as usize / 2
    }

    /// Each move's two cells of the blank, the last move first.
    fn swaps(&self) -> impl Iterator<Item = (u16, u16)> {
        let (moves, mut blank) = (self.moves, self.blank);
        (0..self.length()).map(move |nth| {
            let before = blank.wrapping_sub(STEPS[(moves >> (2 * nth)) as usize % 4]);
            (before, std::mem::replace(&mut blank, before))
        })
    }

    /// Where the tiles on some cells started. None of those may be the blank's.
    #[inline(always)]
    fn origins<const N: usize>(&self, cells: [u16; N]) -> [u16; N] {
        self.swaps().fold(cells, |cells, (before, after)| {
            cells.map(|cell| if cell == before { after } else { cell })
        })
    }

    /// With each of the four moves added.
    #[inline(always)]
    pub fn longer(&self) -> [Self; 4] {
        let targets = STEPS.map(|step| self.blank.wrapping_add(step));
        let origins = self.origins(targets);
        std::array::from_fn(|direction| {
            let key = |cell: u16| {
                let pair = u64::from(cell) << 16 | u64::from(origins[direction]);
                let mixed = pair.wrapping_mul(0x9e37_79b9_7f4a_7c15);
                ((mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32) as u32
            };
            let (blank, mut reach) = (targets[direction], self.reach);
            let (row, col, centre) = (blank / SIDE, blank % SIDE, SIDE / 2);
            let (far, near) =
                [(centre, row), (centre, col), (col, centre), (row, centre)][direction];
            reach[direction] = reach[direction].max(far.saturating_sub(near) as u8);
            let hash = self.hash ^ key(blank) ^ key(self.blank);
            Self { moves: self.moves << 2 | direction as u64, hash, reach, blank }
        })
    }

    /// Whether both leave every tile on the same cell.
    pub fn equals(&self, other: &Self) -> bool {
        // A tile can only have moved to a cell that the blank has left.
        let mut cells = [u16::MAX; 2 * super::MAX_LENGTH];
        let left = self.swaps().chain(other.swaps()).filter(|&(before, _)| before != self.blank);
        cells.iter_mut().zip(left).for_each(|(cell, (before, _))| *cell = before);
        self.blank == other.blank && self.origins(cells) == other.origins(cells)
    }
}
