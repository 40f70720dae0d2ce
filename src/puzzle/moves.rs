use std::fmt;

/// The direction in which the **blank** moves. Searches try them in the order given here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Move {
    /// `U`: the tile above the blank slides down.
    Up,
    /// `L`: the tile left of the blank slides right.
    Left,
    /// `R`: the tile right of the blank slides left.
    Right,
    /// `D`: the tile below the blank slides up.
    Down,
}

impl Move {
    /// All four, in that order.
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    /// The move that undoes this one, which is also the direction the tile slides in.
    pub fn opposite(self) -> Self {
        Self::ALL[3 - self as usize]
    }

    /// `U`, `L`, `R` or `D`.
    pub fn letter(self) -> char {
        ['U', 'L', 'R', 'D'][self as usize]
    }

    /// The move with this [`letter`](Self::letter), which is in upper case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter)
    }

    /// Writes a letter for each move.
    pub fn letters(moves: &[Self]) -> String {
        let letters = moves.iter().map(|direction| direction.letter() as u8).collect();
        String::from_utf8(letters).expect("they are ASCII")
    }

    #[inline(always)]
    pub(crate) fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// The path, walked from its other end if it was found by a search from the goal.
    pub(crate) fn oriented(path: &[Self], is_reversed: bool) -> Vec<Self> {
        if is_reversed { path.iter().rev().map(|m| m.opposite()).collect() } else { path.to_vec() }
    }

    /// Adds this move to a path, or takes off the one that it undoes.
    pub(crate) fn add_to(self, path: &mut Vec<Self>) {
        if path.pop_if(|last| *last == self.opposite()).is_none() {
            path.push(self);
        }
    }

    /// One path and then the other, without any step that the next undoes.
    pub(crate) fn joined(first: &[Self], second: &[Self]) -> Vec<Self> {
        let mut path = Vec::with_capacity(first.len() + second.len());
        first.iter().chain(second).for_each(|step| step.add_to(&mut path));
        path
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.letter())
    }
}
