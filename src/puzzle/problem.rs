//! A puzzle as searches see it, in any metric and with any set of goal boards.

use std::{collections::BTreeSet, ops::Range};

use super::{Metric, Move, Position, Size, Target};

/// Parity, sums of tables, linear conflict and the two-way search hold only for single moves to one
/// goal board. They all take a [`Position`], which only such a problem [has](Self::standard).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Problem {
    start: Position,
    target: Target,
}

impl From<Position> for Problem {
    fn from(start: Position) -> Self {
        Self { target: Target::whole(start.size, start.blank_home(), Metric::Single), start }
    }
}

impl Problem {
    /// Tiles must have the same names in both.
    pub fn new(start: Position, target: Target) -> Self {
        Self { start, target }
    }

    pub fn standard(&self) -> Option<&Position> {
        self.target.is_standard().then_some(&self.start)
    }

    pub(super) fn start(&self) -> &Position {
        &self.start
    }

    pub fn target(&self) -> &Target {
        &self.target
    }

    pub fn size(&self) -> Size {
        self.target.size
    }

    pub fn blank(&self) -> usize {
        self.start.blank
    }

    /// The home of whatever stands on each cell, the blank included.
    pub fn homes(&self) -> &[u16] {
        &self.start.homes
    }

    /// Cell and home of every tile that matters.
    pub fn required(&self) -> impl Iterator<Item = (usize, usize)> {
        self.start.tiles().filter(|&(_, home)| self.target.requires(home))
    }

    /// The steps that the tiles which matter are from their own homes, which alike ones need not go to.
    pub fn manhattan(&self) -> u32 {
        self.required().map(|(cell, home)| self.size().distance(cell, home) as u32).sum()
    }

    /// Start and goal swapped, unless some tiles are free. The board's colours become those of the goal.
    pub fn reversed(&self) -> Option<Self> {
        if self.target.has_free_tiles() {
            return None;
        }
        let mut target = Target::whole(self.size(), self.blank(), self.target.metric);
        if !self.target.is_whole() {
            target = target.coloured(|cell| self.target.colour(self.homes()[cell].into()));
        }
        Some(Self { start: self.start.reversed(), target })
    }

    pub fn with_metric(&self, metric: Metric) -> Self {
        Self { start: self.start.clone(), target: self.target.with_metric(metric) }
    }

    /// The steps must stay on the board.
    pub fn after(&self, steps: &[Move]) -> Self {
        Self { start: self.start.after(steps), target: self.target.clone() }
    }

    /// Some rows and columns, as a board of their own. All tiles outside them must be at home.
    pub fn part(&self, rows: Range<usize>, cols: Range<usize>) -> Self {
        let size = Size::new(rows.len(), cols.len()).expect("it has two cells or more");
        let cells: Vec<_> = rows
            .flat_map(|row| cols.clone().map(move |col| row * self.size().cols() + col))
            .collect();
        let local = |cell: usize| cells.binary_search(&cell).expect("the rest is finished");
        let homes = cells.iter().map(|&cell| local(self.homes()[cell].into()) as u16).collect();
        let start = Position { size, homes, blank: local(self.blank()) };
        let target = Target::whole(size, start.blank_home(), self.target.metric);
        Self { target: target.coloured(|home| self.target.colour(cells[home])), start }
    }

    /// The part that holds the blank and all that is not at home, with a margin of one line. The
    /// problem must be solvable, and then that part is.
    pub fn cropped(&self) -> Self {
        let (start, size) = (self.to_near_goal().start, self.size());
        let away = start.tiles().filter(|(cell, home)| cell != home).map(|(cell, _)| cell);
        let (rows, cols) = away.chain([start.blank]).map(|cell| size.row_col(cell)).unzip();
        let span = |lines: BTreeSet<usize>, side: usize| {
            let (first, last) = lines.first().zip(lines.last()).expect("the blank is in one");
            first.saturating_sub(1)..side.min(last + 2)
        };
        Self::new(start, self.target.clone()).part(span(rows, size.rows()), span(cols, size.cols()))
    }

    pub fn is_solved(&self) -> bool {
        self.required().all(|(cell, home)| self.target.suits(cell, home))
    }

    pub fn is_solvable(&self) -> bool {
        if self.target.is_whole() { self.start.is_solvable() } else { self.narrowed().is_some() }
    }

    /// A solution, up to the first move after which every tile that matters is on its colour.
    pub fn shortened(&self, mut solution: Vec<Move>) -> Vec<Move> {
        if self.target.is_whole() {
            return solution;
        }
        let (mut homes, mut blank) = (self.start.homes.clone(), self.blank());
        let mut away =
            self.required().filter(|&(cell, home)| !self.target.suits(cell, home)).count();
        let needed = solution.iter().take_while(|&&direction| {
            let was_away = away > 0;
            let from = self.size().step(blank, direction).expect("on the board");
            let home = usize::from(homes[from]);
            if self.target.requires(home) {
                let [left, reached] = [from, blank].map(|cell| self.target.suits(cell, home));
                away = away + usize::from(left) - usize::from(reached);
            }
            homes.swap(std::mem::replace(&mut blank, from), from);
            was_away
        });
        let needed = needed.count();
        solution.truncate(needed);
        solution
    }
}
