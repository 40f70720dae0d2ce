//! From a batch of nodes to their children.
//!
//! Half of all moves take a tile away from its home, and most of those are pruned, so the kernel
//! spends as little as it can on them:
//!
//! 1. A table is never below Manhattan distance. Where it is not above it either, such a move
//!    raises it, and that prunes the child if the partition is *tight*: has no move to spare.
//! 2. Otherwise the move is *probed*: looked up in one tight partition alone.
//!    Likewise, a half with no waste left probes a move towards both ends in its partition behind.
//! 3. What is left is looked up in all partitions.

use std::hint::select_unpredictable;

use super::{
    BANK, Body, Expand, MAX_CELLS,
    lanes::Lanes,
    lookup::{MOST, MOVES, Pipeline, Queries, Room},
    steps::{Batch, Candidate, Listing},
};
use crate::kernel::{
    BATCH,
    node::{Counts, Node, Rules},
    simd::{Vector, enabled},
};

/// A step whose child is within the bound.
#[repr(C)]
struct Survivor {
    /// All ones in the lanes that it raises.
    rises: [u8; MOST],
    step: Candidate,
}

pub(crate) struct Scratch {
    listing: Listing,
    steps: [Candidate; MOVES],
    pipeline: Pipeline,
    survivors: Vec<Survivor>,
}

impl Default for Scratch {
    fn default() -> Self {
        let (listing, pipeline, survivors) = Default::default();
        Self { listing, steps: [Candidate::default(); _], pipeline, survivors }
    }
}

impl<V: Vector, const WIDTH: usize, const BANKS: usize> Expand<BANKS> for Lanes<V, WIDTH, BANKS> {
    fn expand(
        &self,
        parents: &[Node<Body<BANKS>>],
        rules: &Rules<'_>,
        scratch: &mut Scratch,
        children: &mut Vec<Node<Body<BANKS>>>,
    ) -> Counts {
        let mut counts = Counts { expanded: parents.len() as u64, ..Counts::default() };
        for parents in parents.chunks(BATCH) {
            let batch = Batch { lanes: self, parents };
            counts.generated += enabled!(V, scratch.listing.list(batch, rules));
            // Probes save little where a move has few lookups, and a small batch waits for them.
            if WIDTH >= 8 && parents.len() >= BATCH / 4 {
                counts.lookups += enabled!(V, batch.probe(scratch));
            }
            counts.lookups += enabled!(V, batch.judge(scratch));
            enabled!(V, batch.make(&scratch.survivors, rules, children));
        }
        counts
    }
}

/// These stages take the scratch as the stage before has left it.
impl<V: Vector, const WIDTH: usize, const BANKS: usize> Batch<'_, V, WIDTH, BANKS> {
    /// Drops the doubtful moves that their one partition prunes. Returns the lookups.
    #[inline(always)]
    fn probe(self, Scratch { listing, steps, pipeline, .. }: &mut Scratch) -> u64 {
        let steps = listing.steps::<V>(&listing.doubtful[..self.parents.len()], steps);
        let mut probing = Probing { batch: self, listing };
        // SAFETY: the cells are a valid board's after a legal move, and the tables are its groups'.
        unsafe { pipeline.run::<V, _>(self.lanes.numbering, steps, &mut probing) as u64 }
    }

    /// Looks each open move up in every lane, and keeps the survivors. Returns the lookups.
    #[inline(always)]
    fn judge(self, Scratch { listing, steps, pipeline, survivors }: &mut Scratch) -> u64 {
        let steps = listing.steps::<V>(&listing.open[..self.parents.len()], steps);
        survivors.clear();
        survivors.reserve(steps.len());
        let mut judging = Judging { batch: self, listing, next: survivors.as_mut_ptr() };
        // SAFETY: as in `probe`. Afterwards the survivors up to `next` have been written.
        unsafe {
            let lookups = pipeline.run::<V, _>(self.lanes.numbering, steps, &mut judging);
            survivors.set_len(judging.next.offset_from_unsigned(survivors.as_ptr()));
            lookups as u64
        }
    }

    /// Appends the child of each survivor.
    #[inline(always)]
    fn make(
        self,
        survivors: &[Survivor],
        rules: &Rules<'_>,
        children: &mut Vec<Node<Body<BANKS>>>,
    ) {
        let (lanes, transitions) = (self.lanes, rules.automaton.transitions());
        let (blank, terms) = (usize::from(lanes.blank_home) % MAX_CELLS, lanes.in_use.count_ones());
        children.reserve(survivors.len());
        for (Survivor { rises, step }, room) in survivors.iter().zip(children.spare_capacity_mut())
        {
            // SAFETY: the survivors are this batch's.
            let (Node { head, body }, tile) = unsafe { self.get(step) };
            let (rises, lags) = (V::load(rises), V::load(&body.lags));
            // The sums all have one parity, so the largest rises only if one of the largest does.
            let is_up = rises.and(lags.equals(V::splat(0))).bits() & lanes.in_use != 0;
            let h = (head.h + 2 * u32::from(is_up)).wrapping_sub(1);
            let score =
                (head.score + 2 * (rises.bits() & lanes.in_use).count_ones()).wrapping_sub(terms);
            let state = transitions.next(head.automaton, step.direction());

            let mut child = Body::<BANKS>::ZERO;
            V::load(&body.tiles).store(&mut child.tiles);
            V::load(&body.places).store(&mut child.places);
            lags.add(rises).add(V::splat(is_up.into())).store(&mut child.lags);
            let fall = V::load(&tile.changes[usize::from(step.is_away())].fall);
            let changes = fall.add(rises.and(V::load(&lanes.rise_over_fall)));
            for (bank, groups) in child.groups.iter_mut().enumerate() {
                let changes = changes.shuffle(V::load(&tile.updates[bank]));
                V::load(&body.groups[bank]).add(changes).store(groups);
            }
            let (home, from, to) = (step.home(), step.from(), head.blank as usize % MAX_CELLS);
            let mut head = head.child(step.direction(), state, from, h, score);
            lanes.limit.charge(
                &mut head,
                step.direction(),
                lanes.waste(rises.bits()),
                rules.automaton,
            );
            let Body { tiles, places, .. } = &mut room.write(Node { head, body: child }).body;
            (tiles[from], tiles[to]) = (blank as u8, home as u8);
            (places[home], places[blank]) = (lanes.places[to], lanes.places[from]);
        }
        // SAFETY: that many have been written.
        unsafe { children.set_len(children.len() + survivors.len()) };
    }
}

struct Probing<'a, V, const WIDTH: usize, const BANKS: usize> {
    batch: Batch<'a, V, WIDTH, BANKS>,
    listing: &'a mut Listing,
}

impl<V, const WIDTH: usize, const BANKS: usize> Probing<'_, V, WIDTH, BANKS> {
    /// The tile has a group there. If it were loose, its move would have been sure to be pruned.
    #[inline(always)]
    fn lane(&self, step: &Candidate) -> usize {
        let (tight, behind) = (self.listing.tight[step.parent()].into(), self.batch.lanes.behind);
        select_unpredictable(step.is_away(), tight, behind).trailing_zeros() as usize % MOST
    }
}

impl<V: Vector, const WIDTH: usize, const BANKS: usize> Queries for Probing<'_, V, WIDTH, BANKS> {
    type Move = Candidate;
    const WIDTH: usize = 1;

    #[inline(always)]
    fn ask(&self, step: &Candidate, room: Room<'_>) -> usize {
        // SAFETY: the steps are this batch's.
        let (parent, tile) = unsafe { self.batch.get(step) };
        let group = usize::from(tile.group_of_lane[self.lane(step)]) % WIDTH;
        tile.project::<V>(&parent.body.places, group..group + 1).store(&mut room.cells[0]);
        let symmetry = usize::from(tile.symmetries[group]);
        room.blanks[0] = self.batch.lanes.turned[step.from()][symmetry % 8];
        room.sources[0] = tile.sources[group];
        1
    }

    #[inline(always)]
    fn answer(&mut self, step: &Candidate, zeros: &[u8; MOST]) -> usize {
        // SAFETY: the steps are this batch's.
        let (parent, tile) = unsafe { self.batch.get(step) };
        let slot = usize::from(tile.slots[self.lane(step)]) % (BANK * BANKS);
        let rises = (parent.body.groups.as_flattened()[slot] ^ zeros[0]) >> 7;
        self.listing.open[step.parent()] ^=
            (rises ^ u8::from(!step.is_away())) << step.direction() as u8;
        1
    }
}

struct Judging<'a, V, const WIDTH: usize, const BANKS: usize> {
    batch: Batch<'a, V, WIDTH, BANKS>,
    listing: &'a Listing,
    next: *mut Survivor,
}

impl<V: Vector, const WIDTH: usize, const BANKS: usize> Queries for Judging<'_, V, WIDTH, BANKS> {
    type Move = Candidate;
    const WIDTH: usize = WIDTH;

    #[inline(always)]
    fn ask(&self, step: &Candidate, room: Room<'_>) -> usize {
        // SAFETY: the steps are this batch's.
        let (parent, tile) = unsafe { self.batch.get(step) };
        let (places, turned) = (parent.body.places, V::load(&self.batch.lanes.turned[step.from()]));
        for first in (0..WIDTH.div_ceil(4)).map(|nth| 4 * nth) {
            let groups = first..WIDTH.min(first + 4);
            tile.project::<V>(&places, groups.clone()).store(room.cells[groups].as_flattened_mut());
        }
        turned.shuffle(V::load(&tile.symmetries)).store(room.blanks);
        room.sources[..WIDTH].copy_from_slice(&tile.sources);
        tile.groups
    }

    #[inline(always)]
    fn answer(&mut self, step: &Candidate, zeros: &[u8; MOST]) -> usize {
        // SAFETY: the steps are this batch's.
        let (parent, tile) = unsafe { self.batch.get(step) };
        let mut groups = V::splat(0);
        for (bank, states) in parent.body.groups.iter().enumerate() {
            groups = groups.or(V::look_up(states, in_bank::<V, BANKS>(&tile.slots, bank)));
        }
        // A loose tile's slot and its byte here are both zero.
        let zeros = V::load(zeros).shuffle(V::load(&tile.group_of_lane));
        let loose_rises = V::load(&tile.changes[usize::from(step.is_away())].loose_rises);
        let rises = groups.xor(zeros).or(loose_rises).signed_less(V::splat(0));
        let is_kept = (rises.bits() as u16 & self.listing.tight[step.parent()] == 0)
            & (self.batch.lanes.waste(rises.bits()) <= parent.head.waste_left.into());
        let mut survivor = Survivor { rises: [0; _], step: *step };
        rises.store(&mut survivor.rises);
        // Written before it is judged, since a branch here would often be mispredicted.
        // SAFETY: there is room for every step.
        unsafe {
            self.next.write(survivor);
            self.next = self.next.add(is_kept.into());
        }
        tile.groups
    }
}

/// Slots as indices into one bank. Those of other banks look up nothing.
#[inline(always)]
fn in_bank<V: Vector, const BANKS: usize>(slots: &[u8; MOST], bank: usize) -> V {
    if BANKS == 1 {
        return V::load(slots);
    }
    let indices = V::load(slots).xor(V::splat((bank * BANK) as u8));
    indices.or(V::splat(31).signed_less(indices))
}
