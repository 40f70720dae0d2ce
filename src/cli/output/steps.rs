//! Moves one at a time: the boards between them, and the mistakes among them.

use std::io::{self, Write};

use tilebase::{Board, Label, MistakeRecord, Move, Puzzle, Review, Spelling};

/// The moves must stay on the board.
#[derive(Clone, Copy)]
pub struct Steps<'a> {
    pub puzzle: &'a Puzzle,
    pub moves: &'a [Move],
    pub spelling: &'a Spelling,
}

impl<'a> Steps<'a> {
    /// Before each move of the metric, and after the last.
    fn boards(self) -> impl Iterator<Item = Board> + 'a {
        let mut moves = self.puzzle.metric().moves(self.moves);
        let after = move |board: &Board| board.after(moves.next()?).ok();
        std::iter::successors(Some(self.puzzle.board().clone()), after)
    }

    /// The same, as lists of the puzzle's own numbers or labels.
    pub fn labels(self) -> impl Iterator<Item = Vec<Label>> + 'a {
        self.boards().map(move |board| self.puzzle.numbering().labels(board.tiles()))
    }

    pub fn list_mistakes(self, out: &mut impl Write, review: &'a Review) -> io::Result<()> {
        for mistake in review.written_mistakes(self.spelling, true) {
            let MistakeRecord { number, played, .. } = &mistake;
            writeln!(out, "  move {number} ({played}) {}", remark(&mistake, review))?;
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
        let mut faults = review
            .into_iter()
            .flat_map(|review| review.written_mistakes(self.spelling, true))
            .peekable();
        let numbering = self.puzzle.numbering();
        writeln!(out, "\nStart{}\n{:#}", to_go(0), numbering.board(self.puzzle.board()))?;
        let (moves, ends) =
            (self.puzzle.metric().moves(self.moves), self.boards().zip(self.boards().skip(1)));
        for ((steps, (before, board)), number) in moves.zip(ends).zip(1..) {
            let made = self.spelling.write(&before, steps, true);
            write!(out, "\nMove {number}: {made}{}", to_go(number))?;
            let fault = faults.next_if(|mistake| mistake.number == number);
            if let Some((mistake, review)) = fault.zip(review) {
                write!(out, "  <- mistake: it {}", remark(&mistake, review))?;
            }
            writeln!(out, "\n{:#}", numbering.board(&board))?;
        }
        writeln!(out)
    }
}

fn remark(MistakeRecord { number, better, .. }: &MistakeRecord, review: &Review) -> String {
    let [before, after] = [0, 1].map(|on| review.distances[number - 1 + on].unwrap_or(0));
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
