//! Drawing boards at exact distances. The solver proves the distances of its candidates.
//!
//! Every choice here depends only on the seed and on true distances. So the boards are the same with
//! any tables and threads, and a change to any number here changes what a seed gives.

use std::{collections::VecDeque, ops::RangeInclusive};

use rand::{RngExt, seq::SliceRandom};
use rustc_hash::FxHashSet;

use super::diameter;
use crate::{
    Error, Result,
    puzzle::{Board, Puzzle, RandomBoards},
};

const MAX_DISTANCE: u32 = 10_000;
/// All boards at a distance are listed while they have no more tiles than this between them.
const LISTED_TILES: usize = 1_500_000;
/// The candidates for one distance in one round.
const CANDIDATES: RangeInclusive<usize> = 2..=64;
/// Once a walk is as good as a shuffle, more effort goes into tries at moving tiles away from home.
const EFFORT_PER_TRY: u64 = 16;
const MAX_TRIES: u64 = 2000;

pub(crate) struct Draw {
    boards: RandomBoards,
    /// Boards that look alike under its colours count as one.
    solved: Puzzle,
    /// By distance, from the lowest on.
    wanted: Vec<Wanted>,
    found: FxHashSet<Board>,
    handed_out: usize,
    rounds: u32,
}

struct Wanted {
    distance: u32,
    lacking: usize,
    ready: VecDeque<Board>,
    /// Whether `ready` is every board at this distance. They then come round again.
    is_whole: bool,
    /// The moves that scramble a candidate.
    effort: u64,
    /// Of this round's candidates: how many there are, and how many more were too near than too far.
    tried: i64,
    too_near: i64,
}

impl Draw {
    pub fn new(
        boards: RandomBoards,
        solved: Puzzle,
        distances: RangeInclusive<u32>,
        count: usize,
    ) -> Result<Self> {
        let (&lowest, &highest) = (distances.start(), distances.end());
        if lowest > highest {
            return Err(Error::usage(format!("no distance lies from {lowest} up to {highest}")));
        }
        check_known(&boards, highest)?;
        if highest > MAX_DISTANCE {
            return Err(Error::usage(format!("a distance is at most {MAX_DISTANCE}")));
        }
        let span = (highest - lowest + 1) as usize;
        let wanted = distances.zip(0..count).map(|(distance, nth)| Wanted {
            distance,
            lacking: (count - nth).div_ceil(span),
            ready: VecDeque::new(),
            is_whole: false,
            effort: distance.into(),
            tried: 0,
            too_near: 0,
        });
        let (wanted, found) = (wanted.collect(), FxHashSet::default());
        let mut draw = Self { boards, solved, wanted, found, handed_out: 0, rounds: 0 };
        draw.list_near_boards(highest)?;
        Ok(draw)
    }

    /// By breadth-first search, as long as the boards at one distance are few.
    fn list_near_boards(&mut self, highest: u32) -> Result<()> {
        let (size, metric) = (self.boards.goal.size(), self.boards.metric);
        let (mut level, mut before) = (vec![self.boards.goal.clone()], Vec::new());
        for distance in 0..=highest {
            if level.is_empty() {
                return check_distance(&self.boards, highest, distance - 1);
            }
            if let Some(own) = self.wanted.iter_mut().find(|own| own.distance == distance) {
                let mut all = level.clone();
                all.shuffle(&mut self.boards.rng);
                all.truncate(own.lacking);
                (own.ready, own.is_whole, own.lacking) = (all.into(), true, 0);
            }
            let mut seen: FxHashSet<_> = before.into_iter().chain(level.iter().cloned()).collect();
            let beside = level
                .iter()
                .flat_map(|board| {
                    metric.moves_from(size, board.blank()).flat_map(|steps| board.after(&steps))
                })
                .map(|board| self.solved.canonical(board));
            let most = LISTED_TILES / size.cells();
            let next: Vec<_> =
                beside.filter(|board| seen.insert(board.clone())).take(most + 1).collect();
            if next.len() > most {
                break;
            }
            before = std::mem::replace(&mut level, next);
        }
        Ok(())
    }

    /// The next board and its distance, or else the distance whose turn it is.
    pub fn next(&mut self) -> Result<(Board, u32), u32> {
        let turn = self.handed_out % self.wanted.len();
        let own = &mut self.wanted[turn];
        let board = own.ready.pop_front().ok_or(own.distance)?;
        own.ready.extend(own.is_whole.then(|| board.clone()));
        self.handed_out += 1;
        Ok((board, own.distance))
    }

    /// A round of candidates, each with the distance that it aims at. All must be [noted](Self::note)
    /// before the next round.
    pub fn candidates(&mut self) -> Vec<(Board, u32)> {
        let mut all = Vec::new();
        // The first rounds mostly find the right effort.
        let most = CANDIDATES.start() << (self.rounds / 4).min(16);
        self.rounds += 1;
        for own in self.wanted.iter_mut().filter(|own| own.lacking > 0) {
            let (distance, effort) = (u64::from(own.distance), own.effort as i64);
            let effort = (effort + effort * own.too_near / (2 * own.tried).max(1)) as u64;
            own.effort = effort.min(most_effort(&self.boards).1).max(distance);
            let count = own.lacking.min(most).clamp(*CANDIDATES.start(), *CANDIDATES.end());
            (own.tried, own.too_near) = (count as i64, 0);
            for _ in 0..count {
                let board = scrambled(&mut self.boards, own.effort, distance);
                all.push((self.solved.canonical(board), own.distance));
            }
        }
        all
    }

    /// Takes a candidate's proved distance. Says whether the board was wanted.
    pub fn note(&mut self, board: &Board, aimed_at: u32, distance: u32) -> bool {
        let lowest = self.wanted[0].distance;
        self.wanted[(aimed_at - lowest) as usize].too_near += aimed_at.cmp(&distance) as i64;
        let own = distance.checked_sub(lowest).and_then(|nth| self.wanted.get_mut(nth as usize));
        let Some(own) = own.filter(|own| own.lacking > 0 && self.found.insert(board.clone()))
        else {
            return false;
        };
        own.lacking -= 1;
        own.ready.push_back(board.clone());
        true
    }
}

/// Refuses a distance that no board has, by what has been published.
pub(super) fn check_known(boards: &RandomBoards, distance: u32) -> Result<()> {
    let known = diameter::at_most(&boards.goal, boards.metric);
    known.map_or(Ok(()), |most| check_distance(boards, distance, most))
}

fn check_distance(boards: &RandomBoards, distance: u32, most: u32) -> Result<()> {
    let size = boards.goal.size();
    let cause = || format!("no {size} board needs {distance} moves: the most is {most}");
    if distance > most { Err(Error::usage(cause())) } else { Ok(()) }
}

/// The effort from which a walk is as good as a shuffle, and the most that has any use.
pub(super) fn most_effort(boards: &RandomBoards) -> (u64, u64) {
    let shuffled = 2 * (boards.goal.size().cells() as u64).pow(2);
    (shuffled, shuffled + EFFORT_PER_TRY * MAX_TRIES)
}

/// A board that tends to be the harder the greater the effort, and may be at this distance.
pub(super) fn scrambled(boards: &mut RandomBoards, effort: u64, distance: u64) -> Board {
    let walk = effort.min(most_effort(boards).0);
    // Single moves reach only distances of the walk's parity.
    let board = boards.walked(walk + (walk + distance) % 2);
    spread(board, (effort - walk) / EFFORT_PER_TRY, boards)
}

/// Lets three random tiles change places, so many times, unless that brings them nearer to home. The
/// board stays solvable.
fn spread(board: Board, tries: u64, boards: &mut RandomBoards) -> Board {
    let (size, homes, mut tiles) = (board.size(), boards.goal.places(), board.tiles().to_vec());
    for _ in 0..tries {
        let cells = [(); 3].map(|()| boards.rng.random_range(0..size.cells() as u32) as usize);
        let [a, b, c] = cells.map(|cell| tiles[cell]);
        let away = |own: [u16; 3]| -> usize {
            let home = |tile: u16| homes[usize::from(tile)].into();
            cells.iter().zip(own).map(|(&cell, tile)| size.distance(cell, home(tile))).sum()
        };
        let are_three = a != b && b != c && c != a && ![a, b, c].contains(&0);
        if are_three && away([b, c, a]) >= away([a, b, c]) {
            cells.iter().zip([b, c, a]).for_each(|(&cell, tile)| tiles[cell] = tile);
        }
    }
    Board::from_permutation(size, tiles)
}
