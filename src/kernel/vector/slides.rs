//! The moves of a batch, and what can be told of them without a lookup.

use std::hint::select_unpredictable;

use super::{
    BANK, Body, MAX_CELLS,
    geometry::is_among,
    lanes::{Lanes, Tile},
    lookup::MOVES,
};
use crate::{
    kernel::{
        BATCH,
        narrowing::contenders,
        node::{Head, Node, Rules},
        simd::{NOTHING, Vector},
        slots::Slots,
    },
    puzzle::Move,
};

/// A bit for each of some moves, by [`Move`] number.
pub(super) type Moves = u8;

/// One move of one parent. It is always of the batch that was last listed.
#[derive(Clone, Copy, Default)]
#[repr(C, align(4))]
pub(super) struct Slide {
    /// The tile that moves, and the cell that it leaves.
    home: u8,
    from: u8,
    /// The move's number, plus `AWAY` if it takes the tile away from home.
    kind: u8,
    parent: u8,
}

const AWAY: u8 = 32;

impl Slide {
    #[inline(always)]
    pub fn home(&self) -> usize {
        below(self.home, MAX_CELLS)
    }

    #[inline(always)]
    pub fn from(&self) -> usize {
        below(self.from, MAX_CELLS)
    }

    #[inline(always)]
    pub fn parent(&self) -> usize {
        below(self.parent, BATCH)
    }

    #[inline(always)]
    pub fn is_away(&self) -> bool {
        self.kind & AWAY != 0
    }

    #[inline(always)]
    pub fn direction(&self) -> Move {
        Move::of(self.kind)
    }
}

/// Spares the bounds checks of a slide's fields.
#[inline(always)]
fn below(field: u8, limit: usize) -> usize {
    // SAFETY: only `Listing::list` fills the fields in, with cells and indices into a batch.
    unsafe { std::hint::assert_unchecked(usize::from(field) < limit) };
    field.into()
}

/// For all `Moves`, the shuffle that turns a parent's `fields` into those slides, last first.
static SELECTIONS: [[u8; 16]; 16] = {
    let (mut shuffles, mut moves) = ([[NOTHING; 16]; 16], 0);
    while moves < 16 {
        let (mut left, mut byte) = (moves as u8, 0);
        while left != 0 {
            shuffles[moves][byte] = (byte as u8 % 4) * 4 + left.ilog2() as u8;
            byte += 1;
            if byte % 4 == 0 {
                left ^= 1 << left.ilog2();
            }
        }
        moves += 1;
    }
    shuffles
};

/// All is by parent.
pub(super) struct Listing {
    /// Each field of a [`Slide`], for all four moves.
    fields: [[u8; 16]; BATCH],
    /// The moves that are not pruned yet, and those of them to probe.
    pub open: [Moves; BATCH],
    pub doubtful: [Moves; BATCH],
    pub facts: [Facts; BATCH],
}

/// What a parent's moves are judged by.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Facts {
    /// The slots in which a rise would prune the child.
    pub tight: Slots,
    /// Those of the heuristic that equal Manhattan distance.
    pub exact: Slots,
    /// Those whose table has a one after a rise.
    pub high: Slots,
    /// Those to look up.
    pub read: Slots,
}

impl Facts {
    #[inline(always)]
    fn of<V: Vector, const BANKS: usize>(
        Node { head, body }: &Node<Body<BANKS>>,
        lanes: &Lanes<V, BANKS>,
        rules: &Rules<'_>,
    ) -> Self {
        let (lags, zero, mut exact, mut high) =
            (V::load(body.lags.as_flattened()), V::splat(0), 0, 0);
        for (bank, groups) in body.groups.iter().enumerate() {
            let groups = V::load(groups);
            exact |= Slots::from(groups.and(V::splat(63)).equals(zero).bits()) << (BANK * bank);
            high |= Slots::from(groups.signed_less(zero).bits()) << (BANK * bank);
        }
        let lagging = |most| lags.min(V::splat(most)).equals(lags).bits() & lanes.in_use;
        let tight = select_unpredictable(rules.admits(head, head.h + 1), 0, lagging(0));
        let read = match rules.narrowing {
            Some(_) => contenders(head, rules.bound, lagging),
            None => lanes.in_use,
        };
        Self {
            tight: lanes.slots_in(tight)
                | select_unpredictable(head.waste_left == 0, lanes.measuring, 0),
            exact,
            high,
            read: (lanes.slots_in(read)
                | select_unpredictable(head.waste_left == Head::UNLIMITED, 0, lanes.measuring))
                & lanes.with_table,
        }
    }
}

impl Default for Listing {
    fn default() -> Self {
        Self { fields: [[0; _]; _], open: [0; _], doubtful: [0; _], facts: [Facts::default(); _] }
    }
}

impl Listing {
    /// Returns how many moves the parents have, those that are sure to be pruned included.
    #[inline(always)]
    pub fn list<V: Vector, const BANKS: usize>(
        &mut self,
        Batch { lanes, parents }: Batch<'_, V, BANKS>,
        rules: &Rules<'_>,
    ) -> u64 {
        assert!(parents.len() <= BATCH);
        let (transitions, mut generated) = (rules.automaton.transitions(), 0);
        let mut kinds_and_parent = V::load(&[0, 1, 2, 3, 0, 0, 0, 0]);
        for (index, parent @ Node { head, body }) in parents.iter().enumerate() {
            let blank = head.blank as usize % MAX_CELLS;
            let allowed = u32::from(head.automaton.allowed() & lanes.geometry.on_board[blank]);
            generated += u64::from(allowed.count_ones());
            transitions.prefetch(head.automaton);

            let (fields, froms) =
                (&mut self.fields[index], V::load(&lanes.geometry.targets[blank]));
            let homes = V::look_up(&body.tiles, froms);
            let away = is_among(homes, &lanes.geometry.away[blank]);
            homes.store(&mut fields[..8]);
            froms.store(&mut fields[4..12]);
            let kinds = away.and(V::load(&[AWAY, AWAY, AWAY, AWAY, 0, 0, 0, 0]));
            kinds.or(kinds_and_parent).store(&mut fields[8..]);
            kinds_and_parent = kinds_and_parent.add(V::load(&[0, 0, 0, 0, 1, 1, 1, 1]));

            let (facts, mut sure) = (Facts::of(parent, lanes, rules), 0);
            for &home in fields[..4].iter().rev() {
                let slots = lanes.slots_of[below(home, MAX_CELLS)];
                sure = 2 * sure + u32::from(facts.tight & facts.exact & slots != 0);
            }

            // A parent beyond the bound has no child within it.
            let allowed = if head.depth + head.h > rules.bound { 0 } else { allowed };
            let at_risk = if facts.tight == 0 { 0 } else { allowed & away.bits() };
            self.facts[index] = facts;
            self.open[index] = (allowed ^ at_risk & sure) as Moves;
            self.doubtful[index] = (at_risk & !sure) as Moves;
            if lanes.behind != 0 {
                let back = is_among(homes, &lanes.back[blank]);
                let at_risk = if head.waste_left == 0 { allowed & back.bits() } else { 0 };
                self.doubtful[index] |= (at_risk & !away.bits()) as Moves;
            }
        }
        generated
    }

    /// The slides of some moves of each parent, in the order of their children.
    #[inline(always)]
    pub fn slides<'a, V: Vector>(
        &self,
        moves: &[Moves],
        room: &'a mut [Slide; MOVES],
    ) -> &'a [Slide] {
        let mut count = 0;
        for (fields, &moves) in self.fields.iter().zip(moves) {
            let moves = usize::from(moves) % 16;
            // SAFETY: there is room for four slides a parent, and a slide has no padding.
            let four: &mut [u8; 16] = unsafe { &mut *room.as_mut_ptr().add(count).cast() };
            V::load(fields).shuffle(V::load(&SELECTIONS[moves])).store(four);
            count += moves.count_ones() as usize;
        }
        &room[..count]
    }
}

#[derive(Clone, Copy)]
pub(super) struct Batch<'a, V, const BANKS: usize> {
    pub lanes: &'a Lanes<V, BANKS>,
    pub parents: &'a [Node<Body<BANKS>>],
}

impl<'a, V: Vector, const BANKS: usize> Batch<'a, V, BANKS> {
    /// # Safety
    ///
    /// The slide must have been listed for this batch.
    #[inline(always)]
    pub unsafe fn get(self, slide: &Slide) -> (&'a Node<Body<BANKS>>, &'a Tile<BANKS>) {
        // SAFETY: by our contract.
        (unsafe { self.parents.get_unchecked(slide.parent()) }, &self.lanes.tiles[slide.home()])
    }
}
