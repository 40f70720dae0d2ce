//! A board that is being reduced, and the searches that take the blank or a pair of tiles somewhere.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::FxHashMap;

use crate::{
    kernel::Counts,
    puzzle::{Move, Position, Problem, Target},
};

const OFF_BOARD: u16 = u16::MAX;
/// The most cells in the window of [`Reducer::place_pair`].
const WINDOW: usize = 8;
/// So many moves take as long as a search takes for one cell.
const MOVES_PER_NODE: usize = 2;

pub(super) struct Reducer {
    pub position: Position,
    places: Vec<u16>,
    target: Target,
    /// By colour: the homes of the tiles that may still swap them.
    open: FxHashMap<usize, BTreeSet<usize>>,
    /// Cells that must not be disturbed.
    pub locked: Vec<bool>,
    /// The order in which moves are tried.
    pub preference: [Move; 4],
    pub moves: Vec<Move>,
    pub counts: Counts,
    /// Each cell's neighbours by [`Move`], and its row and column. They spare the divisions.
    neighbours: Vec<[u16; 4]>,
    coordinates: Vec<[u8; 2]>,
    /// For each cell, the last search that reached it, and by which move.
    reached: Vec<(u32, Move)>,
    searches: u32,
    /// Kept between searches, for their memory.
    queue: Vec<u16>,
    way_back: Vec<Move>,
}

impl Reducer {
    /// The problem must be solvable.
    pub fn new(problem: &Problem) -> Self {
        let position = problem.narrowed().expect("the problem is solvable");
        let target = problem.target().clone();
        let by_colour = |homes: Vec<usize>| (target.colour(homes[0]), BTreeSet::from_iter(homes));
        let mut open = FxHashMap::from_iter(target.classes().into_iter().map(by_colour));
        // The blank may have been given another home than the goal's.
        if let Some(free) = open.get_mut(&target.blank_home) {
            free.insert(target.blank_home);
            free.remove(&position.blank_home());
        }
        let (size, cells) = (position.size, position.size.cells());
        let around = |cell| Move::ALL.map(|m| size.step(cell, m).map_or(OFF_BOARD, |to| to as u16));
        let coordinates = (0..cells).map(|cell| size.row_col(cell));
        Self {
            places: position.places(),
            position,
            target,
            open,
            locked: vec![false; cells],
            preference: Move::ALL,
            moves: Vec::new(),
            counts: Counts::default(),
            neighbours: (0..cells).map(around).collect(),
            coordinates: coordinates.map(|(row, col)| [row as u8, col as u8]).collect(),
            reached: vec![(0, Move::Up); cells],
            searches: 0,
            queue: Vec::new(),
            way_back: Vec::new(),
        }
    }

    pub fn place(&self, tile: usize) -> usize {
        self.places[tile].into()
    }

    /// Gives a home to the nearest tile of its colour, for good.
    pub fn assign(&mut self, home: usize) {
        let Some(open) = self.open.get_mut(&self.target.colour(home)) else { return };
        if !open.remove(&home) || open.len() < 2 {
            return;
        }
        let distance = |&tile: &usize| self.position.size.distance(self.places[tile].into(), home);
        let nearest = Some(self.position.homes[home].into())
            .filter(|tile| open.contains(tile))
            .or_else(|| open.iter().copied().min_by_key(distance))
            .filter(|tile| distance(tile) < distance(&home));
        let Some(nearest) = nearest else { return };
        // One swap would make the board unsolvable, so there is a second.
        let third = *open.iter().find(|&&tile| tile != nearest).expect("there are two");
        for tile in [home, third] {
            self.position.homes.swap(self.places[tile].into(), self.places[nearest].into());
            self.places.swap(tile, nearest);
        }
    }

    pub fn step(&self, cell: usize, direction: Move) -> Option<usize> {
        Some(self.neighbours[cell][direction as usize])
            .filter(|&to| to != OFF_BOARD)
            .map(usize::from)
    }

    /// The rows and the columns from one cell to another.
    pub fn way(&self, from: usize, to: usize) -> [isize; 2] {
        let (from, to) = (self.coordinates[from], self.coordinates[to]);
        [isize::from(to[0]) - isize::from(from[0]), isize::from(to[1]) - isize::from(from[1])]
    }

    /// Makes some moves so many times. They must stay on the board, and none may undo the one before.
    #[inline(always)]
    pub fn play<const N: usize>(&mut self, moves: [Move; N], times: usize) {
        let (homes, places) = (&mut self.position.homes[..], &mut self.places[..]);
        let (strides, mut blank) =
            (moves.map(|m| self.position.size.stride(m)), self.position.blank);
        let blank_home = homes[blank];
        for _ in 0..times {
            for stride in strides {
                let from = blank.wrapping_add_signed(stride);
                let tile = homes[from];
                (homes[blank], places[usize::from(tile)], blank) = (tile, blank as u16, from);
            }
        }
        (homes[blank], places[usize::from(blank_home)]) = (blank_home, blank as u16);
        self.position.blank = blank;
        for _ in 0..times {
            match self.moves.last() == Some(&moves[0].opposite()) {
                true => moves.iter().for_each(|direction| direction.add_to(&mut self.moves)),
                false => self.moves.extend(moves),
            }
        }
        self.counts.expanded += (N * times / MOVES_PER_NODE) as u64;
    }

    fn play_way_back(&mut self) {
        while let Some(direction) = self.way_back.pop() {
            self.play([direction], 1);
        }
    }

    /// Takes the blank by a shortest way to the nearest wanted cell, around `obstacle`.
    pub fn move_blank(&mut self, is_wanted: impl Fn(usize) -> bool, obstacle: Option<usize>) {
        let start = self.position.blank;
        self.searches += 1;
        for closed in [Some(start), obstacle].into_iter().flatten() {
            self.reached[closed].0 = self.searches;
        }
        self.queue.clear();
        let (mut cell, mut taken, mut found) =
            (start, 0, Some(start).filter(|&cell| is_wanted(cell)));
        while found.is_none() {
            self.counts.expanded += 1;
            for direction in self.preference {
                let Some(next) = self.step(cell, direction) else { continue };
                self.counts.generated += 1;
                if !self.locked[next] && self.reached[next].0 != self.searches {
                    self.reached[next] = (self.searches, direction);
                    self.queue.push(next as u16);
                    found = found.or(is_wanted(next).then_some(next));
                }
            }
            cell =
                (*self.queue.get(taken).expect("the unfinished part leaves a way round one tile"))
                    .into();
            taken += 1;
        }
        cell = found.unwrap_or(start);
        while cell != start {
            self.way_back.push(self.reached[cell].1);
            cell = self.step(cell, self.reached[cell].1.opposite()).expect("it came from there");
        }
        self.play_way_back();
    }

    /// Brings two tiles home by the fewest moves inside a window that holds them and the blank.
    pub fn place_pair(&mut self, pair: [usize; 2], window: &[usize]) {
        // A state is where in the window the two tiles and the blank are.
        let local = |cell: usize| window.iter().position(|&own| own == cell);
        let inside = |cell: usize| local(cell).expect("in the window") as u8;
        let exits: Vec<_> = window
            .iter()
            .map(|&cell| Move::ALL.map(|m| self.step(cell, m).and_then(local)))
            .collect();
        let index =
            |state: [u8; 3]| state.iter().fold(0, |index, &at| index * WINDOW + usize::from(at));
        let start = [self.place(pair[0]), self.place(pair[1]), self.position.blank].map(inside);
        let mut came_from = [None; WINDOW.pow(3)];
        came_from[index(start)] = Some((start, Move::Up));
        let (goal, mut queue, mut state) = (pair.map(inside), VecDeque::new(), start);
        while state[..2] != goal {
            let [first, second, blank] = state;
            self.counts.expanded += 1;
            for (direction, next) in Move::ALL.into_iter().zip(exits[usize::from(blank)]) {
                let Some(next) = next.map(|next| next as u8) else { continue };
                let moved = |at: u8| if at == next { blank } else { at };
                let after = [moved(first), moved(second), next];
                self.counts.generated += 1;
                if came_from[index(after)].is_none() {
                    came_from[index(after)] = Some((state, direction));
                    queue.push_back(after);
                }
            }
            state =
                queue.pop_front().expect("with spare tiles in the window, any placing is possible");
        }
        while state != start {
            let (before, direction) = came_from[index(state)].expect("it was reached");
            self.way_back.push(direction);
            state = before;
        }
        self.play_way_back();
    }
}
