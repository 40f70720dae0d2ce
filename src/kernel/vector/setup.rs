//! Lays a heuristic and a root out in lanes and slots.

use std::sync::Arc;

use super::{
    BANK, Body, Expand, MAX_CELLS, VectorKernel,
    lanes::{Lanes, place},
};
use crate::{
    heuristic::{Additive, MAX_PARTITIONS, Sum, View},
    kernel::{
        half::Half,
        node::{Head, Node},
        simd,
        simd::{Task, Vector},
    },
    puzzle::{CellSet, Position, cells_of},
};

/// A group, or the loose tiles of a partition, whose slot stays zero.
pub(super) struct Slot<'a> {
    /// A bit for each partition that has it.
    pub lanes: u16,
    pub homes: CellSet,
    pub view: Option<&'a View>,
    pub is_behind: bool,
    /// The group's, at the root.
    distance: u32,
}

impl<const BANKS: usize> VectorKernel<BANKS> {
    /// `None` unless this kernel suits the processor and the heuristic.
    pub fn new(
        heuristic: &Arc<Additive>,
        half: Option<&Half>,
        position: &Position,
        sums: &[Sum],
    ) -> Option<Self> {
        // Then half an excess fits in six bits, and half a sum in a byte.
        let is_low = |views: &Vec<View>| {
            let tops = views.iter().map(|view| view.table.greatest_distance());
            tops.clone().all(|top| top < 128) && tops.sum::<u32>() < 512
        };
        let size = position.size;
        if size.cells() > MAX_CELLS || !heuristic.views.iter().all(is_low) {
            return None;
        }
        let slots = &slots(heuristic, half, sums);
        if slots.len() > BANK * BANKS {
            return None;
        }
        let lanes = simd::on_this_processor(Setup { heuristic, half, slots })??;
        let mut root = root(position, slots, sums)?;
        root.head.waste_left = half.map_or(Head::UNLIMITED, |half| half.limit.at_root());
        Some(Self { size, partitions: sums.len() as u32, lanes, root })
    }
}

fn slots<'a>(heuristic: &'a Additive, half: Option<&'a Half>, sums: &[Sum]) -> Vec<Slot<'a>> {
    let tiles = ((1 << heuristic.scheme.size.cells()) - 1) ^ 1 << heuristic.scheme.blank_home;
    let mut slots = Vec::<Slot<'a>>::with_capacity(BANK);
    for (lane, (views, sum)) in heuristic.views.iter().zip(sums).enumerate() {
        let groups =
            views.iter().zip(&sum.groups).map(|(view, &far)| (view.homes, Some(view), far));
        let loose = views.iter().fold(tiles, |loose, view| loose ^ view.homes);
        for (homes, view, distance) in groups.chain((loose != 0).then_some((loose, None, 0))) {
            let is_same =
                |slot: &&mut Slot<'_>| slot.homes == homes && slot.view.is_some() == view.is_some();
            match slots.iter_mut().find(is_same) {
                Some(slot) => slot.lanes |= 1 << lane,
                None => {
                    slots.push(Slot { lanes: 1 << lane, homes, view, is_behind: false, distance })
                }
            }
        }
    }
    slots.extend(half.iter().flat_map(|half| &half.behind).map(|view| Slot {
        lanes: 1 << sums.len(),
        homes: view.homes,
        view: Some(view),
        is_behind: true,
        distance: 0,
    }));
    slots
}

fn root<const BANKS: usize>(
    position: &Position,
    slots: &[Slot<'_>],
    sums: &[Sum],
) -> Option<Node<Body<BANKS>>> {
    let (size, mut body, mut to_home) = (position.size, Body::ZERO, [0; MAX_CELLS]);
    for (cell, home) in position.homes.iter().map(|&home| usize::from(home)).enumerate() {
        (body.tiles[cell], body.places[home]) = (home as u8, place(size, cell));
        to_home[home] = size.distance(cell, home) as u32;
    }
    for (group, slot) in body.groups.as_flattened_mut().iter_mut().zip(slots) {
        if let Slot { view: Some(_), distance, homes, is_behind, .. } = *slot {
            let manhattan = if is_behind { 0 } else { cells_of(homes).map(|t| to_home[t]).sum() };
            *group = ((distance + 1) << 6 | (distance.checked_sub(manhattan)? / 2)) as u8;
        }
    }
    let totals = sums.iter().map(|sum| sum.total);
    let h = totals.clone().max()?;
    for (lag, total) in body.lags.iter_mut().zip(totals.clone()) {
        *lag = ((h - total) / 2) as u8;
    }
    Some(Node { head: Head::root(position.blank, h, totals.sum()), body })
}

struct Setup<'a, const BANKS: usize> {
    heuristic: &'a Arc<Additive>,
    half: Option<&'a Half>,
    slots: &'a [Slot<'a>],
}

impl<const BANKS: usize> Task for Setup<'_, BANKS> {
    type Output = Option<Box<dyn Expand<BANKS>>>;

    fn run<V: Vector>(self) -> Self::Output {
        let Self { heuristic, half, slots } = self;
        let mut groups_of = [0; MAX_CELLS];
        for slot in slots.iter().filter(|slot| slot.view.is_some()) {
            cells_of(slot.homes).for_each(|home| groups_of[home] += 1);
        }
        // Each case is compiled on its own, so there are only those that occur.
        Some(match groups_of.into_iter().max().unwrap_or(0) {
            ..=2 if const { BANKS == 1 } => Lanes::<V, 2, BANKS>::new(heuristic, half, slots),
            ..=4 if const { BANKS == 1 } => Lanes::<V, 4, BANKS>::new(heuristic, half, slots),
            ..=8 if const { BANKS == 1 } => Lanes::<V, 8, BANKS>::new(heuristic, half, slots),
            ..=12 => Lanes::<V, 12, BANKS>::new(heuristic, half, slots),
            _ if const { BANKS == 1 } => return None,
            _ => Lanes::<V, MAX_PARTITIONS, BANKS>::new(heuristic, half, slots),
        })
    }
}
