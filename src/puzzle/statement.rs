//! A puzzle as its user states it.

use std::{cell::LazyCell, sync::Arc};

use super::{
    Board, BoardError, Colours, Goal, Label, Metric, Move, Numbering, Only, Position, Problem,
    Size, Target, sort_by_rank,
};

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
    /// What the metric, the chosen tiles and the colours make of that.
    goal_set: Target,
    only: Option<Vec<u16>>,
    colours: Option<Arc<Colours>>,
    known: Option<Vec<Move>>,
    numbering: Numbering,
}

impl Puzzle {
    /// Fails if the goal is a board of another size.
    pub fn new(board: Board, goal: Goal) -> Result<Self, BoardError> {
        let target = goal.board(board.size())?;
        let ((metric, only, colours, known), numbering) = (Default::default(), goal.numbering());
        let goal_set = Target::whole(board.size(), target.blank(), metric);
        let puzzle = Self { target, board, goal, goal_set, only, colours, known, numbering };
        if puzzle.goal.is_labelled() { puzzle.recoloured() } else { Ok(puzzle) }
    }

    /// The puzzle whose board is its goal.
    pub fn solved(size: Size, goal: &Goal) -> Result<Self, BoardError> {
        Self::new(goal.board(size)?, goal.clone())
    }

    /// The same puzzle, with the numbers that its user has for the tiles. Results are written in
    /// them, and [`with_only`](Self::with_only) reads them. A labelled goal keeps its own.
    #[must_use]
    pub fn with_numbering(self, numbering: Numbering) -> Self {
        if self.goal.is_labelled() { self } else { Self { numbering, ..self } }
    }

    /// The same puzzle, with its moves counted in this metric. Default: [`Metric::Single`].
    #[must_use]
    pub fn with_metric(self, metric: Metric) -> Self {
        Self { goal_set: self.goal_set.with_metric(metric), ..self }
    }

    /// The same puzzle, solved as soon as some of its tiles are in their goal cells. Fails if a
    /// listed tile is not on the board, is listed twice, or looks like one that is not listed.
    pub fn with_only(self, only: &Only) -> Result<Self, BoardError> {
        Self { only: Some(only.tiles(&self.target, &self.numbering)?), ..self }.recoloured()
    }

    /// The same puzzle, solved as soon as every tile is on a goal cell of its colour. Fails if a grid does
    /// not fit the goal.
    ///
    /// ```
    /// use tilebase::{Colours, Goal, Options, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::new("3 1 2/6 5 4/8 0 7".parse()?, Goal::Last)?;
    /// let by_rows = puzzle.with_colours(&Colours::Rows)?;
    /// assert_eq!(Solver::new(Options::new())?.solve(&by_rows)?.length(), Some(1));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn with_colours(self, colours: &Colours) -> Result<Self, BoardError> {
        Self { colours: Some(Arc::new(colours.clone())), ..self }.recoloured()
    }

    /// Brings the goal set up to date with the chosen tiles, the labels and the colours.
    fn recoloured(mut self) -> Result<Self, BoardError> {
        let (goal, blank_home) = (&self.target, self.goal_set.blank_home);
        let shown = |home: usize| self.numbering.label(goal.tiles()[home]);
        let mut alike = self.goal_set.coloured(shown);
        if let Some(colours) = &self.colours {
            let own = colours.labels(goal)?;
            if let Some(home) = (0..own.len()).find(|&home| own[home] != own[alike.colour(home)]) {
                return Err(BoardError::SplitLabel(shown(home)));
            }
            alike = alike.coloured(|home| (home != blank_home).then_some(own[home]));
        }
        let is_free = |home: usize| !self.requires(goal.tiles()[home]);
        if (0..goal.size().cells()).any(|home| is_free(home) != is_free(alike.colour(home))) {
            return Err(BoardError::PartOfColour);
        }
        self.goal_set =
            alike.coloured(|home| if is_free(home) { blank_home } else { alike.colour(home) });
        self.known = self.known.take().filter(|moves| self.is_solved_by(moves));
        Ok(self)
    }

    /// The same question about another board of its size.
    pub(crate) fn with_board(&self, board: Board) -> Self {
        Self { board, known: None, ..self.clone() }
    }

    /// The same board and goal, with every tile told apart and wanted at home.
    pub(crate) fn uncoloured(&self) -> Self {
        let (board, goal) = (self.board.clone(), Goal::Board(self.target.clone()));
        Self::new(board, goal).expect("they have one size").with_metric(self.metric())
    }

    /// The same puzzle, with a solution that a solver starts from and only improves on. Fails unless
    /// the moves solve it, so give [`with_only`](Self::with_only) and [`with_colours`](Self::with_colours) first.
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

    /// The numbers or labels that its user has for the tiles.
    pub fn numbering(&self) -> &Numbering {
        &self.numbering
    }

    /// The goal's name, or its board in those numbers.
    pub fn written_goal(&self) -> String {
        match &self.goal {
            Goal::Board(board) => self.numbering.board(board).to_string(),
            named => named.to_string(),
        }
    }

    /// The board in those numbers.
    pub fn written_board(&self) -> String {
        self.numbering.line(&self.board, '/')
    }

    /// [`only`](Self::only) in those numbers, each once.
    pub fn written_only(&self) -> Option<Vec<Label>> {
        let mut labels = self.numbering.labels(self.only()?);
        sort_by_rank(&mut labels, |label| label.rank());
        labels.dedup();
        Some(labels)
    }

    /// The goal as a board.
    pub fn target(&self) -> &Board {
        &self.target
    }

    /// What counts as one move.
    pub fn metric(&self) -> Metric {
        self.goal_set.metric
    }

    /// The tiles that have to reach their goal cells, in ascending order, if they were chosen.
    pub fn only(&self) -> Option<&[u16]> {
        self.only.as_deref()
    }

    /// The colours that were given to [`with_colours`](Self::with_colours).
    pub fn colours(&self) -> Option<&Colours> {
        self.colours.as_deref()
    }

    /// For each tile, from the blank on: a number that it shares with those whose goal cells it may end on.
    /// The tiles that do not matter have the blank's.
    pub fn tile_colours(&self) -> Vec<u16> {
        self.target.places().iter().map(|&home| self.goal_set.colour(home.into()) as u16).collect()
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
        let colours = LazyCell::new(|| self.tile_colours());
        let are_alike = |a: u16, b: u16| {
            !self.goal_set.is_whole() && colours[usize::from(a)] == colours[usize::from(b)]
        };
        end.tiles()
            .iter()
            .zip(self.target.tiles())
            .all(|(&is, &wanted)| is == wanted || are_alike(is, wanted))
    }

    /// The named goals that this board can reach. One with labels reaches none.
    pub fn reachable_goals(&self) -> impl Iterator<Item = Goal> {
        Goal::NAMED.into_iter().filter(|goal| {
            !self.goal.is_labelled()
                && Self::new(self.board.clone(), goal.clone())
                    .is_ok_and(|puzzle| puzzle.is_solvable())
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

    /// Whether it counts single moves to one goal board.
    pub(crate) fn is_standard(&self) -> bool {
        self.goal_set.is_standard()
    }

    /// Its goal as searches see it.
    pub(crate) fn goal_set(&self) -> &Target {
        &self.goal_set
    }

    pub(crate) fn problem(&self) -> Problem {
        self.problem_of(&self.board)
    }

    /// That of another board of its size.
    pub(crate) fn problem_of(&self, board: &Board) -> Problem {
        Problem::new(self.homes(board), self.goal_set.clone())
    }

    /// The one board that stands for all that look like this one. All tiles must matter.
    pub(crate) fn canonical(&self, board: Board) -> Board {
        if self.goal_set.is_whole() {
            return board;
        }
        let colours = self.tile_colours();
        self.goal_set.board_of(
            &self.target,
            &Vec::from_iter(board.tiles().iter().map(|&tile| colours[usize::from(tile)])),
            board.blank(),
        )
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
