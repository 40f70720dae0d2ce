//! A board in the player's hands, and the ways to get one piece somewhere.

use std::collections::{HashMap, VecDeque};

use crate::{
    puzzle::{Move, Position},
    search::Counts,
};

pub(super) struct Player {
    pub position: Position,
    places: Vec<u16>,
    /// Cells that must not be disturbed.
    pub locked: Vec<bool>,
    /// The order in which moves are tried.
    pub preference: [Move; 4],
    pub moves: Vec<Move>,
    pub counts: Counts,
    /// For each cell, the last search that reached it, and by which move.
    reached: Vec<(u32, Move)>,
    searches: u32,
}

impl Player {
    pub fn new(position: Position) -> Self {
        let cells = position.size.cells();
        Self {
            places: position.places(),
            position,
            locked: vec![false; cells],
            preference: Move::ALL,
            moves: Vec::new(),
            counts: Counts::default(),
            reached: vec![(0, Move::Up); cells],
            searches: 0,
        }
    }

    pub fn place(&self, tile: usize) -> usize {
        self.places[tile].into()
    }

    pub fn play(&mut self, direction: Move) {
        let Position { size, homes, blank } = &mut self.position;
        let target = size.step(*blank, direction).expect("the move is on the board");
        self.places.swap(homes[*blank].into(), homes[target].into());
        homes.swap(*blank, target);
        *blank = target;
        if self.moves.pop_if(|last| *last == direction.opposite()).is_none() {
            self.moves.push(direction);
        }
    }

    /// Takes the blank by a shortest way to the nearest wanted cell, around `obstacle`.
    pub fn lead_blank(&mut self, is_wanted: impl Fn(usize) -> bool, obstacle: Option<usize>) {
        let (size, start) = (self.position.size, self.position.blank);
        self.searches += 1;
        self.reached[start].0 = self.searches;
        let (mut queue, mut cell) = (VecDeque::new(), start);
        while !is_wanted(cell) {
            self.counts.expanded += 1;
            for direction in self.preference {
                let Some(next) = size.step(cell, direction) else { continue };
                self.counts.generated += 1;
                if !self.locked[next]
                    && Some(next) != obstacle
                    && self.reached[next].0 != self.searches
                {
                    self.reached[next] = (self.searches, direction);
                    queue.push_back(next);
                }
            }
            cell = queue.pop_front().expect("the unfinished part leaves a way round one tile");
        }
        let mut way_back = Vec::new();
        while cell != start {
            way_back.push(self.reached[cell].1);
            cell = size.step(cell, self.reached[cell].1.opposite()).expect("it came from there");
        }
        way_back.into_iter().rev().for_each(|direction| self.play(direction));
    }

    /// Slides a tile towards `target`, a cell at a time, until it is somewhere that will do.
    pub fn lead_tile(&mut self, tile: usize, target: usize, will_do: impl Fn(usize) -> bool) {
        let size = self.position.size;
        while !will_do(self.place(tile)) {
            let at = self.place(tile);
            let is_nearer = |cell: usize| size.distance(cell, target) < size.distance(at, target);
            let mut ahead =
                size.neighbours(at).map(|(_, cell)| cell).filter(|&cell| is_nearer(cell));
            let ahead = [ahead.next(), ahead.next()];
            self.lead_blank(|cell| ahead.contains(&Some(cell)), Some(at));
            let towards_tile = size.neighbours(self.position.blank).find(|&(_, cell)| cell == at);
            self.play(towards_tile.expect("the blank is next to the tile").0);
        }
    }

    /// Brings two tiles home by the fewest moves inside a window that holds them and the blank.
    pub fn turn_in(&mut self, pair: [usize; 2], window: &[usize]) {
        let start = (pair.map(|tile| self.place(tile)), self.position.blank);
        let mut ways = HashMap::from([(start, Vec::new())]);
        let (mut queue, mut state) = (VecDeque::new(), start);
        while state.0 != pair {
            let (cells, blank) = state;
            self.counts.expanded += 1;
            for (direction, next) in self.position.size.neighbours(blank) {
                let after = (cells.map(|cell| if cell == next { blank } else { cell }), next);
                self.counts.generated += 1;
                if window.contains(&next) && !ways.contains_key(&after) {
                    ways.insert(after, [&ways[&state][..], &[direction]].concat());
                    queue.push_back(after);
                }
            }
            state =
                queue.pop_front().expect("with spare tiles in the window, any placing is possible");
        }
        ways[&state].iter().for_each(|&direction| self.play(direction));
    }
}
