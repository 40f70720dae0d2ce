//! A puzzle as searches see it, in any metric and with any set of goal boards.

use std::{collections::BTreeSet, ops::Range, sync::Arc};

use super::{Metric, Move, Position, Size};

/// Where a search has to get to, and what a move is. Tiles are named by their homes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Target {
    pub size: Size,
    pub blank_home: usize,
    pub metric: Metric,
    /// If only some tiles matter: for each home, whether it is the blank's or a *free* tile's.
    is_free: Option<Arc<[bool]>>,
}

impl Target {
    pub(super) fn new(
        size: Size,
        blank_home: usize,
        metric: Metric,
        is_free: Option<Arc<[bool]>>,
    ) -> Self {
        Self { size, blank_home, metric, is_free }
    }

    /// One goal board.
    pub fn whole(size: Size, blank_home: usize, metric: Metric) -> Self {
        Self::new(size, blank_home, metric, None)
    }

    pub fn is_whole(&self) -> bool {
        self.is_free.is_none()
    }

    /// Single moves to one goal board.
    pub fn is_standard(&self) -> bool {
        self.metric == Metric::Single && self.is_whole()
    }

    /// Whether the tile with this home has to reach it. The blank may end on all other cells.
    #[inline]
    pub fn requires(&self, home: usize) -> bool {
        self.is_free.as_ref().map_or(home != self.blank_home, |is_free| !is_free[home])
    }

    /// The homes of the tiles that matter.
    pub fn required(&self) -> impl Iterator<Item = usize> {
        (0..self.size.cells()).filter(|&home| self.requires(home))
    }
}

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

    /// The steps that the tiles which matter are from their homes.
    pub fn manhattan(&self) -> u32 {
        self.required().map(|(cell, home)| self.size().distance(cell, home) as u32).sum()
    }

    /// Start and goal swapped, if there is only one goal board.
    pub fn reversed(&self) -> Option<Self> {
        let target = Target::whole(self.size(), self.blank(), self.target.metric);
        self.target.is_whole().then(|| Self { start: self.start.reversed(), target })
    }

    pub fn with_metric(&self, metric: Metric) -> Self {
        Self { start: self.start.clone(), target: Target { metric, ..self.target.clone() } }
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
        let is_free = self.target.is_free.as_ref();
        let is_free = is_free.map(|is_free| cells.iter().map(|&home| is_free[home]).collect());
        Self { target: Target::new(size, start.blank_home(), self.target.metric, is_free), start }
    }

    /// The part that holds the blank and all that is not at home, with a margin of one line. The
    /// problem must be solvable, and then that part is.
    pub fn cropped(&self) -> Self {
        let (start, size) = (self.narrowed().expect("the problem is solvable"), self.size());
        let away = start.tiles().filter(|(cell, home)| cell != home).map(|(cell, _)| cell);
        let (rows, cols) = away.chain([start.blank]).map(|cell| size.row_col(cell)).unzip();
        let span = |lines: BTreeSet<usize>, side: usize| {
            let (first, last) = lines.first().zip(lines.last()).expect("the blank is in one");
            first.saturating_sub(1)..side.min(last + 2)
        };
        Self::new(start, self.target.clone()).part(span(rows, size.rows()), span(cols, size.cols()))
    }

    pub fn is_solved(&self) -> bool {
        self.required().all(|(cell, home)| cell == home)
    }

    pub fn is_solvable(&self) -> bool {
        if self.target.is_whole() { self.start.is_solvable() } else { self.narrowed().is_some() }
    }

    /// The way to one of the goal boards that can be reached, if any can. Its solutions solve the
    /// problem, but its lower bounds say nothing about it.
    pub fn narrowed(&self) -> Option<Position> {
        let (mut start, target) = (self.start.clone(), &self.target);
        let free: Vec<_> = (0..target.size.cells())
            .filter(|&cell| !target.requires(start.homes[cell].into()))
            .collect();
        if target.size.is_line() && !target.is_whole() {
            // The order of the tiles is fixed, so only the blank's end is left to choose.
            let ending_at = |end: usize| {
                let mut homes: Vec<_> = (0..start.homes.len() as u16).collect();
                let blank_home = homes.remove(end);
                homes.insert(start.blank, blank_home);
                Position { homes, ..start }
            };
            let suits = |end: &Position| {
                self.required().all(|(cell, home)| usize::from(end.homes[cell]) == home)
            };
            return (0..target.size.cells()).map(ending_at).find(suits);
        }
        if !start.is_solvable() {
            // Two free tiles can swap homes. A lone one can swap with the blank, which helps only if
            // their homes have the same colour on a chessboard.
            let (mut tiles, blank) =
                (free.iter().filter(|&&cell| cell != start.blank), start.blank);
            let first = *tiles.next()?;
            start.homes.swap(first, tiles.next().map_or(blank, |&second| second));
        }
        Some(start).filter(Position::is_solvable)
    }

    /// The way to a goal board on which the free tiles are near where they start. The problem must
    /// be solvable. It takes time in the square of their number.
    pub fn to_near_goal(&self) -> Self {
        let mut start = self.narrowed().expect("the problem is solvable");
        let free = start.tiles().filter(|&(_, home)| !self.target.requires(home));
        let free: Vec<_> = free.map(|(cell, _)| cell).collect();
        let pairs = || (0..free.len()).flat_map(|i| (0..i).map(move |j| (i, j)));
        let pairs = || pairs().map(|(i, j)| (free[i], free[j]));
        // What a swap of homes adds to the sum of the squared distances.
        let cost_of_swap = |homes: &[u16], (a, b): (usize, usize)| {
            let square = |cell, of: usize| self.size().distance(cell, homes[of].into()).pow(2);
            (square(a, b) + square(b, a)) as isize - (square(a, a) + square(b, b)) as isize
        };
        let mut has_improved = true;
        while std::mem::take(&mut has_improved) {
            for (a, b) in pairs() {
                if cost_of_swap(&start.homes, (a, b)) < 0 {
                    start.homes.swap(a, b);
                    has_improved = true;
                }
            }
        }
        if !start.is_solvable() {
            let cheapest = pairs().min_by_key(|&pair| cost_of_swap(&start.homes, pair));
            let (a, b) = cheapest.expect("two tiles were swapped");
            start.homes.swap(a, b);
        }
        Self { target: Target::whole(start.size, start.blank_home(), self.target.metric), start }
    }

    /// A solution, up to the first move after which every tile that matters is at home.
    pub fn shortened(&self, mut solution: Vec<Move>) -> Vec<Move> {
        if self.target.is_whole() {
            return solution;
        }
        let (mut homes, mut blank) = (self.start.homes.clone(), self.blank());
        let mut away = self.required().filter(|(cell, home)| cell != home).count();
        let needed = solution.iter().take_while(|&&direction| {
            let was_away = away > 0;
            let from = self.size().step(blank, direction).expect("on the board");
            let home = usize::from(homes[from]);
            if self.target.requires(home) {
                away = away + usize::from(from == home) - usize::from(blank == home);
            }
            homes.swap(std::mem::replace(&mut blank, from), from);
            was_away
        });
        let needed = needed.count();
        solution.truncate(needed);
        solution
    }
}
