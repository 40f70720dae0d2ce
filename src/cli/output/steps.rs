//! Moves one at a time: the boards between them, and the mistakes among them.

use std::io::{self, Write};

use serde_json::{Value, json};
use tilebase::{Board, Mistake, Move, Puzzle, Review};

use crate::cli::spelling::Spelling;

/// The moves must stay on the board.
#[derive(Clone, Copy)]
pub struct Steps<'a> {
    pub puzzle: &'a Puzzle,
    pub moves: &'a [Move],
    pub spelling: Spelling,
}

impl<'a> Steps<'a> {
    /// Before each move of the metric, and after the last.
    pub fn boards(self) -> impl Iterator<Item = Board> + 'a {
        let mut moves = self.puzzle.metric().moves(self.moves);
        let after = move |board: &Board| board.after(moves.next()?).ok();
        std::iter::successors(Some(self.puzzle.board().clone()), after)
    }

    /// Each move as text, with the board before it.
    fn written(self) -> impl Iterator<Item = (String, Board)> + 'a {
        let moves = self.puzzle.metric().moves(self.moves).zip(self.boards());
        moves.map(move |(steps, board)| (self.spelling.write(&board, steps, true), board))
    }

    /// Each mistake, the move that was made, and the one that would have been right.
    fn faults(self, review: &'a Review) -> impl Iterator<Item = (&'a Mistake, String, String)> {
        let mut mistakes = review.mistakes.iter().peekable();
        self.written().enumerate().filter_map(move |(index, (made, board))| {
            let mistake = mistakes.next_if(|mistake| mistake.index == index)?;
            Some((mistake, made, self.spelling.write(&board, &mistake.better, true)))
        })
    }

    pub fn mistakes(self, review: &'a Review) -> Vec<Value> {
        let object = |(mistake, made, better): (&Mistake, _, _)| json!({"move": mistake.index + 1, "played": made, "lost": mistake.lost, "better": better});
        self.faults(review).map(object).collect()
    }

    pub fn list_mistakes(self, out: &mut impl Write, review: &'a Review) -> io::Result<()> {
        for (mistake, made, better) in self.faults(review) {
            let remark = remark(mistake, &better, review);
            writeln!(out, "  move {} ({made}) {remark}", mistake.index + 1)?;
        }
        match review.distances.windows(2).filter(|ends| ends.contains(&None)).count() {
            0 => Ok(()),
            _ if review.solution.lower_bound.is_none() => Ok(()),
            open => writeln!(out, "  {open} of the moves could not be judged in time"),
        }
    }

    /// Every board as a grid. With a review, each has its distance, and mistakes are marked.
    pub fn draw(self, out: &mut impl Write, review: Option<&'a Review>) -> io::Result<()> {
        let to_go = |nth: usize| {
            let distance = review.and_then(|review| review.distances[nth]);
            distance.map_or(String::new(), |distance| format!(", {distance} to go"))
        };
        let mut faults = review.into_iter().flat_map(|review| self.faults(review)).peekable();
        writeln!(out, "\nStart{}\n{:#}", to_go(0), self.puzzle.board())?;
        for (((made, _), board), number) in self.written().zip(self.boards().skip(1)).zip(1..) {
            write!(out, "\nMove {number}: {made}{}", to_go(number))?;
            let fault = faults.next_if(|(mistake, ..)| mistake.index + 1 == number);
            if let Some(((mistake, _, better), review)) = fault.zip(review) {
                write!(out, "  <- mistake: it {}", remark(mistake, &better, review))?;
            }
            writeln!(out, "\n{board:#}")?;
        }
        writeln!(out)
    }
}

fn remark(mistake: &Mistake, better: &str, review: &Review) -> String {
    let [before, after] = [0, 1].map(|on| review.distances[mistake.index + on].unwrap_or(0));
    let effect = match before == after {
        true => format!("left the distance at {after}"),
        false => format!("led away, from {before} to {after}"),
    };
    if better.is_empty() {
        format!("{effect}; it was solved")
    } else {
        format!("{effect}; {better} was right")
    }
}
