//! The moves of a batch, and what can be told of them without a lookup.

use super::{
    Body, MAX_CELLS,
    lanes::{Lanes, Tile},
    lookup::MOVES,
};
use crate::{
    kernel::{
        BATCH,
        node::{Node, Rules},
        simd::{NOTHING, Vector},
    },
    puzzle::Move,
};

/// A bit for each of some moves, by [`Move`] number.
pub(super) type Moves = u8;

/// One move of one parent. It is always of the batch that was last listed.
#[derive(Clone, Copy, Default)]
#[repr(C, align(4))]
pub(super) struct Candidate {
    /// The tile that moves, and the cell that it leaves.
    home: u8,
    from: u8,
    /// The move's number, plus `AWAY` if it takes the tile away from home.
    kind: u8,
    parent: u8,
}

const AWAY: u8 = 32;

impl Candidate {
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
        // Unlike an index into `Move::ALL`, this compiles to nothing.
        match self.kind % 4 {
            0 => Move::Up,
            1 => Move::Left,
            2 => Move::Right,
            _ => Move::Down,
        }
    }
}

/// Spares the bounds checks of a step's fields.
#[inline(always)]
fn below(field: u8, limit: usize) -> usize {
    // SAFETY: only `Listing::list` fills the fields in, with cells and indices into a batch.
    unsafe { std::hint::assert_unchecked(usize::from(field) < limit) };
    field.into()
}

/// For all `Moves`, the shuffle that turns a parent's `fields` into those steps, last first.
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
    /// Each field of a [`Candidate`], for all four moves.
    fields: [[u8; 16]; BATCH],
    /// The moves that are not pruned yet, and those of them to probe.
    pub open: [Moves; BATCH],
    pub doubtful: [Moves; BATCH],
    /// A bit for each lane in which a rise would prune the child.
    pub tight: [u16; BATCH],
}

impl Default for Listing {
    fn default() -> Self {
        Self { fields: [[0; _]; _], open: [0; _], doubtful: [0; _], tight: [0; _] }
    }
}

impl Listing {
    /// Returns how many moves the parents have, those that are sure to be pruned included.
    #[inline(always)]
    pub fn list<V: Vector, const WIDTH: usize, const BANKS: usize>(
        &mut self,
        Batch { lanes, parents }: Batch<'_, V, WIDTH, BANKS>,
        rules: &Rules<'_>,
    ) -> u64 {
        assert!(parents.len() <= BATCH);
        let (transitions, zero, mut generated) = (rules.automaton.transitions(), V::splat(0), 0);
        let mut kinds_and_parent = V::load(&[0, 1, 2, 3, 0, 0, 0, 0]);
        for (index, Node { head, body }) in parents.iter().enumerate() {
            let blank = head.blank as usize % MAX_CELLS;
            let allowed = u32::from(head.automaton.allowed() & lanes.on_board[blank]);
            generated += u64::from(allowed.count_ones());
            transitions.prefetch(head.automaton);

            let (fields, froms) = (&mut self.fields[index], V::load(&lanes.targets[blank]));
            let homes = V::look_up(&body.tiles, froms);
            let directions = V::load(&[1, 2, 4, 8, 0, 0, 0, 0]);
            let away = V::look_up(&lanes.away[blank], homes).and(directions).equals(directions);
            homes.store(&mut fields[..8]);
            froms.store(&mut fields[4..12]);
            let kinds = away.and(V::load(&[AWAY, AWAY, AWAY, AWAY, 0, 0, 0, 0]));
            kinds.or(kinds_and_parent).store(&mut fields[8..]);
            kinds_and_parent = kinds_and_parent.add(V::load(&[0, 0, 0, 0, 1, 1, 1, 1]));

            let is_tight = u32::from(!rules.admits(head, head.h + 1)).wrapping_neg();
            let tight = V::load(&body.lags).equals(zero).bits() & is_tight & lanes.in_use;
            let tight = (tight | u32::from(head.waste_left == 0)) as u16;
            // The slots that equal Manhattan distance, in a tight lane.
            let (tight_bits, mut exact) =
                ([V::splat(tight as u8), V::splat((tight >> 8) as u8)], [0; BANKS]);
            for (bank, exact) in exact.iter_mut().enumerate() {
                let [low, high] = &lanes.lanes_of_slot[bank];
                let in_tight = tight_bits[0].and(V::load(low)).or(tight_bits[1].and(V::load(high)));
                let excess = V::load(&body.groups[bank]).and(V::splat(63));
                *exact = excess.or(in_tight.equals(zero)).equals(zero).bits();
            }
            let mut sure = 0;
            for &home in fields[..4].iter().rev() {
                let slots = &lanes.slots_of[below(home, MAX_CELLS)];
                let both = (0..BANKS).fold(0, |both, bank| both | exact[bank] & slots[bank]);
                sure = 2 * sure + u32::from(both != 0);
            }

            // A parent beyond the bound has no child within it.
            let allowed = if rules.admits(head, head.h.saturating_sub(1)) { allowed } else { 0 };
            let at_risk = if tight == 0 { 0 } else { allowed & away.bits() };
            self.tight[index] = tight;
            self.open[index] = (allowed ^ at_risk & sure) as Moves;
            self.doubtful[index] = (at_risk & !sure) as Moves;
            if lanes.behind != 0 {
                let back = V::look_up(&lanes.back[blank], homes).and(directions).equals(directions);
                let at_risk = if head.waste_left == 0 { allowed & back.bits() } else { 0 };
                self.doubtful[index] |= (at_risk & !away.bits()) as Moves;
            }
        }
        generated
    }

    /// The steps of some moves of each parent, in the order of their children.
    #[inline(always)]
    pub fn steps<'a, V: Vector>(
        &self,
        moves: &[Moves],
        room: &'a mut [Candidate; MOVES],
    ) -> &'a [Candidate] {
        let mut count = 0;
        for (fields, &moves) in self.fields.iter().zip(moves) {
            let moves = usize::from(moves) % 16;
            // SAFETY: there is room for four steps a parent, and a step has no padding.
            let four: &mut [u8; 16] = unsafe { &mut *room.as_mut_ptr().add(count).cast() };
            V::load(fields).shuffle(V::load(&SELECTIONS[moves])).store(four);
            count += moves.count_ones() as usize;
        }
        &room[..count]
    }
}

#[derive(Clone, Copy)]
pub(super) struct Batch<'a, V, const WIDTH: usize, const BANKS: usize> {
    pub lanes: &'a Lanes<V, WIDTH, BANKS>,
    pub parents: &'a [Node<Body<BANKS>>],
}

impl<'a, V: Vector, const WIDTH: usize, const BANKS: usize> Batch<'a, V, WIDTH, BANKS> {
    /// # Safety
    ///
    /// The step must have been listed for this batch.
    #[inline(always)]
    pub unsafe fn get(self, step: &Candidate) -> (&'a Node<Body<BANKS>>, &'a Tile<WIDTH, BANKS>) {
        // SAFETY: by our contract.
        (unsafe { self.parents.get_unchecked(step.parent()) }, &self.lanes.tiles[step.home()])
    }
}
