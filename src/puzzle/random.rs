use rand::{
    RngExt, SeedableRng,
    seq::{IteratorRandom, SliceRandom},
};
use rand_chacha::ChaCha8Rng;

use super::{Board, BoardError, Goal, Puzzle, Size};

/// An endless, seeded stream of solvable boards, uniformly random unless told to
/// [`walk`](Self::walk).
#[derive(Clone, Debug)]
pub struct RandomBoards {
    goal: Board,
    walk: Option<u64>,
    rng: ChaCha8Rng,
}

impl RandomBoards {
    /// Boards that can reach `goal`. The same seed gives the same boards on every machine.
    pub fn new(size: Size, goal: &Goal, seed: u64) -> Result<Self, BoardError> {
        Ok(Self { goal: goal.board(size)?, walk: None, rng: ChaCha8Rng::seed_from_u64(seed) })
    }

    /// Scrambles the goal by this many random moves instead. No move undoes the one before,
    /// except at the end of a single row or column.
    #[must_use]
    pub fn walk(mut self, moves: u64) -> Self {
        self.walk = Some(moves);
        self
    }

    fn scrambled(&mut self, moves: u64) -> Board {
        let size = self.goal.size();
        let mut tiles = self.goal.tiles().to_vec();
        let (mut blank, mut previous) = (self.goal.blank(), usize::MAX);
        for _ in 0..moves {
            let onward = size.neighbours(blank).map(|(_, cell)| cell).filter(|&c| c != previous);
            let next = onward.choose(&mut self.rng).unwrap_or(previous);
            tiles.swap(blank, next);
            (previous, blank) = (blank, next);
        }
        Board::from_permutation(size, tiles)
    }

    fn uniform(&mut self) -> Board {
        let size = self.goal.size();
        let mut tiles = self.goal.tiles().to_vec();
        if size.is_line() {
            tiles.remove(self.goal.blank());
            tiles.insert(self.rng.random_range(0..size.cells()), 0);
            return Board::from_permutation(size, tiles);
        }
        loop {
            tiles.shuffle(&mut self.rng);
            let board = Board::from_permutation(size, tiles.clone());
            let puzzle = Puzzle::new(board.clone(), Goal::Board(self.goal.clone()));
            if puzzle.is_ok_and(|puzzle| puzzle.is_solvable()) {
                return board;
            }
        }
    }
}

impl Iterator for RandomBoards {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        Some(match self.walk {
            Some(moves) => self.scrambled(moves),
            None => self.uniform(),
        })
    }
}
