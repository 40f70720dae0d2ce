//! The layers of a beam over fields.
//!
//! A child is first only a move with its guess, and gets a field if it is chosen. Layers stay in
//! the order of the tree, so parents are read as a stream.

use multiversion::multiversion;
use rayon::prelude::*;

use super::{
    alike::{self, Alike},
    field::{Frame, OVERRUN},
    guess::{Guess, Terms},
    slides,
    visited::{BoardKey, RecentBoards},
};
use crate::{
    kernel::{node::Trail, paths::Paths},
    puzzle::{Metric, Move},
    system::{Stop, memory},
};

/// Layers are cut by their size alone, so results are the same on any number of threads.
const MIN_CHUNK: usize = 512;
const MAX_CHUNKS: usize = 64;
/// The cut between chosen and dropped children is estimated from about this many.
const SAMPLE: usize = 4096;
/// Nodes made at a time: few enough to be evaluated while they are in the nearest cache.
pub(super) const BATCH: usize = 64;

/// Random numbers, by cell.
static KEYS: [u32; 256] = {
    let (mut keys, mut cell, mut state) = ([0; 256], 0, 1u64);
    while cell < keys.len() {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        keys[cell] = (state >> 32) as u32;
        cell += 1;
    }
    keys
};

#[inline(always)]
fn key(cell: u8) -> u32 {
    KEYS[usize::from(cell)]
}

/// A board's hash is the sum over its tiles of this times the cell's key, and some constant.
#[inline(always)]
fn home_key(home: u8) -> u32 {
    key(home).rotate_left(16) | 1
}

#[derive(Clone, Copy)]
pub(super) struct FieldHead {
    pub trail: Trail,
    pub terms: Terms,
    pub hash: u32,
    pub manhattan: u16,
    pub blank: u8,
    /// A bit for each [`Move`] that is worth making next.
    exits: u8,
}

impl FieldHead {
    pub fn root(frame: &Frame, terms: Terms, manhattan: u32, blank: u8) -> Self {
        let (trail, manhattan) = (Trail::from(0), manhattan as u16);
        Self { trail, terms, hash: 1, manhattan, blank, exits: frame.exits(blank) }
    }

    #[inline(always)]
    pub fn may_move(&self, direction: Move) -> bool {
        self.exits >> direction as u8 & 1 == 1
    }

    /// After a move of the tile with this home. The terms are left to the caller.
    #[inline(always)]
    pub fn after(&self, frame: &Frame, direction: Move, home: u8) -> Self {
        let (from, to) = (frame.step(self.blank, direction), self.blank);
        let steps = |cell: u8| frame.offset(cell, home).steps();
        let moved = key(to).wrapping_sub(key(from)).wrapping_mul(home_key(home));
        Self {
            trail: self.trail.then(direction),
            terms: self.terms,
            hash: self.hash.wrapping_add(moved),
            manhattan: self.manhattan + steps(to) - steps(from),
            blank: from,
            exits: frame.exits(from) & !(1 << direction.opposite() as u8),
        }
    }

    /// The terms are left to the caller.
    pub fn note_new_home(&mut self, frame: &Frame, cell: u8, old: u8, new: u8) {
        self.hash = self
            .hash
            .wrapping_add(home_key(new).wrapping_sub(home_key(old)).wrapping_mul(key(cell)));
        self.manhattan =
            self.manhattan + frame.offset(cell, new).steps() - frame.offset(cell, old).steps();
    }

    /// After a move that is made on its field.
    #[inline(always)]
    pub fn play(&self, guess: &Guess<'_>, field: &mut [u8], direction: Move) -> Self {
        let frame = &guess.frame;
        let terms = guess.after(self.terms, frame.view(field), self.blank, direction);
        let home = frame.slide(field, frame.step(self.blank, direction), self.blank);
        Self { terms, ..self.after(frame, direction, home) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Child {
    key: BoardKey,
    /// The parent's index, then two bits of [`Move`]. In the multi-tile metric, four bits for the
    /// number of steps come between them.
    origin: u32,
}

impl Child {
    /// A layer of slides has no more parents.
    pub const MAX_SLIDE_PARENTS: usize = 1 << 26;

    #[inline(always)]
    pub fn of_slide(key: BoardKey, parent: usize, direction: Move, steps: u8) -> Self {
        Self { key, origin: (parent as u32) << 6 | u32::from(steps) << 2 | direction as u32 }
    }
}

/// What one thread makes of its part of a layer.
#[derive(Default)]
pub(super) struct Chunk {
    /// The fields of the nodes of one batch, and their overrun.
    pub batch: Vec<u8>,
    /// Their children, by direction.
    evaluated: Vec<[Evaluated; 4]>,
    pub children: Vec<Child>,
    pub goal: Option<Trail>,
}

struct FieldLayer {
    fields: memory::Zeroed,
    heads: Vec<FieldHead>,
}

/// What stays the same throughout a beam.
#[derive(Clone, Copy)]
pub(super) struct LayerContext<'a> {
    pub guess: &'a Guess<'a>,
    pub metric: Metric,
    pub alike: Option<&'a Alike>,
    pub bound: u32,
    pub stop: &'a Stop,
}

pub(super) struct Layers {
    layer: FieldLayer,
    spare: FieldLayer,
    chunks: Vec<Chunk>,
    chosen: Vec<Child>,
    visited: RecentBoards,
    paths: Paths,
    pub depth: u32,
}

impl Layers {
    /// With room for layers of so many bytes of fields. `None` if the system has none.
    pub fn new(bytes: usize) -> Option<Self> {
        let layer = || Some(FieldLayer { fields: memory::zeroed(bytes).ok()?, heads: Vec::new() });
        let (chunks, chosen, visited, paths, depth) = Default::default();
        Some(Self { layer: layer()?, spare: layer()?, chunks, chosen, visited, paths, depth })
    }

    pub fn heads(&self) -> &[FieldHead] {
        &self.layer.heads
    }

    /// With an overrun.
    #[cfg(any(test, feature = "train"))]
    pub fn field(&self, frame: &Frame, index: usize) -> Vec<u8> {
        [&self.layer.fields[index * frame.bytes()..][..frame.bytes()], &[0; OVERRUN]].concat()
    }

    /// From up to a batch of boards, with their fields.
    pub fn start(&mut self, context: LayerContext<'_>, roots: &[(FieldHead, &[u8])]) {
        (self.paths, self.depth) = (Paths::default(), 0);
        self.visited.clear();
        self.layer.heads.clear();
        self.chunks.resize_with(1, Chunk::default);
        let (chunk, frame) = (&mut self.chunks[0], &context.guess.frame);
        chunk.reset(frame.bytes());
        for (nth, (head, field)) in roots.iter().enumerate() {
            let (place, field) =
                (nth * frame.bytes()..(nth + 1) * frame.bytes(), &field[..frame.bytes()]);
            self.layer.fields[place.clone()].copy_from_slice(field);
            chunk.batch[place].copy_from_slice(field);
            let root = FieldHead::root(frame, head.terms, head.manhattan.into(), head.blank);
            self.layer.heads.push(FieldHead {
                hash: root.hash.wrapping_add(KEYS[nth].wrapping_sub(KEYS[0])),
                ..root
            });
        }
        expand(chunk, context, context.bound, 0, &self.layer.heads);
    }

    /// The number of the layer's children, less those beyond the bound.
    pub fn children(&self) -> usize {
        self.chunks.iter().map(|chunk| chunk.children.len()).sum()
    }

    /// A solution, if one of the children is the goal.
    pub fn solution(&self) -> Option<Vec<Move>> {
        Some(self.paths.to(self.chunks.iter().find_map(|chunk| chunk.goal)?))
    }

    pub fn path_to(&self, head: &FieldHead) -> Vec<Move> {
        self.paths.to(head.trail)
    }

    /// Makes the next layer of the best `width` children, less those visited before. If stopped, it
    /// leaves a layer that must not be used.
    pub fn advance(&mut self, context: LayerContext<'_>, width: usize) {
        let most = if context.metric == Metric::Multi { Child::MAX_SLIDE_PARENTS } else { width };
        self.choose(width.min(most));
        std::mem::swap(&mut self.layer, &mut self.spare);
        self.depth += 1;
        let Self { layer, spare: parents, chunks, chosen, .. } = self;
        let (chunk_size, bytes) =
            (chosen.len().div_ceil(MAX_CHUNKS).max(MIN_CHUNK), context.guess.frame.bytes());
        layer.heads.resize(chosen.len(), parents.heads[0]);
        chunks.resize_with(chosen.len().div_ceil(chunk_size), Chunk::default);
        let (spare_moves, restarts) = (
            context.bound - self.depth,
            self.depth.is_multiple_of(Trail::capacity(context.metric)),
        );
        let tasks = (chunks.par_iter_mut().enumerate())
            .zip(layer.heads.par_chunks_mut(chunk_size))
            .zip(layer.fields.par_chunks_mut(chunk_size * bytes));
        let trails = tasks.map(|(((nth, chunk), heads), fields)| {
            let mut trails = Vec::new();
            chunk.reset(bytes);
            if context.stop.is_due() {
                return trails;
            }
            let batches = heads.chunks_mut(BATCH).zip(fields.chunks_mut(BATCH * bytes));
            for ((heads, fields), first) in batches.zip((nth * chunk_size..).step_by(BATCH)) {
                materialise(parents, context, &chosen[first..], heads, &mut chunk.batch);
                if restarts {
                    let own = heads.iter_mut().zip(first..);
                    trails.extend(own.map(|(head, index)| head.trail.restart(index)));
                }
                expand(chunk, context, spare_moves, first, heads);
                // A swap of homes can show that a board is solved.
                let swapped = heads.iter().filter(|_| context.alike.is_some());
                chunk.goal = swapped
                    .filter(|own| own.manhattan == 0)
                    .map(|own| own.trail)
                    .chain(chunk.goal)
                    .next();
                let made = heads.len() * bytes;
                fields[..made].copy_from_slice(&chunk.batch[..made]);
            }
            trails
        });
        let trails: Vec<_> = trails.collect();
        if restarts {
            self.paths.add_stage(trails.concat());
        }
    }

    fn choose(&mut self, width: usize) {
        let count = self.children();
        let mut cut = i32::MAX;
        if count > width {
            let every = count.div_ceil(SAMPLE);
            let sample = self.chunks.iter().flat_map(|chunk| chunk.children.iter().step_by(every));
            let mut sample: Vec<_> = sample.map(|child| child.key.guess).collect();
            let rank = (width - 1) * sample.len() / count;
            cut = *sample.select_nth_unstable(rank).1;
        }
        self.chunks.par_iter_mut().for_each(|Chunk { children, .. }| {
            let mut kept = 0;
            for index in 0..children.len() {
                children[kept] = children[index];
                kept += usize::from(children[index].key.guess <= cut);
            }
            children.truncate(kept);
        });
        let shares: Vec<_> = self.chunks.iter().map(|chunk| chunk.children.as_slice()).collect();
        self.visited.take_new(&shares, |child| child.key, width, &mut self.chosen);
    }
}

/// Gives some of a layer's children their heads and fields.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn materialise(
    parents: &FieldLayer,
    context: LayerContext<'_>,
    children: &[Child],
    heads: &mut [FieldHead],
    fields: &mut [u8],
) {
    let (guess, frame) = (context.guess, &context.guess.frame);
    let bytes = frame.bytes();
    for ((head, field), child) in heads.iter_mut().zip(fields.chunks_mut(bytes)).zip(children) {
        let (origin, direction) = (child.origin as usize / 4, Move::ALL[child.origin as usize % 4]);
        let (index, steps) =
            if context.metric == Metric::Multi { (origin / 16, origin % 16) } else { (origin, 1) };
        let parent = &parents.heads[index];
        field.copy_from_slice(&parents.fields[index * bytes..][..bytes]);
        *head = *parent;
        let mut has_swapped = false;
        for _ in 0..steps {
            let (from, to) = (frame.step(head.blank, direction), head.blank);
            let home = frame.slide(field, from, to);
            *head = head.after(frame, direction, home);
            guess.slide(&mut head.terms, [from, to, home], direction);
            has_swapped |= context.alike.is_some_and(|own| own.swap_homes(frame, head, field, to));
        }
        match has_swapped {
            true => alike::refresh(guess, head, field),
            false => guess.restore(&mut head.terms, child.key.guess),
        }
        if context.metric == Metric::Multi {
            head.trail = parent.trail.then_slide(direction, steps as u8);
            head.exits &= !(1 << direction as u8);
        }
    }
}

impl Chunk {
    fn reset(&mut self, field_bytes: usize) {
        self.batch.resize(BATCH * field_bytes + OVERRUN, 0);
        self.children.clear();
        self.goal = None;
    }
}

/// Adds the children of a batch of nodes, the first of which has the index `first` in its layer.
fn expand(
    chunk: &mut Chunk,
    context: LayerContext<'_>,
    spare_moves: u32,
    first: usize,
    heads: &[FieldHead],
) {
    match context.metric {
        Metric::Single => expand_steps(chunk, context, spare_moves, first, heads),
        Metric::Multi => slides::expand(chunk, context, spare_moves, first, heads),
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn expand_steps(
    chunk: &mut Chunk,
    context: LayerContext<'_>,
    spare_moves: u32,
    first: usize,
    heads: &[FieldHead],
) {
    // A direction at a time, and only where there is a move: no branch here is hard to predict.
    chunk.evaluated.clear();
    chunk.evaluated.resize(heads.len(), Default::default());
    evaluate::<{ Move::Up as usize }>(chunk, context, spare_moves, heads);
    evaluate::<{ Move::Left as usize }>(chunk, context, spare_moves, heads);
    evaluate::<{ Move::Right as usize }>(chunk, context, spare_moves, heads);
    evaluate::<{ Move::Down as usize }>(chunk, context, spare_moves, heads);
    let Chunk { evaluated, children, .. } = chunk;
    let mut count = children.len();
    children.resize(count + 4 * heads.len(), Child { key: BoardKey::default(), origin: 0 });
    for (child, origin) in evaluated.as_flattened().iter().zip(4 * first as u32..) {
        children[count] = Child { key: child.key, origin };
        count += usize::from(child.is_kept);
    }
    children.truncate(count);
}

#[derive(Clone, Copy, Default)]
struct Evaluated {
    key: BoardKey,
    is_kept: bool,
}

#[inline(always)]
fn evaluate<const DIRECTION: usize>(
    Chunk { batch, evaluated, goal, .. }: &mut Chunk,
    LayerContext { guess, .. }: LayerContext<'_>,
    spare_moves: u32,
    heads: &[FieldHead],
) {
    let (frame, direction) = (&guess.frame, Move::ALL[DIRECTION]);
    let (mut movers, mut count) = ([0; BATCH], 0);
    for (index, head) in heads.iter().enumerate() {
        movers[count % BATCH] = index as u8;
        count += usize::from(head.may_move(direction));
    }
    for index in movers[..count].iter().map(|&index| usize::from(index)) {
        let (head, field) = (&heads[index], frame.view(&batch[index * frame.bytes()..]));
        let from = frame.step(head.blank, direction);
        let child = head.after(frame, direction, field.homes[usize::from(from)]);
        let is_within = u32::from(child.manhattan) < spare_moves;
        if child.manhattan == 0 && is_within {
            *goal = Some(child.trail);
        }
        let guess = guess.value(&guess.after(head.terms, field, head.blank, direction));
        evaluated[index][DIRECTION] =
            Evaluated { key: BoardKey { hash: child.hash, guess }, is_kept: is_within };
    }
}
