//! The portable kernel for any additive heuristic.
//!
//! Every lookup is likely to miss the cache, so it goes a partition at a time: prefetch the
//! entries of all children, read them, drop the pruned, and pass the rest to the next partition.

use std::sync::Arc;

use multiversion::multiversion;

use super::{
    Kernel,
    half::Half,
    node::{Counts, Head, Node, Rules},
};
use crate::{
    heuristic::{Additive, Sum, View},
    puzzle::{MAX_SET_CELLS, Move, Position, Size, cells_of},
    table::rises,
};

const NO_GROUP: u8 = u8::MAX;

/// A board of up to `CELLS` cells under up to `PARTS` partitions. The one behind a [`Half`] comes
/// after the heuristic's, and has no sum.
#[derive(Clone, Copy)]
pub(crate) struct Body<const CELLS: usize, const PARTS: usize> {
    /// The tile on each cell, named by its home.
    tiles: [u8; CELLS],
    /// The cell of each tile. The blank's is not kept up.
    places: [u8; CELLS],
    /// For each partition, bits `2g` and `2g + 1` are the low bits of group `g`'s distance: all
    /// it takes to decode a child's bit.
    low_bits: [u64; PARTS],
    sums: [u16; PARTS],
}

/// A child that no partition has pruned yet.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    entry: usize,
    parent: u32,
    /// A bit for each partition whose value the move raises.
    rises: u16,
    direction: Move,
    tile: u8,
}

pub(crate) struct TableKernel<const CELLS: usize, const PARTS: usize> {
    heuristic: Arc<Additive>,
    half: Option<Half>,
    /// For each partition, the group of each tile.
    groups: Vec<[u8; MAX_SET_CELLS]>,
    root: Node<Body<CELLS, PARTS>>,
}

impl<const CELLS: usize, const PARTS: usize> TableKernel<CELLS, PARTS> {
    pub fn new(
        heuristic: &Arc<Additive>,
        half: Option<&Half>,
        position: &Position,
        sums: &[Sum],
    ) -> Self {
        let mut body =
            Body { tiles: [0; CELLS], places: [0; CELLS], low_bits: [0; PARTS], sums: [0; PARTS] };
        for (cell, &home) in position.homes.iter().enumerate() {
            (body.tiles[cell], body.places[usize::from(home)]) = (home as u8, cell as u8);
        }
        let mut groups = vec![[NO_GROUP; MAX_SET_CELLS]; sums.len()];
        for (part, (views, sum)) in heuristic.views.iter().zip(sums).enumerate() {
            body.sums[part] = sum.total as u16;
            for (group, (view, distance)) in views.iter().zip(&sum.groups).enumerate() {
                body.low_bits[part] |= u64::from(distance % 4) << (2 * group);
                cells_of(view.homes).for_each(|tile| groups[part][tile] = group as u8);
            }
        }
        let (h, score) = max_and_sum(&body.sums);
        let mut head = Head::root(position.blank, h, score);
        if let Some(half) = half {
            let group = |tile| half.behind.iter().position(|view| view.homes >> tile & 1 == 1);
            groups.push(std::array::from_fn(|tile| group(tile).map_or(NO_GROUP, |nth| nth as u8)));
            head.waste_left = half.limit.at_root();
        }
        Self {
            heuristic: heuristic.clone(),
            half: half.cloned(),
            groups,
            root: Node { head, body },
        }
    }

    fn views(&self, part: usize) -> &[View] {
        let behind = self.half.as_ref().map(|half| &half.behind);
        self.heuristic.views.get(part).or(behind).expect("there is such a partition")
    }

    /// Of a move that raises these partitions.
    #[inline(always)]
    fn waste(&self, rises: u16) -> u32 {
        u32::from(rises & 1) + u32::from(!rises >> self.heuristic.views.len() & 1)
    }
}

#[inline(always)]
fn max_and_sum(sums: &[u16]) -> (u32, u32) {
    sums.iter().fold((0, 0), |(max, total), &sum| (max.max(sum.into()), total + u32::from(sum)))
}

impl<const CELLS: usize, const PARTS: usize> Kernel for TableKernel<CELLS, PARTS> {
    type Body = Body<CELLS, PARTS>;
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

    fn expand(
        &self,
        parents: &[Node<Self::Body>],
        rules: &Rules<'_>,
        steps: &mut Vec<Candidate>,
        children: &mut Vec<Node<Self::Body>>,
    ) -> Counts {
        steps.clear();
        for (index, Node { head, body }) in parents.iter().enumerate() {
            rules.automaton.transitions().prefetch(head.automaton);
            steps.extend(rules.moves(head).map(|direction| {
                let tile = body.tiles[rules.target(head, direction) % CELLS];
                Candidate { entry: 0, parent: index as u32, rises: 0, direction, tile }
            }));
        }
        let mut counts =
            Counts { expanded: parents.len() as u64, generated: steps.len() as u64, lookups: 0 };
        for part in 0..self.groups.len() {
            counts.lookups += steps.len() as u64;
            look_up(self, part, parents, rules, steps);
        }

        children.extend(steps.iter().map(|step| {
            let Node { head, mut body } = parents[step.parent as usize];
            let tile = usize::from(step.tile) % CELLS;
            body.tiles
                .swap(head.blank as usize % CELLS, rules.target(&head, step.direction) % CELLS);
            body.places[tile] = head.blank as u8;
            for (part, groups) in self.groups.iter().enumerate().take(PARTS) {
                let rise = step.rises >> part & 1;
                if part < self.heuristic.views.len() {
                    body.sums[part] = body.sums[part] + 2 * rise - 1;
                }
                // Up, the low bit carries when it is set; down, it borrows when it is clear.
                let shift = 2 * u32::from(groups[tile]);
                let low = body.low_bits[part].unbounded_shr(shift) & 1;
                let flips = 1 | u64::from(low == u64::from(rise)) << 1;
                body.low_bits[part] ^= flips.unbounded_shl(shift);
            }
            let (h, score) = max_and_sum(&body.sums);
            let mut head = rules.child(&head, step.direction, h, score);
            if let Some(Half { limit, .. }) = &self.half {
                limit.charge(&mut head, step.direction, self.waste(step.rises), rules.automaton);
            }
            Node { head, body }
        }));
        counts
    }
}

/// Notes how each step changes one partition's value, and drops the steps that it prunes.
#[multiversion(targets("x86_64+bmi1+bmi2+popcnt"))]
fn look_up<const CELLS: usize, const PARTS: usize>(
    kernel: &TableKernel<CELLS, PARTS>,
    part: usize,
    parents: &[Node<Body<CELLS, PARTS>>],
    rules: &Rules<'_>,
    steps: &mut Vec<Candidate>,
) {
    let (views, groups) = (kernel.views(part), &kernel.groups[part]);
    let is_behind = part == kernel.heuristic.views.len();
    for step in steps.iter_mut() {
        let (Node { head, body }, tile) = (&parents[step.parent as usize], usize::from(step.tile));
        if let Some(view) = views.get(usize::from(groups[tile % MAX_SET_CELLS])) {
            let place = |home: usize| {
                let was = body.places[home % CELLS].into();
                std::hint::select_unpredictable(home == tile, head.blank as usize, was)
            };
            step.entry = view.entry(place, rules.target(head, step.direction));
            view.table.prefetch(step.entry);
        }
    }
    let mut kept = 0;
    for index in 0..steps.len() {
        let step = steps[index];
        let (Node { head, body }, tile) = (&parents[step.parent as usize], usize::from(step.tile));
        let group = usize::from(groups[tile % MAX_SET_CELLS]);
        let rise = u16::from(match views.get(group) {
            Some(view) => {
                rises((body.low_bits[part] >> (2 * group)) as u8, view.table.bit(step.entry))
            }
            None => {
                let to_home = |cell| kernel.size().distance(cell, tile);
                to_home(head.blank as usize) > to_home(rules.target(head, step.direction))
            }
        });
        steps[kept] = Candidate { rises: step.rises | rise << part, ..step };
        kept += usize::from(match is_behind {
            true => kernel.waste(steps[kept].rises) <= head.waste_left.into(),
            false => rules.admits(head, (body.sums[part] + 2 * rise - 1).into()),
        });
    }
    steps.truncate(kept);
}
