//! The different groups of an additive heuristic, numbered alike for all its kernels.

use super::half::Half;
use crate::{
    heuristic::{Additive, Sum, View},
    puzzle::CellSet,
};

/// A bit for each of some partitions.
pub(crate) type Partitions = u32;
/// A bit for each of some of the first 64 slots.
pub(crate) type Slots = u64;

/// A group, or the loose tiles of a partition.
pub(super) struct Slot<'a> {
    /// Those that have it. A group behind a [`Half`] is in none.
    pub partitions: Partitions,
    pub homes: CellSet,
    pub view: Option<&'a View>,
    /// The group's, at the root.
    pub distance: u32,
}

/// A move towards the start counts as a rise of the group behind, and wastes as a rise ahead does. So
/// that group counts its distance downwards. From this value, its table's bits read as any other's.
const BEHIND_AT_ROOT: u32 = 1;

pub(super) fn slots<'a>(
    heuristic: &'a Additive,
    half: Option<&'a Half>,
    sums: &[Sum],
) -> Vec<Slot<'a>> {
    let scheme = &heuristic.scheme;
    let tiles =
        CellSet::MAX >> (CellSet::BITS as usize - scheme.size.cells()) ^ 1 << scheme.blank_home;
    let mut slots = Vec::<Slot<'a>>::with_capacity(32);
    for (nth, (views, sum)) in heuristic.views.iter().zip(sums).enumerate() {
        let groups =
            views.iter().zip(&sum.groups).map(|(view, &far)| (view.homes, Some(view), far));
        let loose = views.iter().fold(tiles, |loose, view| loose ^ view.homes);
        for (homes, view, distance) in groups.chain((loose != 0).then_some((loose, None, 0))) {
            let is_same =
                |slot: &&mut Slot<'_>| slot.homes == homes && slot.view.is_some() == view.is_some();
            match slots.iter_mut().find(is_same) {
                Some(slot) => slot.partitions |= 1 << nth,
                None => slots.push(Slot { partitions: 1 << nth, homes, view, distance }),
            }
        }
    }
    slots.extend(half.iter().flat_map(|half| &half.behind).map(|view| Slot {
        partitions: 0,
        homes: view.homes,
        view: Some(view),
        distance: BEHIND_AT_ROOT,
    }));
    slots
}

/// Those that measure waste: in a half, the first partition's and the ones behind.
pub(super) fn measuring(slots: &[Slot<'_>]) -> Slots {
    let is_half = slots.last().is_some_and(|slot| slot.partitions == 0);
    let measures = |slot: &Slot<'_>| is_half && (slot.partitions == 0 || slot.partitions & 1 == 1);
    slots.iter().rev().fold(0, |set, slot| set << 1 | Slots::from(measures(slot)))
}
