use serde::{Deserialize, Serialize};

use super::tiles::Numbered;
use crate::{
    Board, Error, Goal, Label, Message, Metric, Move, Numbering, Only, Puzzle, Setting, Size,
    error::message,
};

/// One board of an input, with its goal. It can be serialized, and is checked when it is read back.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
#[non_exhaustive]
pub struct Entry {
    /// The board and its goal.
    pub puzzle: Puzzle,
    /// The name that the input gives it, if any.
    pub id: Option<String>,
    /// The name of the input that it is from, where there are several.
    pub file: Option<String>,
    /// What the input left open. It is not serialized.
    pub assumed: Assumed,
}

/// What a reading took for granted, since neither the text nor the caller said it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assumed {
    /// A bare number in front of the tiles was taken for the id.
    pub id: bool,
    /// The size was told from the tiles.
    pub size: bool,
    /// This number was taken for the blank.
    pub blank: Option<i32>,
    /// The goal is the default one.
    pub goal: bool,
}

impl Entry {
    pub(super) fn read(
        read: Numbered,
        goal: Option<Goal>,
        is_size_assumed: bool,
    ) -> Result<Self, Error> {
        let Numbered { board, numbering, assumed_blank: blank, .. } = read;
        let assumed = Assumed { id: false, size: is_size_assumed, blank, goal: goal.is_none() };
        Ok(Self { assumed, ..puzzle_of(board, numbering, goal.unwrap_or_default())?.into() })
    }

    /// The same board as it was written, with a goal that its record gives.
    pub(super) fn with_goal(self, goal: Goal) -> Result<Self, Error> {
        let puzzle = puzzle_of(self.puzzle.board().clone(), self.puzzle.numbering().clone(), goal)?;
        Ok(Self { puzzle, assumed: Assumed { goal: false, ..self.assumed }, ..self })
    }

    /// What was read as a goal of its own.
    pub(super) fn into_goal(self) -> Goal {
        let Self { puzzle, .. } = self;
        if puzzle.goal().is_labelled() {
            puzzle.goal().clone()
        } else {
            Goal::Board(puzzle.board().clone())
        }
    }

    /// Whether its goal has letters or repeats, and so is not just numbers with a slip.
    pub(super) fn needs_labels(&self) -> bool {
        matches!(self.puzzle.goal(), Goal::Labelled(goal) if !goal.is_numbered())
    }

    pub(super) fn with_id(self, id: Option<String>) -> Result<Self, Error> {
        match id.as_ref().is_some_and(|id| id.contains(char::REPLACEMENT_CHARACTER)) {
            true => Err(Error::usage("this id is not valid UTF-8; save the file as UTF-8")),
            false => Ok(Self { id, ..self }),
        }
    }

    /// Those of the assumptions that someone may not expect, in words.
    pub fn assumptions(&self) -> Vec<String> {
        let size = self.puzzle.board().size();
        let id = self.id.as_ref().filter(|_| self.assumed.id);
        let from = if self.puzzle.numbering().number(1) == 0 {
            ", and the tiles count from 0"
        } else {
            ""
        };
        let blank = self.assumed.blank.filter(|&blank| blank != 0);
        let notes = [
            id.map(|id| format!("the first number, {id}, is taken for an id")),
            (self.assumed.size && !size.is_square())
                .then(|| format!("the size is taken to be {size}")),
            blank.map(|blank| format!("{blank} is taken for the blank{from}")),
        ];
        notes.into_iter().flatten().collect()
    }

    /// The highest number, if 0 was only assumed to be the blank, and the puzzle can be solved with
    /// that number as the blank and tiles that count from 0.
    pub fn solvable_with_blank(&self) -> Option<i32> {
        let shifted = |board: &Board| {
            let cells = board.size().cells() as u16;
            Board::new(board.size(), board.tiles().iter().map(|tile| (tile + 1) % cells).collect())
                .ok()
        };
        let goal = match self.puzzle.goal() {
            _ if self.assumed.blank != Some(0) => return None,
            Goal::Board(goal) => Goal::Board(shifted(goal)?),
            named => named.clone(),
        };
        let other = Puzzle::new(shifted(self.puzzle.board())?, goal).ok()?;
        other.is_solvable().then(|| other.board().size().cells() as i32 - 1)
    }
}

/// `numbering` says what the board shows, which a labelled goal has to show too.
fn puzzle_of(board: Board, numbering: Numbering, goal: Goal) -> Result<Puzzle, Error> {
    match &goal {
        Goal::Labelled(own) => Ok(Puzzle::new(own.matching(&board, &numbering)?, goal)?),
        _ if numbering.blank().is_none() => Err(Error::usage(needs_goal())),
        _ => Ok(Puzzle::new(board, goal)?.with_numbering(numbering)),
    }
}

pub(super) fn needs_goal() -> Message {
    message![
        "tiles in letters, or that look alike, need a goal that is written so too; give ",
        Setting::new("goal"),
        ", or number them and give ",
        Setting::new("colours")
    ]
}

impl From<Puzzle> for Entry {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, id: None, file: None, assumed: Assumed::default() }
    }
}

impl From<Entry> for Puzzle {
    fn from(entry: Entry) -> Self {
        entry.puzzle
    }
}

/// Part of the format of job files.
#[derive(Serialize, Deserialize)]
struct Stored {
    id: Option<String>,
    size: [usize; 2],
    tiles: Vec<u16>,
    goal: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    known: Option<String>,
    /// A job's boards have none of these three.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    metric: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    only: Option<Vec<Label>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    colours: Option<String>,
    /// The user's numbers for the blank and the lowest tile, where they are not 0 and 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    numbering: Option<[i32; 2]>,
}

impl From<Entry> for Stored {
    fn from(Entry { puzzle, id, file, .. }: Entry) -> Self {
        let (size, tiles) = (puzzle.board().size(), puzzle.board().tiles().to_vec());
        let metric = (puzzle.metric() != Metric::Single).then(|| puzzle.metric().to_string());
        // The tiles are named as the goal names them, whatever numbers the user has.
        let only = puzzle.clone().with_numbering(Numbering::default()).written_only();
        let goal = puzzle.goal().to_string();
        let known = puzzle.known().map(Move::letters);
        let numbering =
            Some([0, 1].map(|tile| puzzle.numbering().number(tile))).filter(|&own| own != [0, 1]);
        Self {
            id,
            size: [size.rows(), size.cols()],
            tiles,
            goal,
            file,
            known,
            metric,
            only,
            colours: puzzle.colours().map(ToString::to_string),
            numbering,
        }
    }
}

impl TryFrom<Stored> for Entry {
    type Error = Error;

    fn try_from(
        Stored {
            id,
            size: [rows, cols],
            tiles,
            goal,
            file,
            known,
            metric,
            only,
            colours,
            numbering,
        }: Stored,
    ) -> Result<Self, Error> {
        let size = Size::new(rows, cols)?;
        let mut puzzle = Puzzle::new(Board::new(size, tiles)?, Goal::parse(&goal, Some(size))?)?
            .with_metric(metric.map_or(Ok(Metric::Single), |name| name.parse())?);
        if let Some(colours) = colours {
            puzzle = puzzle.with_colours(&colours.parse()?)?;
        }
        if let Some(tiles) = only {
            puzzle = puzzle.with_only(&Only::Labels(tiles))?;
        }
        if let Some(moves) = known {
            puzzle = puzzle.with_known(Move::parse_all(&moves)?)?;
        }
        let [blank, lowest] = numbering.unwrap_or([0, 1]);
        Ok(Self { id, file, ..puzzle.with_numbering(Numbering::new(blank, lowest == 0)).into() })
    }
}
