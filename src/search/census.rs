//! Counts the boards within some moves of a goal, on a board of any size.
//!
//! It walks every path that the automaton allows, which includes a shortest one to each board. A path is
//! kept as the hash of its board and a short code. Paths with one hash are played again, and their boards
//! compared, so the counts are exact. If the paths do not fit in memory, each of several passes keeps
//! those of some hashes.

use std::sync::{
    Mutex,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::{
    kernel::{Automaton, automaton::State},
    puzzle::{Metric, Move, Target},
    system::Stop,
};

/// The most moves.
pub(crate) const MAX_DEPTH: u32 = u8::MAX as u32;
/// How many of the farthest boards are given.
const EXAMPLES: usize = 100;
/// A pass deals its paths into buckets of about so many, which are sorted in the cache.
const PATHS_PER_BUCKET: f64 = 50_000.0;
const MAX_BUCKETS: usize = 1 << 10;
/// A thread hands a bucket so many at a time.
const HANDFUL: usize = 64;
/// The tree is cut where so many paths or fewer are left below each node.
const PATHS_PER_TASK: f64 = 1e6;

/// ```text
/// bits 72 to 127   of its board's hash
/// bits 64 to 71    its number of moves
/// bits 0 to 63     a digit for each move, the first lowest: its place in its list
/// ```
type Path = u128;
pub(crate) const PATH_BYTES: u64 = size_of::<Path>() as u64;

/// A move of the blank, in the metric.
#[derive(Clone, Copy)]
struct Step {
    direction: Move,
    to: u16,
    /// The moves that can follow it.
    next: List,
}

/// Some [`Paths::steps`]: those from one cell that do not undo or continue the last. A code can be played
/// from these alone, which is faster than asking the automaton.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct List {
    first: u32,
    len: u32,
}

/// The end of a path.
#[derive(Clone, Copy)]
struct Node {
    state: State,
    list: List,
    blank: usize,
    depth: u32,
    hash: u64,
    code: u64,
    /// What the next digit counts.
    unit: u64,
}

pub(crate) struct Paths<'a> {
    /// It knows only single moves.
    automaton: Option<&'a Automaton>,
    steps: Vec<Step>,
    offsets: [isize; 4],
    /// A random number for each cell, and one for each colour. The hash adds up their products.
    keys: Vec<[u64; 2]>,
    /// The colour of each of its cells, which is all that is known of a tile.
    goal: Vec<u16>,
    root: Node,
}

pub(crate) struct Counted {
    pub counts: Vec<u64>,
    /// Some boards of the last distance that has any: the colour of what stands on each cell.
    pub deepest: Vec<Vec<u16>>,
}

impl<'a> Paths<'a> {
    pub fn new(target: &Target, automaton: &'a Automaton) -> Self {
        let &Target { size, blank_home: blank, metric, .. } = target;
        let automaton = (metric == Metric::Single).then_some(automaton);
        let following = |last: Move| {
            automaton.map_or(State::across(last), |_| State::FREE.without(last.opposite()))
        };
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let (offsets, mut steps) = (Move::ALL.map(|own| size.stride(own)), Vec::new());
        let mut list = |cell: usize, state: State| {
            let first = steps.len() as u32;
            for own in
                metric.moves_from(size, cell).filter(|own| state.allowed() >> own[0] as u8 & 1 == 1)
            {
                let to =
                    cell.wrapping_add_signed(own.len() as isize * offsets[own[0] as usize]) as u16;
                steps.push(Step { direction: own[0], to, next: List::default() });
            }
            List { first, len: steps.len() as u32 - first }
        };
        let lists = Vec::from_iter(
            (0..size.cells()).map(|cell| Move::ALL.map(|last| list(cell, following(last)))),
        );
        let (state, list) =
            (automaton.map_or(State::FREE, |own| own.start), list(blank, State::FREE));
        steps
            .iter_mut()
            .for_each(|own| own.next = lists[usize::from(own.to)][own.direction as usize]);
        let keys = (0..size.cells()).map(|_| rng.random()).collect();
        Self {
            automaton,
            steps,
            offsets,
            keys,
            goal: (0..size.cells()).map(|cell| target.colour(cell) as u16).collect(),
            root: Node { state, list, blank, depth: 0, hash: 0, code: 0, unit: 1 },
        }
    }

    /// Each with the move to it. They have their parent's hash.
    #[inline(always)]
    fn children(&self, node: Node) -> impl Iterator<Item = (Move, Node)> {
        let steps = (0..).zip(&self.steps[node.list.first as usize..][..node.list.len as usize]);
        let allowed =
            steps.filter(move |(_, own)| node.state.allowed() >> own.direction as u8 & 1 == 1);
        allowed.map(move |(digit, &Step { direction, to, next })| {
            let state = self.automaton.map_or(State::FREE, |own| own.next(node.state, direction));
            let (code, unit) =
                (node.code + digit * node.unit, node.unit * u64::from(node.list.len));
            (
                direction,
                Node {
                    state,
                    list: next,
                    blank: to.into(),
                    depth: node.depth + 1,
                    code,
                    unit,
                    ..node
                },
            )
        })
    }

    /// Moves the blank along a line, and returns what that adds to the hash.
    #[inline(always)]
    fn slide(&self, homes: &mut [u16], mut blank: usize, end: usize, direction: Move) -> u64 {
        let mut change = 0u64;
        while blank != end {
            let next = blank.wrapping_add_signed(self.offsets[direction as usize]);
            let apart = self.keys[blank][0].wrapping_sub(self.keys[next][0]);
            change =
                change.wrapping_add(apart.wrapping_mul(self.keys[usize::from(homes[next])][1]));
            homes.swap(std::mem::replace(&mut blank, next), next);
        }
        change
    }

    /// How many paths have each length up to `depth`. `None` if they are more than `most` in all, or too
    /// long for their codes.
    pub fn by_length(&self, depth: u32, most: f64) -> Option<Vec<f64>> {
        let (mut layer, mut counts) = (vec![(self.root, 1.0)], vec![1.0]);
        for _ in 0..depth {
            let mut next = FxHashMap::default();
            for (node, paths) in &layer {
                for (_, child) in self.children(*node) {
                    let (own, count) =
                        next.entry((child.state, child.list)).or_insert((child, 0.0));
                    (own.code, own.unit, *count) = (0, own.unit.max(child.unit), *count + paths);
                }
            }
            layer = next.into_values().collect();
            counts.push(layer.iter().map(|(_, paths)| paths).sum());
            if counts.iter().sum::<f64>() > most || layer.iter().any(|(own, _)| own.unit >> 56 != 0)
            {
                return None;
            }
        }
        Some(counts)
    }

    /// Counts in so many passes, given the paths [by length](Self::by_length). `None` if stopped.
    pub fn count(
        &self,
        lengths: &[f64],
        passes: usize,
        stop: &Stop,
        progress: impl Fn(f64) + Sync,
    ) -> Option<Counted> {
        let (depth, total) = (lengths.len() as u32 - 1, lengths.iter().sum::<f64>());
        let cut =
            lengths.iter().position(|&paths| paths * PATHS_PER_TASK >= total).unwrap_or(0) as u32;
        let mut tasks = Vec::new();
        self.walk(&self.root, &mut self.goal.clone(), cut, &mut |node| tasks.push(*node));
        let buckets = ((total / passes as f64 / PATHS_PER_BUCKET) as usize).clamp(1, MAX_BUCKETS);
        // No bucket is likely to outgrow this.
        let room = total / (passes * buckets) as f64;
        let room = (room + 8.0 * room.sqrt()) as usize;
        let mut buckets =
            Vec::from_iter((0..buckets).map(|_| Mutex::new(Vec::with_capacity(room))));
        let (mut tally, done) = (Tally::default(), AtomicU64::new(0));
        for pass in 0..passes {
            tasks.par_iter().filter(|_| !stop.is_due()).for_each_init(
                || Dealer::new(&buckets, pass, passes),
                |dealer, top| {
                    let (end, mut homes) =
                        (if top.depth == cut { depth } else { 0 }, self.replayed(path(top)));
                    self.walk(top, &mut homes, end, &mut |node| dealer.deal(node));
                    progress(done.fetch_add(1, Relaxed) as f64 / (passes * tasks.len()) as f64);
                },
            );
            let full = buckets.par_iter_mut().filter(|_| !stop.is_due());
            let tallies = full.map(|bucket| self.tally(bucket.get_mut().expect("not poisoned")));
            tally = tallies.reduce(Tally::default, Tally::merged).merged(tally);
        }
        let deepest = tally.deepest.iter().map(|&path| self.replayed(path)).collect();
        (!stop.is_due()).then_some(Counted { counts: tally.counts, deepest })
    }

    /// Visits a node, whose board is `homes`, and all below it down to `depth`.
    fn walk(&self, node: &Node, homes: &mut [u16], depth: u32, visit: &mut impl FnMut(&Node)) {
        visit(node);
        for (direction, mut child) in self.children(*node).take_while(|_| node.depth < depth) {
            child.hash =
                child.hash.wrapping_add(self.slide(homes, node.blank, child.blank, direction));
            match child.depth < depth {
                true => self.walk(&child, homes, depth, visit),
                false => visit(&child),
            }
            self.slide(homes, child.blank, node.blank, direction.opposite());
        }
    }

    fn replayed(&self, path: Path) -> Vec<u16> {
        let (Node { mut list, mut blank, .. }, mut code, mut homes) =
            (self.root, path as u64, self.goal.clone());
        for _ in 0..moves(path) {
            let step = self.steps[list.first as usize + (code % u64::from(list.len)) as usize];
            code /= u64::from(list.len);
            self.slide(&mut homes, blank, step.to.into(), step.direction);
            (list, blank) = (step.next, step.to.into());
        }
        homes
    }

    /// Empties a bucket.
    fn tally(&self, bucket: &mut Vec<Path>) -> Tally {
        let (mut tally, mut boards) = (Tally::default(), Vec::new());
        bucket.sort_unstable();
        for alike in bucket.chunk_by(|a, b| a >> 72 == b >> 72) {
            if let [only] = alike {
                tally.add(*only);
                continue;
            }
            boards.clear();
            // The shortest come first.
            for (&path, board) in alike.iter().map(|path| (path, self.replayed(*path))) {
                if !boards.contains(&board) {
                    boards.push(board);
                    tally.add(path);
                }
            }
        }
        bucket.clear();
        tally
    }
}

#[inline(always)]
fn path(node: &Node) -> Path {
    Path::from(node.hash & !255 | u64::from(node.depth)) << 64 | Path::from(node.code)
}

#[inline(always)]
fn moves(path: Path) -> u32 {
    ((path >> 64) as u8).into()
}

/// One thread's paths, on their way to the buckets.
struct Dealer<'a> {
    buckets: &'a [Mutex<Vec<Path>>],
    hands: Vec<Vec<Path>>,
    /// The hashes are cut into so many ranges, and this pass's buckets take those from `first` on.
    ranges: u64,
    first: usize,
}

impl<'a> Dealer<'a> {
    fn new(buckets: &'a [Mutex<Vec<Path>>], pass: usize, passes: usize) -> Self {
        let hands = buckets.iter().map(|_| Vec::with_capacity(HANDFUL)).collect();
        Self {
            buckets,
            hands,
            ranges: (passes * buckets.len()) as u64,
            first: pass * buckets.len(),
        }
    }

    #[inline(always)]
    fn deal(&mut self, node: &Node) {
        let nth = ((((node.hash >> 32) * self.ranges) >> 32) as usize).wrapping_sub(self.first);
        if let Some(hand) = self.hands.get_mut(nth) {
            hand.push(path(node));
            if hand.len() == HANDFUL {
                self.buckets[nth].lock().expect("not poisoned").append(hand);
            }
        }
    }
}

impl Drop for Dealer<'_> {
    fn drop(&mut self) {
        for (bucket, hand) in self.buckets.iter().zip(&mut self.hands) {
            bucket.lock().expect("not poisoned").append(hand);
        }
    }
}

#[derive(Default)]
struct Tally {
    counts: Vec<u64>,
    /// The least of the paths that count at the last distance.
    deepest: Vec<Path>,
}

impl Tally {
    /// Paths come in rising order.
    #[inline]
    fn add(&mut self, path: Path) {
        let moves = moves(path) as usize;
        if moves >= self.counts.len() {
            self.counts.resize(moves + 1, 0);
            self.deepest.clear();
        }
        self.counts[moves] += 1;
        if self.deepest.len() < EXAMPLES && moves + 1 == self.counts.len() {
            self.deepest.push(path);
        }
    }

    fn merged(self, other: Self) -> Self {
        let (mut deeper, other) =
            if self.counts.len() < other.counts.len() { (other, self) } else { (self, other) };
        deeper.counts.iter_mut().zip(&other.counts).for_each(|(count, more)| *count += more);
        if deeper.counts.len() == other.counts.len() {
            deeper.deepest.extend(other.deepest);
            deeper.deepest.sort_unstable();
            deeper.deepest.truncate(EXAMPLES);
        }
        deeper
    }
}
