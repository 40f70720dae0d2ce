//! A puzzle as its user states it.

use super::{Board, BoardError, Goal, Metric, Move, Numbering, Only, Position, Problem, Target};

/// A board together with the goal it should reach.
///
/// ```
/// use tilebase::{Goal, Metric, Only, Options, Puzzle, Solver};
///
/// let puzzle = Puzzle::new("4 1 3/7 2 5/0 8 6".parse()?, Goal::Last)?;
/// let first_row = puzzle.with_metric(Metric::Multi).with_only(&Only::Row)?;
/// assert_eq!(Solver::new(Options::new())?.solve(&first_row)?.length(), Some(3));
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    board: Board,
    goal: Goal,
    target: Board,
    metric: Metric,
    only: Option<Vec<u16>>,
    known: Option<Vec<Move>>,
    numbering: Numbering,
}

impl Puzzle {
    /// Fails if the goal is a board of another size.
    pub fn new(board: Board, goal: Goal) -> Result<Self, BoardError> {
        let target = goal.board(board.size())?;
        let (metric, numbering) = Default::default();
        Ok(Self { target, board, goal, metric, only: None, known: None, numbering })
    }

    /// The same puzzle, with the numbers that its user has for the tiles. Results are written in
    /// them, and [`with_only`](Self::with_only) reads them.
    #[must_use]
    pub fn with_numbering(self, numbering: Numbering) -> Self {
        Self { numbering, ..self }
    }

    /// The same puzzle, with its moves counted in this metric. Default: [`Metric::Single`].
    #[must_use]
    pub fn with_metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// The same puzzle, solved as soon as some of its tiles are in their goal cells. Fails if a
    /// listed tile is not on the board, or is listed twice.
    pub fn with_only(self, only: &Only) -> Result<Self, BoardError> {
        let mut puzzle = Self { only: Some(only.tiles(&self.target, self.numbering)?), ..self };
        puzzle.known = puzzle.known.take().filter(|moves| puzzle.is_solved_by(moves));
        Ok(puzzle)
    }

    /// The same puzzle, with a solution that a solver starts from and only improves on. Fails unless
    /// the moves solve it, so give [`with_only`](Self::with_only) first.
    ///
    /// Hints under a time limit need this. A fresh search after each move can lead round in circles,
    /// but one that knows the rest of the last solution cannot. `examples/hints.rs` has the loop.
    pub fn with_known(self, moves: Vec<Move>) -> Result<Self, BoardError> {
        self.end_of(&moves)?;
        if !self.is_solved_by(&moves) {
            return Err(BoardError::NoSolution);
        }
        Ok(Self { known: Some(moves), ..self })
    }

    /// The starting board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The goal, as it was given.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// The numbers that its user has for the tiles.
    pub fn numbering(&self) -> Numbering {
        self.numbering
    }

    /// The goal's name, or its board in those numbers.
    pub fn written_goal(&self) -> String {
        match &self.goal {
            Goal::Board(board) => self.numbering.board(board).to_string(),
            named => named.to_string(),
        }
    }

    /// The goal as a board.
    pub fn target(&self) -> &Board {
        &self.target
    }

    /// What counts as one move.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The tiles that have to reach their goal cells, in ascending order, if they were chosen.
    pub fn only(&self) -> Option<&[u16]> {
        self.only.as_deref()
    }

    /// The solution that was given to [`with_known`](Self::with_known).
    pub fn known(&self) -> Option<&[Move]> {
        self.known.as_deref()
    }

    /// Whether any sequence of moves reaches the goal.
    pub fn is_solvable(&self) -> bool {
        self.problem().is_solvable()
    }

    /// Whether `moves` stay on the board and end at the goal.
    pub fn is_solved_by(&self, moves: &[Move]) -> bool {
        self.board.after(moves).is_ok_and(|end| self.is_solved_at(&end))
    }

    pub(crate) fn is_solved_at(&self, end: &Board) -> bool {
        let mut cells = end.tiles().iter().zip(self.target.tiles());
        cells.all(|(&is, &wanted)| is == wanted || !self.requires(wanted))
    }

    /// The named goals that this board can reach.
    pub fn reachable_goals(&self) -> impl Iterator<Item = Goal> {
        Goal::NAMED.into_iter().filter(|goal| {
            Self::new(self.board.clone(), goal.clone()).is_ok_and(|puzzle| puzzle.is_solvable())
        })
    }

    /// The board after some steps.
    pub(crate) fn end_of(&self, steps: &[Move]) -> Result<Board, BoardError> {
        self.board.after(steps).map_err(BoardError::LeavesBoard)
    }

    /// Whether a tile has to reach its goal cell.
    pub(crate) fn requires(&self, tile: u16) -> bool {
        self.only.as_ref().is_none_or(|only| only.binary_search(&tile).is_ok())
    }

    /// Whether only some tiles have to.
    pub(crate) fn is_partial(&self) -> bool {
        self.only.as_ref().is_some_and(|only| only.len() + 1 < self.board.size().cells())
    }

    /// Whether it counts single moves to one goal board.
    pub(crate) fn is_standard(&self) -> bool {
        self.metric == Metric::Single && !self.is_partial()
    }

    /// Its goal as searches see it.
    pub(crate) fn goal_set(&self) -> Target {
        let is_free = || self.target.tiles().iter().map(|&tile| !self.requires(tile)).collect();
        let is_free = self.is_partial().then(is_free);
        Target::new(self.board.size(), self.target.blank(), self.metric, is_free)
    }

    pub(crate) fn problem(&self) -> Problem {
        self.problem_of(&self.board)
    }

    /// That of another board of its size.
    pub(crate) fn problem_of(&self, board: &Board) -> Problem {
        Problem::new(self.homes(board), self.goal_set())
    }

    /// It must be [standard](Self::is_standard).
    pub(crate) fn position(&self) -> Position {
        assert!(self.is_standard(), "a position is for single moves to one goal board");
        self.homes(&self.board)
    }

    fn homes(&self, board: &Board) -> Position {
        let places = self.target.places();
        Position {
            size: board.size(),
            homes: board.tiles().iter().map(|&tile| places[usize::from(tile)]).collect(),
            blank: board.blank(),
        }
    }
}
