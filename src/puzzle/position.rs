use super::{Move, Size, Symmetry, board::invert};

/// A puzzle with the tiles' numbers forgotten: each tile is named by its *home*, the cell where
/// the goal has it. Searches and tables see only this, so they serve every goal alike.
///
/// Whatever takes a position counts single moves to one goal board. See [`Problem`](super::Problem).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub size: Size,
    /// The home of whatever stands on each cell, the blank included.
    pub homes: Vec<u16>,
    pub blank: usize,
}

impl Position {
    pub fn blank_home(&self) -> usize {
        self.homes[self.blank].into()
    }

    /// The cell of each tile, by home.
    pub fn places(&self) -> Vec<u16> {
        invert(&self.homes)
    }

    /// Start and goal swapped. Its solutions, walked from the other end, solve `self`.
    pub fn reversed(&self) -> Self {
        Self { size: self.size, homes: self.places(), blank: self.blank_home() }
    }

    /// The symmetries that map the board to itself and the goal to itself, the identity first. They map
    /// each solution to another.
    pub fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        self.symmetries_with(self.blank, |homes, cell, home| usize::from(homes[cell]) == home)
    }

    /// A symmetry that maps this to its [reverse](Self::reversed), and that back to this.
    pub fn reversing_symmetry(&self) -> Option<Symmetry> {
        self.symmetries_with(self.blank_home(), |homes, cell, home| {
            usize::from(homes[home]) == cell
        })
        .find(|symmetry| symmetry.is_own_inverse())
    }

    /// Those that take the blank to a cell, and under which every tile's cell and home `match`.
    fn symmetries_with(
        &self,
        blank: usize,
        matches: impl Fn(&[u16], usize, usize) -> bool,
    ) -> impl Iterator<Item = Symmetry> {
        Symmetry::between(self.size, self.size).filter(move |own| {
            own.cell(self.blank) == blank
                && self
                    .tiles()
                    .all(|(cell, home)| matches(&self.homes, own.cell(cell), own.cell(home)))
        })
    }

    /// The moves must stay on the board.
    pub fn after(&self, moves: &[Move]) -> Self {
        let mut after = self.clone();
        after.blank = self.size.play(&mut after.homes, self.blank, moves).expect("on the board");
        after
    }

    /// Cell and home of every tile but the blank.
    pub fn tiles(&self) -> impl Iterator<Item = (usize, usize)> {
        let cells = self.homes.iter().map(|&home| usize::from(home)).enumerate();
        cells.filter(|&(cell, _)| cell != self.blank)
    }

    pub fn manhattan(&self) -> u32 {
        self.tiles().map(|(cell, home)| self.size.distance(cell, home) as u32).sum()
    }

    /// Every move changes the blank's colour, so all solutions have this length modulo two.
    pub fn length_parity(&self) -> u32 {
        self.size.distance(self.blank, self.blank_home()) as u32 % 2
    }

    pub fn is_solvable(&self) -> bool {
        if self.size.is_line() {
            return self.tiles().map(|(_, home)| home).is_sorted();
        }
        // A move is one swap, so the swaps that sort the board must match the length's parity.
        let mut homes = self.homes.clone();
        let mut swaps = 0;
        for cell in 0..homes.len() {
            while usize::from(homes[cell]) != cell {
                let home = homes[cell].into();
                homes.swap(cell, home);
                swaps += 1;
            }
        }
        swaps % 2 == self.length_parity()
    }
}
