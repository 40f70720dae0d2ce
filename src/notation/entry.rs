use serde::{Deserialize, Serialize};

use crate::{Board, Error, Goal, Metric, Move, Only, Puzzle, Size};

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
}

impl From<Puzzle> for Entry {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, id: None, file: None }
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
    /// A job's boards have neither of these.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    metric: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    only: Option<Vec<u16>>,
}

impl From<Entry> for Stored {
    fn from(Entry { puzzle, id, file }: Entry) -> Self {
        let (size, tiles) = (puzzle.board().size(), puzzle.board().tiles().to_vec());
        let metric = (puzzle.metric() != Metric::Single).then(|| puzzle.metric().to_string());
        let (goal, only) = (puzzle.goal().to_string(), puzzle.only().map(Vec::from));
        let known = puzzle.known().map(Move::letters);
        Self { id, size: [size.rows(), size.cols()], tiles, goal, file, known, metric, only }
    }
}

impl TryFrom<Stored> for Entry {
    type Error = Error;

    fn try_from(
        Stored { id, size: [rows, cols], tiles, goal, file, known, metric, only }: Stored,
    ) -> Result<Self, Error> {
        let size = Size::new(rows, cols)?;
        let mut puzzle = Puzzle::new(Board::new(size, tiles)?, Goal::parse(&goal, Some(size))?)?
            .with_metric(metric.map_or(Ok(Metric::Single), |name| name.parse())?);
        if let Some(tiles) = only {
            puzzle = puzzle.with_only(&Only::Tiles(tiles))?;
        }
        if let Some(moves) = known {
            puzzle = puzzle.with_known(Move::parse_all(&moves)?)?;
        }
        Ok(Self { puzzle, id, file })
    }
}
