//! Boards whose best solution found has some length. A beam solves a scramble that is a little harder,
//! and the first moves of that solution are then made.

use super::draw::{check_known, most_effort, scrambled};
use crate::{
    Board, Error, Move, Puzzle, RandomBoards, Setting,
    beam::{Beam, BeamSearch},
    error::message,
    kernel::Automaton,
    proof::Direction,
    reduce::reduce,
    solver::{Call, attempt::guess_beam},
    system::{Instant, Stop},
};

const MAX_MOVES: u32 = 1_000_000;
/// The nodes of the beams that screen a scramble, and of those that have the last word.
const NODES: [usize; 2] = [30_000, 1_500_000];
/// A scramble may be harder than is wanted by this share, and by so many moves.
const SURPLUS: (f64, usize) = (0.08, 4);

impl Call<'_> {
    /// Hands `emit` so many boards whose best solution found has this many moves, each with that number.
    /// Nothing is proved, so it is quick on any size, and a longer search may save a few percent. `boards`
    /// gives the size, the goal, the metric and the seed, and the same arguments give the same boards.
    ///
    /// It fails at once for more moves than any board is known to need. It also fails if no board turns
    /// up within the request's time limit, or else 30 seconds.
    pub fn boards_about<E: From<Error>>(
        &mut self,
        boards: RandomBoards,
        moves: u32,
        count: usize,
        mut emit: impl FnMut(Board, u32) -> Result<(), E>,
    ) -> Result<(), E> {
        let (solved, patience) = self.start_drawing(&boards)?;
        let boards = boards.metric(solved.metric());
        check_known(&boards, moves)?;
        if moves > MAX_MOVES {
            return Err(Error::usage(format!(
                "a board can be drawn for at most {MAX_MOVES} moves"
            ))
            .into());
        }
        let mut about = About { boards, solved, moves: moves as usize, effort: f64::from(moves) };
        for _ in 0..count {
            let stop =
                Stop { deadline: Instant::now().checked_add(patience), ..self.monitor().stop() };
            let found = self.solver.install(|| about.next(&stop));
            self.monitor().check()?;
            let late = || {
                Error::Usage(message![
                    format!("no board of about {moves} moves turned up within {patience:?}; "),
                    "there may be none, or a longer ",
                    Setting::new("time-limit"),
                    " may find one",
                ])
            };
            emit(found.ok_or_else(late)?, moves)?;
        }
        Ok(())
    }
}

struct About {
    boards: RandomBoards,
    solved: Puzzle,
    moves: usize,
    /// That of the next [scramble](scrambled).
    effort: f64,
}

impl About {
    fn next(&mut self, stop: &Stop) -> Option<Board> {
        let (metric, wanted) = (self.solved.metric(), self.moves);
        let most = wanted + SURPLUS.1 + (SURPLUS.0 * wanted as f64) as usize;
        loop {
            let effort = self.effort as u64;
            let board = scrambled(&mut self.boards, effort, wanted as u64);
            let mut best = reduce(&self.solved.problem_of(&board), 0).0;
            // The wide beams will save some moves, so the narrow ones may be further off.
            for (nodes, longest) in NODES.into_iter().zip([usize::MAX, 2 * most - wanted]) {
                if (wanted..=longest).contains(&metric.length(&best)) {
                    best = self.improved(&board, best, nodes, stop);
                }
            }
            // A beam that was cut short would make the board depend on the clock.
            if stop.is_due() {
                return None;
            }
            let (length, is_walk) = (metric.length(&best), effort <= most_effort(&self.boards).0);
            // On a large board, the best solution may be to undo the walk.
            if is_walk && length as u64 > effort + 1 {
                if effort == wanted as u64 {
                    return Some(self.solved.canonical(board));
                }
                self.effort = wanted as f64;
                continue;
            }
            let ratio = ((wanted + most) as f64 / 2.0 / length.max(1) as f64).min(2.0);
            self.effort = (self.effort * ratio * ratio)
                .min(most_effort(&self.boards).1 as f64)
                .max(wanted as f64);
            if (wanted..=most).contains(&length) {
                let first = Vec::from_iter(metric.moves(&best).take(length - wanted)).concat();
                return Some(self.solved.canonical(board.after(&first).expect("they solve it")));
            }
        }
    }

    /// By a beam of so many nodes from each end.
    fn improved(&self, board: &Board, mut best: Vec<Move>, nodes: usize, stop: &Stop) -> Vec<Move> {
        let (problem, size) = (self.solved.problem_of(board), board.size());
        // A short solution or a small board leaves a beam few choices.
        let enough = (4 * self.moves * self.moves).min(1 << (size.cells() / 2 + 3).min(20));
        let (width, automaton) =
            ((nodes / self.moves.max(1)).min(enough).max(1), &Automaton::no_reversals(size));
        for direction in Direction::BOTH.into_iter().filter(|_| !size.is_line()) {
            let bound = self.solved.metric().length(&best).saturating_sub(1) as u32;
            let beam = Beam { automaton, bound, width, due: None, stop, progress: &|_| {} };
            if let Some(path) = guess_beam(&problem, direction, false).beam(&beam).0 {
                best = problem.shortened(direction.solution(&path));
            }
        }
        best
    }
}
