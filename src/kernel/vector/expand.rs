//! From a batch of nodes to their children.
//!
//! Half of all moves take a tile away from its home, and most of those are pruned, so the kernel
//! spends as little as it can on them:
//!
//! 1. A table is never below Manhattan distance. Where it is not above it either, such a move
//!    raises it, and that prunes the child if the partition is *tight*: has no move to spare.
//! 2. Otherwise the move is *probed*: looked up in one tight partition alone.
//!    Likewise, a half with no waste left probes a move towards both ends in its partition behind.
//! 3. What is left is looked up in all groups that [narrowing](crate::kernel::narrowing) keeps.

use std::hint::select_unpredictable;

use super::{
    Body, Expand, MAX_CELLS,
    lanes::{FEW, Lanes},
    lookup::{MOST, MOVES, Pipeline, Queries, Room},
    slides::{Batch, Listing, Slide},
};
use crate::kernel::{
    BATCH,
    narrowing::Narrowing,
    node::{Counts, Node, Rules},
    simd::{Vector, enabled},
    slots::Slots,
};

/// A move that is to be looked up.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Question {
    /// The slots to look it up in.
    read: Slots,
    /// Those that it raises if all their tables have a one. The answers then put that right.
    rises: Slots,
    tight: Slots,
    slide: Slide,
    waste_left: u16,
}

pub(crate) struct Scratch {
    listing: Listing,
    slides: [Slide; MOVES],
    pipeline: Pipeline,
    /// For each probe, the table's bit after a rise.
    highs: [u8; MOVES],
    questions: [Question; MOVES],
    /// Indices of the questions whose children are within the bound.
    survivors: [u16; MOVES],
}

impl Default for Scratch {
    fn default() -> Self {
        let (listing, pipeline, slide, question) = Default::default();
        let (slides, questions) = ([slide; _], [question; _]);
        Self { listing, slides, pipeline, highs: [0; _], questions, survivors: [0; _] }
    }
}

impl<V: Vector, const BANKS: usize> Expand<BANKS> for Lanes<V, BANKS> {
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
            if self.in_use.count_ones() >= PROBES_FROM && parents.len() >= BATCH / 4 {
                counts.lookups += enabled!(V, batch.probe(scratch));
            }
            let (lookups, survivors) = if self.has_few_groups && rules.narrowing.is_none() {
                enabled!(V, batch.judge_in_all(scratch))
            } else {
                let questions = enabled!(V, batch.question(scratch, rules));
                enabled!(V, batch.judge(scratch, questions))
            };
            counts.lookups += lookups as u64;
            enabled!(V, batch.make(scratch, survivors, rules, children));
        }
        counts
    }
}

/// In lanes.
const PROBES_FROM: u32 = 5;

/// These stages take the scratch as the stage before has left it.
impl<V: Vector, const BANKS: usize> Batch<'_, V, BANKS> {
    /// Drops the doubtful moves that their one partition prunes. Returns the lookups.
    #[inline(always)]
    fn probe(self, Scratch { listing, slides, pipeline, highs, .. }: &mut Scratch) -> u64 {
        let slides = listing.slides::<V>(&listing.doubtful[..self.parents.len()], slides);
        let probing = Probing { batch: self, listing, slides, highs };
        // SAFETY: the places are a valid board's after a legal move, and each slot has a table.
        unsafe { pipeline.run::<V, _>(&self.lanes.tables, slides.len(), probing).0 as u64 }
    }

    /// Chooses the lookups of each open move. Returns the number of those moves.
    #[inline(always)]
    fn question(
        self,
        Scratch { listing, slides, questions, .. }: &mut Scratch,
        rules: &Rules<'_>,
    ) -> usize {
        let slides = listing.slides::<V>(&listing.open[..self.parents.len()], slides);
        let narrowing = rules.narrowing.unwrap_or(&Narrowing::NONE_CALM);
        for (&slide, question) in slides.iter().zip(questions) {
            // SAFETY: the slides are this batch's.
            let waste_left = unsafe { self.get(&slide) }.0.head.waste_left;
            let (facts, own) = (&listing.facts[slide.parent()], self.lanes.slots_of[slide.home()]);
            let calm = narrowing.calm(slide.home(), slide.from(), slide.direction());
            let known = select_unpredictable(slide.is_away(), facts.exact, calm);
            let read = own & facts.read & !known;
            let rises = facts.high & read | select_unpredictable(slide.is_away(), own & known, 0);
            *question = Question { read, rises, tight: facts.tight, slide, waste_left };
        }
        slides.len()
    }

    /// Answers so many questions. Returns the lookups, and the number of survivors.
    #[inline(always)]
    fn judge(
        self,
        Scratch { pipeline, questions, survivors, .. }: &mut Scratch,
        count: usize,
    ) -> (usize, usize) {
        let judging = Judging { batch: self, questions, survivors, kept: 0 };
        // SAFETY: as in `probe`.
        let (lookups, judging) =
            unsafe { pipeline.run::<V, _>(&self.lanes.tables, count, judging) };
        (lookups, judging.kept)
    }

    /// Like the last two, where every move is looked up in all of its few groups. That spares the choice,
    /// and every block of lookups has the same shape.
    #[inline(always)]
    fn judge_in_all(
        self,
        Scratch { listing, slides, pipeline, questions, survivors, .. }: &mut Scratch,
    ) -> (usize, usize) {
        let slides = listing.slides::<V>(&listing.open[..self.parents.len()], slides);
        let judging = JudgingInAll { batch: self, listing, slides, questions, kept: 0 };
        // SAFETY: as in `probe`.
        let (lookups, JudgingInAll { kept, .. }) =
            unsafe { pipeline.run::<V, _>(&self.lanes.tables, slides.len(), judging) };
        (0..).zip(&mut survivors[..kept]).for_each(|(nth, survivor)| *survivor = nth);
        (lookups, kept)
    }

    /// Appends the child of each survivor.
    #[inline(always)]
    fn make(
        self,
        scratch: &Scratch,
        survivors: usize,
        rules: &Rules<'_>,
        children: &mut Vec<Node<Body<BANKS>>>,
    ) {
        let (lanes, transitions) = (self.lanes, rules.automaton.transitions());
        let (blank, in_use) = (lanes.geometry.blank_home(), lanes.in_use);
        let (terms, bit_of_slot) = (in_use.count_ones(), V::load(&BIT_OF_SLOT));
        children.reserve(survivors);
        for (&nth, room) in scratch.survivors[..survivors].iter().zip(children.spare_capacity_mut())
        {
            let Question { rises, slide, .. } = &scratch.questions[usize::from(nth) % MOVES];
            // SAFETY: the survivors are this batch's.
            let (Node { head, body }, tile) = unsafe { self.get(slide) };
            let (slots, bits) =
                (V::from_words([*rises; 4]), V::load(tile.slot_bits.as_flattened()));
            let raised =
                slots.shuffle(V::load(tile.slot_bytes.as_flattened())).and(bits).equals(bits);
            let lags = V::load(body.lags.as_flattened());
            // The sums all have one parity, so the largest rises only if one of the largest does.
            let is_up = raised.and(lags.equals(V::splat(0))).bits() & in_use != 0;
            let h = (head.h + 2 * u32::from(is_up)).wrapping_sub(1);
            let score =
                (head.score + 2 * (raised.bits() & in_use).count_ones()).wrapping_sub(terms);
            let state = transitions.next(head.automaton, slide.direction());

            let mut child = Body::<BANKS>::ZERO;
            V::load(&body.tiles).store(&mut child.tiles);
            V::load(&body.places).store(&mut child.places);
            lags.add(raised).add(V::splat(is_up.into())).store(child.lags.as_flattened_mut());
            for (bank, groups) in child.groups.iter_mut().enumerate() {
                let raised = slots.shuffle(V::load(&BYTE_OF_SLOT[bank])).and(bit_of_slot);
                let more = raised.equals(bit_of_slot).and(V::load(&lanes.rise_over_fall[bank]));
                let fall = V::load(&tile.falls[usize::from(slide.is_away())][bank]);
                V::load(&body.groups[bank]).add(fall).add(more).store(groups);
            }
            let (home, from, to) = (slide.home(), slide.from(), head.blank as usize % MAX_CELLS);
            let mut head = head.child(slide.direction(), state, from, h, score);
            lanes.limit.charge(
                &mut head,
                slide.direction(),
                (rises & lanes.measuring).count_ones(),
                rules.automaton,
            );
            let Body { tiles, places, .. } = &mut room.write(Node { head, body: child }).body;
            (tiles[from], tiles[to]) = (blank as u8, home as u8);
            (places[home], places[blank]) = (body.places[blank], body.places[home]);
        }
        // SAFETY: that many have been written.
        unsafe { children.set_len(children.len() + survivors) };
    }
}

/// Where each slot of each bank is in a set of slots.
const BIT_OF_SLOT: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];
const BYTE_OF_SLOT: [[u8; 32]; 2] = {
    let (mut bytes, mut slot) = ([[0; 32]; 2], 0);
    while slot < 64 {
        bytes[slot / 32][slot % 32] = slot as u8 / 8;
        slot += 1;
    }
    bytes
};

struct Probing<'a, V, const BANKS: usize> {
    batch: Batch<'a, V, BANKS>,
    listing: &'a mut Listing,
    slides: &'a [Slide],
    highs: &'a mut [u8; MOVES],
}

impl<V: Vector, const BANKS: usize> Queries for Probing<'_, V, BANKS> {
    const WIDTH: usize = 1;

    #[inline(always)]
    fn ask(&mut self, nth: usize, room: Room<'_>) -> usize {
        let (slide, lanes) = (&self.slides[nth], self.batch.lanes);
        // SAFETY: the slides are this batch's.
        let places = &unsafe { self.batch.get(slide) }.0.body.places;
        let facts = &self.listing.facts[slide.parent()];
        // This has a table. If the tile were loose there, its move would have been sure to be pruned.
        let slots = select_unpredictable(slide.is_away(), facts.tight, lanes.behind);
        let slot = (slots & lanes.slots_of[slide.home()]).trailing_zeros();
        self.highs[nth % MOVES] = facts.high.wrapping_shr(slot) as u8;
        V::look_up(places, V::load(&lanes.members[slot as usize])).store(&mut room.places[0]);
        (room.froms[0], room.tos[0]) = (places[slide.home()], places[lanes.geometry.blank_home()]);
        room.slots[0] = slot as u8;
        1
    }

    #[inline(always)]
    fn answer(&mut self, nth: usize, zeros: &[u8; MOST]) -> usize {
        let (slide, rises) = (&self.slides[nth], (self.highs[nth % MOVES] ^ zeros[0]) & 1);
        self.listing.open[slide.parent()] ^= rises << slide.direction() as u8;
        1
    }
}

struct Judging<'a, V, const BANKS: usize> {
    batch: Batch<'a, V, BANKS>,
    questions: &'a mut [Question; MOVES],
    survivors: &'a mut [u16; MOVES],
    kept: usize,
}

impl<V: Vector, const BANKS: usize> Queries for Judging<'_, V, BANKS> {
    const WIDTH: usize = MOST;

    #[inline(always)]
    fn ask(&mut self, nth: usize, room: Room<'_>) -> usize {
        let (&Question { read, ref slide, .. }, lanes) =
            (&self.questions[nth % MOVES], self.batch.lanes);
        // SAFETY: the questions are this batch's.
        let places = &unsafe { self.batch.get(slide) }.0.body.places;
        V::splat(places[slide.home()]).store(room.froms);
        V::splat(places[lanes.geometry.blank_home()]).store(room.tos);
        let (places, mut left) = (*places, read);
        let fours = room.places.as_chunks_mut::<4>().0.iter_mut();
        for (four, slots) in fours.zip(room.slots.as_chunks_mut::<4>().0) {
            let mut members = [0; 4];
            for (members, slot) in members.iter_mut().zip(slots) {
                *slot = left.trailing_zeros() as u8;
                *members = u64::from_le_bytes(lanes.members[left.trailing_zeros() as usize]);
                left &= left.wrapping_sub(1);
            }
            V::look_up(&places, V::from_words(members)).store(four.as_flattened_mut());
            if left == 0 {
                break;
            }
        }
        read.count_ones() as usize
    }

    #[inline(always)]
    fn answer(&mut self, nth: usize, zeros: &[u8; MOST]) -> usize {
        let Question { read, rises, tight, waste_left, .. } = &mut self.questions[nth % MOVES];
        *rises ^= V::deposit_bits(V::load(zeros).bits().into(), *read);
        let waste = (*rises & self.batch.lanes.measuring).count_ones();
        // Written before it is judged, since a branch here would often be mispredicted.
        self.survivors[self.kept % MOVES] = nth as u16;
        self.kept += usize::from((*rises & *tight == 0) & (waste <= u32::from(*waste_left)));
        read.count_ones() as usize
    }
}

/// It keeps only the questions of the survivors.
struct JudgingInAll<'a, V, const BANKS: usize> {
    batch: Batch<'a, V, BANKS>,
    listing: &'a Listing,
    slides: &'a [Slide],
    questions: &'a mut [Question; MOVES],
    kept: usize,
}

impl<V: Vector, const BANKS: usize> Queries for JudgingInAll<'_, V, BANKS> {
    const WIDTH: usize = FEW;

    #[inline(always)]
    fn ask(&mut self, nth: usize, room: Room<'_>) -> usize {
        let (slide, blank) = (&self.slides[nth], self.batch.lanes.geometry.blank_home());
        // SAFETY: the slides are this batch's.
        let (Node { body, .. }, tile) = unsafe { self.batch.get(slide) };
        V::splat(body.places[slide.home()]).store(&mut room.froms[..8]);
        V::splat(body.places[blank]).store(&mut room.tos[..8]);
        V::look_up(&body.places, V::load(tile.members.as_flattened()))
            .store(room.places[..FEW].as_flattened_mut());
        room.slots[..FEW].copy_from_slice(&tile.slots);
        tile.groups
    }

    #[inline(always)]
    fn answer(&mut self, nth: usize, zeros: &[u8; MOST]) -> usize {
        let (slide, lanes) = (self.slides[nth], self.batch.lanes);
        let (facts, own) = (&self.listing.facts[slide.parent()], lanes.slots_of[slide.home()]);
        let read = own & lanes.with_table;
        let loose = select_unpredictable(slide.is_away(), own ^ read, 0);
        let rises = V::deposit_bits(V::load(zeros).bits().into(), read) ^ facts.high & read | loose;
        let question = &mut self.questions[self.kept % MOVES];
        (question.rises, question.slide) = (rises, slide);
        self.kept += usize::from(rises & facts.tight == 0);
        read.count_ones() as usize
    }
}
