//! Manhattan distance in any metric, and for any set of goal boards.

use smallvec::SmallVec;

use crate::puzzle::{Metric, Move, Problem};

/// The steps that the tiles which matter still need. Those that look alike need at least as many as if
/// they kept their order along each axis.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Displacement {
    /// By *border*, which is the one after a row or a column, and then by the blank's [`Move`]: how many
    /// tiles such moves have to take across it.
    crossings: SmallVec<[[u16; 4]; 4]>,
    steps: u32,
}

/// A derived one would copy the list one item at a time.
impl Clone for Displacement {
    #[inline]
    fn clone(&self) -> Self {
        Self { crossings: SmallVec::from_slice(&self.crossings), ..*self }
    }
}

impl Displacement {
    pub fn of(problem: &Problem) -> Self {
        let (target, size) = (problem.target(), problem.size());
        let mut own = Self {
            crossings: SmallVec::from_elem([0; 4], size.rows().max(size.cols()) - 1),
            steps: 0,
        };
        // A tile goes down when the blank goes up.
        for (axis, onward) in [Move::Up, Move::Left].into_iter().enumerate() {
            let place = |cell: usize, home: usize| {
                (target.colour(home), <[usize; 2]>::from(size.row_col(cell))[axis])
            };
            let (mut starts, mut ends): (Vec<_>, Vec<_>) = problem
                .required()
                .map(|(cell, home)| (place(cell, home), place(home, home)))
                .unzip();
            if target.has_alike_tiles() {
                starts.sort_unstable();
                ends.sort_unstable();
            }
            for ((_, start), (_, end)) in starts.into_iter().zip(ends) {
                let way = if end > start { onward } else { onward.opposite() };
                own.crossings[start.min(end)..start.max(end)]
                    .iter_mut()
                    .for_each(|each| each[way as usize] += 1);
                own.steps += start.abs_diff(end) as u32;
            }
        }
        own
    }

    /// Notes a step of the blank that has taken a tile which matters across a border.
    #[inline]
    pub fn step(&mut self, direction: Move, border: usize, is_homeward: bool) {
        let (way, change) = if is_homeward { (direction, -1) } else { (direction.opposite(), 1) };
        let count = &mut self.crossings[border][way as usize];
        *count = count.wrapping_add_signed(change);
        self.steps = self.steps.wrapping_add_signed(change.into());
    }

    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// The bytes that it holds besides its own.
    pub fn heap_bytes(&self) -> usize {
        if self.crossings.spilled() { 16 + size_of_val(&*self.crossings) } else { 0 }
    }

    /// The moves that are needed at least, after the `last` one if any. It is zero only if no step is.
    #[inline]
    pub fn bound(&self, metric: Metric, last: Option<Move>) -> u32 {
        if metric == Metric::Single {
            return self.steps;
        }
        // A slide takes at most one tile across each border, and the blank has to come back between two.
        let most = self
            .crossings
            .iter()
            .fold([0; 4], |most, own| std::array::from_fn(|way| own[way].max(most[way])));
        let [vertical, horizontal] = [Move::Up, Move::Left].map(|way| {
            let [there, back] = [way, way.opposite()].map(|way| u32::from(most[way as usize]));
            in_turns(there, back).min(in_turns(back, there))
        });
        // Slides along rows and along columns take turns too.
        let (after_vertical, after_horizontal) =
            (in_turns(horizontal, vertical), in_turns(vertical, horizontal));
        match last {
            Some(last) if last.is_vertical() => after_vertical,
            Some(_) => after_horizontal,
            None => after_vertical.min(after_horizontal),
        }
    }
}

/// The fewest moves of two kinds, which take turns, that have so many of the first kind and of the second.
#[inline]
fn in_turns(first: u32, second: u32) -> u32 {
    (2 * first).saturating_sub(1).max(2 * second)
}
