//! Small puzzles whose true distances are known.

use tilebase::{
    Board, ColourGrid, Colours, Goal, Heuristic, Metric, Only, Options, Puzzle, Request, Solution,
    Status,
};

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

    /// The tiles of cells with one label look alike. Some labels may be `free`: those tiles do not matter.
    pub fn coloured(
        size: &str,
        goal: &Goal,
        metric: Metric,
        labels: &[usize],
        free: &[usize],
    ) -> Self {
        let target = goal.board(size.parse().unwrap()).unwrap();
        let cell_of = |tile: u16| target.tiles().iter().position(|&own| own == tile).unwrap();
        let label =
            |tile: u16| Some(labels[cell_of(tile)]).filter(|own| tile != 0 && !free.contains(own));
        let marks = target
            .tiles()
            .iter()
            .map(|&tile| if tile == 0 { "_".into() } else { labels[cell_of(tile)].to_string() });
        let colours = Colours::Grid(ColourGrid::new(target.size(), marks.collect()).unwrap());
        let mut solved = Puzzle::new(target.clone(), goal.clone())
            .unwrap()
            .with_metric(metric)
            .with_colours(&colours)
            .unwrap();
        if !free.is_empty() {
            let only = target.tiles().iter().copied().filter(|&tile| label(tile).is_some());
            solved = solved.with_only(&Only::Tiles(only.collect())).unwrap();
        }
        // Each cell in turn takes every tile that may end on it.
        let mut goals = vec![Vec::new()];
        for &wanted in target.tiles() {
            let with = |start: &Vec<u16>| {
                let left = target
                    .tiles()
                    .iter()
                    .filter(|&&tile| !start.contains(&tile) && label(tile) == label(wanted));
                Vec::from_iter(left.map(|&tile| [&start[..], &[tile]].concat()))
            };
            goals = goals.iter().flat_map(with).collect();
        }
        Self { solved, distances: oracle::distances_to(goals, target.size().cols(), metric) }
    }

    /// Solves each, and compares it with the true distance.
    pub fn check_all(&self, puzzles: Vec<Puzzle>, request: &Request) {
        let (folder, mut left) = (tempfile::tempdir().unwrap(), puzzles.len());
        let compare = |puzzle: Puzzle, solution: Solution| {
            let distance = self.distances.get(puzzle.board().tiles()).map(|known| known.0);
            let status = distance.map_or(Status::Unsolvable, |_| Status::Optimal);
            assert_eq!((solution.status, solution.length()), (status, distance), "{puzzle:?}");
            assert_eq!(solution.lower_bound.map(|bound| bound as usize), distance);
            left -= 1;
        };
        crate::solve_batch(&mut crate::solver(&folder, Options::new()), request, puzzles, compare);
        assert_eq!(left, 0);
    }

    pub fn puzzle(&self, tiles: &[u16]) -> Puzzle {
        let board = Board::new(self.solved.board().size(), tiles.to_vec()).unwrap();
        let puzzle = Puzzle::new(board, self.solved.goal().clone()).unwrap();
        let puzzle = puzzle.with_metric(self.solved.metric());
        let puzzle =
            self.solved.colours().into_iter().try_fold(puzzle, Puzzle::with_colours).unwrap();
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
