//! A large board, laid out so that a move is quick to make and to take back.

use crate::puzzle::{Metric, Move, Problem};

/// About the length of a solution that has made so many moves, and has sorted the board coarsely
/// down to this Manhattan distance.
pub(crate) fn likely_length(metric: Metric, moves: usize, manhattan: u32) -> usize {
    moves + manhattan as usize * if metric == Metric::Single { 5 } else { 4 }
}

/// `128 * (row + 1) + (column + 1)`, which leaves a wall all round the board.
pub(super) type Cell = u16;
const CELLS: usize = 128 * 128;
pub(super) const WALL: Cell = 0;
/// Stands for the home of a tile that does not matter.
pub(super) const FREE: Cell = 1;
pub(super) const STEPS: [i16; 4] = [-128, -1, 1, 128];

pub(super) fn lines(cell: Cell) -> [i32; 2] {
    [i32::from(cell / 128), i32::from(cell % 128)]
}

fn offset(from: Cell, to: Cell) -> [i32; 2] {
    [0, 1].map(|axis| (lines(to)[axis] - lines(from)[axis]) * i32::from(to != FREE))
}

pub(super) fn steps(from: Cell, to: Cell) -> i32 {
    offset(from, to).map(i32::abs).iter().sum()
}

pub(super) fn square(from: Cell, to: Cell) -> i32 {
    offset(from, to).map(|part| part * part).iter().sum()
}

#[derive(Clone)]
pub(super) struct WalledBoard {
    /// By cell.
    homes: Box<[Cell; CELLS]>,
    pub blank: Cell,
    /// The last moves made on it.
    pub path: u64,
}

impl WalledBoard {
    pub fn home(&self, cell: Cell) -> Cell {
        self.homes[usize::from(cell) % CELLS]
    }

    pub fn play(&mut self, direction: u64) {
        let from = self.blank.wrapping_add_signed(STEPS[direction as usize % 4]);
        self.homes[usize::from(self.blank) % CELLS] = self.home(from);
        self.blank = from;
    }

    /// Takes back moves and makes others, until it is at the end of a path of the same length.
    pub fn go_to(&mut self, path: u64) {
        let differing = (u64::BITS - (self.path ^ path).leading_zeros()).div_ceil(2);
        // A direction's opposite is its complement.
        (0..differing).for_each(|age| self.play(!self.path >> (2 * age)));
        (0..differing).rev().for_each(|age| self.play(path >> (2 * age)));
        self.path = path;
    }
}

/// The board after the moves that all nodes agree on.
pub(super) struct Committed {
    pub board: WalledBoard,
    pub sides: [i32; 2],
    pub moves: Vec<Move>,
    metric: Metric,
    /// Of the moves, in that metric.
    length: usize,
    /// How many tiles matter. The sums are of their distances.
    pub tiles: i32,
    pub manhattan: i32,
    pub squares: i32,
    /// For each row, the sum of the rows that its tiles have to go, and the same for the columns.
    pub flows: [[i32; 128]; 2],
}

impl Committed {
    pub fn new(problem: &Problem) -> Self {
        let size = problem.size();
        let cell = |cell: usize| (128 * (cell / size.cols() + 1) + cell % size.cols() + 1) as Cell;
        let board =
            WalledBoard { homes: Box::new([WALL; _]), blank: cell(problem.blank()), path: 0 };
        let (sides, flows) = ([size.rows() as i32, size.cols() as i32], [[0; _]; 2]);
        let mut committed = Self {
            board,
            sides,
            moves: Vec::new(),
            metric: problem.target().metric,
            length: 0,
            tiles: problem.required().count() as i32,
            manhattan: 0,
            squares: 0,
            flows,
        };
        (0..size.cells()).for_each(|own| committed.board.homes[usize::from(cell(own))] = FREE);
        for (own, home) in problem.required() {
            committed.board.homes[usize::from(cell(own))] = cell(home);
            committed.count(cell(own), 1);
        }
        committed
    }

    pub fn likely_length(&self) -> usize {
        likely_length(self.metric, self.length, self.manhattan as u32)
    }

    /// The root of the mean square of the tiles' distances along one axis.
    pub fn spread(&self) -> f64 {
        (f64::from(self.squares) / f64::from(2 * self.tiles)).sqrt()
    }

    fn count(&mut self, cell: Cell, sign: i32) {
        let home = self.board.home(cell);
        self.manhattan += sign * steps(cell, home);
        self.squares += sign * square(cell, home);
        for (axis, line) in lines(cell).into_iter().enumerate() {
            self.flows[axis][line as usize] += sign * offset(cell, home)[axis];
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
