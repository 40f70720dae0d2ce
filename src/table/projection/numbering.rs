//! The rank of a sequence of colours: its place among all orders of the same tiles, in the order of
//! a dictionary.

use super::Colouring;
use crate::puzzle::MAX_SET_CELLS;

/// A *state* stands for the tiles that are left, as the start of its row in `before`:
///
/// ```text
/// before[state + colour]        how many of their orders start with a lower colour
/// before[state + colours]       how many orders they have
/// ```
pub(crate) struct Numbering {
    before: Vec<u64>,
    /// By colour: what a tile takes off the state.
    weights: Vec<usize>,
    /// The state with all tiles left.
    first: usize,
}

/// What a tile does to a rank. The default is the blank's, which does nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Digit {
    colour: u32,
    weight: u32,
}

impl Numbering {
    pub(super) fn new(colouring: &Colouring) -> Self {
        let counts = colouring.counts();
        let (width, mut weights) = (counts.len() + 1, Vec::new());
        let length = counts.iter().fold(width, |weight, count| {
            weights.push(weight);
            weight * (count + 1)
        });
        let mut before = vec![0; length];
        before[width - 1] = 1;
        for state in (width..length).step_by(width) {
            for (colour, (&weight, count)) in weights.iter().zip(&counts).enumerate() {
                let is_left = state / weight % (count + 1) > 0;
                let orders = if is_left { before[state - weight + width - 1] } else { 0 };
                before[state + colour + 1] = before[state + colour] + orders;
            }
        }
        Self { before, weights, first: length - width }
    }

    /// How many there are.
    pub(super) fn sequences(&self) -> u64 {
        self.orders(self.first)
    }

    #[inline(always)]
    fn orders(&self, state: usize) -> u64 {
        self.before[state + self.weights.len()]
    }

    #[inline(always)]
    pub fn digit(&self, colour: u8) -> Digit {
        Digit { colour: colour.into(), weight: self.weights[usize::from(colour)] as u32 }
    }

    /// Of all the tiles, in this order.
    #[inline(always)]
    pub fn rank(&self, digits: impl IntoIterator<Item = Digit>) -> u64 {
        self.rank_from(self.first, digits)
    }

    /// What some tiles add to a rank, from a state on.
    #[inline(always)]
    fn rank_from(&self, mut state: usize, digits: impl IntoIterator<Item = Digit>) -> u64 {
        // A sum by `fold` would be left out of line, without the caller's CPU features.
        let mut rank = 0;
        for digit in digits {
            rank += self.before[state + digit.colour as usize];
            state -= digit.weight as usize;
        }
        rank
    }
}

/// One sequence, which can move on to any later one. It works out only the tiles that change.
pub(super) struct Sequence<'a> {
    numbering: &'a Numbering,
    tiles: usize,
    digits: [Digit; MAX_SET_CELLS],
    /// Before each tile, and after the last: the state, and the rank so far.
    states: [usize; MAX_SET_CELLS],
    ranks: [u64; MAX_SET_CELLS],
    /// How many tiles have been worked out.
    known: usize,
}

impl<'a> Sequence<'a> {
    /// It has to [`advance`](Self::advance) before it is read.
    pub fn new(numbering: &'a Numbering, tiles: usize) -> Self {
        let (digits, states) =
            ([Digit::default(); MAX_SET_CELLS], [numbering.first; MAX_SET_CELLS]);
        Self { numbering, tiles, digits, states, ranks: [0; MAX_SET_CELLS], known: 0 }
    }

    #[inline(always)]
    pub fn advance(&mut self, rank: u64) {
        let Self { numbering, digits, states, ranks, .. } = self;
        let mut kept = self.known;
        while rank - ranks[kept] >= numbering.orders(states[kept]) {
            kept -= 1;
        }
        for nth in kept..self.tiles {
            let (rest, before) = (rank - ranks[nth], &numbering.before[states[nth]..]);
            let colour = before[1..numbering.weights.len()].iter().filter(|&&b| b <= rest).count();
            digits[nth] = numbering.digit(colour as u8);
            states[nth + 1] = states[nth] - digits[nth].weight as usize;
            ranks[nth + 1] = ranks[nth] + before[colour];
        }
        self.known = self.tiles;
    }

    pub fn colours(&self) -> impl Iterator<Item = u8> {
        self.digits[..self.tiles].iter().map(|digit| digit.colour as u8)
    }

    /// What the rank gains, modulo 2^64, if the last of `count` tiles from `start` on moves in front
    /// of the others, or else the first moves behind them.
    #[inline(always)]
    pub fn rotation(&self, start: usize, count: usize, last_to_front: bool) -> u64 {
        let cut = if last_to_front { count - 1 } else { 1 };
        let (front, back) = self.digits[start..start + count].split_at(cut);
        let after = self.numbering.rank_from(self.states[start], back.iter().chain(front).copied());
        after.wrapping_sub(self.ranks[start + count] - self.ranks[start])
    }
}
