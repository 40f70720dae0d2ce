//! The vector kernel for 5x5: eight 6-6-6-6 partitions, one in each lane of an AVX2 register.
//!
//! It gives exactly the children that the portable kernel gives. Half of all moves take a tile away
//! from its home, and most of those are pruned, so it spends as little as it can on them:
//!
//! 1. A table is never below Manhattan distance. Where it is not above it either, such a move
//!    raises it, and that prunes the child if the partition is *tight*: has no move to spare.
//! 2. Otherwise it looks the move up in one tight partition alone, eight moves to a register.
//! 3. What is left is looked up in all eight partitions.
#![allow(unsafe_code)]

mod lookup;
mod setup;

use std::{arch::x86_64::*, sync::Arc};

use lookup::{Bits, Pipeline, Query};

use super::Kernel;
use crate::{
    heuristic::Additive,
    puzzle::{Move, Size},
    search::node::{Counts, Node, Rules},
    table::CompactLayout,
};

const LANES: usize = 8;
const GROUPS: usize = 4;

#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
struct Lanes([i32; LANES]);

impl Lanes {
    #[inline(always)]
    fn get(self) -> __m256i {
        // SAFETY: both types are 32 bytes of plain integers.
        unsafe { std::mem::transmute(self) }
    }

    #[inline(always)]
    fn of(vector: __m256i) -> Self {
        // SAFETY: both types are 32 bytes of plain integers.
        unsafe { std::mem::transmute(vector) }
    }

    #[inline(always)]
    fn index(&self, lane: usize) -> usize {
        self.0[lane] as u32 as usize
    }
}

/// In every field but `tiles`, lane `p` belongs to partition `p`.
#[derive(Clone, Copy)]
pub(crate) struct Body {
    /// For each group, bits `5i .. 5i + 5`: the table's cell of the table's tile `i`.
    cells: [Lanes; GROUPS],
    /// Byte `g`: group `g`'s distance.
    distances: Lanes,
    /// Byte `g`: by how much that exceeds the Manhattan distance of the group's tiles.
    excess: Lanes,
    /// The tile on each cell, named by its home.
    tiles: [u8; 32],
}

/// What each partition makes of one tile.
#[derive(Clone, Copy)]
struct Tile {
    /// All ones in the lanes where the tile is in group `g`.
    in_group: [Lanes; GROUPS],
    /// What each move of the blank into this tile's cell adds to its group's `cells`.
    step: [Lanes; 4],
    /// 1 in its group's byte.
    unit: Lanes,
    /// The position of its field in `cells`.
    shift: Lanes,
    tables: [Bits; LANES],
}

/// A move that has not been pruned yet.
#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
struct Step {
    parent: u16,
    direction: u8,
    tile: u8,
    /// Bit `4p + g` is set if the move is away from home, and `g` is its group in a tight `p`.
    doubts: u32,
}

/// Eight moves, each to be looked up in one partition.
#[derive(Clone, Copy)]
struct Probes {
    cells: Lanes,
    blank: Lanes,
    distance: Lanes,
    tables: [Bits; LANES],
}

#[derive(Default)]
pub(crate) struct Scratch {
    steps: Vec<Step>,
    /// Indices of the steps with doubts.
    doubtful: Vec<u16>,
    probes: Vec<Probes>,
    pipeline: Pipeline,
}

pub(crate) struct Avx2Kernel {
    /// Keeps the tables mapped.
    heuristic: Arc<Additive>,
    layout: Arc<CompactLayout>,
    tiles: Box<[Tile; 32]>,
    /// For each tile, bit `4p + g` is set if it is in group `g` of partition `p`.
    bytes_of: [u32; 32],
    /// For each cell of the blank and each tile, the moves that would take the tile away from home.
    away: Box<[[u8; 32]; 32]>,
    root: Node<Body>,
}

impl Avx2Kernel {
    /// Lists the moves that need a lookup, and returns how many moves there were.
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn list(&self, parents: &[Node<Body>], rules: &Rules<'_>, steps: &mut Vec<Step>) -> u64 {
        steps.clear();
        steps.reserve(4 * parents.len());
        let (mut count, mut generated) = (0, 0);
        for (index, Node { head, body }) in parents.iter().enumerate() {
            let (allowed, blank) = (rules.allowed(head), head.blank as usize);
            generated += u64::from(allowed.count_ones());
            rules.automaton.prefetch(head.automaton);
            let roomy = _mm256_set1_epi32((rules.bound - head.depth) as i32 - 2);
            let tight = _mm256_cmpgt_epi32(byte_sums(body.distances.get()), roomy);
            let exact = _mm256_cmpeq_epi8(body.excess.get(), _mm256_setzero_si256());
            let [tight, exact] = [tight, exact].map(|bytes| _mm256_movemask_epi8(bytes) as u32);
            for (direction, offset) in [(3, 5), (2, 1), (1, -1), (0, -5)] {
                let tile = usize::from(body.tiles[blank.wrapping_add_signed(offset) % 32]) % 32;
                let is_away = u32::from(self.away[blank % 32][tile] >> direction & 1);
                let doubts = tight & self.bytes_of[tile] & is_away.wrapping_neg();
                let step = Step { parent: index as u16, direction, tile: tile as u8, doubts };
                // SAFETY: there is room for four steps a parent.
                unsafe { steps.as_mut_ptr().add(count).write(step) };
                count += usize::from(allowed >> direction & u8::from(doubts & exact == 0));
            }
        }
        // SAFETY: the first `count` steps have been written.
        unsafe { steps.set_len(count) };
        generated
    }

    /// Drops the doubtful moves that their first tight partition prunes. Returns the lookups.
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn probe(&self, parents: &[Node<Body>], scratch: &mut Scratch) -> usize {
        const PRUNED: u8 = u8::MAX;
        let Scratch { steps, doubtful, probes, pipeline } = scratch;
        doubtful.resize(doubtful.len().max(steps.len() + LANES), 0);
        let mut count = 0;
        for (index, step) in steps.iter().enumerate() {
            doubtful[count] = index as u16;
            count += usize::from(step.doubts != 0);
        }
        // The last register is filled up with repeats.
        let first = doubtful[0];
        doubtful[count..][..LANES].fill(first);
        let registers = &doubtful.as_chunks::<LANES>().0[..count.div_ceil(LANES)];

        let zero = Lanes::default();
        let empty =
            Probes { cells: zero, blank: zero, distance: zero, tables: self.tiles[0].tables };
        probes.resize(probes.len().max(registers.len()), empty);
        for (probes, indices) in probes.iter_mut().zip(registers) {
            for (slot, &index) in indices.iter().enumerate() {
                let step = steps[usize::from(index)];
                let (body, tile) = (&parents[usize::from(step.parent)].body, self.tile(step));
                let byte = step.doubts.trailing_zeros() as usize % 32;
                let (lane, group) = (byte / GROUPS, byte % GROUPS);
                let before = body.cells[group].0[lane];
                probes.cells.0[slot] = before + tile.step[usize::from(step.direction) % 4].0[lane];
                probes.blank.0[slot] = before >> tile.shift.0[lane] & 31;
                probes.distance.0[slot] = body.distances.0[lane] >> (8 * group);
                probes.tables[slot] = tile.tables[lane];
            }
        }
        let query = |nth: usize| {
            let Probes { cells, blank, tables, .. } = &probes[nth];
            Query { cells: cells.get(), blank: blank.get(), tables }
        };
        let answer = |nth: usize, bits| {
            let raised = _mm256_add_epi32(probes[nth].distance.get(), _mm256_set1_epi32(1));
            let falls = _mm256_xor_si256(_mm256_slli_epi32::<30>(raised), bits);
            let rises = !_mm256_movemask_ps(_mm256_castsi256_ps(falls));
            for (slot, &index) in registers[nth].iter().enumerate() {
                steps[usize::from(index)].tile |= PRUNED * (rises >> slot & 1) as u8;
            }
        };
        // SAFETY: the cells are a valid board's after a legal move, and the tables are its groups'.
        unsafe { pipeline.run(&self.layout, registers.len(), query, answer) };

        let mut kept = 0;
        for index in 0..steps.len() {
            let step = steps[index];
            steps[kept] = step;
            kept += usize::from(step.tile != PRUNED);
        }
        steps.truncate(kept);
        count
    }

    /// Looks each move up in every partition, and appends the children that survive.
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn finish(
        &self,
        parents: &[Node<Body>],
        rules: &Rules<'_>,
        Scratch { steps, pipeline, .. }: &mut Scratch,
        children: &mut Vec<Node<Body>>,
    ) {
        children.reserve(steps.len());
        let (out, mut kept) = (children.as_mut_ptr(), children.len());
        let query = |nth: usize| {
            let step = steps[nth];
            let (body, tile) = (&parents[usize::from(step.parent)].body, self.tile(step));
            let own = |g: usize| _mm256_and_si256(body.cells[g].get(), tile.in_group[g].get());
            let before =
                _mm256_or_si256(_mm256_or_si256(own(0), own(1)), _mm256_or_si256(own(2), own(3)));
            let blank = _mm256_srlv_epi32(before, tile.shift.get());
            Query {
                cells: _mm256_add_epi32(before, tile.step[usize::from(step.direction) % 4].get()),
                blank: _mm256_and_si256(blank, _mm256_set1_epi32(31)),
                tables: &tile.tables,
            }
        };
        let answer = |nth: usize, bits| {
            let step = steps[nth];
            let (Node { head, body }, tile) = (&parents[usize::from(step.parent)], self.tile(step));
            let direction = Move::ALL[usize::from(step.direction) % 4];
            let (from, to) = (rules.target(head, direction) % 32, head.blank as usize % 32);

            // Raise each distance, and take two off again where the stored bit disagrees.
            let two = _mm256_add_epi32(tile.unit.get(), tile.unit.get());
            let raised = _mm256_add_epi32(body.distances.get(), tile.unit.get());
            let fall = _mm256_and_si256(_mm256_xor_si256(raised, bits), two);
            let distances = _mm256_sub_epi32(raised, fall);
            let is_away = self.away[to][usize::from(step.tile) % 32] >> direction as u8 & 1;
            let nearer = _mm256_and_si256(two, _mm256_set1_epi32(i32::from(is_away) - 1));
            let excess = _mm256_sub_epi32(_mm256_add_epi32(body.excess.get(), nearer), fall);
            let sums = byte_sums(distances);
            let (h, score) = max_and_sum(sums);
            let cells = std::array::from_fn(|g| {
                let moved =
                    _mm256_and_si256(tile.step[direction as usize].get(), tile.in_group[g].get());
                Lanes::of(_mm256_add_epi32(body.cells[g].get(), moved))
            });
            let (distances, excess) = (Lanes::of(distances), Lanes::of(excess));

            // Written before it is judged, since a branch here would often be mispredicted.
            // SAFETY: there is room for a child of every step.
            let child = unsafe {
                let body = Body { cells, distances, excess, tiles: body.tiles };
                out.add(kept).write(Node { head: rules.child(head, direction, h, score), body });
                &mut (*out.add(kept)).body
            };
            (child.tiles[from], child.tiles[to]) = (body.tiles[to], step.tile);
            kept += usize::from(rules.admits(head, h));
        };
        // SAFETY: the cells are a valid board's after a legal move, and the tables are its groups'.
        // Afterwards the first `kept` children have been written.
        unsafe {
            pipeline.run(&self.layout, steps.len(), query, answer);
            children.set_len(kept);
        }
    }

    #[inline(always)]
    fn tile(&self, step: Step) -> &Tile {
        &self.tiles[usize::from(step.tile) % 32]
    }
}

/// The sum of each lane's four bytes.
#[target_feature(enable = "avx2")]
#[inline]
fn byte_sums(bytes: __m256i) -> __m256i {
    _mm256_madd_epi16(_mm256_maddubs_epi16(bytes, _mm256_set1_epi8(1)), _mm256_set1_epi16(1))
}

/// Of eight lanes, each below 256.
#[target_feature(enable = "avx2")]
#[inline]
fn max_and_sum(lanes: __m256i) -> (u32, u32) {
    let words =
        _mm_packus_epi32(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
    let least = _mm_minpos_epu16(_mm_xor_si128(words, _mm_set1_epi16(-1)));
    let sum = _mm_sad_epu8(_mm_packus_epi16(words, words), _mm_setzero_si128());
    (!_mm_cvtsi128_si32(least) as u32 & 0xffff, _mm_cvtsi128_si32(sum) as u32)
}

impl Kernel for Avx2Kernel {
    type Body = Body;
    type Board = [u8; 32];
    type Scratch = Scratch;

    fn size(&self) -> Size {
        self.heuristic.scheme.size
    }

    fn terms(&self) -> u32 {
        LANES as u32
    }

    fn root(&self) -> &Node<Body> {
        &self.root
    }

    fn board(body: &Body) -> &[u8; 32] {
        &body.tiles
    }

    fn home_at(body: &Self::Body, cell: usize) -> usize {
        body.tiles[cell].into()
    }

    fn expand(
        &self,
        parents: &[Node<Body>],
        rules: &Rules<'_>,
        scratch: &mut Scratch,
        children: &mut Vec<Node<Body>>,
    ) -> Counts {
        assert!(4 * parents.len() <= u16::MAX.into());
        // SAFETY: `new` has checked the processor's features.
        unsafe {
            let generated = self.list(parents, rules, &mut scratch.steps);
            let probes = self.probe(parents, scratch);
            self.finish(parents, rules, scratch, children);
            let lookups = (probes + LANES * scratch.steps.len()) as u64;
            Counts { expanded: parents.len() as u64, generated, lookups }
        }
    }
}
