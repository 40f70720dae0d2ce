//! Lays a heuristic and a root out in lanes and slots.

use std::sync::Arc;

use super::{
    BANK, Body, Expand, MAX_CELLS, VectorKernel,
    lanes::{Lanes, place},
};
use crate::{
    heuristic::{Additive, MAX_PARTITIONS, Sum, View},
    puzzle::{CellSet, Position, cells_of},
    search::{
        kernel::simd::{self, Task, Vector},
        node::{Head, Node},
    },
};

/// A group of one partition, or its loose tiles, whose slot stays zero.
pub(super) struct Slot<'a> {
    pub lane: usize,
    pub homes: CellSet,
    pub view: Option<&'a View>,
    /// The group's, at the root.
    distance: u32,
}

impl Slot<'_> {
    pub fn has_group_of(&self, other: &Self) -> bool {
        self.homes == other.homes && self.view.is_some() && other.view.is_some()
    }
}

impl<const BANKS: usize> VectorKernel<BANKS> {
    /// `None` unless this kernel suits the processor and the heuristic.
    pub fn new(heuristic: &Arc<Additive>, position: &Position, sums: &[Sum]) -> Option<Self> {
        let size = position.size;
        // Then half an excess fits in six bits, and half a sum in a byte.
        let is_low = |views: &Vec<View>| {
            let tops = views.iter().map(|view| view.table.greatest_distance());
            tops.clone().all(|top| top < 128) && tops.sum::<u32>() < 512
        };
        if size.cells() > MAX_CELLS || !heuristic.views.iter().all(is_low) {
            return None;
        }
        let slots = &slots(heuristic, sums);
        if slots.len() > BANK * BANKS {
            return None;
        }
        let lanes = simd::on_this_processor(Setup { heuristic, slots })?;
        Some(Self {
            size,
            partitions: sums.len() as u32,
            lanes,
            root: root(position, slots, sums)?,
        })
    }
}

fn slots<'a>(heuristic: &'a Additive, sums: &[Sum]) -> Vec<Slot<'a>> {
    let tiles = ((1 << heuristic.scheme.size.cells()) - 1) ^ 1 << heuristic.scheme.blank_home;
    let mut slots = Vec::with_capacity(BANK);
    for (lane, (views, sum)) in heuristic.views.iter().zip(sums).enumerate() {
        for (view, &distance) in views.iter().zip(&sum.groups) {
            slots.push(Slot { lane, homes: view.homes, view: Some(view), distance });
        }
        let loose = views.iter().fold(tiles, |loose, view| loose ^ view.homes);
        slots.extend((loose != 0).then_some(Slot { lane, homes: loose, view: None, distance: 0 }));
    }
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
        if let Slot { view: Some(_), distance, .. } = *slot {
            let excess = distance.checked_sub(cells_of(slot.homes).map(|t| to_home[t]).sum())?;
            *group = ((distance + 1) << 6 | (excess / 2)) as u8;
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
    slots: &'a [Slot<'a>],
}

impl<const BANKS: usize> Task for Setup<'_, BANKS> {
    type Output = Box<dyn Expand<BANKS>>;

    fn run<V: Vector>(self) -> Self::Output {
        let Self { heuristic, slots } = self;
        let mut groups_of = [0; MAX_CELLS];
        for (index, slot) in slots.iter().enumerate().filter(|(_, slot)| slot.view.is_some()) {
            if !slots[..index].iter().any(|other| other.has_group_of(slot)) {
                cells_of(slot.homes).for_each(|home| groups_of[home] += 1);
            }
        }
        match groups_of.into_iter().max().unwrap_or(0) {
            ..=2 if const { BANKS == 1 } => Lanes::<V, 2, BANKS>::new(heuristic, slots),
            ..=4 if const { BANKS == 1 } => Lanes::<V, 4, BANKS>::new(heuristic, slots),
            ..=8 => Lanes::<V, 8, BANKS>::new(heuristic, slots),
            _ => Lanes::<V, MAX_PARTITIONS, BANKS>::new(heuristic, slots),
        }
    }
}
