//! Where tiles may swap homes, an *assignment* gives each one for good. That leaves one goal board. Its
//! solutions solve the problem, but its lower bounds alone say nothing about that.

use super::{Position, Problem, Size, Target};

/// Among so many tiles, every swap of homes is tried. That takes time in the square of their number.
const MAX_SWAPPED: usize = 256;

impl Problem {
    /// Some assignment that can be solved, if there is any.
    pub fn narrowed(&self) -> Option<Position> {
        let (mut start, target) = (self.start().clone(), self.target());
        if target.size.is_line() && !target.is_whole() {
            // The order of the tiles is fixed, so only the blank's end is left to choose.
            let ending_at = |end: usize| {
                let mut homes: Vec<_> = (0..start.homes.len() as u16).collect();
                let blank_home = homes.remove(end);
                homes.insert(start.blank, blank_home);
                Position { homes, ..start }
            };
            let suits = |end: &Position| {
                let mut both = end.homes.iter().zip(&start.homes);
                both.all(|(&new, &old)| target.suits(new.into(), old.into()))
            };
            return (0..target.size.cells()).map(ending_at).find(suits);
        }
        if !start.is_solvable() {
            // Two tiles of a colour can swap homes. A lone free one can swap with the blank, which helps
            // only if their homes have the same colour on a chessboard.
            let is_free = |&(_, home): &(usize, usize)| !target.requires(home);
            let [first, second] = match self.cells_by_class().first() {
                Some(cells) => [cells[0], cells[1]],
                None => [start.tiles().find(is_free)?.0, start.blank],
            };
            start.homes.swap(first, second);
        }
        Some(start).filter(Position::is_solvable)
    }

    /// An assignment that can be solved, and has the tiles near their homes. The problem must be solvable.
    pub fn to_near_goal(&self) -> Self {
        let mut start = self.narrowed().expect("the problem is solvable");
        let (size, mut cheapest) = (start.size, None);
        for mut cells in self.cells_by_class().into_iter().filter(|_| !size.is_line()) {
            let mut homes = Vec::from_iter(cells.iter().map(|&cell| start.homes[cell].into()));
            pair_by_halves(size, &mut cells, &mut homes);
            let swap = swap_while_nearer(size, &cells, &mut homes);
            cheapest = cheapest.into_iter().chain([swap]).min();
            cells.iter().zip(homes).for_each(|(&cell, home)| start.homes[cell] = home as u16);
        }
        if let Some((_, [a, b])) = cheapest.filter(|_| !start.is_solvable()) {
            start.homes.swap(a, b);
        }
        self.assigned(start)
    }

    /// All that can be solved, if the target [has them](Target::assignments). Every solution carries out
    /// exactly one. Checkpoints name them by this order.
    pub fn assignments(&self) -> Vec<Self> {
        assert!(self.target().assignments().is_some(), "they would leave out some goal boards");
        let mut all = vec![self.start().clone()];
        for cells in self.cells_by_class() {
            for (nth, &cell) in cells.iter().enumerate().skip(1) {
                let swapped = |own: &Position, other: usize| {
                    let mut own = own.clone();
                    own.homes.swap(cell, other);
                    own
                };
                let each = |own| cells[..=nth].iter().rev().map(move |&other| swapped(own, other));
                all = all.iter().flat_map(each).collect();
            }
        }
        all.into_iter().filter(Position::is_solvable).map(|start| self.assigned(start)).collect()
    }

    fn assigned(&self, start: Position) -> Self {
        let target = Target::whole(start.size, start.blank_home(), self.target().metric);
        Self::new(start, target)
    }

    /// Where the tiles of each [class](Target::classes) stand.
    pub fn cells_by_class(&self) -> Vec<Vec<usize>> {
        let (places, mut classes) = (self.start().places(), self.target().classes());
        classes.iter_mut().flatten().for_each(|own| *own = places[*own].into());
        classes
    }
}

/// Orders both alike, by cutting each in two across the longer side of the homes, again and again.
fn pair_by_halves(size: Size, cells: &mut [usize], homes: &mut [usize]) {
    if cells.len() < 2 {
        return;
    }
    let extent = |line: fn((usize, usize)) -> usize| {
        let lines = homes.iter().map(|&home| line(size.row_col(home)));
        lines.clone().max().unwrap_or(0) - lines.min().unwrap_or(0)
    };
    let (is_wide, half) = (extent(|own| own.1) > extent(|own| own.0), cells.len() / 2);
    let key = |&cell: &usize| (if is_wide { cell % size.cols() } else { 0 }, cell);
    cells.select_nth_unstable_by_key(half, key);
    homes.select_nth_unstable_by_key(half, key);
    pair_by_halves(size, &mut cells[..half], &mut homes[..half]);
    pair_by_halves(size, &mut cells[half..], &mut homes[half..]);
}

/// Swaps homes while that lowers the sum of the squared distances. Returns the swap that would raise it
/// least, as that amount and two cells.
fn swap_while_nearer(size: Size, cells: &[usize], homes: &mut [usize]) -> (isize, [usize; 2]) {
    let square = |a: usize, home: usize| size.distance(cells[a], home).pow(2) as isize;
    let reach = (MAX_SWAPPED * MAX_SWAPPED / cells.len()).max(1);
    loop {
        let mut cheapest = (isize::MAX, [0; 2]);
        for (a, b) in
            (0..cells.len()).flat_map(|a| (a.saturating_sub(reach)..a).map(move |b| (a, b)))
        {
            let cost = square(a, homes[b]) + square(b, homes[a])
                - square(a, homes[a])
                - square(b, homes[b]);
            if cost < 0 {
                homes.swap(a, b);
            }
            cheapest = cheapest.min((cost, [cells[a], cells[b]]));
        }
        if cheapest.0 >= 0 {
            return cheapest;
        }
    }
}
