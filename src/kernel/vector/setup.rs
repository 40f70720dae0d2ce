//! Lays a heuristic and a root out in lanes and slots.

use std::sync::Arc;

use super::{
    BANK, Body, Expand, LANES_PER_BANK, MAX_CELLS, VectorKernel, geometry::place, lanes::Lanes,
};
use crate::{
    heuristic::{Additive, Sum, View},
    kernel::{
        half::Half,
        node::{Head, Node},
        simd,
        simd::{Task, Vector},
        slots::{Slot, measuring, slots},
    },
    puzzle::{Position, cells_of},
};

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
        if slots.len() > BANK * BANKS || sums.len() > LANES_PER_BANK * BANKS {
            return None;
        }
        let lanes = simd::on_this_processor(Setup { heuristic, half, slots })?;
        let mut root = root(position, slots, sums)?;
        root.head.waste_left = half.map_or(Head::UNLIMITED, |half| half.limit.at_root());
        Some(Self { size, partitions: sums.len() as u32, measuring: measuring(slots), lanes, root })
    }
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
        if let Slot { view: Some(_), distance, homes, partitions } = *slot {
            let manhattan = cells_of(homes).map(|tile| to_home[tile]).sum();
            let excess = if partitions == 0 { 2 } else { distance.checked_sub(manhattan)? };
            *group = ((distance + 1) << 6 | excess >> 1) as u8;
        }
    }
    let totals = sums.iter().map(|sum| sum.total);
    let h = totals.clone().max()?;
    for (lag, total) in body.lags.as_flattened_mut().iter_mut().zip(totals.clone()) {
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
    type Output = Box<dyn Expand<BANKS>>;

    fn run<V: Vector>(self) -> Self::Output {
        Lanes::<V, BANKS>::new(self.heuristic, self.half, self.slots)
    }
}
