//! From the numbers that are written to a board.

use std::{mem, str::FromStr};

use super::{
    Entry,
    plain::Plain,
    stated::Stated,
    words::{self, MARK},
};
use crate::{
    Board, Error, Goal, LabelledGoal, Message, Numbering, Result, Setting, Size, error::message,
};

/// How boards are written, as far as that is known before they are read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Notation {
    /// The boards' size, whatever the text says.
    pub size: Option<Size>,
    /// Their goal, whatever the text says.
    pub goal: Option<Goal>,
    /// The number that stands for the blank. The others are the tiles, in rising order.
    pub blank: Option<i32>,
    /// Whether each board is followed by its own goal, below it or on the same line.
    pub pairs: bool,
    /// Whether the numbers are the cells of the tiles, as for [`Board::from_positions`].
    pub positions: bool,
    /// The column or key that holds the boards.
    pub column: Option<String>,
    /// Whether tiles may be letters and may repeat, though no goal has said so yet.
    pub(super) has_labels: bool,
}

/// A board, and how it was written.
pub(super) struct Numbered {
    pub board: Board,
    pub numbering: Numbering,
    /// The number that was taken for the blank, if nothing said so.
    pub assumed_blank: Option<i32>,
    /// The same, if it was read as labels.
    pub labelled: Option<LabelledGoal>,
}

impl Numbered {
    pub fn into_goal(self) -> Goal {
        self.labelled.map_or(Goal::Board(self.board), Goal::Labelled)
    }
}

impl Notation {
    /// The board that these numbers stand for, row by row, with the goal of this notation. `None` is
    /// the blank. Without a size, the board has to be square.
    pub fn entry(&self, numbers: &[Option<i32>]) -> Result<Entry> {
        self.check()?;
        let numbers: Vec<_> = numbers.iter().map(|number| number.unwrap_or(MARK)).collect();
        let square = || Size::with_cells(numbers.len()).find(|size| size.is_square());
        let size =
            self.known_size().or_else(square).ok_or_else(|| Error::usage(open_size(&numbers)))?;
        let read = self.numbered(&numbers, size).map_err(|(_, cause)| Error::usage(cause))?;
        Entry::read(read, self.goal.clone(), self.size.is_none())
    }

    /// Reads `last`, `first`, `snail`, or a board in this notation. One with letters or with repeated
    /// numbers is a [`Goal::Labelled`].
    pub fn parse_goal(&self, text: &str) -> Result<Goal> {
        self.check()?;
        let board = || {
            let mut stated = Stated::new(Self { has_labels: false, ..self.bare() });
            // `final.txt` could be nine tiles.
            stated.is_of_goal =
                !text.contains('.') || text.contains([' ', ',', '\n']) || text.ends_with('.');
            let entry = Plain::only((1, text.to_owned()), true, &mut stated);
            Ok(entry.map_err(|fault| Error::usage(fault.cause))?.into_goal())
        };
        named_goal(text).map_or_else(board, Ok).map_err(|error: Error| {
            let cause = "the goal is not last, first, snail or a valid board: ";
            Error::usage(message![cause, error.message()])
        })
    }

    /// Reads exactly one board, with no id, heading or goal. If the notation's goal is
    /// [labelled](Goal::Labelled), so is the board.
    pub fn parse_board(&self, text: &str) -> Result<Board> {
        let bare = Self { goal: self.goal.clone().filter(Goal::is_labelled), ..self.bare() };
        let entry = Plain::only((1, text.to_owned()), true, &mut Stated::new(bare));
        Ok(entry.map_err(|fault| Error::usage(fault.cause))?.puzzle.board().clone())
    }

    /// For one board that stands alone.
    pub(super) fn bare(&self) -> Self {
        Self { goal: None, pairs: false, column: None, ..*self }
    }

    /// Whether tiles may be letters and may repeat.
    pub(super) fn is_labelled(&self) -> bool {
        self.has_labels || self.goal.as_ref().is_some_and(Goal::is_labelled)
    }

    /// Labels do not tell a size as numbers do, so their goal has to.
    pub(super) fn known_size(&self) -> Option<Size> {
        self.size.or(self.goal.as_ref().filter(|goal| goal.is_labelled()).and_then(Goal::size))
    }

    /// Which of some labelled tiles is the blank.
    pub(super) fn blank_among(&self, tiles: &[i32]) -> Option<i32> {
        self.blank.filter(|blank| tiles.contains(blank)).or(words::blank_among(tiles))
    }

    fn labelled(&self, numbers: &[i32], size: Size) -> Result<Numbered> {
        if self.positions {
            return Err(Error::usage(message![
                Setting::new("positions"),
                " needs a number for each tile"
            ]));
        }
        let blank = self.blank_among(numbers);
        let label = |&own: &i32| (Some(own) != blank && own != MARK).then(|| words::label(own));
        let goal = LabelledGoal::new(size, &Vec::from_iter(numbers.iter().map(label)))?;
        let (board, numbering) = (goal.board().clone(), goal.numbering());
        Ok(Numbered { board, numbering, assumed_blank: None, labelled: Some(goal) })
    }

    pub(super) fn check(&self) -> Result<()> {
        match self.positions && self.blank.is_some() {
            true => Err(Error::Clash(Setting::new("blank"), Setting::new("positions"))),
            false => Ok(()),
        }
    }

    fn numbering(&self, numbers: &[i32], size: Size) -> Numbering {
        let has = |number| numbers.contains(&number);
        let cells = size.cells() as i32;
        let blank = match self.blank {
            _ if self.positions => (!has(0)).into(),
            Some(blank) => blank,
            None if has(-1) => -1,
            None if has(0) || has(MARK) || !has(cells) => 0,
            None => cells,
        };
        Numbering::new(blank, has(0))
    }

    /// Fails with the place of the first number that is repeated or out of range.
    pub(super) fn numbered(
        &self,
        numbers: &[i32],
        size: Size,
    ) -> Result<Numbered, (usize, Message)> {
        if self.is_labelled() && numbers.len() == size.cells() {
            return self.labelled(numbers, size).map_err(|error| (0, error.message()));
        }
        let (numbering, cells) = (self.numbering(numbers, size), size.cells());
        let (mut seen, mut strays, mut tiles) =
            (vec![false; cells], Vec::new(), Vec::with_capacity(cells));
        for (at, &number) in numbers.iter().enumerate() {
            let tile = if number == MARK { Some(0) } else { numbering.tile(number) };
            match tile.filter(|&tile| usize::from(tile) < cells) {
                Some(tile) if !mem::replace(&mut seen[usize::from(tile)], true) => tiles.push(tile),
                repeated => strays.push((at, repeated)),
            }
        }
        if strays.is_empty() && tiles.len() == cells {
            let mut board = Board::new(size, tiles).expect("each tile is there once");
            if self.positions {
                board = Board::new(size, board.places()).expect("so is each cell");
            }
            let is_own = self.blank.is_some() || numbering == Numbering::new(-1, true);
            let is_said = self.blank.is_some() || self.positions || numbers.contains(&MARK);
            let assumed_blank = (!is_said).then(|| numbering.blank()).flatten();
            let numbering = if is_own { numbering } else { Numbering::default() };
            return Ok(Numbered { board, numbering, assumed_blank, labelled: None });
        }
        let noun = if self.positions { "cell" } else { "tile" };
        let name = |tile: u16| match tile {
            0 if !self.positions => "the blank".to_owned(),
            _ => format!("{noun} {}", numbering.label(tile)),
        };
        let missing = name(seen.iter().position(|seen| !seen).unwrap_or(0) as u16);
        let cause = match strays.first().filter(|_| numbers.len() == cells) {
            None => format!("a {size} board has {cells} numbers, not {}", numbers.len()),
            Some(&(_, Some(tile))) => {
                format!("{} appears twice and {missing} is missing", name(tile))
            }
            Some(&(at, None)) => {
                format!("a {size} board has no {noun} {}, and {missing} is missing", numbers[at])
            }
        };
        let is_alike =
            numbers.len() == cells && !self.positions && matches!(strays[..], [(_, Some(1..)), ..]);
        let remedy = match is_alike {
            true => message![
                "; if tiles look alike, give a ",
                Setting::new("goal"),
                " that repeats them too, or number them and give ",
                Setting::new("colours")
            ],
            false => Message::default(),
        };
        Err((strays.first().map_or(0, |&(at, _)| at), message![cause, remedy]))
    }
}

pub(super) fn named_goal(text: &str) -> Option<Goal> {
    let name = text.trim_matches(words::is_space).to_lowercase();
    match name.trim_start_matches("blank").trim_start_matches(['-', '_', ' ']) {
        "last" => Some(Goal::Last),
        "first" => Some(Goal::First),
        "snail" | "spiral" => Some(Goal::Snail),
        _ => None,
    }
}

/// What to add to a message about a board that is one number short.
pub(super) fn lost_blank(numbers: &[i32]) -> &'static str {
    match numbers.iter().any(|&number| number <= 0) {
        true => "",
        false => "; if an empty cell or a lost leading zero is the blank, write 0 there",
    }
}

/// Why a line of these numbers, which is no square, is not a board as it stands.
pub(super) fn open_size(numbers: &[i32]) -> Message {
    let (cells, side) = (numbers.len(), (numbers.len() + 1).isqrt());
    let mut sizes: Vec<_> = Size::with_cells(cells).collect();
    if sizes.iter().any(|size| !size.is_line()) {
        sizes.retain(|size| !size.is_line());
    }
    let sizes = sizes.iter().map(Size::to_string).collect::<Vec<_>>().join(" or ");
    if sizes.is_empty() {
        return format!("no board of up to 64x64 has {cells} numbers").into();
    }
    let open = format!("{cells} numbers in a line could be {sizes}; say which with ");
    let square = match lost_blank(numbers) {
        hint if hint.is_empty() || side * side != cells + 1 => String::new(),
        hint => format!(". It may also be a {side}x{side} board without its blank{hint}"),
    };
    message![open, Setting::new("size"), square]
}

impl Board {
    /// Reads exactly one board, in any plain form that [`BoardReader`](super::BoardReader) knows.
    /// `size` is needed only where the text leaves it open.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self> {
        let mut stated = Stated::new(Notation { size, ..Notation::default() });
        let entry = Plain::only((1, text.to_owned()), false, &mut stated);
        Ok(entry.map_err(|fault| Error::usage(fault.cause))?.puzzle.board().clone())
    }

    /// A board from its tiles, row by row. The blank is 0 or the number of cells. Without a `size`,
    /// the board has to be square.
    pub fn from_tiles(tiles: Vec<u16>, size: Option<Size>) -> Result<Self> {
        Self::written(tiles, &Notation { size, ..Notation::default() })
    }

    /// A board from the cell of each tile, the blank's first. Cells are counted row by row, from 0
    /// or from 1. Without a `size`, the board has to be square.
    pub fn from_positions(cells: Vec<u16>, size: Option<Size>) -> Result<Self> {
        Self::written(cells, &Notation { size, positions: true, ..Notation::default() })
    }

    fn written(numbers: Vec<u16>, notation: &Notation) -> Result<Self> {
        let numbers: Vec<_> = numbers.into_iter().map(|number| Some(number.into())).collect();
        Ok(notation.entry(&numbers)?.puzzle.board().clone())
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, None)
    }
}

impl Goal {
    /// Reads `last`, `first`, `snail` or a board. `size` is needed only where a board leaves it
    /// open.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self> {
        Notation { size, ..Notation::default() }.parse_goal(text)
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, None)
    }
}
