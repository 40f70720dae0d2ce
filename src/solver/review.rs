//! The distance of every board along someone's moves.
//!
//! Boards one move apart share their bounds. A proof where the distance peaks gives the lower bounds
//! down both slopes, and a solution from each valley the upper ones, so most boards need no search.

use std::collections::{HashMap, VecDeque};

use super::{Attempt, Call, Clock, Solution};
use crate::{
    Error, Move, Puzzle, Result,
    proof::Bounds,
    schedule::{Aim, tuning::DEFAULT_LIMIT},
};

/// Each board keeps a solution, so memory grows with the square of this.
const MAX_STEPS: usize = 10_000;
const OPTIONS: &[&str] = &[
    "metric",
    "only",
    "colours",
    "algorithm",
    "heuristic",
    "time-limit",
    "total-time",
    "trace",
    "moves",
    "counts",
    "weight",
    "batch",
    "width",
];

/// How each of someone's moves changed the distance to the goal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The solver's own result for the first board.
    pub solution: Solution,
    /// The distance before the first move and after each, in the puzzle's metric. `None` where it was
    /// not proved in time, or the board is unsolvable.
    pub distances: Vec<Option<u32>>,
    /// The moves that are proved not to lead nearer, in order.
    pub mistakes: Vec<Mistake>,
    pub(super) puzzle: Puzzle,
    pub(super) moves: Vec<Move>,
}

/// A move that is on no shortest way to the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// How many moves came before it, in the puzzle's metric.
    pub index: usize,
    /// The moves that it cost: two if it led away, and one if the distance stayed the same.
    pub lost: u32,
    /// The steps of a move that would have led nearer. None if the board was solved already.
    pub better: Vec<Move>,
}

impl Review {
    /// The [animation](Puzzle::animation) of the moves, with the mistakes marked.
    pub fn animation(&self) -> Result<String> {
        let lost = self.mistakes.iter().map(|mistake| (mistake.index, mistake.lost)).collect();
        self.puzzle.marked_animation(&self.moves, &lost)
    }
}

impl Call<'_> {
    /// Finds the distance after each of up to 10,000 moves, which must stay on the board but need not
    /// solve it. A time limit holds for each search, and far fewer are needed than there are moves.
    ///
    /// ```
    /// use tilebase::{Goal, Move, Options, Puzzle, Request, Solver};
    ///
    /// let puzzle = Puzzle::new("1 2 3/4 5 6/0 7 8".parse()?, Goal::Last)?;
    /// let mut solver = Solver::new(Options::new())?;
    /// let review = solver.call(&Request::new())?.review(&puzzle, &Move::parse_all("RUDR")?)?;
    /// assert_eq!(review.distances, [2, 1, 2, 1, 0].map(Some));
    /// assert_eq!((review.mistakes[0].index, &review.mistakes[0].better[..]), (1, &[Move::Right][..]));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn review(&mut self, puzzle: &Puzzle, moves: &[Move]) -> Result<Review> {
        if moves.len() > MAX_STEPS {
            return Err(Error::usage(format!("a review takes at most {MAX_STEPS} moves")));
        }
        self.request.check_for("a review", OPTIONS)?;
        let puzzle = &self.request.apply(puzzle.clone())?;
        puzzle.end_of(moves)?;
        let mut review = Review {
            solution: Solution::new(puzzle, None),
            distances: vec![None; puzzle.metric().length(moves) + 1],
            mistakes: Vec::new(),
            puzzle: puzzle.clone(),
            moves: moves.to_vec(),
        };
        let deadline = self.total_deadline();
        let Some(mut first) = self.start(puzzle, deadline) else { return Ok(review) };
        let mut game = Game::new(first.bounds(), moves);
        game.bounds(0).best().into_iter().for_each(|played| first.offer(played.to_vec()));
        self.work_on(puzzle, &mut first, &mut ())?;
        first.secure();
        review.solution = first.solution(puzzle);
        game.take(0, first.bounds().clone());
        self.settle(puzzle, &mut game, self.clock(deadline))?;
        review.distances = (0..game.path.len()).map(|nth| game.distance(nth)).collect();
        review.mistakes = (1..game.path.len()).filter_map(|nth| game.mistake(nth - 1)).collect();
        Ok(review)
    }

    /// Searches the board with the longest solution, again and again.
    fn settle(&mut self, puzzle: &Puzzle, game: &mut Game, mut clock: Clock) -> Result<()> {
        let (mut searched, mut from) = (0, 0);
        loop {
            self.monitor().check()?;
            if game.distance(searched).is_none() {
                // Its neighbours are as hard, and the boards get easier towards the end.
                from = searched + 1 + (game.path.len() - searched) / 4;
                clock.limit = clock.limit.or(Some(DEFAULT_LIMIT));
            }
            let open = (from..game.path.len()).filter(|&nth| game.distance(nth).is_none());
            let Some(peak) = open.max_by_key(|&nth| game.bounds(nth).upper()) else {
                return Ok(());
            };
            let mut attempt = Attempt::new(game.bounds(peak).clone(), Aim::Improve, clock.clone());
            self.turn(puzzle, &mut attempt, |attempt, goal| attempt.finish(goal, &mut ()))?;
            game.take(peak, attempt.bounds().clone());
            searched = peak;
        }
    }
}

/// The boards that some moves pass through. One that comes up again is held once.
struct Game {
    boards: Vec<Bounds>,
    /// For each board: the others that are one of the moves away, and the steps from there.
    neighbours: Vec<Vec<(usize, Vec<Move>)>>,
    /// The board before each move and after the last.
    path: Vec<usize>,
}

impl Game {
    fn new(first: &Bounds, moves: &[Move]) -> Self {
        let mut problem = first.problem().clone();
        let mut numbers = HashMap::from([(problem.clone(), 0)]);
        let mut game =
            Self { boards: vec![first.clone()], neighbours: vec![Vec::new()], path: vec![0] };
        let mut before = 0;
        for steps in problem.target().metric.moves(moves) {
            problem = problem.after(steps);
            let after = *numbers.entry(problem.clone()).or_insert_with(|| {
                game.boards.push(Bounds::new(problem.clone()));
                game.neighbours.push(Vec::new());
                game.boards.len() - 1
            });
            game.neighbours[after].push((before, steps.to_vec()));
            game.neighbours[before].push((after, Move::oriented(steps, true)));
            game.path.push(after);
            before = after;
        }
        let solved = (0..game.boards.len()).filter(|&own| game.boards[own].problem().is_solved());
        let solved: VecDeque<_> = solved.collect();
        solved.iter().for_each(|&own| game.boards[own].offer(Vec::new()));
        game.spread(solved);
        game
    }

    /// Of the board after so many moves.
    fn bounds(&self, nth: usize) -> &Bounds {
        &self.boards[self.path[nth]]
    }

    fn distance(&self, nth: usize) -> Option<u32> {
        Some(self.bounds(nth)).filter(|bounds| bounds.have_met()).map(Bounds::lower)
    }

    fn mistake(&self, index: usize) -> Option<Mistake> {
        let lost = self.distance(index + 1)? + 1 - self.distance(index)?;
        let bounds = self.bounds(index);
        let better = bounds.problem().target().metric.moves(bounds.best()?).next();
        (lost > 0).then(|| Mistake { index, lost, better: better.unwrap_or_default().to_vec() })
    }

    fn take(&mut self, nth: usize, bounds: Bounds) {
        self.boards[self.path[nth]] = bounds;
        self.spread([self.path[nth]].into());
    }

    /// Passes on what is new about some boards, as far as it is new to the next.
    fn spread(&mut self, mut changed: VecDeque<usize>) {
        while let Some(from) = changed.pop_front() {
            for (to, steps) in &self.neighbours[from] {
                let [own, other] = self.boards.get_disjoint_mut([*to, from]).expect("two boards");
                changed.extend(own.learn_from(other, steps).then_some(*to));
            }
        }
    }
}
