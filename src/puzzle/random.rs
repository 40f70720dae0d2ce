use rand::{
    RngExt, SeedableRng,
    seq::{IteratorRandom, SliceRandom},
};
use rand_chacha::ChaCha8Rng;

use super::{Board, BoardError, Goal, Metric, Puzzle, Size};

/// An endless, seeded stream of solvable boards, uniformly random unless told to
/// [`walk`](Self::walk).
#[derive(Clone, Debug)]
pub struct RandomBoards {
    pub(crate) goal: Board,
    /// As it was given.
    stated: Goal,
    walk: Option<u64>,
    pub(crate) metric: Metric,
    pub(crate) rng: ChaCha8Rng,
}

impl RandomBoards {
    /// Boards that can reach `goal`. The same seed gives the same boards on every machine.
    pub fn new(size: Size, goal: &Goal, seed: u64) -> Result<Self, BoardError> {
        let rng = ChaCha8Rng::seed_from_u64(seed);
        Ok(Self {
            goal: goal.board(size)?,
            stated: goal.clone(),
            walk: None,
            metric: Metric::Single,
            rng,
        })
    }

    /// Scrambles the goal by this many random moves instead. No move undoes the one before,
    /// except at the end of a single row or column.
    #[must_use]
    pub fn walk(mut self, moves: u64) -> Self {
        self.walk = Some(moves);
        self
    }

    /// The metric of a [`walk`](Self::walk)'s moves, and of [distances](crate::Call::boards_at).
    /// Under [`Metric::Multi`], a walk takes turns between rows and columns.
    #[must_use]
    pub fn metric(mut self, metric: Metric) -> Self {
        self.metric = metric;
        self
    }

    /// Its goal, as a puzzle that is solved already.
    pub(crate) fn solved(&self) -> Puzzle {
        let solved = Puzzle::new(self.goal.clone(), self.stated.clone());
        solved.expect("the goal has its own size").with_metric(self.metric)
    }

    pub(crate) fn walked(&mut self, moves: u64) -> Board {
        match self.metric {
            Metric::Single => self.scrambled(moves),
            Metric::Multi => self.scrambled_by_lines(moves),
        }
    }

    fn scrambled_by_lines(&mut self, moves: u64) -> Board {
        let (size, cols) = (self.goal.size(), self.goal.size().cols());
        let (mut tiles, mut blank) = (self.goal.tiles().to_vec(), self.goal.blank());
        let mut is_vertical: bool = self.rng.random();
        for _ in 0..moves {
            is_vertical = cols == 1 || size.rows() > 1 && !is_vertical;
            let (row, col) = size.row_col(blank);
            let (at, side, step) =
                if is_vertical { (row, size.rows(), cols) } else { (col, cols, 1) };
            let end = blank - at * step + (at + self.rng.random_range(1..side)) % side * step;
            while blank != end {
                let next = if end < blank { blank - step } else { blank + step };
                tiles.swap(std::mem::replace(&mut blank, next), next);
            }
        }
        Board::from_permutation(size, tiles)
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
            Some(moves) => self.walked(moves),
            None => self.uniform(),
        })
    }
}
