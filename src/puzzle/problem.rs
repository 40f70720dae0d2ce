use super::{Board, BoardError, Goal, Move, Size, board::invert};

/// A board together with the goal it should reach.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    board: Board,
    goal: Goal,
    target: Board,
}

impl Puzzle {
    /// Fails if the goal is a board of another size.
    pub fn new(board: Board, goal: Goal) -> Result<Self, BoardError> {
        Ok(Self { target: goal.board(board.size())?, board, goal })
    }

    /// The starting board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The goal, as it was given.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// The goal as a board.
    pub fn target(&self) -> &Board {
        &self.target
    }

    /// Whether any sequence of moves reaches the goal.
    pub fn is_solvable(&self) -> bool {
        self.position().is_solvable()
    }

    /// Whether `moves` stay on the board and end at the goal.
    pub fn is_solved_by(&self, moves: &[Move]) -> bool {
        self.board.after(moves).is_ok_and(|end| end == self.target)
    }

    /// The named goals that this board can reach.
    pub fn reachable_goals(&self) -> impl Iterator<Item = Goal> {
        Goal::NAMED.into_iter().filter(|goal| {
            Self::new(self.board.clone(), goal.clone()).is_ok_and(|puzzle| puzzle.is_solvable())
        })
    }

    pub(crate) fn position(&self) -> Position {
        let places = self.target.places();
        Position {
            size: self.board.size(),
            homes: self.board.tiles().iter().map(|&tile| places[usize::from(tile)]).collect(),
            blank: self.board.blank(),
        }
    }
}

impl AsRef<Self> for Puzzle {
    fn as_ref(&self) -> &Self {
        self
    }
}

/// A puzzle with the tiles' numbers forgotten: each tile is named by its *home*, the cell where
/// the goal has it. Searches and tables see only this, so they serve every goal alike.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub size: Size,
    /// The home of whatever stands on each cell, the blank included.
    pub homes: Vec<u16>,
    pub blank: usize,
}

impl Position {
    pub fn blank_home(&self) -> usize {
        self.homes[self.blank].into()
    }

    /// The cell of each tile, by home.
    pub fn places(&self) -> Vec<u16> {
        invert(&self.homes)
    }

    /// Start and goal swapped. Its solutions, walked from the other end, solve `self`.
    pub fn reversed(&self) -> Self {
        Self { size: self.size, homes: self.places(), blank: self.blank_home() }
    }

    /// The moves must stay on the board.
    pub fn after(&self, moves: &[Move]) -> Self {
        let mut after = self.clone();
        for &direction in moves {
            let target = self.size.step(after.blank, direction).expect("on the board");
            after.homes.swap(std::mem::replace(&mut after.blank, target), target);
        }
        after
    }

    /// Cell and home of every tile but the blank.
    pub fn tiles(&self) -> impl Iterator<Item = (usize, usize)> {
        let cells = self.homes.iter().map(|&home| usize::from(home)).enumerate();
        cells.filter(|&(cell, _)| cell != self.blank)
    }

    pub fn manhattan(&self) -> u32 {
        self.tiles().map(|(cell, home)| self.size.distance(cell, home) as u32).sum()
    }

    /// Every move changes the blank's colour, so all solutions have this length modulo two.
    pub fn length_parity(&self) -> u32 {
        self.size.distance(self.blank, self.blank_home()) as u32 % 2
    }

    pub fn is_solvable(&self) -> bool {
        if self.size.is_line() {
            return self.tiles().map(|(_, home)| home).is_sorted();
        }
        // A move is one swap, so the swaps that sort the board must match the length's parity.
        let mut homes = self.homes.clone();
        let mut swaps = 0;
        for cell in 0..homes.len() {
            while usize::from(homes[cell]) != cell {
                let home = homes[cell].into();
                homes.swap(cell, home);
                swaps += 1;
            }
        }
        swaps % 2 == self.length_parity()
    }
}
