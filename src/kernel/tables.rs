//! The portable kernel for any additive heuristic.
//!
//! Every lookup is likely to miss the cache, so it goes a partition at a time: prefetch the
//! entries of all children, read them, drop the pruned, and pass the rest to the next partition.

use std::sync::Arc;

use multiversion::multiversion;

use super::{
    Kernel,
    half::Half,
    narrowing::contenders,
    node::{Counts, Head, Node, Rules},
    slots::{Partitions, Slots, measuring, slots},
};
use crate::{
    heuristic::{Additive, MAX_PARTITIONS, Sum, View},
    puzzle::{MAX_SET_CELLS, Move, Position, Size, cells_of},
    table::rises,
};

/// A board of up to `CELLS` cells, under up to `PARTS` partitions of up to `SLOTS` [slots](super::slots).
#[derive(Clone, Copy)]
pub(crate) struct Body<const CELLS: usize, const PARTS: usize, const SLOTS: usize> {
    /// The tile on each cell, named by its home.
    tiles: [u8; CELLS],
    /// The cell of each tile. The blank's is not kept up.
    places: [u8; CELLS],
    /// Each group's, modulo 256.
    values: [u8; SLOTS],
    sums: [u16; PARTS],
}

/// A child that no partition has pruned yet.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    /// Under the partition in hand: the entry to read, or whether the move is known to raise it.
    entry: Result<usize, bool>,
    parent: u32,
    /// Those that are looked up, and those whose value the move raises.
    read: Partitions,
    rises: Partitions,
    direction: Move,
    tile: u8,
}

/// A tile's group in one partition.
#[derive(Clone, Copy, Default)]
struct Membership {
    /// The index of its view, unless the tile is loose.
    group: Option<u8>,
    slot: u16,
    /// All partitions that have it.
    partitions: Partitions,
}

pub(crate) struct TableKernel<const CELLS: usize, const PARTS: usize, const SLOTS: usize> {
    heuristic: Arc<Additive>,
    half: Option<Half>,
    /// By partition, then by tile. The partition behind a [`Half`] is the last, and has no sum.
    memberships: Vec<[Membership; CELLS]>,
    measuring: Slots,
    root: Node<Body<CELLS, PARTS, SLOTS>>,
}

/// It has room for any heuristic, since a group has at least two tiles.
pub(crate) type LargestTableKernel =
    TableKernel<MAX_SET_CELLS, MAX_PARTITIONS, { MAX_PARTITIONS * MAX_SET_CELLS / 2 }>;

impl<const CELLS: usize, const PARTS: usize, const SLOTS: usize> TableKernel<CELLS, PARTS, SLOTS> {
    /// `None` if its nodes have no room for the board or the heuristic.
    pub fn new(
        heuristic: &Arc<Additive>,
        half: Option<&Half>,
        position: &Position,
        sums: &[Sum],
    ) -> Option<Self> {
        let slots = slots(heuristic, half, sums);
        if position.size.cells() > CELLS || sums.len() > PARTS || slots.len() > SLOTS {
            return None;
        }
        let mut body = Body { tiles: [0; _], places: [0; _], values: [0; _], sums: [0; _] };
        for (cell, &home) in position.homes.iter().enumerate() {
            (body.tiles[cell], body.places[usize::from(home)]) = (home as u8, cell as u8);
        }
        body.values.iter_mut().zip(&slots).for_each(|(value, slot)| *value = slot.distance as u8);
        body.sums.iter_mut().zip(sums).for_each(|(own, sum)| *own = sum.total as u16);
        let all = heuristic.views.iter().chain(half.map(|half| &half.behind));
        let memberships = all.enumerate().map(|(part, views)| {
            let mut memberships = [Membership::default(); CELLS];
            for (group, view) in (0..).zip(views) {
                let own = (0..).zip(&slots).find(|(_, slot)| {
                    slot.homes == view.homes
                        && slot.view.is_some()
                        && (slot.partitions == 0) == (part == sums.len())
                });
                let (slot, own) = own.expect("every group has a slot");
                let membership =
                    Membership { group: Some(group), slot, partitions: own.partitions };
                cells_of(view.homes).for_each(|tile| memberships[tile] = membership);
            }
            memberships
        });
        let (h, score) = max_and_sum(&body.sums);
        let mut head = Head::root(position.blank, h, score);
        head.waste_left = half.map_or(Head::UNLIMITED, |half| half.limit.at_root());
        let (memberships, measuring) = (memberships.collect(), measuring(&slots));
        let (heuristic, half) = (heuristic.clone(), half.cloned());
        Some(Self { heuristic, half, memberships, measuring, root: Node { head, body } })
    }

    fn views(&self, part: usize) -> &[View] {
        let behind = self.half.as_ref().map(|half| &half.behind);
        self.heuristic.views.get(part).or(behind).expect("there is such a partition")
    }

    /// Of a move that raises these partitions.
    #[inline(always)]
    fn waste(&self, rises: Partitions) -> u32 {
        (rises & 1) + (rises >> self.heuristic.views.len() & 1)
    }

    fn partitions_read(
        &self,
        Node { head, body }: &Node<Body<CELLS, PARTS, SLOTS>>,
        rules: &Rules<'_>,
    ) -> Partitions {
        let lagging = |most: u8| {
            let sums = body.sums[..self.heuristic.views.len()].iter().rev();
            sums.fold(0, |set, &sum| {
                set << 1 | Partitions::from(head.h - u32::from(sum) <= 2 * u32::from(most))
            })
        };
        match rules.narrowing {
            Some(_) => {
                contenders(head, rules.bound, lagging)
                    | Partitions::from(head.waste_left != Head::UNLIMITED)
            }
            None => Partitions::MAX,
        }
    }

    /// Whether a move raises one partition, if that is told without a lookup. Else the view to read.
    #[inline(always)]
    fn unread(
        &self,
        part: usize,
        one: &Candidate,
        Node { head, body }: &Node<Body<CELLS, PARTS, SLOTS>>,
        rules: &Rules<'_>,
    ) -> Result<&View, bool> {
        let (size, tile, from) =
            (self.size(), usize::from(one.tile), rules.target(head, one.direction));
        let Membership { group, slot, partitions } = self.memberships[part][tile % CELLS];
        let is_away = || size.distance(head.blank.into(), tile) > size.distance(from, tile);
        let view = &self.views(part)[usize::from(group.ok_or_else(is_away)?)];
        let Some(narrowing) = rules.narrowing.filter(|_| partitions != 0) else { return Ok(view) };
        if is_away() {
            let to_home = |home: usize| size.distance(body.places[home % CELLS].into(), home);
            if cells_of(view.homes).map(to_home).sum::<usize>() as u8
                == body.values[usize::from(slot)]
            {
                return Err(true);
            }
        } else if narrowing.calm(tile, from, one.direction).unbounded_shr(slot.into()) & 1 == 1 {
            return Err(false);
        }
        if partitions & one.read == 0 { Err(false) } else { Ok(view) }
    }
}

#[inline(always)]
fn max_and_sum(sums: &[u16]) -> (u32, u32) {
    sums.iter().fold((0, 0), |(max, total), &sum| (max.max(sum.into()), total + u32::from(sum)))
}

impl<const CELLS: usize, const PARTS: usize, const SLOTS: usize> Kernel
    for TableKernel<CELLS, PARTS, SLOTS>
{
    type Body = Body<CELLS, PARTS, SLOTS>;
    type Board = [u8; CELLS];
    type Scratch = Vec<Candidate>;

    fn size(&self) -> Size {
        self.heuristic.scheme.size
    }

    fn terms(&self) -> u32 {
        self.heuristic.views.len() as u32
    }

    fn root(&self) -> &Node<Self::Body> {
        &self.root
    }

    fn board(body: &Self::Body) -> &Self::Board {
        &body.tiles
    }

    fn home_at(body: &Self::Body, cell: usize) -> usize {
        body.tiles[cell].into()
    }

    fn raised(&self, parent: &Self::Body, child: &Self::Body) -> Slots {
        let values = parent.values.iter().zip(child.values).rev();
        values.fold(0, |slots, (before, after)| {
            slots << 1 | Slots::from(after == before.wrapping_add(1))
        }) | self.measuring
    }

    fn expand(
        &self,
        parents: &[Node<Self::Body>],
        rules: &Rules<'_>,
        candidates: &mut Vec<Candidate>,
        children: &mut Vec<Node<Self::Body>>,
    ) -> Counts {
        candidates.clear();
        for (parent, node @ Node { head, body }) in (0..).zip(parents) {
            rules.automaton.transitions().prefetch(head.automaton);
            let read = self.partitions_read(node, rules);
            candidates.extend(rules.moves(head).map(|direction| {
                let tile = body.tiles[rules.target(head, direction) % CELLS];
                Candidate { entry: Ok(0), parent, read, rises: 0, direction, tile }
            }));
        }
        let (expanded, generated) = (parents.len() as u64, candidates.len() as u64);
        let parts = 0..self.memberships.len();
        let lookups = parts.map(|part| look_up(self, part, parents, rules, candidates)).sum();

        children.extend(candidates.iter().map(|one| {
            let parent = &parents[one.parent as usize];
            let (head, mut body, tile) = (parent.head, parent.body, usize::from(one.tile) % CELLS);
            body.tiles
                .swap(head.blank as usize % CELLS, rules.target(&head, one.direction) % CELLS);
            body.places[tile] = head.blank as u8;
            for (part, memberships) in self.memberships.iter().enumerate() {
                let (change, Membership { group, slot, .. }) =
                    (2 * (one.rises >> part & 1) as i8 - 1, memberships[tile]);
                if part < self.heuristic.views.len() {
                    body.sums[part] = body.sums[part].wrapping_add_signed(change.into());
                }
                if group.is_some() {
                    body.values[usize::from(slot)] =
                        parent.body.values[usize::from(slot)].wrapping_add_signed(change);
                }
            }
            let (h, score) = max_and_sum(&body.sums);
            let mut head = rules.child(&head, one.direction, h, score);
            if let Some(Half { limit, .. }) = &self.half {
                limit.charge(&mut head, one.direction, self.waste(one.rises), rules.automaton);
            }
            Node { head, body }
        }));
        Counts { expanded, generated, lookups }
    }
}

/// Notes how each move changes one partition's value, and drops those that it prunes. Returns the lookups.
#[multiversion(targets("x86_64+bmi1+bmi2+popcnt"))]
fn look_up<const CELLS: usize, const PARTS: usize, const SLOTS: usize>(
    kernel: &TableKernel<CELLS, PARTS, SLOTS>,
    part: usize,
    parents: &[Node<Body<CELLS, PARTS, SLOTS>>],
    rules: &Rules<'_>,
    candidates: &mut Vec<Candidate>,
) -> u64 {
    let (views, memberships) = (kernel.views(part), &kernel.memberships[part]);
    let (is_behind, mut lookups) = (part == kernel.heuristic.views.len(), 0);
    for one in candidates.iter_mut() {
        let (parent @ Node { head, body }, tile) =
            (&parents[one.parent as usize], usize::from(one.tile));
        one.entry = match kernel.unread(part, one, parent, rules) {
            Ok(view) => {
                let place = |home: usize| {
                    let was = body.places[home % CELLS].into();
                    std::hint::select_unpredictable(home == tile, head.blank as usize, was)
                };
                let entry = view.entry(place, rules.target(head, one.direction));
                view.table.prefetch(entry);
                lookups += 1;
                Ok(entry)
            }
            Err(rise) => Err(rise),
        };
    }
    let mut kept = 0;
    for index in 0..candidates.len() {
        let one = candidates[index];
        let Node { head, body } = &parents[one.parent as usize];
        let Membership { group, slot, .. } = memberships[usize::from(one.tile) % CELLS];
        let read = |entry| {
            rises(
                body.values[usize::from(slot)],
                views[usize::from(group.unwrap_or(0))].table.bit(entry),
            )
        };
        let rise = u32::from(one.entry.map_or_else(|known| known, read));
        candidates[kept] = Candidate { rises: one.rises | rise << part, ..one };
        kept += usize::from(match is_behind {
            true => kernel.waste(candidates[kept].rises) <= head.waste_left.into(),
            false => rules.admits(head, u32::from(body.sums[part]) + 2 * rise - 1),
        });
    }
    candidates.truncate(kept);
    lookups
}
