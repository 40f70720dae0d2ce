//! Moves that are named by a tile: the one that slides, or the one that a player taps.

use std::fmt;

use super::{moves::is_between_moves, words};
use crate::{Board, Label, Message, Metric, Move, Numbering, Size};

/// A tile that is moved, as it is written: `7`, `A`, or `A@6` for the `A` on the sixth cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tap {
    /// What the tile shows.
    pub label: Label,
    /// Where it is, counted from 1, row by row. It tells apart tiles that look alike.
    pub cell: Option<u16>,
}

impl Tap {
    fn parse(word: &str) -> Option<Self> {
        let (name, cell) =
            word.split_once('@').map_or((word, None), |(name, cell)| (name, Some(cell)));
        let number = words::number(name).filter(|&number| u16::try_from(number).is_ok());
        let label = number.map(Label::Number).or_else(|| name.parse().ok())?;
        Some(Self { label, cell: cell.map(str::parse).transpose().ok()? })
    }

    /// The number, if that is all there is to it. It may then be a count of moves.
    pub(super) fn count(self) -> Option<usize> {
        match self {
            Self { label: Label::Number(number), cell: None } => number.try_into().ok(),
            _ => None,
        }
    }
}

impl fmt::Display for Tap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.label)?;
        self.cell.iter().try_for_each(|cell| write!(f, "@{cell}"))
    }
}

pub(super) fn read_taps(text: &str) -> Result<Vec<Tap>, Message> {
    let words = text.split(is_between_moves).filter(|word| !word.is_empty());
    words.map(|word| Tap::parse(word).ok_or_else(|| not_a_number(word))).collect()
}

/// Letters on a board of numbers are more likely directions than wrong tiles.
pub(super) fn check_letters(taps: &[Tap], numbering: &Numbering) -> Result<(), Message> {
    let letter = taps.iter().find(|tap| matches!(tap.label, Label::Letter(_)));
    letter
        .filter(|_| !numbering.has_letters())
        .map_or(Ok(()), |tap| Err(not_a_number(&tap.to_string())))
}

fn not_a_number(word: &str) -> Message {
    format!("{} is not the number of a tile", words::quoted(word)).into()
}

/// A board on which tiles are tapped, one after another.
#[derive(Clone)]
pub(super) struct Tapped<'a> {
    size: Size,
    tiles: Vec<u16>,
    blank: usize,
    numbering: &'a Numbering,
}

/// The blank's way to a tile.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    pub direction: Move,
    pub steps: usize,
    cell: usize,
}

impl<'a> Tapped<'a> {
    pub fn new(board: &Board, numbering: &'a Numbering) -> Self {
        Self { size: board.size(), tiles: board.tiles().to_vec(), blank: board.blank(), numbering }
    }

    pub fn board(&self) -> Board {
        Board::from_permutation(self.size, self.tiles.clone())
    }

    /// The moves of a metric that a tap can mean.
    fn slides(&self, tap: Tap, metric: Metric) -> impl Iterator<Item = Slide> {
        let line = move |direction| {
            let cells = std::iter::successors(Some(self.blank), move |&cell| {
                self.size.step(cell, direction)
            });
            cells.enumerate().skip(1).take(metric.reach()).map(move |(steps, cell)| Slide {
                direction,
                steps,
                cell,
            })
        };
        Move::ALL.into_iter().flat_map(line).filter(move |own| {
            self.numbering.label(self.tiles[own.cell]) == tap.label
                && tap.cell.is_none_or(|cell| usize::from(cell) == own.cell + 1)
        })
    }

    /// Makes the one move of a metric that a tap can mean. Fails with the taps for each, if there are
    /// none or several.
    pub fn tap(&mut self, tap: Tap, metric: Metric) -> Result<Slide, Vec<Tap>> {
        match Vec::from_iter(self.slides(tap, metric))[..] {
            [slide] => {
                (0..slide.steps).for_each(|_| self.step(slide.direction));
                Ok(slide)
            }
            ref all => {
                Err(all.iter().map(|own| Tap { cell: Some(own.cell as u16 + 1), ..tap }).collect())
            }
        }
    }

    /// Makes a move of a metric, and gives the tap that means it and no other. `None` if it leaves the board.
    pub fn name(&mut self, steps: &[Move], metric: Metric) -> Option<Tap> {
        let cell = steps.iter().try_fold(self.blank, |cell, &step| self.size.step(cell, step))?;
        let mut tap = Tap { label: self.numbering.label(self.tiles[cell]), cell: None };
        tap.cell = self.slides(tap, metric).nth(1).map(|_| cell as u16 + 1);
        steps.iter().for_each(|&step| self.step(step));
        Some(tap)
    }

    fn step(&mut self, direction: Move) {
        let next = self.size.step(self.blank, direction).expect("the move stays on the board");
        self.tiles.swap(std::mem::replace(&mut self.blank, next), next);
    }
}
