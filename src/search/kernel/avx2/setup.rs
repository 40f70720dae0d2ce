//! Lays a heuristic and a root out in lanes.

use std::sync::Arc;

use super::{
    Avx2Kernel, Body, GROUPS, LANES, Lanes, Tile,
    lookup::{Bits, CELL_BITS, TILES},
};
use crate::{
    heuristic::{Additive, Sum, library},
    puzzle::{Position, cells_of},
    search::node::{Head, Node},
};

impl Avx2Kernel {
    /// `None` unless this kernel suits the processor and the heuristic. Fewer than eight
    /// partitions are repeated to fill the lanes.
    pub fn new(heuristic: &Arc<Additive>, position: &Position, sums: &[Sum]) -> Option<Self> {
        let (size, views) = (position.size, &heuristic.views);
        let suits = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
            && library::serves(size)
            && views.len() <= LANES
            && views.iter().all(|part| part.len() == GROUPS && part.iter().all(|v| v.len == TILES));
        if !suits {
            return None;
        }
        let (zero, any_table) = (Lanes::default(), Bits::of(&views[0][0].table));
        let unused = Tile {
            in_group: [zero; 4],
            step: [zero; 4],
            unit: zero,
            shift: zero,
            tables: [any_table; LANES],
        };
        let (mut tiles, mut bytes_of) = (Box::new([unused; 32]), [0; 32]);
        let mut body =
            Body { cells: [zero; GROUPS], distances: zero, excess: zero, tiles: [0; 32] };
        let places = position.places();
        for (lane, (views, sum)) in views.iter().zip(sums).cycle().take(LANES).enumerate() {
            for (group, (view, &distance)) in views.iter().zip(&sum.groups).enumerate() {
                let to_home = |home: usize| size.distance(places[home].into(), home) as u32;
                let excess = distance.checked_sub(cells_of(view.homes).map(to_home).sum())?;
                body.distances.0[lane] |= (distance << (8 * group)) as i32;
                body.excess.0[lane] |= (excess << (8 * group)) as i32;
                for (nth, home) in view.tiles[..TILES].iter().map(|&t| usize::from(t)).enumerate() {
                    let seen = |cell: usize| i32::from(view.cells[cell]) << (CELL_BITS * nth);
                    body.cells[group].0[lane] |= seen(places[home].into());
                    bytes_of[home] |= 1 << (GROUPS * lane + group);
                    let tile = &mut tiles[home];
                    tile.in_group[group].0[lane] = -1;
                    tile.unit.0[lane] = 1 << (8 * group);
                    tile.shift.0[lane] = (CELL_BITS * nth) as i32;
                    tile.tables[lane] = Bits::of(&view.table);
                    let centre = size.cells() / 2;
                    for (direction, from) in size.neighbours(centre) {
                        tile.step[direction as usize].0[lane] = seen(centre) - seen(from);
                    }
                }
            }
        }
        let mut away = Box::new([[0; 32]; 32]);
        for blank in 0..size.cells() {
            body.tiles[blank] = position.homes[blank] as u8;
            for (direction, from) in size.neighbours(blank) {
                for home in 0..size.cells() {
                    let is_away = size.distance(blank, home) > size.distance(from, home);
                    away[blank][home] |= u8::from(is_away) << direction as u8;
                }
            }
        }
        let totals = sums.iter().cycle().take(LANES).map(|sum| sum.total);
        let root =
            Node { head: Head::root(position.blank, totals.clone().max()?, totals.sum()), body };
        let layout = views[0][0].table.layout().compact();
        Some(Self { heuristic: heuristic.clone(), layout, tiles, bytes_of, away, root })
    }
}
