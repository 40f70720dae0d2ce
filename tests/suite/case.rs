//! Small puzzles whose true distances are known.

use tilebase::{Board, Goal, Heuristic, Metric, Only, Puzzle, Request};

use crate::oracle;

pub const METRICS: [Metric; 2] = [Metric::Single, Metric::Multi];

/// One size, goal, metric and choice of tiles, with the true distances.
pub struct Case {
    pub solved: Puzzle,
    pub distances: oracle::Distances,
}

impl Case {
    pub fn new(size: &str, goal: &Goal, metric: Metric, only: Option<Vec<u16>>) -> Self {
        let target = goal.board(size.parse().unwrap()).unwrap();
        let mut solved = Puzzle::new(target.clone(), goal.clone()).unwrap().with_metric(metric);
        let mut goals = vec![target.tiles().to_vec()];
        if let Some(only) = only {
            let is_right = |(tile, wanted): (&u16, &u16)| tile == wanted || !only.contains(wanted);
            goals = oracle::all_boards(target.size().cells());
            goals.retain(|tiles| tiles.iter().zip(target.tiles()).all(is_right));
            solved = solved.with_only(&Only::Tiles(only)).unwrap();
        }
        Self { solved, distances: oracle::distances_to(goals, target.size().cols(), metric) }
    }

    pub fn puzzle(&self, tiles: &[u16]) -> Puzzle {
        let board = Board::new(self.solved.board().size(), tiles.to_vec()).unwrap();
        let puzzle = Puzzle::new(board, self.solved.goal().clone()).unwrap();
        let puzzle = puzzle.with_metric(self.solved.metric());
        match self.solved.only() {
            Some(only) => puzzle.with_only(&Only::Tiles(only.to_vec())).unwrap(),
            None => puzzle,
        }
    }

    /// One board in so many, solvable or not.
    pub fn puzzles(&self, one_in: usize) -> Vec<Puzzle> {
        let boards = oracle::all_boards(self.solved.board().size().cells());
        boards.iter().step_by(one_in).map(|tiles| self.puzzle(tiles)).collect()
    }
}

pub fn named(heuristic: &str) -> Request {
    Request::new().heuristic(heuristic.parse::<Heuristic>().unwrap())
}

pub fn colourings() -> Request {
    named(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/colourings-v1.toml"))
}
