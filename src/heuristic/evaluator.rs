//! A heuristic's values, for callers who bring their own search.

use std::sync::Arc;

use super::{Axes, AxisState, Opened, PlainRules, Sum};
use crate::{
    Board, Error, Goal, Move, Puzzle, Result,
    puzzle::{Position, cells_of},
    table::rises,
};

/// A heuristic for one goal, with its tables open. Get one from
/// [`Solver::evaluator`](crate::Solver::evaluator). Clones share the tables.
///
/// A value is never more than the moves that a board needs, and is zero only at the goal.
#[derive(Clone)]
pub struct Evaluator {
    goal: Board,
    heuristic: Opened,
    /// If the heuristic is a plain one.
    rules: Option<Arc<PlainRules>>,
}

/// The tiles of one table, and their part in a board's value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group {
    /// In the order of their goal cells.
    pub tiles: Vec<u16>,
    /// The moves of these tiles that every solution has.
    pub moves: u32,
    /// Their Manhattan distance, which is never more.
    pub manhattan: u32,
}

impl Evaluator {
    /// Fails if the heuristic is the caller's own, and has failed.
    pub(crate) fn check(&self) -> Result<()> {
        self.heuristic.check()
    }

    /// The heuristic must have no projection tables.
    pub(crate) fn new(goal: Board, heuristic: &Opened) -> Self {
        let plain = if let Opened::Plain(plain) = *heuristic { Some(plain) } else { None };
        let rules = plain.map(|own| Arc::new(own.rules(goal.size(), goal.blank())));
        Self { goal, heuristic: heuristic.clone(), rules }
    }

    /// The value of one board. It takes hundreds of lookups, so a search should move a
    /// [`cursor`](Self::cursor) instead.
    ///
    /// Fails for a board of another size, and for an unsolvable one that the tables do not hold.
    pub fn value(&self, board: &Board) -> Result<u32> {
        Ok(self.cursor(board)?.value())
    }

    /// The groups of the partition that gives a board its value. Tiles in none of them count with
    /// their Manhattan distance. A heuristic without partitions has no groups. Fails where
    /// [`value`](Self::value) does.
    pub fn groups(&self, board: &Board) -> Result<Vec<Group>> {
        let Cursor { places, values: Values { sums, .. }, .. } = self.cursor(board)?;
        let Some(tables) = self.heuristic.additive() else { return Ok(Vec::new()) };
        let best = tables.views.iter().zip(&sums).rev().max_by_key(|(_, sum)| sum.total);
        let distance = |home: usize| board.size().distance(places[home].into(), home) as u32;
        let groups = best.into_iter().flat_map(|(views, sum)| views.iter().zip(&sum.groups));
        let groups = groups.map(|(view, &moves)| Group {
            tiles: cells_of(view.homes).map(|home| self.goal.tiles()[home]).collect(),
            moves,
            manhattan: cells_of(view.homes).map(distance).sum(),
        });
        Ok(groups.collect())
    }

    /// Starts to follow a board through its moves. Fails where [`value`](Self::value) does.
    pub fn cursor(&self, board: &Board) -> Result<Cursor<'_>> {
        let position = Puzzle::new(board.clone(), Goal::Board(self.goal.clone()))?.position();
        let values = self.measure(&position, board.tiles())?;
        Ok(Cursor {
            evaluator: self,
            places: position.places(),
            position,
            value: values.highest(),
            values,
        })
    }

    /// Of boards whose tiles follow one another. It makes no [`Board`] unless one is faulty.
    pub(crate) fn values(&self, tiles: &[u16], values: &mut [u32]) -> Result<()> {
        let (size, homes) = (self.goal.size(), self.goal.places());
        let mut position = Position { size, homes: homes.clone(), blank: 0 };
        let mut last_seen_in = vec![usize::MAX; size.cells()];
        for (nth, (board, value)) in tiles.chunks_exact(size.cells()).zip(values).enumerate() {
            for (cell, (&tile, home)) in board.iter().zip(&mut position.homes).enumerate() {
                match last_seen_in.get_mut(usize::from(tile)) {
                    Some(last) if *last != nth => (*last, *home) = (nth, homes[usize::from(tile)]),
                    _ => return Err(Board::new(size, board.into()).expect_err("faulty").into()),
                }
                position.blank = if tile == 0 { cell } else { position.blank };
            }
            *value = self.measure(&position, board)?.highest();
        }
        Ok(())
    }

    #[inline]
    fn measure(&self, position: &Position, tiles: &[u16]) -> Result<Values> {
        let sums = match self.heuristic.additive().map(|tables| tables.sums(position)).transpose() {
            Err(_) if !position.is_solvable() => {
                let board = Board::new(position.size, tiles.into())?;
                return Err(Error::usage(format!("the board {board} is unsolvable")));
            }
            sums => sums?.unwrap_or_default(),
        };
        Ok(Values {
            plain: match self.heuristic.custom() {
                Some(own) => own.moves(&position.homes),
                None => self.rules.as_ref().map_or(0, |rules| rules.value(position)),
            },
            sums,
            axes: self.heuristic.axes().map(|axes| axes.states(position)).unwrap_or_default(),
        })
    }
}

/// Those of the parts that a heuristic may have. The others are zero.
#[derive(Clone)]
struct Values {
    /// Or the caller's own.
    plain: u32,
    sums: Vec<Sum>,
    axes: [AxisState; 2],
}

impl Values {
    #[inline]
    fn highest(&self) -> u32 {
        let others = self.plain.max(self.axes[0].value + self.axes[1].value);
        self.sums.iter().map(|sum| sum.total).fold(others, u32::max)
    }
}

/// A board that keeps its value up to date, at one lookup a move for each partition.
#[derive(Clone)]
pub struct Cursor<'a> {
    evaluator: &'a Evaluator,
    position: Position,
    /// The cell of each tile, by home.
    places: Vec<u16>,
    value: u32,
    values: Values,
}

impl Cursor<'_> {
    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    /// Whether its values are lower bounds.
    pub(crate) fn is_trusted(&self) -> bool {
        self.evaluator.heuristic.custom().is_none()
    }

    /// The heuristic's value for the board as it is now.
    pub fn value(&self) -> u32 {
        self.value
    }

    /// Moves the blank and returns `true`, unless that would take it off the board. The
    /// [opposite](Move::opposite) move takes it back.
    pub fn slide(&mut self, direction: Move) -> bool {
        let Position { size, homes, blank } = &mut self.position;
        let Some(from) = size.step(*blank, direction) else { return false };
        let (to, tile) = (std::mem::replace(blank, from), usize::from(homes[from]));
        self.places.swap(tile, homes[to].into());
        let (Evaluator { heuristic, rules, .. }, values) = (self.evaluator, &mut self.values);
        if let Some(rules) = rules {
            values.plain = rules.after_move(values.plain, homes, from, to);
        }
        if let Some(axes) = heuristic.axes() {
            let nth = Axes::along(direction);
            axes.both[nth].slide(&mut values.axes[nth], |cell| homes[cell].into(), [from, to]);
        }
        for (views, sum) in
            heuristic.additive().map_or(&[][..], |own| &own.views).iter().zip(&mut values.sums)
        {
            let change = match views.iter().position(|view| view.homes >> tile & 1 == 1) {
                Some(group) => {
                    let (view, distance) = (&views[group], &mut sum.groups[group]);
                    let entry = view.entry(|home| self.places[home].into(), from);
                    let change = if rises(*distance as u8, view.table.bit(entry)) { 1 } else { -1 };
                    *distance = distance.wrapping_add_signed(change);
                    change
                }
                None => size.distance(to, tile) as i32 - size.distance(from, tile) as i32,
            };
            sum.total = sum.total.wrapping_add_signed(change);
        }
        homes.swap(from, to);
        if let Some(own) = heuristic.custom() {
            values.plain = own.moves(homes);
        }
        self.value = values.highest();
        true
    }
}
