use std::str::FromStr;

use super::{Board, BoardError, Goal, Puzzle};

/// A way to rearrange a whole goal. Such boards are among the farthest from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GoalImage {
    /// `turned-90`: a quarter turn clockwise.
    Turned90,
    /// `turned-180`: a half turn.
    Turned180,
    /// `transposed`: rows become columns.
    Transposed,
    /// `reversed`: the tiles in the opposite order, with the blank at home.
    Reversed,
}

impl GoalImage {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Turned90, Self::Turned180, Self::Transposed, Self::Reversed];

    /// What it is parsed from.
    pub fn name(self) -> &'static str {
        ["turned-90", "turned-180", "transposed", "reversed"][self as usize]
    }

    /// That image of a goal, which is solvable, and whether the two highest tiles had to be swapped for
    /// that. A quarter turn and a transposition need a square.
    ///
    /// ```
    /// use tilebase::{Goal, GoalImage};
    ///
    /// let (board, is_swapped) = GoalImage::Turned180.of(&Goal::Last.board("3x3".parse()?)?)?;
    /// assert_eq!((board.to_string().as_str(), is_swapped), ("0 8 7/6 5 4/3 2 1", false));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn of(self, goal: &Board) -> Result<(Board, bool), BoardError> {
        self.of_puzzle(&Puzzle::solved(goal.size(), &Goal::Board(goal.clone()))?)
    }

    /// The same of a puzzle's goal. Where tiles look alike, a swap is seldom needed.
    pub fn of_puzzle(self, puzzle: &Puzzle) -> Result<(Board, bool), BoardError> {
        let goal = puzzle.target();
        let (size, last) = (goal.size(), goal.size().cells() - 1);
        let missing = BoardError::NoImage { image: self.name(), size };
        let source = |cell: usize| match (self, size.row_col(cell)) {
            (Self::Turned90, (row, col)) => (size.cols() - 1 - col) * size.cols() + row,
            (Self::Transposed, (row, col)) => col * size.cols() + row,
            (Self::Turned180 | Self::Reversed, _) => last - cell,
        };
        if !size.is_square() && matches!(self, Self::Turned90 | Self::Transposed) {
            return Err(missing);
        }
        let mut tiles: Vec<_> = (0..=last).map(|cell| goal.tiles()[source(cell)]).collect();
        if self == Self::Reversed {
            tiles.retain(|&tile| tile != 0);
            tiles.insert(goal.blank(), 0);
        }
        for is_swapped in [false, true] {
            let board = Board::from_permutation(size, tiles.clone());
            if puzzle.with_board(board.clone()).is_solvable() {
                return Ok((board, is_swapped));
            }
            let highest = tiles.iter_mut().filter(|tile| usize::from(**tile) + 1 >= last);
            highest.for_each(|tile| *tile = (2 * last - 1) as u16 - *tile);
        }
        Err(missing)
    }
}

impl FromStr for GoalImage {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|image| image.name() == name);
        known.ok_or_else(|| format!("`{name}` is none of {}", Self::ALL.map(Self::name).join(", ")))
    }
}
