//! The moves that all nodes of a beam agree on, and sums over the board that they leave.

use super::{
    board::{Cell, STRIDE, WalledBoard, Way, cell_at, lines},
    guess::slope,
};
use crate::puzzle::{Metric, Move, Problem};

pub(super) struct Committed {
    pub board: WalledBoard,
    pub sides: [usize; 2],
    pub moves: Vec<Move>,
    pub metric: Metric,
    /// Of the moves, in that metric.
    pub length: usize,
    /// How many tiles matter. The sums are of their distances.
    pub tiles: usize,
    pub manhattan: i32,
    first_manhattan: i32,
    squares: i32,
    /// For each row, the steps of the tiles that belong there, and the same for the columns.
    pub by_home_line: [[i32; STRIDE]; 2],
    /// For each row, what the tiles in it would gain by a step down, and the same for the columns.
    pub flows: [[i32; STRIDE]; 2],
}

impl Committed {
    pub fn new(problem: &Problem) -> Self {
        let sides = [problem.size().rows(), problem.size().cols()];
        let mut committed = Self {
            board: WalledBoard::new(problem),
            sides,
            moves: Vec::new(),
            metric: problem.target().metric,
            length: 0,
            tiles: problem.required().count(),
            manhattan: 0,
            first_manhattan: problem.manhattan() as i32,
            squares: 0,
            by_home_line: [[0; _]; 2],
            flows: [[0; _]; 2],
        };
        for row in 1..=sides[0] {
            (1..=sides[1]).for_each(|col| committed.count(cell_at([row, col]), 1));
        }
        committed
    }

    /// The steps that the moves have brought the tiles nearer home.
    pub fn gained(&self) -> i32 {
        self.first_manhattan - self.manhattan
    }

    pub fn cells(&self) -> usize {
        self.sides[0] * self.sides[1]
    }

    /// The share of the cells whose tiles matter. The windows know nothing of free tiles, so their
    /// weights fall with it.
    pub fn density(&self) -> f64 {
        self.tiles as f64 / self.cells() as f64
    }

    /// The root of the mean square of the tiles' distances along one axis.
    pub fn spread(&self) -> f64 {
        (f64::from(self.squares) / (2 * self.tiles) as f64).sqrt()
    }

    fn count(&mut self, cell: Cell, sign: i32) {
        let home = self.board.home(cell);
        let way = Way::new(cell, home);
        self.manhattan += sign * way.steps();
        self.squares += sign * way.square();
        for axis in 0..2 {
            self.by_home_line[axis][lines(home)[axis]] += sign * way.steps();
            self.flows[axis][lines(cell)[axis]] += sign * slope(way.0[axis]);
        }
    }

    pub fn play(&mut self, direction: u64) {
        let to = self.board.blank;
        self.board.play(direction);
        self.count(self.board.blank, -1);
        self.count(to, 1);
        let step = Move::ALL[direction as usize];
        self.length +=
            usize::from(self.metric == Metric::Single || self.moves.last() != Some(&step));
        self.moves.push(step);
    }
}
