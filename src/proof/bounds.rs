//! What is known for certain about the length of a puzzle's shortest solution.

use serde::{Deserialize, Serialize};

use super::{Assignments, Exhausted, Search, lengths::Lengths, search::fingerprint};
use crate::{
    heuristic::{Axes, Plain, matching, one_tile},
    puzzle::{Move, Position, Problem, Puzzle},
    search::Run,
};

/// A lower bound and the best solution. No method takes a bare number: the lower bound rises only
/// to a heuristic's value, by a finished search, or by the bounds of its assignments or of a board some
/// moves away. Bounds that cross stop the program.
#[derive(Clone, Debug)]
pub(crate) struct Bounds {
    problem: Problem,
    lengths: Lengths,
    lower: u32,
    /// With its length.
    best: Option<(Vec<Move>, u32)>,
    futile: Option<Move>,
}

impl Bounds {
    /// `problem` must be solvable.
    pub fn new(problem: Problem) -> Self {
        let lengths = Lengths::of(&problem);
        Self { lower: lengths.at_least(0), lengths, problem, best: None, futile: None }
    }

    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    pub fn lower(&self) -> u32 {
        self.lower
    }

    pub fn upper(&self) -> Option<u32> {
        self.best.as_ref().map(|&(_, length)| length)
    }

    pub fn best(&self) -> Option<&[Move]> {
        self.best.as_ref().map(|(moves, _)| &moves[..])
    }

    /// The difference between one possible length and the next.
    pub fn stride(&self) -> u32 {
        self.lengths.stride
    }

    /// The first possible length from this one on.
    pub fn round_up(&self, length: u32) -> u32 {
        self.lengths.at_least(length)
    }

    pub fn is_possible_length(&self, length: u32) -> bool {
        self.lengths.contains(length)
    }

    /// Whether the best solution is proved shortest.
    pub fn have_met(&self) -> bool {
        self.upper() == Some(self.lower)
    }

    /// Keeps a solution if it is the best so far, once it has been replayed.
    pub fn offer(&mut self, moves: Vec<Move>) {
        let length = self.problem.target().metric.length(&moves) as u32;
        if self.upper().is_none_or(|upper| length < upper) {
            assert!(
                self.problem.after(&moves).is_solved(),
                "a search returned moves that miss the goal"
            );
            self.best = Some((moves, length));
            self.assert_order();
        }
    }

    pub fn raise_to_plain(&mut self, heuristic: Plain) {
        self.raise(heuristic.bound(&self.problem));
    }

    /// To the best value of the two axes that needs no table, if the problem has one.
    pub fn raise_to_axes(&mut self) {
        let value = |own: &Position| Axes::without_tables(own.size, own.blank_home()).value(own);
        self.raise(self.problem.standard().map_or(0, value));
    }

    /// To the moves that the hardest tile needs by itself.
    pub fn raise_to_one_tile(&mut self) {
        self.raise(one_tile::bound(&self.problem));
    }

    /// To the value of the search's heuristic at its root, if that is trusted.
    pub fn raise_to_root(&mut self, search: &Search) {
        self.assert_own(search.fingerprint());
        self.raise(if search.is_trusted() { search.engine().root_value() } else { 0 });
    }

    /// To the least bound of the problem's assignments.
    pub fn raise_to_least(&mut self, assignments: &Assignments) {
        self.assert_own(assignments.fingerprint);
        self.raise(assignments.least());
    }

    /// To the steps that tiles need when each takes the cell of its colour that suits all of them best.
    pub fn raise_to_matching(&mut self) {
        self.raise(matching::bound(&self.problem));
    }

    /// Takes what a search in one go has found and proved, from either end.
    pub fn take_run(&mut self, run: Run) {
        let own = self.problem.standard().expect("a search was of another problem");
        let is_reversed = run.start != *own;
        assert!(!is_reversed || run.start == own.reversed(), "a search was of another position");
        let futile = self.futile.filter(|_| !is_reversed);
        assert!(run.left_out.is_none() || run.left_out == futile, "a search left out a move");
        self.raise(run.lower_bound);
        run.moves.into_iter().for_each(|path| self.offer(Move::oriented(&path, is_reversed)));
    }

    /// Rules out every length up to that of a finished iteration.
    pub fn exclude(&mut self, exhausted: Exhausted) {
        self.assert_own(exhausted.fingerprint());
        assert!(self.lengths.contains(exhausted.bound()), "a bound has the wrong parity");
        self.raise(exhausted.bound() + self.lengths.stride);
    }

    /// What follows for the board that some steps lead to.
    pub fn after(&self, steps: &[Move]) -> Self {
        let mut after = Self::new(self.problem.after(steps));
        after.learn_from(self, &Move::oriented(steps, true));
        if let ([step], true) = (steps, self.have_met() && self.problem.standard().is_some()) {
            after.futile = Some(step.opposite());
        }
        after
    }

    /// A first move that starts nothing shorter than the best solution, since it leads to a board
    /// that is proved.
    pub fn futile_move(&self) -> Option<Move> {
        self.futile
    }

    /// Takes what follows from the bounds of the board that some steps lead to: one move changes a
    /// distance by one at most. Says whether that is anything new.
    pub fn learn_from(&mut self, other: &Self, steps: &[Move]) -> bool {
        assert!(self.problem.after(steps) == other.problem, "the steps lead to another board");
        let (before, apart) =
            ((self.lower, self.upper()), self.problem.target().metric.length(steps));
        self.raise(other.lower.saturating_sub(apart as u32));
        if let Some(rest) = other.best() {
            self.offer(self.problem.shortened(Move::joined(steps, rest)));
        }
        before != (self.lower, self.upper())
    }

    pub(super) fn raise(&mut self, bound: u32) {
        self.lower = self.lower.max(self.lengths.at_least(bound));
        self.assert_order();
    }

    fn assert_order(&self) {
        assert!(self.upper().is_none_or(|upper| self.lower <= upper), "a lower bound was false");
    }

    fn assert_own(&self, searched: u64) {
        assert_eq!(searched, fingerprint(&self.problem), "a search was of another position");
    }

    pub fn saved(&self) -> SavedBounds {
        SavedBounds { lower_bound: self.lower, moves: self.best().map(Move::letters) }
    }
}

/// [`Bounds`] as they are written to a file. They come only from there or from true bounds.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct SavedBounds {
    lower_bound: u32,
    /// The best solution, as letters.
    moves: Option<String>,
}

impl SavedBounds {
    /// `None` if they cannot be this puzzle's.
    pub fn restore(&self, puzzle: &Puzzle) -> Option<Bounds> {
        let mut bounds = Bounds::new(puzzle.problem());
        bounds.lengths.contains(self.lower_bound).then(|| bounds.raise(self.lower_bound))?;
        if let Some(letters) = &self.moves {
            let moves = replayed(letters, puzzle);
            let is_possible =
                |moves: &Vec<_>| puzzle.metric().length(moves) >= self.lower_bound as usize;
            bounds.offer(moves.filter(is_possible)?);
        }
        Some(bounds)
    }
}

/// The moves, if they solve the puzzle.
pub(crate) fn replayed(letters: &str, puzzle: &Puzzle) -> Option<Vec<Move>> {
    let moves = letters.chars().map(Move::from_letter);
    moves.collect::<Option<Vec<_>>>().filter(|moves| puzzle.is_solved_by(moves))
}
