//! Results as the command's JSON, Python and the page give them.

use serde::Serialize;

use super::{Review, Solution, Status};
use crate::{Entry, Label, Move, Request, Spelling, TracedIteration};

/// One board's result, with the keys of `tilebase solve --format json`, in their order. A key that only some
/// option brings is left out without it.
#[derive(Clone, Debug, Default, Serialize)]
#[allow(missing_docs, reason = "docs/command-line.md describes the keys")]
#[non_exhaustive]
pub struct Record {
    pub index: usize,
    pub id: Option<String>,
    pub size: Option<String>,
    pub goal: Option<String>,
    pub status: String,
    pub length: Option<usize>,
    pub lower_bound: Option<u32>,
    pub moves: Option<String>,
    pub expanded: u64,
    pub generated: u64,
    pub stored: Option<u64>,
    pub seconds: f64,
    pub reachable_goals: Option<Vec<String>>,
    /// For a front end to fill in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub only: Option<Vec<Label>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metric: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_moves: Option<Option<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub iterations: Option<Vec<TracedIteration>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions_complete: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blank: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Option<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colours: Option<String>,
}

impl Record {
    /// `index` is the board's place in its input, from 1 on.
    pub fn new(index: usize, entry: &Entry, solution: &Solution, request: &Request) -> Self {
        let (puzzle, spelling) = (&entry.puzzle, request.spelling().of(&entry.puzzle));
        let written = |moves: &Vec<Move>| spelling.write(puzzle.board(), moves, false);
        let rounded = |seconds: f64| (seconds * 1e6).round() / 1e6;
        let traced =
            |own: &TracedIteration| TracedIteration { seconds: rounded(own.seconds), ..*own };
        let first_moves =
            || Some(spelling.write_choices(puzzle.board(), solution.first_moves.as_ref()?));
        let reachable_goals = || puzzle.reachable_goals().map(|goal| goal.to_string()).collect();
        Self {
            index,
            id: entry.id.clone(),
            size: Some(puzzle.board().size().to_string()),
            goal: Some(puzzle.written_goal()),
            status: solution.status.to_string(),
            length: solution.length(),
            lower_bound: solution.lower_bound,
            moves: solution.moves.as_ref().map(written),
            expanded: solution.expanded,
            generated: solution.generated,
            stored: solution.stored,
            seconds: rounded(solution.seconds),
            reachable_goals: (solution.status == Status::Unsolvable).then(reachable_goals),
            board: None,
            file: entry.file.clone(),
            only: puzzle.written_only(),
            metric: request.metric.map(|metric| metric.to_string()),
            first_moves: request.first_moves.then(first_moves),
            iterations: request.trace.then(|| solution.iterations.iter().map(traced).collect()),
            solutions: solution
                .solutions
                .as_ref()
                .map(|(all, _)| all.iter().map(written).collect()),
            solutions_complete: solution.solutions.as_ref().map(|&(_, is_complete)| is_complete),
            blank: puzzle.numbering().blank().filter(|&blank| blank != 0),
            error: request.keep_going.then_some(None),
            colours: puzzle.colours().map(ToString::to_string),
        }
    }

    /// For a board that cannot be read, under [`keep_going`](field@Request::keep_going).
    pub fn invalid(index: usize, error: String, request: &Request) -> Self {
        Self {
            index,
            status: "invalid".to_owned(),
            only: request.only.as_ref().map(|_| Vec::new()),
            metric: request.metric.map(|metric| metric.to_string()),
            first_moves: request.first_moves.then_some(None),
            error: Some(Some(error)),
            colours: request.colours.as_ref().map(ToString::to_string),
            ..Self::default()
        }
    }
}

/// A [`Review`], with its moves written.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ReviewRecord {
    /// The solver's own result for the first board.
    pub solution: Record,
    /// Before the first move and after each.
    pub distances: Vec<Option<u32>>,
    /// In order.
    pub mistakes: Vec<MistakeRecord>,
}

/// A [`Mistake`](crate::Mistake), with its moves written.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MistakeRecord {
    /// Of the move, from 1 on.
    #[serde(rename = "move")]
    pub number: usize,
    /// The move that was made.
    pub played: String,
    /// The moves that it cost.
    pub lost: u32,
    /// A move that would have led nearer.
    pub better: String,
}

impl Review {
    /// For the request that it was made under.
    pub fn record(&self, request: &Request) -> ReviewRecord {
        let solution = Record::new(1, &self.puzzle.clone().into(), &self.solution, request);
        let mistakes = self.written_mistakes(&request.spelling(), false);
        ReviewRecord { solution, distances: self.distances.clone(), mistakes }
    }

    /// The steps of a slide may be `spaced`.
    pub fn written_mistakes(&self, spelling: &Spelling, spaced: bool) -> Vec<MistakeRecord> {
        let (mut mistakes, mut board) =
            (self.mistakes.iter().peekable(), self.puzzle.board().clone());
        let written = |(index, steps): (usize, &[Move])| {
            let after = board.after(steps).expect("they have been played");
            let before = std::mem::replace(&mut board, after);
            let own = mistakes.next_if(|own| own.index == index)?;
            let [played, better] = [steps, &own.better]
                .map(|steps| spelling.of(&self.puzzle).write(&before, steps, spaced));
            Some(MistakeRecord { number: index + 1, played, lost: own.lost, better })
        };
        self.puzzle.metric().moves(&self.moves).enumerate().filter_map(written).collect()
    }
}
